"""Sight, locks, lights and floors in the picture."""

import io
import itertools

import pytest
from PIL import Image, ImageStat

from bot.formats.scene_file import scene_from_table
from bot.present.picture import draw_map
from bot.present.picture.colours import palette
from bot.present.picture.layout import Layout, crop_of
from bot.present.sketch import Sketch
from bot.rules.model.encounter import Situation
from bot.rules.model.fog import Fog, lay_fog
from bot.rules.model.grid import Space, read_square
from bot.rules.model.sight import LastSeen, Seen
from tests.present.test_picture import encoded, noise, patch

ROOMS = {"map": "#########\n#.......#\n#.......#\n#########", "fog": "G1:I4", "sight": True}


def drawn(for_gm=False, in_sight="A1:C4", marks=(), background=None, **keys):
    """The true board goes in, so that the picture itself has to keep its secrets."""
    scene = scene_from_table(ROOMS | keys)
    board = lay_fog(scene.board, scene.fog).but(background=background)
    seen = Seen(squares=Fog().with_squares(board.read_squares(in_sight)), marks=marks)
    return Sketch(Situation(**dict(scene.but(board=board)), seen=seen), for_gm=for_gm)


@pytest.mark.parametrize("for_gm", [False, True])
def test_what_is_known_of_a_square_shows_in_its_brightness(for_gm):
    sketch = drawn(for_gm)
    saved, layout = Image.open(io.BytesIO(draw_map(sketch, {}).data)), Layout.of(crop_of(sketch))
    squares = ["B2", "E2", "H2"] if for_gm else ["B2", "E2", "H2", "B1"]
    boxes = (layout.box(Space(*read_square(name))) for name in squares)
    greys = [ImageStat.Stat(saved.convert("L").crop(box)).median[0] for box in boxes]
    assert min(abs(a - b) for a, b in itertools.combinations(greys, 2)) > 45


@pytest.mark.parametrize("kinds", list(itertools.product([False, True], repeat=4)), ids=str)
def test_every_palette_fits_a_png(kinds):
    assert len(palette(*kinds).channels) <= 3 * 256


def test_rock_has_a_wall_where_it_meets_the_floor():
    assert patch(drawn(), "B2") == patch(drawn(walls="B2 north, B2 west"), "B2")
    assert patch(drawn(), "B2") != patch(drawn(map=("." * 9 + "\n") * 4), "B2")


@pytest.mark.parametrize("background", [None, "photo"])
@pytest.mark.parametrize(
    "secret",
    [
        {"map": "#########\n#.....#.#\n#.....#w#\n######...", "doors": "B2 east"},
        {"floors": {"G2:H3": 10}, "doors": "B2 east"},
        {"lamps": [{"at": "G2"}], "doors": "B2 east"},
        {"notes": [{"at": "B3", "text": "Gold"}], "doors": "B2 east"},
        {"locked_doors": "B2 east"},
    ],
    ids=lambda keys: next(iter(keys)),
)
def test_only_a_gm_sees(secret, background):
    pictures = {"photo": encoded(noise(180, 80))}
    for for_gm in (False, True):
        plain, other = (
            draw_map(drawn(for_gm, background=background, **keys), pictures)
            for keys in ({"doors": "B2 east"}, secret)
        )
        assert (plain == other) is not for_gm


def test_a_foe_leaves_a_mark_with_its_name():
    marked = drawn(marks=[LastSeen(who=1, name="Orc", side="foes", space=Space(4, 1))])
    assert patch(marked, "E2") != patch(drawn(), "E2")
    assert draw_map(marked, {}).alt.endswith("Orc last seen at E2.")


def test_a_ledge_lies_on_its_lower_side_and_a_climb_differs_from_a_hop():
    lower = [patch(drawn(floors={"C2:F3": feet}), "B2").tobytes() for feet in (0, 5, 10, -5)]
    assert len(set(lower[:3])) == 3
    assert lower[3] == lower[0]


def test_a_floor_has_its_height_written_on_it():
    high, higher = (drawn(floors={"C2": feet}, creatures=[ELF]) for feet in (10, 15))
    assert draw_map(high, {}).data != draw_map(higher, {}).data
    assert "Elf (party, on a floor at +10 ft) at C2" in draw_map(high, {}).alt


ELF = {"name": "Elf", "at": "C2"}


@pytest.mark.parametrize("creatures", [[], [{"name": "Elf", "at": "AE31"}]])
def test_the_crop_takes_in_the_room_and_little_of_the_unexplored(creatures):
    fog = "A1:BH24 A38:BH60 A25:X37 AL25:BH37"
    sketch = drawn(map=("." * 60 + "\n") * 60, fog=fog, creatures=creatures)
    assert str(crop_of(sketch)) == "U21:AN40"
