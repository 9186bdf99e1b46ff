"""Travel paces, and what the country does to them in each edition."""

from fractions import Fraction

from bot.rules.games.travel import Gait, Going, Paces

_SLOW, _NORMAL, _FAST = Gait("slow", 2, 18), Gait("normal", 3, 24), Gait("fast", 4, 30)
_HALVED = Going(share=Fraction(1, 2))
_AT_MOST_SLOW, _AT_MOST_NORMAL = Going(fastest=0), Going(fastest=1)
_HARD = ("mountains", "swamp", "difficult")

TRAVEL_2014 = Paces(
    gaits=(
        _SLOW._replace(effect="The party can use Stealth."),
        _NORMAL,
        _FAST._replace(effect="-5 to passive Perception."),
    ),
    off_road=dict.fromkeys((*_HARD, "forest", "jungle", "tundra"), _HALVED),
    on_road={"difficult": _HALVED},
    forced_dc=10,
    deadly_exhaustion=6,
    disadvantage_from=3,
)
TRAVEL_2024 = TRAVEL_2014._replace(
    gaits=(
        _SLOW._replace(effect="Advantage on Perception and Survival."),
        _NORMAL._replace(effect="Disadvantage on Stealth."),
        _FAST._replace(effect="Disadvantage on Perception, Survival and Stealth."),
    ),
    off_road={
        **dict.fromkeys(("desert", "forest", "hills", "jungle", "moor", "tundra"), _AT_MOST_NORMAL),
        **dict.fromkeys(_HARD, _AT_MOST_SLOW),
    },
    on_road=dict.fromkeys(_HARD, _AT_MOST_NORMAL),
    penalty_a_level=2,
    disadvantage_from=None,
    laggards_slow_all=True,
)
