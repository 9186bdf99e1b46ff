"""What this game's clauses start from."""

from bot.rules.games.book import Origin, R, Switch
from bot.rules.games.two_actions.rulebook import BOOK

S = Origin.NICHE_SITE
USUAL = BOOK.topics
SWITCHES = {
    **BOOK.switches,
    "step_out_of_difficult": Switch(
        "Shifting out of difficult terrain",
        {
            "refused": (R, "You cannot Shift out of difficult terrain."),
            "allowed": (R, "You can Shift out of difficult terrain."),
        },
    ),
}
