"""Questions about overland travel. They need no encounter, and change nothing."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.formats import legs as typed
from bot.formats.distances import mentions_km, read_distance, read_span
from bot.rules.games.travel import Paces
from bot.rules.model.ruleset import RULESETS, Ruleset
from bot.rules.model.sheet import PARTY
from bot.rules.overland.exhaustion import Save, save_dcs, saves_rolled
from bot.rules.overland.ground import Ground
from bot.rules.overland.itinerary import Leg, Plan, Plans, Route
from bot.rules.overland.march import March, paced, paced_party
from bot.rules.overland.pace import DAY, Pace, Span
from bot.rules.overland.travellers import USUAL_SPEED, Means, Traveller, at_speed, party_of
from bot.rules.overland.trip import Hour, Trip, check_span, played_out
from bot.rules.refusal import Refusal
from bot.rules.words import pick
from bot.table.command import ButtonSpec, Command, Outcome, Style
from bot.table.context import TableContext

TABLE_SPEEDS = (15, 20, 30, 40, 50)


class Asked(NamedTuple):
    """How a question was put, and what can be done with its answer."""

    speed: bool
    pace: bool
    km: bool
    buttons: Sequence[ButtonSpec]


class SpeedTable(NamedTuple):
    rows: Sequence[Trip]
    asked: Asked


class Estimate(NamedTuple):
    trip: Trip
    asked: Asked


class RolledDay(NamedTuple):
    trip: Trip
    hours: Sequence[Hour]
    user: int
    asked: Asked


class Itinerary(NamedTuple):
    route: Route
    plans: Plans
    asked: Asked


class PacedEstimate(NamedTuple):
    rules: Ruleset
    march: March
    traveller: Traveller
    ground: Ground
    miles: Fraction | None
    span: Span | None
    saves: Sequence[int]
    """The DCs of its forced march."""
    con: int | None
    asked: Asked


class RolledMarch(NamedTuple):
    rules: Ruleset
    saves: Sequence[Save]
    con: int
    user: int


class PacedItinerary(NamedTuple):
    rules: Ruleset
    march: March
    legs: Sequence[Leg]
    plans: Sequence[Plan]
    """The one that was asked for, and then any with longer days."""
    con: int | None
    asked: Asked


class Overland(Command):
    """The options that `/travel` and `/journey` share, as they were typed."""

    changes = False

    speed: str | None = None
    pace: str | None = None
    country: str | None = None
    way: str | None = None
    miles: str | None = None
    hours: str | None = None
    con: str | None = None
    rules: str | None = None
    km: bool | None = None
    """None shows km if a distance was typed in them."""

    public: bool = False
    ruleset: Ruleset | None = None
    """A button keeps the rules of its answer, whoever presses it."""

    async def _ruleset(self, table: TableContext) -> Ruleset:
        if self.rules:
            return pick(self.rules, RULESETS, "ruleset")
        return self.ruleset or await table.rules()

    def _traveller(
        self, table: TableContext, paces: Paces | None, riding: bool = True
    ) -> Traveller:
        if not self.speed:
            return at_speed(USUAL_SPEED)
        if not typed.means_party(self.speed):
            if not paces:
                return typed.read_travellers(self.speed)
            return typed.read_flier(self.speed) or paced(typed.read_travellers(self.speed))
        if not table.playing:
            raise Refusal(
                "There is no encounter in this channel, so I know of no party. "
                "List its members in speed, such as 30, dwarf, halfling heavy armor."
            )
        seen = table.public_view if self.public else table.view
        party = [creature for creature in seen.creatures if creature.side == PARTY]
        riders = (each for each in party if riding and each.riding)
        mounts = {each.id: mount for each in riders if (mount := seen.partner_of(each))}
        return paced_party(paces, party, mounts) if paces else party_of(party, mounts)

    def _march(self, paces: Paces, travellers: Sequence[Traveller]) -> March:
        march = typed.read_march(self.pace, paces) if self.pace else March(paces, paces.usual)
        if march.gallops and not any(traveller.mounted for traveller in travellers):
            raise Refusal("Only a mount can gallop. Put one in speed, such as horse.")
        if self.pace and all(traveller.afloat for traveller in travellers):
            raise Refusal("A boat has one pace. Leave pace out.")
        return march

    @property
    def _ground(self) -> Ground:
        return Ground(
            typed.read_country(self.country) if self.country else None,
            typed.read_way(self.way) if self.way else None,
        )

    @property
    def _pace(self) -> Pace:
        return typed.read_pace(self.pace) if self.pace else Pace.NORMAL

    @property
    def _con(self) -> int | None:
        return typed.read_con(self.con) if self.con else None

    def _asked(self, rules: Ruleset, *buttons: ButtonSpec, distances: str | None = None) -> Asked:
        km = mentions_km(f"{self.miles} {distances}") if self.km is None else self.km
        if not self.public:
            buttons = (ButtonSpec("Post", self.but(public=True, ruleset=rules)), *buttons)
        return Asked(bool(self.speed), bool(self.pace), km, buttons)

    def _outcome(
        self, answer: SpeedTable | Estimate | Itinerary | PacedEstimate | PacedItinerary
    ) -> Outcome:
        return Outcome(posted=answer) if self.public else Outcome(answer=answer)


class Travel(Overland):
    roll: bool = False

    async def run(self, table: TableContext) -> Outcome:
        rules = await self._ruleset(table)
        if paces := rules.game.travel:
            return self._at_a_chosen_pace(table, rules, paces)
        if not any((self.speed, self.pace, self.miles, self.hours, self.con)):
            rows = [Trip(rules, at_speed(feet), self._ground) for feet in TABLE_SPEEDS]
            return self._outcome(SpeedTable(rows, self._asked(rules)))
        trip = Trip(
            rules,
            self._traveller(table, None),
            self._ground,
            self._pace,
            read_distance(self.miles) if self.miles else None,
            read_span(self.hours) if self.hours else None,
            self._con,
        )
        if self.roll:
            hours = list(played_out(trip, lambda sides: table.dice.randint(1, sides)))
            return Outcome(posted=RolledDay(trip, hours, table.caller.user, self._asked(rules)))
        label = "Roll the day" + (" (Con +0)" if trip.con is None else "")
        roll = ButtonSpec(label, self.but(roll=True, public=True, ruleset=rules), Style.MAIN)
        buttons = [roll] if trip.has_rolls else []
        return self._outcome(Estimate(trip, self._asked(rules, *buttons)))

    def _at_a_chosen_pace(self, table: TableContext, rules: Ruleset, paces: Paces) -> Outcome:
        traveller, ground, con = self._traveller(table, paces), self._ground, self._con
        march = self._march(paces, [traveller])
        miles = read_distance(self.miles) if self.miles else None
        span = read_span(self.hours) if self.hours else None
        if span:
            check_span(span, traveller)
        hours = span.hours if span and not traveller.afloat else Fraction(0)
        if miles:
            progress = march.progress(traveller, ground)
            hours = min(hours, progress.tempo.hours_for(miles / progress.mph))
        dcs = save_dcs(paces, hours - DAY)
        if self.roll and dcs:
            saves = list(saves_rolled(paces, dcs, con or 0, lambda: table.dice.randint(1, 20)))
            return Outcome(posted=RolledMarch(rules, saves, con or 0, table.caller.user))
        label = "Roll the saves" + (" (Con +0)" if con is None else "")
        roll = ButtonSpec(label, self.but(roll=True, public=True, ruleset=rules), Style.MAIN)
        asked = self._asked(rules, *([roll] if dcs else []))
        return self._outcome(
            PacedEstimate(rules, march, traveller, ground, miles, span, dcs, con, asked)
        )


class Journey(Overland):
    """`miles` is the whole distance, and `hours` is the length of each day on land."""

    legs: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        rules = await self._ruleset(table)
        legs = self._legs(table, paces := rules.game.travel)
        asked = self._asked(rules, distances=self.legs)
        if paces:
            march = self._march(paces, [leg.traveller for leg in legs])
            plans = march.plans(legs, self._day)
            return self._outcome(PacedItinerary(rules, march, legs, plans, self._con, asked))
        route = Route(rules, legs, self._pace, self._day, self._con)
        return self._outcome(Itinerary(route, route.plans(), asked))

    @property
    def _day(self) -> Fraction:
        if not self.hours:
            return Fraction(DAY)
        if (span := read_span(self.hours)).days:
            raise Refusal("In a journey, hours is how long each day lasts, such as 6 or 10.")
        return span.hours

    def _walking(self, table: TableContext, paces: Paces | None) -> Traveller:
        walker = self._traveller(table, paces, riding=False)
        return walker if walker.means is Means.FOOT else at_speed(USUAL_SPEED)

    def _legs(self, table: TableContext, paces: Paces | None) -> list[Leg]:
        usual = self._traveller(table, paces)
        if not (self.legs or self.miles):
            raise Refusal(f"Where to? Put the route in legs, such as {typed.EXAMPLE}.")
        legs = [
            Leg(
                miles,
                ground.over(self._ground),
                (paced(traveller) if traveller and paces else traveller)
                or (self._walking(table, paces) if on_foot else usual),
            )
            for miles, ground, traveller, on_foot in (
                typed.read_legs(self.legs) if self.legs else ()
            )
        ]
        rest = read_distance(self.miles) - sum(leg.miles for leg in legs) if self.miles else 0
        if rest < 0:
            raise Refusal(
                "The legs come to more than miles, which is the whole distance. Leave miles out."
            )
        return [*legs, Leg(Fraction(rest), self._ground, usual)] if rest else legs
