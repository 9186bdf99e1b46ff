"""A creature that goes from one game to another."""

from collections.abc import Iterable
from itertools import chain

from bot.rules.combat.wounds import in_its_new_state, state_of
from bot.rules.games.game import Game
from bot.rules.games.stored import PLAYED
from bot.rules.model.creature import Creature
from bot.rules.model.strike import DeathSaves
from bot.rules.model.traits import Condition


def in_game(creature: Creature, game: Game, surprise: bool = False) -> Creature:
    """It keeps all its figures, but for a reach that only came with its size."""
    if creature.turn.game is game:
        return creature
    old, new = creature.turn.game, creature.but(turn=creature.turn.in_game(game, surprise))
    usual = creature.reach == old.moving.usual_reach(creature.size)
    if usual and not any(weapon.feet for weapon in creature.weapons):
        new = new.but(reach=game.moving.usual_reach(creature.size))
    if creature.max_hp and state_of(creature) is Condition.DEAD:  # No other count revives it.
        new = new.but(wounds=max(new.wounds, creature.max_hp + 100), death_saves=DeathSaves(0, 3))
    return in_its_new_state(creature, new)


def idle_figures(creatures: Iterable[Creature], game: Game) -> list[str]:
    """The fields and feats that some creatures have on file, and that a game does not read."""
    fields, creatures = Creature.model_fields, list(creatures)
    others = dict.fromkeys(name for other in PLAYED for name in other.figures)
    idle = [
        name
        for name in others
        if name not in game.figures
        if any(getattr(c, name) != fields[name].get_default() for c in creatures)
    ]
    abilities = ((f for f in c.feats if f not in game.feats) for c in creatures)
    skills = ((s for s in c.skills if s not in game.skills) for c in creatures)
    return [*idle, *dict.fromkeys(chain(*abilities, *skills))]
