"""Whatever the dungeon, a party's walks keep the table legal and the players' view true."""

import os
from random import Random

import pytest

from bot.formats.json_maps import read_json_map
from bot.formats.text import decode
from bot.rules.actions import intents
from bot.rules.actions.groups import marching_order
from bot.rules.actions.looking import with_sight
from bot.rules.happenings.sight import AtDoor, FoundLocked
from bot.rules.model.actions import Action
from bot.rules.model.board import ROCK, EdgeKind, LightLevel, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Edge, Space
from bot.rules.model.scene import Scene
from bot.rules.movement.router import Request
from bot.rules.play import apply, settle
from bot.rules.position.lookout import Lookout, mask_of_fog
from bot.rules.position.occupancy import free_spaces, in_the_way, walled
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.table.store.snapshots import pack_state
from tests.formats.inputs import real_file
from tests.formats.test_one_page import SAMPLES
from tests.formats.test_uvtt import walkable
from tests.rules.scenes import GM, SeededDice
from tests.rules.test_field_of_view import open_squares, walled_board


def joined(encounter, creatures, near):
    for creature in creatures:
        space = next(free_spaces(encounter, creature, near))
        encounter = encounter.joined_by(creature.moved_to(space))
    return encounter


def walked(encounter, aim, dice):
    """The party goes towards a square, and opens any door that stops it."""
    party = tuple(each.id for each in marching_order(view(encounter)))
    result = apply(encounter, intents.Walk(who=party, request=Request(squares=(aim,))), dice)
    for door in (each.edge for each in result.happenings if isinstance(each, AtDoor)):
        opening = intents.Act(who=party[0], action=Action.OPEN, door_among=(door,))
        result = result.then(apply(result.encounter, opening, dice))
        if any(isinstance(each, FoundLocked) for each in result.happenings):
            force = opening.but(action=Action.FORCE, total=50)
            result = result.then(apply(result.encounter, force, dice))
    return settle(encounter, result.encounter).encounter


def random_dungeon(rng):
    board = walled_board(rng, 14, 11)
    floor = open_squares(board)
    grounds = (Terrain.WATER, Terrain.DIFFICULT, Terrain.PIT)
    kinds = (EdgeKind.DOOR, EdgeKind.SECRET_DOOR, EdgeKind.PORTCULLIS, EdgeKind.WINDOW)
    board = board.with_terrain({at: rng.choice(grounds) for at in rng.sample(floor, 6)})
    doors = {Edge(*at, rng.random() < 0.5): rng.choice(kinds) for at in rng.sample(floor, 12)}
    board = board.with_edges(doors).but(light=rng.choice(list(LightLevel)))
    party = [
        Creature(name=f"Hero {n}", light=rng.choice([0, 10]), darkvision=rng.choice([0, 0, 30]))
        for n in range(rng.randint(1, 5))
    ]
    party[-1] = Creature(name="Last", size=rng.choice(["medium", "medium", "large"]))
    encounter = joined(
        Encounter.of(Scene(board=board, exploring=True), (GM,)), party, rng.choice(floor)
    )
    for name in ("Orc", "Spy"):
        foe = Creature(name=name, side="foes", hidden=name == "Spy")
        encounter = joined(encounter, [foe], rng.choice(floor))
    return with_sight(encounter)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIVEFOOT_SEEDS", "12"))))
def test_random_walks(seed):
    rng, dice = Random(seed), SeededDice(seed)
    encounter, moves = random_dungeon(rng), 0
    for tries in range(100):
        if moves == 8:
            return
        if tries % 10 == 9 and not moves:  # The party is walled in.
            encounter = random_dungeon(rng)
        before = encounter
        try:
            encounter = walked(before, rng.choice(before.board.area.squares), dice)
        except Refusal:
            continue
        moves += 1
        board, known, lookout = encounter.board, view(encounter), Lookout(encounter)
        for old, new in zip(before.creatures, encounter.creatures, strict=True):
            assert not in_the_way(encounter, new, new.footprint)
            assert not walled(board, new, new.footprint)
            assert new.at in walkable(
                board, old.at, (EdgeKind.NONE, "open door", "open portcullis")
            )
        # Only what was taken for rock can turn out to be unexplored.
        assert not encounter.fog.without(before.scene().fog.with_squares(before.memory.false_rock))
        assert not mask_of_fog(lookout.frame, encounter.veil) & lookout.sees()
        assert (
            mask_of_fog(lookout.frame, encounter.veil) | lookout.sees() == lookout.frame.everything
        )
        assert "Spy" not in {each.name for each in (*known.creatures, *known.seen.marks)}
    assert moves


@pytest.mark.parametrize("name", SAMPLES)
def test_a_party_finds_its_way_to_each_note_of_an_imported_dungeon(name):
    scene, dice = read_json_map(decode(real_file(f"one-page/{name}.json"))).scene, SeededDice(1)
    found = {edge: EdgeKind.DOOR for edge, kind in scene.board.edges() if kind == "secret door"}
    scene = scene.but(board=scene.board.with_edges(found))
    floor = [at for at in scene.board.area.squares if not scene.board.terrain(at) & ROCK]
    start = next(at for at in floor if not scene.fog.covers(Space(*at)))
    party = [Creature(name="Leader", light=20), Creature(name="Follower")]
    encounter = with_sight(joined(Encounter.of(scene, (GM,)), party, start), covering=False)
    for aim in [note.at for note in scene.board.notes][-3:]:
        for _ in range(60):
            if encounter.creatures[0].at != aim:
                encounter = walked(encounter, aim, dice)
        assert encounter.creatures[0].at == aim
        assert len(pack_state(encounter).snapshot) < 3000
