"""The offline table as the page plays it: with chat, and with no file but the one attached."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simcord import MemberActor
from simcord.enums import OptionType

from bot.offline import typed
from bot.offline.messages import File
from bot.offline.recorder import Press
from bot.offline.table import Table
from bot.offline.typed import ScriptError

_COMMAND = re.compile(r"/(?!/).*")
_PRESS_OR_FORM = re.compile(r"\[.+\]|\{.*\}")
_LONGEST_CHAT = 2000


class PageTable(Table):
    def __init__(self, database: Path, seed: int | None, folder: Path | None) -> None:
        super().__init__(database, seed, folder)
        self.lines: dict[int, str] = {}
        """The command that was typed, by the id of its first reply."""
        self.served: dict[str, File] = {}
        """Each file that the page has been told of, by its id."""
        self.attached: tuple[str, bytes] | None = None
        self.sample: str | None = None
        """The key of the sample round's fight."""

    async def seat(self) -> None:
        """Make ready for the page, after the sample round if there is one."""
        for name in ("gm", "player"):
            self.server.member(name)
        self.sample = await self.fight_key()

    async def fight_key(self) -> str | None:
        fight = await self.store.fights.latest(self.server.channel.id)
        return fight.key if fight else None

    def known(self, name: str) -> MemberActor | None:
        return next((m for m in self.server.members if m.name.casefold() == name.casefold()), None)

    def serve(self, attachment: Mapping[str, Any]) -> File:
        """It outlasts its message: a browser may fetch a picture after an edit has replaced it."""
        file = File(attachment["filename"], self.recorder.cdn.get(attachment["url"]) or b"")
        self.served[str(attachment["id"])] = file
        return file

    def upload(self, name: str) -> tuple[str, bytes]:
        """Whatever the line calls it: a page reads nothing from this computer's disk."""
        if not self.attached:
            raise ScriptError("Attach the file with the + button, and send the line again.")
        return self.attached

    def read(self, line: str) -> tuple[str | None, str] | None:
        """The speaker, if one is named, and the rest of a line. None if the line is chat."""
        line = typed.unwrapped(line)
        if _COMMAND.fullmatch(line):
            return None, line
        speaker, said = typed.speech(line) or ("", "")
        scripted = _COMMAND.fullmatch(said) or _PRESS_OR_FORM.fullmatch(said)
        # "Try this: /help" is chat.
        return (speaker, said) if scripted and (" " not in speaker or self.known(speaker)) else None

    async def speak(self, member: MemberActor, said: str) -> None:
        if not said.startswith("/"):
            return await super().speak(member, said)
        said = self._with_attachment(said)
        await super().speak(member, said)
        if reply := next(reversed(self.recorder.interactions.values())).message_id:
            self.lines[reply] = said
        return None

    def _with_attachment(self, said: str) -> str:
        if not self.attached:
            return said
        command = typed.slash(said, self.commands)
        slots = [n for n, each in command.options.items() if each["type"] == OptionType.ATTACHMENT]
        if not slots:
            raise ScriptError(f"/{command.name} takes no file.")
        given = next((slot for slot in slots if slot in command.values), None)
        if given and command.values[given]:
            return said
        if given:
            [mark] = (mark for mark in typed.marks(said, command.options) if mark.name == given)
            said = said[: mark.start] + said[mark.end :]
        # Without its colons, the file's name cannot read as another option.
        return f"{said} {given or slots[0]}:{self.attached[0].replace(':', '_')}"

    async def chat(self, member: MemberActor, text: str) -> MemberActor:
        """Returns who spoke: "gm: hello" is the GM's."""
        name, colon, rest = text.partition(":")
        if colon and rest.strip() and (named := self.known(name)):
            member, text = named, rest.strip()
        if len(text) > _LONGEST_CHAT:
            raise ScriptError(f"A message holds up to {_LONGEST_CHAT} characters.")
        files = [self.attached] if self.attached else []
        await member.send(self.server.channel, text, attachments=files)
        return member

    async def tap(
        self, member: MemberActor, message: int, custom_id: str, values: Sequence[str] | None
    ) -> None:
        for channel in (self.server.channel, member.user.dm_channel):
            source = self.recorder.messages.get(channel.id, {}).get(message)
            if source and self.recorder.reader(source) in (None, member.id):
                chosen = None if values is None else tuple(values)
                return await self.press(member, Press(source, custom_id, chosen))
        raise ScriptError("That message has gone.")
