"""Sight and light in a fight: its walls, lamps, areas and creatures, put to `light`'s rules."""

import re
from collections.abc import Iterable, Iterator
from itertools import permutations
from threading import Lock

from cachetools import LRUCache, cached

from bot.rules.areas.overlay import overlaid
from bot.rules.model.area import Area, AreaEffect, levels_of
from bot.rules.model.board import Board, LightLevel, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import S, Situation
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.sheet import LIGHT_FEET, MAX_FEET, PARTY
from bot.rules.model.speed import run_multiple, speed_of
from bot.rules.model.traits import Condition, Mode
from bot.rules.position.field_of_view import Opaque
from bot.rules.position.light import Concealment, Eyes, Light, Lighting, concealment, too_dark
from bot.rules.position.lines import in_sight
from bot.rules.position.masks import Frame, Mask
from bot.rules.position.senses import perceives

_MISTS = AreaEffect.MIST, AreaEffect.BLINDING
FARTHEST = 4
"""How many times its radius a light can matter: twice, doubled for low-light vision."""


def eyes_of(creature: Creature) -> Eyes:
    """Its own senses, with its race's."""
    racial = creature.turn.game.moving
    darkvision = (
        creature.darkvision or (creature.race and racial.darkvision.get(creature.race)) or 0
    )
    return Eyes(
        darkvision=MAX_FEET if creature.see_in_darkness else darkvision,
        low_light=bool(racial.low_light)
        and (creature.low_light or creature.race in racial.low_light),
        blind=creature.helpless or creature.swallowed or Condition.BLINDED in creature.conditions,
    )


def area_mask(frame: Frame, area: Area) -> Mask:
    mask = 0
    for y, x, w, _, _ in area.runs:
        mask |= frame.block(Space(x, y, w, 1))
    return mask


def _is_secret(fight: Situation, area: Area) -> bool:
    """Whether an area's shadow would give away the area itself, or the creature that bears it."""
    bearer = fight.by_id.get(area.follows or 0)
    return area.hidden or bool(bearer and bearer.unseen and (bearer.hidden or bearer.side != PARTY))


def _with(fight: Situation, *effects: AreaEffect) -> list[Area]:
    having = (area for area in fight.areas if any(effect in area.effects for effect in effects))
    return [area for area in having if not _is_secret(fight, area)]


def veiling(fight: Situation) -> list[Area]:
    """The mists and darknesses that block sight."""
    return _with(fight, *_MISTS, AreaEffect.DARK)


def _under(fight: Situation, areas: Iterable[Area]) -> Mask:
    frame, mask = Frame(fight.board.width, fight.board.height), 0
    for area in areas:
        mask |= area_mask(frame, area)
    return mask


def is_blinded_at(fight: Situation, space: Space) -> bool:
    """Whether nothing is seen from a space, or in it."""
    return any(area.catches(space) for area in _with(fight, AreaEffect.BLINDING))


def _with_its_walls(fight: Situation) -> Board:
    return overlaid(fight.board, _with(fight, AreaEffect.WALL))


def opaque_of(fight: Situation) -> Opaque:
    return Opaque.of(_with_its_walls(fight))._replace(mist=_under(fight, _with(fight, *_MISTS)))


def _light(space: Space, feet: int) -> Light:
    return Light(space, feet, daylight=feet >= LIGHT_FEET["daylight"])


def carried_by(fight: Situation, creature: Creature, space: Space) -> Iterator[Light]:
    """The lights that go with a creature to a space. An unseen foe's would give it away."""
    if space.buried or space.away or (creature.unseen and creature.side != PARTY):
        return
    if creature.light or Condition.OUTLINED in creature.conditions:  # That lights only itself.
        yield _light(space, creature.light)
    for area in _with(fight, AreaEffect.LIGHT):
        if area.follows == creature.id:
            yield _light(space, area.feet)


def lighting_of(fight: Situation, but_for: Iterable[int] = ()) -> Lighting:
    """All the light in a fight, without what some creatures carry."""
    lights = [_light(Space(*lamp.at), lamp.feet) for lamp in fight.board.lamps]
    frame, bright, left_out = Frame(fight.board.width, fight.board.height), 0, set(but_for)
    for area in _with(fight, AreaEffect.LIGHT):
        if not area.follows:
            bright |= area_mask(frame, area)
            if area.feet and area.aim.start:
                lights.append(_light(area.aim.start, area.feet))
    for creature in fight.here:
        if creature.id not in left_out:
            lights += carried_by(fight, creature, creature.footprint)
    darkness = _under(fight, _with(fight, AreaEffect.DARK))
    return Lighting(fight.board.light, tuple(lights), darkness, bright)


def shining_near(lights: Iterable[Light], space: Space, feet: int = 0) -> tuple[Light, ...]:
    """Those of the lights that could matter within some feet of a space."""
    return tuple(
        light
        for light in lights
        if max(light.space.gaps(space)[:2]) * FEET <= feet + FARTHEST * light.feet
    )


def is_murky(fight: Situation) -> bool:
    """Whether anything but a wall can keep one creature from seeing another."""
    return fight.board.light is not LightLevel.LIT or bool(veiling(fight))


