"""Finding the stat blocks in pasted text, and the words under each of their headings."""

import re
from bisect import bisect_left
from itertools import islice, pairwise, takewhile

from bot.formats.stat_foreign import refuse_other_programs
from bot.formats.stat_header import SIZE_AND_TYPE, read_header
from bot.formats.stat_headings import (
    GATHERED,
    LISTS,
    MODE,
    TRAITS,
    Heading,
    find_heading,
    headings_in,
)
from bot.formats.stat_markup import without_layout, without_markup
from bot.formats.stat_obsidian import obsidian_blocks
from bot.formats.stat_tables import Fields, side_by_side, spreadsheet_rows
from bot.rules.model.arms import MOST_WEAPONS
from bot.rules.refusal import Refusal
from bot.rules.words import quoted

MAX_TEXT = 1_000_000
MAX_BLOCKS = 500

_NEIGHBOURS = {
    ("str", "dex"),
    ("base attack", "cmb"),
    ("cmb", "cmd"),
    ("space", "reach"),
}
"""A block's own figure stands beside these, and one in an ability or a tactic seldom does."""
_NOT_ITS_OWN = ("description", "tactics", "spells", "gear")
"""What is said under these is true only at times, or of something else."""
_SHEET_FIGURES = ("ac", "hp", "fort", "ref", "will", "melee", "ranged", "qualities")
_LABELS = {"cmb": "CMB", "cmd": "CMD", "space": "Space", "reach": "Reach"}

# These repeat a block's figures as they would be without its spells or rage, or as a pet.
_OTHER_FIGURES = re.compile(
    r"Base Stat(?:istic)?s.{0,900}?(?=STATISTICS|Statistics\s{0,9}Str|\n\n|\nStr)"
    r"|(?:Starting Statistics|th-Level Advancement)[^\n]{0,400}",
    re.S,
)
_PAIRED = re.compile(
    r"\b((?:(?:BAB|Base Atk|Base Attack|CMB|CMD|Grapple) ?/ ?){1,3}CM[BD]):? ?"
    r"((?:[+-]?[0-9]{1,3} ?/ ?){1,6}[+-]?[0-9]{1,3})"
)
_ANOTHER_SPEED = re.compile(rf"(?i)(\bspeed\b[^\n]{{0,99}}?)[,; ]?\n(?={MODE}(?: speed)?:? [0-9])")
_TOTAL = re.compile(r"(?<=HP|hp|AC) \((?i:max|maximum|total)\)")
_THREE_SAVES = re.compile(
    r"(?:(?:[Ss]aves|SV)|(?:Saves:? )?F(?:ort)? ?/ ?R(?:ef)? ?/ ?W(?:ill)?):? "
    + r" ?[/,] ?".join(rf"(?:{letter}:? ?)?([+-]?[0-9]{{1,2}})" for letter in "FRW")
)
_BARE_SENSE = re.compile(r"dark ?vision:? \(?[0-9]+|low-light vision|^darkvision$", re.I | re.M)
_CASTER = re.compile(r"(?:\n|(?<=\)) ?)(?:[A-Z][\w-]* ){1,3}(?:\([\w ,-]{1,60}\) )?\Z")
_GLUED = re.compile(
    r"(Melee|Ranged|Immune|Weaknesses|Defensive Abilities|Special Attacks"
    r"|Resist(?=acid|cold|elec|fire|sonic))(?=[a-z]{2})"
)
_HP_AFTER = re.compile(
    r"(?<=[,;] )([0-9]{1,4}) (?:hp|HP|hit points)(?=[,;.]|$)(?![^()]{0,99}\))", re.M
)
_WEAPON_FORM = re.compile(
    r"^Name: (?P<name>.+)\n(?:Type: (?P<kind>.*)\n)?(?:.+\n){0,2}?"
    r"Attack Bonus: (?P<bonus>[+-]?[0-9]+).*\nDamage: (?P<damage>.+)\n"
    r"(?:Critical: (?P<threat>[0-9]+-20)?[0-9]* ?/ ?[x×]?(?P<times>[2-4]))?",
    re.M,
)
"""A character sheet's form for one weapon."""
_RATED_NAME = re.compile(r"^(.{1,60}) CR [0-9/]+$", re.M)
_LONGEST_HEADER = 2000
_TYPE_TO_FIGURE = 400


