"""Distance, reach and cover between two squares or creatures."""

from collections.abc import Iterator

from bot.present.post import Post, bold, escape, in_rows, render
from bot.present.records import footer
from bot.present.workings import note_text
from bot.rules.model.creature import Creature
from bot.rules.model.scene import Scene
from bot.rules.position.cover import Screen, cover_from
from bot.rules.position.flanking import flank
from bot.rules.position.light import Concealment
from bot.rules.position.lines import in_sight, joined
from bot.rules.position.threats import covered, is_too_long, longest_reach, reaches_space
from bot.rules.position.view import View
from bot.rules.position.vision import concealment_from, is_murky
from bot.rules.words import listed
from bot.table.commands.measure import Measurement
from bot.table.events import place

_SCREENS = {
    Screen.WALL: "a wall",
    Screen.LOW_WALL: "a low wall",
    Screen.OBSTACLE: "an obstacle",
    Screen.LEDGE: "higher ground",
    Screen.THICKET: "a web or thicket",
}


def _named(creature: Creature) -> str:
    name = bold(creature.name)
    return f"{name} at {place(creature.footprint)}" if creature.id else name


def _cover(scene: Scene, origin: Creature, target: Creature) -> str:
    if not joined(scene.board, origin.footprint, target.footprint):
        return "Every line between them is cut: total cover, so no attack"
    name, attacker = escape(target.name), escape(origin.name)
    if not covered(scene, origin, target):
        return f"{name} has no cover from {attacker}"
    screens = [
        escape(each.name) if isinstance(each, Creature) else _SCREENS[each]
        for each in cover_from(scene, origin, target)
    ]
    return (
        f"{name} has cover from {attacker}, behind {listed(screens) or 'several things together'}: "
        + scene.rules.game.words.cover
    )


def _concealment(view: View, origin: Creature, target: Creature) -> Iterator[str]:
    if not (
        (is_murky(view) or target.invisible)
        and in_sight(view.board, origin.footprint, target.footprint)
    ):
        return
    name, viewer = escape(target.name), escape(origin.name)
    secret_eyes = origin.id and not view.knows(origin)
    chance = concealment_from(view, origin.but(darkvision=0) if secret_eyes else origin, target)
    if not chance or (chance is not Concealment.TOTAL and view.rules.game.attacking.has_edges):
        yield f"{name} has no concealment from {viewer}"
        return
    text = f"{name} has concealment from {viewer}: 20% to miss, and no sneak attack"
    if chance is Concealment.TOTAL:
        text = f"{name} has total concealment from {viewer}: {view.rules.game.words.unseen}"
    if secret_eyes and concealment_from(view, origin, target) is not chance:
        text += f", unless {viewer} sees in the dark"
    yield text


def _reach(scene: Scene, creature: Creature, other: Creature) -> str:
    reached, reach = reaches_space(scene, creature, other.footprint), longest_reach(creature)
    feet, why = scene.rules.game.measure.feet_between(creature.footprint, other.footprint), ""
    if reached and feet > reach:
        why = ", which takes in the second diagonal"
    elif not reached and (creature.underground or other.underground):
        why = ": nothing reaches into or out of the ground"
    elif not reached and is_too_long(creature) and feet < reach:
        why = ": a reach weapon cannot strike close by"
    within = "within" if reached else "out of"
    whose = f"{escape(creature.name)}'s" if creature.id else "a"
    return f"{escape(other.name)} is {within} {whose} reach of {reach} ft{why}"


@render.register
def _measurement(asked: Measurement) -> Post:
    scene, origin, target = asked.view, asked.origin, asked.target
    feet = scene.rules.game.measure.feet_between(origin.footprint, target.footprint)
    lines = [f"{_named(origin)} to {_named(target)}: **{feet} ft**", _reach(scene, origin, target)]
    if target.id:
        lines.append(_reach(scene, target, origin))
    lines.append(_cover(scene, origin, target))
    lines += _concealment(scene, origin, target)
    if origin.id and target.id and (found := flank(scene, origin, target)):
        lines.append(escape(note_text(scene.rules.game.words, found.note())))
    return Post("\n".join((*lines, footer(asked.view))), in_rows(asked.buttons))
