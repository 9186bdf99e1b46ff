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
    moves = (record for record in after.records if record.steps and not before.record(record.id))
    seen_to_move = {record.who for record in moves if not record.secret}
    happenings, appeared = list[Happening](), list[Creature]()
    same_ground = (before.sight, before.veil) == (after.sight, after.veil) and not after.storeys
    for new in after.creatures:
        if (old := before.by_id.get(new.id)) is new and same_ground and not new.unseen:
            continue
        seen = sees(after, new)
        if seen and (not old or old.footprint != new.footprint):
            other = in_the_way(after, new, new.footprint)
            if other and not sees(after, other):
                happenings.append(Overlapped(None, new, other))
        if not old or seen == sees(before, old):
            continue
        if seen and new.id not in seen_to_move:
            appeared.append(new)
        elif not seen and new.id in after.acting and not new.turn.done:
            happenings.append(LeftSightOnItsTurn(new))
    return Result(after, [*happenings, CameIntoSight(appeared)] if appeared else happenings)
