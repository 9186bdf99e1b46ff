"""All that a declaration depends on besides the fight: its dice, its ids and its answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, ClassVar, Protocol

from bot.rules.frozen import Frozen
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import Option, Prompt, Question

_OCCASION = "@"
"""The start of each key that belongs to an occasion."""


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

    A key may be used several times in one declaration: the uses are numbered. One that is used
    `during` an occasion, such as the start of a turn, belongs to that and not to the declaration,
    since a revision can change which declaration passes the turn.
    """

    def __init__(self, dice: Dice, intent: Intent, earlier: Declaration | None = None) -> None:
        self.intent = intent
        """What the ledger will keep. A handler puts the exact form of what it did here."""
        self.again = earlier is not None
        self.forced = bool(earlier and earlier.kept_by)
        """It is to stand as it was made, even if it is no longer possible."""
        self.notes = earlier.notes if earlier else {}
        self.dice = dict(earlier.dice) if earlier else {}
        self.answers = dict(earlier.answers) if earlier else {}
        self.kept_dice: Mapping[str, int] = {}
        self.ids: dict[str, str] = {}
        self.standing: Sequence[Declaration] = ()
        """The ledger before this declaration, since rounds were last counted from the start."""
        self.revised: Sequence[Declaration] = ()
        """All that are being resolved again, as they were."""
        self._source, self._uses, self._occasion = dice, Counter[str](), ""
        self._earlier, self._old_ids = earlier, earlier.ids if earlier else {}

    @contextmanager
    def during(self, occasion: str) -> Iterator[None]:
        outer, self._occasion = self._occasion, occasion
        try:
            yield
        finally:
            self._occasion = outer

    def _numbered(self, key: str) -> str:
        if self._occasion and not self._was_drawn_with_no_occasion(key):
            key = f"{_OCCASION}{self._occasion}: {key}"
        self._uses[key] += 1
        return _with_number(key, self._uses[key])

    def _was_drawn_with_no_occasion(self, key: str) -> bool:
        """As in a ledger that an older release has stored."""
        key = _with_number(key, self._uses[key] + 1)
        return key in self.dice or key in self._old_ids

    def d20(self, key: str) -> int:
        return self.roll(key, 1, 20)

    def roll(self, key: str, times: int, sides: int) -> int:
        """The sum of some dice. One key must always be for the same dice."""
        if (key := self._numbered(key)) not in self.dice:
            kept = self.kept_dice.get(key) or self._rolled_by_another(key)
            self.dice[key] = kept or sum(self._source.roll(sides) for _ in range(times))
        return self.dice[key]

    def _rolled_by_another(self, key: str) -> int | None:
        if not key.startswith(_OCCASION):
            return None
        others = chain(self.revised, self.standing)
        return next((entry.dice[key] for entry in others if key in entry.dice), None)

    def new_id(self, key: str) -> str:
        key = self._numbered(key)
        maker = self._maker_of(key)
        self.ids[key] = (maker and maker.ids.get(key)) or self._source.new_id()
        return self.ids[key]

    def _maker_of(self, key: str) -> Declaration | None:
        """The one whose id and answer go with a key. No two that stand can share an id."""
        if not (self._earlier and key.startswith(_OCCASION)):
            return self._earlier
        had_it = (entry for entry in (self._earlier, *self.revised) if key in entry.ids)
        free = (e for e in had_it if not any(other.made(e.ids[key]) for other in self.standing))
        return min(free, key=lambda entry: entry.void, default=None)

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
        maker = self._maker_of(key)
        self.ids[key] = prompt.id or (maker and maker.ids.get(key)) or self._source.new_id()
        if maker and key in maker.answers:
            self.answers[key] = maker.answers[key]
        answer = self.answers.get(key)
        if answer not in prompt.options:
            return prompt.but(id=self.ids[key])
        return prompt.but(id=self.ids[key], answer=answer, foreknown=not prompt.answer)


def _with_number(key: str, use: int) -> str:
    return key if use == 1 else f"{key} #{use}"
