"""What a creature has spent of its turn."""

import math
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import AliasChoices, BeforeValidator, Field

from bot.rules.frozen import Frozen
from bot.rules.games.game import Game
from bot.rules.games.purse import STANDARD
from bot.rules.games.stored import StoredGame
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.model.actions import Action, ActionRow
from bot.rules.model.grid import COMPASS
from bot.rules.model.workings import Stance

ACTIONS_A_TURN = TWO_ACTIONS.purse.points
"""The points of a stored turn that does not give them."""


def pass_key(skill: str, action: int | None) -> str:
    """What a success is kept as: for the whole turn, or for one of its actions, counted from 0."""
    return str(skill) if action is None else f"{skill} {action}"


class Gait(NamedTuple):
    """What the price of the next step depends on, besides the ground."""

    odd: bool = False
    """An odd number of diagonals has been counted, so the next costs 10 ft."""
    eased: int = 0
    """Difficult squares that a feat has counted as open."""
    heading: tuple[int, int] | None = None
    """The direction of the last level step in flight."""
    steep: bool = False
    """The last step rose straight up."""
    crossed: bool = False
    """The enemy of an overrun or a barge has been met."""
    halted: bool = False
    """It has entered an enemy's space by size or been held, which ends its movement."""
    owes: bool = False
    """It stepped up before this turn, so its first step costs 5 ft more."""


_HEADINGS: list[tuple[int, int] | None] = [None, *COMPASS.values()]
CROSSED = 1 << 9


@cache
def pack(gait: Gait) -> int:
    """A gait as a small number for a search, with `odd` in its lowest bit."""
    odd, eased, heading, steep, crossed, halted, owes = gait
    flags = steep << 8 | crossed << 9 | halted << 10 | owes << 11
    return odd | eased << 1 | _HEADINGS.index(heading) << 4 | flags


@cache
def unpack(bits: int) -> Gait:
    flags = (bool(bits >> place & 1) for place in (8, 9, 10, 11))
    return Gait(bool(bits & 1), bits >> 1 & 7, _HEADINGS[bits >> 4 & 15], *flags)


def _read_spent(stored: Any) -> Any:
    """A turn may have been stored with only whether its `standard` action was spent."""
    return (STANDARD,) * stored if isinstance(stored, bool) else stored


class Turn(Frozen):
    """One creature's current or latest turn. When its next turn starts, that is a `fresh` one."""

    PROGRESS: ClassVar = ("round", "flat_footed", "first", "done", "put_off", "catches")
    """The fields that the order of turns sets. Actions set the rest."""

    game: StoredGame = TWO_ACTIONS
    """Whose actions and prices hold in it."""
    number: int = 0
    """How many turns it has had before this one."""
    round: int = 1
    """The round in which this turn started."""
    flat_footed: bool = False
    """Its first turn in initiative has not come. In some games that is a condition."""
    first: bool = False
    """Its creature was flat-footed until it began."""
    done: bool = False
    """It is over, or it is a stand-in for a first turn that has not come."""
    put_off: bool = False
    """It had begun, and will begin again at a lower count."""
    catches: tuple[int, ...] = ()
    """If it began out of sight, the enemies who were flat-footed then."""
    budget: int = ACTIONS_A_TURN
    """How many points it has, before its conditions take any away."""

    moves: int = 0
    """Points spent on movement that is over."""
    share: Fraction = Fraction(0)
    """The movement under way, in legs. A leg is movement of up to the creature's speed."""
    others: int = 0
    """Points spent on anything but movement."""
    spent: Annotated[tuple[str, ...], BeforeValidator(_read_spent)] = Field(
        default=(), validation_alias=AliasChoices("spent", "standard")
    )
    """The named points that are spent."""

    feet: int = 0
    flown: int = 0
    gait: Gait = Gait()
    action: Action | None = None
    """The latest kind of movement."""
    provoked: tuple[int, ...] = ()
    """The enemies that have had their one opportunity from its movement."""
    passed: tuple[str, ...] = ()
    """The `pass_key` of each check that it has passed and need not make again."""
    tried: tuple[str, ...] = ()
    """The skills that it has rolled while moving, whatever came of it."""
    tumbled: tuple[int, ...] = ()
    """The enemies that it has tumbled against, in the order met."""
    stance: Stance | None = None
    """One that it has taken up on the spot."""
    disengaged: bool = False
    """Its movement provokes nothing."""
    stepped_up: bool = False
    """It has used Step Up since this turn began."""
    extended: bool = False
    """It has been given a readied action, after its end had been dealt with."""
    readied: bool = False
    """It is extended by a readied action, and not to make up for anything."""
    lone_blow: bool = False
    """Its standard action has gone on an attack of which only one blow has been made."""
    owed: bool = False
    """It has been given a readied action or a turn to make up, and has not begun on that."""
    overtaken: bool = False
    """A revision has put it before turns that were taken already. Nothing in those can cost it."""
    renewals: tuple[tuple[int, int], ...] = ()
    """If it is made up: those who had been provoked by then, each with its own turn's number."""
    charged: bool = False
    """It has ridden in its mount's charge."""

    @classmethod
    def fresh(cls, game: Game, surprise: bool = False, **fields: Any) -> "Turn":
        """A turn with its game's whole purse, or with that of a `surprise` round."""
        points = game.purse.surprise_points if surprise else game.purse.points
        return cls(game=game, **{"budget": points} | fields)

    @property
    def open_points(self) -> int:
        """The price of the legs that are under way."""
        return math.ceil(self.share) * self.game.purse.leg if self.share else 0

    @property
    def used(self) -> int:
        """How many points are spent, or promised to a leg that is under way."""
        return self.moves + self.others + self.open_points

    @property
    def standard(self) -> bool:
        """Whether the named point that an attack takes is spent."""
        return not self.has(self.game.purse.standard_cost.named)

    @property
    def movement(self) -> ActionRow | None:
        """The row of its latest kind of movement."""
        return self.row_of(self.action) if self.action else None

    @property
    def stepped(self) -> bool:
        """It has taken a step that rules out all other movement."""
        return bool(self.movement and self.movement.sole_move)

    @property
    def begun(self) -> bool:
        return bool(self.used or self.action or self.spent)

    def row_of(self, action: Action, prone: bool = False) -> ActionRow:
        """The row that an action follows in this turn's game."""
        return self.game.row_of(action, prone)

    def has(self, named: str | None) -> bool:
        """Whether a point of this name is left. None, which names no point, is always there."""
        return named is None or self.spent.count(named) < self.game.purse.named.get(named, 1)

    def spend(self, *named: str | None) -> "Turn":
        """The turn with one point of each name spent, where it has one."""
        paid = [name for name in named if name and self.has(name)]
        return self.but(spent=(*self.spent, *paid)) if paid else self

    def in_game(self, game: Game, surprise: bool = False) -> "Turn":
        """The same place in the order under other rules. With another purse, nothing is spent.

        One that is over keeps the way that it left its creature, if the new game has that.
        """
        if game.purse is self.game.purse:
            return self.but(game=game)
        kept = {
            name: getattr(self, name)
            for name in (*self.PROGRESS, "extended", "readied", "owed", "renewals")
        }
        if self.done:
            kept["stance"] = self.stance if self.stance in game.words.stances else None
            kept["action"] = self.action if self.action and game.has(self.action) else None
        return Turn.fresh(game, surprise or self.extended, number=self.number, **kept)

    def close_leg(self) -> "Turn":
        """The turn with the leg under way ended, and the rest of that leg lost."""
        return self.but(moves=self.moves + self.open_points, share=Fraction(0))
