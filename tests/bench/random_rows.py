"""Commands drawn at random, to find dear ones that nobody thought to write a row for."""

import tomllib
from random import Random

from bot.rules.model.grid import Square
from tests.bench.row import Outcome, Row
from tests.bench.scenes import SIZES, scene_of
from tests.cogs import lines

_ANYTHING = ~Outcome(0)
_SEARCHES = [
    "/preview who:{who} to:{square} mode:{mode} height:{height}",
    *("/preview who:{group} to:{other}", "/preview who:{who} to:{other}"),
    *("/preview who:{who} to:{square}", "/map show:{overlay} who:{who}"),
]
_EDITS = ("fly value:120", "speed value:90", "size value:huge", "reach value:30", "climb value:40")


def random_rows(board, seed, count):
    """Half of them first make their creature quicker or bigger. Whatever comes of one will do."""
    dice, size = Random(f"rows {board} {seed}"), SIZES[board]
    names = [each["name"] for each in tomllib.loads(scene_of(board, seed).text)["creatures"]]
    squares = [Square(x, y) for x in range(size.columns) for y in range(size.rows)]
    words = {"other": names, "square": squares, "group": ["Goblin*", "{who}, {other}"]}
    words["name"] = ["Rat"]
    for _ in range(count):
        who = dice.choice(names[:20])
        line = dice.choice(dice.choice([_SEARCHES, lines.MOVES, lines.TRICKS, lines.QUESTIONS]))
        edit = f"gm: /creature edit who:{who} key:{dice.choice(_EDITS)}"
        line = lines.filled(f"gm: {line}", dice, words | {"who": [who]})
        yield Row(line, _ANYTHING, "", after=dice.choice(["", edit]))
