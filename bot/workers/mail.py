"""A verdict made ready to send: worded, drawn, and with an id on each button.

It holds no encounter, so the process that talks to Discord never loads one for it.
"""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import NamedTuple

from bot.present.announcements import Mark, marked, replies_to
from bot.present.picture import draw_map, is_big
from bot.present.post import Post, render
from bot.present.sketch import Picture, Sketch
from bot.table.command import ButtonSpec, Form, Refused
from bot.table.commands.privacy import Erased
from bot.table.commands.waiting import RemindersSet
from bot.table.referee import Verdict
from bot.table.store import Fight, Store

log = logging.getLogger(__name__)

DURABLE, STORED, LABEL_ONLY, FORM, MENU = "d", "s", "l", "f", "m"
"""How each kind of custom id starts."""

Pictures = Mapping[str, bytes]

_NONE: Pictures = {}
_MENTION = re.compile(r"(?<!\\)<@([0-9]+)>")


class Unasked(NamedTuple):
    """A post that answers no interaction of its channel."""

    fight: str
    channel: int
    gms: tuple[int, ...]
    post: Post


@dataclass(frozen=True)
class Mail:
    channel: int
    fight: str | None = None
    private: Post | None = None
    public: Post | None = None
    direct: dict[int, Post] = field(default_factory=dict)
    marked: dict[int, Post] = field(default_factory=dict)
    """Earlier posts as they are now to read, by message."""
    records: Sequence[str] = ()
    """The keys by which the public post is found, to be marked."""
    form: tuple[Form, str] | None = None
    """With its id. `private` stands in for it, if it is too late to show a form."""
    calls: Sequence[Unasked] = ()
    private_first: bool = False
    """The private post is the command's answer, and so comes before the announcement."""
    spares_its_button: bool = False
    """It is a refusal, after which the message that was pressed may still be of use."""
    news: bool = False
    """The public post tells of a change, so it must be made sooner or later."""
    opens: bool = False
    reminds: bool = False
    """With either, the table has just come to rely on posts that nobody asks for."""


async def mail_of(store: Store, verdict: Verdict, user: int) -> Mail:
    replies, outcome, fight = replies_to(verdict), verdict.outcome, verdict.fight
    answer, setting = outcome.answer, outcome.answer or outcome.posted
    form = None
    if isinstance(answer, Form):
        form = answer, f"{FORM}:{await store.offers.put(fight, user, [answer.command.encoded()])}"
    ready = partial(_ready, store, fight, uploaded=outcome.pictures)
    calls = answer.calls if isinstance(answer, Erased) else ()
    return Mail(
        verdict.channel,
        fight,
        private=replies.private and await ready(user, replies.private),
        public=replies.public and await ready(None, replies.public),
        direct={to: await ready(to, post) for to, post in replies.direct.items()},
        marked=await _marked(store, fight or "", replies.marks),
        records=replies.records,
        form=form,
        calls=[(await unasked(store, at, say))._replace(gms=say.pings) for at, say in calls],
        private_first=bool(answer),
        spares_its_button=isinstance(answer, Refused) and not answer.outdates_its_button,
        news=bool(verdict.public),
        opens=bool(outcome.starts or outcome.resumes),
        reminds=isinstance(setting, RemindersSet) and bool(setting.hours),
    )


async def unasked(store: Store, fight: Fight, answer: object) -> Unasked:
    post = await _ready(store, fight.key, None, render(answer))
    return Unasked(fight.key, fight.channel, fight.encounter.gms, post)


async def _marked(store: Store, fight: str, marks: Sequence[Mark]) -> dict[int, Post]:
    posts = {}
    for posted in await store.outbox.mark(fight, [(mark.record, mark.text) for mark in marks]):
        # An edit notifies nobody, but it strips every mention that it does not allow again.
        pings = tuple(map(int, _MENTION.findall(posted.text)))
        post = replace(marked(marks[0].view, posted), pings=pings)
        posts[posted.message] = await _ready(store, fight, None, post)
    return posts


async def _ready(
    store: Store, fight: str | None, user: int | None, post: Post, uploaded: Pictures = _NONE
) -> Post:
    """For a user, or for anyone. A big map is left to be drawn once the text has gone out."""
    rows = await _with_ids(store, fight, user, post.rows)
    if isinstance(post.picture, Sketch) and is_big(post.picture):
        return replace(post, rows=rows)
    return replace(post, rows=rows, picture=await drawn(store, fight, post, uploaded))


async def drawn(
    store: Store, fight: str | None, post: Post, uploaded: Pictures = _NONE
) -> Picture | None:
    """None if it cannot be drawn. What has just been `uploaded` is not in the database yet."""
    try:
        if isinstance(sketch := post.picture, Sketch):
            pictures = await store.library.pictures(fight or "", sketch.scene.pictures)
            return draw_map(sketch, {**pictures, **uploaded})
        return sketch() if callable(sketch) else sketch
    except Exception:
        log.exception("A picture could not be drawn")
        return None


async def _with_ids(
    store: Store, fight: str | None, user: int | None, rows: Sequence[Sequence[ButtonSpec]]
) -> list[list[ButtonSpec]]:
    """Each id takes the place of a command, which is stored unless the id can hold it."""
    commands = [button.command for row in rows for button in row]
    stored = [command.encoded() for command in commands if command and not command.durable]
    key = await store.offers.put(fight, user, stored) if stored else ""
    indexes, labels = count(), count()

    def with_id(button: ButtonSpec) -> ButtonSpec:
        if button.command is None:
            return button._replace(id=f"{LABEL_ONLY}:{next(labels)}")
        if button.command.durable:
            custom_id = f"{DURABLE}:{fight or ''}:{button.command.encoded()}"
        else:
            custom_id = f"{STORED}:{key}:{next(indexes)}"
        return button._replace(command=None, id=custom_id)

    return [[with_id(button) for button in row] for row in rows]
