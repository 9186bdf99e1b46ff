"""What is waiting for an answer, as rows of buttons: under a post, or in a private list."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.present.post import ROW, Post, bold, escape, in_rows, render, small
from bot.present.records import WHY_A_PUSH_WAITS, check_line, provocation
from bot.present.strikes import working
from bot.present.trials import trial_line
from bot.present.wording import doing, doing_in_doubt
from bot.present.workings import formula_text
from bot.rules.actions.attack import can_attack_on, has_blows_paid_for
from bot.rules.model.prompt import ROLLS, Option, Prompt, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import Cause
from bot.rules.play.answering import options_now, takes_an_answer
from bot.rules.position.view import View
from bot.rules.words import listed
from bot.table.command import ButtonSpec, Command, Style
from bot.table.commands.answers import Answer, AnswerAll, OpenPrompts, Pending
from bot.table.commands.attack import AttackOn
from bot.table.commands.map import ShowRange
from bot.table.commands.move.typed import Pad
from bot.table.commands.undo import TakeBack
from bot.table.commands.wrap_up import WrapUp, ways_to_finish
from bot.table.ids import records_of_post

_ROWS = ROW - 1
"""The last row of a message is for other buttons."""
_AFTERMATH = (Question.CUT, Question.CANCEL, Question.FALL)
_JOINTS = {Question.ATTACK: "on", Question.HIT: "on", Question.STEP_UP: "after"}
ANSWER_ATTACKS = ButtonSpec("Answer attacks", Pending(), Style.MAIN)
LABELS = {
    Option.ROLL: "Roll",
    Option.ROLL_AT_RIDER: "Roll at rider",
    Option.MISS: "Miss",
    Option.HIT: "Hit",
    Option.CRITICAL: "Critical",
    Option.NO_ATTACK: "No attack",
    Option.ATTACK_MADE: "Attack made",
    Option.STOPPED: "Stopped here",
    Option.STAND_STILL: "Stand Still",
    Option.STOP_AT_EDGE: "Stop at the edge",
    Option.PUSH_IN: "Push it in",
    Option.REFUSE: "Refuse it",
    Option.ALLOW: "Allow it",
    Option.NO_REACTION: "Stay put",
    Option.STEP_UP: "Step Up",
    Option.ACT_NOW: "Act now",
    Option.PASSES: "Check passes",
    Option.FAILS: "Check fails",
    Option.PUT_BACK: "Put it back there",
    Option.NEAREST: "Nearest free square",
    Option.LEAVE: "Leave it where it is",
    Option.HOLDS: "Holds",
    Option.FALLS: "Falls",
    Option.KEEP: "Let it stand",
    Option.CANCEL: "Cancel it",
    Option.SAVED: "Saved",
    Option.PASSED: "Passed",
    Option.FAILED: "Failed",
    Option.FAILED_BADLY: "Failed by 5+",
    Option.FREED: "Broke free",
    Option.STILL_HELD: "Still held",
}


class Item(NamedTuple):
    prompt: Prompt
    subject: str
    """The creature whose action it is about."""
    party: str
    """Whoever or whatever else is in it, such as an attacker. If nothing is, the subject again."""
    line: str
    buttons: list[ButtonSpec]
    live: bool
    """It can be answered. If not, it only keeps the rows below it in their places."""
    area: str = ""
    """The id of the area, if this is a save that others may have to make too."""

    @property
    def waiting(self) -> bool:
        return self.live and not self.prompt.answer

    @property
    def rolled_unasked(self) -> bool:
        return bool(self.area and self.prompt.answer and not self.prompt.foreknown)

    @property
    def label(self) -> str:
        if self.party == self.subject:
            return self.subject
        if self.prompt.question is Question.PUSH:
            return f"{self.subject} on {self.party}"
        joint = _JOINTS.get(self.prompt.question, "for")
        return f"{self.party} {joint} {self.subject}"

    def row(self, labelled: bool) -> list[ButtonSpec]:
        if not labelled:
            return self.buttons
        if len(self.buttons) < ROW:
            return [ButtonSpec(self.label, None), *self.buttons]
        first, *others = self.buttons
        return [first._replace(label=f"{self.label}: {first.label}"), *others]


def _label(record: ActionRecord, option: Option) -> str:
    if any(trial.reacts for trial in record.trials):
        return "Use reaction" if option is Option.SAVED else "Fall prone"
    return record.before.game.words.tripped if option is Option.TRIPPED else LABELS[option]


def _described(view: View, record: ActionRecord, prompt: Prompt) -> tuple[str, str]:
    """A prompt's other party, and its line."""
    name = bold(record.name)
    match prompt.question:
        case Question.ATTACK:
            [attack] = (attack for attack in record.attacks if attack.prompt == prompt.id)
            how = provocation(record, attack)
            parts = [
                f"⚔ {bold(attack.name)} on {escape(record.name)}, "
                f"{how[0].lower()}{how[1:]} in round {record.round}"
            ]
            if prompt.secret:
                parts.append("🔒 secret")
            if prompt.answer:
                parts.append(_label(record, prompt.answer))
            return attack.name, " · ".join(parts)
        case Question.HIT:
            [strike] = (strike for strike in record.strikes if strike.prompt == prompt.id)
            pair = f"{bold(strike.name)} on {escape(strike.victim)}"
            return strike.name, f"🎲 {pair}: {escape(working(strike, several=True))}"
        case Question.CHECK:
            [check] = (check for check in record.results if check.prompt == prompt.id)
            return formula_text(check.formula), f"{name}: {check_line(view, record, check)}"
        case Question.CUT:
            who, end = record.arrival
            mover = view.by_id[who].name if who in view.by_id else record.name
            if record.end < len(record.steps):
                return mover, f"✋ {bold(mover)}'s move was cut at {end.square}: the GM chooses"
            movers = listed(view.by_id[one].name for one in prompt.about if one in view.by_id)
            return mover, f"✋ A later move of {bold(movers or mover)} is in doubt: the GM chooses"
        case Question.FALL:
            return record.name, f"🎲 {name} may fall"
        case Question.PUSH:
            why = "to the edge of a fall or a hazard"
            if record.blocked:
                why = WHY_A_PUSH_WAITS.get(record.blocked.cause, why)
            return record.target or record.name, f"✋ {name} {escape(doing(record))}, {why}"
        case Question.STEP_UP:
            holder = (
                view.by_id[prompt.answerer].name if prompt.answerer in view.by_id else "Something"
            )
            return holder, f"👣 {bold(holder)} can Step Up to {escape(record.name)}"
        case Question.ACT_NOW:
            secret = " · 🔒 secret" if record.secret else ""
            return record.name, f"⏳ {name} {escape(doing(record))}{secret}"
        case Question.CANCEL:
            return record.name, f"✋ {name} {escape(doing_in_doubt(record))}"
        case Question.SAVE:
            [trial] = (trial for trial in record.trials if trial.prompt == prompt.id)
            recurs = bool(trial.again or trial.sustains)
            parts = [name, trial_line(record, trial), *[f"round {record.round}"] * recurs]
            if prompt.secret:
                parts.append("🔒 secret")
            if prompt.answer:
                parts.append(_label(record, prompt.answer))
            return trial.name if trial.step else record.name, " · ".join(parts)


