"""The commands that set how big a map is: `/terrain resize` and `/terrain background`."""

import re

from bot.formats.pictures import Background, prepare_background
from bot.formats.values import read_number, some_of
from bot.rules.model.board import Board
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, plain
from bot.rules.refusal import Refusal
from bot.table.command import Command, Outcome, Ruled
from bot.table.commands.terrain import UNDO_HINT, map_changed, on_board, replacing
from bot.table.context import TableContext
from bot.table.events import Event


def _resized(encounter: Encounter, width: int, height: int) -> Board:
    board = encounter.board.resized(width, height)
    if off := [creature.name for creature in encounter.here if not board.holds(creature.footprint)]:
        raise Refusal(
            f"A map of {width}x{height} would leave {some_of(off)} off it. "
            "Move them first with /creature place."
        )
    return board


def _on_new_map(encounter: Encounter, board: Board, text: str) -> Outcome:
    ends = (end for stairs in encounter.stairs for end in stairs if end.storey == encounter.storey)
    if off := [end.at for end in ends if not board.holds(Space(*end.at))]:
        raise Refusal(f"That would cut off the stairs at {some_of(off)}. Remove them first.")
    old, fog, notes = encounter.board, encounter.fog.cut_to(board), []
    if not old.holds(board.area) and (encounter.fog or encounter.sight):
        added = (square for square in board.area.squares if not old.holds(Space(*square)))
        fog = fog.with_squares(added)
        notes.append(Event(text="This map has fog, so its new squares are under fog too."))
    memory = encounter.memory
    if not board.holds(old.area):
        memory = memory.without(at for at in old.area.squares if not board.holds(Space(*at)))
        back = board.resized(old.width, old.height)
        if (
            back.cells != old.cells
            or fog.cut_to(old) != encounter.fog
            or dict(back.edges()) != dict(old.edges())
        ):
            notes.append(Event(text="That cut off terrain, walls or fog.", notes=UNDO_HINT))
    seen = encounter.seen.but(squares=encounter.seen.squares.cut_to(board))
    after = on_board(encounter.but(fog=fog, seen=seen, memory=memory), board)
    events = [Event(text=text, secret=board == old), *(note.but(secret=True) for note in notes)]
    return Outcome(after, events, picture=True)


class Resize(Ruled):
    size: str

    def rule(self, table: TableContext) -> Outcome:
        encounter, wanted = table.as_gm("change the map"), Board.of_size(self.size)
        if encounter.board.background:
            raise Refusal("The background sets this map's size. Change or remove that instead.")
        board = _resized(encounter, wanted.width, wanted.height)
        return _on_new_map(encounter, board, f"The map is now {board.width}x{board.height}.")


class SetBackground(Command):
    working = "Preparing the picture…"

    data: bytes | None = None
    squares: int | None = None
    pixels: float | None = None
    offset: str | None = None
    remove: bool = False

    async def run(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("change the map")
        if self.remove:
            bare = encounter.board.but(background=None)
            return map_changed(table, bare, "The background is gone.")
        if self.data is None:
            raise Refusal("Attach a picture in file, or use remove:true to take the old one away.")
        across = self.squares or (None if self.pixels else encounter.board.width)
        picture = prepare_background(
            self.data, squares_across=across, pixels_per_square=self.pixels, offset=self._offset()
        )
        await table.store.library.check_room(table.record.guild, len(picture.data))
        return self._laid(encounter, picture)

    def _laid(self, encounter: Encounter, picture: Background) -> Outcome:
        width, height, digest, data = picture
        if not (self.squares or self.pixels) and height != encounter.board.height:
            raise Refusal(
                f"At this map's {width} squares across, that picture is {height} high, not "
                f"{encounter.board.height}. Give its squares across, and the map will follow it."
            )
        board = _resized(encounter, width, height).but(background=digest)
        outcome = _on_new_map(encounter, board, f"The map has a new background, {width}x{height}.")
        if encounter.board.background not in (None, digest):
            outcome = replacing(outcome, "the old background")
        return outcome.but(pictures={digest: data}).privately()

    def _offset(self) -> tuple[float, float]:
        parts = re.findall(r"[^\s,;x×]+", plain(self.offset or "0").replace("px", " "))
        if len(parts) not in (1, 2):
            raise Refusal("The offset is the pixels before the grid, across then down: 12, 30.")
        return read_number(parts[0], "offset"), read_number(parts[-1], "offset")
