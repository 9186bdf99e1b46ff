"""A move as it was asked for."""

from bot.rules.frozen import Frozen
from bot.rules.model.actions import Action
from bot.rules.model.grid import Space, Square
from bot.rules.model.stunts import NO_WAIVERS, Leap, Waivers
from bot.rules.model.traits import Mode


class Request(Frozen):
    """A move as it was asked for. It gives `route`, `squares` or `target`."""

    action: Action = Action.MOVE
    insists: bool = False
    """The action was named, so no 5-foot step is found in place of a move to a target."""
    mode: Mode | None = None
    height: int | None = None
    route: tuple[Space, ...] = ()
    """Every space, as in an earlier ruling."""
    squares: tuple[Square, ...] = ()
    """A destination after any waypoints."""
    literal: bool = False
    """Even a lone neighbouring square is to be taken in one step."""
    target: int | None = None
    """The id of a creature to charge, go through, or get within reach of."""
    waivers: Waivers = NO_WAIVERS
    shifts: tuple[int, ...] | None = None
    """Which steps of an exact route are Shifts. None leaves that to the router."""
    keeps_the_attack: bool = False
    """It would rather provoke than spend the points for that on Shifts."""
    leap: Leap | None = None
    """The part of an exact route that is jumped."""
    pause: int | None = None
    """After how many steps of an exact route it attacks."""
    storey: int | None = None
    """That of `squares`, if not the mover's. `play.stairs` makes such a move into legs."""
    stairs: Square | None = None
    """It is the one step from the stairs at this square to their other end."""
    passes: bool = False
    """Another leg follows, so it may end in an ally's space."""
    goes_on: bool = False
    """It follows another leg of the same move."""
