"""What is waiting for an answer, as rows of buttons: under a post, or in a private list."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.present.post import ROW, Post, bold, escape, render, small
from bot.present.records import check_line, provocation
from bot.present.trials import trial_line
from bot.present.wording import doing
from bot.present.workings import formula_text
from bot.rules.model.actions import Action
from bot.rules.model.prompt import Option, Prompt, Question
from bot.rules.model.record import ActionRecord
from bot.rules.movement.permits import has_its_standard_action
from bot.rules.play.answers import CAN_BE_CHANGED, options_now
from bot.rules.position.threats import threatens
from bot.rules.position.view import View
from bot.table.command import ButtonSpec, Style
from bot.table.commands.answers import Answer, AnswerAll, OpenPrompts, Pending
from bot.table.commands.map import ShowRange
from bot.table.commands.move.typed import Pad
from bot.table.commands.turn import Done
from bot.table.commands.undo import TakeBack
from bot.table.commands.wrap_up import WrapUp

_ROWS = ROW - 1
"""The last row of a message is for other buttons."""
ANSWER_ATTACKS = ButtonSpec("Answer attacks", Pending(), Style.MAIN)
LABELS = {
    Option.NO_ATTACK: "No attack",
    Option.ATTACK_MADE: "Attack made",
    Option.STOPPED: "Stopped here",
    Option.TRIPPED: "Tripped",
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
    label: str
    line: str
    buttons: list[ButtonSpec]
    area: str = ""
    """The id of the area, if this is a save that others may have to make too."""

    def row(self, labelled: bool) -> list[ButtonSpec]:
        if not labelled:
            return self.buttons
        if len(self.buttons) < ROW:
            return [ButtonSpec(self.label, None), *self.buttons]
        first, *others = self.buttons
        return [first._replace(label=f"{self.label}: {first.label}"), *others]


def _described(view: View, record: ActionRecord, prompt: Prompt) -> tuple[str, str]:
    """A prompt's label, and its line."""
    name = bold(record.name)
    match prompt.question:
        case Question.ATTACK:
            [attack] = (each for each in record.attacks if each.prompt == prompt.id)
            how = provocation(record, attack)
            parts = [
                f"⚔ {bold(attack.name)} on {escape(record.name)}, "
                f"{how[0].lower()}{how[1:]} in round {record.round}"
            ]
            if prompt.secret:
                parts.append("🔒 secret")
            if prompt.answer:
                parts.append(LABELS[prompt.answer])
            return attack.name, " · ".join(parts)
        case Question.CHECK:
            [check] = (each for each in record.results if each.prompt == prompt.id)
            return formula_text(check.formula), f"{name}: {check_line(view, record, check)}"
        case Question.CUT:
            end, mover = record.arrival[1].square, record.target if record.row.pushes else None
            name = bold(mover or record.name)
            return record.name, f"✋ {name}'s move was cut at {end}: the GM chooses where it is"
        case Question.FALL:
            return record.name, f"🎲 {name} may fall"
        case Question.PUSH if prompt.answerer:
            return record.name, f"✋ {name} {escape(doing(record))}, from afar or out of turn"
        case Question.PUSH:
            return (
                record.name,
                f"✋ {name} {escape(doing(record))}, to the edge of a fall or a hazard",
            )
        case Question.STEP_UP:
            holder = (
                view.by_id[prompt.answerer].name if prompt.answerer in view.by_id else "Something"
            )
            return holder, f"👣 {bold(holder)} can Step Up to {escape(record.name)}"
        case Question.ACT_NOW:
            secret = " · 🔒 secret" if record.secret else ""
            return record.name, f"⏳ {name} {escape(doing(record))}{secret}"
        case Question.CANCEL:
            return record.name, f"✋ {name} {escape(doing(record))}, which it never reached"
        case Question.SAVE:
            [trial] = (each for each in record.trials if each.prompt == prompt.id)
            parts = [name, trial_line(record, trial)]
            if prompt.secret:
                parts.append("🔒 secret")
            if prompt.answer:
                parts.append(LABELS[prompt.answer])
            return trial.name if trial.step else record.name, " · ".join(parts)


def items_of(view: View, record: ActionRecord, page: int | None = None) -> Iterator[Item]:
    """Its prompts that can be answered now: first the GM's, then the attacks."""
    for prompt in sorted(record.live_prompts, key=lambda each: each.answerer is not None):
        if not prompt.answer or prompt.question in CAN_BE_CHANGED:
            buttons = [
                ButtonSpec(
                    LABELS[option],
                    Answer(prompt=prompt.id, option=option, page=page),
                    Style.CHOSEN if prompt.answer is option else Style.PLAIN,
                )
                for option in options_now(view, record, prompt)
            ]
            area = record.trials[0].area if record.action is Action.SAVE else ""
            yield Item(prompt, *_described(view, record, prompt), buttons, area)


