"""The vocabulary of the table: a command comes in, and an outcome goes out.

A command is a value, so a button is only a command that has not been run yet.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from pydantic import ValidationError

from bot.rules.engine.results import Happening, Result
from bot.rules.frozen import Frozen
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.ruleset import NICHE, Ruleset
from bot.rules.model.storey import GROUND
from bot.rules.refusal import Refusal
from bot.table.events import Event
from bot.table.moments import Moment
from bot.table.waits import WaitChanges

if TYPE_CHECKING:
    from bot.table.context import TableContext
    from bot.table.store import Fight

_BY_TAG: dict[str, type["Command"]] = {}


class Caller(NamedTuple):
    user: int
    guild: int | None
    channel: int
    manager: bool = False
    """They have Manage Server."""


class Command(Frozen):
    """Something that a user asks for. Its tag and fields are kept in buttons."""

    tag: ClassVar[str]
    """Its name in a button. Set one, and never change it, to make a command `durable`.

    It is not inherited: a command with none goes by its class name.
    """
    durable: ClassVar[bool]
    """A button carries all of it, and never expires. So it must be small, and hold no secret."""
    changes: ClassVar[bool] = True
    """It may change the channel's encounter, so it waits for its turn there."""
    posts: ClassVar[bool] = True
    """It may post, so of two taps on its button the second must wait for the first."""
    writes_in_steps: ClassVar[bool] = False
    """It reads what it has written, which a worker cannot. So the bot's own process runs it."""
    working: ClassVar[str] = "Working on it…"
    """What the caller reads if it takes long."""

    about_a_place: ClassVar[bool] = False
    """It is `durable`, and names a square or an edge of the storey of its post."""

    posted_on: int | None = None
    """In a button, the storey that was in focus when it was made."""
    moments: tuple[Moment, ...] = ()
    """In a stored button, its `actors` as they were when it was made."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.durable = "tag" in vars(cls)
        if not cls.durable:
            cls.tag = cls.__name__
        if other := _BY_TAG.get(cls.tag):
            raise TypeError(f"{cls.__name__} has the same tag as {other.__name__}")
        _BY_TAG[cls.tag] = cls

    async def run(self, table: "TableContext") -> "Outcome":
        """Decide what happens, or raise a `Refusal`. The referee saves the outcome."""
        raise NotImplementedError

    def actors(self) -> Iterable[int]:
        """The creatures whose turns its button would spend."""
        return ()

    def focus(self, table: "TableContext") -> int:
        """The storey that its squares are on: its creature's, its post's, or else the caller's."""
        who = next(iter(self.actors()), None) or getattr(self, "who", None)
        if self.posted_on in table.encounter.storeys_by_id and not who:
            return self.posted_on or GROUND
        if self.about_a_place:
            return GROUND
        has_a_creature = who or "who" in type(self).model_fields
        return table.storey_of(who) if has_a_creature else table.own_storey()

    def overrules(self) -> bool:
        return False

    def is_a_try(self) -> bool:
        """Whether it rolls for something that may be tried again, so that nothing in the fight
        tells a double tap on its button from a second try."""
        return False

    def is_moot(self, fight: Situation) -> bool:
        """Whether there is nothing left for a GM to grant, to a player who has asked for it."""
        return False

    def pinned(self, fight: Situation) -> Self:
        """The command as a button, for the turns that its actors have in this fight."""
        actors = (fight.by_id[who] for who in self.actors() if who in fight.by_id)
        moments = tuple(Moment.of(fight, each) for each in actors)
        pins = not self.durable or (self.about_a_place and fight.storey != GROUND)
        storey = fight.storey if pins and self.posted_on is None else self.posted_on
        return self.but(moments=moments, posted_on=storey)

    def signed(self, user: int) -> Self:
        """The command, with any words in it that have no author yet credited to this user."""
        return self

    @property
    def reads_a_file(self) -> bool:
        return any(isinstance(value, bytes) for value in vars(self).values())

    def needs_lock(self, pressed: bool) -> bool:
        return self.changes or (pressed and self.posts)

    def encoded(self) -> str:
        return f"{self.tag}:{self.model_dump_json(exclude_defaults=True)}"

    @staticmethod
    def decoded(text: str) -> "Command":
        tag, _, fields = text.partition(":")
        try:
            return _BY_TAG[tag].model_validate_json(fields)
        except (KeyError, ValidationError):
            raise Refusal("That button no longer works. Run the command again.") from None


