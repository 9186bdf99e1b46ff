"""The words for each refusal by the rules: what is wrong, and what to do about it."""

from collections.abc import Callable

from bot.present.declined import DECLINED
from bot.present.workings import causes_text
from bot.rules.declined import Declined
from bot.rules.games.game import Game
from bot.rules.model.actions import ACTIONS, Action
from bot.rules.model.speed import burden_name
from bot.rules.model.traits import Condition, Feat
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.rules.rulebook import book_of
from bot.rules.words import listed
from bot.table.command import Words

_WAIT = "{wait}"
_NEXT_TURN = "End this turn with /turn done and wait for its next, or go back with /undo."
_EXTRA_TURN = "This is a readied action or a turn made up. End it with /turn done, to go on."
_NOT_ONE_MOVE = (
    "I cannot make it all one move: a move, action:{action} and another move are three actions. "
    "Wait for its next turn, or go back with /undo."
)
_NO_DOOR = "{who} has no %s door within reach %s. Move next to one first."
_OCCUPIED = "{who} cannot stop at {there}, in {other}'s space. Stop short of it, or go on past."
_OUT_OF_REACH = "{other} is %s, where {who} cannot reach it. Try another mode, or name a square."
_GROUND = {Code.WALLED: "Rock", Code.PIT: "A pit", Code.FOGGED: "Fog", Code.LEDGE: "A ledge"}


def _barred(what: str) -> Callable[[Forbidden], str]:
    def words(no: Forbidden) -> str:
        if no.condition is Condition.FRIGHTENED and no.other:
            return "{who} is frightened of {other}, and cannot move nearer to it. Go another way."
        remedy = "Try a plain move" if no.instead else "The GM can end that"
        if no.condition is Condition.GRAPPLED and not no.instead:
            remedy = "It can try /act action:break free"
        return f"{{who}} is {{condition}} at {{here}}, and cannot {what}. {remedy}."

    return words


def _how_far(no: Forbidden) -> str:
    if no.instead is Action.MOVE:
        return "It gets as far as {gets_to}."
    if no.instead is Action.MINIMUM:
        return "With action:minimum it can always go one square."
    return "It must stay at {gets_to} or go another way."


def _walled(no: Forbidden) -> str:
    if no.end and no.across > 1:
        return "{who} does not fit with its top-left square at {there}. Name one with more room."
    return "Rock or a wall keeps {who} out of {there}. Go round it."


def _no_route(no: Forbidden) -> str:
    bars = ["walls", "ground"]
    if no.ground is Code.FOGGED:
        bars.append("fog")
    if no.across > 2:
        bars.append("gaps under half its width")
    place = "within reach of {other}" if no.other else "{there}"
    return (
        f"{{who}} has no route from {{here}} to {place}: {listed([*bars, 'enemies'], 'or')} bar "
        "it. Open a door, try another mode or action, or name a square on this side."
    )


def _charge(no: Forbidden) -> str:
    if no.edge:
        what = "A {edge_kind} at {edge}"
    elif no.ground:
        what = _GROUND.get(no.ground, "The ground") + " at {there}"
    elif no.code is not Code.CHARGE_HAMPERED:
        what = "{other} at {there}"
    elif no.other:
        how = no.condition or "larger"
        what = f"The space of the {how} {{other}}, which counts as difficult, at {{there}}"
    else:
        what = "Hampering ground at {there}"
    return what + " is in the way of the charge to {end}. Move up to the target instead."


def _lacks_feat(no: Forbidden) -> str:
    feat = ACTIONS[no.action].feat if no.action else None
    needs = {
        Feat.SHOT_ON_THE_RUN: "Shot on the Run, or Flyby Attack in flight,",
        Feat.RIDE_BY_ATTACK: "a rider with Ride-By Attack",
        None: "a feat",
    }
    return (
        f"For that, {{who}} needs {needs.get(feat, feat)} on file. "
        f"Add it with /creature edit key:feats value:+{feat}, or use action:move."
    )