def everything(view: View, page: int | None = None) -> list[Item]:
    """Every item in a view. Records with something still open come first, newest first."""
    groups = [list(items_of(view, record, page)) for record in reversed(view.records)]
    groups.sort(key=lambda group: all(item.prompt.answer for item in group))
    return [item for group in groups for item in group]


def answerable(view: View, page: int | None = None) -> list[Item]:
    items = everything(view, page)
    return [i for i in items if view.gm or view.user in view.controllers(i.prompt.answerer)]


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
    areas = [item.area for item in items if item.area and not item.prompt.answer]
    if len(areas) < 2 or len(set(areas)) > 1:
        return []
    return [
        ButtonSpec(f"All mine {option}", AnswerAll(area=areas[0], option=option))
        for option in (Option.SAVED, Option.FAILED)
    ]


def turn_buttons(view: View) -> list[ButtonSpec]:
    """Range keeps Done away from Move, where it would be tapped by mistake."""
    return [
        ButtonSpec("Move", Pad(), Style.MAIN),
        ButtonSpec("Range", ShowRange()),
        ButtonSpec("Done", Done(stamp=view.stamp)),
    ]


def _wrapping_up(view: View, record: ActionRecord) -> list[ButtonSpec]:
    """Under a player's latest move: what else its turn is likely to hold."""
    mover = view.by_id.get(record.who)
    creature = mover and (view.rider_of(mover) or mover)
    if not (mover and creature and creature.owner) or creature.turn.done or view.exploring:
        return []
    if [each for each in view.records_this_turn(mover) if each.steps][-1:] != [record]:
        return []
    buttons = []
    if has_its_standard_action(creature) and record.pause is None:
        enemies = (each for each in view.creatures if each.side != creature.side)
        if any(threatens(view, creature, each.footprint) and not each.helpless for each in enemies):
            attack = WrapUp(record=record.id, action=Action.ATTACK, done=True)
            buttons.append(ButtonSpec("Attack and done", attack, Style.MAIN))
        buttons.append(ButtonSpec("Cast", WrapUp(record=record.id, action=Action.CAST)))
    return [*buttons, ButtonSpec("Done", WrapUp(record=record.id, done=True))]


def rows_for(items: Sequence[Item], *others: ButtonSpec) -> list[list[ButtonSpec]]:
    """A row for each of a few items, and past that one button that opens the list."""
    if len(items) > _ROWS:
        return [[list_button(items), *_for_all(items), *others]]
    rows = [item.row(labelled=len(items) > 1 or bool(item.area)) for item in items]
    if len(rows) == 1 and len(rows[0]) + len(others) <= ROW:
        return [[*rows[0], *others]]
    return [*rows, list(others)] if others else rows


def _named_attack(item: Item) -> Item:
    """An enemy may have both an attack on a caster and a save to make."""
    attack = item.prompt.question is Question.ATTACK
    return item._replace(label=f"{item.label}'s attack") if attack else item


def rows_under(
    view: View, records: Sequence[ActionRecord], more: Sequence[Item] = (), room: int = ROW
) -> list[list[ButtonSpec]]:
    """The buttons of the post that announces some actions, in at most so many rows."""
    chosen = [each for each in records if each.row.chosen]
    # One enemy may have an attack on each of a group, so a row then names both.
    items = [
        item._replace(label=f"{item.label} on {record.name}")
        if item.prompt.answerer not in (None, record.who) and len(chosen) > 1
        else item
        for record in records
        for item in items_of(view, record)
    ]
    others = []
    if len(chosen) <= 1:
        if any(item.area for item in items):
            items = [_named_attack(item) for item in items]
        others = _for_all(items) if len(items) <= _ROWS else []
        for record in chosen:
            others += _wrapping_up(view, record)
            others.append(ButtonSpec("Take back", TakeBack(record=record.id)))
    items += more
    rows = rows_for(items, *others)
    return rows if len(rows) <= room else [[list_button(items), *others][:ROW]]


@render.register
def _open_prompts(asked: OpenPrompts) -> Post:
    pages = -(-len(answerable(asked.view)) // _ROWS)
    if not pages:
        return Post("You have nothing to answer.")
    page = min(asked.page, pages - 1)
    items = answerable(asked.view, page)
    shown = items[page * _ROWS : (page + 1) * _ROWS]
    still_open = sum(not item.prompt.answer for item in items)
    lines = [item.line for item in shown]
    lines.append(small(f"Page {page + 1} of {pages} · {still_open} still open"))
    turning = [
        ButtonSpec(label, Pending(page=other))
        for label, other in (("Previous", page - 1), ("Next", page + 1))
        if 0 <= other < pages
    ]
    rows = [item.row(labelled=True) for item in shown]
    return Post("\n".join(lines), [*rows, turning] if turning else rows)