def check_text(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise Refusal(f"That is over {MAX_TEXT:,} characters. Give only the blocks that you need.")
    refuse_other_programs(text)


def split_blocks(text: str) -> list[Fields]:
    check_text(text)
    parts = [without_markup(part) for part in obsidian_blocks(text, MAX_BLOCKS + 1)]
    text = "" if parts else without_markup(text)
    if not (blocks := spreadsheet_rows(text, MAX_BLOCKS + 1)):
        check_count(len(parts := parts or side_by_side(text) or [text]))
        blocks = [block for part in parts for block in _blocks(_tidied(part))]
    check_count(len(blocks))
    if not blocks:
        raise Refusal(
            "I found no stat block there. Paste one from its name down to its skills, with "
            "headings such as Speed 30 ft. A spreadsheet needs Name and Speed columns."
        )
    return _without_summaries(blocks)


def _without_summaries(blocks: list[Fields]) -> list[Fields]:
    """A quick reference beside a creature's full block counts only for what that lacks."""
    full = {block.get("name"): block for block in blocks if "summary" not in block}
    kept = []
    for block in blocks:
        if "summary" in block and (same := full.get(block["name"])):
            same |= {key: block[key] for key in block.keys() - {*same, "summary"}}
        else:
            kept.append(block)
    return kept


def check_count(blocks: int) -> None:
    if blocks > MAX_BLOCKS:
        raise Refusal(f"That is over {MAX_BLOCKS} stat blocks. Give only the ones that you need.")


def _tidied(text: str) -> str:
    """The text with each figure after its own heading, and every speed under the one Speed."""
    text = _PAIRED.sub(_unpaired, _OTHER_FIGURES.sub("", without_layout(text)))
    text = _THREE_SAVES.sub(r"Saves Fort \1, Ref \2, Will \3", _TOTAL.sub("", text))
    text = _HP_AFTER.sub(r"hp \1", _GLUED.sub(r"\1 ", text))
    for _ in range(4):
        text = _ANOTHER_SPEED.sub(r"\1, ", text)
    return re.sub(rf"(?i)([,;(] ?{MODE}) speed\b", r"\1", text)


def _unpaired(paired: re.Match[str]) -> str:
    """`BAB/CMB: +6/+1/+8`, matched from the right, since a base attack has several figures."""
    pairs = zip(paired[1].split("/")[::-1], paired[2].split("/")[::-1], strict=False)
    return "; ".join(f"{name.strip()} {figure.strip()}" for name, figure in list(pairs)[::-1])


def _blocks(text: str) -> list[Fields]:
    """Each block has one Init and one Speed, so a second of either starts the next block."""
    headings = headings_in(text)
    marks = [h for h in headings if h.key in ("init", "speed") and h.has_figure]
    check_count(len(marks) // 2)
    if not marks:
        figures = ("space/reach", "str", "dex", *_LABELS)
        marks = [h for h in headings if h.key in figures and h.has_figure][:1]
    starts: list[tuple[int, Fields]] = []
    seen: set[str] = set()
    floor = 0
    for mark in marks:
        zone = text[max(floor, mark.start - _LONGEST_HEADER) : mark.start]
        typed = SIZE_AND_TYPE.search(zone[-_TYPE_TO_FIGURE:])
        follows = mark.key == "init" and typed
        # A lone second Speed after a full block is in its description.
        stray = mark.key == "speed" and len(seen) == 2 and not typed
        if not starts or ((mark.key in seen or follows) and not stray):
            offset, header = read_header(zone, not starts, find_heading)
            starts.append((mark.start - len(zone) + offset, header))
            seen = set()
        elif stray:
            starts[-1][1]["second speed"] = _value(mark)
        seen.add(mark.key)
        floor = mark.start
    check_count(len(starts))
    places = [heading.start for heading in headings]
    blocks = []
    for (start, header), (end, _) in pairwise([*starts, (len(text), {})]):
        fields = _fields(headings[bisect_left(places, start) : bisect_left(places, end)])
        chosen = "\n".join(each["chosen"] for each in (header, fields) if "chosen" in each)
        others = _only_named(text[start:end].partition("\n")[2])
        fields |= _weapon_forms(text[start:end])
        blocks.append(fields | header | others | {"chosen": chosen})
    return blocks


def _weapon_forms(text: str) -> Fields:
    lines: dict[str, list[str]] = {}
    for form in islice(_WEAPON_FORM.finditer(text), MOST_WEAPONS):
        hit = "/".join(filter(None, (form["damage"], form["threat"], f"x{form['times'] or 2}")))
        kind = "ranged" if "ranged" in (form["kind"] or "").lower() else "melee"
        lines.setdefault(kind, []).append(f"{form['name']} {int(form['bonus'][:4]):+} ({hit})")
    return {kind: " or ".join(attacks) for kind, attacks in lines.items()}


def _only_named(text: str) -> Fields:
    """An adventure gives only the name, CR and hit points of a creature from another book."""
    names = _RATED_NAME.findall(text)[:5]
    return {"unread": f"{', '.join(names)}, for want of figures"} if names else {}


def _value(heading: Heading) -> str:
    """A list ends at a blank line, and a figure with its line, unless that line was wrapped."""
    listed = heading.key in (*LISTS, *GATHERED)
    end = r"\n\n(?!Touch|Flat)" if listed else r"\n\n|(?<!,)\n(?=[A-Z])"
    value = re.split(end, heading.value)[0]
    return (value if listed else " ".join(value.split())).strip(" ;,\n")


def _before_description(headings: list[Heading]) -> list[Heading]:
    """The description tells of other forms and of summoned things. A sheet may list more after."""
    whole = False
    for index, heading in enumerate(headings):
        whole = whole or (heading.key in ("str", "cmd") and heading.has_figure)
        if whole and heading.key in ("description", "ecology"):
            kept = ("feats", "skills", "gear", "cmb", "cmd", "init", "speed")
            lacking = set(_SHEET_FIGURES) - {before.key for before in headings[:index]}
            return headings[:index] + [
                later
                for later in headings[index:]
                if later.key in kept or (later.key in lacking and later.starts_line)
            ]
    return headings


def _without_casters(headings: list[Heading]) -> list[Heading]:
    """The `Wizard` of `Wizard Spells Prepared` is no part of the entry before it."""
    return [
        one._replace(value=_CASTER.sub("", one.value)) if after.key == "spells" else one
        for one, after in pairwise(headings)
    ] + headings[-1:]


def _attack_lines(headings: list[Heading], first: Heading) -> str:
    """Later 3.5 books repeat the heading on each line of attacks."""
    run = takewhile(lambda each: each.key == first.key, headings[headings.index(first) :])
    return "\n".join(map(_value, islice(run, 10)))


def _fields(headings: list[Heading]) -> Fields:
    headings = _without_casters(_before_description(headings))
    pairs = [pair for pair in pairwise(headings) if (pair[0].key, pair[1].key) in _NEIGHBOURS]
    placed = {each for pair in pairs if all(h.has_figure for h in pair) for each in pair}
    printed: dict[str, list[Heading]] = {}
    for heading in headings:
        printed.setdefault(heading.key, []).append(heading)
    fields: Fields = {}
    doubts = []
    for key, rivals in printed.items():
        if key in GATHERED:
            fields[key] = "; ".join(map(_value, rivals[:10]))
        elif key in ("melee", "ranged"):
            fields[key] = _attack_lines(headings, rivals[0])
        elif key == "ac":
            fields[key] = _value(min(rivals, key=lambda each: not each.has_figure))
        elif key in LISTS:
            fields[key] = _value(rivals[0])
        else:
            best = min(rivals, key=lambda each: (each not in placed, not each.has_figure))
            fields[key] = _value(best)
            others = {_value(each) for each in rivals[:10] if each.has_figure} - {fields[key]}
            if key in _LABELS and others and best not in placed:
                doubts.append(f"{_LABELS[key]}: took the first of several, {quoted(fields[key])}")
    loose = (h.value for h in headings if h.key not in ("senses", *TRAITS, *_NOT_ITS_OWN))
    if senses := _BARE_SENSE.findall("\n".join(loose)):
        fields["senses"] = "; ".join(filter(None, (fields.get("senses"), *senses[:5])))
    if doubts:
        fields["chosen"] = "\n".join(doubts)
    if both := fields.pop("skills/feats", None):
        fields = {"skills": both, "feats": both} | fields
    if both := fields.pop("space/reach", None) or fields.get("space"):
        space, *reach = re.split(r"(?<![0-9]) ?/ ?|/(?=[0-9]*[05]\b)", both, maxsplit=1)
        fields = ({"reach": reach[0]} if reach else {}) | fields | {"space": space}
    return fields
