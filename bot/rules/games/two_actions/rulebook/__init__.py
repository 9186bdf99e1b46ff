"""The usual game's rules in words, each with its origin."""

from bot.rules.games.book import Book
from bot.rules.games.two_actions.rulebook import (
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
from bot.rules.games.two_actions.rulebook.switches import SWITCHES

BOOK = Book(
    {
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
    },
    SWITCHES,
)
