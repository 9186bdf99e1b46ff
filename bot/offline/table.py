"""The real bot on a simulated Discord, driven by the lines of a script."""

import logging
import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

import simcord
from simcord import InteractionResult, MemberActor, UserHandle
from simcord.actors import _component_interaction
from simcord.enums import ComponentType, OptionType

from bot.client import Fivefoot
from bot.formats.text import decode
from bot.offline import typed
from bot.offline.clock import Clock, seconds_in
from bot.offline.forms import Box, boxes
from bot.offline.messages import Replies
from bot.offline.recorder import Press, Recorder
from bot.offline.server import Server
from bot.offline.typed import ScriptError
from bot.rules.refusal import Refusal
from bot.table.store import LiveStore, Store
from bot.workers.dispatcher import Dispatcher
from bot.workers.pool import Pool
from bot.workers.worker import ThreadWorker

_SETTLE_SECONDS = 120
_DIRECTIONS: dict[str, Callable[[Server, str], None]] = {
    "channel": Server.enter_channel,
    "thread": Server.enter_thread,
    "admin": Server.make_admin,
    "close dms": Server.close_direct_messages,
    "open dms": Server.open_direct_messages,
    "deny": Server.deny,
    "allow": Server.allow,
}
_FORMS = "/command, ?/command, [Button], {box: text} or again"

_Value = str | int | float | bool | MemberActor | tuple[str, bytes]


class _Form(NamedTuple):
    actor: MemberActor | UserHandle
    shown: InteractionResult


class _Errors(logging.Handler):
    def __init__(self, records: list[logging.LogRecord]) -> None:
        super().__init__(logging.ERROR)
        self.records = records

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)


