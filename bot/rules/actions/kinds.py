"""The actions with no route that have rules of their own. Any other only spends and provokes."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from bot.rules.actions.door import plan_door, try_door, work_door
from bot.rules.actions.escape import plan_escape, try_escape
from bot.rules.actions.holding import carry, haul, let_go, plan_carry, plan_letting_go
from bot.rules.actions.intents import Act
from bot.rules.actions.mount import join_turns, plan_dismount, plan_mount
from bot.rules.actions.push import plan_push, try_push
from bot.rules.actions.teleport import plan_teleport, try_teleport
from bot.rules.actions.traps import plan_disabling, try_disabling
from bot.rules.actions.waiting import offer_to_act_later
from bot.rules.engine.inputs import Inputs
from bot.rules.model.actions import ActionRow
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.record import ActionRecord


class Kind(NamedTuple):
    """What one kind of action adds to its record, and does to the table."""

    plan: Callable[[Situation, ActionRecord, Act], ActionRecord] = lambda known, record, _: record
    """By what is known. It raises a `Refusal` for what cannot be done."""
    attempt: Callable[[Encounter, ActionRecord, Act, Inputs], ActionRecord] = (
        lambda truth, record, intent, inputs: record
    )
    """On the truth, with dice and answers."""
    effects: Callable[[Any, ActionRecord], Any] = lambda fight, record: fight
    """Besides moving along its tracks. It takes a `Situation`, and gives one of the same type."""


_KINDS: dict[Callable[[ActionRow], object], Kind] = {
    attrgetter("door"): Kind(plan_door, try_door, work_door),
    attrgetter("searches"): Kind(attempt=lambda truth, record, *_: record.but(rolled=True)),
    attrgetter("disables"): Kind(plan_disabling, try_disabling),
    attrgetter("teleports"): Kind(plan_teleport, try_teleport),
    attrgetter("pushes"): Kind(plan_push, try_push),
    attrgetter("mounts"): Kind(plan_mount, effects=join_turns),
    attrgetter("dismounts"): Kind(plan_dismount),
    attrgetter("frees"): Kind(plan_escape, try_escape),
    attrgetter("hauls"): Kind(effects=haul),
    attrgetter("carries"): Kind(plan_carry, effects=carry),
    attrgetter("lets_go"): Kind(plan_letting_go, effects=let_go),
    attrgetter("waits"): Kind(attempt=offer_to_act_later),
}
_PLAIN = Kind()


def kind_of(row: ActionRow) -> Kind:
    return next((kind for applies, kind in _KINDS.items() if applies(row)), _PLAIN)
