"""The lines that frame an answer: who travels, over what ground, and what was assumed."""

from collections.abc import Sequence
from fractions import Fraction

from bot.present.post import bold, escape, small
from bot.present.travel.figures import number
from bot.rules.model.ruleset import Ruleset
from bot.rules.overland import exertion
from bot.rules.overland.ground import Country, Ground
from bot.rules.overland.itinerary import Leg
from bot.rules.overland.pace import DAY
from bot.rules.overland.travellers import USUAL_SPEED, Traveller
from bot.rules.overland.trip import Trip

ASSUMED_SPEED = f"speed {USUAL_SPEED} ft"
FAILURE = "A failure deals 1d6 nonlethal"
HUSTLE_FAILURE = f"{FAILURE}, and the rest of the day is at normal pace."
FORCED_FAILURE = f"{FAILURE}, and fatigues."


def harm(rules: Ruleset, mounted: bool) -> str:
    """The kind of damage that exertion deals."""
    return "lethal" if mounted and exertion.lethal_to_mounts(rules) else "nonlethal"


def forced_mounts(rules: Ruleset, hours: int) -> str:
    return (
        f"A mount fails every check: {hours}d{exertion.DAMAGE_DIE} {harm(rules, True)} in all "
        f"(about {number(exertion.mount_risk(hours).damage)}), and fatigue."
    )


def who(traveller: Traveller) -> str:
    """`speed 30 ft`, `horse, 50 ft` or `galley`, as plain text."""
    if not traveller.hustles:
        return traveller.name
    return f"{traveller.name + ',' if traveller.name else 'speed'} {traveller.feet} ft"


def where(ground: Ground, rules: Ruleset) -> str:
    return ground_text(ground, ground.share(rules))


def ground_text(ground: Ground, share: Fraction) -> str:
    country, way = ground.settled
    name = "difficult country" if country is Country.DIFFICULT else country
    return f"{name}, {way}" + ("" if share == 1 else f" (×{share})")


def place(traveller: Traveller, ground: Ground, rules: Ruleset) -> str:
    if traveller.afloat:
        return "on the water"
    return "in the air" if traveller.flies else where(ground, rules)


def notes(traveller: Traveller) -> list[str]:
    return [escape(_capital(note)) for note in traveller.notes]


def heading(trip: Trip) -> list[str]:
    traveller = trip.traveller
    over = place(traveller, trip.ground, trip.rules)
    return [f"{bold(_capital(who(traveller)))} · {over}", *notes(traveller)]


def assumed_ground(ground: Ground) -> list[str]:
    country, way = ground.settled
    return [
        str(taken) for taken, given in ((country, ground.country), (way, ground.way)) if not given
    ]


def assumed_of_legs(legs: Sequence[Leg], day: Fraction) -> list[str]:
    assumed = []
    if day == DAY and not all(leg.traveller.afloat for leg in legs):
        assumed.append(f"{DAY} hours a day on land")
    grounds: dict[str, list[str]] = {}
    for index, leg in enumerate(legs, 1):
        if not (leg.traveller.afloat or leg.traveller.flies):
            for each in assumed_ground(leg.ground):
                grounds.setdefault(each, []).append(str(index))
    for each, numbers in grounds.items():
        assumed.append(f"{each} ({'legs' if len(numbers) > 1 else 'leg'} {', '.join(numbers)})")
    return assumed


def footer(rules: Ruleset, assumed: list[str]) -> str:
    return small(f"{rules.title} · Assumed: {', '.join(assumed)}" if assumed else rules.title)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
