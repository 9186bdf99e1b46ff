"""Weapons as stat blocks print them: `longsword +7/+2 (1d8+4/19-20) or 2 claws +5 (1d4+2)`."""

import re
from collections.abc import Iterator

from bot.formats.dice import checked, tidied
from bot.formats.values import shown, within_limits
from bot.formats.weapons_hit import EXAMPLE, LONGEST_WORD, OPTIONS, Hit, read_hit
from bot.formats.weapons_known import QUALITIES, Known, known, powers_in, qualities_in
from bot.rules.model.arms import MOST_WEAPONS, Weapon
from bot.rules.model.dice import BLOWS, NONLETHAL
from bot.rules.refusal import Refusal

_LONGEST = 6000
_LONGEST_ATTACK = 500
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight")

# A copy from a book can lose the space in `(1d8) ordagger`.
_SEPARATOR = re.compile(
    r"[,;]|(?<![\w'-])(?:or|and)(?![^\W\d])|(?<=\) )or(?!cs?\b|cish|bs?\b|nate|dinary)", re.I
)
_LABEL = re.compile(r"(melee|ranged):? (?!touch\b)(?=\+?[0-9]* ?[^\W\d])", re.IGNORECASE)
_BONUSES = re.compile(r"(?:[+-] ?[0-9]+)(?: ?/ ?[+-]?[0-9]+)*(?![0-9]| ?d[0-9])")
_COUNT = re.compile(rf"([0-9]{{1,4}}|{'|'.join(_NUMBERS)}) ?x? (?=\S)", re.IGNORECASE)


def read_weapons(text: str, ranged: bool | None = None) -> tuple[Weapon, ...]:
    """With `ranged` None, each weapon's name or its `range` says whether it is ranged."""
    weapons, unread = read_some_weapons(text, ranged)
    for refusal in unread.values():
        raise refusal
    if not weapons:
        raise Refusal(f"Give a weapon, like {EXAMPLE}.")
    return weapons


def read_some_weapons(
    text: str, ranged: bool | None = None
) -> tuple[tuple[Weapon, ...], dict[str, Refusal]]:
    """The weapons that can be read, and why each other part of the text cannot.

    `or` begins a new routine. A semicolon, a new line or a label such as `Ranged` goes back to
    the first, so that a melee line and a ranged line can be written as one.
    """
    if len(text) > _LONGEST:
        return (), {text[:LONGEST_WORD]: Refusal(f"Weapons can take {_LONGEST:,} characters.")}
    weapons: list[Weapon] = []
    unread: dict[str, Refusal] = {}
    routine, labelled = 0, ranged
    for before, attack in _attacks(tidied(re.sub(r"[\r\n]+", ";", text)).rstrip(".")):
        if label := _LABEL.match(attack):
            attack, labelled, before = attack[label.end() :], label[1].lower() == "ranged", {";"}
        if "or" in before and weapons:
            routine = weapons[-1].routine + 1
        elif ";" in before:
            routine = 0
        try:
            if len(weapons) == MOST_WEAPONS:
                raise Refusal(f"A creature can have at most {MOST_WEAPONS} weapons.")
            weapons.append(_weapon(attack, labelled, routine))
        except Refusal as refusal:
            unread[attack] = refusal
    return tuple(weapons), unread


def masked(text: str) -> str:
    """The text with all that is inside brackets blanked, so that a search finds only the rest."""
    depth, kept = 0, []
    for character in text:
        depth = max(0, depth - (character == ")"))
        kept.append("_" if depth else character)
        depth += character == "("
    return "".join(kept)


def _attacks(text: str) -> Iterator[tuple[set[str], str]]:
    """Each attack, after the separators that came before it."""
    text = text.replace("[", "(").replace("]", ")")
    outside = masked(text)
    cuts = [(cut.start(), cut.end(), cut[0].lower()) for cut in _SEPARATOR.finditer(outside)]
    # Books often leave out the comma between two attacks.
    run_on = r"\) ?(?!plus\b)(?=(?:\+?[0-9] )?[^\W\d_][^(),;]{0,60} [+-][0-9][^(),;]{0,60}\()"
    cuts += [
        (cut.end(), cut.end(), ",")
        for cut in re.finditer(run_on, outside, re.IGNORECASE)
        if re.search(r"[0-9][a-z ]*\(_*$", outside[: cut.start()], re.IGNORECASE)
    ]
    start, before, last = 0, set[str](), None
    for end, after, separator in [*sorted(cuts), (len(text), 0, "")]:
        part = text[start:end].strip()
        if last and _continues(part):
            last, before = (last[0], f"{last[1]}, {part}"), set()
        elif part:
            if last:
                yield last
            last, before = (before, part), set()
        start = after
        before.add(separator)
    if last:
        yield last


def _continues(part: str) -> bool:
    """It is more of the attack before it: `range 100`, or damage that has no brackets."""
    return bool(OPTIONS.fullmatch(part) or re.match(r"[0-9]*d[0-9]|x[0-9]$|1[0-9]-20\b", part))