WORDS: dict[Code, str | Callable[[Forbidden], str]] = {
    Code.CANNOT_MOVE: _barred("move"),
    Code.CANNOT_ACT: _barred("act"),
    Code.ACTION_BARRED: _barred("do that"),
    Code.PRONE: "{who} is prone at {here}. Use /act action:stand, or action:crawl.",
    Code.PRONE_ALREADY: "{who} is prone already.",
    Code.NOT_PRONE: "{who} is not prone. Use a plain move.",
    Code.PRONE_ALOFT: "{who} is {feet} ft up. Come down with height:0.",
    Code.WRIGGLING: "{who} cannot attack while wriggling. Move out first.",
    Code.TUMBLE_SLOWED: "{who} is slowed by its {burden}, so cannot tumble. Go round.",
    Code.OVERLOADED: "{who} carries more than a heavy load. Drop something, or use action:minimum.",
    Code.PINNED_BY_LOAD: "{who} carries more than a heavy load. It must drop something.",
    Code.LACKS_MODE: (
        "{who} has no {mode} speed. Walk, or give it one with /creature edit key:{mode}."
    ),
    Code.ALOFT: "{who} is {feet} ft up at {here}. Come down first with height:0.",
    Code.CANNOT_RISE: "{who} can only gain height with mode:fly or mode:climb.",
    Code.NO_SPEED: "{who} has a speed of 0. Try another mode, or /creature edit.",
    Code.TOO_SLOW_TO_STEP: "At speed 5, {who} has no safe step. Use action:move.",
    Code.NOT_ITS_TURN: (
        "It is not {who}'s turn: the table is waiting for {waiting_for}. "
        "You can plan ahead with /preview."
    ),
    Code.BEFORE_FIRST_TURN: "{who}'s first turn has not come. Wait for its count.",
    Code.NO_COUNT: "{who} has no count, so is not in the fight. A GM can use /turn order counts.",
    Code.TURN_ENDED: "{who} has ended its turn. Wait for the next one.",
    Code.TURN_BEGUN: (
        "That takes the whole turn, and {who} has begun it. Use /undo, or action:move to move."
    ),
    Code.TURN_TOO_SHORT: "That takes a full turn, and {who} has only one action. Use action:move.",
    Code.MOVE_AFTER_STEP: lambda no: (
        "{who} has taken a 5-foot step, so it cannot move again. "
        + (_NOT_ONE_MOVE if no.action else _WAIT)
    ),
    Code.STEP_AFTER_MOVE: lambda no: (
        "{who} has moved this turn, so it has no 5-foot step. "
        + ("Use action:move." if no.instead else "Wait for its next turn.")
    ),
    Code.MOVEMENT_ENDED: "Slipping, being held or entering an enemy's space has ended {who}'s "
    "movement. " + _WAIT,
    Code.STEP_AFTER_STEP_UP: "{who} used Step Up, so it has no 5-foot step. Use action:move.",
    Code.STANDARD_SPENT: "{who} has spent its {other}. " + _WAIT,
    Code.NO_MOVEMENT_LEFT: lambda no: (
        (
            "That takes half of {who}'s speed, and it has {feet} ft left. "
            if no.feet
            else "{who} has no movement left. "
        )
        + "It gets more by a Dash, or in its next turn."
    ),
    Code.TOO_FEW_POINTS: "That takes {feet} of {who}'s points, and it has {most} left. " + _WAIT,
    Code.NO_REACTION_LEFT: "{who} has no reaction until its next turn starts.",
    Code.CONTROLLED_MOUNT: (
        "{who} is ridden, and a controlled mount can only Dash, Disengage or Dodge. "
        "Attack with its rider, or have the GM allow it."
    ),
    Code.NO_ACTION_LEFT: "{who} has no action left this turn at {here}. " + _WAIT,
    Code.STAIRS_TOO_FAR: (
        "The stairs at {here} take {feet} ft, and {who} would not have that left. "
        "Move to {here}, and take them next turn."
    ),
    Code.HAMPERED_CRAWL: (
        "Crawling into {there} is hampered, and takes both actions. "
        "Stand up, or wait for the next turn."
    ),
    Code.NO_ATTACK_LEFT: (
        "{who} has no such attack left for round {round}. "
        "First take back what spent it, or change that answer to No attack."
    ),
    Code.OFF_MAP: "{who} would be off the map beyond {here}.",
    Code.WALLED: _walled,
    Code.WALL: lambda no: (
        f"There is a {str(no.edge_kind).replace('door', 'closed door')} "
        "between {here} and {there}."
    ),
    Code.PIT: "{there} is a pit. Go round it; a diagonal may pass it.",
    Code.LEDGE: "The floor of {there} is too high to step onto. Climb to it with a plain move.",
    Code.FOGGED: "{there} is under fog. Stop at its edge. If that shows no more, ask the GM.",
    Code.CEILING: "The ceiling is too low for {who} to be that high.",
    Code.NO_HOLD: (
        "{who} has no wall to cling to above {there}. Keep beside one, or have a GM place it lower."
    ),
    Code.STRANDED: "{who} has no speed with which to enter {there}. Try another mode.",
    Code.TOO_NARROW: ("{there} is too narrow for {who} to squeeze into. Find another way."),
    Code.CORNER: "The diagonal from {here} to {there} cuts a corner. Go round it.",
    Code.PAST_ENEMY: (
        "The diagonal from {here} to {there} brushes past {other}. Take two straight steps."
    ),
    Code.ENEMY_IN_THE_WAY: lambda no: (
        "{other} is at {there}. Name a square beside it, or put its name in to."
        if no.end
        else "{other} is in the way at {there}. Go round it."
    ),
    Code.HALTED: (
        "Entering an enemy's space at {here} ends {who}'s movement. Stop there, or go round."
    ),
    Code.STEP_INTO_ENEMY: (
        "Entering an enemy's space at {there} is never a safe step. Use action:move."
    ),
    Code.TOO_BIG_TO_OVERRUN: "{other} at {there} is more than one size larger than {who}.",
    Code.SECOND_ENEMY: "{who} can go through only one enemy, and meets another at {there}.",
    Code.HAMPERED: (
        "The step into {there} is hampered ({causes}), which rules this out. Use action:move."
    ),
    Code.STEP_OUT_OF_DIFFICULT: (
        "There is no safe step out of difficult terrain at {here}. Use action:move."
    ),
    Code.OVER_OBSTACLE: "The minimum move cannot cross the obstacle at {there}. Go round it.",
    Code.NEEDS_OWN_SPEED: (
        "{who} would have to swim or climb to {there} with no such speed, "
        "so cannot {action} that way. Use action:move."
    ),
    Code.NO_CLIMBING: "{who} would have to climb at {there}, so cannot {action}. Use action:move.",
    Code.NOT_TIGHT: (
        "A wriggle is one step into a tight gap, and {there} is not one. Move up to the gap first."
    ),
    Code.TOO_FAR: lambda no: (
        "{end} is {feet} ft away, more than {who} can pay for this turn. " + _how_far(no)
    ),
    Code.ONE_SQUARE_ONLY: lambda no: (
        "{end} is {squares} squares away, and action:{action} goes only one. " + _how_far(no)
    ),
    Code.NO_WAY_THIS_TURN: (
        "My search hit its limit before it found {who} a way. Name a nearer square first."
    ),
    Code.NO_ROUTE: _no_route,
    Code.ENDS_ON_ALLY: _OCCUPIED,
    Code.ENDS_ON_ENEMY: _OCCUPIED,
    Code.TARGET_SURROUNDED: (
        "Every square from which {who} would reach {other} is taken. "
        "Name a square, or another target."
    ),
    Code.CAN_ATTACK_ALREADY: "{who} can attack {other} from {here} already.",
    Code.CAN_REACH_ALREADY: "{who} can reach {other} from {here} already.",
    Code.TARGET_ALOFT: _OUT_OF_REACH % "{feet} ft up",
    Code.TARGET_UNDERGROUND: _OUT_OF_REACH % "underground",
    Code.NO_ENEMY_ON_THE_WAY: (
        "There is no enemy on the way to {there}. Name one in to, or use action:move."
    ),
    Code.OVERRUN_TURNS_BACK: (
        "An overrun goes through its enemy, and this turns back to {there}. Aim beyond the enemy."
    ),
    Code.RUN_BENDS: (
        "A run must be straight, and this one leaves its line at {there}. "
        "Use a plain move, or aim straight."
    ),
    Code.NO_JUMP: (
        "{who} cannot jump that way from {here}. A jump goes in a straight line, from firm "
        "ground to a floor that is no higher. Name the take-off and the landing, like to:C5 F5."
    ),
    Code.JUMP_TOO_LONG: "That gap is {feet} ft, and {who}'s Strength clears {most}. Go round.",
    Code.JUMP_NEEDS_A_RUN: (
        "That gap is {feet} ft, and from a standing start at {here} {who} clears {most}. "
        "After 10 ft of run-up it clears twice that."
    ),
    Code.JUMP_ENDS_PRONE: "{who} would land prone at {there}, and go no farther. Jump to {there}.",
    Code.LACKS_FEAT: _lacks_feat,
    Code.NO_PASS: (
        "{who} cannot attack on the way: it must come within reach, height included, and then go "
        "on, in one move that is clear. Try another end, or name where to attack: to:E5 B5."
    ),
    Code.NO_RUN_IN: "{who} must move 10 ft before it attacks {other}. Name a longer way in.",
    Code.SPRING_ADJACENT: (
        "{other} is next to {who} already, which rules out Spring Attack. Attack, and then move."
    ),
    Code.CHARGE_NO_SPACE: (
        "There is no space from which {who} would threaten {other}. Move closer instead."
    ),
    Code.CHARGE_RISES: (
        "{other} is {feet} ft up. Rising is hampered, which rules out a charge. "
        "Fly up to it instead."
    ),
    Code.CHARGE_UNSEEN: (
        "{who} cannot see {other} from {here}, so cannot charge it. Move closer instead."
    ),
    Code.CHARGE_TOO_CLOSE: (
        "A charge needs 10 ft, and {other} at {there} is too close. Move up to it instead."
    ),
    Code.CHARGE_BLOCKED: _charge,
    Code.CHARGE_STRANDED: _charge,
    Code.CHARGE_HAMPERED: _charge,
    Code.CHARGE_PAST_ALLY: _charge,
    Code.CHARGE_PAST_ENEMY: _charge,
    Code.BEYOND_REACH: (
        "{other} is {feet} ft away, and not within the reach of {who}'s weapon. "
        "Move first, or put another weapon in with."
    ),
    Code.BEYOND_RANGE: "{other} is {feet} ft away, and {who}'s weapon goes {most} ft. Move nearer.",
    Code.NO_LINE_OF_FIRE: (
        "{who} has no line to {other}: a wall, a door or the ground is between. Move first."
    ),
    Code.TWO_HANDS_IN_A_GRAPPLE: (
        "{who} is grappled, and its {other} takes two hands. Break free, or name a one-handed "
        "weapon in with. You can write one out: dagger +5 (1d4+3)."
    ),
    Code.SHOT_WHILE_PRONE: "{who} is prone, and so can shoot only a crossbow. Stand up first.",
    Code.OUT_OF_RANGE: (
        "{aim} is {feet} ft from {who}, and {other} reaches {most} ft. Aim nearer or, for a "
        "higher caster level, give level."
    ),
    Code.TOO_FAR_OFF: "{aim} is {feet} ft from {who}, and {other} reaches {most} ft. Aim nearer.",
    Code.OUT_OF_TOUCH: (
        "{who} must cast {other} within its reach, and {aim} is {feet} ft away. Move nearer."
    ),
    Code.TARGET_UNSEEN: "{who} can neither see nor touch {other}. Try a spell with an area.",
    Code.NOT_AT_CASTER: "{other} starts at {who}, and not at {there}. Leave out at and target.",
    Code.NO_LINE_OF_EFFECT: (
        "{who} has no line of effect to {aim}: a wall, a door or higher ground is between. "
        "Aim {other} at a place on this side."
    ),
    Code.NO_CLOSED_DOOR: lambda no: _NO_DOOR % ("closed", "there" if no.edge else "at {here}"),
    Code.NO_OPEN_DOOR: lambda no: _NO_DOOR % ("open", "there" if no.edge else "at {here}"),
    Code.DOORWAY_TAKEN: "{other} is in the doorway at {edge}. It must move first.",
    # These three open a sentence that goes on to say where the newcomer was put.
    Code.START_SOLID: lambda no: (
        "{who} is {across} squares wide, and does not fit at {there}"
        if no.across > 1
        else "{there} is solid"
    ),
    Code.START_TAKEN: "{other} is at {space}",
    Code.START_FOGGED: "{there} is under fog",
}
"""A template over the fields of `Forbidden`, or a function that picks one."""


