"""Taking off what a web page, a forum, a notebook or a PDF puts on a stat block."""

import html
import re
import unicodedata

from ftfy import fix_encoding

from bot.formats.text import straightened
from bot.formats.values import DASHES

_ESCAPE = re.compile(r"\\(?=[-+*_#.!()\[\]<>=~&|`]|$)", re.M)
"""Markdown allows a backslash before any sign, and Google Docs writes one before most."""
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{1,200})\]\]")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\((?:[^()\s]|\([^()\s]{0,99}\)){1,400}\)")
_NEW_LINE = re.compile(r"</?(?:br|hr|p|div|tr|li|h[1-6])\b[^<>]{0,400}>|\[(?:hr|br|\*)\]", re.I)
_TAG = re.compile(
    r"<(?:title|style)\b[^<]{0,9999}|<[/!]?[a-z][^<>]{0,400}>"
    r"|\[/?(?:[bius]|url|size|colou?r|font|spoiler|quote|code|center|list|sup|ooc"
    r"|big|bigger|small|smaller)(?:=[^\[\]\n]{0,300})?\]",
    re.I,
)
_SPLIT_BY_A_PDF = re.compile(r"(?<=[a-z])- ?\n ?(?=[a-z])|(?<=[Ff]) (?=ly\b|lexes|lank)")
_LOST_LIGATURE = re.compile(r"(?<=[ \n])(?=y [0-9]+ ?f)|(?<=\bRe) ?(?=exes)|(?<=\bOut) ?(?=ank\b)")
"""A PDF sets `fl` as one character, which a copy can drop."""


def without_markup(text: str) -> str:
    """Plain characters with no tags or links. Tabs and bars stay, since they may part columns."""
    text = _MARKDOWN_LINK.sub(r"\1", _LINK.sub(r"\1", _ESCAPE.sub("", fix_encoding(text))))
    text = _TAG.sub("", _NEW_LINE.sub("\n", re.sub(r"(?i)</t[dh]>", "\t", text)))
    text = straightened(html.unescape(re.sub(r"&#[0-9]{9,}", "", text)))
    # The Symbol font has its own code for a times sign.
    text = text.replace("\uf0d7", "×")
    text = unicodedata.normalize("NFKC", text.replace("½", " 1/2").replace("’", "'"))
    return "\n".join(text.translate(DASHES).splitlines())


def without_layout(text: str) -> str:
    """Single spaces, whole words, and no emphasis, bullets or rules."""
    text = re.sub(r"[^\S\n]+", " ", re.sub(r"[*_|•\ufffd]|[-=]{4,}|#{2,}", " ", text))
    text = _LOST_LIGATURE.sub("fl", _SPLIT_BY_A_PDF.sub("", text))
    text = "\n".join(line.strip(" #>") for line in text.split("\n"))
    double_spaced = not re.search(r".\n.", text)
    return text.replace("\n\n", "\n") if double_spaced else text


def without_asides(text: str) -> str:
    """The text without what is in brackets."""
    for _ in range(2):
        text = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text)
    return text