def _item(view: View, record: ActionRecord, prompt: Prompt, page: int | None) -> Item:
    live = prompt in record.live_prompts and takes_an_answer(prompt)
    options = sorted(options_now(view, record, prompt), key=lambda option: option not in ROLLS)
    # Stand Still is a way to stop a mover too, and a roll is a way to make the attack.
    for spare in (Option.STOPPED, Option.ATTACK_MADE)[: max(0, len(options) - ROW)]:
        options.remove(spare)
    buttons = [
        ButtonSpec(
            "Rolled" if option is prompt.answer is Option.ROLL else _label(record, option),
            Answer(prompt=prompt.id, option=option, page=page) if live else None,
            Style.CHOSEN if prompt.answer is option else Style.PLAIN,
        )
        for option in options
    ]
    area = record.trials[0].area if record.is_save else ""
    party, line = _described(view, record, prompt)
    subject = next((s.victim for s in record.strikes if s.prompt == prompt.id), record.name)
    return Item(prompt, subject, party, line if live else f"~~{line}~~", buttons, live, area)


def _places(view: View, record: ActionRecord, page: int | None = None) -> list[Item]:
    """An item for each prompt that it has had, in an order that no answer changes."""
    unanswered = record.but(prompts=[prompt.but(answer=None) for prompt in record.prompts])
    if record.stop and record.stop.cause in (Cause.ANSWER, Cause.AREA):
        unanswered = unanswered.but(blocked=None)
    shown = {each.id for each in (*unanswered.live_prompts, *record.live_prompts)}
    if (creature := view.by_id.get(record.who)) and creature.dead and record.row.ends_turn:
        return []
    shown -= {strike.prompt for strike in record.strikes if strike.by_the_dice}
    return [_item(view, record, prompt, page) for prompt in record.prompts if prompt.id in shown]


