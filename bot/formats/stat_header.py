"""The top of a stat block: its name, size and type, told from whatever was pasted above them."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from bot.formats.stat_tables import Fields
from bot.rules.model.traits import Size
from bot.rules.words import quoted

_SIZE = "|".join(Size)
SIZE_AND_TYPE = re.compile(
    rf"({_SIZE})(?:-sized?)?[ /]?((?:aberration|animal|construct|dragon|elemental|fey|giant"
    r"|humanoid|magical beast|monstrous humanoid|ooze|outsider|plant|undead|vermin)"
    r"(?:\s?\([^()]{0,150}\))?)",
    re.I,
)
_BARE_SIZE = re.compile(rf"\b({_SIZE})\b()", re.I)
_LABELLED_SIZE = re.compile(rf"(?:(?<=size: )|(?<=size ))({_SIZE})\b()", re.I)
_RATING = re.compile(r"\(?(?:CR|XP):? ?[0-9-]")
_BEFORE_SIZE = re.compile(
    r"(?:\b(?:(?:Always|Usually|Often) )?(?:[LNC][GNE]|T?N|Any(?: alignment)?)"
    r"|(?i:\bsize(?: ?/ ?type)?))[:\s]{0,9}$"
)
_RACE_AND_CLASS = re.compile(
    r"(?:Male|Female|Non-?binary) .*|[A-Z][\w-]+ [A-Za-z][\w ()/,'-]* [0-9]+(?: \(.*\))?"
)
_NOT_A_NAME = re.compile(
    r"\W*$|\(|[A-Z][\w /]{0,20}: |Source"
    r"|\(?(?:CR|XP|MR)\b|[0-9,]+ XP|.*\bpg\. ?[0-9]|(?:[LNC][GNE]|N)$"
)
_DWARF = re.compile(r"(?:^|male |race: ?)dwarf(?: [a-z]+ [0-9]|$)", re.I | re.M)
_LABELLED = re.compile(r"^(?:(?:Character )?Name|Creature) ?: ?(.+)", re.I | re.M)
_NAME_LINE = re.compile(r"^(?:Character )?Name:? (?![a-z])(.+)", re.M)
_KIND_OF_PAGE = re.compile(
    r" (?:- |\()[\w -]{0,30}?(?:(?P<summary>quick ref\w*|summary|cheat ?sheet)|stat ?block"
    r"|character sheet|statistics|stats)\)?$",
    re.I,
)
_PLACEHOLDER = re.compile(r"(?:(?:creature|monster|npc) ?)?(?:name)?", re.I)
_SOURCE = re.compile(r"\bSource .{0,200}$")
_GENDER = re.compile(r"(?<=\w) (?:Male|Female) [a-z].{0,200}[0-9]\)?$")
_TITLE = re.compile(r"(?:[A-Z][\w'-]*,? (?:(?:of|the) )*){0,4}[A-Z][\w'-]*(?: \([^()]*\))?$")
_NEAR = 400
"""Characters from the size, or the rating, down to the first figure."""
_LONGEST_NAME = 80
_MOST_LINES = 8

FindHeading = Callable[[str], re.Match[str] | None]


class _Line(NamedTuple):
    start: int
    text: str


def read_header(zone: str, first: bool, find_heading: FindHeading) -> tuple[int, Fields]:
    """Where a block starts in the text before its first figure, with its name, size and type.

    Unless the block is the `first`, the zone begins with the end of another block.
    """
    start, fields = _header(zone, first, find_heading)
    name = fields.get("name", "")
    if name and _PLACEHOLDER.fullmatch(name):
        # A template's word was left in, under the page's own title.
        above = _last_line(zone[:start].rstrip())
        if above and _is_title(above) and not find_heading(above):
            fields["name"] = above
    elif page := _KIND_OF_PAGE.search(name):
        fields["name"] = name[: page.start()]
        if page["summary"]:
            fields["summary"] = name
    return start, fields


def _header(zone: str, first: bool, find_heading: FindHeading) -> tuple[int, Fields]:
    near = max(0, len(zone) - _NEAR)
    size = _size(zone, near, first, find_heading)
    fields: Fields = {"size": size[1], "type": size[2]} if size else {}
    if _DWARF.search(zone, near if first or not size else max(near, size.start() - 80)):
        fields["race"] = "dwarf"
    if labelled := list(_LABELLED.finditer(zone, near)):
        name = re.split(r";| \w+:|\bCR\b|, [A-Za-z]+ [+0-9]|, (?=[a-z])", labelled[-1][1])[0]
        return labelled[-1].start(), fields | {"name": name.strip(" ,")}
    # A character sheet has its name at the top, far above any figure.
    far = first and not SIZE_AND_TYPE.search(zone, near)
    if named := _NAME_LINE.search(zone, 0 if far else near):
        name = re.split(r";| \w+:|\bCR\b", named[1])[0].strip(" ,")
        if len(name) <= _LONGEST_NAME:
            return named.start(), fields | {"name": name}
    before = _BEFORE_SIZE.sub("", zone[: size.start()].rstrip()) if size else zone
    ratings = list(_RATING.finditer(before, near))
    if rating := ([r for r in ratings if "CR" in r[0]] or ratings)[-1:]:
        before = before[: rating[0].start()]
    elif first and (heading := find_heading(before[near:])):
        before = before[: near + heading.start()]
    before = before.rstrip(" :;,-(")
    if before.endswith("\n") or (
        not rating and _RACE_AND_CLASS.fullmatch(_last_line(before)[:_NEAR])
    ):
        start, names = _name_above(before, first, rated=bool(rating))
    else:
        start, names = _name_run_on(before, first, find_heading)
    if not names and size and not size[2]:
        # The size is the first word of the name, as in Large Fire Elemental.
        names = {"name": zone[size.start() :].partition("\n")[0].strip(" :;,-")}
    if first and not names:
        start = 0
    return min(start, size.start()) if size else start, fields | names


def _size(zone: str, near: int, first: bool, find_heading: FindHeading) -> re.Match[str] | None:
    sizes = list(SIZE_AND_TYPE.finditer(zone, near)) or list(_LABELLED_SIZE.finditer(zone, near))
    if not sizes:
        # Under a heading, it is the size of a shield or the like.
        heading = find_heading(zone[near:]) if first else None
        end = near + heading.start() if heading else len(zone)
        lines = zone.rstrip().split("\n")
        own = 0 if first else len("\n".join(lines[: -1 if len(lines) < 4 else -2]))
        sizes = list(_BARE_SIZE.finditer(zone, max(own, near), end))
    return sizes[-1] if sizes else None


def _last_line(text: str) -> str:
    return text.rpartition("\n")[2]


def _is_title(line: str) -> bool:
    """Whether a line could be a name, and is not a sentence or a piece of one."""
    words = line.split()
    plain = sum(word.islower() and word not in ("of", "the", "in", "a") for word in words)
    ends = line.endswith((".", ",", "!", "?")) and (len(words) > 4 or words[-1].islower())
    prose = ends or (plain > 3 and not _RACE_AND_CLASS.fullmatch(line))
    return len(line) <= _LONGEST_NAME and not prose and not _NOT_A_NAME.match(line)


def _name_above(before: str, first: bool, rated: bool) -> tuple[int, Fields]:
    """The nearest line that is no source, description, or race and class."""
    lines = [_Line(m.start(), m[0]) for m in re.finditer(".+", before)]
    # Another block's zone starts in the middle of its line.
    upward = islice(reversed(lines if first else lines[1:]), _MOST_LINES)
    titles = [line for line in upward if _is_title(line.text)]
    if not titles:
        return len(before), {}
    name, above = titles[0], titles[1] if len(titles) > 1 else None
    fields: Fields = {}
    if above and not rated and not before[above.start + len(above.text) : name.start].strip():
        if _RACE_AND_CLASS.fullmatch(name.text):
            if name.text.istitle() and not name.text.startswith(("Male", "Female")):
                fields["chosen"] = f"Name: took {quoted(above.text)}, not {quoted(name.text)}"
            name = above
        elif first and above.text.casefold() not in name.text.casefold():
            fields["chosen"] = f"Name: took {quoted(name.text)}, not {quoted(above.text)} above it"
    return name.start, fields | {"name": name.text.strip(" :;,-")}


def _name_run_on(before: str, first: bool, find_heading: FindHeading) -> tuple[int, Fields]:
    """The name at the end of a line, which may hold other text before it."""
    before = _SOURCE.sub("", before).rstrip(" \n:;,-(")
    before = _GENDER.sub("", before)
    name = _last_line(before)
    if (not first and "\n" not in before) or len(name) > _LONGEST_NAME:
        # It is the last few capitalised words, less the skill that may end the block before.
        title = _TITLE.search(re.sub(r".*[+-][0-9]+ [A-Z][a-z]+ (?=[A-Z])", "", name[-60:]))
        heading = title and find_heading(title[0])
        name = title[0] if title and not (heading and heading.start() == 0) else ""
    start = len(before) - len(name)
    name = re.sub(r"(?i)^name\b[: ]*", "", name)
    if twice := re.search(r"\b(\S.{2,60}) \1$", name):
        # A page's title came with it.
        name = twice[1]
    return start, {"name": name} if name else {}
