"""Who is in a fight, and who is too far off to be waited for."""

from collections.abc import Sequence

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.sheet import NEUTRAL
from bot.rules.position.lookout import is_lookout
from bot.rules.position.stairwells import feet_apart
from bot.rules.position.stealth import notices
from bot.rules.position.view import is_in_the_open, sees
from bot.rules.position.watching import in_sighting_line, is_still_a_foe

FIGHT_FEET = 100


def could_take_part(fight: Encounter, creature: Creature) -> bool:
    """The dead, bystanders and foes who are under fog never do."""
    if creature.dead or is_lookout(creature):
        return not creature.dead
    layers = fight.storeys_by_id[fight.storey_of(creature)].layers or fight
    explored = not layers.fog.covers(creature.footprint) or is_in_the_open(fight, creature)
    return creature.side != NEUTRAL and explored


def is_within_earshot(fight: Encounter, one: Creature, other: Creature) -> bool:
    feet = feet_apart(fight, one.footprint, other.footprint)
    return feet is not None and feet <= FIGHT_FEET


def is_near(fight: Encounter, one: Creature, other: Creature) -> bool:
    """Whether two creatures are within earshot, or not far and with a line to each other."""
    if is_within_earshot(fight, one, other):
        return True
    layers = fight.storeys_by_id[fight.storey_of(one)].layers or fight
    spaces = one.footprint.on_storey(0), other.footprint.on_storey(0)
    return one.away == other.away and in_sighting_line(layers.board, *spaces)


def is_drawn_in(fight: Encounter, creature: Creature, fighter: Creature) -> bool:
    """A friend must be heard, and an enemy need only be in its line."""
    near = is_within_earshot if is_lookout(creature) == is_lookout(fighter) else is_near
    return near(fight, creature, fighter)


def fighters(fight: Encounter) -> set[int]:
    """Those whom a new fight takes in. Only the foes in sight say where it is."""
    able = [creature for creature in fight.creatures if could_take_part(fight, creature)]
    party = list(filter(is_lookout, able))
    foes = [creature for creature in able if is_still_a_foe(creature) and sees(fight, creature)]

    def joins(creature: Creature, others: Sequence[Creature]) -> bool:
        heard = any(is_within_earshot(fight, creature, other) for other in others)  # It is cheap.
        return heard or any(is_drawn_in(fight, creature, other) for other in others)

    foes = [foe for foe in foes if joins(foe, party)]
    core = [*(member for member in party if joins(member, foes)), *foes]
    return {creature.id for creature in able if not core or joins(creature, core)}


def caught_unawares(fight: Encounter) -> list[Creature]:
    """Those of the party who have noticed none of the ambushers who are about them."""
    party = list(filter(is_lookout, fight.creatures))
    foes = list(filter(is_still_a_foe, fight.creatures))
    if any(sees(fight, foe) and foe.id not in fight.ambushers for foe in foes):
        return []
    about = {
        member.id: [f for f in foes if f.id in fight.ambushers and is_near(fight, member, f)]
        for member in party
    }
    unaware = (c for c in party if not any(notices(fight, c, foe) for foe in about[c.id]))
    return [member for member in unaware if about[member.id]]
