"""Ruling on an action before it is taken. Nothing here changes the fight, or rolls a die."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar, cast

from bot.rules.actions.escape import escape_action
from bot.rules.actions.fall import check_not_hanging
from bot.rules.actions.holding import rule_on_dragging, rule_on_haul
from bot.rules.actions.intents import Act, Move
from bot.rules.actions.kinds import kind_of
from bot.rules.actions.mount import as_ridden, check_rider, with_partners
from bot.rules.actions.performing import perform
from bot.rules.actions.stairs import check_on_stairs, way_out, with_traps_across, with_warnings
from bot.rules.actions.trials import with_trials
from bot.rules.actions.wayfinding import is_a_detour
from bot.rules.declined import Declined, Why
from bot.rules.model.actions import Action, Takes
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, S
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Mode
from bot.rules.movement.checks import with_dcs
from bot.rules.movement.leaps import falls_in
from bot.rules.movement.legality import begin
from bot.rules.movement.permits import check_conditions, check_turn
from bot.rules.movement.provoking import Exposure, may_provoke_again
from bot.rules.movement.router import Request, Ruling, rule_on
from bot.rules.movement.work import Work
from bot.rules.position.heights import fall_dice
from bot.rules.position.lookout import is_lookout
from bot.rules.position.threats import reaches_space
from bot.rules.position.view import View, known_to, sees, view, with_secret_doors
from bot.rules.position.vision import darkened
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.rules.turns.exploring import with_endless_turn
from bot.rules.turns.order import as_on_its_turn, check_its_turn

A = TypeVar("A", bound=Move | Act)
A_co = TypeVar("A_co", bound=Move | Act, covariant=True)


def preview(known: View, intent: Move | Act, work: Work | None = None) -> Ruling:
    """The ruling on an action, by what is `known`. Its checks are still to be rolled."""
    ruling = (
        _rule_on_act(known, intent)
        if isinstance(intent, Act)
        else _rule_on_move(known, intent, work or Work())
    )
    return ruling._replace(record=with_trials(known, with_partners(known, ruling.record)))


def _rule_on_act(known: View, intent: Act) -> Ruling:
    """Each action that provokes is an opportunity of its own."""
    creature, action = known.by_id[intent.who], intent.action
    if creature.turn.row_of(action).frees:
        action = escape_action(known, creature)
    record = begin(known, creature, action).but(overruled=intent.overruled)
    if record.row.chosen and not intent.overruled:
        check_conditions(known, creature, action)
        check_turn(creature, action)
        if record.row.reacts and not known.attacks_left(creature):
            raise Forbidden(Code.NO_REACTION_LEFT, creature.name)
    record = kind_of(record.row).plan(known, record, intent)
    return Ruling(record.but(attacks=Exposure(known, creature, action).attacks(record.spaces)))


def _rule_on_move(known: View, intent: Move, work: Work) -> Ruling:
    creature, request = as_ridden(known, known.by_id[intent.who]), intent.request
    if creature.riding:
        raise Declined(Why.RIDING, creature.name)
    if intent.start and intent.start != creature.footprint:
        raise Declined(Why.ROUTE_IS_STALE, creature.name)
    if request.target is not None and request.target not in known.by_id:
        raise Declined(Why.UNKNOWN_TARGET, creature.name)
    if request.target is not None and (target := known.by_id[request.target]).away:
        there = reaches_space(known, creature, target.footprint)
        if there:
            raise Forbidden(
                Code.CAN_ATTACK_ALREADY, creature.name, other=target.name, here=creature.at
            )
        raise Declined(Why.ON_ANOTHER_STOREY, creature.name, target.name)
    if not intent.overruled:
        check_not_hanging(known, creature)
        check_rider(known, creature, request.action)
    row, exact = creature.row_of(request.action), intent.named and intent.start
    victim, game = known.victim_of(creature), known.rules.game
    if victim and not game.attacking.holds_take_effort:
        return rule_on_dragging(known, creature, victim, intent, work)
    if row.hauls or (row.plain and not exact and victim):
        return rule_on_haul(known, creature, intent, work)
    if intent.closing.swing and row.shifts:
        request = request.but(keeps_the_attack=True)
    if known.exploring and request.action is Action.MOVE:  # The safest way, however long.
        request = request.but(action=Action.DOUBLE)
    has_a_step = game.has(Action.STEP) and game.actions[Action.STEP].sole_move
    chosen = intent.named or intent.merges or request.stairs or not has_a_step
    if chosen or known.exploring or creature.turn.action:
        return rule_on(known, creature, request, intent.overruled, work)
    if not intent.overruled:
        return _step_or_move(known, creature, request, work)
    ready = as_on_its_turn(known, creature)  # Perhaps only its being out of turn was wrong.
    with suppress(Refusal), work.only_trying():
        legal = _step_or_move(known.with_creatures(ready), ready, request, work)
        request = request.but(action=legal.record.action)
    return rule_on(known, creature, request, overruled=True, work=work)


def _step_or_move(known: View, creature: Creature, request: Request, work: Work) -> Ruling:
    """With no action named, a turn's first move of one square is a 5-foot step if that is legal."""
    step = request.but(action=Action.STEP)
    ends = [*(space.square for space in request.route), *request.squares]
    if ends and len(set(ends) - {creature.at}) <= 1:
        if Space(*creature.at).is_adjacent(Space(*ends[-1])):
            with suppress(Forbidden), work.only_trying():
                return rule_on(known, creature, step, work=work)
        return rule_on(known, creature, request, work=work)
    ruling = rule_on(known, creature, request, work=work)
    if request.target is not None and (len(ruling.record.steps) == 1 or ruling.record.attacks):
        with suppress(Refusal), work.only_trying():
            return rule_on(known, creature, step, work=work)
    return ruling


