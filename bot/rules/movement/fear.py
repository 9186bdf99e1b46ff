"""In some games, the frightened cannot choose to go nearer to what they fear."""

from collections.abc import Sequence

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import Space
from bot.rules.model.traits import Condition
from bot.rules.refusal import Code, Forbidden


def shunned_by(known: Situation, mover: Creature) -> list[Creature]:
    """Those whom it or its rider fears, of the living whose places are known."""
    if not known.rules.game.moving.fear_keeps_away:
        return []
    rider = known.rider_of(mover)
    ids = mover.fears | rider.fears if rider else mover.fears
    return [c for c in known.here if c.id in ids and not c.dead] if ids else []


def approached(shunned: Sequence[Creature], here: Space, there: Space) -> Creature | None:
    """One of them to whom the second space is nearer than the first."""
    for other in shunned:
        feet_between = other.turn.game.measure.feet_between
        if feet_between(there, other.footprint) < feet_between(here, other.footprint):
            return other
    return None


def too_afraid(mover: Creature, other: Creature) -> Forbidden:
    return Forbidden(
        Code.ACTION_BARRED,
        mover.name,
        other=other.name,
        here=mover.at,
        condition=Condition.FRIGHTENED,
    )


def check_no_nearer(
    shunned: Sequence[Creature], mover: Creature, here: Space, there: Space
) -> None:
    if other := approached(shunned, here, there):
        raise too_afraid(mover, other)