def explain(refusal: Refusal) -> str:
    if isinstance(refusal, Declined):
        return DECLINED[refusal.why].format_map(vars(refusal))
    return _forbidden(refusal) if isinstance(refusal, Forbidden) else str(refusal)


def worded(words: Words) -> str:
    if isinstance(words, str):
        return words
    return "".join(word if isinstance(word, str) else explain(word) for word in words)


def _forbidden(refusal: Forbidden) -> str:
    words = WORDS[refusal.code]
    # Names are only ever filled in, so braces in one stay text.
    facts = vars(refusal) | {
        "waiting_for": listed(refusal.waiting_for) or "the GM",
        "wait": _EXTRA_TURN if refusal.in_an_extra_turn else _NEXT_TURN,
        "aim": refusal.target or refusal.there,
        "causes": causes_text(refusal.causes),
        "burden": refusal.burden and burden_name(refusal.burden),
    }
    return (words if isinstance(words, str) else words(refusal)).format_map(facts)


def topic_of(refusal: Refusal, game: Game) -> str | None:
    """The topic of the rulebook that a refusal cites."""
    if not isinstance(refusal, Forbidden):
        return None
    row = game.actions.get(refusal.action) if refusal.action else None
    name = refusal.code.topic or (row.rule if row else refusal.mode or "move")
    return book_of(game).citations.get(name)
