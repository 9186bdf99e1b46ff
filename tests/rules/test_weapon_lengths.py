"""A creature with several weapons strikes only with those that get to its target."""

import pytest

from bot.rules.actions.intents import Act, Attack
from bot.rules.model.actions import Action
from bot.rules.model.strike import Swing
from bot.rules.play import apply
from bot.rules.refusal import Code, Forbidden
from tests.rules.random_fights import SteadyDice
from tests.rules.scenes import fight, foe, hero

SPEAR_AND_BITE = "longspear +5 (1d8), bite +2 (1d4)"


def facing(weapons, at):
    return fight(foe("Gnoll", "A1", weapons=weapons), hero(at, hp=90, ac=10), size="26x2")


def weapons_used(encounter, intent):
    after = apply(encounter, intent, SteadyDice(10, "")).encounter
    return [strike.weapon for strike in after.records[0].strikes]


@pytest.mark.parametrize(
    ("weapons", "at", "used"),
    [
        ("dagger +5 (1d4), longspear +5 (1d8)", "B1", ["dagger"]),
        (SPEAR_AND_BITE, "B1", ["bite"]),
        (SPEAR_AND_BITE, "C1", ["longspear"]),
        ("sling +5 (1d4), shuriken +5 (1d2)", "K1", ["sling", "shuriken"]),
        ("sling +5 (1d4), shuriken +5 (1d2)", "L1", ["sling"]),
    ],
)
def test_a_full_attack_leaves_out_what_cannot_get_there(weapons, at, used):
    assert weapons_used(facing(weapons, at), Attack(who=1, swing=Swing(full=True))) == used


@pytest.mark.parametrize(("at", "weapon"), [("B1", "bite"), ("C1", "longspear")])
@pytest.mark.parametrize("intent", [Attack(who=1), Act(who=2, action=Action.CAST)])
def test_one_blow_is_with_the_weapon_that_suits_the_distance(at, weapon, intent):
    assert weapons_used(facing(SPEAR_AND_BITE, at), intent) == [weapon]


def test_a_weapon_that_is_named_is_not_swapped_for_another():
    encounter = facing(SPEAR_AND_BITE, "B1")
    swing = Swing(weapon=encounter.by_id[1].weapons[0])
    with pytest.raises(Forbidden) as refused:
        weapons_used(encounter, Attack(who=1, swing=swing))
    assert refused.value.code is Code.BEYOND_REACH
