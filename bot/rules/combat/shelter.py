"""The cover that a creature has from an area as it lands."""

from bot.rules.areas.origins import Origin, first_squares
from bot.rules.combat.circumstances import Circumstances
from bot.rules.model.area import Area, Shape
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, Space
from bot.rules.model.strike import Factor, Manner
from bot.rules.model.turn import Turn
from bot.rules.position.heights import at_height
from bot.rules.position.view import enforced, sees


def cover_against(fight: Situation, area: Area, creature: Creature) -> Factor | None:
    """It is that from a shot. It is named in public, so nobody unseen gives any."""
    attacking = fight.rules.game.attacking
    if not area.save or area.save.roll != attacking.dodged_by:
        return None
    origins = _origins(fight, area)
    if not origins or any(origin.footprint.overlaps(creature.footprint) for origin in origins):
        return None
    known = enforced(fight).but(creatures=[c for c in fight.here if sees(fight, c)])
    shots = (Circumstances(known, origin, creature, Manner(ranged=True)) for origin in origins)
    # A corner belongs to each square round it, so what hides a target from one hides it from that.
    covers = filter(None, map(attacking.cover_on_a_save, shots))
    return max(covers, key=lambda cover: cover.points, default=None)


def _origins(fight: Situation, area: Area) -> list[Creature]:
    """Its maker, or stand-ins. An area that goes round corners or fills its shape has none."""
    aim, board = area.aim, fight.board
    if area.grounded or area.shape in (Shape.SPREAD, Shape.CYLINDER):
        return []
    if aim.source:
        makers = [creature for creature in fight.here if creature.footprint == aim.source]
        return makers[:1] or [_standing_in(fight, aim.source)]
    if not aim.at or area.shape is Shape.SQUARE:
        return []
    origin = Origin(aim.at, aim.corner, aim.z + board.floor(aim.at) // FEET)
    around = (at_height(board, Space(*at), origin.z) for at in first_squares(board, origin))
    return [_standing_in(fight, space) for space in around]


def _standing_in(fight: Situation, space: Space) -> Creature:
    turn = Turn.fresh(fight.rules.game)
    return Creature(name="origin", space=FEET, reach=0, speed=0, turn=turn).moved_to(space)
