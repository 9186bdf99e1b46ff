"""Walks while exploring, and the party's marching order."""

from bot.rules.actions import intents
from bot.rules.actions.groups import (
    TOGETHER_FEET,
    group_of,
    in_file,
    marching_order,
    walking_members,
)
from bot.rules.actions.stairs import dangers_at, way_out
from bot.rules.actions.walk import Course, course_for, getting_up, is_left_beyond, is_roundabout
from bot.rules.engine.results import Result
from bot.rules.happenings import Acted, Stayed
from bot.rules.happenings.sight import AtDoor, FellShort, HeldUp, LeftBehind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Square
from bot.rules.model.sheet import PARTY
from bot.rules.movement.request import Request
from bot.rules.play import apply
from bot.rules.play.stairs import legs_of
from bot.rules.position.stairwells import feet_apart
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.rules.words import fold, listed
from bot.table.command import ButtonSpec, Outcome, Ruled, Say, Style
from bot.table.commands.doors import door_buttons
from bot.table.commands.finishing import finish
from bot.table.context import TableContext
from bot.table.events import Event


def names_the_party(table: TableContext, who: str | int | None) -> bool:
    return isinstance(who, str) and fold(who) in (PARTY, fold("the party")) and not table.named(who)


def _member(table: TableContext) -> Creature | None:
    """The caller's creature in the party. Only a GM needs none."""
    own = (c for c in table.own_creatures() if c.side == PARTY and c.owner == table.caller.user)
    if not (first := next(own, None)) and not table.is_gm:
        raise Refusal("You have no creature in the party. Press Join under /status.")
    return first


def _first(table: TableContext) -> Creature:
    """The one whose group is meant: the caller's creature, or for a GM the party's leader."""
    if not (party := marching_order(view(table.encounter), member := _member(table))):
        raise Refusal("Nobody in the party can walk.")
    return member or party[0]


def group_storey(table: TableContext) -> int:
    return table.encounter.storey_of(_first(table))


def party_of(table: TableContext, first: Creature | None = None) -> list[Creature]:
    """Those who walk, leader first: they are with the caller's creature."""
    if not table.encounter.exploring:
        raise Refusal(
            "The party walks as one only while exploring. Move each creature by itself, or ask "
            "the GM for /turn order kind:explore."
        )
    known, first = view(table.encounter), first or _first(table)
    if not (party := in_file(known, group_of(known, first), first)):
        raise Refusal(f"Nobody who is with {first.name} can walk.")
    ids = (member.riding.mount if member.riding else member.id for member in party)
    return [table.encounter.by_id[who] for who in dict.fromkeys(ids)]


def _with(fight: Encounter, leader: Creature) -> list[int]:
    there = fight.with_focus_on(leader)
    group = group_of(view(there), there.by_id[leader.id])
    return [member.riding.mount if member.riding else member.id for member in group]


def _catching_up(table: TableContext, leader: Creature) -> Result:
    """Those who are just behind it on some stairs take them too, if they safely can."""
    fight, result = table.encounter, Result(table.encounter)
    away = (c for c in walking_members(view(fight)) if c.away and not c.riding)
    feet = {c.id: feet_apart(fight, leader.footprint, c.footprint) for c in away}
    if not (near := {who: n for who, n in feet.items() if n is not None and n <= TOGETHER_FEET}):
        return result
    first = fight.by_id[min(near, key=near.__getitem__)]
    group = tuple(dict.fromkeys((first.id, *_with(fight, first))))
    try:
        for leg in legs_of(fight, intents.Move(who=first.id, request=Request(storey=fight.storey))):
            walk = intents.Walk(who=group, request=leg.request)
            result = result.then(apply(result.encounter, walk, table).on(fight.storey))
    except Refusal as refusal:
        if result.encounter.by_id[first.id].away:
            return Result(fight, [Stayed(first, refusal)])
    return result


def _has_walked(result: Result) -> bool:
    return any(isinstance(happening, Acted) for happening in result.happenings)


