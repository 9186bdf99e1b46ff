"""Making a turn one post: the player's own words, and the end of the turn, go with the action."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from bot.rules.actions import intents
from bot.rules.happenings import Acted
from bot.rules.play import apply
from bot.rules.turns.order import turn_taker
from bot.table.command import Outcome, Ruled
from bot.table.context import TableContext
from bot.table.events import Event, Kind


class Spoken(Ruled):
    """A command that takes `say` and `done`."""

    closing: intents.Closing = intents.Closing()

    def signed(self, user: int) -> Self:
        if self.closing.speaker or not self.closing.say.strip():
            return self
        return self.but(closing=self.closing.but(speaker=user))


def finish(
    table: TableContext, outcome: Outcome, closing: intents.Closing, ids: Sequence[int]
) -> Outcome:
    """The outcome of an action by these creatures, with what its command said to add."""
    after = outcome.encounter
    assert after
    records = [each.record for each in outcome.events if isinstance(each, Acted)]
    if closing.say.strip():
        secret = bool(records) and all(record.secret for record in records)
        owner = after.by_id[ids[0]].owner if secret and ids else None
        speech = Event(text=closing.say.strip(), kind=Kind.SPEECH, secret=secret, owner=owner)
        outcome = outcome.but(events=[speech.but(author=closing.speaker), *outcome.events])
    if not closing.done or after.exploring:
        return outcome
    # Nobody loses the rest of a turn that did not go as they meant it to.
    stopped = {track.who for record in records if record.stop for track in record.tracks}
    if kept := [record for record in records if record.stop and record.who in stopped]:
        text = f"That did not go as planned, so {kept[0].name}'s turn is not over."
        outcome = outcome.adding(Event(text=text, secret=kept[0].secret or kept[0].partly_seen))
    # Nor the turn that had begun, when what it has just done was owed from before that.
    aside = Counter(who for who, _ in table.encounter.put_aside)
    stopped |= (aside - Counter(who for who, _ in after.put_aside)).keys()
    riders = (turn_taker(after, after.by_id[who]) for who in ids if who not in stopped)
    if not (ending := tuple(each.id for each in riders if not each.turn.done)):
        return outcome
    ended, happenings = apply(after, intents.EndTurn(who=ending), table)
    return outcome.but(encounter=ended).adding(*happenings)
