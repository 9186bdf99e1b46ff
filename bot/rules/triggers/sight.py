"""Keeping up what the players see, and saying who has come into sight."""

from bot.rules.actions.looking import look
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Happening, Result
from bot.rules.happenings import CameIntoSight, LeftSightOnItsTurn, Overlapped
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.view import sees


def update_sight(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    return look(before, after)


def notice_arrivals(before: Encounter, after: Encounter, inputs: Inputs | None = None) -> Result:
    """After any change: who has appeared or vanished, and who stands where an unseen one does."""
    happenings, appeared = list[Happening](), list[Creature]()
    same_ground = (before.sight, before.veil) == (after.sight, after.veil) and not after.storeys
    for new in after.creatures:
        if (old := before.by_id.get(new.id)) is new and same_ground and not new.invisible:
            continue
        seen = sees(after, new)
        if seen and (not old or old.footprint != new.footprint):
            other = in_the_way(after, new, new.footprint)
            if other and not sees(after, other):
                happenings.append(Overlapped(None, new, other))
        if not old and seen and after.storeys_by_id[after.storey_of(new)].is_secret:
            appeared.append(new)  # Nothing else that is done on that storey is announced.
        if not old or seen == sees(before, old):
            continue
        if seen and not _is_seen_to_move(before, after, new):
            appeared.append(new)
        elif not seen and new.id in after.acting and not new.turn.done:
            happenings.append(LeftSightOnItsTurn(new))
    return Result(after, [*happenings, CameIntoSight(appeared)] if appeared else happenings)


def _is_seen_to_move(before: Encounter, after: Encounter, creature: Creature) -> bool:
    moves = (r for r in after.records if r.who == creature.id and r.steps and not r.secret)
    return any(not before.record(move.id) for move in moves)
