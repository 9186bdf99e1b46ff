"""All that a declaration depends on besides the fight: its dice, its ids and its answers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Protocol

from bot.rules.frozen import Frozen
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import Option, Prompt, Question


class Dice(Protocol):
    """All the chance that the engine needs."""

    def roll(self, sides: int) -> int: ...

    def new_id(self) -> str: ...


class Intent(Frozen):
    """What can be declared. The ledger keeps its class's name and its fields."""

    UNSTORED: ClassVar[set[str]] = set()
    """The fields that bear on no ruling."""

    @property
    def actors(self) -> tuple[int, ...]:
        """The creatures whose turns it uses."""
        return ()

    @property
    def subjects(self) -> tuple[int, ...]:
        """The creatures without which it makes no sense."""
        who = getattr(self, "who", ())
        return (*self.actors, who) if isinstance(who, int) else self.actors


class Inputs:
    """Each value is drawn once, under a key, and is the same whenever the key is asked again.

    A key may be used several times in one declaration: the uses are numbered.
    """

    def __init__(self, dice: Dice, intent: Intent, earlier: Declaration | None = None) -> None:
        self.intent = intent
        """What the ledger will keep. A handler puts the exact form of what it did here."""
        self.again = earlier is not None
        self.forced = bool(earlier and earlier.kept_by)
        """It is to stand as it was made, even if it is no longer possible."""
        self.notes = earlier.notes if earlier else {}
        self.dice = dict(earlier.dice) if earlier else {}
        self.kept_dice: Mapping[str, int] = {}
        self.ids: dict[str, str] = {}
        self._source, self._uses = dice, Counter[str]()
        self._old_ids = earlier.ids if earlier else {}
        self._answers = earlier.answers if earlier else {}

    def _numbered(self, key: str) -> str:
        self._uses[key] += 1
        return key if self._uses[key] == 1 else f"{key} #{self._uses[key]}"

    def d20(self, key: str) -> int:
        return self.roll(key, 1, 20)

    def foresee_d20(self, key: str) -> int:
        """The die that the next use of a key will get."""
        die = self.d20(key)
        self._uses[key] -= 1
        return die

    def roll(self, key: str, times: int, sides: int) -> int:
        """The sum of some dice. One key must always be for the same dice."""
        if (key := self._numbered(key)) not in self.dice:
            kept = self.kept_dice.get(key)
            self.dice[key] = kept or sum(self._source.roll(sides) for _ in range(times))
        return self.dice[key]

    def new_id(self, key: str) -> str:
        key = self._numbered(key)
        self.ids[key] = self._old_ids.get(key) or self._source.new_id()
        return self.ids[key]

    def ask(self, key: str, question: Question, options: Iterable[Option], **fields: Any) -> Prompt:
        """A prompt. If it has been answered, however much later, it has that answer already.

        An `answer` among the fields is the bot's own, which holds until another is given.
        """
        prompt = Prompt(id="", question=question, options=tuple(options), **fields)
        return self._answered(self._numbered(f"{question} {key}"), prompt)

    def ask_again(self, prompt: Prompt) -> Prompt:
        """The same for a prompt that is ready made, and keeps its id."""
        return self._answered(prompt.id, prompt)

    def _answered(self, key: str, prompt: Prompt) -> Prompt:
        self.ids[key] = prompt.id or self._old_ids.get(key) or self._source.new_id()
        answer = self._answers.get(key)
        if answer not in prompt.options:
            return prompt.but(id=self.ids[key])
        return prompt.but(id=self.ids[key], answer=answer, foreknown=not prompt.answer)
