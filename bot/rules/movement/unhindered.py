"""The ground as a creature that ignores difficult terrain finds it."""

from bot.rules.areas.overlay import overlaid
from bot.rules.model.area import AreaEffect
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.stunts import Waivers
from bot.rules.model.traits import Feat

HINDERS = int(Terrain.DIFFICULT | Terrain.HEAVY)


def ease_terrain(fight: Situation, creature: Creature, waivers: Waivers) -> Situation:
    """Woodland Stride does not help against an area, which is magic as a rule."""
    board, unhindered = fight.board, waivers.unhindered or creature.is_free
    if not (unhindered or Feat.WOODLAND_STRIDE in creature.feats):
        return fight
    eased = {ord(cell): ord(cell) & ~HINDERS for cell in set(board.cells)}
    board = board.but(cells=board.cells.translate(eased))
    if not unhindered:
        return fight.but(board=overlaid(board, fight.areas))
    thin = (a.but(effects=[e for e in a.effects if e is not AreaEffect.THICK]) for a in fight.areas)
    return fight.but(board=board, areas=tuple(thin))
