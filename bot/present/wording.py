"""An action in a few plain words. The log, a post's headline and autocomplete all use these."""

from bot.present.strikes import strike_sentences
from bot.rules.actions.door import stayed_shut
from bot.rules.games.game import Game
from bot.rules.model.actions import Action
from bot.rules.model.board import EdgeKind
from bot.rules.model.encounter import SURPRISE_ROUND, Situation
from bot.rules.model.grid import FEET
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord, Check
from bot.rules.model.stops import SURPRISES, TO_BE_ALLOWED
from bot.rules.model.traits import Mode, Skill
from bot.rules.words import counted, listed
from bot.table.events import place, start_of

VERBS = {
    "move": "moves",
    "double": "moves",
    "step": "takes a 5-foot step",
    "withdraw": "withdraws",
    "run": "runs",
    "charge": "charges",
    "tumble": "tumbles",
    "tumble at full speed": "tumbles at full speed",
    "overrun": "overruns",
    "barge": "barges",
    "crawl": "crawls",
    "minimum": "struggles",
    "wriggle": "wriggles",
    "jump": "jumps",
    "spring attack": "makes a Spring Attack",
    "attack on the move": "shoots on the run",
    "flyby attack": "makes a Flyby Attack",
    "ride-by attack": "makes a Ride-By Attack",
    "prone": "drops prone",
    "stand": "stands up",
    "standard": "spends a standard action",
    "move action": "spends a move action",
    "cast": "casts a spell",
    "shoot": "shoots",
    "open": "opens the door",
    "close": "closes the door",
    "pick lock": "picks the lock",
    "force door": "forces the door",
    "search": "searches",
    "disable trap": "tries to disable",
    "break free": "tries to break free",
    "pull free": "tries to break free",
    "place": "places its spell",
    "save": "must save",
    "full round": "takes a full-round action",
    "cast defensively": "casts defensively",
    "cast for a round": "spends a round on a spell",
    "cast for a round, defensively": "spends a round on a spell",
    "maneuver": "tries a maneuver on",
    "haul": "hauls",
    "carry": "picks up",
    "let go": "lets go of",
    "attack": "attacks",
    "full attack": "makes a full attack",
    "full attack at range": "makes a full attack",
    "rest of a full attack": "attacks",
    "attack that is paid for": "attacks",
    "attack in passing": "attacks",
    "further shot": "shoots",
    "dash": "dashes",
    "dash, on the spot": "takes the Dash action",
    "disengage": "disengages",
    "disengage, on the spot": "takes the Disengage action",
    "dodge": "dodges",
    "bonus action": "spends its bonus action",
    "attack as a bonus action": "attacks",
    "cast as a bonus action": "casts a spell",
    "teleport as a bonus action": "teleports",
    "reaction": "spends its reaction",
    "cast as a reaction": "casts a spell",
    "action surge": "uses Action Surge",
    "total defense": "takes total defense",
    "total defense, for +6": "takes total defense",
    "1 point": "spends 1 point",
    "ready": "readies an action",
    "readied action": "takes its readied action",
    "delay": "delays",
    "mount": "mounts",
    "quick mount": "mounts",
    "dismount": "gets off",
    "quick dismount": "gets off",
    "teleport": "teleports",
    "teleport defensively": "teleports",
    "teleport without a spell": "teleports",
    "push": "pushes",
    "pushed": "is pushed",
    "step up": "steps up to",
    "end turn": "ends its turn",
    "fall": "may fall",
}
PROVOKING = {
    "stand": "Standing up at",
    "cast": "Casting from",
    "cast for a round": "Casting from",
    "maneuver": "A maneuver from",
    "carry": "Picking somebody up at",
    "shoot": "Shooting from",
    "full attack at range": "Shooting from",
    "further shot": "Shooting from",
    "pick lock": "Picking a lock from",
    "disable trap": "Disabling a trap from",
    "teleport": "Casting from",
}
_FAILURES = {Action.PICK: "fails to pick the lock", Action.FORCE: "fails to force the door"}
_WAYS = {Mode.SWIM: "swims", Mode.CLIMB: "climbs", Mode.FLY: "flies", Mode.BURROW: "burrows"}


