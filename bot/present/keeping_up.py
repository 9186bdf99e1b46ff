"""A nudge, a reminder and a recap."""

from collections.abc import Iterator

from bot.formats.values import some_of
from bot.present.post import Post, escape, in_rows, mention, render, small
from bot.present.prompts import ANSWER_ATTACKS, answerable
from bot.present.records import footer
from bot.present.sketch import Sketch
from bot.present.waits import DECIDE, tasks, wait_lines
from bot.present.wording import round_name
from bot.rules.turns.order import yet_to_act
from bot.rules.words import counted
from bot.table.command import ButtonSpec, Say, Style
from bot.table.commands.log import Log, LogPage
from bot.table.commands.move.typed import Pad
from bot.table.commands.privacy import Erased
from bot.table.commands.recap import Missed, Recap
from bot.table.commands.waiting import RemindersSet, Waiting
from bot.table.store.reminders import MOST_REMINDERS

_MOVE = ButtonSpec("Move", Pad(), Style.MAIN)


def _names(names: list[str]) -> str:
    return escape(some_of(dict.fromkeys(names), 6))


def _tasks(waiting: Waiting, user: int) -> Iterator[str]:
    if names := waiting.to_act.get(user):
        yield f"to act with {_names(names)}"
    elif user in waiting.to_act:
        yield "to go on" if waiting.view.exploring else "to go on, with `/turn next`"
    if user in waiting.view.gms:
        yield from tasks(waiting.to_decide)
    if names := waiting.to_answer.get(user):
        yield f"to give an answer about {_names(names)}"
    if user in waiting.to_take_over:
        yield "to find a GM: anyone here can take over with `/encounter gm`"


@render.register
def _waiting(waiting: Waiting) -> Post:
    now = "Play" if waiting.view.exploring else round_name(waiting.view)
    lines = [f"⏰ {now} is waiting for:"]
    if waiting.quiet_hours:
        quiet = counted(waiting.quiet_hours, "hour")
        lines = [f"⏰ After {quiet} of quiet, {now.lower()} is waiting for:"]
    lines += (f"{mention(user)} {', and '.join(_tasks(waiting, user))}" for user in waiting.users)
    if waiting.last:
        lines.append(small("This is my last reminder until something happens."))
    buttons = [_MOVE, ButtonSpec("Recap", Recap())]
    if waiting.to_answer:
        buttons.append(ANSWER_ATTACKS)
    if waiting.to_decide:
        buttons.append(DECIDE)
    return Post("\n".join(lines), in_rows(buttons), waiting.users)


@render.register
def _reminders(setting: RemindersSet) -> Post:
    text = (
        f"After {counted(setting.hours, 'hour')} of quiet, I remind those whom the table waits "
        f"for, up to {MOST_REMINDERS} times."
    )
    off = "Reminders are off. A GM turns them on with /encounter reminders hours:24."
    return render(Say(text if setting.hours else off))


@render.register
def _erased(_: Erased) -> Post:
    return Post("Your data has been deleted.")


@render.register
def _missed(missed: Missed) -> Post:
    view, buttons = missed.view, list[ButtonSpec]()
    lines = ["Nothing has happened since your last turn."]
    if missed.entries:
        lines = ["**Since your last turn**", render(LogPage(missed.entries, ())).text]
    if missed.more:
        lines.insert(1, small("These are the latest changes. The log has the rest."))
    if unanswered := [item.line for item in answerable(view) if not item.prompt.answer]:
        lines += ["**For you to answer**", *unanswered]
        buttons.append(ANSWER_ATTACKS)
    lines += wait_lines(missed.waits, view.gm)
    if missed.waits and view.gm:
        buttons.append(DECIDE)
    due = [] if view.exploring else yet_to_act(view)
    if own := [creature.name for creature in due if view.user in view.controllers(creature.id)]:
        lines.append(f"**Your turn:** {_names(own)}")
    elif due:
        lines.append(f"Yet to act: {_names([creature.name for creature in due])}")
    if missed.has_creature:
        buttons.append(_MOVE)
    buttons.append(ButtonSpec("Log", Log()))
    sketch = Sketch(view, for_gm=view.gm)
    return Post("\n".join((*lines, footer(view))), in_rows(buttons), picture=sketch)
