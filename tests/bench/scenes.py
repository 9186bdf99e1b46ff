"""The fights that the commands are timed in, as scene files made from a seed.

Each has a small clearing whose layout is fixed, so that a row can know what will come of it. The
seed places the clearing, and makes the rooms, the ground and the other creatures around it.
"""

import json
from itertools import product
from random import Random
from typing import NamedTuple

from bot.rules.model.grid import Square


class Size(NamedTuple):
    columns: int
    rows: int
    creatures: int
    goblins: int
    command: int
    """The most that a command may cost, in plain moves."""
    autocomplete: int


SIZES = {
    "small": Size(20, 16, creatures=14, goblins=2, command=15, autocomplete=5),
    "usual": Size(30, 30, creatures=20, goblins=5, command=15, autocomplete=5),
    "largest": Size(200, 200, creatures=200, goblins=30, command=60, autocomplete=15),
}

CLEARING = [
    "............",
    "............",
    "............",
    "............",
    "............",
    "........c^^.",
    "............",
    "......ewwwww",
    "....eeewwwww",
    "....eeewwwww",
]
SKILLS = {"acrobatics": 10, "climb": 8, "swim": 8, "fly": 8}
CAST = {
    "Fighter": ((0, 0), {"side": "party"}),
    "Page": ((6, 0), {"side": "party"}),
    "Rogue": ((1, 3), {"side": "party", "feats": ["Mobility", "Sneak Attack"]}),
    "Giant": ((0, 7), {"side": "party", "size": "huge", "reach_weapon": True, "speed": 40}),
    "Orc": ((2, 3), {}),
    "Wyvern": ((8, 2), {"size": "large long", "fly": 60, "maneuver": "poor", "height": 25}),
    "Spider": ((7, 5), {"climb": 30}),
    "Crocodile": ((7, 8), {"size": "large long", "swim": 30}),
    "Badger": ((4, 7), {"burrow": 20}),
}
MARKS = {
    "lane": (4, 0),  # A plain move for Fighter.
    "away": (0, 5),  # Rogue provokes Orc on the way here.
    "behind": (3, 4),  # The other side of Orc from Rogue.
    "sky": (4, 1),
    "ledge": (9, 5),
    "pool": (10, 8),
    "earth": (5, 9),
    "stable": (1, 0),
    "free": (10, 1),
}
QUIET = (0, 0, 6, 6)
"""The part of the clearing that no enemy but Orc threatens: left, top, columns and rows."""
PAGE_SQUARES = [(x, y) for x in range(6, 12) for y in (0, 1) if x < 10 or not y]
EXTRAS = [
    ("Harpy", 1, 1, {"fly": 80, "height": 15}),
    ("Pikeman", 1, 2, {"reach_weapon": True}),
    ("Ogre", 2, 2, {"size": "large"}),
    ("Guard", 1, 0, {"side": "party"}),
    ("Shade", 1, 1, {"hidden": True}),
    ("Monk", 1, 1, {"speed": 50, "feats": ["Combat Reflexes"], "dexterity": 18}),
]
"""A name, its side and its reach in squares, and its keys."""
GROUND = {".": 76, "~": 10, "#": 5, "%": 2, "o": 2, "^": 2, "w": 2, "_": 1}
NEAR = 20
"""On a big board, the creatures that matter are within so many squares of the clearing."""


class Scene(NamedTuple):
    text: str
    marks: dict[str, str]
    """What `$name` stands for in a row."""
    page_squares: list[str]
    """Where Page can stand, in nobody's way."""


class _NoRoom(Exception):
    pass


def _block(left, top, columns, rows):
    return set(product(range(left, left + columns), range(top, top + rows)))


def _name(x, y):
    return str(Square(x, y))


def _area(left, top, columns, rows):
    return f"{_name(left, top)}:{_name(left + columns - 1, top + rows - 1)}"


