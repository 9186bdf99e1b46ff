"""While exploring, the party comes into sight of foes who are hiding."""

from collections.abc import Iterator

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings.finding import Spotted, Unnoticed
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space
from bot.rules.position.lookout import is_lookout
from bot.rules.position.placement import nearest_free
from bot.rules.position.stairwells import face_to_face
from bot.rules.position.stealth import is_lurking, notices
from bot.rules.position.view import is_in_the_open, known_to
from bot.rules.position.watching import in_sighting_line
from bot.rules.turns.engagement import is_near

_SIDES_OF_LUCK = 2**31


def spot_ambushers(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change. Those whom anyone notices are shown. The GM hears once of the rest."""
    if not after.exploring or not (lurking := list(filter(is_lurking, after.here))):
        return Result(after)
    if not after.luck:
        after = after.but(luck=inputs.roll("luck", 1, _SIDES_OF_LUCK))
    result, spotters, spotted, missed = Result(after), list[str](), list[str](), list[Creature]()
    for foe in (foe for foe in lurking if _is_in_view(before, after, foe) and not after.draft):
        now = result.encounter
        party = (c for c in now.creatures if is_lookout(c) and _can_watch(now, c, foe))
        names = [member.name for member in party if notices(now, member, foe)]
        if names and is_in_the_open(now, foe):
            shown = foe.but(hidden=False)
            now = now.with_creatures(nearest_free(known_to(now, shown), shown))
            spotters, spotted = [*spotters, *names], [*spotted, foe.name]
        elif foe.id not in now.ambushers:
            missed.append(foe)
        if foe.id not in now.ambushers:
            now = now.but(ambushers=(*now.ambushers, foe.id))
        result = result.leaving(now)
    if spotted:
        result = result.then_tell(Spotted(False, list(dict.fromkeys(spotters)), spotted))
    if missed:
        result = result.then_tell(Unnoticed(None, [(foe.id, foe.name) for foe in missed]))
    return result


def _can_watch(fight: Encounter, member: Creature, foe: Creature) -> bool:
    if member.away:
        return face_to_face(fight, foe.footprint, member.footprint)
    return is_near(fight, member, foe)


def _is_in_view(before: Encounter, after: Encounter, foe: Creature) -> bool:
    """Whether the party sees its place, or has just done so in passing."""
    space = foe.footprint
    if after.stairs and any(
        face_to_face(after, space, c.footprint) for c in after.creatures if is_lookout(c)
    ):
        return True
    if after.sight:
        passed = before.sight and before.fog.covers(space) and not after.fog.covers(space)
        return passed or not after.veil.covers(space)
    lines = (in_sighting_line(after.board, eyes, space) for eyes in _places_passed(before, after))
    return not after.fog.covers(space) and any(lines)


def _places_passed(before: Encounter, after: Encounter) -> Iterator[Space]:
    """Where the party is on this storey, and where it has just walked."""
    yield from (creature.footprint for creature in after.here if is_lookout(creature))
    for record in after.records:
        if record.storey == after.storey and record.steps and not before.record(record.id):
            tracks = (track for track in record.tracks if is_lookout(after.by_id[track.who]))
            yield from (s for t in tracks for s in t.spaces[: record.end_of(t) + 1] if not s.away)
