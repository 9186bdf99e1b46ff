"""`/act`, and the two private answers that any action can get: a preview, or a refusal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.formats.values import read_whole
from bot.rules.actions import intents
from bot.rules.actions.door import lock_bonus
from bot.rules.actions.planning import Planned
from bot.rules.engine.results import Result
from bot.rules.happenings import Stayed
from bot.rules.model.actions import Action
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Mode
from bot.rules.play import apply
from bot.rules.play.alternatives import Variation
from bot.rules.play.planning import plan
from bot.rules.position.flanking import flanks_by
from bot.rules.position.view import View, view
from bot.rules.refusal import Forbidden, Refusal
from bot.table.command import ButtonSpec, Command, Outcome, Refused, Style, Words
from bot.table.commands.finishing import Spoken, finish
from bot.table.commands.locks import lock_form, put_on_file
from bot.table.context import Group, TableContext
from bot.table.events import Event

CHANGED = "⚠️ Things have changed since that preview."

AnyPlan = Planned[intents.Move | intents.Act]


class Offered(NamedTuple):
    """Another way to go, which has been ruled on."""

    kind: Variation | Action | Mode
    record: ActionRecord
    command: Command


@dataclass(frozen=True)
class RuledOut(Refused):
    """A refusal by the rules, with what would work and the way to have it overruled."""

    view: View
    intent: intents.Move | intents.Act | intents.Attack | intents.Answer
    overruling: Command | None = None
    alternatives: Sequence[Offered] = ()
    preface: str = ""
    """What has changed since a preview, which this then replaces."""

    @property
    def outdates_its_button(self) -> bool:
        return bool(self.preface)


class Preview(NamedTuple):
    """Actions that have not been taken. With no records, it is the start of a route."""

    before: View
    after: Mapping[int, View]
    """By storey."""
    who: int
    records: Sequence[ActionRecord]
    remarks: Sequence[Words]
    buttons: Sequence[ButtonSpec]
    alternatives: Sequence[Offered] = ()
    steers: intents.Move | None = None
    """The route that the pad's arrows add to."""
    capped: bool = False

    @classmethod
    def of(
        cls,
        table: TableContext,
        plans: Sequence[AnyPlan],
        remarks: Sequence[Words],
        buttons: Sequence[ButtonSpec],
    ) -> "Preview":
        before = after = view(plans[0].encounter, table.caller.user)
        records, last = [], dict[int, View]()
        for each in plans:
            if each.encounter.storey != after.storey:
                after = view(each.encounter, table.caller.user)
            records.append((after := each.suppose(after)).records[-1])
            last[after.storey] = after
        capped = any(plan.ruling.capped for plan in plans)
        return cls(before, last, plans[0].intent.who, records, remarks, buttons, capped=capped)


def gist(planned: AnyPlan) -> str:
    """All of a ruling that the caller agrees to. No secret is in it, so none can change it."""
    record, after = planned.record, planned.suppose(planned.known)
    attacks = [(attack.by, attack.steps) for attack in record.attacks]
    checks = [(check.skill, check.step, check.dc, check.against) for check in record.checks]
    flanked = [flank.target.id for flank in flanks_by(after, after.by_id[record.who])]
    spent = record.before.feet, record.feet, record.turn_after().used
    trials = [(trial.name, trial.step) for trial in record.trials]
    return repr((record.spaces, spent, attacks, checks, flanked, *trials))


class Act(Spoken):
    action: Action = Action.STANDARD
    called: str | None = None
    """The action as it was typed, in the words of the table's game."""
    who: Group = None
    door: str | None = None
    """Which one, such as `C3 south`, if several are within reach."""
    target: str | None = None
    """What it mounts, carries or disables, or where it gets off."""
    overruled: bool = False
    agreed: str | None = None
    """The `gist` of the preview that was confirmed."""
    bonus: str = ""
    total: str = ""
    """With `bonus`, what the form asks of one who is to pick or force a lock."""

    def actors(self) -> Iterable[int]:
        ids = self.who if isinstance(self.who, tuple) else [self.who]
        return [who for who in ids if isinstance(who, int)]

    def overrules(self) -> bool:
        return self.overruled

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("overrule") if self.overruled else table.encounter
        if self.called is not None:
            action = encounter.rules.game.action_called(self.called, moves=False)
            return self.but(action=action, called=None).rule(table)
        creatures = [table.controlled(creature.id) for creature in table.group(self.who)]
        noted = list[Event]()
        if self.bonus.strip():
            encounter, noted = put_on_file(encounter, creatures[0], self.action, self.bonus)
        total = read_whole(self.total, "total") if self.total.strip() else None
        doors = tuple(encounter.board.read_edges(self.door)) if self.door else ()
        row = encounter.rules.game.row_of(self.action)
        again = self.but(who=tuple(creature.id for creature in creatures))
        plans, stuck, supposed = list[AnyPlan](), list[Stayed](), encounter
        for creature in creatures:
            intent = intents.Act(
                who=creature.id,
                action=self.action,
                door_among=doors,
                overruled=self.overruled,
                total=total,
            )
            if self.target and (row.mounts or row.carries or row.lets_go):
                intent = intent.but(target=table.creature(self.target).id)
            elif row.disables:
                intent = intent.but(trap=self.target)
            elif self.target and row.dismounts:
                intent = intent.but(square=encounter.board.read_square(self.target))
            try:
                plans.append(plan(supposed, intent))
                supposed = plans[-1].suppose(supposed.on(plans[-1].encounter.storey))
            except Refusal as refusal:
                stuck.append(Stayed(creature, refusal))
        if not plans:
            first, why = intent.but(who=creatures[0].id), stuck[0].refusal
            if not isinstance(why, Forbidden):
                raise why
            overruling = None if why.about_a_door else again.but(overruled=True)
            return Outcome(answer=RuledOut(why, (), table.view, first, overruling))
        agreed = "".join(map(gist, plans))
        if any(plan.needs_asking for plan in plans) and not table.is_gm and self.agreed != agreed:
            confirm = ButtonSpec("Confirm", again.but(agreed=agreed), Style.MAIN)
            changed = [CHANGED] if self.agreed else []
            buttons = [confirm]
            if self.action is Action.CAST and encounter.rules.game.has(Action.CAST_DEFENSIVELY):
                buttons.append(ButtonSpec("Defensively", again.but(action=Action.CAST_DEFENSIVELY)))
            return Outcome(answer=Preview.of(table, plans, changed, buttons))
        lacking = plans[0].record.lock and lock_bonus(plans[0].creature, self.action) is None
        if lacking and total is None:
            return Outcome(answer=lock_form(plans[0].creature, self.action, again))
        result = Result(encounter)
        for each in plans:
            result = result.then(apply(result.encounter, each.intent, table))
        outcome = table.acted(result.then_tell(*stuck), plans[-1].intent.who)
        outcome = outcome.but(events=[*noted, *outcome.events])
        outcome = finish(table, outcome, self.closing, [plan.intent.who for plan in plans])
        shifts = row.changes_seat or row.carries or row.leaves_prone is not None
        return outcome.but(picture=bool(row.door) or shifts or row.searches)
