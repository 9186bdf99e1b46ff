"""Playing the rows through the cogs, each lap in an untouched copy of the fight."""

from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.offline.table import Table
from bot.offline.typed import ScriptError
from tests.bench.dungeons import write_dungeons
from tests.bench.meter import Lap, timed
from tests.bench.row import Row
from tests.bench.scenes import SIZES, scene_of
from tests.bench.uploads import write_uploads

WRITTEN_FOR = "niche"
"""Under other rules a row is timed whatever comes of it, and left out if it cannot be set up."""
FAR_PAST = 2
"""A row that costs so many times its target is not repeated."""
ON_THE_LOOP = 5
"""The most plain moves that a row may cost on the event loop, on any board."""
NEW_COPY = [
    "gm: /encounter start saved:Bench",
    "gm: /creature edit who:Fighter owner:ann",
    "gm: /creature edit who:Rogue owner:ann",
]


class Broken(Exception):
    """A row did not do what it claims."""


class Result(NamedTuple):
    row: Row
    board: str
    laps: list[Lap]
    fault: str | None
    plain_ms: float

    @property
    def ms(self):
        return median(lap.ms for lap in self.laps) if self.laps else 0

    @property
    def loop_ms(self):
        return median(lap.loop_ms for lap in self.laps) if self.laps else 0

    @property
    def multiple(self):
        return self.ms / self.plain_ms

    @property
    def cut_off(self):
        return any(lap.cut_off for lap in self.laps)

    @property
    def missed(self):
        stalls = self.loop_ms > ON_THE_LOOP * self.plain_ms
        return self.cut_off or stalls or self.multiple > self.target

    @property
    def target(self):
        """In plain moves."""
        size = SIZES[self.board]
        return self.row.target or (size.autocomplete if self.row.autocomplete else size.command)


class Bench:
    def __init__(self, table, board, scene, checked=True):
        self.checked = checked
        self.table, self.board, self.scene, self._laps = table, board, scene, count()
        self._as_set = None

    @classmethod
    @asynccontextmanager
    async def open(cls, board, seed, uploads=True, rules=WRITTEN_FOR):
        scene = scene_of(board, seed)
        with TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "scene.toml").write_text(scene.text, encoding="utf-8")
            if uploads:
                write_uploads(folder, SIZES[board])
                write_dungeons(folder, seed)
            async with Table.open(folder / "fivefoot.db", seed, folder) as table:
                bench = cls(table, board, scene, checked=rules == WRITTEN_FOR)
                await bench._prepare([f"gm: /encounter rules rules:{rules} default:true"])
                await bench._prepare(["gm: /encounter start file:scene.toml"])
                await bench._prepare(["gm: /encounter save name:Bench"])
                yield bench

    async def _prepare(self, lines):
        for line in lines:
            if (text := (await self.table.carry_out(line)).text).startswith(("🚫", "⚠")):
                raise Broken(f"{line} got {text[:300]!r}")

    async def _state(self):
        fight = await self.table.store.fights.latest(self.table.server.channel.id)
        return fight and (fight.key, fight.revision)

    async def _set_table(self, number):
        if not self._as_set or await self._state() != self._as_set:
            await self._prepare([f"channel lap-{number}", *NEW_COPY])
        # Page stands somewhere new, so that a lap cannot reuse what the last one worked out.
        _, *squares = self.scene.page_squares
        await self._prepare([f"gm: /creature place who:Page at:{squares[number % len(squares)]}"])
        self._as_set = await self._state()

    async def lap(self, row, most_seconds=0, profiles=None):
        """The cost of the row's line, and what was wrong with its replies, if anything."""
        number = next(self._laps)
        marks = self.scene.marks | {"lap": number, "row": number % 9 + 1}
        *before, line = row.script(marks)
        self.table.history.clear()
        self.table.errors.clear()
        await self._set_table(number)
        await self._prepare(before)
        state = await self._state()
        replies, lap = await timed(self.table, line, most_seconds, profiles)
        if lap.cut_off:
            return lap, None
        if self.table.errors:
            return lap, f"an error was logged: {self.table.errors[0].getMessage()}"
        fault = row.fault(replies, changed=await self._state() != state)
        return lap, fault if self.checked else None

    async def measure(self, row, laps, plain_ms=None, cut_off=0):
        """With `cut_off`, a ruling is stopped at so many times its target."""
        result = Result(row, self.board, [], None, plain_ms)
        target_ms = plain_ms and result.target * plain_ms
        for _ in range(laps):
            try:
                lap, fault = await self.lap(row, cut_off and cut_off * target_ms / 1000)
            except (Broken, ScriptError) as error:
                return result._replace(fault=str(error) if self.checked else None)
            result.laps.append(lap)
            if fault or lap.cut_off or (target_ms and lap.ms > FAR_PAST * target_ms):
                return result._replace(fault=fault)
        return result
