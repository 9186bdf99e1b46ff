"""The buttons that answer a prompt, and the private list of all that wait for the caller."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.actions import intents
from bot.rules.actions.waiting import interruptible
from bot.rules.declined import Declined, Why
from bot.rules.engine.results import Result
from bot.rules.model.encounter import Situation
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord
from bot.rules.play import apply
from bot.rules.position.view import View, sees, view
from bot.rules.refusal import Forbidden, Refusal
from bot.table.command import ButtonSpec, Outcome, Ruled, Say
from bot.table.commands.act import RuledOut
from bot.table.commands.creature.hide import Reveal
from bot.table.context import TableContext
from bot.table.ids import records_of_post

_MOST_SQUARES = 15
_LAST_PAGE = 999
"""Where the private list has what an answer can bring up."""


class OpenPrompts(NamedTuple):
    """One page of all that the viewer can answer."""

    view: View
    page: int | None
    """None is the first with something open."""
    results_of: str = ""
    """A record. The list is then of the attack rolls in its post."""


class Pending(Ruled):
    """The private list behind Answer attacks."""

    tag = "Pending"
    changes = False

    page: int | None = None
    results_of: str = ""

    def rule(self, table: TableContext) -> Outcome:
        if self.results_of:
            table.as_gm("change the result of an attack")
            if not records_of_post(table.view, self.results_of):
                raise Refusal("Those attacks are too old to change. Use /hp to put things right.")
        return Outcome(answer=OpenPrompts(table.view, self.page, self.results_of))


class Answer(Ruled):
    tag = "Answer"

    prompt: str
    option: Option
    page: int | None = None
    """It was pressed on this page of the private list, which is then shown again."""

    def rule(self, table: TableContext, overruled: bool = False) -> Outcome:
        before = table.encounter
        if not (found := table.view.prompt(self.prompt)):
            raise Declined(Why.PROMPT_GONE)
        record, prompt = found
        if not prompt.answerer:
            table.as_gm("decide that")
        elif not (table.is_gm or table.caller.user in table.view.controllers(prompt.answerer)):
            if prompt.question is Question.SAVE:
                raise Refusal(f"Only {record.name}'s player or a GM can answer that.")
            if prompt.question is Question.ATTACK:
                raise Refusal("Only the attacker's player or a GM can answer that attack.")
            raise Refusal("Only that creature's player or a GM can answer that.")
        intent = intents.Answer(prompt=self.prompt, option=self.option, overruled=overruled)
        try:
            result = apply(before, intent, table)
        except Forbidden as refusal:
            again = OverruledAnswer(answer=self, attacker=prompt.answerer, replaces=prompt.answer)
            overruling = None if prompt.secret and not table.is_gm else again
            return Outcome(answer=RuledOut(refusal, (), table.view, intent, overruling))
        after = result.encounter
        outcome = Outcome.of(result).but(picture=after.creatures != before.creatures)
        holder = after.by_id.get(prompt.answerer or 0)
        seen = view(after, table.caller.user)
        if (
            prompt.question is Question.ACT_NOW
            and not record.row.ends_turn  # A delayed turn interrupts nothing.
            and holder
            and (moves := interruptible(seen, holder))
        ):
            return outcome.but(answer=_where_to_cut(holder.id, moves))
        attacker = None if prompt.question in (Question.SAVE, Question.PUSH) else holder
        if table.is_gm and attacker and attacker.unseen and not sees(after, attacker):
            buttons = [ButtonSpec("Reveal", Reveal(who=attacker.id))]
            if self.page is not None:
                buttons.append(ButtonSpec("Answer attacks", Pending(page=self.page)))
            return outcome.but(answer=Say(f"The table does not know of {attacker.name}.", buttons))
        if self.page is not None and prompt.question is not Question.ACT_NOW:
            by_dice = any(s.prompt == prompt.id and s.by_the_dice for s in record.strikes)
            cuts = (each.open_prompt(Question.CUT) for each in seen.records)
            to_choose = any(cut and not before.prompt(cut.id) for cut in cuts)
            page = _LAST_PAGE if to_choose and not by_dice else self.page
            return outcome.but(answer=OpenPrompts(seen, page, record.id * by_dice))
        return outcome


class AnswerAll(Ruled):
    """One answer for each open save against an area, of the creatures that the caller runs."""

    tag = "All"

    area: str
    option: Option

    def rule(self, table: TableContext) -> Outcome:
        seen, result = table.view, Result(table.encounter)
        own = [
            prompt
            for record in seen.records
            if record.is_save and record.trials[0].area == self.area
            for prompt in record.open_prompts
            # A GM's button is for those that the post names, and leaves a secret save alone.
            if table.caller.user in seen.controllers(record.who) and not prompt.secret
            if self.option in prompt.options
        ]
        if not own:
            raise Refusal("No creature of yours has that save to answer. See /status.")
        for prompt in own:
            intent = intents.Answer(prompt=prompt.id, option=self.option)
            result = result.then(apply(result.encounter, intent, table))
        changed = result.encounter.creatures != table.encounter.creatures
        return Outcome.of(result).but(picture=changed)


class OverruledAnswer(Ruled):
    """An answer from an attacker that has no attack left, which a GM allows."""

    answer: Answer
    attacker: int | None = None
    replaces: Option | None = None
    """The answer that stood when this one was refused."""

    def actors(self) -> Iterable[int]:
        return [self.attacker] if self.attacker else []

    def overrules(self) -> bool:
        return True

    def is_moot(self, fight: Situation) -> bool:
        found = fight.prompt(self.answer.prompt)
        return not found or found[1].answer is not self.replaces

    def rule(self, table: TableContext) -> Outcome:
        found = table.as_gm("overrule a refusal").prompt(self.answer.prompt)
        if found and found[1].answer is not self.replaces:
            raise Refusal("That attack has been answered since. To change it, see /status.")
        return self.answer.but(page=None).rule(table, overruled=True)


def _where_to_cut(who: int, moves: Sequence[ActionRecord]) -> Say:
    if len(moves) > 1:
        buttons = [ButtonSpec(move.name, Interrupt(who=who, record=move.id)) for move in moves]
        text = "If your action came in the middle of a move and stops it, say whose."
        return Say(text, buttons[:_MOST_SQUARES])
    [move] = moves
    squares = {str(space.square): step for step, space in enumerate(move.spaces[: move.end])}
    buttons = [
        ButtonSpec(f"Stop at {name}", Interrupt(who=who, record=move.id, step=step))
        for name, step in squares.items()
    ]
    text = f"If your action came in the middle of {move.name}'s move and stops it, say where."
    return Say(text, buttons[-_MOST_SQUARES:])


class Interrupt(Ruled):
    who: int
    record: str
    step: int | None = None
    """Without one, it asks where."""

    def rule(self, table: TableContext) -> Outcome:
        who = table.controlled(self.who).id
        if self.step is None:
            if not (move := table.view.record(self.record)):
                raise Declined(Why.PROMPT_GONE)
            return Outcome(answer=_where_to_cut(who, [move]))
        intent = intents.Interrupt(who=who, record=self.record, step=self.step)
        return Outcome.of(apply(table.encounter, intent, table)).but(picture=True)
