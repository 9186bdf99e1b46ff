"""Making a turn one post: the player's own words, and the end of the turn, go with the action."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from bot.rules.actions import intents
from bot.rules.actions.attack import (
    can_attack_on,
    can_still_attack,
    has_an_attack_paid_for,
    has_blows_paid_for,
)
from bot.rules.engine.results import Result
from bot.rules.happenings import Acted, Stayed
from bot.rules.model.arms import Health
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord
from bot.rules.model.strike import Swing
from bot.rules.play import apply
from bot.rules.play.inserting import shelve
from bot.rules.position.view import figures_open, known_to
from bot.rules.refusal import Refusal
from bot.rules.turns.order import turn_taker
from bot.rules.words import counted
from bot.table.command import ButtonSpec, Outcome, Ruled, Say
from bot.table.commands.creature.hide import Reveal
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
    ids = closing.attackers or ids
    outcome = _shelving(table, _with_attacks(table, outcome, closing, ids), closing, ids)
    outcome = _offering_to_reveal(table, outcome)
    after = outcome.encounter
    assert after
    records = [event.record for event in outcome.events if isinstance(event, Acted)]
    if closing.say.strip():
        secret = bool(records) and all(record.secret for record in records)
        owner = after.by_id[ids[0]].owner if secret and ids else None
        speech = Event(text=closing.say.strip(), kind=Kind.SPEECH, secret=secret, owner=owner)
        outcome = outcome.but(events=[speech.but(author=closing.speaker), *outcome.events])
    unfinished = [
        r
        for r in records
        if has_blows_paid_for(r) and can_attack_on(known_to(after, after.by_id[r.who]), r)
    ]
    # How many attacks a foe has is a secret, so its post has no button for the rest.
    for record in (r for r in unfinished if not figures_open(after, after.by_id[r.who])):
        text = (
            f"{record.name} has {counted(len(record.blows_left), 'attack')} left, so its turn is "
            "not over. Go on with /attack, or end it with /turn done."
        )
        outcome = outcome.adding(Event(text=text, secret=True))
    if not closing.done or after.exploring:
        return outcome
    # Nobody loses the rest of a turn that did not go as they meant it to.
    cut_short = (record for record in records if record.stop and record.row.chosen)
    stopped = {track.who for record in cut_short for track in record.tracks}
    standing = (record for record in records if after.by_id[record.who].actions)
    if kept := [record for record in standing if record.stop and record.who in stopped]:
        text = f"That did not go as planned, so {kept[0].name}'s turn is not over."
        outcome = outcome.adding(Event(text=text, secret=kept[0].secret or kept[0].partly_seen))
    stopped |= {record.who for record in unfinished}
    # Nor the turn that had begun, when what it has just done was owed from before that.
    aside = Counter(who for who, _ in table.encounter.put_aside)
    stopped |= (aside - Counter(who for who, _ in after.put_aside)).keys()
    riders = (turn_taker(after, after.by_id[who]) for who in ids if who not in stopped)
    # One who has dropped may have had its turn passed on, and may even have begun another.
    before = table.encounter.by_id
    open_turns = (
        c for c in riders if not c.turn.done and c.turn.number == before[c.id].turn.number
    )
    if not (ending := tuple(dict.fromkeys(creature.id for creature in open_turns))):
        return outcome
    ended, happenings = apply(after, intents.EndTurn(who=ending), table)
    return outcome.but(encounter=ended).adding(*happenings)


def _shelving(
    table: TableContext, outcome: Outcome, closing: intents.Closing, ids: Sequence[int]
) -> Outcome:
    """One who is dropped as it acts still attacks, and is done, if a GM changes that roll."""
    after = outcome.encounter
    assert after
    records = {e.record.who: e.record for e in outcome.events if isinstance(e, Acted)}
    for record in filter(None, map(records.get, ids)):
        if not record.is_felled or after.exploring:
            continue
        who = (table.encounter.rider_of(after.by_id[record.who]) or after.by_id[record.who]).id
        charges = record.row.needs_target and after.by_id[who].weapons and not after.table_dice
        if record.steps and (closing.swing or charges):
            swing = _aimed(after, closing.swing, record)
            attack = intents.Attack(who=who, swing=swing, after_moving=True)
            after = shelve(after, attack, record.before.round, table, record.id)
        if closing.done and after.by_id[who].turn.done:
            ending = intents.EndTurn(who=(who,))
            after = shelve(after, ending, record.before.round, table, record.id)
    return outcome.but(encounter=after)


def _offering_to_reveal(table: TableContext, outcome: Outcome) -> Outcome:
    assert outcome.encounter
    records = (event.record for event in outcome.events if isinstance(event, Acted))
    strikers = [r.who for r in records if any(strike.by == r.who for strike in r.strikes)]
    hidden = [c for c in outcome.encounter.creatures if c.hidden and c.id in strikers]
    if not (hidden and table.is_gm):
        return outcome
    buttons = [
        ButtonSpec(f"Reveal {c.name}" if strikers[1:] else "Reveal", Reveal(who=c.id))
        for c in hidden[:5]
    ]
    return outcome.but(answer=Say("The table does not know who that was.", buttons))


def _aimed(fight: Encounter, swing: Swing | None, move: ActionRecord | None) -> Swing:
    """At whomever a move has charged, if it has."""
    charged = next((c.id for c in fight.creatures if move and c.name == move.target), None)
    swing = swing or Swing()
    return swing.but(target=charged or swing.target)


def _with_attacks(
    table: TableContext, outcome: Outcome, closing: intents.Closing, ids: Sequence[int]
) -> Outcome:
    """The attack that was to follow each move. A charge has one even unasked, given a weapon."""
    assert outcome.encounter
    result, swing = Result(outcome.encounter), closing.swing
    moves = {
        e.record.who: e.record for e in outcome.events if isinstance(e, Acted) and e.record.steps
    }
    for who in ids:
        now = result.encounter
        creature, move = now.rider_of(now.by_id[who]) or now.by_id[who], moves.get(who)
        armed = creature.weapons and not now.table_dice
        paid = has_an_attack_paid_for(now, creature)
        able = not move or (can_still_attack(now, creature, swing) and not move.stop)
        if creature.actions and ((swing and (able or paid)) or (move and armed and paid)):
            aimed = _aimed(now, swing, move)
            intent = intents.Attack(who=creature.id, swing=aimed, after_moving=bool(move))
            intent = intent.but(last_of_its_turn=closing.done)
            result = result.then(attack_or_fall_back(table, now, intent, move.id if move else ""))
    return outcome.but(encounter=result.encounter).adding(*result.happenings)


def attack_or_fall_back(
    table: TableContext, encounter: Encounter, intent: intents.Attack, rests_on: str = ""
) -> Result:
    """One of a mob whose target has dropped takes the likeliest other that it can get at.

    If there is none, it attacks after all should that result be changed.
    """
    target, creature = encounter.by_id.get(intent.swing.target or 0), encounter.by_id[intent.who]
    if target and table.encounter.by_id[target.id].health is not Health.DOWN:
        intent = intent.but(or_another=target.health is Health.DOWN)
    try:
        return apply(encounter, intent, table)
    except Refusal as refusal:
        if not encounter.exploring:
            encounter = shelve(encounter, intent, creature.turn.round, table, rests_on)
        return Result(encounter, [Stayed(creature, refusal, from_attacking=True)])
