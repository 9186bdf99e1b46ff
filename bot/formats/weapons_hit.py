"""What follows an attack's bonuses: its damage, what else a hit does, and its options."""

import re
from dataclasses import dataclass, field

from bot.formats.dice import SUM, known_kind, read_dice, refuse_a_slip
from bot.formats.values import shown
from bot.formats.weapons_known import QUALITIES
from bot.rules.model.dice import BLOWS, NONLETHAL, SAME_KINDS, Term
from bot.rules.refusal import Refusal

LONGEST_WORD = 60
EXAMPLE = "longsword +7/+2 (1d8+4/19-20)"

_FEET = r"(?: ?(?:ft|feet)\b\.?|')?"
_TWO_RANGES = rf"range:? ?([0-9]+){_FEET} ?/ ?([0-9]+){_FEET}"
_OPTION = (
    rf"(?:range(?: increment)?:? ?[0-9]+{_FEET}(?: ?/ ?[0-9]+{_FEET})?"
    rf"|reach:? ?[0-9]++(?! ?d[0-9]){_FEET}|(?:melee|ranged|thrown|reach|touch"
    rf"|natural|non-?lethal|no (?:roll|reach)|automatic|{'|'.join(QUALITIES)})\b)"
)
OPTIONS = re.compile(rf"(?:{_OPTION} ?)+", re.IGNORECASE)
_LAST_OPTIONS = re.compile(rf"(?<= )(?:{_OPTION} ?)+$", re.IGNORECASE)
_MODES = re.compile(rf"(?:(?:{_OPTION}|to hit|attack|incorporeal),? ?)*", re.IGNORECASE)
_THREAT = re.compile(
    r"(?: ?[/,;] ?| )(?:crit(?:ical)? )?([0-9]{1,2}) ?- ?20(?![0-9d])|/ ?(20)(?![0-9d])", re.I
)
_MULTIPLIER = re.compile(
    r"(?: ?[/,;] ?| )?(?:crit(?:ical)? )?(?<![a-z])[x*] ?([0-9]+)|/([2-4])(?![\w-])", re.I
)
_AMOUNT = re.compile(rf"({SUM})(?![0-9]) ?(.*)", re.IGNORECASE)


def _is_a_kind(words: str) -> bool:
    """Poison is a kind of damage after an amount, and an effect on its own."""
    bare = words.lower().strip().removesuffix(" damage")
    return known_kind(words) is not None or bare in (*SAME_KINDS, "poison")


@dataclass
class Hit:
    """All that follows an attack's bonuses."""

    damage: list[Term] = field(default_factory=list)
    extra: list[Term] = field(default_factory=list)
    unapplied: list[str] = field(default_factory=list)
    options: set[str] = field(default_factory=set)
    range: int | None = None
    long_range: int = 0
    feet: int = 0
    critical: dict[str, int] = field(default_factory=dict)

    def take_options(self, text: str) -> None:
        for option in re.findall(_OPTION, text.lower()):
            feet = [int(figure) for figure in re.findall("[0-9]+", option)]
            if feet and option.startswith("reach"):
                self.feet = feet[0]
            elif feet:
                self.range, self.long_range = feet[0], sum(feet[1:])
                if 0 < self.long_range < self.range:
                    raise Refusal(f"In {shown(option)}, put the shorter first: range 80/320.")
            else:
                self.options.add(option.replace("-", "").replace("automatic", "no roll"))

    def take(self, piece: str, first: bool) -> None:
        if OPTIONS.fullmatch(piece):
            return self.take_options(piece)
        amount = _AMOUNT.fullmatch(piece)
        if amount and not _is_a_kind(amount[2]) and (last := _LAST_OPTIONS.search(piece)):
            shorter = _AMOUNT.fullmatch(piece[: last.start()].strip())
            if shorter and _is_a_kind(shorter[2]):
                self.take_options(last[0])
                amount = shorter
        if amount and _is_a_kind(amount[2]):
            return self._take_dice(list(read_dice(amount[0], "damage")), first)
        if amount and (more := re.fullmatch(rf"([a-z ]+?) ?\+ ?({SUM}.*)", amount[2], re.I)):
            self.take(f"{amount[1]} {more[1]}", first)
            return self.take(more[2], False)
        if amount:
            refuse_a_slip(amount[2].lower())
        # Only words may follow a sum. Anything else is a slip in the dice, and not an effect.
        slip = not re.match(r"[^\W\d]{2}", amount[2]) if amount else not piece[0].isalpha()
        if slip or (first and re.search(r"[0-9]", amount[2] if amount else piece)):
            raise Refusal(f"I can't read {shown(piece)} as damage. Write it like {EXAMPLE}.")
        return self.unapplied.append(piece[:LONGEST_WORD].strip())

    def _take_dice(self, terms: list[Term], first: bool) -> None:
        kind = terms[0].kind
        if not first:
            self.extra += terms
        elif kind in BLOWS:
            self.options.add(kind)
            self.damage = [term._replace(kind="") for term in terms]
        else:
            # In `1d8+4+1d6 fire`, the fire is the last dice and not the blade.
            dice = [at for at, term in enumerate(terms) if term.sides]
            cut = dice[-1] if kind not in ("", NONLETHAL) and len(dice) > 1 else 0
            self.damage = [term._replace(kind="") for term in terms[:cut]] or terms
            self.extra += terms[cut:] if cut else []


def read_hit(text: str) -> Hit:
    hit = Hit()
    modes = _MODES.match(text)
    assert modes
    hit.take_options(modes[0])
    text = text[modes.end() :].lstrip(" ,:")
    # The `/20` of `range 5/20` is no threat range.
    if ranges := re.search(_TWO_RANGES, text, re.IGNORECASE):
        hit.take_options(ranges[0])
        text = f"{text[: ranges.start()]} {text[ranges.end() :]}"
    for figure, pattern in (("threat", _THREAT), ("multiplier", _MULTIPLIER)):
        if found := pattern.search(text):
            hit.critical[figure] = int(found[1] or found[2])
            text = f"{text[: found.start()]} {text[found.end() :]}"
    # A bracket inside the damage qualifies what it follows: `2d6 (against giants)`.
    text = re.sub(r"\(([^()]*)\((.*?)\)", r"(\1 \2", text)
    pieces = re.split(r"[(),;]|(?<![a-z])(?:plus|and)\b", text, flags=re.IGNORECASE)
    for piece in filter(None, (" ".join(piece.split()) for piece in pieces)):
        hit.take(piece, first=not (hit.damage or hit.extra or hit.unapplied))
    return hit
