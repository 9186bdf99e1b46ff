"""Sight, walks, locks and new fights in plain sentences, with the buttons that go on from them."""

from collections.abc import Iterator, Mapping

from bot.formats.values import some_of
from bot.present.refusals import explain
from bot.rules.actions.door import lock_dc
from bot.rules.happenings import sight as h
from bot.rules.model.board import EdgeKind
from bot.rules.model.encounter import SURPRISE_ROUND
from bot.rules.position.view import View
from bot.rules.position.watching import is_still_a_foe
from bot.rules.turns.order import is_ridden
from bot.rules.words import listed
from bot.table.command import ButtonSpec
from bot.table.commands.deciding import EXPLORE, START_THE_FIGHT
from bot.table.commands.doors import door_buttons
from bot.table.commands.move.typed import WalkOn
from bot.table.commands.turn import with_counts
from bot.table.events import Event, place
from bot.table.waits import Matter, Wait


def sight_events(
    happening: h.SightHappening, after: View, buttons: list[ButtonSpec]
) -> Iterator[Event]:
    """The words for a happening. Its buttons are added to `buttons`."""
    match happening:
        case h.NotesFound():
            yield from (Event(text=_note(f"{each.at}: {each.text}")) for each in happening.notes)
        case h.BlindAttackers():
            yield Event(
                text=f"It is too dark for {listed(happening.attackers)} to see {happening.mover}, "
                "so there is no attack. Answer No attack."
            )
        case h.Glimpsed(marks):
            where = listed(f"{each.name} at {place(each.space)}" for each in marks)
            event = Event(text=f"Glimpsed on the way: {where}.")
            yield call_to_arms(event, {mark.who: mark.name for mark in marks}, after, buttons)
        case h.AtDoor(_, edge):
            buttons += door_buttons(after.board, edge)
            names = {EdgeKind.PORTCULLIS: "portcullis", EdgeKind.TRIED_DOOR: "locked door"}
            what = names.get(after.board.edge(edge), "closed door")
            yield Event(text=f"The way on is through the {what} at {edge}.")
        case h.DoorMoved(edge, opens):
            yield Event(text=f"The way at {edge} {'opens' if opens else 'shuts'}.")
        case h.FoundLocked(record):
            buttons += door_buttons(after.board, record.door[0], stuck=True)
            if lock_dc(after.board, record.door) is None:
                wait = Wait(matter=Matter.LOCK, edge=record.door[0], storey=record.storey)
                yield Event(text="Only the GM can unlock it.", pings=after.gms, wait=wait)
        case h.FellShort(_, aim, who, more_to_try):
            if more_to_try:
                buttons.append(ButtonSpec(f"Go on to {aim}", WalkOn(to=str(aim), who=who)))
                yield Event(text=f"The way to {aim} may go on from here.")
            else:
                yield Event(text=f"No way on to {aim} is known.")
        case h.HeldUp():
            yield Event(text=f"The walk stops: {explain(happening.why)}")
        case h.LeftBehind(names):
            yield Event(text=f"Staying behind: {some_of(names)}.")
        case h.FightBegan():
            yield Event(text=_began(happening, after))
        case h.TooFarOff(names):
            yield Event(
                text=f"Too far off to be waited for: {some_of(names)}. Each can move once a "
                "round, and joins the order on coming near."
            )
        case h.JoinedTheFight(creature):
            yield Event(text=f"{creature.name} joins the fight, on {creature.initiative}.")
        case h.FoesDown() if not any(map(is_still_a_foe, after.creatures)):
            buttons.append(EXPLORE)
            wait = Wait(matter=Matter.FOES_DOWN)
            yield Event(text="No foe in sight is left standing.", pings=after.gms, wait=wait)
        case h.FoesBack(foes):
            event = Event(text=f"Able to fight again: {listed(foe.name for foe in foes)}.")
            yield call_to_arms(event, {foe.id: foe.name for foe in foes}, after, buttons)


def _note(text: str) -> str:
    """The log takes a text with no full stop to be unfinished."""
    return f"Your note at {text}" + ("" if text.endswith(".") else ".")


def _began(began: h.FightBegan, after: View) -> str:
    order = with_counts([c for c in began.order if not is_ridden(after, c)]) or "empty"
    text = (
        f"Unseen in the order: {order}." if began.secret else f"A fight begins. The order: {order}."
    )
    if began.surprised:
        text += f" Surprised: {listed(each.name for each in began.surprised)}."
    if after.round == SURPRISE_ROUND and not began.secret:
        text += f" {after.rules.game.words.surprise}"
    return text


def call_to_arms(
    event: Event, foes: Mapping[int, str], after: View, buttons: list[ButtonSpec]
) -> Event:
    """The news of some foes. While exploring it calls the GM, who is given a button."""
    if not (foes and after.exploring):
        return event
    buttons.append(START_THE_FIGHT)
    wait = Wait(matter=Matter.FOES_SIGHTED, who=tuple(foes), names=tuple(foes.values()))
    wait = wait.but(storey=after.storey)
    return event.but(pings=after.gms, wait=wait)
