"""Damage of mixed kinds, which the slow referee's weapons do not have."""

import pytest

from bot.formats.dice import read_dice
from bot.rules.actions.intents import Attack
from bot.rules.actions.wounding import ChangeHp
from bot.rules.play import apply
from tests.rules.random_fights import SteadyDice
from tests.rules.scenes import fight, foe, hero


@pytest.mark.parametrize(
    ("damage", "conditions", "lost"),
    [
        ("1d8+2 plus 1d6 nonlethal", [], (6, 3)),
        ("1d4-3 plus 1d6 fire", [], (3, 1)),
        ("1d4 nonlethal plus 1d6 fire", ["sickened"], (3, 1)),
    ],
)
def test_only_the_nonlethal_part_of_a_blow_is_nonlethal(damage, conditions, lost):
    armed = hero("A1", weapons=f"club +9 ({damage})", conditions=conditions)
    encounter = fight(armed, foe("Orc", "B1", hp=30, ac=10), size="4x4")
    orc = apply(encounter, Attack(who=1), SteadyDice(10, "")).encounter.by_id[2]
    assert (orc.wounds, orc.nonlethal) == lost


def test_what_no_weapon_can_hurt_is_still_crushed_by_a_spell():
    bees = foe("Bees", "B1", hp=30, ac=10, immune=["weapon damage"])
    encounter, dice = fight(hero("A1", weapons="club +9 (7)"), bees, size="4x4"), SteadyDice(10, "")
    assert apply(encounter, Attack(who=1), dice).encounter.by_id[2].wounds == 0
    hail = ChangeHp(who=[2], dice=read_dice("7 bludgeoning"))
    assert apply(encounter, hail, dice).encounter.by_id[2].wounds == 7
