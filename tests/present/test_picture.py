import io
import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.formats.picture_decoding import background_of_map
from bot.present.picture import clear_caches, compose, draw_map, monograms
from bot.present.picture.cache import LAYERS, kept_in
from bot.present.picture.layout import Box, Layout, crop_of
from bot.present.picture.names import Roster
from bot.present.picture.terrain import tile
from bot.present.sketch import RoutePoint, Shade, Sketch
from bot.rules.model.board import DERIVED, Board, EdgeKind, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Edge, Level, Space, Square, read_square
from bot.rules.model.scene import Scene

DRAWN = [kind for kind in Terrain if kind is Terrain.FOG or not kind & DERIVED]


def creature(name, at, **figures):
    return Creature(name=name, at=read_square(at), **figures)


def sketch(*creatures, board=None, **options):
    numbered = tuple(it.but(id=number) for number, it in enumerate(creatures, 1))
    return Sketch(Scene(board=board or Board.blank(6, 5), creatures=numbered), **options)


def route(squares, size=1):
    spaces = (Space(*read_square(name), size, size) for name in squares.split())
    return tuple(RoutePoint(space, 5 * step) for step, space in enumerate(spaces))


def encoded(image, kind="PNG"):
    data = io.BytesIO()
    image.save(data, kind)
    return data.getvalue()


def noise(width, height, seed=0):
    return Image.frombytes(
        "RGB", (width, height), random.Random(seed).randbytes(3 * width * height)
    )


def patch(drawn, square, pictures=None):
    """One square of the picture."""
    box = Layout.of(crop_of(drawn)).box(Space(*read_square(square)))
    return compose(drawn, pictures or {}).crop(box)