@dataclass(frozen=True)
class Planned(Generic[A_co]):
    intent: A_co
    encounter: Encounter
    """The truth just before the action."""
    known: View
    ruling: Ruling
    replaces: ActionRecord | None = None
    """The 5-foot step that it takes in."""

    @property
    def record(self) -> ActionRecord:
        return self.ruling.record

    @property
    def creature(self) -> Creature:
        return self.encounter.by_id[self.intent.who]

    @property
    def storey(self) -> int | None:
        return self.encounter.storey if self.encounter.storeys else None

    @property
    def risky(self) -> bool:
        record = self.record
        certain = record.attacks or record.checks or (record.steps and record.trials)
        falls = map(fall_dice, falls_in(self.known.board, record).values())
        return bool(certain) or any(falls) or may_provoke_again(self.known, record)

    @property
    def roundabout(self) -> bool:
        """A walk that goes the long way round, or a flier that does so to spare itself a check."""
        flies = self.ruling.mode is Mode.FLY
        if not (isinstance(self.intent, Move) and (flies or self.known.exploring)):
            return False
        asked, (start, *route) = self.intent.request, self.record.spaces
        routed = not (self.record.pause or asked.route or asked.literal or len(asked.squares) > 1)
        return routed and is_a_detour(len(route), start, route[-1])

    @property
    def needs_asking(self) -> bool:
        """Nobody is walked into an attack or a roll, or loses a standard action, unasked."""
        row = self.record.row
        agreed = row.second_action_agreed or row.takes is not Takes.FEET
        return self.risky or self.roundabout or (self.record.takes_the_standard and not agreed)

    def exact(self) -> A_co:
        """The intent that names every space of this route, so that nothing is searched again."""
        intent, record = self.intent, self.record
        if not isinstance(intent, Move):
            return intent
        aimed = record.row.needs_target or record.row.attacks_in_passing
        request = Request(
            action=record.action,
            mode=self.ruling.mode,
            route=tuple(record.spaces[1:]),
            target=record.waivers.foe or (intent.request.target if aimed else None),
            waivers=intent.request.waivers,
            shifts=record.shifts if record.row.shifts else None,
            leap=record.leap,
            pause=record.pause,
            stairs=intent.request.stairs,
            passes=intent.request.passes,
            goes_on=intent.request.goes_on,
        )
        return intent.but(request=request, named=True, start=record.start, storey=self.storey)

    def steerable(self: "Planned[Move]") -> Move:
        """The exact route, as a move that more steps can be added to."""
        move, row = self.exact().but(overruled=False, rolls=()).asking(shifts=None), self.record.row
        if not row.attacks_in_passing:
            move = move.asking(target=None)
        if self.intent.named and not (row.sole_move or row.needs_target):
            return move
        return move.but(named=False).asking(action=Action.MOVE)

    def suppose(self, fight: S) -> S:
        """A fight as it will be if all goes as planned, with the record as its newest."""
        # A view has fewer records than the truth, in which an earlier leg may have been supposed.
        ids = (f"supposed {number}" for number in count(len(fight.records)))
        id_ = next(each for each in ids if not fight.record(each))
        secret = not sees(self.encounter, self.creature)
        return perform(fight, with_dcs(self.record, fight).but(id=id_, secret=secret))


def plan(
    encounter: Encounter,
    intent: A,
    ahead: bool = False,
    onlooker: int | None = None,
    work: Work | None = None,
) -> Planned[A]:
    """Rule on an intent by what may be known. `ahead` supposes that its creature's turn has come.

    An `onlooker` is a player who asks about a creature that is not theirs.
    """
    encounter = encounter.with_focus_on(encounter.by_id[intent.who])
    creature, aims = encounter.by_id[intent.who], list[Space]()
    if intent.storey not in (None, encounter.storey):
        raise Declined(Why.ROUTE_IS_STALE, creature.name)
    if isinstance(intent, Move) and (near := intent.request.stairs):
        check_on_stairs(encounter, creature, near)
        intent = cast(A, intent.asking(route=(way_out(encounter, creature, near),)))
    if isinstance(intent, Move):
        request = intent.request
        aims = [*request.route, *(Space(*square) for square in request.squares)]
        aims += [
            creature.footprint for creature in encounter.creatures if creature.id == request.target
        ]
        aims = [aim for aim in aims if not aim.away]
    elif intent.square and creature.row_of(intent.action).teleports:
        aims = [Space(*intent.square)]
    if encounter.exploring:
        encounter = encounter.with_creatures(with_endless_turn(creature))
    elif ahead and creature.turn.done:
        encounter = encounter.with_creatures(as_on_its_turn(encounter, creature))
    creature = encounter.by_id[intent.who]
    any_time = isinstance(intent, Act) and creature.row_of(intent.action).any_time
    if not (ahead or intent.overruled or any_time):
        check_its_turn(encounter, creature)
    known = known_to(encounter, creature, aims) if onlooker is None else view(encounter, onlooker)
    if isinstance(intent, Act) and intent.action is Action.OPEN and not is_lookout(creature):
        known = known if onlooker else with_secret_doors(known, encounter)
    if isinstance(intent, Act) and creature.row_of(intent.action).disables:
        known = with_traps_across(encounter, known, creature)
    known = darkened(known, creature) if isinstance(intent, Move) else known
    ruling = preview(known, intent, work)
    if ruling.record.takes_stairs:
        ruling = ruling._replace(record=with_warnings(encounter, ruling.record))
    return Planned(intent, encounter, known, ruling)
