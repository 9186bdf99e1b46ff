"""The keys that each storey of a scene file has of its own, and the stairs between them."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.formats.album import Album
from bot.formats.area_keys import keys_of_area, on_the_map, with_areas
from bot.formats.board_keys import BOARD_KEYS, board_from_keys, keys_of_board
from bot.formats.memory_keys import keys_of_memory, keys_of_remembered_areas, with_memory
from bot.formats.picture_limits import MAX_STORED_SIDE
from bot.formats.values import located, read_flag, read_items, read_keys, read_text, within_limits
from bot.rules.model.board import ROCK
from bot.rules.model.fog import Fog, lift_fog
from bot.rules.model.scene import Scene
from bot.rules.model.sheet import PARTY
from bot.rules.model.storey import (
    GROUND,
    MOST_STAIRS,
    MOST_STOREYS,
    Landing,
    Layers,
    Stairs,
    Storey,
)
from bot.rules.refusal import Refusal
from bot.rules.words import fold, pick

LAYER_KEYS = (*BOARD_KEYS, "background", "areas", "remembered")
Keys = Mapping[str, Any]


def read_layers(keys: Keys, album: Album) -> Layers:
    """A map and its fog. Its areas need the creatures, so they come later."""
    board = board_from_keys(keys)
    if "background" in keys:
        with located("The background"):
            board = board.but(background=album.take(keys["background"], MAX_STORED_SIDE))
    board, fog = lift_fog(board)
    return Layers(board=board, fog=fog)


def storey_tables(value: object) -> list[Keys]:
    if len(entries := read_items(value, "storeys")) >= MOST_STOREYS:
        raise Refusal(f"A scene can have {MOST_STOREYS} storeys, counting the first. Cut it down.")
    return [read_keys(each, ("name", "visited", *LAYER_KEYS), "a storey") for each in entries]


def with_storeys(scene: Scene, tables: list[Keys], album: Album) -> Scene:
    for number, keys in enumerate(tables, GROUND + 1):
        with located(f"Storey {number}"), within_limits():
            name = read_text(keys.get("name", f"Storey {number}"), "name")
            storey = Storey(id=number, name=name, layers=read_layers(keys, album))
            if any(fold(other.name) == fold(storey.name) for other in scene.storeys_by_id.values()):
                raise Refusal(f"Another storey is called {storey.name}. Rename one.")
            scene = scene.with_storey(storey)
    return scene


def storey_named(scene: Scene, value: object) -> int:
    ids = {storey.name: storey.id for storey in scene.storeys_by_id.values()}
    return pick(read_text(value, "storey"), ids, "storey")


def with_what_lies_on_it(scene: Scene, keys: Keys) -> Scene:
    """With the areas and the memory of the storey in focus."""
    scene = with_areas(scene, keys.get("areas", []))
    if "remembered" in keys:
        with located("In remembered"):
            scene = with_memory(scene, keys["remembered"])
    return scene


def with_storeys_filled(scene: Scene, tables: list[Keys]) -> Scene:
    """Each is a secret, unless it is `visited` or one of the party is there."""
    for number, keys in enumerate(tables, GROUND + 1):
        with located(f"Storey {number}"):
            scene = with_what_lies_on_it(scene.on(number), keys)
            occupied = any(c.side == PARTY and not c.hidden for c in scene.here)
            if not (occupied or read_flag(keys.get("visited", False), "visited")):
                scene = scene.with_storey(scene.storeys_by_id[number].but(fog_when_found=scene.fog))
                scene = scene.but(fog=Fog().complement(scene.board))
    return scene.on(GROUND)


def with_stairs(scene: Scene, value: object) -> Scene:
    if len(entries := read_items(value, "stairs")) > MOST_STAIRS:
        raise Refusal(f"A scene can have {MOST_STAIRS} stairs. Cut it down.")
    for number, entry in enumerate(entries, 1):
        with located(f"Stairs {number}"):
            keys = read_keys(entry, ("from", "at", "storey", "to"), "some stairs")
            if not {"at", "storey"} <= keys.keys():
                raise Refusal('They need a square and a storey, like at = "E5", storey = "Loft".')
            home = storey_named(scene, keys["from"]) if "from" in keys else GROUND
            near = _landing(scene, home, keys["at"])
            far = _landing(scene, storey_named(scene, keys["storey"]), keys.get("to", keys["at"]))
            if near.storey == far.storey:
                raise Refusal("Both ends are on one storey. Name another in storey or from.")
            scene = scene.but(stairs=(*scene.stairs, Stairs(near, far)))
    return scene


def _landing(scene: Scene, storey: int, value: object) -> Landing:
    board = scene.on(storey).board
    end = Landing(storey, board.read_square(read_text(value, "square")))
    if board.terrain(end.at) & ROCK:
        raise Refusal(f"{end.at} is solid. Put the stairs on floor.")
    if any(end in stairs for stairs in scene.stairs):
        raise Refusal(f"Other stairs end at {end.at} already. Choose another square.")
    return end


def keys_of_storeys(scene: Scene, digests: list[str]) -> Iterator[Keys]:
    for storey in scene.storeys[1:]:
        there, secret = on_the_map(scene.on(storey.id)), storey.fog_when_found
        keys: dict[str, object] = {"name": storey.name, "visited": not storey.is_secret}
        if there.board.background in digests:
            keys["background"] = there.board.background
        keys |= keys_of_board(there.board, there.fog if secret is None else secret)
        keys["areas"] = [keys_of_area(there, area) for area in there.areas]
        remembered = {**keys_of_memory(there), "areas": list(keys_of_remembered_areas(there))}
        keys["remembered"] = {key: value for key, value in remembered.items() if value}
        yield {key: value for key, value in keys.items() if value}


def keys_of_stairs(scene: Scene) -> Iterator[Keys]:
    for near, far in scene.stairs:
        home, other = (scene.storeys_by_id[end.storey].name for end in (near, far))
        yield {"from": home, "at": str(near.at), "storey": other, "to": str(far.at)}
