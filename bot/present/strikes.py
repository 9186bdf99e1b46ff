"""Attacks in words: the result first, and then the sum."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from bot.present.post import bold, escape, mention_gms
from bot.rules.combat.wounds import word_for
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.dice import dice_text
from bot.rules.model.prompt import Option
from bot.rules.model.strike import Factor, Maneuver, Roll, Strike
from bot.rules.position.view import View
from bot.rules.words import counted, listed

Stress = Callable[[str], str]
MANEUVER_VERBS = {
    Maneuver.TRIP: ("trips", "trip"),
    Maneuver.BULL_RUSH: ("bull rushes", "bull rush"),
    Maneuver.DRAG: ("drags", "drag"),
    Maneuver.GRAPPLE: ("grapples", "grapple"),
    Maneuver.PIN: ("pins", "pin"),
    Maneuver.SWALLOW: ("swallows", "swallow"),
    Maneuver.SHOVE: ("shoves", "shove"),
    Maneuver.SHOVE_PRONE: ("knocks down", "knock down"),
    Maneuver.ESCAPE: ("breaks free of", "break free of"),
}
_TIMES = {1: "", 2: " twice"}


def _state(name: str, word: str, hp: tuple[int, int] | None) -> str:
    if not hp or word == "dead":
        return f"{name} is {word}"
    points = f"{hp[0]}/{hp[1]} hp"
    return f"{name} has {points}" if word in list(Health) else f"{name} is {word}, at {points}"


def state_text(creature: Creature) -> str:
    """`Ogre is bloodied`, `Mira has 5/12 hp`. Hit points that are secret are not in a view."""
    hp = (creature.max_hp - creature.wounds, creature.max_hp) if creature.max_hp else None
    text = _state(creature.name, word_for(creature), hp)
    besides = {"nonlethal": creature.nonlethal, "temporary": creature.temp_hp}
    failed = creature.death_saves.failures * (not creature.dead)
    parts = [f"{points} {what}" for what, points in besides.items() if points]
    also = listed([*parts, *[counted(failed, "failed death save")] * bool(failed)])
    return f"{text}, with {also}" if also else text


def _result(strikes: Sequence[Strike], stress: Stress, plain: Stress) -> str:
    """`Mira hits Ogre twice for 19 · Ogre is bloodied`, of one creature's attacks on another."""
    first, hits = strikes[0], [strike for strike in strikes if strike.hits]
    name, victim = stress(first.name), stress(first.victim)
    does, do = MANEUVER_VERBS[first.maneuver] if first.maneuver else ("hits", "")
    if first.maneuver and not hits:
        return f"{name} {'fails' if first.verdict else 'tries'} to {do} {victim}"
    if not hits:
        missed = all(strike.verdict for strike in strikes)
        times = _TIMES.get(len(strikes), f" {len(strikes)} times")
        return f"{name} {'misses' if missed else 'attacks'} {victim}{times}"
    if first.maneuver is Maneuver.GRAPPLE and first.damage is not None:
        does = "keeps hold of, and hurts,"
    verb = "critically hits" if len(hits) == 1 and hits[0].verdict is Option.CRITICAL else does
    text = f"{name} {verb} {victim}{_TIMES.get(len(hits), f' {len(hits)} times')}"
    if not (wounding := [strike for strike in hits if strike.damage is not None]):
        return text
    total, last = sum(strike.damage or 0 for strike in wounding), wounding[-1]
    return f"{text} for {stress(str(total))} · {plain(_state(last.victim, last.leaves, last.hp))}"


def _factors(factors: Iterable[Factor]) -> list[str]:
    factors = list(factors)
    parts = [f"{f.points:+} {f.name}" if f.points else f.name for f in factors if not f.edge]
    for edge, word in ((1, "advantage"), (-1, "disadvantage")):
        if causes := listed(dict.fromkeys(f.name for f in factors if f.edge == edge)):
            parts.append(f"{word}: {causes}")
    return parts


def _sum(roll: Roll | None, strike: Strike) -> str:
    """`21 (12 + 7, +2 flanking)`."""
    parts = _factors(strike.to_hit)
    if roll and roll.die:
        bonus = roll.total - roll.die - sum(factor.points for factor in strike.to_hit)
        die = f"{roll.die} on your die" if strike.own_dice else roll.die
        die = f"{die} [not {roll.other_die}]" if roll.other_die else die
        parts.insert(0, f"{die} {'-' if bonus < 0 else '+'} {abs(bonus)}")
    working = f"({', '.join(parts)})" if parts else ""
    return f"{roll.total} {working}".strip() if roll else ", ".join(parts)


