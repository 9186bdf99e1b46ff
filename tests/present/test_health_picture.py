from dataclasses import replace

import pytest
from PIL import ImageChops

from bot.present.picture import compose, draw_map
from bot.rules.model.board import Board
from bot.rules.model.creature import Riding
from bot.rules.model.grid import Square
from tests.present.test_picture import assert_all_differ_in_grey, creature, patch, sketch

STATES = {
    "unhurt": {},
    "hurt": {"wounds": 9},
    "bloodied": {"wounds": 10},
    "down": {"wounds": 21, "conditions": ("dying",)},
    "dead": {"wounds": 40, "conditions": ("dead",)},
}


def orc(at="C3", state="unhurt", name="Orc", **more):
    return creature(name, at, side="foes", max_hp=20, **STATES[state] | more)


@pytest.mark.parametrize("across", [6, 20, 32])
def test_the_states_differ_in_grey_in_a_crowd_at_the_width_of_a_phone(across):
    board = Board.blank(across, 6)
    crowd = [
        orc(str(Square(n % 3 + 1, n // 3 + 1)), "hurt", f"Rat {n}") for n in range(9) if n != 4
    ]
    patches = {}
    for state in STATES:
        drawn = sketch(orc(state=state), *crowd, board=board, area=board.area)
        square = patch(drawn, "C3")
        side = square.width * 400 // compose(drawn, {}).width
        patches[state] = square.resize((side, side))
    assert_all_differ_in_grey(patches)


@pytest.mark.parametrize("state", ["hurt", "bloodied", "down", "dead"])
def test_a_state_is_in_the_key_and_the_alt_text(state):
    drawn = sketch(orc(state=state))
    assert f"{state}) at C3" in draw_map(drawn, {}).alt
    assert compose(drawn, {}).height > compose(sketch(orc()), {}).height


def test_only_the_word_is_drawn():
    assert draw_map(sketch(orc(wounds=10)), {}) == draw_map(sketch(orc(wounds=19)), {})
    assert draw_map(sketch(orc()), {}) == draw_map(sketch(orc().but(max_hp=None)), {})


@pytest.mark.parametrize("size", ["medium", "large"])
@pytest.mark.parametrize("corpse_size", ["tiny", "medium", "large"])
def test_the_dead_take_no_room_from_the_living(size, corpse_size):
    living, dead = orc(state="hurt", size=size), orc(state="dead", name="Wolf", size=corpse_size)
    alone = patch(sketch(living), "C3")
    middle = (20, 4, alone.width - 12, alone.height - 12)
    for pile in ((living, dead), (dead, living)):
        assert not ImageChops.difference(alone, patch(sketch(*pile), "C3")).crop(middle).getbbox()
        assert "Orc (foes, hurt) at C3" in (alt := draw_map(sketch(*pile), {}).alt)
        assert alt.index("Orc") < alt.index("Wolf (dead)")


def test_a_rider_and_its_mount_each_show_their_bar():
    horse = orc(name="Horse", size="large")
    pairs = [(mount, rider) for mount in (9, 10) for rider in (9, 10)]
    drawn = (sketch(horse.but(wounds=a), orc(wounds=b, riding=Riding(1, 2))) for a, b in pairs)
    assert len({patch(it, "C3").tobytes() + patch(it, "D3").tobytes() for it in drawn}) == 4


def test_a_hidden_corpse_is_marked_for_the_gm():
    drawn = replace(sketch(orc(state="dead", hidden=True)), for_gm=True)
    assert "Orc (dead, unseen)" in draw_map(drawn, {}).alt


def test_with_no_hit_points_on_the_map_the_dead_are_only_helpless():
    dead, held = (creature("Orc", "C3", conditions=(name,)) for name in ("dead", "paralyzed"))
    assert draw_map(sketch(dead), {}) == draw_map(sketch(held), {})
