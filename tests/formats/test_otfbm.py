import pytest
from hypothesis import given

from bot.formats.otfbm import read_otfbm
from bot.formats.scene_file import scene_from_table
from bot.rules.refusal import Refusal
from tests.formats.inputs import answer, mangled, quick

FIGHT = "8x5/E3Lr-Ogre/a1b-Zo%C3%AB_Ash~abc12/_B2G2-dG5/a4b5$po/c1$tr/*fA1G5/*c20rd2/@dc60?bg=x"


def read(path):
    return read_otfbm(f"https://otfbm.io/{path}")


def test_a_whole_fight():
    imported = read(FIGHT)
    assert imported.scene == scene_from_table(
        {
            "map": "........\n" * 3 + "__......\n" * 2,
            "walls": ["B2:F2 north", "G2:G4 west"],
            "doors": ["G3 west"],
            "fog": ["H1:H5"],
            "creatures": [
                {"name": "Ogre", "at": "E3", "size": "large", "side": "foes"},
                {"name": "Zoë Ash", "at": "A1"},
            ],
        }
    )
    assert imported.draft
    for said in ("sees them: C1", "“*c20rd2” and “@dc60”", "background is not", "pictures are not"):
        assert said in " ".join(imported.notes)


@pytest.mark.parametrize(
    ("path", "size"),
    [("", (10, 10)), ("M3:Q6", (17, 6)), ("M3:5x4", (17, 6)), ("2x2/E5H", (7, 7))],
)
def test_the_map_holds_the_view_and_everything_drawn(path, size):
    board = read(path).scene.board
    assert (board.width, board.height) == size


@pytest.mark.parametrize(
    ("flags", "size"),
    [("G", "medium"), ("gy", "medium"), ("GR", "gargantuan"), ("S~f00", "small"), ("pkT", "tiny")],
)
def test_sizes_and_colours(flags, size):
    assert read(f"A1{flags}-Orc").scene.creatures[0].size == size


def test_every_token_gets_its_own_name():
    imported = read("A1-Orc/B1-orc/C1")
    assert [creature.name for creature in imported.scene.creatures] == ["Orc", "orc 2", "Token C1"]
    assert "read as foes" in " ".join(imported.notes)


@pytest.mark.parametrize(
    ("walls", "kinds"),
    [
        ("_A2-oC2", ["open door", "wall"]),
        ("_A2-bC2", ["door", "door"]),
        ("_A2-sB2_D2E2", ["secret door", "wall"]),
        ("_-cbA2B2-c~ff0000C2-cpkD2", ["wall"] * 3),
    ],
)
def test_doors_and_paint(walls, kinds):
    assert sorted(kind for _, kind in read(walls).scene.board.edges()) == kinds


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("https://example.com/10x10", "not an OTFBM map"),
        ("<otfbm.io/300x300>", "200x200"),
        ("otfbm.io/" + "A1/" * 201, "200 tokens"),
        ("otfbm.io/" + "_" * 30_000, "characters long"),
    ],
    ids=range(4),
)
def test_a_bad_url_is_explained(url, message):
    with pytest.raises(Refusal, match=message):
        read_otfbm(url)


@quick
@given(mangled(FIGHT))
def test_any_url_is_read_or_refused(path):
    answer(read, path)
