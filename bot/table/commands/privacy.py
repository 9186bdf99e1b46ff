"""What is kept of a user, and deleting it at their word."""

from typing import NamedTuple

from bot.formats.values import some_of
from bot.rules.words import counted, listed
from bot.table.command import ButtonSpec, Command, Outcome, Say, Style
from bot.table.commands.waiting import waiting_at
from bot.table.context import TableContext
from bot.table.store import Fight, Store
from bot.table.store.departures import KEPT_DAYS
from bot.table.store.erasure import NO_GM, Holdings

_KEPT = (
    "I keep each encounter with its log, pictures and the Discord ids of those in it; what you "
    "save; and your default rules. I cannot read your messages. A server's data is deleted "
    f"{KEPT_DAYS} days after I am removed from it."
)


def _described(held: Holdings) -> str:
    parts = {
        f"{counted(len(held.own_fights), 'encounter')} of yours alone": held.own_fights,
        f"your place in {counted(len(held.shared_fights), 'shared encounter')}": (
            held.shared_fights
        ),
        counted(held.saved, "saved thing"): held.saved,
        "your default rules": held.default_rules,
    }
    return listed([text for text, there in parts.items() if there])


class ShowPrivacy(Command):
    changes = False

    async def run(self, table: TableContext) -> Outcome:
        held = _described(await table.store.erasure.holdings(table.caller.user))
        yours = f"Of yours, on all servers, I have {held}. /privacy delete removes all of it."
        return Outcome(answer=Say(f"{_KEPT}\n{yours if held else 'I have nothing of yours.'}"))


class AskToErase(Command):
    changes = False

    async def run(self, table: TableContext) -> Outcome:
        held = await table.store.erasure.holdings(table.caller.user)
        what = _described(held) or "any buttons that I am keeping for you"
        lines = [f"This deletes, on every server and for good, {what}."]
        if held.shared_fights:
            lines.append(
                "Shared encounters go on without you: your creatures stay, with no player, and "
                "the log no longer says which changes were yours."
            )
        if held.sole_gm_of:
            lines.append(
                f"You are the only GM of {counted(len(held.sole_gm_of), 'encounter')} still in "
                "play. Hand over first with /encounter gm, or any player there can take over, "
                "and see its secrets."
            )
        lines.append("Messages already posted stay on Discord.")
        buttons = [
            ButtonSpec("Delete my data", Erase(), Style.DANGER),
            ButtonSpec("Keep it", KeepData()),
        ]
        return Outcome(answer=Say("\n".join(lines), buttons))


class Erased(NamedTuple):
    calls: list[tuple[Fight, Say]]
    """To be posted where play was waiting for them, whatever the channel."""


async def _call_for_the_gm(store: Store, key: str, user: int) -> tuple[Fight, Say] | None:
    """What a fight must be told if this player leaves it now."""
    fight = await store.fights.get(key)
    if not fight or fight.unreadable or fight.encounter.ended or fight.encounter.draft:
        return None
    if not (gms := tuple(gm for gm in fight.encounter.gms if gm != user)):
        return None
    waiting = await waiting_at(store, fight)
    # While exploring there are no turns, and any other player can walk on.
    held_up = not waiting.view.exploring or list(waiting.to_act) == [user]
    if not ((held_up and user in waiting.to_act) or user in waiting.to_answer):
        return None
    if not (
        names := [creature.name for creature in waiting.view.creatures if creature.owner == user]
    ):
        return None
    text = (
        f"Play is waiting for you: the player of {some_of(names)} has left. Take over, or let "
        "another player press Join under /status."
    )
    return fight, Say(text, pings=gms)


class Erase(Command):
    changes = False
    writes_in_steps = True
    working = "Deleting your data…"

    async def run(self, table: TableContext) -> Outcome:
        store, user = table.store, table.caller.user
        shared = (await store.erasure.holdings(user)).shared_fights
        calls = [call for key in shared if (call := await _call_for_the_gm(store, key, user))]
        held, posted = await store.erasure.erase(user), None
        for key in held.sole_gm_of:
            if table.fight and table.fight.key == key:
                posted = Say(NO_GM)
            else:
                await store.outbox.hold(key, None, NO_GM)
        return Outcome(answer=Erased(calls), posted=posted)


class KeepData(Command):
    changes = False

    async def run(self, table: TableContext) -> Outcome:
        return Outcome(answer=Say("Nothing has been deleted."))