class Table:
    """Only one can be open at a time on an event loop."""

    env: simcord.Env
    server: Server
    clock: Clock
    bot: Fivefoot
    store: LiveStore

    def __init__(self, database: Path, seed: int | None, folder: Path | None) -> None:
        self.database, self.folder = database, folder
        self.dice = Random(seed)
        self.recorder = Recorder()
        self.errors: list[logging.LogRecord] = []
        """What has been logged as an error."""
        self._storage = AsyncExitStack()
        self._presses: dict[int, Press] = {}
        self._forms: dict[int, _Form] = {}

    @classmethod
    @asynccontextmanager
    async def open(
        cls, database: Path, seed: int | None = None, folder: Path | None = None
    ) -> AsyncIterator[Self]:
        """Uploads that are not in the current folder are looked for in `folder`."""
        table = cls(database, seed, folder)
        async with AsyncExitStack() as stack:
            errors = _Errors(table.errors)
            logging.root.addHandler(errors)
            stack.callback(logging.root.removeHandler, errors)
            await stack.enter_async_context(table._storage)
            table.env = simcord.Env(await table._new_bot(), settle_timeout=_SETTLE_SECONDS)
            table.env.backend = table.recorder
            await table.env.start()
            stack.push_async_callback(table.env.shutdown)
            table.server = Server(table.env, table.recorder)
            table.clock = Clock(table.env)
            stack.callback(table.clock.reset)
            yield table

    async def _new_bot(self) -> Fivefoot:
        self.store = await self._storage.enter_async_context(Store.open(self.database))
        pool = self._storage.enter_context(closing(Pool([ThreadWorker(self.database, self.dice)])))
        self.bot = Fivefoot(Dispatcher(self.store, pool), shard_count=1)
        return self.bot

    @property
    def history(self) -> Replies:
        return self.recorder.said

    @property
    def commands(self) -> list[dict[str, Any]]:
        """As the bot described them to Discord."""
        return list(self.recorder.commands[None].values())

    def upload(self, name: str) -> tuple[str, bytes]:
        """The file that a line names."""
        return typed.upload(name, self.folder)

    async def restart(self) -> None:
        """Keep nothing but the database file, the dice, and what Discord holds."""
        await self._storage.aclose()
        await self.env.restart_bot(await self._new_bot())

    async def carry_out(self, line: str) -> Replies:
        """Carry out one line of a script, or raise `ScriptError`."""
        line, start = typed.unwrapped(line), len(self.history)
        if line.lower() == "restart":
            await self.restart()
        elif line.startswith("#") or not line:
            pass
        elif speech := typed.speech(line):
            await self.speak(self.server.member(speech[0]), speech[1])
        elif line.lower().split()[0] == "wait":
            await self.clock.wait(seconds_in(line[len("wait") :]))
        else:
            self._direct(line)
        return Replies(self.history[start:])

    def _direct(self, line: str) -> None:
        for words, direction in _DIRECTIONS.items():
            if line.lower().startswith(f"{words} "):
                return direction(self.server, line[len(words) :].strip().lstrip("#@"))
        directions = ", ".join(["restart", "wait", *(f"{words} NAME" for words in _DIRECTIONS)])
        raise ScriptError(f"Start with a speaker, as in “gm: /help”, or use one of: {directions}.")

    async def speak(self, member: MemberActor, said: str) -> None:
        """Carry out what follows the speaker in a line."""
        if said.startswith("/"):
            command = typed.slash(said, self.commands)
            await self.slash(member, command.name, self._values(command))
        elif said.startswith("?") and (rest := said[1:].lstrip()).startswith("/"):
            await self.autocomplete(member, typed.slash(rest, self.commands))
        elif said.startswith("[") and said.endswith("]"):
            await self.press(member, self._find(member, said[1:-1].strip()))
        elif said.startswith("{") and said.endswith("}"):
            await self.fill(member, self._filled(member, said[1:-1]))
        elif said.lower() == "again":
            if member.id not in self._presses:
                raise ScriptError(f"{member.name} has not pressed a button yet.")
            await self.press(member, self._presses[member.id])
        else:
            raise ScriptError(f"After the speaker comes {_FORMS}.")

    def _values(self, command: typed.Slash) -> dict[str, Any]:
        return {
            name: self._value(command.options[name], text) for name, text in command.values.items()
        }

    def _value(self, option: typed.Spec, text: str) -> _Value:
        if not text:
            raise ScriptError(f"{option['name']}: has no value.")
        if option["type"] in (OptionType.USER, OptionType.MENTIONABLE):
            return self.server.member(text.removeprefix("@"))
        if option["type"] == OptionType.ATTACHMENT:
            return self.upload(text)
        return typed.plain_value(option, text)

    async def slash(self, member: MemberActor, name: str, values: dict[str, Any]) -> None:
        async with self._interacting():
            self._note_form(member, await member.slash(self.server.channel, name, **values))

    async def autocomplete(self, member: MemberActor, command: typed.Slash) -> None:
        """Ask for the choices of the last option, as if it were still being typed."""
        if not command.values:
            raise ScriptError("End with the option that is being typed, as in ?/move to:E")
        option, text = command.values.popitem()
        async with self._interacting():
            await member.autocomplete(
                self.server.channel, command.name, option, text, **self._values(command)
            )

    def _find(self, member: MemberActor, label: str) -> Press:
        here = (self.server.channel.id, member.user.dm_channel.id)
        visible = [each for each in self.history.seen_by(member.name).final if each.channel in here]
        readings = [(label, 1)]
        if numbered := re.fullmatch(r"(.+?)\s+([1-9]\d{0,2})", label):
            readings.append((numbered[1], int(numbered[2])))
        for wanted, place in readings:
            for message in reversed(visible):
                same = [b for b in message.pressable if _as_typed(b.label) == _as_typed(wanted)]
                if len(same) >= place:
                    button = same[place - 1]
                    return self.recorder.press(message, button.custom_id, button.value)
        newest = next((each.buttons for each in reversed(visible) if each.buttons), None)
        hint = f" The newest buttons are [{'] ['.join(newest)}]." if newest else ""
        raise ScriptError(f"{member.name} can see no button [{label}].{hint}")

    async def press(self, member: MemberActor, press: Press) -> None:
        """The button may be gone by now, as it is for the second tap of a double tap."""
        self._presses[member.id] = press
        direct = press.source.channel_id == member.user.dm_channel.id
        actor = member.user if direct else member
        data: dict[str, Any] = {"custom_id": press.custom_id}
        if press.values is None:
            data.update(component_type=ComponentType.BUTTON)
        else:
            data.update(component_type=ComponentType.STRING_SELECT, values=list(press.values))
        async with self._interacting():
            self._note_form(actor, await _component_interaction(actor, press.source, data))

    def _note_form(self, actor: MemberActor | UserHandle, result: InteractionResult) -> None:
        if result.modal:
            self._forms[actor.id] = _Form(actor, result)

    def _open_form(self, member: MemberActor) -> _Form:
        if member.id not in self._forms:
            raise ScriptError(f"{member.name} has no form open.")
        return self._forms[member.id]

    def form(self, member: MemberActor) -> dict[str, Any]:
        """The form that they were last shown, as the bot described it to Discord."""
        return self._open_form(member).shown.modal or {}

    def _filled(self, member: MemberActor, text: str) -> dict[str, str]:
        values = typed.named(text, boxes(self.form(member)), "The form", gap=r",?\s+|,")
        return {name: self._box_text(value) for name, value in values.items()}

    def _box_text(self, value: str) -> str:
        if not value.startswith("<"):
            return typed.unquoted(value).replace("\\n", "\n")
        try:
            return decode(self.upload(value[1:].strip())[1])
        except Refusal as refusal:
            raise ScriptError(str(refusal)) from None

    async def fill(self, member: MemberActor, values: Mapping[str, str | list[str]]) -> None:
        """A box that is left out keeps what the form had in it. A menu takes a list of its values,
        or text that names them."""
        actor, shown = self._open_form(member)
        answers: dict[str, Any] = dict(values)
        for name, box in boxes(self.form(member)).items():
            if name in values or box.default:
                answers[name] = self._answer(box, values.get(name, box.default))
        async with self._interacting():
            await actor.submit_modal(shown, answers)
        del self._forms[member.id]

    def _answer(self, box: Box, value: str | list[str]) -> str | list[str] | list[MemberActor]:
        if box.kind == "user":
            names = map(str.strip, value.split(",") if isinstance(value, str) else value)
            return [self.server.member(name.removeprefix("@")) for name in names if name]
        return box.choose(value) if box.kind == "menu" and isinstance(value, str) else value

    @asynccontextmanager
    async def _interacting(self) -> AsyncIterator[None]:
        try:
            yield
        except simcord.SetupError as error:
            raise ScriptError(f"Discord would not send that: {error}.") from None
        self.recorder.note_answer(next(reversed(self.recorder.interactions.values())))


def _as_typed(label: str) -> str:
    """Without the invisible mark that keeps an arrow from being drawn as an emoji."""
    return label.casefold().replace("\ufe0e", "")