def _results(view: View, record_id: str, page: int | None) -> list[Item]:
    """An item for each attack roll that a post tells of."""
    records = records_of_post(view, record_id)
    rolls = ((r, p) for r in records for p in r.prompts if p.question is Question.HIT)
    return [_item(view, record, prompt, page) for record, prompt in rolls]


def items_of(view: View, record: ActionRecord) -> list[Item]:
    """Its prompts that can be answered now."""
    return [item for item in _places(view, record) if item.live]


def everything(view: View) -> list[Item]:
    """Every item in a view that can be answered now, newest record first."""
    return [item for record in reversed(view.records) for item in items_of(view, record)]


def _theirs(view: View, items: Iterable[Item]) -> list[Item]:
    return [i for i in items if view.gm or view.user in view.controllers(i.prompt.answerer)]


def answerable(view: View) -> list[Item]:
    return _theirs(view, everything(view))


def _private_list(asked: OpenPrompts, page: int | None = None) -> list[Item]:
    """Oldest first, and last of all what an answer can bring up, so that no row is pushed down."""
    view = asked.view
    if asked.results_of:
        return _results(view, asked.results_of, page)
    items = _theirs(view, (item for record in view.records for item in _places(view, record, page)))
    return sorted(items, key=lambda item: item.prompt.question in _AFTERMATH)


def list_button(items: Sequence[Item]) -> ButtonSpec:
    """It opens the private list, and is named for what waits there."""
    saves = any(item.prompt.question is Question.SAVE for item in items)
    attacks = any(item.prompt.question is Question.ATTACK for item in items)
    if items and all(item.prompt.question is Question.ACT_NOW for item in items):
        return ANSWER_ATTACKS._replace(label="Delayed and readied")
    if items and not (saves or attacks):
        return ANSWER_ATTACKS._replace(label="Answer questions")
    if not saves:
        return ANSWER_ATTACKS
    return ANSWER_ATTACKS._replace(label="Answer saves and attacks" if attacks else "Answer saves")


def _for_all(items: Sequence[Item]) -> list[ButtonSpec]:
    """Buttons for all of one's own saves, if several are open against one area."""
    areas = [item.area for item in items if item.area and item.waiting]
    if len(areas) < 2 or len(set(areas)) > 1:
        return []
    buttons = [
        ButtonSpec(f"All mine {option}", AnswerAll(area=areas[0], option=option))
        for option in (Option.SAVED, Option.FAILED)
    ]
    if any(item.waiting and Option.ROLL in item.prompt.options for item in items):
        buttons.insert(0, ButtonSpec("Roll mine", AnswerAll(area=areas[0], option=Option.ROLL)))
    return buttons


