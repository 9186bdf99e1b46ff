"""When a change to the fight ends a wait for the GM. No secret ends one that the table knows of."""

from collections.abc import Iterator, Sequence

from bot.rules.actions.door import lock_dc, whole_door
from bot.rules.model.board import EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import Space
from bot.rules.position.view import View, gm_view, view
from bot.rules.position.watching import is_foe, is_still_a_foe
from bot.table.command import Command
from bot.table.waits import Matter, Wait, is_mishap


def ended_by(
    waits: Sequence[Wait], before: Encounter, after: Encounter, by_gm: bool, undo: bool
) -> Iterator[Wait]:
    """`after` is not yet settled, so a record that it lacks was taken back, and not forgotten."""
    for wait in waits:
        if wait.matter is Matter.REQUEST:
            over = _is_stale(wait, before, after)
        elif undo:  # The store puts back the waits of the state that is restored.
            over = False
        else:
            look = gm_view if wait.secret else view
            gone = any(wait.storey not in fight.storeys_by_id for fight in (before, after))
            views = (look(fight.on(wait.storey)) for fight in (before, after))
            over = gone or _is_over(wait, next(views), next(views), by_gm)
        if over:
            yield wait


def _is_stale(request: Wait, before: Encounter, after: Encounter) -> bool:
    """Its creature has done something else, or is in another turn or place."""

    def moment(fight: Situation) -> list[object]:
        present = filter(None, map(fight.by_id.get, request.who))
        return [fight.exploring, *((c.turn.number, c.turn.done, c.footprint) for c in present)]

    own = (record for record in after.records if record.who in request.who and record.row.chosen)
    acted = any(not before.record(each.id) for each in own)
    moot = Command.decoded(request.command).is_moot(after)
    return acted or moot or moment(before) != moment(after)


def _is_over(wait: Wait, before: View, after: View, by_gm: bool) -> bool:
    if wait.edge:
        board = after.board
        shut = board.edge(wait.edge) in (EdgeKind.TRIED_DOOR, EdgeKind.PORTCULLIS)
        return not shut or lock_dc(board, whole_door(board, wait.edge)) is not None
    if wait.matter is Matter.FOES_SIGHTED:
        foes = {*(c.id for c in after.creatures if is_foe(c)), *(m.who for m in after.seen.marks)}
        return not after.exploring or foes.isdisjoint(wait.who)
    if wait.matter is Matter.FOES_DOWN:
        return after.exploring or any(is_still_a_foe(c) for c in after.creatures)
    played_on = by_gm and (before.stamp, before.exploring) != (after.stamp, after.exploring)
    never_happened = is_mishap(before.record(wait.record)) and not is_mishap(
        after.record(wait.record)
    )
    return played_on or never_happened or (by_gm and _explains(wait, before, after))


def _explains(mishap: Wait, before: View, after: View) -> bool:
    """Whether a change befalls one who had a mishap, or shows what was there."""

    def state(creature: Creature) -> object:
        return creature.footprint, creature.conditions, creature.wounds

    def is_near(space: Space) -> bool:
        return any(max(space.gaps(other)) <= 1 for other in mishap.spaces)

    areas = (area for area in after.areas if before.area(area.id) != area)
    still_seen = (who for who in mishap.who if who in before.by_id and who in after.by_id)
    return (
        any(state(before.by_id[who]) != state(after.by_id[who]) for who in still_seen)
        or any(is_near(c.footprint) for c in after.creatures if c.id not in before.by_id)
        or any(area.catches(space) for area in areas for space in mishap.spaces)
        or any(area.found and not after.area(area.id) for area in before.areas)
    )