class Ruled(Command):
    """A command that needs only the rules, and nothing else that is stored."""

    async def run(self, table: "TableContext") -> "Outcome":
        return self.rule(table)

    def rule(self, table: "TableContext") -> "Outcome":
        raise NotImplementedError


Words = str | tuple[str | Refusal, ...]
"""Plain text. A refusal in it is worded when it is shown."""


class Style(Enum):
    PLAIN = auto()
    MAIN = auto()
    CHOSEN = auto()
    DANGER = auto()


class ButtonSpec(NamedTuple):
    """A button. Without a command it is only a label."""

    label: str
    command: Command | None
    style: Style = Style.PLAIN
    menu: str = ""
    """The prompt of the select menu in which it is an option, if it is one. See `as_menu`."""
    note: str = ""
    """Small print under an option's label."""
    id: str = ""
    """What Discord sends when it is pressed. It replaces `command` once its post is ready."""


MENU_OPTIONS = 25
"""The most that one menu holds. A longer list takes several, each a row of its message."""
MOST_OPTIONS = 4 * MENU_OPTIONS
"""In one message, leaving a row for buttons."""


def as_menu(prompt: str, buttons: Iterable[ButtonSpec]) -> list[ButtonSpec]:
    """The same choices as a select menu. They go wherever buttons do, and each needs a command."""
    return [button._replace(menu=prompt) for button in buttons]


class Say(NamedTuple):
    """An answer in plain sentences."""

    text: Words
    buttons: Sequence[ButtonSpec] = ()
    pings: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None


@dataclass(frozen=True)
class Refused:
    refusal: Refusal
    buttons: Sequence[ButtonSpec]
    rules: Ruleset = field(default=NICHE, kw_only=True)
    """Those whose book it cites."""

    @property
    def outdates_its_button(self) -> bool:
        """Whether it takes the place of the message that was pressed, which is of no more use."""
        return False


class FormField(NamedTuple):
    """A box in a form, which fills the command's field of the same name."""

    name: str
    label: str
    hint: str = ""
    required: bool = True
    long: bool = False
    options: Mapping[str, str] | None = None
    """Labels by value, which make it a select menu."""
    most: int = 1
    """How many options may be chosen. The command gets them with commas between."""


class Form(NamedTuple):
    """An answer that asks for some text, and then runs a command with it."""

    title: str
    fields: Sequence[FormField]
    command: Command


@dataclass(frozen=True)
class Outcome:
    encounter: Encounter | None = None
    """The new state, if anything changed."""
    events: Sequence[Event | Happening] = ()
    buttons: Sequence[ButtonSpec] = ()
    """Buttons under the announcement of the events."""
    picture: bool = False
    """The announcement shows the map."""
    answer: object = None
    """For the caller alone. Any value that `bot.present.post.render` knows.

    It is sent before any announcement, which then does not show the command's options.
    """
    posted: object = None
    """The same, for the whole channel."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """Pictures to keep with the encounter, by digest."""
    starts: bool = False
    """`encounter` is a new one."""
    resumes: "Fight | None" = None
    """The ended fight, of any channel, that `encounter` carries on."""
    follows_at: int | None = None
    """The time at which it takes the place of the channel's fight, which then ends."""
    notes: Sequence[str] = ()
    """What a GM is to be told of the map that it was read from."""
    restores: int | None = None
    """The revision that an undo goes back to."""
    written_on: str | None = None
    """The record on whose post to write whatever calls nobody. Only `picture` then brings a map."""
    by_the_rules: bool = False
    """The engine made `encounter`. If not, the referee asks it what follows from the change."""
    private: bool = False
    """The command's options hold a secret, which a public reply would show."""
    waits: WaitChanges = field(default_factory=WaitChanges)
    """The referee adds those that the events open, and those that the change ends."""

    @classmethod
    def of(cls, result: Result) -> "Outcome":
        return cls(result.encounter, result.happenings, by_the_rules=True)

    def but(self, **changes: Any) -> "Outcome":
        return replace(self, **changes)

    def adding(self, *events: Event | Happening) -> "Outcome":
        return self.but(events=[*self.events, *events])

    def privately(self, secret: object = True) -> "Outcome":
        """The outcome of a command whose options hold a secret, if that is so."""
        return self.but(private=True) if secret else self
