"""An endless fight on the mill sample, whose every revision is known in advance."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tests.support.stand_in import GUILD

CHANNELS_PER_SERVER = 5
HOME = {"Rogue": "C7", "Cleric": "B5", "Wolf": "L8", "Fighter": "E5"}
AWAY = {"Rogue": "F7", "Cleric": "A7", "Wolf": "M3", "Fighter": "C5"}


class Step(NamedTuple):
    line: str
    changes: dict | None = None


def _round(squares, number):
    *movers, careful = squares
    for who in movers:
        yield Step(f"/move who:{who} to:{squares[who]}", {who: squares[who]})
    yield Step(f"?/move who:{careful} to:{squares[careful]}")
    yield Step(f"/preview who:{careful} to:{squares[careful]}")
    yield Step("[Confirm]", {careful: squares[careful]})
    yield Step("/status")
    yield Step("/turn next", {"round": number + 1})


ROUND = len(list(_round(HOME, 1)))


def step(index):
    if not index:
        return Step("/encounter start sample:mill", HOME | {"round": 1})
    rounds, place = divmod(index - 1, ROUND)
    return list(_round(HOME if rounds % 2 else AWAY, rounds + 1))[place]


@dataclass
class Game:
    """One channel, with one GM who waits for each answer."""

    number: int
    done: int = 0
    states: list[dict] = field(default_factory=list)
    """What each revision should hold, for the commands that were acknowledged."""

    @property
    def guild(self):
        return GUILD + (self.number // CHANNELS_PER_SERVER << 22)

    @property
    def channel(self):
        return self.guild + self.number % CHANNELS_PER_SERVER

    @property
    def gm(self):
        return 10**17 + self.number

    async def send(self, discord):
        return await discord.send(self.gm, step(self.done).line, self.channel, self.guild)

    def advance(self):
        if changes := step(self.done).changes:
            self.states.append((self.states or [{}])[-1] | changes)
        self.done += 1

    async def play(self, discord):
        asked = await self.send(discord)
        await discord.until(lambda: asked.settled)
        assert not asked.text.startswith(("🚫", "⚠")), (step(self.done).line, asked.text)
        self.advance()
        return asked

    async def stored(self, store, skip=0):
        """What the revisions really hold, of which each must have its events too."""
        if not (fight := await store.fights.latest(self.channel)):
            return []
        entries = await store.fights.entries(fight.key, True, 0, fight.revision - skip)
        assert all(entry.events and entry.actor == self.gm for entry in entries)
        states = []
        for entry in reversed(entries):
            encounter = await store.fights.state_at(fight.key, entry.revision)
            squares = {each.name: str(each.at) for each in encounter.creatures if each.name in HOME}
            states.append(squares | {"round": encounter.round})
        return states
