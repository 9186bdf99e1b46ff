"""What a game calls things, wherever games differ."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from bot.rules.model.actions import Action
from bot.rules.model.workings import Stance

ON_THE_SPOT = "That goes nowhere. Use it with /act."
A_WAY_TO_MOVE = "That is a way to move. Use it with /move."


class Words(NamedTuple):
    title: str
    """Of the game, whichever of its rulesets is played."""
    left: Callable[[int, Collection[str]], list[str]]
    """What a turn has besides feet, given its points and the named ones that are not spent."""
    price: Callable[[int, int, int], str]
    """For a move that costs the attack: from the points that it takes, those spent before it,
    and those of the turn."""
    too_far_to_attack: str
    opportunities: str
    """The attacks that leaving provokes."""
    reactions: str
    """What such attacks are counted in."""
    ranges: tuple[str, str]
    """The nearer and the farther part of a creature's range."""
    step: str
    """The safe move of one square, if there is one."""
    cover: str
    """What it does."""
    unseen: str
    """What total concealment does."""
    flank: str
    unhorsed: str
    """What is left to a rider who has come off, if anything."""
    escape: str
    """What is rolled to get out of a grapple."""
    struggle: str
    """What a table with its own dice is told as a dying creature's turn comes, if anything."""
    catch: str
    """The roll that saves a jumper who is just short."""
    stances: Mapping[Stance, str]
    verbs: Mapping[Action, str]
    """Where they are not the usual ones."""
    reminders: Mapping[Action, str]
    """What an action leaves to its player."""
    skills: Mapping[str, str]
    """The names of the checks that are not called after their skills."""
    instead: Mapping[str, str]
    """For an action that the bot does not have in this game, what does its job here."""
    tripped: str = "Tripped"
    """The answer to an attack that has put a mover on the ground."""
    surprise: str = "Whoever is aware has one action before round 1."

    def skill(self, check: str) -> str:
        return self.skills.get(check) or check.title()
