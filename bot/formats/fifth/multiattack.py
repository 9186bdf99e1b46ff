"""The sentences of a Multiattack, as choices of attacks."""

import re
from collections.abc import Sequence
from itertools import combinations_with_replacement, islice, product

from bot.formats.game_keys import multiattack_text
from bot.formats.stat_reading import StatBlock
from bot.rules.model.arms import Weapon
from bot.rules.model.sheet import ANY_WEAPON
from bot.rules.words import quoted

Routine = tuple[str, ...]

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_COUNTS = {word: count for count, name in enumerate(_NUMBERS, 1) for word in (name, str(count))}
_COUNT = rf"(?<![<\w])(?:{'|'.join(_COUNTS)})\b"
_TOTAL = re.compile(rf"({_COUNT}) (?:melee |ranged |weapon )*attacks ?[:,-] ?(?={_COUNT})")
_CHOICE = re.compile(rf"\bor (?:(?:it|the [\w' -]+?) )?(?:can )?(?:makes? |uses? )?(?={_COUNT})")
_AGAIN = re.compile(r"\buses? (?:its )?(<[0-9]+>) (twice|three times)")
_SWAP = re.compile(
    r"replace (?P<n>one|any|the)(?P<old>[^.]*?) with (?:an? |one |its )?(?:use of )?"
    r"(?P<new><[0-9]+>)(?: attack)?$"
    r"|(?:its|one|an?) (?P<new2><[0-9]+>)(?: attack)? (?:in place|instead) of "
    r"(?P<n2>one|its(?! (?:two|three)))(?P<old2>[^.]*)$"
)
_MORE = re.compile(r"\b(?:uses?|replace|casts?|if|while|when|only(?! one of which)|can't)\b")
_MOST_CHOICES = 6


def read_multiattack(block: StatBlock, text: str) -> None:
    weapons = block.creature.weapons
    names = list(dict.fromkeys(weapon.name for weapon in weapons))
    routines: list[Routine] = []
    whole = True
    for sentence in filter(None, re.split(r"\.(?: |$)", _marked(text.lower(), names))):
        if not routines or sentence.startswith(("or ", "alternatively")):
            found = _choices(sentence, names, weapons)
            whole &= not _MORE.search(_AGAIN.sub("", sentence))
        else:
            found = _swapped(sentence, routines, names)
        whole &= bool(found)
        for routine in found:
            routines += [] if sorted(routine) in map(sorted, routines) else [routine]
    if routines and block.take("multiattack", multiattack_text(routines[:_MOST_CHOICES])):
        block.weapons.append(f"Multiattack ({multiattack_text(block.creature.multiattack)})")
        if not whole or routines[_MOST_CHOICES:]:
            block.unapplied.append("the rest of Multiattack")
    else:
        block.missing.append(
            f"Multiattack: could not read {quoted(text)}, so set multiattack with /creature edit"
        )


def _marked(text: str, names: list[str]) -> str:
    """With `<2>` for the third weapon, in the singular or the plural."""
    lasts = [name.split()[-1] for name in names]
    # A `tail stinger` can be called its `stinger`.
    short = [(last, place) for place, last in enumerate(lasts) if lasts.count(last) == 1]
    whole = sorted(((name, place) for place, name in enumerate(names)), key=lambda n: -len(n[0]))
    for name, place in (*whole, *(each for each in short if each[0] != "attack")):
        stem = re.escape(name.removesuffix("s")).replace(r"\&", "(?:and|or|&)")
        text = re.sub(rf"(?<!<)\b{stem}(?:e?s|er)?\b", f"<{place}>", text)
    return text


def _named(text: str, names: list[str]) -> list[str]:
    places = map(int, re.findall("<([0-9]{1,2})>", text))
    return list(dict.fromkeys(names[place] for place in places if place < len(names)))


def _choices(sentence: str, names: list[str], weapons: Sequence[Weapon]) -> list[Routine]:
    """None, unless every one of them can be read."""
    sentence = _AGAIN.sub(lambda use: f"{2 if use[2] == 'twice' else 3} {use[1]} attacks", sentence)
    sentence = re.sub(r"\ban? (?=<[0-9]+> attack)", "one ", sentence)
    sentence, _, limit = sentence.partition(", only one of which")
    once = _named(limit, names)
    weapons = [weapon for weapon in weapons if weapon.name not in once]
    sentence = re.split(r", (?:each|any|one) of which", sentence)[0]
    if re.search("as many|number of|equal to|[0-9]d[0-9]", sentence):
        return []
    total = _TOTAL.search(sentence)
    routines: list[Routine] = []
    for choice in _CHOICE.split(_TOTAL.sub("", sentence.removeprefix("or "))):
        groups = re.findall(rf"({_COUNT})((?:(?!{_COUNT}).)*)", choice)
        ways = [_ways(_COUNTS[count], words, names, weapons) for count, words in groups]
        if not (ways and all(ways)):
            return []
        routines += (sum(parts, ()) for parts in islice(product(*ways), 2 * _MOST_CHOICES))
    routines += [(*routine[:-1], name) for routine in routines for name in once]
    return [] if total and len(routines[0]) != _COUNTS[total[1]] else routines


def _ways(count: int, words: str, names: list[str], weapons: Sequence[Weapon]) -> list[Routine]:
    """The ways to make so many attacks with the weapons that the words allow."""
    words = re.split(r"\b(?:uses|can use)\b", words)[0]
    allowed = _named(words, names)
    sort = re.match(r" (melee |ranged )?(?:weapon )?attacks?\b(?! with)", words)
    if sort and not allowed:
        fits = (w.name for w in weapons if not sort[1] or w.ranged == (sort[1] == "ranged "))
        allowed = list(dict.fromkeys(fits))
    alike = [(name,) * count for name in allowed]
    if len(allowed) < 2 or "either" in words:
        return alike
    if len(allowed) == len(names):
        return [(ANY_WEAPON,) * count]
    mixed = islice(combinations_with_replacement(allowed, count), 2 * _MOST_CHOICES)
    return list(dict.fromkeys((*alike, *mixed)))


def _swapped(sentence: str, routines: list[Routine], names: list[str]) -> list[Routine]:
    """For `It can replace one attack with a Bite attack`."""
    swap = _SWAP.search(sentence)
    if not swap or re.match("if|while|when", sentence):
        return []
    new = _named(swap["new"] or swap["new2"], names)
    old = _named(swap["old"] or swap["old2"] or "", names)
    found = []
    for routine in routines:
        places = [at for at, name in enumerate(routine) if name in old or not old]
        for at in {routine[at]: at for at in places}.values():
            found.append((*routine[:at], *new, *routine[at + 1 :]))
        if swap["n"] == "any":
            found.append(tuple(new) * len(routine))
    return found
