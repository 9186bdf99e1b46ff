"""What a map picture should show. It is made from a view, so it holds no secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.model.area import Area
from bot.rules.model.board import Board
from bot.rules.model.encounter import Situation
from bot.rules.model.fog import Fog
from bot.rules.model.grid import Space, Square
from bot.rules.model.scene import Scene
from bot.rules.model.sight import LastSeen
from bot.rules.position.stairwells import stairs_under
from bot.rules.position.view import View
from bot.rules.position.watching import is_still_a_foe


class Shade(Enum):
    """A wash over a square. The picture has a key to those that it uses."""

    MOVE = auto()
    """Within one move action."""
    DOUBLE = auto()
    """Within a double move."""
    PROVOKES = auto()
    """Every way there provokes or needs a check. Drawn over `MOVE` or `DOUBLE`."""
    THREATENED = auto()
    FLANK = auto()


class RoutePoint(NamedTuple):
    """A space on a route, and the feet spent on getting there."""

    space: Space
    feet: int


@dataclass(frozen=True)
class Sketch:
    scene: Scene
    for_gm: bool = False
    """Fog is see-through, and hidden creatures and secret doors are marked as secrets."""
    focus: int | None = None
    """The id of the creature that the picture is about."""
    route: tuple[RoutePoint, ...] = ()
    """Starts with the space that the mover left, at 0 ft."""
    trails: tuple[tuple[Space, ...], ...] = ()
    """The routes of several movers, which are drawn without their costs."""
    planned: bool = False
    """The route is only a preview: the mover is still at its start."""
    provoked: tuple[Square, ...] = ()
    refused: Square | None = None
    shades: Mapping[Shade, frozenset[Square]] = field(default_factory=dict)
    labels: Mapping[Square, str] = field(default_factory=dict)
    """A few characters to write in a square: a cost, or the initials of those who threaten it."""
    area: Space | None = None
    """The squares to show. None crops the picture to the fight."""
    laid: Area | None = None
    """The area that the picture is about, which need not be one of the scene's."""
    held_stairs: tuple[Square, ...] = ()
    """Those with a foe on their other end. It is filled in from the scene."""

    def __post_init__(self) -> None:
        if len(self.scene.here) < len(self.scene.creatures):
            foes = [c.footprint for c in self.scene.creatures if c.away and is_still_a_foe(c)]
            ways = (way for foe in foes for way in stairs_under(self.scene, foe))
            ends = {way.far.at for way in ways if way.far.storey == self.scene.storey}
            object.__setattr__(self, "held_stairs", tuple(sorted(ends)))
            object.__setattr__(self, "scene", self.scene.but(creatures=self.scene.here))

    @property
    def ground(self) -> Board:
        """The board without what areas add to it for rulings."""
        bare = self.scene.ground if isinstance(self.scene, View) else None
        return bare or self.scene.board

    @property
    def remembered(self) -> Fog:
        """The squares that are explored, but out of sight."""
        return self.scene.remembered if isinstance(self.scene, Situation) else Fog()

    @property
    def last_seen(self) -> tuple[LastSeen, ...]:
        return self.scene.seen.marks if isinstance(self.scene, Situation) else ()


class Picture(NamedTuple):
    """An encoded image, ready to attach."""

    data: bytes
    filename: str
    alt: str
