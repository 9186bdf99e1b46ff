"""Every rule in words, with its origin. `/rule`, refusals and docs/rules.md all quote this."""

from functools import reduce
from operator import or_

from bot.rules.rulebook import (
    areas,
    campaign,
    combat,
    creatures,
    effects,
    ground,
    heights,
    holds,
    sight,
    special,
    speeds,
    stunts,
    turn,
)
from bot.rules.rulebook.entries import Clause, Origin, Topic
from bot.rules.rulebook.switches import SWITCHES, Switch
from bot.rules.words import pick

__all__ = [
    "CHAPTERS",
    "NAMES",
    "SWITCHES",
    "TOPICS",
    "Clause",
    "Origin",
    "Switch",
    "Topic",
    "citation",
    "look_up",
]

CHAPTERS = {
    "The turn": turn.TOPICS,
    "The ground": ground.TOPICS,
    "Floors, jumps and falls": heights.TOPICS,
    "Feats and abilities": stunts.TOPICS,
    "Other creatures": creatures.TOPICS,
    "Attacks and hit points": combat.TOPICS,
    "Maneuvers and holds": holds.TOPICS,
    "Effects and summons": effects.TOPICS,
    "Speeds and modes": speeds.TOPICS,
    "Areas": areas.TOPICS,
    "Sight and exploring": sight.TOPICS,
    "Storeys, traps and splitting up": campaign.TOPICS,
    "Mounts, and moving out of turn": special.TOPICS,
}
TOPICS = {key: topic for chapter in CHAPTERS.values() for key, topic in chapter.items()}
NAMES = {name: key for key, topic in TOPICS.items() for name in (topic.title, *topic.aliases, key)}
"""The key of a topic, by each thing that it can be called."""


def look_up(name: str) -> str:
    """The key of the topic that a user has named, or a refusal that offers the nearest."""
    return pick(name, NAMES, "rule")


def citation(topic: str) -> str:
    """A topic's title, and every origin that it draws on."""
    found = TOPICS[topic]
    return f"{found.title} ({reduce(or_, (clause.origin for clause in found.clauses))})"
