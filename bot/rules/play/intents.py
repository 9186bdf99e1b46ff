"""All that can be asked of the engine. Who may ask it is the table's business."""

from bot.rules.areas.spells import Range
from bot.rules.frozen import Frozen
from bot.rules.model.actions import Action
from bot.rules.model.area import Area
from bot.rules.model.encounter import Order
from bot.rules.model.grid import FEET, Edge, Space, Square
from bot.rules.model.prompt import Option
from bot.rules.movement.router import Request


class Closing(Frozen):
    """What a player adds to an action. It rides along through previews, and changes no ruling."""

    say: str = ""
    done: bool = False
    speaker: int | None = None
    """The user whose words those are. A GM may be the one who carries the action out."""


class Move(Frozen):
    who: int
    request: Request
    named: bool = False
    """The action was chosen. If not, it may become a 5-foot step."""
    rolls: tuple[int, ...] = ()
    """The totals of its checks, from the player's own dice."""
    merges: bool = False
    """It takes the place of the creature's 5-foot step."""
    overruled: bool = False
    start: Space | None = None
    """Where the creature stood when an exact route was drawn."""
    closing: Closing = Closing()

    def asking(self, **changes: object) -> "Move":
        return self.but(request=self.request.but(**changes))

    def rerouted(self) -> "Move":
        """The move with only the end of any exact route, so that the router picks the way."""
        if not (route := self.request.route):
            return self
        end, pause = route[-1], self.request.pause
        via = [space.square for space in route[pause - 1 : pause]] if pause else []
        return self.but(start=None).asking(
            route=(), squares=(*via, end.square), leap=None, pause=None, height=end.above * FEET
        )


class Act(Frozen):
    """An action that is taken on the spot."""

    who: int
    action: Action
    door_among: tuple[Edge, ...] = ()
    target: int | None = None
    """The creature that it pushes or mounts."""
    square: Square | None = None
    """Where it teleports or dismounts to, or what it pushes towards."""
    feet: int | None = None
    """How far it pushes, or how high it appears."""
    overruled: bool = False
    total: int | None = None
    """Of its check against a lock, from the player's own dice."""


class Walk(Frozen):
    """While exploring, some creatures go in file, as far as they can towards an aim."""

    who: tuple[int, ...]
    request: Request


class Lay(Frozen):
    """Put an area on the map."""

    area: Area
    act: Act | None = None
    """What it takes of its maker. None is a GM's area, which nobody casts."""
    range: Range | None = None
    """None is no spell of the list. Its range and its line of effect are the player's word."""
    level: int = 1


class Shift(Frozen):
    """Move an area that is on the map. It takes nothing of anyone."""

    area: Area
    """As it is to be."""


class Answer(Frozen):
    prompt: str
    option: Option
    overruled: bool = False


class TakeBack(Frozen):
    record: str
    by_gm: bool = False
    """A player cannot take back what the dice or the others have built on."""


class EndTurn(Frozen):
    who: tuple[int, ...]


class Delay(Frozen):
    who: int


class Interrupt(Frozen):
    """A readied action cuts the move that set it off, before this step."""

    who: int
    record: str
    step: int


class NextTurn(Frozen):
    """Pass the turn on, done or not. In free order that is a round."""


class SetOrder(Frozen):
    order: Order
    counts: dict[int, int] = {}


class Fight(Frozen):
    """Start a new fight on this map."""

    order: Order = Order.INITIATIVE
    counts: dict[int, int] = {}
    surprised: tuple[int, ...] = ()


class Explore(Frozen):
    pass


Intent = (
    Move
    | Act
    | Walk
    | Lay
    | Shift
    | Answer
    | TakeBack
    | EndTurn
    | Delay
    | Interrupt
    | NextTurn
    | SetOrder
    | Fight
    | Explore
)
