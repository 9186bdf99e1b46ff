"""All that is seen or reached between storeys: the two ends of a stair are neighbours."""

from collections.abc import Iterator
from heapq import heappop, heappush

from bot.rules.model.grid import BEYOND, FEET, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.scene import Scene
from bot.rules.model.storey import Landing, Stairs


def space_of(scene: Scene, landing: Landing) -> Space:
    """A landing's square, for comparing with other spaces. Its floor is not looked up."""
    return Space(*landing.at).on_storey(landing.storey - scene.storey)


def stands_on(scene: Scene, space: Space, landing: Landing) -> bool:
    (x, y), on_the_floor = landing.at, not (space.above or space.buried)
    inside = space.x <= x < space.x + space.w and space.y <= y < space.y + space.h
    return inside and on_the_floor and scene.storey + space.away == landing.storey


def stairs_under(scene: Scene, space: Space) -> list[Stairs]:
    """Those on whose near end a space is."""
    return [stairs for stairs in scene.stairs_both_ways if stands_on(scene, space, stairs.near)]


def face_to_face(scene: Scene, one: Space, other: Space) -> bool:
    """Whether two spaces are at the two ends of a stair."""
    return any(stands_on(scene, other, stairs.far) for stairs in stairs_under(scene, one))


def beyond_the_stairs(record: ActionRecord) -> ActionRecord:
    """A record without the squares of the storey that it starts on, which is a secret."""

    def blank(space: Space) -> Space:
        return space if space.away else Space(*BEYOND)

    return record.but(
        start=blank(record.start),
        steps=[step._replace(space=blank(step.space)) for step in record.steps],
        companions=[t._replace(spaces=tuple(map(blank, t.spaces))) for t in record.companions],
        made_from=record.made_from and blank(record.made_from),
    )


def feet_apart(scene: Scene, one: Space, other: Space) -> int | None:
    """As the crow flies on each storey, and by the stairs between them. None if none join them."""
    if one.away == other.away:
        return scene.rules.game.measure.feet_between(one, other)
    ways = (
        feet + _level_feet(scene, space, other)
        for feet, space in _landings_from(scene, one)
        if space.away == other.away
    )
    return min(ways, default=None)


def _level_feet(scene: Scene, one: Space, other: Space) -> int:
    return FEET * scene.rules.game.measure.distance(*one.gaps(other)[:2])


def _landings_from(scene: Scene, start: Space) -> Iterator[tuple[int, Space]]:
    """The far end of each stair that can be got to, with the feet to it, nearest first."""
    waiting, taken = [(0, start)], set[Space]()
    while waiting:
        feet, here = heappop(waiting)
        if here in taken:
            continue
        taken.add(here)
        if here != start:
            yield feet, here
        for near, far in scene.stairs_both_ways:
            if near.storey == scene.storey + here.away:
                walk = _level_feet(scene, here, space_of(scene, near))
                heappush(waiting, (feet + walk + FEET, space_of(scene, far)))
