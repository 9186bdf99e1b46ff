"""The list of what has been declared and can still be revised. `bot.rules.engine` keeps it."""

from bot.rules.frozen import Frozen
from bot.rules.model.prompt import Option
from bot.rules.model.storey import GROUND


class Declaration(Frozen):
    """One thing that was asked of the engine, with all that is needed to do it again, or not."""

    id: str
    kind: str
    """The name of its intent's class."""
    intent: str
    """That intent as JSON, with its exact route. As text, it costs a snapshot next to nothing."""
    undo: str = "[]"
    """The patch that turns the state after it into the state before it."""
    storey: int = GROUND
    """The one that is in focus for its intent and its patch."""
    turns: tuple[tuple[int, int], ...] = ()
    """Each creature in whose turn it was declared, with the round of that turn."""
    declared_after: str = ""
    """For one that was put into the past, the entry that was the last when it was declared."""

    dice: dict[str, int] = {}
    ids: dict[str, str] = {}
    """Those of its records, areas and prompts."""
    answers: dict[str, Option] = {}
    """By the key under which `ids` has the prompt."""
    notes: dict[str, int] = {}
    """Whatever else has been said of it since."""
    told: tuple[int, ...] = ()
    """A checksum of each of its happenings, so that doing it again tells only what is new."""

    kept_by: str = ""
    """The declaration whose revision would void this one, but for the GM's choice."""
    void: bool = False
    """A revision has left no room for it. It keeps its place, in case another makes room again."""
    rests_on: str = ""
    """The record of the action that it was to follow. It is void unless that goes as planned."""

    def made(self, thing: str) -> bool:
        """Whether it made the record, the area or the prompt that has this id."""
        return not self.void and thing in self.ids.values()

    def answering(self, prompt: str, option: Option) -> "Declaration":
        [key] = (key for key, made in self.ids.items() if made == prompt)
        return self.but(answers=self.answers | {key: option})