def turn_buttons(done: Command) -> list[ButtonSpec]:
    """Range keeps Done away from Move, where it would be tapped by mistake."""
    return [
        ButtonSpec("Move", Pad(), Style.MAIN),
        ButtonSpec("Range", ShowRange()),
        ButtonSpec("Done", done),
    ]


def _wrapping_up(way: WrapUp) -> ButtonSpec:
    if way.action and way.done:
        return ButtonSpec("Attack and done", way, Style.MAIN)
    return ButtonSpec("Cast" if way.action else "Done", way)


def _attacking_on(view: View, record: ActionRecord) -> list[ButtonSpec]:
    if not can_attack_on(view, record):
        return []
    label = "Rest of the attack" if has_blows_paid_for(record) else "Full attack"
    label = "Attack on" if view.rules.game.attacking.further_blow else label
    return [ButtonSpec(label, AttackOn(record=record.id), Style.MAIN)]


def rows_for(items: Sequence[Item], *others: ButtonSpec) -> list[Sequence[ButtonSpec]]:
    """A row for each of a few items, and past that one button that opens the list."""
    if len(items) > _ROWS:
        return in_rows([list_button(items), *_for_all(items), *others])
    rows: list[Sequence[ButtonSpec]] = [
        item.row(labelled=len(items) > 1 or bool(item.area)) for item in items
    ]
    if len(rows) == 1 and len(rows[0]) + len(others) <= ROW:
        return [[*rows[0], *others]]
    return [*rows, *in_rows(others)]


def rows_under(
    view: View, records: Sequence[ActionRecord], more: Sequence[Item] = (), room: int = ROW
) -> list[Sequence[ButtonSpec]]:
    """The buttons of the post that announces some actions, in at most so many rows."""
    chosen = [record for record in records if record.row.chosen]
    items = [item for record in records for item in _places(view, record)]
    others = []
    if len(chosen) <= 1:
        others = _for_all(items) if len(items) <= _ROWS else []
    if len({record.who for record in chosen}) == 1:
        others += _attacking_on(view, chosen[-1])
        others += map(_wrapping_up, ways_to_finish(view, chosen[-1]))
    if rolled := next((r for r in records if any(s.by_the_dice for s in r.strikes)), None):
        others.append(ButtonSpec("GM: change", Pending(results_of=rolled.id)))
    if view.exploring and chosen and not chosen[0].secret and len(items) < 2:
        others.append(ButtonSpec("Move", Pad()))
    others += (ButtonSpec("Take back", TakeBack(record=each.id)) for each in chosen[:1])
    items += more
    if len(items) > _ROWS:  # Those that the bot has rolled are then changed from the list.
        asked = [item for item in items if not item.rolled_unasked]
        if len(asked) < _ROWS and len(asked) < len(items):
            items, others = asked, [list_button(items), *_for_all(asked), *others]
    rows = rows_for(items, *others)
    return rows if len(rows) <= room else [[list_button(items), *others][:ROW]]


@render.register
def _open_prompts(asked: OpenPrompts) -> Post:
    if not any(item.live for item in _private_list(asked)):
        return Post("You have nothing to answer.")
    waiting = [item.waiting for item in _private_list(asked)]
    pages, still_open = -(-len(waiting) // _ROWS), sum(waiting)
    first_open = waiting.index(True) // _ROWS if still_open else pages * (not asked.results_of)
    page = min(first_open if asked.page is None else asked.page, pages - 1)
    shown = _private_list(asked, page)[page * _ROWS : (page + 1) * _ROWS]
    lines = [item.line for item in shown]
    lines.append(small(f"Page {page + 1} of {pages} · {still_open} still open"))
    turning = [
        ButtonSpec(label, Pending(page=other, results_of=asked.results_of))
        for label, other in (("Previous", page - 1), ("Next", page + 1))
        if 0 <= other < pages
    ]
    rows = [item.row(labelled=True) for item in shown]
    return Post("\n".join(lines), [*rows, turning] if turning else rows)
