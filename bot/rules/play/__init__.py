"""The rules core's front door. It plays a fight by itself, and never changes its arguments.

>>> from bot.rules.model.board import Board
>>> from bot.rules.model.creature import Creature
>>> from bot.rules.model.grid import read_square
>>> from bot.rules.model.prompt import Option
>>> from bot.rules.model.scene import Scene
>>> from bot.rules.movement.router import Request
>>> from itertools import count
>>> class Dice:
...     ids = map(str, count())
...     def roll(self, sides): return sides // 2
...     def new_id(self): return next(self.ids)
>>> rogue = Creature(name="Rogue", at=read_square("B5"))
>>> orc = Creature(name="Orc", at=read_square("E4"), side="foes")
>>> fight = Encounter.of(Scene(board=Board.blank(12, 10), creatures=(rogue, orc)))
>>> (rogue, orc), dice = fight.creatures, Dice()

`preview` rules on what a creature knows, and changes nothing. This move provokes:

>>> route = Request(squares=tuple(map(read_square, ["C5", "D5", "E5", "F5"])))
>>> move = Move(who=rogue.id, request=route)
>>> record = preview(known_to(fight, rogue), move).record
>>> record.feet, [attack.name for attack in record.attacks]
(20, ['Orc'])

`apply` carries it out at once. The attack is left as a prompt, and play goes on:

>>> fight, happenings = apply(fight, move, dice)
>>> [attack] = fight.records[-1].open_prompts
>>> fight, happenings = apply(fight, NextTurn(), dice)
>>> str(fight.by_id[rogue.id].at), fight.round
('F5', 2)

An answer gives the same fight however late it comes, and can be changed:

>>> fight, happenings = apply(fight, Answer(prompt=attack.id, option=Option.TRIPPED), dice)
>>> str(fight.by_id[rogue.id].at), fight.by_id[rogue.id].prone, fight.round
('D5', True, 2)
>>> fight, happenings = apply(fight, Answer(prompt=attack.id, option=Option.ATTACK_MADE), dice)
>>> str(fight.by_id[rogue.id].at), fight.by_id[rogue.id].prone
('F5', False)

So does taking back, and what cannot be done raises a `Refusal`:

>>> fight, happenings = apply(fight, Act(who=rogue.id, action=Action.PRONE), dice)
>>> fight, happenings = apply(fight, TakeBack(record=fight.records[-1].id), dice)
>>> apply(fight, Act(who=rogue.id, action=Action.STAND), dice)
Traceback (most recent call last):
bot.rules.refusal.Forbidden: not_prone

Once the happenings have been told, `settle` keeps the encounter small.
"""

from functools import partial

from bot.rules.actions.by_hand import Edit
from bot.rules.actions.intents import (
    Act,
    Answer,
    Cast,
    Delay,
    EndTurn,
    Interrupt,
    Move,
    NextTurn,
    TakeBack,
    Walk,
)
from bot.rules.actions.planning import preview
from bot.rules.actions.taking import take_move
from bot.rules.actions.wounding import ChangeHp
from bot.rules.engine.inputs import Dice, Intent
from bot.rules.engine.resolving import TIMELESS
from bot.rules.engine.results import Result
from bot.rules.happenings import NoPlayerLeft, StepMerged
from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.movement.work import Work
from bot.rules.play.answering import answer
from bot.rules.play.features import ENGINE
from bot.rules.play.inserting import before_the_blow
from bot.rules.play.lapsing import answer_overdue_saves
from bot.rules.play.readied import in_its_place, interrupt, resting_on_its_grant
from bot.rules.play.settling import settle
from bot.rules.play.stairs import resting_on_its_last_leg
from bot.rules.play.table_damage import change_hit_points
from bot.rules.play.taking_back import take_back, without_loose_step
from bot.rules.position.view import known_to
from bot.rules.turns.order import players_due

__all__ = [
    "Act",
    "Action",
    "amend",
    "answer_overdue_saves",
    "apply",
    "known_to",
    "preview",
    "settle",
]


def apply(
    encounter: Encounter,
    intent: Intent | Answer | TakeBack | Interrupt,
    dice: Dice,
    work: Work | None = None,
) -> Result:
    """Carry an intent out on the truth, with all that follows from it.

    With the `work` that planned a move, ruling on its route again costs little.
    """
    there = encounter.on(_storey_for(encounter, intent))
    return _apply(there, intent, dice, work).on(encounter.storey)


def _storey_for(encounter: Encounter, intent: Intent | Answer | TakeBack | Interrupt) -> int:
    """That of the action which it is about, or of the creature that is to act."""
    if not encounter.storeys:
        return encounter.storey
    if isinstance(intent, Intent):
        acting = (encounter.storey_of(encounter.by_id[who]) for who in intent.subjects)
        return next(acting, encounter.storey)
    if isinstance(intent, Answer):
        record, _ = encounter.prompt(intent.prompt) or (None, None)
    else:
        record = encounter.record(intent.record)
    return record.storey if record else encounter.storey


def _apply(
    encounter: Encounter,
    intent: Intent | Answer | TakeBack | Interrupt,
    dice: Dice,
    work: Work | None,
) -> Result:
    match intent:
        case Answer():
            return answer(encounter, intent, dice)
        case TakeBack():
            return take_back(encounter, intent, dice)
        case Interrupt():
            return interrupt(encounter, intent, dice)
        case ChangeHp():
            return change_hit_points(encounter, intent, dice)
        case Cast() if not intent.actors:
            return before_the_blow(encounter, intent, dice)
        case NextTurn():
            return ENGINE.declare(encounter, NextTurn(who=encounter.acting), dice)
        case Move(merges=True):
            result, step = without_loose_step(encounter, encounter.by_id[intent.who], dice)
            moved = apply(result.encounter, intent.but(merges=False), dice)
            return result.then_tell(StepMerged(step)).then(moved)
    handler = partial(take_move, work=work) if isinstance(intent, Move) else None
    result = ENGINE.declare(encounter, intent, dice, handler=handler)
    if result.encounter.ledger[-1:] == encounter.ledger[-1:]:
        return result
    if isinstance(intent, Move | Walk) and intent.request.goes_on:
        return result.leaving(
            resting_on_its_last_leg(encounter, result.encounter, *intent.subjects[:1])
        )
    row = encounter.rules.game.row_of(intent.action) if isinstance(intent, Act) else None
    if isinstance(intent, Act) and row and row.pushes and row.chosen:
        return in_its_place(encounter, result, intent.who, dice)  # It spends nobody's turn.
    if len(intent.actors) != 1:
        return result
    result = resting_on_its_grant(encounter, result, *intent.actors)
    if isinstance(intent, EndTurn | Delay):
        return result
    return in_its_place(encounter, result, intent.actors[0], dice)


def amend(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """Declare a change that was made by hand, by no rule, and work out what follows from it."""
    before = before.on(after.storey if after.storey in before.storeys_by_id else before.storey)
    timeless = {name: getattr(after, name) for name in TIMELESS - {"ledger"}}
    result = ENGINE.declare(before.but(**timeless), Edit.between(before, after), dice)
    after = result.encounter
    if players_due(before) and not players_due(after) and after.stamp == before.stamp:
        return result.then_tell(NoPlayerLeft())
    return result