def _parts(attack: str) -> tuple[str, str, str]:
    """The name, the bonuses and the rest."""
    outside = masked(attack)
    letter = re.search(r"[^\W\d_]", outside)
    if len(attack) > _LONGEST_ATTACK or not letter or re.match(r"[0-9]*d[0-9]", attack):
        raise Refusal(f"I can't read {shown(attack)} as a weapon. Write it like {EXAMPLE}.")
    if re.search("[()]", re.sub(r"\(_*\)", "", outside)):
        raise Refusal(f"A bracket is missing in {shown(attack)}.")
    dice = re.search(r"\b[0-9]*d[0-9]", attack, re.IGNORECASE)
    end = dice.end() if dice else len(attack)
    if bonuses := _BONUSES.search(outside, letter.end(), end):
        more = _BONUSES.search(outside, bonuses.end(), end)
        if more and "(" not in (between := outside[bonuses.end() : more.start()]):
            # In `longsword +1 +7 (1d8)` the first is part of its name, but not in `+7 +2`.
            magic = re.fullmatch(r"\+[1-5]", bonuses[0]) and not re.search("[0-9]", between)
            if not magic or int(more[0].replace(" ", "").split("/")[0]) <= int(bonuses[0]):
                raise Refusal(
                    f"I can't tell the bonus in {shown(attack)}. Write it like {EXAMPLE}."
                )
            bonuses = more
        return attack[: bonuses.start()], bonuses[0], attack[bonuses.end() :].strip()
    name, bracket, rest = attack.partition("(")
    return name, "", bracket + rest


def _weapon(attack: str, ranged: bool | None, routine: int) -> Weapon:
    name, bonuses, rest = _parts(attack)
    name, hit, count = name.strip(" :"), read_hit(rest), 1
    if counted := _COUNT.match(name):
        number, name = counted[1].lower(), name[counted.end() :]
        count = int(number) if number.isdigit() else _NUMBERS.index(number) + 2
    elif counted := re.search(r" \(?x ?([0-9]{1,4})\)?$", name):
        count, name = int(counted[1]), name[: counted.start()]
    if not (bonuses or "no roll" in hit.options or (rest and needs_no_roll(name))):
        raise Refusal(
            f"Give {shown(attack)} a bonus to hit, with its sign, like {EXAMPLE}. "
            "If it always hits, put `no roll` after its damage."
        )
    if len(name) > LONGEST_WORD:
        raise Refusal(f"A weapon's name can have at most {LONGEST_WORD} characters.")
    if NONLETHAL in hit.options or re.search(r"\bsaps?$", name, re.IGNORECASE):
        hit.damage = [term._replace(kind=term.kind or NONLETHAL) for term in hit.damage]
    row = known(name)
    if row and row.blows and not row.natural and "touch" in hit.options and _is_all_energy(hit):
        row = None  # A `sonic lance` is no lance.
    if row and row.energy and not hit.options.intersection(BLOWS):
        hit.damage = [term._replace(kind=term.kind or row.energy) for term in hit.damage]
    blows = hit.options.intersection(BLOWS) or (row.blows if row else ())
    qualities = {*blows, *qualities_in(name), *hit.options.difference(BLOWS)}
    powers = powers_in(name, {term.kind for term in (*hit.damage, *hit.extra)})
    with within_limits():
        return Weapon.model_validate(
            {
                "name": name,
                "count": count,
                "bonuses": [int(bonus) for bonus in bonuses.replace(" ", "").split("/") if bonus],
                "damage": checked(hit.damage),
                "extra": checked(hit.extra),
                "routine": routine,
                "qualities": in_order(qualities),
                "unapplied": tuple(dict.fromkeys((*hit.unapplied, *powers))),
            }
            | hit.critical
            | _handling(name, row, hit, ranged)
        )


def _is_all_energy(hit: Hit) -> bool:
    return bool(hit.damage) and all(term.kind not in ("", NONLETHAL) for term in hit.damage)


def in_order(qualities: set[str]) -> tuple[str, ...]:
    return tuple(quality for quality in QUALITIES if quality in qualities)


def needs_no_roll(name: str) -> bool:
    return bool(re.search(r"\b(?:swarm|troop)\b", name, re.IGNORECASE))


def _handling(name: str, row: Known | None, hit: Hit, ranged: bool | None) -> dict[str, object]:
    """How it is used. What is written outranks the line that it is on, and then its name."""
    usual, options = row or Known(), hit.options
    if options & {"melee", "ranged"}:
        ranged = "ranged" in options
    elif hit.feet:
        ranged = False
    elif usual.ranged and not usual.thrown:
        ranged = True
    elif ranged is None:
        far = bool(hit.range) and (row is None or usual.natural)
        far |= row is None and "no roll" in options and not needs_no_roll(name)  # A spell, say.
        ranged = usual.ranged or far or name.lower().startswith("thrown ")
    feet = usual.range if hit.range is None else hit.range
    hand_weapon = row is not None and not (usual.ranged or usual.natural)
    thrown = usual.thrown or "thrown" in options or (hand_weapon and (ranged or bool(feet)))
    # A reach in feet is all of its reach, so a glaive with one has no ring besides.
    long = "reach" in options or (usual.reach and not hit.feet)
    return {
        "ranged": ranged,
        "range": (feet or 10) if thrown else feet * ranged,
        "long_range": hit.long_range * (thrown or ranged),
        "thrown": thrown,
        "reach": not (ranged or "no reach" in options) and long,
        "feet": hit.feet,
        "touch": usual.touch or "touch" in options,
        "natural": usual.natural or "natural" in options,
    }
