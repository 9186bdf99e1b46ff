"""Files of other programs, which hold enough of a stat block's words to be misread as one."""

import re

from bot.rules.refusal import Refusal

_JSON = r'\A\s*(?:\[\s*)?\{\s*(?=")'
_FROM_FOUNDRY = (
    "That is a Foundry VTT export, which I cannot read. Paste the creature's stat block as text "
    "instead, or type its figures into /creature add."
)
_KINDS = (
    (
        re.compile(r"^(?:PCGVERSION|CHARACTERNAME):|^STAT:STR\|", re.M),
        "That is a PCGen character file, which holds choices and not totals. In PCGen, export the "
        "character as a stat block, and paste or attach that.",
    ),
    (re.compile(_JSON + r'.*?"(?:prototypeToken|_stats|exportSource|_id)"', re.S), _FROM_FOUNDRY),
    (re.compile(_JSON + r'.*?"(?:system|data)": ?\{\s*"(?:abil|attr)', re.S), _FROM_FOUNDRY),
    (
        re.compile(_JSON + r'.*?"(?:cell_bit|corridor_features|wandering_monsters)"', re.S),
        "That is a donjon dungeon, which names its monsters and has no stat blocks. Paste each "
        "monster's stat block as text instead.",
    ),
    (
        re.compile(_JSON),
        "That is JSON, from a program whose creatures I cannot read. Paste the stat block as "
        "text, or attach a spreadsheet or a Hero Lab file.",
    ),
)


def refuse_other_programs(text: str) -> None:
    for mark, advice in _KINDS:
        if mark.search(text):
            raise Refusal(advice)