def _lighting_round(fight: Situation, creature: Creature, space: Space, feet: int = 0) -> Lighting:
    """With a creature in a space, and with the lights that players know only by their glow."""
    lighting = lighting_of(fight, but_for=[creature.id])
    glows = (_light(Space(*lamp.at), lamp.feet) for lamp in fight.seen.glows)
    lights = (*lighting.lights, *glows, *carried_by(fight, creature, space))
    return lighting._replace(lights=shining_near(lights, space, feet))


def concealment_from(
    fight: Situation, viewer: Creature, target: Creature, space: Space | None = None
) -> Concealment:
    """What invisibility, darkness and mist give a target, where it is or in some other space."""
    space = space or target.footprint
    if perceives(fight.board, viewer, space):
        return Concealment.NONE
    if Condition.BLINDED in viewer.conditions or (target.invisible and not viewer.see_invisibility):
        return Concealment.TOTAL
    murky = is_murky(fight) and not (viewer.away or space.away)
    return _by_eye(fight, viewer, target, space) if murky else Concealment.NONE


def makes_out(fight: Situation, viewer: Creature, space: Space) -> bool:
    """Whether a creature sees a space, by its own eyes and whatever light there is."""
    own = viewer.footprint
    if perceives(fight.board, viewer, space):
        return True
    if eyes_of(viewer).blind or not in_sight(_with_its_walls(fight), own, space):
        return False
    if not is_murky(fight):
        return True
    lighting = _lighting_round(fight, viewer, own, FEET * max(own.gaps(space)))
    hidden = concealment(opaque_of(fight), lighting, own, eyes_of(viewer), space)
    return hidden is not Concealment.TOTAL and not is_blinded_at(fight, own)


def _by_eye(fight: Situation, viewer: Creature, target: Creature, space: Space) -> Concealment:
    own, opaque, lighting = (
        viewer.footprint,
        opaque_of(fight),
        _lighting_round(fight, target, space),
    )
    if is_blinded_at(fight, own) or is_blinded_at(fight, space):
        return Concealment.TOTAL
    if own.z or space.z:
        mists = _with(fight, *_MISTS)
        if any(
            _is_deep_in(mist, one, other)
            for mist in mists
            for one, other in permutations((own, space))
        ):
            return Concealment.TOTAL
        opaque = opaque._replace(mist=opaque.frame.mask(_mist_between(mists, own, space)))
        darknesses = (area for area in _with(fight, AreaEffect.DARK) if area.catches(space))
        lighting = lighting._replace(darkness=_under(fight, darknesses))
    return concealment(opaque, lighting, own, eyes_of(viewer), space)


def _mist_between(mists: Iterable[Area], one: Space, other: Space) -> Iterator[Square]:
    """The squares at which a line between two spaces can pass neither over a mist nor under it."""
    dx, dy = other.x - one.x, other.y - one.y
    for square, levels in (pair for mist in mists for pair in levels_of(mist.runs).items()):
        along = ((square.x - one.x) * dx + (square.y - one.y) * dy) / (dx * dx + dy * dy or 1)
        share = min(max(along, 0), 1)
        feet = one.z + share * (other.z - one.z)
        heads = feet + one.tall + share * (other.tall - one.tall)
        around = square in other.squares and other.z in levels
        if around or (levels.start <= feet and heads <= levels.stop):
            yield square


def _is_deep_in(mist: Area, space: Space, other: Space) -> bool:
    """Whether mist lies between a space that is in it and one that is steeply above or below."""
    *across, rise = space.gaps(other)
    z = space.z + (space.tall if other.z > space.z else -1)
    beyond = Space(space.x, space.y, level=space.level._replace(z=z))
    return rise > max(1, *across) and mist.catches(space) and mist.catches(beyond)


def lost_in_the_murk(fight: Situation, enemy: Creature, mover: Creature, space: Space) -> bool:
    """Whether a mover, in a space, has total concealment from an enemy that could reach it."""
    return concealment_from(fight, enemy, mover, space) is Concealment.TOTAL


def darkened(known: S, mover: Creature) -> S:
    """A view with `Terrain.DARK` on the squares that are too dark for a mover to see."""
    slows = known.rules.game.conditions[Condition.BLINDED].surcharge
    if known.board.light is LightLevel.LIT or known.exploring or mover.blindsight or not slows:
        return known
    farthest = run_multiple(mover) * max(speed_of(mover, mode) for mode in Mode)
    lighting = _lighting_round(known, mover, mover.footprint, farthest)
    if own := [light for light in carried_by(known, mover, mover.footprint) if light.feet]:
        # Its light goes with it, so only magical darkness can be too much.
        dark = 0 if any(each.daylight for each in own) else lighting.darkness
        dark &= too_dark(opaque_of(known), lighting, eyes_of(mover)) if dark else 0
    else:
        dark = too_dark(opaque_of(known), lighting, eyes_of(mover))
    return known.but(board=_dimmed(known.board, dark)) if dark else known


@cached(LRUCache(16), lambda board, dark: (board.digest, dark), Lock())
def _dimmed(board: Board, dark: Mask) -> Board:
    cells = list(board.cells)
    marks = {ord(cell): ord(cell) | int(Terrain.DARK) for cell in set(cells)}
    for run in re.finditer("1+", f"{dark:b}"[::-1]):
        cells[run.start() : run.end()] = board.cells[run.start() : run.end()].translate(marks)
    return board.but(cells="".join(cells))
