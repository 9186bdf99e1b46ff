"""Names short enough for a token, which still tell every creature from the others."""

import itertools
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.present.picture.cache import last_kept
from bot.present.picture.fonts import has_glyph

_NUMBERED = re.compile(r"(.*?)[\s#(]*(\d+|(?<=[\s(])(?:[A-Z]|[IVX]{2,4}))\)?")
_LOOKALIKES = str.maketrans("АВЕКМНОРСТХаеорсухΑΒΕΗΚΜΝΟΡΤΧοl", "ABEKMHOPCTXaeopcyxABEHKMNOPTXoI")
_LONGEST_NUMBER = 4


class _Name(NamedTuple):
    stem: str
    number: str
    """What tells it from others of its kind: the end of `Goblin 3`, `Guard B` or `Clone IV`."""


def drawable(text: str) -> str:
    """The text without the characters that the font lacks."""
    if text.isascii() and text.isprintable():
        return text
    return " ".join("".join(c for c in text if c.isspace() or has_glyph(c)).split())


def _split(name: str) -> _Name:
    name = drawable(name)
    match = _NUMBERED.fullmatch(name)
    return _Name(match[1], match[2]) if match else _Name(name, "")


def _initials(stem: str, numbered: bool) -> Iterator[str]:
    """Ever less natural abbreviations, without end."""
    words = re.findall(r"[^\W_]+", stem)
    first, rest = (words[0][0].upper(), "".join(words)[1:].lower()) if words else ("?", "")
    if numbered or not rest:
        yield first if stem or not numbered else ""
    if len(words) > 1:
        yield first + words[-1][0].upper()
    yield from (first + letter for letter in rest)
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_lowercase, repeat=length):
            yield first + "".join(letters)


def monograms(names: Iterable[str]) -> list[str]:
    """What each token says in large letters: `Ro` for Rogue, `G3` for Goblin 3. No two match."""
    parts = [_split(name) for name in names]
    stems = dict.fromkeys(part.stem for part in parts if part.number and part.stem)
    initials = Counter(stem[0].upper() for stem in stems)
    taken: set[str] = set()
    owners: dict[str, str] = {}
    chosen = []
    for stem, number in parts:
        # Goblins beside gnolls are Go and Gn: a bare G would suit both.
        alone = bool(number) and initials[stem[:1].upper()] <= 1
        for letters in _initials(stem, alone):
            monogram = letters + number[-_LONGEST_NUMBER:]
            look = monogram.translate(_LOOKALIKES)
            if look not in taken and (not number or owners.setdefault(letters, stem) == stem):
                taken.add(look)
                chosen.append(monogram)
                break
    return chosen


class Roster:
    """The names of a scene's creatures."""

    def __init__(self, names: Sequence[str]) -> None:
        self._whole = [drawable(name) for name in names]
        self._parts = [_split(name) for name in names]
        self.monograms = monograms(names)

    def whole(self, index: int) -> str:
        """A name as it can be drawn, or nothing if that would not tell who is meant."""
        name = self._whole[index]
        return name if self._parts[index].stem and self._whole.count(name) == 1 else ""

    def forms(self, index: int) -> Iterator[str]:
        """Ever shorter ways to write a name. Each keeps its number, and fits no other creature."""
        stem, number = self._parts[index]
        if not (whole := self.whole(index)):
            return
        yield whole
        rivals = [
            other.stem.casefold()
            for i, other in enumerate(self._parts)
            if i != index and other.number == number
        ]
        words = stem.split()
        for word in (words[0], words[-1]) if len(words) > 1 else ():
            if len(word) > 3 and not any(word.casefold() in rival for rival in rivals):
                yield f"{word} {number}".rstrip()
        for length in range(min(len(stem) - 2, 12), 2, -1):
            start = stem[:length].rstrip()
            if any(rival.startswith(start.casefold()) for rival in rivals):
                return
            yield f"{start}.{number}"


@last_kept(128)
def roster_of(names: tuple[str, ...]) -> Roster:
    return Roster(names)
