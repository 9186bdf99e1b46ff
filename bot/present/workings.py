"""The words for a ruling's workings: costs, DCs, flanks, stances and enemies with no attack."""

from collections.abc import Iterable

from bot.rules.games.words import Words
from bot.rules.model.workings import (
    Challenge,
    FlankNote,
    HighGroundNote,
    Note,
    Opposed,
    Stance,
    Surcharge,
)
from bot.rules.movement.provoking import Reprieve, Spared
from bot.rules.words import listed

SURCHARGES = {each: each.replace("_", " ") for each in Surcharge} | {
    Surcharge.EASED: "difficult, eased by a feat",
    Surcharge.LARGER_CREATURE: "a larger creature",
    Surcharge.CREATURE: "a creature's space",
    Surcharge.PARALYZED_CREATURE: "a paralyzed creature",
}
CHALLENGES = {
    Challenge.SURFACE: "the surface",
    Challenge.WALL: "the wall",
    Challenge.LEDGE: "the ledge",
    Challenge.PIT: "the side of the pit",
    Challenge.WATER: "the water",
    Challenge.BARRIER: "the barrier",
    Challenge.TIGHT_SPACE: "the tight space",
    Challenge.RUNNING_JUMP: "the feet of the gap",
    Challenge.STANDING_JUMP: "twice the feet of the gap, with no 10-ft run-up",
    Challenge.SOFT_LANDING: "a soft landing",
    Challenge.ROUGH_LANDING: "landing on difficult ground",
    Challenge.SLOW_FLIGHT: "flying under half speed",
    Challenge.HOVER: "hovering",
    Challenge.RIGHT_ANGLE: "a 90-degree turn",
    Challenge.SHARP_TURN: "a turn of more than 90 degrees",
    Challenge.REVERSAL: "a 180-degree turn",
    Challenge.STEEP_RISE: "rising more steeply than 45 degrees",
    Challenge.UNSEEN_CREATURE: "a creature that is out of sight",
}
_SPARED = {
    Spared.CANNOT_SEE: "it cannot see {mover}",
    Spared.PROVOKED_ALREADY: "this turn's movement has provoked it already",
    Spared.TUMBLED_PAST: "tumbled past already",
    Spared.NONE_LEFT: "none left this round",
    Spared.LIKELY_NONE_LEFT: "it has made one this round, and few can make more",
    Spared.BUSY: "it is not free to react",
    Spared.COVER: "cover",
    Spared.ALLYS_SQUARE: "leaving an ally's square is safe",
    Spared.ATTACKED_IN_PASSING: "it is the target",
    Spared.IMPROVED_OVERRUN: "Improved Overrun",
}


def causes_text(causes: Iterable[Surcharge]) -> str:
    return ", ".join(SURCHARGES[each] for each in causes)


def formula_text(formula: Challenge | Opposed) -> str:
    """`the water`, `5 + Orc's CMB + 2 for an enemy before`."""
    if isinstance(formula, Challenge):
        return CHALLENGES[formula]
    earlier = "an enemy before" if formula.earlier_enemies == 2 else "enemies before"
    extras = {
        earlier: formula.earlier_enemies,
        "full speed": formula.full_speed,
        "being prone": formula.prone,
        "its four legs": formula.four_legs,
    }
    terms = [str(points) for points in (formula.taking_ten, formula.crossing) if points]
    terms.append(f"{formula.enemy}'s {formula.figure.upper()}")
    return " + ".join((*terms, *(f"{n} for {why}" for why, n in extras.items() if n)))


def stance_text(words: Words, stance: Stance) -> str:
    return f"{stance.capitalize()}: {words.stances[stance]}"


def note_text(words: Words, note: Note | str) -> str:
    """A flank or a stance that has begun or ended. The first release kept these as text."""
    if isinstance(note, str):
        return note
    if isinstance(note, HighGroundNote):
        return f"{note.higher} has higher ground on {note.lower}: +1 in melee"
    if not isinstance(note, FlankNote):
        return f"No longer {note.stance}" if note.ended else stance_text(words, note.stance)
    if note.ended:
        return f"{note.attacker} no longer flanks {note.target}"
    gains = [words.flank.format(bonus=note.bonus)]
    if note.sneak_attack:
        gains.append("sneak attack applies")
    if note.precise_strike:
        gains.append("+1d6 from Precise Strike")
    return f"{note.attacker} flanks {note.target} with {listed(note.partners)}: {', '.join(gains)}"


def reprieve_text(reprieve: Reprieve, mover: str) -> str | None:
    """Why an enemy has no attack. None where that goes without saying, as on a 5-foot step."""
    if not isinstance(reprieve, Spared):
        return reprieve.value
    words = _SPARED.get(reprieve)
    return words and words.format(mover=mover)
