"""An area's preview and post, and its line in a list."""

from collections.abc import Iterator

from bot.present.area_wording import stakes, traits, whereabouts
from bot.present.post import ARROWS, Post, bold, escape, render
from bot.present.records import footer, record_lines
from bot.present.sketch import Sketch
from bot.rules.actions.save import caught_by
from bot.rules.areas.resisting import asks_each_turn
from bot.rules.model.area import Area, When
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space
from bot.rules.position.view import View, sees
from bot.rules.words import counted, listed
from bot.table.command import ButtonSpec
from bot.table.commands.area.add import AreaShown

_PAD = (("nw", "n", "ne"), ("w", "", "e"), ("sw", "s", "se"))
_MOST_BLOCKS = 6


def _blocks(area: Area) -> str:
    """The squares of an area that has no shape, as rectangles."""
    blocks: list[Space] = []
    for y, x, w, _, _ in area.runs:
        above = next((b for b in blocks if (b.x, b.w, b.y + b.h) == (x, w, y)), None)
        if above:
            blocks[blocks.index(above)] = above._replace(h=above.h + 1)
        elif len(blocks) == _MOST_BLOCKS:
            return f"{' '.join(map(str, blocks))} and more"
        else:
            blocks.append(Space(x, y, w))
    return " ".join(map(str, blocks))


def headline(view: View, area: Area) -> str:
    where = escape(whereabouts(view, area)) or _blocks(area)
    return f"{bold(area.name)} · {where} · {counted(sum(run.w for run in area.runs), 'square')}"


def area_line(view: View, area: Area) -> str:
    return " · ".join((headline(view, area), *map(escape, traits(view, area))))


def _caught(view: View, area: Area, creature: Creature) -> str:
    maker = view.by_id.get(area.maker or 0)
    name = bold(creature.name)
    if maker and maker.side == creature.side:
        name += " (its caster)" if maker.id == creature.id else " (ally)"
    return f"{name} 🔒" if view.gm and not sees(view, creature) else name


def _lines(shown: AreaShown) -> Iterator[str]:
    view, area = shown.view, shown.area
    yield headline(view, area)
    gone = (c for c in view.creatures if c.id in shown.killed or c.id in shown.asked)
    everyone = {creature.id: creature for creature in (*caught_by(view, area), *gone)}
    caught = [_caught(view, area, creature) for creature in everyone.values()]
    yield f"Catches {listed(caught) or 'nobody'}"
    if does := " · ".join(traits(view, area)):
        yield escape(does[0].upper() + does[1:])
    if shown.buttons and area.save and not (asks_each_turn(area) and When.LANDS not in area.when):
        yield f"🎲 For each one caught: {escape(stakes(area.save))}"
    if shown.cast:
        yield from record_lines(view, shown.cast, (), planned=True)
    yield from map(escape, shown.remarks)
    if shown.buttons:
        yield footer(view)


@render.register
def _area_shown(shown: AreaShown) -> Post:
    rows, arrows = [list(shown.buttons)] if shown.buttons else [], shown.arrows
    if arrows:
        rows += ([ButtonSpec(ARROWS.get(way, "·"), arrows.get(way)) for way in row] for row in _PAD)
    sketch = Sketch(shown.view, for_gm=shown.view.gm, laid=shown.area)
    return Post("\n".join(_lines(shown)), rows, picture=sketch)