def _damage(strike: Strike) -> Iterator[str]:
    if strike.dice or strike.extra:
        times = f" x{strike.multiplier}" if strike.multiplier > 1 else ""
        parts = [dice_text(strike.dice) + times if strike.dice else "", dice_text(strike.extra)]
        yield " plus ".join(filter(None, parts)) + (" with sneak attack" * strike.sneak_attack)
    elif strike.sneak_attack:
        yield "sneak attack"
    if strike.harm and strike.damage is not None:
        if (taken := sum(strike.harm)) != strike.damage:
            yield f"it takes {taken}, after its defenses"
        if strike.harm.nonlethal:
            yield f"{strike.harm.nonlethal} nonlethal"
    elif strike.hits and strike.damage is None and not (strike.unapplied or strike.maneuver):
        yield "roll its damage, and use /hp"
    if strike.hits and strike.maneuver is Maneuver.SWALLOW:
        bite = "the bite's damage, and " * (strike.damage is None)
        yield f"the table deals {bite}the stomach's damage each round, with /hp"
    wounds = strike.hits and (strike.damage is not None or not strike.maneuver)
    if wounds and (left := listed((*strike.unapplied, *strike.resisted_by))):
        yield f"for the table to apply: {left}"


def _defense(strike: Strike) -> str:
    return strike.defense or ("CMD" if strike.maneuver else "AC")


def working(strike: Strike, several: bool = False) -> str:
    """`Longsword 21 (12 + 7, +2 flanking) · 1d8+4`."""
    weapon, total = strike.weapon[:1].upper() + strike.weapon[1:], _sum(strike.roll, strike)
    parts = [f"{weapon} {total}".strip()]
    against = ", ".join(_factors(strike.to_ac))
    if strike.ac is not None:
        parts[0] += f" against {_defense(strike)} {strike.ac}" + (
            f" ({against})" if against else ""
        )
    elif against:
        parts.append(f"its {_defense(strike)}: {against}")
    if strike.confirmation:
        parts.append(f"a threat, and {strike.confirmation.total} to confirm")
    if strike.miss_chance and (strike.concealed or strike.by_the_dice is not Option.MISS):
        outcome = ": it misses by that" if strike.concealed else ", passed" * bool(strike.roll)
        parts.append(f"{strike.miss_chance}% miss chance{outcome}")
    if strike.prompt and strike.verdict and strike.verdict is not strike.by_the_dice:
        parts.append(
            f"the GM rules a {strike.verdict}{' hit' * (strike.verdict is Option.CRITICAL)}"
        )
    elif several and strike.verdict:
        parts.append(str(strike.verdict))
    if several and strike.damage is not None:
        parts[-1] += f" for {strike.damage}"
    return " · ".join(filter(None, (*parts, *_damage(strike))))


def _exchanges(strikes: Iterable[Strike]) -> Iterator[list[Strike]]:
    return (list(run) for _, run in groupby(strikes, attrgetter("by", "target", "maneuver")))


def strike_lines(view: View, strikes: Iterable[Strike], before: str = "") -> Iterator[str]:
    """A foe's sum is short, and goes on the line of its result."""
    for exchange in _exchanges(strikes):
        sums = [escape(working(strike, len(exchange) > 1)) for strike in exchange]
        lines = [before + _result(exchange, bold, escape), *filter(None, sums)]
        if any(strike.prompt and not strike.verdict for strike in exchange):
            lack = f"I lack its {_defense(exchange[0])}" if exchange[0].roll else "Roll it"
            joint = "so" if exchange[0].roll else "and"
            lines[-1] += f" · {lack}, {joint} the GM judges: {mention_gms(view.gms)}"
        attacker = view.by_id.get(exchange[0].by)
        in_full = attacker and view.knows(attacker) and exchange[0].roll
        yield from lines if in_full or exchange[1:] else [" · ".join(lines)]


def strike_sentences(strikes: Iterable[Strike]) -> str:
    """The same in plain text, as the log keeps it."""
    sentences = []
    for exchange in _exchanges(strikes):
        sums = "; ".join(filter(None, (working(strike, len(exchange) > 1) for strike in exchange)))
        sentences += [_result(exchange, str, str).replace(" · ", ". "), sums]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def rest_of_the_attack(blows: int) -> str:
    return f"It has {counted(blows, 'attack')} left, so its turn is not over"