class _Builder:
    def __init__(self, size, dice):
        self.size, self.dice = size, dice
        self.map = [
            dice.choices(list(GROUND), list(GROUND.values()), k=size.columns)
            for _ in range(size.rows)
        ]
        self.keys = {"walls": [], "doors": [], "open_doors": [], "secret_doors": [], "fog": []}
        self.creatures = []
        self.left = dice.randint(0, size.columns - len(CLEARING[0]))
        self.top = dice.randint(0, size.rows - len(CLEARING))
        self.taken = _block(self.left, self.top, len(CLEARING[0]), len(CLEARING))
        for x, y in self.taken:
            self.map[y][x] = CLEARING[y - self.top][x - self.left]

    def in_clearing(self, x, y):
        return _name(self.left + x, self.top + y)

    def claim(self, columns, rows, reach=0, near=True, clear=True):
        """The corner of a block that nothing else has, and that is out of `reach` of `QUIET`."""
        left, top, wide, high = QUIET
        quiet = _block(
            self.left + left - reach, self.top + top - reach, wide + 2 * reach, high + 2 * reach
        )
        spread = NEAR if near else self.size.columns
        for _ in range(200):
            x = self._within(self.left, spread, self.size.columns - columns)
            y = self._within(self.top, spread, self.size.rows - rows)
            block = _block(x, y, columns, rows)
            if block.isdisjoint(self.taken) and block.isdisjoint(quiet):
                self.taken |= block
                for column, row in block if clear else ():
                    self.map[row][column] = "."
                return x, y
        raise _NoRoom

    def _within(self, middle, spread, most):
        return self.dice.randint(max(0, middle - spread), min(most, middle + spread))

    def add(self, name, at, **keys):
        usual = {"side": "foes", "cmb": 5, "cmd": 15, "skills": SKILLS}
        count = self.dice.randint(1, 25)
        self.creatures.append({"name": name, "at": at, "initiative": count} | usual | keys)

    def add_cast(self):
        for name, (at, keys) in CAST.items():
            self.add(name, self.in_clearing(*at), **keys)
        self.keys["doors"].append(f"{self.in_clearing(*CAST['Spider'][0])} north")
        worm, side = ("colossal", 6) if self.size.rows >= 30 else ("huge", 3)
        self.add("Worm", _name(*self.claim(side, side, reach=side)), size=worm, burrow=20)
        # The goblins stand in files, each with two free squares to its east.
        file = min(self.size.goblins, 10)
        x, y = self.claim(3 * -(-self.size.goblins // file), file, reach=1)
        for n in range(self.size.goblins):
            self.add(f"Goblin {n + 1}", _name(x + n // file * 3, y + n % file), size="small")

    def add_shut_room(self):
        """Mira is in its middle, out of the reach of anything but the biggest."""
        x, y = self.claim(5, 5)
        self.shut_room = _block(x, y, 5, 5)
        self.keys["walls"].append(f"{_area(x, y, 5, 5)} around")
        self.add("Mira", _name(x + 2, y + 2), side="party")
        return _name(x + 1, y + 1)

    def add_fog(self):
        x, y = self.claim(3, 3, reach=1)
        self.keys["fog"].append(_area(x, y, 3, 3))
        self.add("Lurker", _name(x + 1, y + 1), hidden=True)

    def add_rooms(self):
        for _ in range(self.size.columns * self.size.rows // 300):
            most = 4 if self.size.rows < 30 else 8
            columns, rows = self.dice.randint(3, most), self.dice.randint(3, most)
            x, y = self.claim(columns, rows, near=False, clear=False)
            self.keys["walls"].append(f"{_area(x, y, columns, rows)} around")
            for side, column, out in (("west", x, -1), ("east", x + columns - 1, 1)):
                kind = self.dice.choice(["doors", "open_doors", "open_doors", "secret_doors"])
                row = y + self.dice.randrange(rows)
                if (column + out, row) not in self.shut_room:
                    self.keys[kind].append(f"{_name(column, row)} {side}")
            if self.dice.random() < 0.25:
                self.keys["fog"].append(_area(x, y, columns, rows))

    def add_extras(self):
        for n in range(self.size.creatures - len(self.creatures)):
            name, side, reach, keys = self.dice.choice(EXTRAS)
            at = self.claim(side, side, reach, near=n < 40)
            self.add(f"{name} {n + 1}", _name(*at), **keys)

    def far_square(self):
        """The corner of an open 2x2 block, as far as can be from the clearing."""
        corners = sorted(
            _block(0, 0, self.size.columns - 1, self.size.rows - 1),
            key=lambda at: (-abs(at[0] - self.left) - abs(at[1] - self.top), at),
        )
        at = next(at for at in corners if self.taken.isdisjoint(_block(*at, 2, 2)))
        for x, y in _block(*at, 2, 2):
            self.map[y][x] = "."
        return _name(*at)

    def scene(self):
        self.add_cast()
        shut = self.add_shut_room()
        self.add_fog()
        self.add_rooms()
        self.add_extras()
        marks = {name: self.in_clearing(*at) for name, at in MARKS.items()}
        marks |= {
            "shut": shut,
            "far": self.far_square(),
            "column": marks["sky"].rstrip("0123456789"),
            "all": _area(0, 0, self.size.columns, self.size.rows),
            "size": f"{self.size.columns}x{self.size.rows}",
            "narrower": f"{self.size.columns - 1}x{self.size.rows}",
            "columns": str(self.size.columns),
        }
        lines = ['map = """', *map("".join, self.map), '"""']
        for key, entries in (self.keys | {"creatures": self.creatures}).items():
            lines += [f"{key} = [", *(f"{_toml(each)}," for each in entries), "]"]
        return Scene("\n".join(lines), marks, [self.in_clearing(*at) for at in PAGE_SQUARES])


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def scene_of(board, seed):
    dice = Random(f"{board} {seed}")
    while True:
        try:
            return _Builder(SIZES[board], dice).scene()
        except _NoRoom:
            continue
