"""What play waits for a GM to do, in the same words wherever it is shown."""

from collections.abc import Sequence

from bot.formats.values import some_of
from bot.present.post import ROW, Post, escape, render, small
from bot.table.command import ButtonSpec, Command, Style
from bot.table.commands.deciding import Decide, Decisions, choices
from bot.table.waits import Matter, Wait

DECIDE = ButtonSpec("GM: decide", Decide(), Style.MAIN)


def tasks(waits: Sequence[Wait]) -> list[str]:
    """One for each matter. They hold no more than the post that called the GM did."""
    found = []
    for matter in dict.fromkeys(wait.matter for wait in waits):
        alike = [wait for wait in waits if wait.matter is matter]
        names = some_of(dict.fromkeys(name for wait in alike for name in wait.names), 6)
        words = {
            Matter.REQUEST: f"to answer a request for {names or 'a player'}",
            Matter.MISHAP: f"to say what {names} ran into",
            Matter.LOCK: f"to rule on the lock at {some_of([str(w.edge) for w in alike], 6)}",
            Matter.FOES_SIGHTED: f"to say whether there is a fight with {names}",
            Matter.FOES_DOWN: "to say whether the fight is over",
        }
        found.append(escape(words[matter]))
    return found


def _in_full(wait: Wait) -> str:
    hidden = wait.secret or (wait.detail and wait.matter is Matter.MISHAP)
    detail = " ".join(filter(None, ("🔒" if hidden else "", escape(wait.detail))))
    return " · ".join(filter(None, (*tasks([wait]), detail)))


def wait_lines(waits: Sequence[Wait], for_gm: bool) -> list[str]:
    if for_gm:
        return [f"⏰ Play waits for you {_in_full(wait)}" for wait in waits]
    return [f"⏰ Play waits for the GM {task}" for task in tasks(waits)]


@render.register
def _decisions(decisions: Decisions) -> Post:
    if not (shown := decisions.waits[:ROW]):
        return Post("Nothing waits for you to decide.")
    lines, rows, seen = [], [], list[Command | None]()
    for number, wait in enumerate(shown, 1):
        # Discord refuses a message in which two buttons have one id.
        row = [button for button in choices(wait) if button.command not in seen]
        seen += (button.command for button in row)
        lines.append(f"**{number}** · Play waits for you {_in_full(wait)}")
        rows.append([ButtonSpec(str(number), None), *row])
    if more := len(decisions.waits) - len(shown):
        lines.append(small(f"And {more} more, which `/status` lists."))
    return Post("\n".join(lines), rows)
