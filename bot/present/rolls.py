"""The dice of `/roll`."""

from bot.present.post import Post, bold, escape, mention, render
from bot.table.commands.roll import Roll, Rolled


def _line(rolled: Rolled, roll: Roll) -> str:
    who = bold(roll.name) if roll.name else mention(rolled.user)
    what = f" {escape(roll.what)}:" if roll.what else ""
    workings = f" ({roll.workings})" if roll.workings else ""
    return f"{'🔒' if rolled.secret else '🎲'} {who} rolls{what} **{roll.total}**{workings}"


@render.register
def _rolled(rolled: Rolled) -> Post:
    return Post("\n".join(_line(rolled, roll) for roll in rolled.rolls))
