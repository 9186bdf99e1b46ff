"""A message, before it is fitted to Discord, and how an answer becomes one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from itertools import groupby

from bot.present.refusals import explain, topic_of, worded
from bot.present.sketch import Picture, Sketch
from bot.rules.games.game import Game
from bot.rules.refusal import Refusal
from bot.table.command import MENU_OPTIONS, ButtonSpec, Form, Refused, Say

ARROWS = {"n": "↑", "e": "→", "s": "↓", "w": "←"} | {
    # Phones draw these four as emoji, unlike the others, unless this mark follows them.
    way: f"{arrow}\ufe0e"
    for way, arrow in {"nw": "↖", "ne": "↗", "sw": "↙", "se": "↘"}.items()
}
ROW = 5
"""Buttons in a row, and rows in a message."""


@dataclass(frozen=True)
class Post:
    text: str
    """Discord's markdown, with all users' text passed through `escape`. It may be any length."""
    rows: Sequence[Sequence[ButtonSpec]] = ()
    pings: tuple[int, ...] = ()
    """The users whose mentions in the text notify them."""
    picture: Sketch | Callable[[], Picture] | Picture | None = None
    """It is edited in after the text has gone out."""
    file: tuple[str, bytes] | None = None
    hints: bool = False
    """Its sentences name commands bare. Other posts put them in backticks."""


def escape(text: str) -> str:
    """Text that Discord will show as it is: no markup, mention, link or timestamp."""
    text = re.sub(r"[\\*_~`|<\[\]]", r"\\\g<0>", text)
    text = re.sub(r"(?m)^(\s*)([-#>+])", r"\1\\\2", text)
    text = re.sub(r"(?m)^(\s*[0-9]+)\.(?=\s)", r"\1\\.", text)
    return re.sub(r"@(?=\w)|:(?=//)|(?i:discord)(?=\.gg)", "\\g<0>\u200b", text)


def bold(name: str) -> str:
    return f"**{escape(name)}**"


def mention(*users: int) -> str:
    return " ".join(f"<@{user}>" for user in users)


def mention_gms(gms: Sequence[int]) -> str:
    return mention(*gms) or "nobody, until someone takes over with `/encounter gm`"


def small(text: str) -> str:
    """A line of small print."""
    return f"-# {text}"


def in_rows(buttons: Sequence[ButtonSpec]) -> list[Sequence[ButtonSpec]]:
    """A menu has a row to itself."""
    rows = list[Sequence[ButtonSpec]]()
    for menu, group in groupby(buttons, lambda button: button.menu):
        alike, width = list(group), MENU_OPTIONS if menu else ROW
        rows += (alike[start : start + width] for start in range(0, len(alike), width))
    return rows


@singledispatch
def render(answer: object) -> Post:
    """The post for a command's answer. Each presenter registers the kinds that it knows."""
    raise TypeError(f"No presenter is registered for {type(answer).__name__}")


@render.register
def _say(answer: Say) -> Post:
    text = " ".join(filter(None, (mention(*answer.pings), escape(worded(answer.text)))))
    return Post(text, in_rows(answer.buttons), answer.pings, file=answer.file, hints=True)


def refusal_lines(refusal: Refusal, game: Game, *more: str) -> list[str]:
    lines = [f"🚫 {escape(explain(refusal))}", *more]
    if topic := topic_of(refusal, game):
        lines.append(small(f"Rule: `/rule topic:{topic}`"))
    return lines


@render.register
def _refused(answer: Refused) -> Post:
    lines = refusal_lines(answer.refusal, answer.rules.game)
    return Post("\n".join(lines), in_rows(answer.buttons), hints=True)


@render.register
def _form(form: Form) -> Post:
    """A form must be the first answer. If it is too late for that, a button opens it."""
    return Post(escape(form.title), [[ButtonSpec("Open the form", form.command)]])