class Walk(Ruled):
    intent: intents.Walk
    closing: intents.Closing = intents.Closing()
    as_party: bool = False
    """It takes along whoever it comes out beside, on another storey."""

    def focus(self, table: TableContext) -> int:
        return table.storey_of(self.intent.who[0])

    def rule(self, table: TableContext) -> Outcome:
        leader, *followers = (table.creature(who) for who in self.intent.who)
        if self.posted_on not in (None, table.encounter.storey):
            raise Refusal(f"{leader.name} has gone to another storey since. Use /move again.")
        if followers or (leader.side == PARTY and not table.moves(leader)):
            self._check_party(table, leader)
        else:
            table.movable(leader.id)
        result = self._walked(table)
        result = self._without_a_straggler(table, result) or result
        if _has_walked(result):
            result = result.then_tell(*self._left_behind(result))
            return finish(table, Outcome.of(result).but(picture=True), self.closing, [leader.id])
        for each in result.happenings:
            if isinstance(each, HeldUp):
                raise each.why
            if isinstance(each, AtDoor):
                buttons = door_buttons(table.view.board, each.edge)
                return Outcome(answer=Say(f"The way on is shut, at {each.edge}.", buttons))
        raise Refusal(f"{leader.name} can get no nearer to that than {leader.at}.")

    def _legs(self, table: TableContext) -> list[intents.Walk]:
        whole = intents.Move(who=self.intent.who[0], request=self.intent.request)
        return [self.intent.but(request=leg.request) for leg in legs_of(table.encounter, whole)]

    def _walked(self, table: TableContext) -> Result:
        """Leg after leg, for as long as each ends as it was meant to."""
        result, walkers, legs = Result(table.encounter), self.intent.who, self._legs(table)
        if self.as_party and not any(leg.request.stairs for leg in legs):
            result = _catching_up(table, table.encounter.by_id[walkers[0]])
            come = (
                _with(result.encounter, table.encounter.by_id[walkers[0]])
                if result.happenings
                else ()
            )
            walkers = tuple(dict.fromkeys((*walkers, *come)))
        for leg in legs:
            leader = result.encounter.by_id[leg.who[0]]
            if self.as_party and leader.away:
                walkers = tuple(dict.fromkeys((*walkers, *_with(result.encounter, leader))))
            leg = leg.but(who=walkers)
            if leg.request.goes_on and leg.request.squares == (leader.at,):
                continue  # It has come out there, beside whoever is on the stairs.
            try:
                made = apply(result.encounter, leg, table)
            except Refusal as refusal:
                if not result.happenings:
                    raise
                return result.then_tell(HeldUp(leader, refusal))
            result = result.then(made)
            cut = any(isinstance(told, Acted) and told.record.stop for told in made.happenings)
            if cut or any(
                isinstance(told, AtDoor | FellShort | HeldUp) for told in made.happenings
            ):
                break
        return result

    def _without_a_straggler(self, table: TableContext, tried: Result) -> Result | None:
        """The others go on without the one member whom a known danger parts from them. One who
        follows is waited for at its brink first."""
        held = next((told for told in tried.happenings if isinstance(told, HeldUp)), None)
        if not held or held.creature.id not in self.intent.who:
            return None
        if held.creature.id != self.intent.who[0] and _has_walked(tried):
            return None
        fight = table.encounter.with_creatures(*getting_up(table.encounter, self.intent.who))
        one, rest = fight.by_id[held.creature.id], [*self.intent.who]
        rest.remove(one.id)
        others, leg = [fight.by_id[who] for who in rest], self._legs(table)[0].request
        if leg.stairs or not is_left_beyond(fight, one, others, leg, table.work):
            return None
        result = self.but(intent=self.intent.but(who=rest))._walked(table)
        return result.then_tell(Stayed(one, held.why)) if _has_walked(result) else None

    def _left_behind(self, result: Result) -> list[LeftBehind]:
        records = (told.record for told in result.happenings if isinstance(told, Acted))
        ids = {*self.intent.who, *(track.who for record in records for track in record.tracks)}
        if (leader := result.encounter.by_id[self.intent.who[0]]).away:
            ids.update(_with(result.encounter, leader))  # They had gone ahead.
        others = (c for c in walking_members(view(result.encounter)) if c.id not in ids)
        names = [creature.name for creature in others if not creature.riding]
        return [LeftBehind(names)] if names and (self.as_party or self.intent.who[1:]) else []

    def _check_party(self, table: TableContext, leader: Creature) -> None:
        own = (c for c in table.own_creatures() if c.id in self.intent.who or c.riding)
        groups = (party_of(table, first) for first in ([leader] if table.is_gm else own))
        if all({each.id for each in group} != set(self.intent.who) for group in groups):
            raise Refusal("Those are not the ones who are with you now. Use /move who:party again.")

    def _course(self, table: TableContext, leg: Request) -> Course:
        if leg.stairs:
            return Course(None)
        ready = table.encounter.with_creatures(*getting_up(table.encounter, self.intent.who))
        return course_for(ready, ready.by_id[self.intent.who[0]], leg, table.work)

    def crosses_into_danger(self, table: TableContext) -> bool:
        """Whether a lone walker has a clear way to stairs, with a known risk on it or at their end.

        That is one move, to be previewed whole.
        """
        fight, legs = table.encounter, [leg.request for leg in self._legs(table)]
        near = next((leg.stairs for leg in legs if leg.stairs), None)
        if not near or self.intent.who[1:] or self._course(table, legs[0]).heading:
            return False
        walker = fight.by_id[self.intent.who[0]]
        beyond = dangers_at(fight, walker, way_out(fight, walker, near))
        return bool(beyond or self.risky_stretch(table))

    def risky_stretch(self, table: TableContext) -> Square | None:
        """Where a lone walker's known way ends, if that has a check or a hazard on it."""
        record = (
            None
            if self.intent.who[1:]
            else self._course(table, self._legs(table)[0].request).record
        )
        return record.spaces[-1].square if record and (record.checks or record.trials) else None

    def asking_first(self, table: TableContext) -> Outcome:
        """Nobody is taken the long way round unasked."""
        leader, request = table.creature(self.intent.who[0]), self._legs(table)[0].request
        if is_roundabout(self._course(table, request), leader.footprint, request):
            return self.previewed(table)
        return self.rule(table)

    def previewed(self, table: TableContext) -> Outcome:
        leader, *followers = (table.creature(who) for who in self.intent.who)
        first, *later = (leg.request for leg in self._legs(table))
        record, heading = course = self._course(table, first)
        goes = f"goes {leader.at} → {record.spaces[-1].square}, {record.feet} ft" if record else ""
        if not heading and (first.stairs or later):
            goes += f"{', and then ' if goes else ''}takes the stairs"
        text = f"Preview: {leader.name} {goes or f'stays at {leader.at}'}"
        text += f", followed by {listed(each.name for each in followers)}." if followers else "."
        if is_roundabout(course, leader.footprint, first):
            text += f" That is the long way round to {first.squares[-1]}."
        if heading:
            shut = f" Then the way is shut, at {heading.door}."
            text += shut if heading.door else " Beyond that is unexplored."
        if record and (record.checks or record.trials):
            text += " It stops before any check or hazard."
        agreed = self.but(intent=self.intent.but(detours=True))
        return Outcome(answer=Say(text, [ButtonSpec("Confirm", agreed, Style.MAIN)]))


