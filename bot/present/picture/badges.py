"""The badges of a creature's states, and where on its token they go."""

from bot.present.picture.layout import Box
from bot.present.picture.marks import SMALLEST_TEXT, Mark, badge, height_tag
from bot.present.picture.pen import stamp
from bot.present.picture.pinboard import Pinboard
from bot.rules.model.creature import Creature
from bot.rules.model.traits import Condition

_HINDERED = {
    Mark.HELD: {Condition.GRAPPLED, Condition.PINNED},
    Mark.STUNNED: {Condition.STUNNED, Condition.DAZED},
    Mark.ENTANGLED: {Condition.ENTANGLED},
    Mark.ONE_ACTION: {Condition.STAGGERED, Condition.NAUSEATED},
    Mark.BLINDED: {Condition.BLINDED},
    Mark.TIRED: {Condition.FATIGUED, Condition.EXHAUSTED},
}


def marks_of(creature: Creature, for_gm: bool) -> list[Mark]:
    marks = {
        Mark.HEIGHT: creature.height > 0 and not creature.underground,
        Mark.UNDERGROUND: creature.underground,
        Mark.HELPLESS: creature.helpless,
        Mark.PRONE: creature.prone,
        Mark.SECRET: for_gm and creature.unseen,
    }
    if not creature.helpless:
        marks |= {
            mark: not each.isdisjoint(creature.conditions) for mark, each in _HINDERED.items()
        }
    marks[Mark.LIGHT] = creature.light > 0
    return [mark for mark, applies in marks.items() if applies]


def is_hemmed_in(box: Box, bodies: list[Box], cell: int) -> bool:
    """Whether its badges must lie on the token itself, so that it is plain whose they are."""
    if box.height != cell:
        return False
    left, top, right, bottom = box
    about = Box(left - 2, top - 2, right + 2, bottom - 2)
    return len(about.met_among(bodies)) > 1


def draw_badges(
    board: Pinboard,
    box: Box,
    marks: list[Mark],
    height: int,
    bodies: list[Box],
    bar_height: int = 0,
) -> None:
    """Badges go round the token's top. Where there is no room for all, the last says so."""
    cell = board.layout.cell
    hemmed_in = is_hemmed_in(box, bodies, cell)
    side = max(9, round(min(cell * (0.35 if hemmed_in else 0.4), box.width * 0.55)))
    inset, middle = side * (0.5 if hemmed_in else 0.36), box.centre[0]
    left, right, top = box.left + inset, box.right - inset, box.top + side * 0.1
    lower, out = box.top + side * 0.62, side * 0.7
    if bar_height:  # The upper row goes above the bar, and the lower row below it.
        top, lower = box.top - side * 0.5, box.top + bar_height + side * 0.5
    spots = [] if hemmed_in else [(left, top), (right, top), (middle, top - side * 0.3)]
    spots += [(left, lower), (right, lower), (middle, lower)]
    # Those at the sides stand out a little, to keep off the monogram.
    others = [other for other in bodies if not other.meets(box)]
    for beside in ((left - out, lower + side), (right + out, lower + side)):
        if not any(map(Box.around(*beside, side / 2, side / 2).meets, others)):
            spots.append(beside)
    if Mark.HEIGHT in marks:
        tag = height_tag(height, max(SMALLEST_TEXT, round(side * 0.8)))
        x = left + (tag.width - side) / 2
        board.pin(tag, [(x, spots[0][1]), (x, lower), *spots])
    if not (marks := [mark for mark in marks if mark is not Mark.HEIGHT]):
        return
    room = [free for _ in marks if (free := board.claim((side, side), spots))]
    if not room:
        board.pin(badge(marks[0], side), spots)
    elif 1 < len(room) < len(marks):
        marks[len(room) - 1] = Mark.MORE
    for mark, spot in zip(marks, room, strict=False):
        stamp(board.canvas, badge(mark, side), *spot)
