"""The `fight` table of a scene file: the round, and whose turn it is."""

from bot.formats.values import read_flag, read_items, read_keys, read_text, read_whole
from bot.rules.model.encounter import SURPRISE_ROUND, Order
from bot.rules.model.scene import Scene
from bot.rules.refusal import Refusal
from bot.rules.turns.progress import Entry, Progress, Stage
from bot.rules.words import pick, pick_from

_MOST_ROUNDS = 100_000
_FLAGS = ("flat_footed", "apart")


def read_fight(value: object, scene: Scene) -> Progress:
    keys = read_keys(value, ("order", "round", "turns"), "fight")
    order = pick_from(read_text(keys.get("order", "free"), "order"), Order, "order")
    first = 1 if order is Order.FREE else SURPRISE_ROUND
    if not first <= (round_ := read_whole(keys.get("round", 1), "round")) <= _MOST_ROUNDS:
        raise Refusal(f"The round is from {first} to {_MOST_ROUNDS:,}.")
    entries = (_entry(each, scene) for each in read_items(keys.get("turns", []), "turns"))
    return Progress(order, round_, tuple({entry.name: entry for entry in entries}.values()))


def _entry(value: object, scene: Scene) -> Entry:
    keys = read_keys(value, ("who", "turn", *_FLAGS), "turn")
    names = {creature.name: creature.name for creature in scene.creatures}
    name = pick(read_text(keys.get("who", ""), "name"), names, "creature")
    stage = read_text(keys.get("turn", Stage.TO_COME.value), "turn")
    flags = (read_flag(keys.get(flag, False), flag) for flag in _FLAGS)
    return Entry(name, pick_from(stage, Stage, "turn"), *flags)


def keys_of_fight(progress: Progress) -> dict[str, object]:
    turns = [
        {"who": entry.name, "turn": entry.stage.value}
        | {flag: True for flag in _FLAGS if getattr(entry, flag)}
        for entry in progress.lineup
    ]
    return {"order": progress.order.value, "round": progress.round, "turns": turns}
