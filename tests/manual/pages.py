"""What a page of the manual prints: its examples, its quoted replies and its fenced blocks."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

from bot.offline import markdown

_PARSER = MarkdownIt("commonmark").enable("table")
_COMMAND = r"\??/[a-z]+\b"
_SPOKEN = re.compile(rf"(\w+): ({_COMMAND}.*|\[.+\]|\{{.+\}}|again)")
_OPTION = re.compile(r"\s[a-z_]+:")
_BLANK_OPTION = re.compile(r"\s[a-z_]+:(\s|$)")


class Page(NamedTuple):
    examples: list[list[str]]
    """Commands that are printed whole. Those of one fenced block are one example."""
    scripts: list[str]
    """Fenced blocks that name their speakers, and so need nothing else."""
    passages: list[str]
    """Quotations, and fenced blocks of plain text: a reply, or the contents of a file."""
    code: list[tuple[str, str]]
    """The other fenced blocks, each after its language."""
    spans: list[str]
    """All the inline code."""


def read(text):
    page, lines = Page([], [], [], [], []), text.splitlines()
    tokens = _PARSER.parse(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "blockquote_open":
            quoted = (line.strip("> \\") for line in lines[slice(*token.map)])
            page.passages.append("\n".join(quoted))
        elif token.type == "fence":
            _read_fence(page, token.info, token.content.strip())
        elif token.type == "inline":
            spans = [each.content for each in token.children if each.type == "code_inline"]
            alone = before.type == "td_open" and len(token.children) == 1
            page.spans.extend(spans)
            page.examples.extend([span] for span in spans if _is_example(span, alone))
    return page


def _read_fence(page, language, block):
    if language:
        page.code.append((language, block))
    elif re.match(_COMMAND, block):
        page.examples.append(block.splitlines())
    elif any(map(_SPOKEN.fullmatch, block.splitlines())):
        page.scripts.append(block)
    else:
        page.passages.append(block)


def _is_example(span, alone_in_a_cell):
    """In a sentence, `/move` and `/move to:` only name a command and an option."""
    if _SPOKEN.fullmatch(span):
        return True
    whole = re.match(_COMMAND, span) and not _BLANK_OPTION.search(span)
    return bool(whole and (alone_in_a_cell or _OPTION.search(span)))


def as_read(text):
    """Its lines without their markup."""
    lines = ("".join(span.text for span in line.spans) for line in markdown.lines(text))
    return [" ".join(line.split()) for line in lines if line.strip()]
