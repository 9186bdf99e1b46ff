"""From intents to moves made: at once, or by way of a preview that is confirmed or overruled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.formats.values import read_whole, within_limits
from bot.rules.actions import intents
from bot.rules.actions.escape import can_break_free
from bot.rules.actions.planning import Planned
from bot.rules.frozen import Frozen
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import BONDS
from bot.rules.movement.checks import bonus_name, untrained_bonus, with_bonus
from bot.rules.movement.notation import read_totals
from bot.rules.play.alternatives import Alternatives, instead, safer
from bot.rules.play.planning import Stuck, barriers, plan, plan_group
from bot.rules.play.stairs import legs_of
from bot.rules.refusal import Code, Forbidden, Reason, Refusal
from bot.rules.words import listed
from bot.table.command import (
    ButtonSpec,
    Form,
    FormField,
    Outcome,
    Ruled,
    Say,
    Style,
    Words,
)
from bot.table.commands.act import Act, Offered, Preview, RuledOut, gist
from bot.table.commands.move.execution import Plans, execute, first_lacking, going
from bot.table.context import TableContext, about

_SAFER_ACTIONS = Action.WITHDRAW, Action.TUMBLE, Action.DISENGAGE
_CHANGED = "Things have changed since that preview, so nothing has moved."


def plan_for(table: TableContext, move: intents.Move, ahead: bool) -> Planned[intents.Move]:
    return plan(table.encounter, move, ahead, table.onlooker([move.who]), table.work)


def _plans(table: TableContext, moves: Sequence[intents.Move], ahead: bool) -> Plans:
    onlooker = table.onlooker(move.who for move in moves)
    return list(plan_group(table.encounter, moves, ahead, onlooker, table.work))


def _holding_up(plans: Plans) -> Stuck | None:
    """The refusal that stops them all. One that is unable, or cannot get at a target, stays."""
    for stuck in (move for move in plans if isinstance(move, Stuck)):
        reason = stuck.refusal.reason if isinstance(stuck.refusal, Forbidden) else None
        stays = stuck.intent.request.target or reason in (Reason.CONDITION, Reason.SPENT)
        others = any(plan.intent.who != stuck.intent.who for plan in going(plans))
        if not (stays and others):
            return stuck
    return None


def attempt(
    table: TableContext,
    moves: Sequence[intents.Move],
    preview: bool,
    agreed: bool = False,
    asks_a_gm: bool = False,
) -> Outcome:
    """Make the moves if nobody need be asked; or else preview them, or refuse."""
    moves = [leg for move in moves for leg in legs_of(table.encounter, move)]
    plans = _plans(table, moves, ahead=preview)
    if stuck := _holding_up(plans):
        return Outcome(answer=_ruled_out(table, moves, stuck, preview))
    unasked = agreed or (table.is_gm and not asks_a_gm and all(move.named for move in moves))
    must_ask = not unasked and any(move.needs_asking for move in going(plans))
    if preview or must_ask or first_lacking(table.encounter, plans):
        return Outcome(answer=preview_of(table, plans, ahead=preview))
    return execute(table, table.encounter, plans)


def _ruled_out(
    table: TableContext, moves: Sequence[intents.Move], stuck: Stuck, ahead: bool
) -> RuledOut:
    move, refusal = stuck.intent, stuck.refusal
    if not isinstance(refusal, Forbidden):
        raise refusal
    creature, planner = table.encounter.by_id[move.who], partial(plan_for, table, ahead=ahead)
    with table.work.only_trying():
        found = instead(planner, table.encounter, move, refusal) if len(moves) == 1 else {}
    answer = RuledOut(refusal, (), table.view, move, alternatives=_offered(table, found))
    if move.request.goes_on and table.moves(creature):
        return _as_far_as_it_gets(table, moves, move, answer)
    if not table.moves(creature):
        return answer
    if refusal.code in (Code.PRONE, Code.HAMPERED_CRAWL):
        answer = replace(answer, buttons=[stand_up(creature)])
    held = table.named(refusal.who) or creature  # It may be the rider.
    if refusal.condition in BONDS and can_break_free(held):
        escape = ButtonSpec("Break free", Act(action=Action.BREAK_FREE, who=held.id))
        answer = replace(answer, buttons=[escape])
    return replace(answer, overruling=_overruling(table, moves, move, refusal))


def _as_far_as_it_gets(
    table: TableContext, moves: Sequence[intents.Move], refused: intents.Move, answer: RuledOut
) -> RuledOut:
    """A later leg of a move has been refused, so the legs before it are offered."""
    *earlier, last = moves[: moves.index(refused)]
    label = "Take the stairs" if last.request.stairs else "Go to the stairs"
    short = Shorter(moves=(*earlier, last.asking(passes=False)))
    every = [move.but(overruled=True) if move.who == refused.who else move for move in moves]
    overruling = Overrule(moves=every, waives=None)
    return replace(answer, buttons=[ButtonSpec(label, short)], overruling=overruling)


class Shorter(Ruled):
    moves: tuple[intents.Move, ...]

    def actors(self) -> Iterable[int]:
        return [move.who for move in self.moves]

    def rule(self, table: TableContext) -> Outcome:
        for who in self.actors():
            table.movable(who)
        return attempt(table, self.moves, preview=False)


def stand_up(creature: Creature) -> ButtonSpec:
    return ButtonSpec("Stand up", Act(action=Action.STAND, who=creature.id))


def _overruling(
    table: TableContext, moves: Sequence[intents.Move], refused: intents.Move, refusal: Forbidden
) -> "Overrule | None":
    """None if that would not help: not even a GM can send a creature off the map."""
    try:
        plan_for(table, overruled := refused.but(overruled=True), ahead=True)
    except Refusal:
        return None
    moves = [overruled if move is refused else move for move in moves]
    waives = None if refusal.reason is Reason.NO_ROUTE else refusal.code
    return Overrule(moves=tuple(moves), waives=waives)


def _offered(table: TableContext, alternatives: Alternatives) -> list[Offered]:
    """A safe alternative is made at a press. The others are previewed."""
    return [
        Offered(kind, move.record, _confirming([move]))
        if table.moves(move.creature) and not move.risky
        else Offered(kind, move.record, Propose(move=move.exact()))
        for kind, move in alternatives.items()
    ]


def _confirming(plans: Plans) -> "Confirm":
    return Confirm(moves=tuple(map(_agreed, plans)))


def _agreed(each: Planned[intents.Move] | Stuck) -> "Agreed":
    if isinstance(each, Stuck):
        return Agreed(asked=each.intent, exact=each.intent, gist=None)
    return Agreed(asked=each.intent, exact=each.exact(), gist=gist(each))


def _leaves_no_attack(record: ActionRecord) -> bool:
    after = record.turn_after()
    further = after.game.attacking.further_blow or 0
    return record.takes_the_standard or after.budget - after.used < further


def preview_of(
    table: TableContext, plans: Plans, *remarks: Words, ahead: bool = True, legal: bool = True
) -> Preview:
    moves, notes, buttons = going(plans), list(remarks), list[ButtonSpec]()
    first, lone, game = moves[0], len(plans) == 1, table.encounter.rules.game
    lacking = first_lacking(table.encounter, plans)
    if legal and all(table.moves(move.creature) for move in moves):
        buttons.append(ButtonSpec("Confirm", confirm := _confirming(plans), Style.MAIN))
        if lacking:
            (creature, skill), bonus = lacking, untrained_bonus(*lacking)
            notes.append(
                f"I lack {creature.name}'s {bonus_name(creature, skill)}, so Confirm asks for it. "
                "You can also give your own totals in rolls."
            )
            buttons.append(ButtonSpec(f"Roll at {bonus:+}", confirm.but(untrained=True)))
    if swing := first.intent.closing.swing:
        target = table.view.by_id.get(swing.target or 0)
        notes.append(f"Then comes the attack{f' on {target.name}' if target else ''}.")
        on_foot = (move for move in moves if not table.encounter.rider_of(move.creature))
        spent = (
            move.record.name
            for move in on_foot
            if not move.record.row.needs_target and _leaves_no_attack(move.record)
        )
        if late := listed(dict.fromkeys(spent)):
            notes[-1] = f"{game.words.too_far_to_attack}, so there is no attack for {late}."
        elif (
            swing.full
            and game.attacking.further_blow is None
            and any(move.record.turn_after().used for move in moves)
        ):
            notes.append("After such a move that is one blow, and no full attack.")
    if first.replaces:
        notes.append("This takes back the 5-foot step, and makes it all one move.")
    if rolls := [str(total) for move in moves for total in move.intent.rolls]:
        notes.append(f"Your own totals, in order: {', '.join(rolls)}.")
    for stuck in (move for move in plans if isinstance(move, Stuck)):
        notes.append((f"{table.encounter.by_id[stuck.intent.who].name} stays: ", stuck.refusal))
    with (work := table.work).only_trying():
        found = safer(partial(plan_for, table, ahead=ahead), first) if lone and legal else {}
        if legal and plans[1:] and all(plan.intent.request.goes_on for plan in plans[1:]):
            buttons += _safer_over_stairs(table, moves, ahead)
    if work.ran_out and not any(move.ruling.capped for move in moves):
        notes.append("I ran out of time to try every other way, so there may be a safer one.")
    return Preview.of(table, moves, notes, buttons)._replace(
        alternatives=_offered(table, found), steers=first.steerable() if lone else None
    )


def _safer_over_stairs(
    table: TableContext, legs: Sequence[Planned[intents.Move]], ahead: bool
) -> Iterator[ButtonSpec]:
    """The same legs by another action, where that spares an attack or gives a check against it."""

    def certain(moves: Iterable[Planned[intents.Move]]) -> int:
        return sum(attack.check is None for move in moves for attack in move.record.attacks)

    offered = (a for a in _SAFER_ACTIONS if a in table.encounter.rules.game.actions)
    for action in offered if certain(legs) else ():
        others = [leg.intent.but(named=True, rolls=()).asking(action=action) for leg in legs]
        tried = going(_plans(table, others, ahead))
        if len(tried) == len(legs) and certain(tried) < certain(legs):
            yield ButtonSpec(action.capitalize(), Shorter(moves=others))


class Propose(Ruled):
    changes = False
    posts = False

    move: intents.Move

    def actors(self) -> Iterable[int]:
        return [self.move.who]

    def rule(self, table: TableContext) -> Outcome:
        table.plannable(self.move.who)
        return attempt(table, [self.move], preview=True)


class Overrule(Ruled):
    moves: tuple[intents.Move, ...]
    moment: str = ""
    """The movers' spaces and turns, in a button that has no `moments`."""
    waives: Code | None
    """The refusal that the GM has been shown. None waives whatever else is in the way too."""

    def actors(self) -> Iterable[int]:
        return [move.who for move in self.moves]

    def overrules(self) -> bool:
        return True

    def rule(self, table: TableContext) -> Outcome:
        table.as_gm("overrule a refusal")
        movers = map(table.creature, self.actors())
        if self.moment and self.moment != repr([(c.footprint, c.turn.number) for c in movers]):
            raise Refusal("That creature has moved, or begun a new turn, since. Use /move again.")
        if self.waives and (more := self._unshown(table)):
            lines = (part for refusal in more for part in ("\n• ", refusal))
            text = ("That route would break more than the rule that you saw:", *lines)
            confirm = ButtonSpec("Confirm", self.but(waives=None), Style.DANGER)
            return Outcome(answer=Say(text, [confirm]))
        return attempt(table, self.moves, preview=False, agreed=True)

    def _unshown(self, table: TableContext) -> list[Forbidden]:
        overruled = (m for m in going(_plans(table, self.moves, False)) if m.intent.overruled)
        found: dict[Code, Forbidden] = {}
        for refusal in (each for move in overruled for each in barriers(move)):
            found.setdefault(refusal.code, refusal)
        return [refusal for code, refusal in found.items() if code is not self.waives]


