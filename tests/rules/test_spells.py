import pytest

from bot.rules.areas.shapes import MAX_FEET
from bot.rules.areas.spells import SPELLS, Anchor, Roll
from bot.rules.model.area import AreaEffect, Shape, When
from bot.rules.model.traits import Condition
from bot.rules.refusal import Refusal
from bot.rules.words import pick


@pytest.mark.parametrize("spell", SPELLS.values(), ids=SPELLS)
def test_a_row_is_consistent(spell):
    assert spell.feet in range(5, MAX_FEET + 1, 5)
    assert (AreaEffect.CHECK in spell.effects) == (spell.check is not None)
    asks_again = spell.save and spell.save.when != (When.LANDS,)
    if spell.effects or asks_again or (spell.affliction and spell.affliction.only_inside):
        assert spell.lasts
    if spell.shape in (Shape.CONE, Shape.LINE):
        assert spell.anchor is Anchor.CASTER
    moves = spell.anchor in (Anchor.FOLLOWS_CASTER, Anchor.POINT_OR_CREATURE)
    assert moves == (spell.shape is Shape.EMANATION)
    if spell.escape:
        assert spell.affliction.only_inside
    if spell.affliction and spell.affliction.condition in list(Condition):
        assert isinstance(spell.affliction.condition, Condition)


@pytest.mark.parametrize(
    ("name", "shape", "feet", "rounds_at_5th"),
    [
        ("fireball", "spread", 20, None),
        ("burning hands", "cone", 15, None),
        ("color spray", "cone", 15, None),
        ("cone of cold", "cone", 60, None),
        ("lightning bolt", "line", 120, None),
        ("entangle", "spread", 40, 50),
        ("web", "spread", 20, 500),
        ("grease", "square", 10, 50),
        ("black tentacles", "spread", 20, 5),
        ("fog cloud", "spread", 20, 500),
        ("obscuring mist", "spread", 20, 50),
        ("stinking cloud", "spread", 20, 5),
        ("darkness", "emanation", 20, 50),
        ("silence", "emanation", 20, 5),
    ],
)
def test_a_spell_has_the_books_figures(name, shape, feet, rounds_at_5th):
    spell = SPELLS[name]
    assert (spell.shape, spell.feet) == (shape, feet)
    assert (spell.lasts and spell.lasts.rounds(5)) == rounds_at_5th


def test_the_spells_that_hold_a_creature_differ():
    web, entangle, tentacles = (SPELLS[name] for name in ("web", "entangle", "black tentacles"))
    assert (web.affliction.condition, web.escape.standard) == ("grappled", True)
    assert (entangle.affliction.condition, entangle.escape.standard) == ("entangled", False)
    assert When.CASTER_ENDS in entangle.save.when
    assert (tentacles.save.roll, tentacles.escape.dc.at(7)) == (Roll.CMD, 22)


def test_a_spell_is_found_however_it_is_typed():
    assert pick(" Cone-of  COLD", SPELLS, "spell") is SPELLS["cone of cold"]
    with pytest.raises(Refusal, match="Did you mean color spray"):
        pick("colour spray", SPELLS, "spell")
