"""From a verdict to its posts: one for the table, one for the caller, and any direct messages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bot.present.post import ROW, Post, escape, in_rows, mention, render, small
from bot.present.prompts import Item, items_of, rows_under, turn_buttons
from bot.present.records import (
    attack_line,
    footer,
    pings_for,
    record_lines,
    sketch_of,
    sketch_of_several,
)
from bot.present.sketch import Sketch
from bot.present.trials import save_lines
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord
from bot.rules.position.view import View
from bot.table.command import ButtonSpec, Command
from bot.table.commands.deciding import choices
from bot.table.commands.turn import Done
from bot.table.events import Event, Kind
from bot.table.referee import Audience, Verdict
from bot.table.store.outbox import Posted
from bot.table.waits import Matter


class Mark(NamedTuple):
    """A line to write on the post that announced a record."""

    record: str
    text: str
    view: View


class Replies(NamedTuple):
    private: Post | None
    public: Post | None
    records: list[str]
    """The keys of those that the public post announces, and its Done if it passes the turn on."""
    marks: list[Mark]
    direct: dict[int, Post]


def replies_to(verdict: Verdict) -> Replies:
    outcome, table = verdict.outcome, verdict.public
    public = table and _told(table, outcome.buttons, outcome.picture)
    buttons = () if public else outcome.buttons
    private = verdict.private and _told(verdict.private, buttons, outcome.picture and not public)
    direct = {
        user: replace(post, text=f"In <#{verdict.channel}>:\n{post.text}", pings=())
        for user, audience in verdict.direct.items()
        if (post := _told(audience, () if private else buttons, picture=False))
    }
    events = table.events if table else ()
    marks = [
        Mark(event.record, event.text, table.view)
        for event in events
        if table and event.record and event.kind in (Kind.MARK, Kind.ASIDE, Kind.CUT)
    ]
    records = [event.record for event in events if event.record and event.kind is Kind.ACTION]
    if records:
        records += (b.command.encoded() for b in outcome.buttons if isinstance(b.command, Done))
    private = _together(private, render(outcome.answer) if outcome.answer else None)
    public = _together(render(outcome.posted) if outcome.posted else None, public)
    return Replies(
        private and _pinned(private, verdict, None if outcome.answer else verdict.private),
        public and _pinned(public, verdict, None if outcome.posted else table),
        records,
        marks,
        {user: _pinned(post, verdict, verdict.direct[user]) for user, post in direct.items()},
    )


def _pinned(post: Post, verdict: Verdict, audience: Audience | None) -> Post:
    rows = [
        [b._replace(command=b.command and verdict.pin(b.command, audience)) for b in r]
        for r in post.rows
    ]
    return replace(post, rows=rows)


def _together(first: Post | None, second: Post | None) -> Post | None:
    if not (first and second):
        return first or second
    shows_area = isinstance(first.picture, Sketch) and first.picture.laid
    return Post(
        f"{first.text}\n{second.text}",
        second.rows if len(first.rows) + len(second.rows) > ROW else _rows_once(first, second),
        first.pings + second.pings,
        first.picture if shows_area else second.picture or first.picture,
        second.file,
    )


def _rows_once(*posts: Post) -> list[Sequence[ButtonSpec]]:
    """Discord refuses a message in which two buttons have one id."""
    rows, seen = list[Sequence[ButtonSpec]](), list[Command]()
    for row in (row for post in posts for row in post.rows):
        if fresh := [button for button in row if not button.command or button.command not in seen]:
            rows.append(fresh)
        seen += (button.command for button in row if button.command)
    return rows


def _plain(event: Event) -> str:
    if event.kind is Kind.SPEECH:
        return "\n".join(f"> {line}" for line in escape(event.text).splitlines())
    text = " ".join((event.text, *event.notes)) if event.kind is Kind.NOTE else event.text
    parts = ("🔒" if event.secret else "", escape(text), mention(*event.pings))
    return " ".join(filter(None, parts)) + ("." if event.unfinished and event.pings else "")


def _told(audience: Audience, buttons: Sequence[ButtonSpec], picture: bool) -> Post | None:
    view, lines, pings = audience.view, list[str](), list[int]()
    announced, revisited, items = list[ActionRecord](), list[ActionRecord](), list[Item]()
    saves, place = list[ActionRecord](), 0
    for event in audience.events:
        record = view.record(event.record)
        only_marked = event.kind is Kind.MARK and view.user is None
        if only_marked or event.kind in (Kind.QUIET, Kind.ASIDE):
            continue
        pings += event.pings
        if record and event.kind is Kind.ACTION and record.is_save:
            if record.trials[0].again and any(first.who == record.who for first in saves):
                lines += save_lines(view, [record], named=True)  # After what the first has done.
                announced.append(record)
                continue
            place = place if saves else len(lines)
            saves.append(record)
            continue
        if record and event.kind is Kind.ACTION:
            lines += record_lines(audience.view_of(record), record, event.notes)
            announced.append(record)
            continue
        lines.append(_plain(event))
        asks = event.kind in (Kind.CUT, Kind.AMBUSH, Kind.ASK)
        if record and asks and record not in announced + revisited:
            ambush = event.kind is Kind.AMBUSH
            waiting = {prompt.id for prompt in record.open_prompts if prompt.secret or not ambush}
            attacks = (attack for attack in record.attacks if attack.prompt in waiting)
            lines += (attack_line(view, record, attack) for attack in attacks)
            if ambush:
                lines.append(small("You can also answer from `/status`."))
            items += (item for item in items_of(view, record) if item.prompt.id in waiting)
            revisited.append(record)
    said = [event.text for event in audience.events if event.kind is Kind.QUIET] + lines
    # Saves that are only asked come last, next to their buttons.
    place = place if any(record.trials[0].roll for record in saves) else len(lines)
    lines[place:place] = (
        line
        for area, against_it in groupby(saves, lambda record: record.trials[0].name)
        for line in save_lines(view, list(against_it), not any(area in text for text in said))
    )
    announced += saves
    if not lines:
        return None
    pings += (user for record in announced + revisited for user in pings_for(view, record))
    if view.draft:
        lines.append(footer(view))
    buttons = [*buttons, *_secret_choices(audience, buttons)]
    rows = rows_under(view, announced, items, ROW - len(in_rows(buttons)))
    sketch = _sketch(view, announced or revisited[:1]) if picture else None
    return Post("\n".join(lines), [*rows, *in_rows(buttons)], tuple(dict.fromkeys(pings)), sketch)


def _secret_choices(audience: Audience, shown: Sequence[ButtonSpec]) -> list[ButtonSpec]:
    """A GM's buttons for foes of whom the table knows nothing."""
    waits = (event.wait for event in audience.events if event.wait and event.secret)
    lurking = [wait for wait in waits if wait.matter is Matter.FOES_SIGHTED and audience.view.gm]
    return [button for wait in lurking[:1] for button in choices(wait) if button not in shown]


