"""All that can be asked of the engine. Who may ask it is the table's business."""

from bot.rules.areas.spells import Range
from bot.rules.engine.inputs import Intent
from bot.rules.frozen import Frozen
from bot.rules.model.actions import OUT_OF_TURN, Action
from bot.rules.model.area import Area
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Order
from bot.rules.model.grid import FEET, Edge, Space, Square
from bot.rules.model.prompt import Option
from bot.rules.model.record import ActionRecord
from bot.rules.model.strike import Swing
from bot.rules.movement.router import Request


class Closing(Frozen):
    """What a player adds to an action. It rides along through previews, and changes no ruling."""

    swing: Swing | None = None
    """The attack that follows a move."""
    attackers: tuple[int, ...] = ()
    """Who makes it. Some may have had no need to move."""
    say: str = ""
    done: bool = False
    speaker: int | None = None
    """The user whose words those are. A GM may be the one who carries the action out."""


class Move(Intent):
    UNSTORED = {"closing"}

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
    storey: int | None = None
    """That of `start`."""
    closing: Closing = Closing()

    @property
    def actors(self) -> tuple[int, ...]:
        return (self.who,)

    def asking(self, **changes: object) -> "Move":
        return self.but(request=self.request.but(**changes))

    def rerouted(self) -> "Move":
        """The move with only the end of any exact route, so that the router picks the way."""
        if not (route := self.request.route):
            return self
        if self.request.stairs:
            return self.but(start=None, storey=None).asking(route=())
        end, pause = route[-1], self.request.pause
        via = [space.square for space in route[pause - 1 : pause]] if pause else []
        return self.but(start=None).asking(
            route=(),
            squares=(*via, end.square),
            leap=None,
            shifts=None,
            pause=None,
            height=end.above * FEET,
        )


class Act(Intent):
    """An action that is taken on the spot."""

    who: int
    action: Action
    door_among: tuple[Edge, ...] = ()
    trap: str | None = None
    """The name of the one that it disables, if not the nearest."""
    target: int | None = None
    """The creature that it pushes or mounts."""
    square: Square | None = None
    """Where it teleports or dismounts to, or what it pushes towards."""
    feet: int | None = None
    """How far it pushes, or how high it appears."""
    overruled: bool = False
    total: int | None = None
    """Of its check against a lock, from the player's own dice."""
    start: Space | None = None
    """Where the creature stood when it was first declared."""
    storey: int | None = None
    """That of `start`."""
    target_start: Space | None = None
    cause: tuple[int, Space] | None = None
    """For a GM's push: the creature of theirs that was acting, and where it stood."""
    dragger: int | None = None
    """The creature towards which it pushes. If they are side by side, that one backs away."""

    @property
    def actors(self) -> tuple[int, ...]:
        return () if self.action in OUT_OF_TURN else (self.who,)


class Attack(Intent):
    who: int
    swing: Swing = Swing()
    after_moving: bool = False
    """It has closed in for this, so it takes a melee weapon unless one is named."""
    last_of_its_turn: bool = False
    or_another: bool = False
    """If its target is down, it attacks the likeliest enemy instead."""
    overruled: bool = False

    @property
    def actors(self) -> tuple[int, ...]:
        return (self.who,)


class Walk(Intent):
    """While exploring, some creatures go in file, as far as they can towards an aim."""

    who: tuple[int, ...]
    request: Request
    detours: bool = False
    """It may go more than twice as far as its aim is."""
    walked: ActionRecord | None = None
    """The way that it went, once it has been made."""

    @property
    def subjects(self) -> tuple[int, ...]:
        return self.who


class Lay(Intent):
    """Put an area on the map."""

    area: Area
    act: Act | None = None
    """What it takes of its maker. None is a GM's area, which nobody casts."""
    range: Range | int | None = None
    """None is no spell of the list. Its range and its line of effect are the player's word."""
    level: int = 1
    rounds: int | None = None
    """It lasts so long from wherever in the fight it comes to be declared."""

    @property
    def actors(self) -> tuple[int, ...]:
        return self.act.actors if self.act else ()


class Cast(Intent):
    """A listed spell, on some creatures."""

    act: Act
    spell: str
    targets: tuple[int, ...]
    level: int = 1
    dc: int | None = None
    rounds: int | None = None
    answers: int | None = None
    """For a reaction, the creature whose attack it was cast against."""

    @property
    def actors(self) -> tuple[int, ...]:
        return self.act.actors

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.act.who,)


class Summon(Intent):
    act: Act
    creatures: tuple[Creature, ...]
    """With their ids and their places."""
    level: int | None = None
    rounds: int | None = None

    @property
    def actors(self) -> tuple[int, ...]:
        return self.act.actors


class Shift(Intent):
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


class EndTurn(Intent):
    who: tuple[int, ...]

    @property
    def actors(self) -> tuple[int, ...]:
        return self.who


class Delay(Intent):
    who: int

    @property
    def actors(self) -> tuple[int, ...]:
        return (self.who,)


class Interrupt(Frozen):
    """A readied action cuts the move that set it off, before this step."""

    who: int
    record: str
    step: int


class NextTurn(Intent):
    """Pass the turn on, done or not. In free order that is a round."""

    who: tuple[int, ...] = ()
    """Those who were acting when it was declared. The engine fills it in."""

    @property
    def actors(self) -> tuple[int, ...]:
        return self.who


class SetOrder(Intent):
    order: Order
    counts: dict[int, int] = {}


class Fight(Intent):
    """Start a new fight on this map."""

    order: Order = Order.INITIATIVE
    counts: dict[int, int] = {}
    surprised: tuple[int, ...] = ()


class Explore(Intent):
    pass


class Rest(Intent):
    """The party sleeps for a night."""


class SetSight(Intent):
    on: bool


class OpenDraft(Intent):
    """Show a draft to the players."""
