"""Distance, reach and cover between two squares or creatures."""

from bot.present.deeds import footer
from bot.present.post import Post, bold, escape, in_rows, render
from bot.rules.creature import Creature
from bot.rules.flanking import flank
from bot.rules.grid import FEET, distance
from bot.rules.scene import Scene
from bot.rules.sight import has_line
from bot.rules.threats import covered, longest_reach, reaches_space
from bot.table.commands.looking import Measurement
from bot.table.wording import place


def _named(creature: Creature) -> str:
    return bold(creature.name) + f" at {place(creature.fills)}" * bool(creature.id)


def _reach(scene: Scene, creature: Creature, other: Creature) -> str:
    reached, reach = reaches_space(scene, creature, other.fills), longest_reach(creature)
    feet, why = distance(*creature.fills.gaps(other.fills)) * FEET, ""
    if reached and feet > reach:
        why = ", which takes in the second diagonal"
    elif not reached and (creature.underground or other.underground):
        why = ": nothing reaches into or out of the ground"
    elif not reached and creature.reach_weapon and not creature.close_weapon and feet < reach:
        why = ": a reach weapon cannot strike close by"
    within = "within" if reached else "out of"
    whose = f"{escape(creature.name)}'s" if creature.id else "a"
    return f"{escape(other.name)} is {within} {whose} reach of {reach} ft{why}"


@render.register
def _measurement(asked: Measurement) -> Post:
    scene, origin, target = asked.view.encounter, asked.origin, asked.target
    feet = distance(*origin.fills.gaps(target.fills)) * FEET
    lines = [f"{_named(origin)} to {_named(target)}: **{feet} ft**", _reach(scene, origin, target)]
    lines += [_reach(scene, target, origin)] * bool(target.id)
    pairs = ((a, b) for a in origin.fills.squares for b in target.fills.squares)
    if not any(has_line(scene.board, a, b) for a, b in pairs):
        lines.append("Walls cut every line between them")
    else:
        cover = "cover" if covered(scene, origin, target) else "no cover"
        lines.append(f"{escape(target.name)} has {cover} from {escape(origin.name)}")
    if origin.id and target.id and (found := flank(scene, origin, target)):
        lines.append(escape(str(found)))
    return Post("\n".join((*lines, footer(asked.view))), in_rows(asked.offers))