def assert_all_differ_in_grey(images):
    """Each is stretched to full contrast first, so that a mere tint does not count."""
    greys = {}
    for name, image in images.items():
        grey = image.convert("L").resize((26, 26), Image.Resampling.BOX)
        low, high = grey.getextrema()
        greys[name] = grey.point([255 * (v - low) // max(1, high - low) for v in range(256)])
    for a, b in itertools.combinations(greys, 2):
        assert ImageStat.Stat(ImageChops.difference(greys[a], greys[b])).mean[0] > 4, (a, b)


ROGUE = creature("Rogue", "C3")


class TestCrop:
    def test_a_small_map_is_shown_whole(self):
        assert crop_of(sketch(ROGUE, board=Board.blank(20, 20))) == Space(0, 0, 20, 20)

    def test_a_big_map_is_cropped_to_the_fight_with_a_margin(self):
        drawn = sketch(
            creature("Ogre", "AO41", size="large"),
            board=Board.blank(100, 100),
            route=route("AK40 AL41"),
            shades={Shade.MOVE: frozenset({read_square("AO55")})},
        )
        assert str(crop_of(drawn)) == "AG37:AR60"

    def test_a_small_move_keeps_the_crop(self):
        board = Board.blank(60, 60)
        crops = {crop_of(sketch(creature("Rogue", at), board=board)) for at in ("W23", "X24")}
        assert len(crops) == 1

    def test_a_crop_stays_on_the_map_and_holds_the_creature(self):
        board = Board.blank(23, 37)
        for square in board.area.squares:
            crop = crop_of(sketch(ROGUE.but(at=square), board=board))
            assert board.holds(crop)
            assert crop.overlaps(Space(*square))

    def test_creatures_far_from_the_subject_are_left_out_and_the_alt_text_says_so(self):
        drawn = sketch(ROGUE, creature("Orc", "GR200"), board=Board.blank(200, 200), focus=1)
        assert crop_of(drawn) == Space(0, 0, 12, 12)
        assert draw_map(drawn, {}).alt.endswith("1 creature outside the picture.")

    @pytest.mark.parametrize("side", [20, 40])
    def test_a_melee_is_shown_close_up(self, side):
        def crop(*others, **options):
            cast = creature("Rogue", "H8"), creature("Wizard", f"T{side}"), *others
            return crop_of(sketch(*cast, board=Board.blank(side, side), **options))

        orc, legs = creature("Orc", "I9", side="foes"), route("D8 E8 F8 G8 H8")
        trail = tuple(leg.space for leg in legs)
        assert str(crop(orc, focus=1, route=legs)) == str(crop(orc, trails=(trail,))) == "A5:L16"
        assert crop(orc, focus=1).h == 12
        wide = [
            crop(orc),
            crop(orc.but(side="party"), focus=1),
            crop(orc.but(at=read_square("L8")), focus=1),
            crop(orc, focus=1, shades={Shade.MOVE: frozenset({read_square("H7")})}),
        ]
        assert all(each.overlaps(Space(19, side - 1)) for each in wide)

    def test_an_area_is_obeyed_as_far_as_the_map_goes(self):
        assert crop_of(sketch(ROGUE, area=Space(4, 3, 9, 9))) == Space(4, 3, 2, 2)

    def test_what_lies_outside_an_area_leaves_no_trace(self):
        area = Space(0, 0, 2, 2)
        busy = sketch(
            creature("Rogue", "E4"),
            board=Board.blank(6, 5).with_terrain({Square(2, 0): Terrain.WATER}),
            area=area,
            route=route("C3 D3 E4"),
            provoked=(Square(2, 2),),
            refused=Square(2, 1),
            shades={Shade.MOVE: frozenset({Square(2, 0)})},
            labels={Square(2, 0): "5"},
        )
        assert draw_map(busy, {}).data == draw_map(sketch(area=area), {}).data

    @pytest.mark.parametrize("side", [1, 14, 30, 60, 200])
    def test_coordinates_are_at_least_nine_pixels_high_on_a_phone(self, side):
        layout = Layout.of(Space(0, 0, side, side))
        assert layout.lettering * 400 / layout.width >= 9


class TestSameness:
    @pytest.mark.parametrize("background", [None, "photo"])
    def test_equal_sketches_give_equal_bytes_whatever_is_cached(self, background):
        board = Board.blank(6, 5).with_terrain({Square(1, 1): Terrain.FOG})
        pictures = {"photo": encoded(noise(120, 100))}
        moved = sketch(ROGUE, board=board.but(background=background), route=route("A3 B3 C3"))
        sketches = [moved, replace(moved, for_gm=True, focus=1), replace(moved, planned=True)]
        alone = []
        for each in sketches:
            clear_caches()
            alone.append(draw_map(each, pictures))
        clear_caches()
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(lambda it: draw_map(it, pictures), sketches * 3)) == alone * 3

    def test_a_cache_keeps_no_more_than_its_bytes(self):
        made = []

        @kept_in(LAYERS)
        def make(name, share):
            made.append(name)
            return bytes(int(LAYERS.maxsize * share))

        for name in ("old", "new", "huge", "new", "huge", "old"):
            make(name, 2 if name == "huge" else 0.6)
        assert made == ["old", "new", "huge", "huge", "old"]

    def test_the_fixed_palette_is_close_to_the_drawing(self):
        board = Board.blank(6, 5).with_terrain(
            dict(zip(Space(0, 0, 6, 2).squares, DRAWN, strict=True))
        )
        drawn = sketch(ROGUE, board=board, focus=1, route=route("A3 B3 C3"))
        saved = Image.open(io.BytesIO(draw_map(drawn, {}).data))
        error = ImageChops.difference(saved.convert("RGB"), compose(drawn, {}))
        assert max(ImageStat.Stat(error).mean) < 2


class TestSecrets:
    @pytest.mark.parametrize("cell", [7, 300])
    def test_nothing_of_the_background_under_fog_reaches_players(self, cell):
        fog = dict.fromkeys(Space(1, 0, 2, 1).squares, Terrain.FOG)
        board = Board.blank(4, 2).with_terrain(fog)
        plain = noise(4 * cell, 2 * cell)
        marked = plain.copy()
        marked.paste("red", (cell, 0, 3 * cell, cell))
        pictures = {f"plain {cell}": encoded(plain), f"marked {cell}": encoded(marked)}

        def seen(for_gm):
            boards = (board.but(background=digest) for digest in pictures)
            return {draw_map(sketch(board=it, for_gm=for_gm), pictures) for it in boards}

        assert len(seen(for_gm=True)) == 2
        assert len(seen(for_gm=False)) == 1

    @pytest.mark.parametrize("cell", [13, 50, 70, 140, 256])
    def test_storing_a_background_smears_nothing_out_from_under_the_fog(self, cell):
        board = Board.blank(3, 2).with_terrain({Square(1, 0): Terrain.FOG})
        plain = noise(3 * cell, 2 * cell)
        marked = plain.copy()
        marked.paste("red", (cell, 0, 2 * cell, cell))
        first, second = (
            draw_map(sketch(board=board.but(background=it.digest)), {it.digest: it.data})
            for it in (background_of_map(encoded(each), 3, 2) for each in (plain, marked))
        )
        assert first == second

    def test_only_the_gm_sees_terrain_and_edges_under_fog(self):
        blank = Board.blank(6, 5).with_terrain(dict.fromkeys(Space(0, 0, 2).squares, Terrain.FOG))
        full = blank.with_terrain({Square(0, 0): Terrain.FOG | Terrain.PIT})
        full = full.with_edges({Edge(1, 0, True): EdgeKind.DOOR})
        assert draw_map(sketch(board=full), {}) == draw_map(sketch(board=blank), {})
        assert "pit, fog and door" in draw_map(sketch(board=full, for_gm=True), {}).alt

    @pytest.mark.parametrize("for_gm", [False, True])
    def test_a_secret_door_is_a_wall_to_all_but_the_gm(self, for_gm):
        wall, door = (
            sketch(board=Board.blank(6, 5).with_edges({Edge(2, 2, True): kind}), for_gm=for_gm)
            for kind in (EdgeKind.WALL, EdgeKind.SECRET_DOOR)
        )
        assert (draw_map(wall, {}) == draw_map(door, {})) is not for_gm

    @pytest.mark.parametrize("figures", [{"hidden": True}, {"conditions": ("invisible",)}])
    def test_the_gm_sees_which_creatures_are_unseen(self, figures):
        unseen = sketch(creature("Rogue", "C3", **figures), for_gm=True)
        assert patch(unseen, "C3") != patch(sketch(ROGUE, for_gm=True), "C3")


class TestTellingApart:
    def test_kinds_of_terrain_differ_without_colour(self):
        assert_all_differ_in_grey({kind: tile(kind.value, 60) for kind in (Terrain.OPEN, *DRAWN)})

    def test_no_kind_of_terrain_hides_another(self):
        mixtures = [a | b for a, b in itertools.combinations_with_replacement(DRAWN, 2)]
        tiles = {tile(flags.value, 36, True).convert("L").tobytes() for flags in mixtures}
        assert len(tiles) == len(mixtures)

    def test_edges_differ_without_colour(self):
        def edge(kind):
            board = Board.blank(6, 5).with_edges({Edge(2, 2, True): kind})
            drawn = sketch(board=board, for_gm=True)
            x, y = Layout.of(crop_of(drawn)).corner(2, 2)
            return compose(drawn, {}).crop((x - 24, y, x + 24, y + 72))

        assert_all_differ_in_grey({kind: edge(kind) for kind in EdgeKind})

    def test_shades_differ_without_colour(self):
        shaded = {shade: sketch(shades={shade: frozenset({Square(2, 2)})}) for shade in Shade}
        assert_all_differ_in_grey({shade: patch(it, "C3") for shade, it in shaded.items()})

    def test_sides_differ_without_colour(self):
        sides = ("party", "foes", "neutral", "cult")
        assert_all_differ_in_grey({it: patch(sketch(ROGUE.but(side=it)), "C3") for it in sides})

    def test_each_state_of_a_creature_shows(self):
        states = [{}, {"height": 10}, {"height": 20}, {"underground": True}]
        states += [{"conditions": (name,)} for name in ("prone", "dying")]
        sketches = [sketch(creature("Rogue", "C3", **state)) for state in states]
        sketches.append(sketch(ROGUE, focus=1))
        assert len({patch(it, "C3").tobytes() for it in sketches}) == len(sketches)

    def test_a_squeezing_creature_is_drawn_in_the_squares_it_fills(self):
        drawn = sketch(creature("Ogre", "B2", size="large", squeezed=(1, 2)))
        assert patch(drawn, "B3") != patch(sketch(), "B3")
        assert patch(drawn, "C2") == patch(sketch(), "C2")

    @pytest.mark.parametrize("count", [2, 3, 5])
    def test_every_creature_in_a_shared_square_shows(self, count):
        rats = [creature(f"Rat {number}", "C3", size="tiny") for number in range(count)]
        crowd = [*rats, creature("Ogre", "B2", size="large")]
        before = compose(sketch(*crowd), {})
        for index, it in enumerate(crowd):
            changed = [*crowd[:index], it.but(side="foes"), *crowd[index + 1 :]]
            assert compose(sketch(*changed), {}) != before

    @pytest.mark.parametrize(("size", "across"), [("medium", 1), ("large", 2)])
    def test_a_rider_and_its_mount_both_show(self, size, across):
        pair = [creature("Pip", "C3", riding=(2, across)), creature("Dog", "C3", size=size)]
        before = draw_map(sketch(*pair), {})
        assert "Pip (party, riding Dog) at C3" in before.alt
        for index, it in enumerate(pair):
            changed = [*pair[:index], it.but(name="Max"), *pair[index + 1 :]]
            assert draw_map(sketch(*changed), {}).data != before.data

    def test_the_key_takes_room_only_when_there_is_something_to_explain(self):
        wet = sketch(board=Board.blank(6, 5).with_terrain({Square(0, 0): Terrain.WATER}))
        assert compose(sketch(), {}).height == Layout.of(Space(0, 0, 6, 5)).height
        assert compose(wet, {}).height > compose(sketch(), {}).height


class TestPins:
    @pytest.mark.parametrize("side", [6, 14, 24])
    @pytest.mark.parametrize("seed", range(4))
    def test_no_badge_covers_another_or_a_name(self, monkeypatch, side, seed):
        dice, boxes = random.Random(seed), []

        def note(image, sprite, x, y):
            boxes.append(Box.around(x, y, sprite.width - 2, sprite.height - 2))

        monkeypatch.setattr("bot.present.picture.pinboard.stamp", note)
        monkeypatch.setattr("bot.present.picture.badges.stamp", note)
        crowd = [
            creature(f"Goblin {n}", at, height=dice.choice([0, 10]), conditions=("prone",))
            for n, at in enumerate(dice.sample(["B2", "C2", "D2", "B3", "D3", "C4", "D4"], 5))
        ]
        board, provoked = Board.blank(side, side), (Square(2, 2), crowd[0].at)
        compose(sketch(*crowd, board=board, area=board.area, provoked=provoked), {})
        aloft = sum(each.height > 0 for each in crowd)
        assert len(boxes) == 2 * len(crowd) + aloft + len(provoked)
        assert not [pair for pair in itertools.combinations(boxes, 2) if pair[0].meets(pair[1])]


class TestNames:
    @pytest.mark.parametrize(
        ("names", "expected"),
        [
            ("Rogue,Goblin 3,Goblin 12", "Ro G3 G12"),
            ("Rogue,Roc,Dire Wolf", "Ro Rc DW"),
            ("Goblin 1,Gnoll 1,Gnoll 2", "Go1 Gn1 Gn2"),
            ("Élodie,Гоблин 3,Guard B", "Él Г3 GB"),
            ("Pony,Роман", "Po Рм"),
            ("竜,鬼,鬼 2", "? ?a 2"),
        ],
    )
    def test_monograms(self, names, expected):
        assert monograms(names.split(",")) == expected.split()

    def test_no_two_monograms_match(self):
        names = ["Orc"] * 60 + ["🐉"] * 60 + ["7", "Orc 7", "Orc #7", "Orc (7)", "O7", "…", "ß"]
        assert len(set(monograms(names))) == len(names)

    def test_a_shortened_name_keeps_its_number_and_suits_no_other_creature(self):
        roster = Roster(["Skeleton Archer 12", "Skeleton Warrior 12", "Hobgoblin 3"])
        archer, warrior, hobgoblin = (list(roster.forms(index)) for index in range(3))
        assert "Archer 12" in archer
        assert not set(archer) & set(warrior)
        assert hobgoblin[-1] == "Hob.3"
        assert all(form.endswith("12") for form in archer + warrior)

    @pytest.mark.parametrize(
        "name", ["竜", "🐉", "مرحبا", "W" * 32, "9" * 32, "a\u0301\u200db", "."]
    )
    def test_any_name_can_be_drawn(self, name):
        drawn = sketch(creature(name, "C3", side=name), labels={Square(0, 0): name})
        assert name.replace("a\u0301", "á") in draw_map(drawn, {}).alt


class TestRoutes:
    def test_the_running_cost_is_written_even_on_a_square_that_provoked(self):
        legs = route("A3 B3 C3")
        cheap = sketch(ROGUE, focus=1, route=legs, provoked=(Square(1, 2),))
        dear = replace(cheap, route=(legs[0], legs[1]._replace(feet=10), legs[2]))
        assert patch(cheap, "B3") != patch(dear, "B3")

    @pytest.mark.parametrize("planned", [False, True])
    def test_no_cost_is_written_on_a_token(self, planned):
        ring = ["C2", "D2", "E2", "C3", "E3", "C4", "D4", "E4"]
        crowd = [creature(f"Orc {n}", at) for n, at in enumerate(ring)]
        legs = route("A3 B3 C3 D3")
        mover = creature("Rogue", "A3" if planned else "D3")
        cheap = sketch(mover, *crowd, focus=1, route=legs, planned=planned)
        dear = replace(cheap, route=tuple(leg._replace(feet=leg.feet + 5) for leg in legs))
        layout = Layout.of(crop_of(cheap))
        changed = ImageChops.difference(compose(cheap, {}), compose(dear, {}))
        assert changed.getbbox()
        assert not any(changed.crop(layout.box(it.footprint)).getbbox() for it in crowd)

    def test_provoked_and_refused_squares_are_marked(self):
        options = [{}, {"provoked": (Square(1, 1),)}, {"refused": Square(1, 1)}]
        assert len({patch(sketch(**it), "B2").tobytes() for it in options}) == 3

    def test_the_ghost_is_at_the_start_or_for_a_plan_at_the_end(self):
        made = sketch(route=route("A1 B1 C1 D1 E1", size=2))
        planned, empty = replace(made, planned=True), sketch()
        assert patch(made, "A2") != patch(empty, "A2")
        assert patch(planned, "F2") != patch(made, "F2")
        assert patch(planned, "A2") != patch(made, "A2")

    def test_rising_straight_up_shows_its_cost(self):
        legs = tuple(RoutePoint(Space(2, 2, level=Level(z)), 10 * z) for z in range(3))
        assert compose(sketch(ROGUE, route=legs), {}) != compose(sketch(ROGUE, route=legs[:2]), {})


class TestFiles:
    def test_photographs_make_a_jpeg(self):
        pictures = {"face": encoded(noise(256, 256), "JPEG")}
        portrayed = sketch(ROGUE.but(portrait="face"))
        backed = sketch(board=Board.blank(6, 5).but(background="face"))
        for drawn, kind in ((sketch(ROGUE), "PNG"), (portrayed, "JPEG"), (backed, "JPEG")):
            picture = draw_map(drawn, pictures)
            assert Image.open(io.BytesIO(picture.data)).format == kind
            assert picture.filename == {"PNG": "map.png", "JPEG": "map.jpg"}[kind]
        assert patch(portrayed, "C3", pictures) != patch(sketch(ROGUE), "C3")

    @pytest.mark.parametrize("pictures", [{}, {"lost": encoded(noise(64, 64))[:200]}])
    def test_a_missing_or_damaged_picture_is_left_out(self, pictures):
        drawn = sketch(ROGUE.but(portrait="lost"), board=Board.blank(6, 5).but(background="lost"))
        assert compose(drawn, pictures) == compose(sketch(ROGUE), {})

    @pytest.mark.parametrize("size", [(1, 1), (200, 1), (1, 200)])
    def test_the_narrowest_maps_can_be_drawn(self, size):
        board = Board.blank(*size).with_terrain({Square(0, 0): Terrain.DIFFICULT})
        drawn = sketch(creature("Bat", "A1", height=5), board=board, area=board.area, focus=1)
        assert Image.open(io.BytesIO(draw_map(drawn, {}).data)).width >= 400

    def test_the_biggest_fight_is_within_discords_limits(self):
        board = Board.blank(200, 200).but(background="noise")
        horde = [Creature(name=f"{'Hobgoblin' * 3} {n}", at=Square(n, n)) for n in range(200)]
        picture = draw_map(sketch(*horde, board=board), {"noise": encoded(noise(800, 800), "JPEG")})
        assert len(picture.data) < 6 * 2**20
        assert len(picture.alt) <= 1024
        assert picture.alt.endswith(
            f"{200 - picture.alt.count('Hobgoblin' * 3)} more creatures not listed."
        )

    def test_the_alt_text_says_what_is_shown(self):
        drawn = sketch(
            creature("Ogre", "D1", side="foes", size="large", conditions=("prone",)),
            creature("Rogue", "C3", height=10),
            board=Board.blank(6, 5).with_terrain({Square(0, 0): Terrain.WATER}),
            focus=2,
            route=route("A3 B3 C3"),
            provoked=(Square(1, 2),),
        )
        assert draw_map(drawn, {}).alt == (
            "Map of Encounter, 6 by 5 squares. Route of Rogue: A3 to C3, 10 ft. Provokes at B3. "
            "Marked: water. Rogue (party, 10 ft up) at C3; Ogre (foes, prone) at D1:E2."
        )