def skill_name(game: Game, check: Check) -> str:
    return game.words.skill(check.skill)


def verb_of(game: Game, action: Action) -> str:
    return game.words.verbs.get(action) or VERBS[action]


def brief(record: ActionRecord) -> str:
    """`20 ft · safe`, `45 ft · both actions · provokes Wolf`."""
    parts = [f"{record.feet} ft"]
    game, shifts = record.before.game, len(record.shifts)
    if record.row.sole_move:
        parts.append(game.words.step)
    elif record.takes_the_standard:
        points = record.turn_after().used - record.before.used
        parts.append(game.words.price(points, record.before.used, record.capacity))
    elif record.cost.named:
        parts.append(f"its {game.purse.name_of(record.cost.named)}")
    parts += [counted(shifts, game.words.step)] * bool(shifts)
    if record.pause:
        parts.append(f"attacks from {record.spaces[record.pause].square}")
        parts.append(f"ends at {record.spaces[-1].square}")
    risks = [f"{name} check" for name in dict.fromkeys(skill_name(game, c) for c in record.checks)]
    risks += (f"into {trial.name}" for trial in record.trials if trial.step)
    if sure := dict.fromkeys(
        attack.name for attack in record.standing_attacks if attack.check is None
    ):
        risks.insert(0, f"provokes {listed(sure)}")
    return " · ".join(parts + (risks or ["safe"]))


def round_name(fight: Situation) -> str:
    if fight.exploring:
        return "Exploring"
    return "Surprise round" if fight.round == SURPRISE_ROUND else f"Round {fight.round}"


def _at_a_door(record: ActionRecord, verb: str) -> str:
    edge, grate = record.door[0], record.door_to in (EdgeKind.PORTCULLIS, EdgeKind.OPEN_PORTCULLIS)
    if stayed_shut(record) and record.lock:
        verb = _FAILURES[record.action]
    elif stayed_shut(record):
        what, state = ("portcullis", "stuck") if grate else ("door", "locked")
        return f"tries the {what} at {edge}: it is {state}"
    return f"{verb.replace('door', 'portcullis') if grate else verb} at {edge}"


def lock_check(record: ActionRecord) -> str:
    return record.before.game.words.skill(Skill.DISABLE_DEVICE) if record.row.picks else "Strength"


def doing(record: ActionRecord) -> str:
    """What follows the creature's name: `moves B7 → E9`, `charges Ogre B7 → E9`, `stands up`."""
    row, verb = record.row, verb_of(record.before.game, record.action)
    if record.door:
        return _at_a_door(record, verb)
    if record.takes_stairs:
        verb = "leads the party over" if record.party else "takes"
        return f"{verb if record.end else 'tries to take'} the stairs" + (
            # A big creature's own square need not be that of the stairs.
            "" if record.beyond or record.start.squares[1:] else f" at {record.start.square}"
        )
    if record.party:
        verb = "leads the party"
    if record.area:
        verb = f"{'places' if row.aside else 'casts'} {record.area.name}"
    elif record.spell:
        verb = f"casts {record.spell}"
    if (
        record.target
        and (row.attacks or row.shoots or row.carries or row.lets_go or row.disables)
        and not row.moves
    ):
        joint = {"shoots": " at", "makes a full attack": " on"}.get(verb, "")
        return f"{verb}{joint} {record.target} from {start_of(record)}"
    if not record.steps and (record.companions or row.teleports or row.pushes):
        return _shifting(record, verb)
    if not (row.moves or record.steps):
        # "Shoots at K6" would read as the target.
        aimed = (
            record.area
            or record.spell
            or row.searches
            or row.attacks
            or row.shoots
            or record.action is Action.CAST
        )
        return f"{verb} {'from' if aimed else 'at'} {start_of(record)}"
    if record.target and not row.attacks_in_passing:
        verb += f" into {record.target}" if row.stops_at_enemy else f" {record.target}"
    elif (row.plain or row.stops_at_enemy) and not record.party:
        ways = {step.mode for step in record.steps}
        verb = _WAYS.get(ways.pop(), verb) if len(ways) == 1 else verb
    start, end = start_of(record), place(record.spaces[record.end])
    if record.beyond:
        return (
            f"{verb} {'out of sight from' if 0 not in record.fogged else 'into sight at'} {start}"
        )
    # A walk keeps only the step that it tried, and not the square that it was aimed at.
    if not record.end and record.action is Action.DOUBLE and len(record.steps) == 1:
        return f"tries to walk on, and stays at {start}"
    if not record.end:
        return f"tries to get to {place(record.spaces[-1])}, and stays at {start}"
    if not record.partly_seen:
        return f"{verb} {start} → {end}"
    if start != end:
        return f"{verb} {start} → {end}, partly under fog"
    return f"comes into sight at {end}" if 0 in record.fogged else f"goes out of sight from {end}"


