"""The other creatures, as one mover meets them. Sets of them are bit masks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

from bot.rules.frozen import derived
from bot.rules.games.usual.moving import Passage
from bot.rules.model.actions import Action
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, Space
from bot.rules.model.stunts import NO_WAIVERS, Waivers
from bot.rules.model.workings import Surcharge
from bot.rules.movement.packing import ROW, cell_of, cells_of
from bot.rules.movement.provoking import Exposure, reaching
from bot.rules.position.occupancy import may_share
from bot.rules.position.senses import could_see
from bot.rules.position.stairwells import stairs_under
from bot.rules.position.threats import can_threaten, longest_reach, reach_area, reaches_space

CHECK = 1
"""The lowest bit of a mask is no creature's: a search uses it for "needs a check"."""


class Crowd:
    """Tables of who stands where and who could strike where, prepared once for a mover."""

    def __init__(
        self,
        encounter: Situation,
        mover: Creature,
        action: Action,
        waivers: Waivers = NO_WAIVERS,
        along: Sequence[Space] = (),
    ) -> None:
        """With a route to go `along`, it is only good for that, and leaves out who is far off."""
        self.encounter, self.mover, self.row = encounter, mover, mover.row_of(action)
        self.exposure = Exposure(encounter, mover, action, waivers)
        # Those who go along with it, or with another, are never in the way.
        company = mover, encounter.rider_of(mover), encounter.victim_of(mover)
        ids = {creature.id for creature in company if creature}
        near: Iterable[Creature] = encounter.creatures
        if along:  # A step also looks at the squares beside it, in any shape.
            near = reaching(near, (mover.footprint, *along), spare=mover.across + 1)
        about = (c for c in near if not c.away or stairs_under(encounter, c.footprint))
        self.others = [c for c in about if c.id not in ids and not c.is_borne]
        self.standing: dict[int, int] = {}

        self.everyone = (2 << len(self.others)) - 2
        in_hazard = encounter.board.terrain_under(mover.footprint) & Terrain.HAZARD
        self.hazard = 0 if in_hazard else self.everyone + 2
        """The bit above everyone's, with which a search counts a hazard as one more attack."""
        self.enemies = 0
        """Those who are in the way."""
        self.closed = 0
        self.halting = 0
        """Enemies whose space can be entered, but not crossed."""
        self.difficult = 0
        self.hindrances: dict[Surcharge, int] = {}
        """The difficult, by why they are."""
        self.dead = 0
        self.swarms = 0
        self.no_stop = 0
        self._threatened: dict[Space, bool] = {}
        self._solid = not mover.incorporeal
        for index, other in enumerate(self.others):
            self._meet(other, 2 << index)

    def _meet(self, other: Creature, bit: int) -> None:
        mover, rules, helpless = self.mover, self.encounter.rules, other.helpless
        for cell in () if other.away else cells_of(other.footprint):
            self.standing[cell] = self.standing.get(cell, 0) | bit
        enemy, solid = other.side != mover.side, self._solid
        if not may_share(rules, mover, other):
            self.no_stop |= bit
        if solid and (cause := rules.game.moving.hindrance(rules, mover, other)):
            self.difficult |= bit
            self.hindrances[cause] = self.hindrances.get(cause, 0) | bit
        self.dead |= bit * other.dead
        if helpless or not enemy or not solid:
            return
        self.enemies |= bit
        if other.swarm:
            self.swarms |= bit
        elif not mover.swarm:
            passage = rules.game.moving.passage(rules, mover, other)
            self.closed |= bit * (passage is Passage.NOT_IN)
            self.halting |= bit * (passage is Passage.ONLY_IN)

    def hindrance(self, occupants: int) -> Surcharge:
        """Why the space of some who are `difficult` is."""
        return next(cause for cause in Surcharge if occupants & self.hindrances.get(cause, 0))

    @derived
    def watching(self) -> tuple[list[int], list[int]]:
        """By column and by row of cells, the enemies who see the mover and may reach that far."""
        columns, rows, side = [0] * ROW, [0] * ROW, self.mover.side
        for index, other in enumerate(self.others):
            if other.side != side and not other.helpless and could_see(other, self.mover):
                x, y, w, h, _ = reach_area(self.encounter, other)
                top, left = divmod(cell_of(x, y), ROW)
                bit = 2 << index
                for column in range(left, left + w):
                    columns[column] |= bit
                for row in range(top, top + h):
                    rows[row] |= bit
        return columns, rows

    def members(self, mask: int) -> Iterator[tuple[int, Creature]]:
        """The bit and the creature of each one in a mask."""
        mask &= ~CHECK
        while mask:
            bit = mask & -mask
            yield bit, self.others[bit.bit_length() - 2]
            mask ^= bit

    def first(self, mask: int) -> Creature:
        return next(self.members(mask))[1]

    def occupants(self, space: Space) -> int:
        """Those whose spaces overlap this one."""
        mask = 0
        for cell in cells_of(space):
            mask |= self.standing.get(cell, 0)
        return mask and sum(
            bit for bit, other in self.members(mask) if not other.footprint.rise(space)
        )

    def threatened(self, space: Space) -> bool:
        if space not in self._threatened:
            self._threatened[space] = any(
                reaches_space(self.encounter, enemy, space) and can_threaten(self.encounter, enemy)
                for _, enemy in self.members(self.near(space))
            )
        return self._threatened[space]

    def near(self, space: Space) -> int:
        """Those who are `watching` some square of a space."""
        columns, rows = self.watching
        top, left = divmod(cell_of(space.x, space.y), ROW)
        return reduce(or_, columns[left : left + space.w]) & reduce(or_, rows[top : top + space.h])

    def leaving(self, space: Space, first: bool) -> int:
        """Those whom a step from a space could provoke. It may be the `first` of the move."""
        near, spared = self.near(space), self.exposure.leaving
        return near and sum(
            bit
            for bit, enemy in self.members(near)
            if enemy.away or enemy.footprint.rise(space) * FEET <= longest_reach(enemy)
            if not spared(enemy, space, first)
        )

    def provoked_by_step(self, threats: int, here: Space, there: Space) -> int:
        """Which of those that `leaving` gave are provoked if the step ends in a space."""
        stays_safe = self.exposure.is_safe_to_end
        return sum(
            bit for bit, enemy in self.members(threats) if not stays_safe(enemy, here, there)
        )

    def entering(self, entered: int) -> int:
        """Those of the enemies whose space is entered that it provokes."""
        return sum(bit for bit, enemy in self.members(entered) if not self.exposure.entering(enemy))
