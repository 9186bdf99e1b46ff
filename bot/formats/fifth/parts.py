"""A block's text as its labelled lines, and its traits and actions."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.formats.fifth.finding import CAPITALISED

ATTACK = re.compile(
    r"(?i:(melee or ranged|melee|ranged)(?: weapon| spell| magical)? attack(?: roll)?)[:.]"
    r"(?= ?(?:[+-]|[0-9]|[Aa]uto|[Yy]our|Bonus))"
)
_LABELS = {
    "ac": "Armou?r Class|AC",
    "initiative": "Initiative",
    "hp": "Hit Points|HP",
    "speed": "Speed",
    "abilities": "(?:Ability Score )?(?:MOD SAVE|STR(?:ENGTH)?(?=:? (?:DEX|[0-9])))",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "vulnerable": "(?:Damage )?Vulnerabilit(?:y|ies)",
    "resistant": "Damage Resistances?|Resistances",
    "immune": "(?:Damage|Condition) Immunit(?:y|ies)|Immunities",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages?",
    "challenge": "Challenge(?: Rating)?|CR",
    "proficiency": r"Proficiency Bonus(?: \(PB\))?",
}
_LABEL = re.compile(
    r"\b(?:{})(?!\w):?".format("|".join(f"(?P<{k}>{words})" for k, words in _LABELS.items())), re.I
)
_RATING = re.compile(r" ?(?:[0-9/]+|-|None)?(?: ?\([^()]{0,80}\))?(?: [0-9,]+ XP)?")
_BONUS = re.compile(r" ?(?:\+? ?[0-9]+|equals your bonus)?")
_SECTIONS = "(?:(?:Bonus|Legendary|Lair|Mythic|Villain) )?Actions|Reactions|Traits|Regional Effects"
_SECTION = re.compile(rf"\b({_SECTIONS}|{_SECTIONS.upper()})(?: (?=[A-Z])|$)")
_NAMED = rf"({CAPITALISED})(?: \(([^()]{{1,80}})\))?[.:!]"
_TITLE = re.compile(rf"(?:^|(?<=[.!?] )|(?<=\.[)\"] )){_NAMED}(?= |$)")
_PLAIN_TITLE = re.compile(
    r"(?:^|(?<=\. ))(?!(?:The|It|Its|If|An?|This|That|They|On|Or|Then|Otherwise|Roll|See) )"
    r"(?!Each |Not |[a-z])"
    r"([^\s.,:;()0-9]{1,30}(?: [^\s.,:;()0-9]{1,30}){0,4})(?: \(([^()]{1,80})\))?\.(?= [A-Z])"
)
"""A few words that are no sentence, whatever their case or their script."""
_LOOSE_TITLE = re.compile(rf"(?<=[\w),:] ){_NAMED}(?<=\.)(?= [A-Z])")
"""One after a list, which has no full stop."""
_BEFORE_AN_ATTACK = re.compile(rf"{_NAMED}? $")
_SENTENCE_BEFORE = re.compile(
    r"(?:^|(?<=\. ))([^.(): ]+(?: [^.(): ]+){0,3})(?: \(([^()]{1,80})\))?[.:] $"
)
_NO_TITLE = re.compile(
    r"(?:Hit|Miss|Failure|Success|Trigger|Response|At Will|Cantrips|Legendary Action Uses"
    r"|Hit or Miss|Failure or Success|"
    r"\w+ Failures?|[\w-]+ Saving Throw|(?:Melee|Ranged) .*Attack.*)"
)
_SPELLS = re.compile(r"(?i)at will|/day|slots?\)")
_LONGEST_TITLE = 200


class Entry(NamedTuple):
    section: str
    """In lower case: `traits`, `bonus actions`."""
    name: str
    aside: str
    """What its title has in brackets: `Recharge 5-6`."""
    text: str


class Parts(NamedTuple):
    lines: dict[str, str]
    entries: list[Entry]


def parts_of(text: str) -> Parts:
    lines, end = _lines(text)
    rest = text[end:].strip()
    headings = [(found[1].lower(), *found.span()) for found in _SECTION.finditer(rest)]
    entries = [
        entry
        for (section, _, start), (_, stop, _) in pairwise(
            [("traits", 0, 0), *headings, ("", len(rest), 0)]
        )
        for entry in _entries(section, rest[start:stop].strip())
    ]
    return Parts(lines, entries)


def without_variants(entries: Sequence[Entry]) -> list[Entry]:
    """A sidebar's traits and attacks are of another creature. Only its title is kept."""
    kept: list[Entry] = []
    for entry in entries:
        if not (kept and kept[-1].name == "Variant" and kept[-1].section == entry.section):
            kept.append(entry)
    return kept


def _lines(text: str) -> tuple[dict[str, str], int]:
    """The words after each label, and where the traits begin."""
    stops = (pattern.search(text) for pattern in (_SECTION, ATTACK))
    limit = min((stop.start() for stop in stops if stop), default=len(text))
    labels: list[re.Match[str]] = []
    for label in _LABEL.finditer(text, 0, limit):
        again = any(each.lastgroup == label.lastgroup for each in labels)
        if (again and label.lastgroup not in ("immune", "saves")) or not label[0][0].isupper():
            continue
        if labels and text[_end_of(text, labels[-1], label.start()) : label.start()].strip():
            break
        labels.append(label)
        if len(labels) > 2 * len(_LABELS):
            break
    end = _end_of(text, labels[-1], limit) if labels else 0
    lines: dict[str, str] = {}
    for label, stop in zip(labels, [*(each.start() for each in labels[1:]), end], strict=False):
        key = label.lastgroup or ""
        value = text[label.start() if key == "abilities" else label.end() : stop].strip(" ;,")
        lines[key] = f"{lines[key]}; {value}" if key in lines else value
    return lines, end


def _end_of(text: str, label: re.Match[str], limit: int) -> int:
    """Where a line ends: at the limit, unless it is the last and a trait follows it."""
    if pattern := {"challenge": _RATING, "proficiency": _BONUS}.get(label.lastgroup or ""):
        figure = pattern.match(text, label.end(), limit)
        assert figure
        return label.end() + len(figure[0].rstrip())
    title = _LOOSE_TITLE.search(text, label.end() + 1, limit + 1)
    can_be_last = label.lastgroup in ("languages", "senses", "skills", "immune")
    stop = title.start() if title and can_be_last else limit
    return label.end() + len(text[label.end() : stop].rstrip())


def _entries(section: str, text: str) -> Iterator[Entry]:
    found = (*_PLAIN_TITLE.finditer(text), *_TITLE.finditer(text))
    titles = {t.end(): t for t in found if not _NO_TITLE.fullmatch(t[1])}
    starts = {title.start() for title in titles.values()}
    for start, stop in pairwise([*titles, len(text)]):
        if spells := _SPELLS.search(text, start, stop):
            loose = _LOOSE_TITLE.finditer(text, spells.end(), stop)
            titles |= {t.end(): t for t in loose if t.end() + 1 not in starts}
    for attack in ATTACK.finditer(text):
        if attack.start() - 1 not in titles:
            zone = (text, max(0, attack.start() - _LONGEST_TITLE), attack.start())
            if title := _SENTENCE_BEFORE.search(*zone) or _BEFORE_AN_ATTACK.search(*zone):
                titles[attack.start() - 1] = title
    ordered = [titles[end] for end in sorted(titles)]
    for title, stop in zip(ordered, [*(t.start() for t in ordered[1:]), len(text)], strict=False):
        yield Entry(section, title[1], title[2] or "", text[title.end() : stop].strip())
