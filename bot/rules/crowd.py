"""The other creatures, as one mover meets them. Sets of them are bit masks."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.actions import Action
from bot.rules.creature import Creature
from bot.rules.encounter import Encounter
from bot.rules.grid import Space, Square
from bot.rules.spaces import by_size, may_share
from bot.rules.threats import can_attack, can_threaten, reach_area, reaches, strikes
from bot.rules.traits import Feat

CHECK = 1
"""The lowest bit of a mask is no creature's: a search uses it for "needs a check"."""

ROW = 256
"""A cell is a square as one number. The margin leaves room for squares just off the map."""
_MARGIN = 16


def cell_of(x: int, y: int) -> int:
    return (y + _MARGIN) * ROW + x + _MARGIN


def square_of(cell: int) -> Square:
    return Square(cell % ROW - _MARGIN, cell // ROW % ROW - _MARGIN)


def cells_of(space: Space) -> list[int]:
    first = cell_of(space.x, space.y)
    return [row + i for row in range(first, first + space.h * ROW, ROW) for i in range(space.w)]


class Crowd:
    """Tables of who stands where and who could strike where, prepared once for a mover."""

    def __init__(self, encounter: Encounter, mover: Creature, action: Action) -> None:
        self.encounter, self.mover, self.action = encounter, mover, action
        self.others = [other for other in encounter.creatures if other.id != mover.id]
        self.standing: dict[int, int] = defaultdict(int)
        self.watching: dict[int, int] = defaultdict(int)

        self.everyone = (2 << len(self.others)) - 2
        self.allies = 0
        """Those who can make room."""
        self.enemies = 0
        """Those who are in the way."""
        self.closed = 0
        self.halting = 0
        """Enemies whose space can be entered, but not crossed."""
        self.difficult = 0
        self.no_stop = 0
        self.unseen = 0
        """Enemies from whom a withdrawal is no protection."""
        self.armed = 0
        """Enemies who could make an attack of opportunity against the mover."""
        self.ready = 0
        """Those of them who have not yet had their opportunity from its movement."""
        for index, other in enumerate(self.others):
            self._meet(other, 2 << index)

    def _meet(self, other: Creature, bit: int) -> None:
        encounter, mover, rules = self.encounter, self.mover, self.encounter.rules
        for cell in cells_of(other.fills):
            self.standing[cell] |= bit
        enemy, solid = other.side != mover.side, not mover.incorporeal
        if not may_share(rules, mover, other):
            self.no_stop |= bit
        larger = rules.larger_space == "difficult" and other.rank > mover.rank
        if solid and larger and (enemy or other.helpless):
            self.difficult |= bit
        if other.helpless:
            return
        if not enemy:
            self.allies |= bit
            return
        if solid:
            self.enemies |= bit
        if solid and not mover.tiny:
            if not by_size(rules, mover, other):
                self.closed |= bit
            elif rules.enemy_space == "enter":
                self.halting |= bit
        if self.action is Action.WITHDRAW and (other.unseen or encounter.board.fogged(other.fills)):
            self.unseen |= bit
        if mover.unseen or not can_threaten(encounter, other):
            return
        for cell in cells_of(reach_area(encounter, other)):
            self.watching[cell] |= bit
        if can_attack(encounter, other) and encounter.attacks_left(other):
            self.armed |= bit
            self.ready |= bit * (other.id not in mover.turn.provoked)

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
        return sum(bit for bit, other in self.members(mask) if not other.fills.rise(space))

    def threatened(self, space: Space) -> bool:
        return any(
            reaches(self.encounter, enemy, square, space)
            for square, cell in zip(space.squares, cells_of(space), strict=True)
            for _, enemy in self.members(self.watching.get(cell, 0))
        )

    def striking(self, space: Space, among: int, in_passing: bool = False) -> int:
        """Those of `among` who could attack the mover in a space."""
        sheltered = in_passing and self.encounter.rules.leaving_ally == "safe"
        mask = 0
        for cell in cells_of(space):
            if not (watchers := self.watching.get(cell, 0) & among & ~mask):
                continue
            square, allies = square_of(cell), self.standing.get(cell, 0) & self.allies
            if sheltered and any(not ally.fills.rise(space) for _, ally in self.members(allies)):
                continue
            for bit, enemy in self.members(watchers):
                mask |= bit * strikes(self.encounter, enemy, self.mover.id, square, space)
        return mask

    def leaving(self, space: Space, first: bool) -> int:
        """Those provoked by leaving a space, which may be the `first` of the move."""
        if self.action is Action.STEP:
            return 0
        withdrawing = first and self.action is Action.WITHDRAW
        return self.striking(space, self.ready & (self.unseen if withdrawing else -1), not first)

    @property
    def spares_its_target(self) -> bool:
        """With Improved Overrun, no part of the move provokes from the enemy that is overrun."""
        return self.action is Action.OVERRUN and Feat.IMPROVED_OVERRUN in self.mover.feats
