"""Each edition's rules in words, with their origins."""

from bot.rules.games.book import Book, Origin
from bot.rules.games.dnd5e.rulebook import combat, creatures, ground, magic, sight, speeds, turn
from bot.rules.games.dnd5e.rulebook.editions import EDITION
from bot.rules.games.dnd5e.rulebook.switches import SWITCHES

# The two statements are word for word as each document's legal notice gives them.
_NOTICE = (
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by "
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by "
    "Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is "
    "licensed under the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "Their rules are restated here in our own words, shortened, and changed to suit a square grid "
    "and play by post.",
)
_BOTH = Book(
    {
        "The turn": turn.TOPICS,
        "The ground": ground.TOPICS,
        "Other creatures": creatures.TOPICS,
        "Attacks and hit points": combat.TOPICS,
        "Spells and areas": magic.TOPICS,
        "Speeds and modes": speeds.TOPICS,
        "Sight and exploring": sight.SIGHT,
        "Storeys, traps and splitting up": sight.DUNGEON,
    },
    SWITCHES,
    _NOTICE,
)
BOOK_2014 = _BOTH.settled({EDITION: "2014"}, lambda origin: origin & ~Origin.SRD_5_2)
BOOK_2024 = _BOTH.settled({EDITION: "2024"}, lambda origin: origin & ~Origin.SRD_5_1)
