"""A game as a field of a stored value, where it is kept by name."""

import copyreg
import re
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from bot.rules.games.dnd5e import EDITIONS
from bot.rules.games.game import Game
from bot.rules.games.niche_points import NICHE_POINTS
from bot.rules.games.two_actions import TWO_ACTIONS

PLAYED = (TWO_ACTIONS, NICHE_POINTS, *EDITIONS)
GAMES = {each.name: each for game in PLAYED for each in (game, *game.variants.values())}
"""Any game can be played, but only these can be read back."""
_FIFTH = re.compile(
    r"(?:dn?d|d *& *d|dungeons *(?:and|&) *dragons|5e|5th edition)[ (]*", re.IGNORECASE
)


def as_a_key(typed: str | None) -> str | None:
    """A ruleset's name as its key would have it. 5e has other names, which our titles leave out."""
    if not typed or not _FIFTH.match(typed.strip()):
        return typed
    return f"5e {_FIFTH.sub('', typed).strip(' )')}".strip()


def _find_game(given: Any) -> Game:
    if isinstance(given, Game):
        return given
    if not isinstance(given, str) or given not in GAMES:
        raise ValueError("must be the name of a game")
    return GAMES[given]


StoredGame = Annotated[
    Game, PlainValidator(_find_game), PlainSerializer(lambda game: game.name, return_type=str)
]

# Games are compared by identity, so one that comes from another process must not be a copy.
copyreg.pickle(Game, lambda game: (_find_game, (game.name,)))