class Agreed(Frozen):
    asked: intents.Move
    exact: intents.Move
    gist: str | None
    """None for one of a group that stays."""


class Confirm(Ruled):
    """Rules on the exact routes again, and makes the moves if the ruling is the same."""

    moves: tuple[Agreed, ...]
    untrained: bool = False
    """Roll a check that has no bonus on file with what the rules alone give."""
    bonus: str = ""
    rolls: str = ""

    def actors(self) -> Iterable[int]:
        return [move.exact.who for move in self.moves]

    def overrules(self) -> bool:
        return any(move.exact.overruled for move in self.moves)

    def rule(self, table: TableContext) -> Outcome:
        for agreed in self.moves:
            table.movable(agreed.exact.who)
            if agreed.exact.overruled:
                table.as_gm("overrule a refusal")
        moves = [agreed.exact for agreed in self.moves]
        if self.rolls.strip():
            moves[0] = moves[0].but(rolls=read_totals(self.rolls))
        plans = _plans(table, moves, ahead=False)
        stuck = _holding_up(plans)
        if stuck and isinstance(stuck.refusal, Forbidden) and stuck.refusal.too_early:
            return Outcome(answer=_ruled_out(table, moves, stuck, ahead=False))
        if [_agreed(plan).gist for plan in plans] != [agreed.gist for agreed in self.moves]:
            return self._replaced(table)
        if self.untrained or not (lacking := first_lacking(table.encounter, plans)):
            return execute(table, table.encounter, plans)
        if not self.bonus.strip():
            return Outcome(answer=self._form(*lacking))
        return self._with_bonus(table, plans, *lacking)

    def _with_bonus(
        self, table: TableContext, plans: Plans, creature: Creature, skill: str
    ) -> Outcome:
        bonus = read_whole(self.bonus, "bonus")
        with within_limits():
            creature = Creature.model_validate(with_bonus(creature, skill, bonus))
        encounter = table.encounter.with_creatures(creature)
        text = f"{creature.name}'s {bonus_name(creature, skill)} is now on file: {bonus:+}."
        on_file = about(encounter, creature, text, figure=True)
        if first_lacking(encounter, plans):
            again = ButtonSpec("Confirm", self.but(bonus=""), Style.MAIN)
            answer = Say("This move needs one more bonus that I lack.", [again])
            return Outcome(encounter, [on_file], answer=answer)
        outcome = execute(table, encounter, plans)
        return outcome.but(events=[on_file, *outcome.events])

    def _form(self, creature: Creature, skill: str) -> Form:
        fields = [
            FormField(
                "bonus", f"{bonus_name(creature, skill)}, to keep on file", "+7", required=False
            )
        ]
        if len(self.moves) == 1:
            fields.append(FormField("rolls", "Or the totals from your own dice", "18, 12", False))
        return Form(f"{creature.name} needs a roll", fields, self)

    def _replaced(self, table: TableContext) -> Outcome:
        moves = [agreed.asked.rerouted() for agreed in self.moves]
        plans = _plans(table, moves, ahead=False)
        if not (stuck := _holding_up(plans)):
            remark = f"⚠️ {_CHANGED} This is the ruling now."
            return Outcome(answer=preview_of(table, plans, remark, ahead=False))
        if not isinstance(stuck.refusal, Forbidden):
            return Outcome(answer=Say((f"{_CHANGED} ", stuck.refusal)))
        return Outcome(answer=replace(_ruled_out(table, moves, stuck, False), preface=_CHANGED))
