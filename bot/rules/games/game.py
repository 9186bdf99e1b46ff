"""All that makes one game differ from another. No rule asks which game it is."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.games.book import Book
from bot.rules.games.magic import Magic
from bot.rules.games.purse import Purse
from bot.rules.games.travel import Paces
from bot.rules.games.usual.attacking import Attacking
from bot.rules.games.usual.moving import Moving
from bot.rules.games.usual.wounding import Wounding
from bot.rules.games.words import A_WAY_TO_MOVE, ON_THE_SPOT, Words
from bot.rules.model.actions import Action, ActionRow
from bot.rules.model.grid import Measure
from bot.rules.model.traits import Condition, Effect, Feat, Skill
from bot.rules.refusal import Refusal
from bot.rules.words import fold, listed, pick, quoted


class Once(Enum):
    """For how much of a creature's movement an enemy has one opportunity."""

    A_TURN = auto()
    AN_ACTION = auto()
    A_STEP = auto()


class Provoking(NamedTuple):
    """Which steps give an enemy an attack of opportunity. All of them start within its reach."""

    within_reach: bool
    """So does one that ends within its reach too. If not, only leaving its reach provokes."""
    once: Once
    cover_spares: bool = True
    """An enemy has no attack on one who has cover from it."""


class Surprise(Enum):
    """What being surprised costs."""

    A_ROUND = auto()
    """The others have a round of their own first."""
    INITIATIVE = auto()
    """The lower of two dice."""


class Preset(NamedTuple):
    """A ruleset that a table can choose."""

    key: str
    title: str
    about: str
    settings: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Game:
    """A game is usually another one with a few changes: see `dataclasses.replace`."""

    name: str
    """What a stored turn knows it by."""
    purse: Purse = field(repr=False)
    actions: Mapping[Action, ActionRow] = field(repr=False)
    prone_actions: Mapping[Action, ActionRow] = field(repr=False)
    """Those that are another thing when they are taken lying down."""
    conditions: Mapping[Condition, Effect] = field(repr=False)
    measure: Measure = field(repr=False)
    provoking: Provoking = field(repr=False)
    moving: Moving = field(repr=False)
    attacking: Attacking = field(repr=False)
    wounding: Wounding = field(repr=False)
    magic: Magic = field(repr=False)
    words: Words = field(repr=False)
    book: Book = field(repr=False)
    """Its own rules in words. `bot.rules.rulebook` adds those that all games share."""
    guide: Mapping[str, str] = field(repr=False)
    """Its own pages of `/help`, by their titles. Keep each to one phone screen."""
    presets: Sequence[Preset] = field(repr=False)
    switches: Sequence[str] = field(repr=False)
    """Those that its tables can set."""
    figures: Collection[str] = field(repr=False)
    """Of the fields of a creature that only some games read, those that this one does."""
    feats: Collection[Feat] = field(repr=False)
    skills: Collection[Skill] = field(repr=False)
    surprise: Surprise = field(default=Surprise.A_ROUND, repr=False)
    readying_moves_the_turn: bool = field(default=True, repr=False)
    """One who takes a readied action has a new place in the order."""
    readied_comes_first: bool = field(default=True, repr=False)
    """A readied action goes before what sets it off."""
    travel: Paces | None = field(default=None, repr=False)
    """With none, a traveller's speed sets its pace overland."""
    variants: Mapping[str, "Game"] = field(default_factory=dict, repr=False)
    """What it becomes with another setting of the `diagonals` switch."""

    def __str__(self) -> str:
        return self.name

    def has(self, action: Action) -> bool:
        return action in self.actions

    def row_of(self, action: Action, prone: bool = False) -> ActionRow:
        """The row that an action follows. Raises `Refusal` if this game has no such action."""
        row = (prone and self.prone_actions.get(action)) or self.actions.get(action)
        if not row:
            raise self._no_such(action)
        return row

    def listed(self, moves: bool) -> dict[str, Action]:
        """The choices of a move, or else of an action on the spot, by their names."""
        rows = ((action, row) for action, row in self.actions.items() if row.listed)
        return {
            row.called or a.value: a for a, row in rows if (row.moves or row.teleports) is moves
        }

    def action_called(self, text: str, moves: bool) -> Action:
        """One that is listed. A refusal for another game's action names this game's."""
        named = self.listed(moves)
        known = {fold(name): a for name, a in {a.value: a for a in named.values()}.items()}
        if action := ({fold(name): a for name, a in named.items()} | known).get(fold(text)):
            return action
        if (door := named.get(fold(text).removesuffix("door"))) and self.actions[door].door:
            return door
        if any(fold(text) == fold(name) for name in self.listed(not moves)):
            raise Refusal(ON_THE_SPOT if moves else A_WAY_TO_MOVE)
        if foreign := next((action for action in Action if fold(action) == fold(text)), None):
            raise self._no_such(foreign, named)
        if advice := self.words.instead.get(fold(text)):
            raise Refusal(advice)
        return pick(text, named, "action")

    def _no_such(self, action: Action, choices: Iterable[str] = ()) -> Refusal:
        advice = self.words.instead.get(action) or f"Choose {listed(choices, 'or') or 'another'}."
        return Refusal(f"There is no {quoted(action)} in {self.words.title}. {advice}")
