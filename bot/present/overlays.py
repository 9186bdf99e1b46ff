"""The map, bare or with a creature's range, the enemies' threats, or the squares that flank."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

from bot.formats.values import some_of
from bot.present.picture import monograms
from bot.present.post import Post, bold, escape, in_rows, render, small
from bot.present.records import footer, what_is_left
from bot.present.sketch import Shade, Sketch
from bot.present.workings import note_text
from bot.rules.games.game import Game
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import BEYOND, Space, Square
from bot.rules.model.sheet import PARTY
from bot.rules.movement.range import Reach
from bot.rules.movement.stands import has_long_reach, spaces_around
from bot.rules.position.flanking import flanking_spaces, flanks_by
from bot.rules.position.threats import can_attack, reach_area, threatened_squares
from bot.rules.position.view import View
from bot.rules.turns.order import as_on_its_turn
from bot.table.commands.map import MapView, Show
from bot.table.events import place, place_of

_BLOCKS_LISTED = 20
_NO_FLANKS = "None: it takes an enemy that can be flanked, with an ally on its far side."

_NO_FLANKING = (
    "These rules have no flanking. A GM can add it with `/encounter rules switch:flanking`."
)
Overlay = tuple[list[str], Sketch]


def _blocks(squares: Collection[Square]) -> Iterator[Space]:
    """Rectangles that together hold exactly these squares."""
    growing: dict[tuple[int, int, int], Space] = {}
    ordered = sorted(squares, key=lambda square: (square.y, square.x))
    for _, pairs in groupby(enumerate(ordered), lambda each: (each[1].y, each[1].x - each[0])):
        (x, y), *rest = (square for _, square in pairs)
        above = growing.pop((x, len(rest), y - 1), Space(x, y, len(rest) + 1, 0))
        growing[x, len(rest), y] = above._replace(h=above.h + 1)
    yield from sorted(growing.values(), key=lambda space: (space.y, space.x))


def _listed(squares: Collection[Square]) -> str:
    blocks = [str(block) for block in _blocks(squares)]
    if len(blocks) <= _BLOCKS_LISTED:
        return " ".join(blocks) or "none"
    return f"{' '.join(blocks[:_BLOCKS_LISTED])} and more, {len(squares)} squares in all"


def roll_call(view: View) -> list[str]:
    """Who is where, a line for each side and one for the dead."""
    sides = defaultdict(list)
    for each in sorted(view.here, key=lambda creature: creature.dead):
        lock = " 🔒" if each.hidden else ""
        sides["dead" if each.dead else each.side].append(
            f"{escape(each.name)} {place(each.footprint)}{lock}"
        )
    lines = [f"{bold(side.capitalize())}: {', '.join(names)}" for side, names in sides.items()]
    for storey in (each for each in view.storeys if each.id != view.storey):
        if there := [
            escape(c.name) + " (dead)" * c.dead
            for c in view.creatures
            if view.storey_of(c) == storey.id
        ]:
            lines.append(f"On {escape(storey.name)}: {', '.join(there)}")
    beyond = (c for c in view.creatures if view.storey_of(c) not in view.storeys_by_id)
    if there := [escape(creature.name) for creature in beyond]:
        lines.append(f"At {BEYOND}: {', '.join(there)}")
    return lines + [f"Stairs: {escape(text)}" for text in ["; ".join(_stairs(view))] if text]


def _stairs(view: View) -> Iterator[str]:
    for near, far in view.stairs_both_ways:
        if near.storey == view.storey and (view.gm or not view.fog.covers(Space(*near.at))):
            storey = view.storeys_by_id.get(far.storey)
            yield f"{near.at} to {storey.name}" if storey else str(near.at)


def _range(asked: MapView, creature: Creature, sketch: Sketch) -> Overlay:
    def among(double: bool, safe: bool) -> set[Square]:
        return {sq for sq, way in asked.reached.items() if (way.double, way.safe) == (double, safe)}

    left = what_is_left(asked.view, as_on_its_turn(asked.view, creature))
    lines = [f"Where {bold(creature.name)} can get from {place(creature.footprint)} · {left}"]
    if asked.view.exploring:
        lines.append("It can walk to any known square. This is its range once a fight starts.")
    words = asked.view.rules.game.words
    steps = {square for square, way in asked.reached.items() if way.step}
    if safe_steps := steps & among(False, True):
        lines.append(f"A {words.step}, safely: {_listed(safe_steps)}")
    # A step is also within one move, unless the turn has no move left.
    only_steps = safe_steps if len(steps) == len(asked.reached) else set()
    for double, name in zip((False, True), words.ranges, strict=True):
        for safe, how in ((True, "safely"), (False, "with an attack or a check")):
            if squares := among(double, safe) - only_steps:
                lines.append(f"{name}, {how}: {_listed(squares)}")
    shades = {
        Shade.MOVE: frozenset(among(False, True) | among(False, False)),
        Shade.DOUBLE: frozenset(among(True, True) | among(True, False)),
        Shade.PROVOKES: frozenset(among(False, False) | among(True, False)),
    }
    return lines, replace(sketch, shades={shade: each for shade, each in shades.items() if each})


def _threats(view: View, creature: Creature | None, sketch: Sketch) -> Overlay:
    scene, side = view, creature.side if creature else PARTY
    level = creature.footprint if creature and not creature.underground else Space(0, 0)
    about = [c for c in scene.creatures if not c.away or reach_area(scene, c).w]
    about.sort(key=lambda creature: bool(creature.away))
    marks = dict(zip((c.id for c in about), monograms([c.name for c in about]), strict=True))
    lines = [f"What the enemies of {bold(creature.name) if creature else 'the party'} threaten"]
    labels: dict[Square, list[str]] = defaultdict(list)
    for enemy in (creature for creature in about if creature.side != side and not creature.dead):
        squares = threatened_squares(scene, enemy, level)
        squares = {square for square in squares if not scene.board.terrain(square) & Terrain.FOG}
        able = can_attack(scene, enemy) and scene.attacks_left(enemy)
        spent = (
            f" · no {scene.rules.game.words.opportunities} just now" if squares and not able else ""
        )
        lines.append(f"{bold(enemy.name)} at {place_of(scene, enemy)}: {_listed(squares)}{spent}")
        for square in squares:
            labels[square].append(marks[enemy.id])
    if len(lines) == 1:
        lines.append("There is no enemy in sight.")
    taken = {square for creature in scene.here for square in creature.footprint.squares}
    written = {
        sq: " ".join(each) if len(each) < 3 else f"×{len(each)}"
        for sq, each in labels.items()
        if sq not in taken
    }
    return lines, replace(sketch, shades={Shade.THREATENED: frozenset(labels)}, labels=written)


def _cost(game: Game, reach: Reach) -> str:
    words = [f"a {game.words.step}" if reach.step else f"{reach.feet} ft"]
    if reach.double:
        words.append(game.words.ranges[1].lower())
    return ", ".join((*words, "safe" if reach.safe else "with an attack or a check"))


def _flanks(asked: MapView, creature: Creature, sketch: Sketch) -> Overlay:
    scene, labels, squares = asked.view, {}, set()
    lines = [f"Where {bold(creature.name)} would flank"]
    lines += [
        f"Now: {escape(note_text(scene.rules.game.words, each.note()))}"
        for each in flanks_by(scene, creature)
    ]
    z = creature.level.z if creature.height else None
    in_range = [reach.space for reach in asked.reached.values()]
    for enemy in (c for c in scene.here if c.side != creature.side and not c.dead):
        ways = []
        around = in_range if has_long_reach(creature) else spaces_around(scene, creature, enemy, z)
        for space in flanking_spaces(scene, creature, enemy, around):
            if space != creature.footprint:
                squares.add(space.square)
                if reach := asked.reached.get(space.square):
                    labels[space.square] = f"{reach.feet} ft"
                    ways.append((reach.feet, f"{space.square} ({_cost(scene.rules.game, reach)})"))
                else:
                    ways.append((10**6, f"{space.square} (out of range)"))
        if ways:
            lines.append(f"{bold(enemy.name)}: {some_of((way for _, way in sorted(ways)), 12)}")
    if len(lines) == 1:
        lines.append(_NO_FLANKS if scene.rules.flanking == "yes" else _NO_FLANKING)
    if creature.height:
        lines.append(small(f"I looked only {creature.height} ft up. Use `/preview` with `height`."))
    if has_long_reach(creature):
        lines.append(small("With so long a reach, I looked only at squares within its range."))
    return lines, replace(sketch, shades={Shade.FLANK: frozenset(squares)}, labels=labels)


@render.register
def _map(asked: MapView) -> Post:
    view, creature, board = asked.view, asked.creature, asked.view.board
    focus = creature.id if creature else None
    sketch = Sketch(view, for_gm=view.gm, focus=focus, area=asked.area)
    if asked.show is Show.THREATS:
        lines, sketch = _threats(view, creature, sketch)
    elif asked.show and creature:
        lines, sketch = (_range if asked.show is Show.RANGE else _flanks)(asked, creature, sketch)
        if asked.cut_short:
            lines.append("It goes too far for me to work out in full, so I stopped at the nearest.")
    else:
        whose = " · your view as GM; Post shows the players' view" if view.gm else ""
        storey = f" · {escape(view.storeys_by_id[view.storey].name)}" if view.storeys[1:] else ""
        lines = [f"{bold(view.name)}{storey} · {board.width}x{board.height}{whose}"]
        lines += roll_call(view)
    return Post("\n".join((*lines, footer(view))), in_rows(asked.buttons), picture=sketch)