def for_the_party(table: TableContext, move: intents.Move) -> list[ButtonSpec]:
    """While exploring, a button that walks them all to where one member's route ends."""
    mover = table.encounter.by_id[move.who]
    walks = mover.side == PARTY and mover.id in view(table.encounter).by_id and not mover.helpless
    if not (table.encounter.exploring and walks and table.controls(mover)):
        return []
    party = tuple(member.id for member in party_of(table, mover))
    if mover.id not in party or not party[1:]:
        return []
    walk = intents.Walk(who=party, request=Request(squares=(move.request.route[-1].square,)))
    return [ButtonSpec("Whole party", Walk(intent=walk, closing=move.closing))]


def _file(fight: Encounter, first: Creature | None = None) -> list[Creature]:
    """A mount goes unnamed, in its rider's place."""
    return [each for each in marching_order(view(fight), first) if not fight.rider_of(each)]


class March(Ruled):
    order: str | None = None

    def rule(self, table: TableContext) -> Outcome:
        encounter, first = table.encounter, _member(table)
        if not self.order:
            names = listed(each.name for each in _file(encounter, first))
            unset = "" if encounter.march else " No order is set, so whoever walks the party leads."
            return Outcome(answer=Say(f"The party marches as {names or 'nobody'}.{unset}"))
        if fold(self.order) == "none" and not table.named(self.order):
            text = "There is no marching order: whoever walks the party leads it."
            return Outcome(encounter.but(march=()), [Event(text=text)])
        named, known = table.group(self.order), view(encounter).by_id
        if others := [each.name for each in named if each.side != PARTY or each.id not in known]:
            raise Refusal(f"Only the party marches, in plain sight. Leave out {listed(others)}.")
        after = encounter.but(march=tuple(each.id for each in named))
        names = ", ".join(each.name for each in _file(after))
        return Outcome(after, [Event(text=f"The marching order is {names}.")])
