"""Turns, and what ends with them."""

from collections.abc import Iterator

from bot.formats.values import some_of
from bot.present.narration.telling import Told, tell
from bot.present.prompts import turn_buttons
from bot.present.wording import round_name, skill_name
from bot.present.workings import formula_text
from bot.rules import happenings as h
from bot.rules.model.encounter import Order
from bot.rules.movement.checks import mishap
from bot.rules.turns.order import players_due, yet_to_act
from bot.rules.words import listed
from bot.table.command import ButtonSpec
from bot.table.commands.move.typed import Pad
from bot.table.commands.turn import Done, Next
from bot.table.events import Event
from bot.table.store.erasure import NO_GM


@tell.register
def _(finished: h.Finished, told: Told) -> Iterator[Event]:
    names, fight = [creature.name for creature in finished.creatures], told.after
    text = f"{listed(names)} {'is' if len(names) == 1 else 'are'} done."
    if fight.stamp != told.before.stamp:
        yield Event(text=text)
        return
    if fight.order is Order.FREE and not players_due(fight):
        text += " All the players are done."
        told.buttons += [
            ButtonSpec("Move", Pad()),
            ButtonSpec("Next round", Next(stamp=fight.stamp)),
        ]
    if waiting := yet_to_act(fight):
        text += f" Still to act: {some_of((each.name for each in waiting), 12)}."
    calls_the_gm = not players_due(fight) and told.caller not in fight.gms
    yield Event(text=text, pings=fight.gms if calls_the_gm else ())


@tell.register
def _(finished: h.FinishedUnseen, told: Told) -> Iterator[Event]:
    yield Event(text=f"{finished.creature.name} is done.")


@tell.register
def _(came: h.TurnCame, told: Told) -> Iterator[Event]:
    """Names and pings those whose turn it is. If that is nobody, the table waits for the GMs."""
    fight, due = told.after, yet_to_act(told.after)
    owners = [creature.owner for creature in due]
    pings, now = [each for each in owners if each], round_name(fight)
    if fight.exploring:
        yield Event(text="The party is exploring again." if came.again else "A round passes.")
        return
    if fight.order is Order.FREE:
        text = f"Round {fight.round} {'goes on' if came.again else 'begins'}."
    elif len(due) == 1:
        text = f"{now}: it is {due[0].name}'s turn."
    elif due:
        text = f"{now}: it is the turn of {listed(c.name for c in due)}, in any order."
    else:
        text = f"{now}: nobody in sight can act, so it is for the GM to go on."
    if fight.order is not Order.FREE and (None in owners or not due):
        pings += fight.gms
        text += "" if fight.gms else f" {NO_GM}"
    told.buttons += turn_buttons(Done(stamp=fight.stamp, acting=len(fight.acting) or None))
    yield Event(text=text, pings=tuple(dict.fromkeys(pings)))


@tell.register
def _(nobody: h.NoPlayerLeft, told: Told) -> Iterator[Event]:
    if told.caller not in told.after.gms:
        yield Event(text="No player is left to act.", pings=told.after.gms)


@tell.register
def _(came: h.UnseenTurnCame, told: Told) -> Iterator[Event]:
    name = came.creature.name
    text = (
        f"{name}'s turn has come, out of sight. The table does not wait: "
        "it can act until its count comes again."
    )
    seen = {creature.name for creature in told.after.creatures}
    if caught := [each for each in came.flat_footed if each in seen]:
        verb = "is" if len(caught) == 1 else "are"
        text += f" {some_of(caught, 12)} {verb} flat-footed against {name} until that turn is over."
    yield Event(text=text)


@tell.register
def _(lost: h.TurnLost, told: Told) -> Iterator[Event]:
    creature = lost.creature
    if (now := told.after.by_id.get(creature.id)) and now.actions and now.turn.owed:
        return  # It has come round, and has that turn after all.
    why = [name for name, effect in creature.effects.items() if effect.actions == 0]
    text = f"{creature.name} is {listed(why)}, and loses its turn."
    if all(creature.timers.get(name) == 1 for name in why):
        told.noted.update(f"{creature.id} {name}" for name in why)
        text += " That has now worn off."
    told.noted.update(f"{creature.id} was {name}" for name in why)
    pings = told.pings(creature.owner) if creature.owner else ()
    yield Event(text=text, pings=pings)


@tell.register
def _(owed: h.TurnOwed, told: Told) -> Iterator[Event]:
    creature = owed.creature
    pings = told.pings(*told.after.controllers(creature.id))
    text = f"{creature.name} has a turn to make up, and can take it now."
    if creature.turn.owed:
        text = f"{creature.name} can make that turn up now, with what it had left. Play goes on."
    if creature.turn.done or not creature.actions:
        text = f"{creature.name} is owed a turn, and has it before the next in which it can act."
    if owed.delayed:
        text = f"{creature.name} had no chance to take the turn that it delayed, and can do so now."
    if f"owed {creature.id}" in told.noted:
        text = "After that it has one more turn to make up."
    told.noted.add(f"owed {creature.id}")
    yield Event(text=text, pings=pings)


@tell.register
def _(first: h.OwedFirst, told: Told) -> Iterator[Event]:
    name = first.creature.name
    text = f"{name} first has what it is still owed. Its own turn follows that, or Done."
    yield Event(text=text)


@tell.register
def _(own: h.OwnTurnGoesOn, told: Told) -> Iterator[Event]:
    yield Event(text=f"{own.creature.name} now goes on with its own turn.")


@tell.register
def _(ended: h.ConditionEnded, told: Told) -> Iterator[Event]:
    who = ended.creature.id
    # A revision can give a condition and end it, both in the past.
    had_it = who not in told.before.by_id or ended.condition in told.before.by_id[who].conditions
    had_it |= f"{who} was {ended.condition}" in told.noted
    if had_it and told.noted.isdisjoint((f"{who} {ended.condition}", f"undecided {who}")):
        yield Event(text=f"{ended.creature.name} is no longer {ended.condition}.")


@tell.register
def _(ended: h.BonusEnded, told: Told) -> Iterator[Event]:
    bonus = ended.bonus
    yield Event(text=f"{ended.creature.name}'s {bonus.name} ({bonus.feet:+} ft) ends.")


@tell.register
def _(checked: h.CheckedAtTurnEnd, told: Told) -> Iterator[Event]:
    creature, check, skill = (
        checked.creature,
        checked.check,
        skill_name(checked.creature.turn.game, checked.check),
    )
    if check.total is not None:
        result = f"rolled {check.total}, {'success' if check.passed else 'failure'}"
        if fate := mishap(check):
            result += f" by 5 or more: it {fate}"
    elif creature.actions:
        result = f"it has no {skill} bonus on file, so roll it"
    else:
        result = "it cannot act"
    need = f"{skill} DC {check.dc} for {formula_text(check.formula)}"
    yield Event(text=f"{creature.name} needs {need}: {result}.")


@tell.register
def _(lapsed: h.AttacksLapsed, told: Told) -> Iterator[Event]:
    which = f"on {lapsed.record.name} from round {lapsed.record.round}"
    if lapsed.count == 1:
        yield Event(text=f"{lapsed.attacker}'s unanswered attack {which} lapses.")
    else:
        yield Event(text=f"{lapsed.attacker}'s {lapsed.count} unanswered attacks {which} lapse.")