def where_to(known: Situation, record: ActionRecord) -> str:
    """What follows `doing` for one who has taken the stairs: ` to B2 on Cellar`."""
    end = record.spaces[record.end]
    if not (end.away and (storey := known.storeys_by_id.get(record.storey + end.away))):
        return ""
    seen = any(way.far == (storey.id, at) for way in known.stairs_both_ways for at in end.squares)
    return (
        f" to {end.square} on {storey.name}" if seen and not record.fogged else f" to {storey.name}"
    )


def _shifting(record: ActionRecord, verb: str) -> str:
    """An action with no route that still moves somebody."""
    track = next(iter(record.companions), None)
    if record.target and not (record.row.pushes and not record.row.chosen):
        verb += f" {record.target}"
    if not track:
        return f"{verb} out of sight"
    start, end = place(track.spaces[0]), place(track.spaces[record.end_of(track)])
    if record.stop and record.stop.cause in TO_BE_ALLOWED and record.open_prompt(Question.PUSH):
        first, last = track.spaces[0], track.spaces[-1]
        feet = FEET * record.before.game.measure.distance(last.x - first.x, last.y - first.y)
        return f"would push {record.target} {feet} ft toward {last.square}"
    if start == end:
        pusher = record.row.pushes and record.row.chosen
        return f"{verb}, {'which' if pusher else 'but'} stays at {start}"
    others = [other.spaces for other in record.companions[1:]]
    if track.spaces in others and not record.row.changes_seat:
        end += ", mount and rider together"
    if backing := next((way for way in others if way != track.spaces), None):
        verb = f"drags {record.target}" if record.row.chosen else "is dragged"
        how = "backing" if record.row.chosen else "as the other backs"
        end += f", {how} away to {place(backing[record.end_of(track)])}"
    return f"{verb} {start} → {end}"


def sentence(record: ActionRecord, where: str = "") -> str:
    """All of an action, as the log keeps it."""
    text = f"{record.name} {doing(record)}{where}" + (
        f", {record.feet} ft." if record.feet else "."
    )
    for check in record.made_checks:
        if check.total is not None:
            result = {True: "success", False: "failure", None: "for the GM to judge"}[check.passed]
            text += f" {skill_name(record.before.game, check)} {check.total}: {result}."
    if record.lock:
        against = "" if record.lock.dc is None else f" against DC {record.lock.dc}"
        text += f" {lock_check(record)} {record.lock.total}{against}."
    if record.stop and record.stop.cause in SURPRISES:
        text += " Something stops it."
    if record.pause and record.pause <= record.end:
        text += f" It attacks from {place(record.spaces[record.pause])}."
    if record.waivers.unprovoked or record.waivers.unhindered:
        text += " It uses an ability, on its player's word."
    if entered := [trial.name for trial in record.trials_met if trial.step]:
        text += f" It moves in {listed(entered)}."
    if attackers := dict.fromkeys(attack.name for attack in record.standing_attacks):
        text += f" It provokes {listed(attackers)}."
    return f"{text} {strike_sentences(record.strikes)}".strip()


def doing_in_doubt(record: ActionRecord) -> str:
    """The same for an action that was made from a square which its creature never reached."""
    if not record.made_from:
        return f"{doing(record)}, which it never reached"
    if record.row.pushes and not record.row.chosen and record.made_from != record.start:
        return f"{doing(record)}, but nothing stood at {place(record.made_from)} to do it"
    as_made = doing(record.but(start=record.made_from))
    return f"{as_made}, but was at {start_of(record)} by then"