def _sketch(view: View, records: Sequence[ActionRecord]) -> Sketch:
    """A route is left out while the GM has yet to say where it ends."""
    records = [
        record
        for record in records
        if record.row.chosen and not record.open_prompt(Question.CUT)
        if record.storey == view.storey
    ]
    return sketch_of(view, records[0]) if len(records) == 1 else sketch_of_several(view, records)


def marked(view: View, posted: Posted) -> Post:
    """An earlier post, with what has become of its records below, and their buttons as of now."""
    records = [record for key in posted.records if (record := view.record(key))]
    marks = [f"✎ *{escape(mark)}*" for mark, _ in groupby(posted.marks)]
    # A post that passed the turn on keeps the next player's buttons until that turn ends.
    dones = (Command.decoded(key) for key in posted.records if key.startswith(f"{Done.tag}:"))
    turn = [turn_buttons(d) for d in dones if isinstance(d, Done) and d.stamp == view.stamp]
    rows = rows_under(view, records, room=ROW - len(turn))
    return Post("\n".join((posted.text, *marks)), [*rows, *turn])


def carrying(post: Post, texts: Sequence[str], private: bool) -> Post:
    """A post with the messages that could not be delivered when they were new."""
    if not texts:
        return post
    why = "I could not send you this directly" if private else "I could not post this earlier"
    return replace(post, text="\n".join((post.text, f"📬 **{why}:**", *texts)))
