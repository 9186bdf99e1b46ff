"""The rules that an encounter is played by."""

from typing import NamedTuple

from bot.rules.combat.converting import idle_figures
from bot.rules.model.encounter import Encounter
from bot.rules.model.ruleset import PATHFINDER, RULESETS, Ruleset
from bot.rules.refusal import Refusal
from bot.rules.words import listed, pick
from bot.table.command import Command, Outcome, Say
from bot.table.context import TableContext
from bot.table.events import Event

DICE = {"bot": False, "table": True}
WHO_ROLLS = {
    False: "I roll the attacks, damage and saves whose figures are on file.",
    True: "The table rolls its own attacks, damage and saves.",
}


class RulesInForce(NamedTuple):
    rules: Ruleset
    table_dice: bool | None
    """None if there is no encounter."""


def switch_names(rules: Ruleset) -> dict[str, str]:
    return {name.replace("_", " "): name for name in rules.switches}


def read_switch(rules: Ruleset, text: str) -> str:
    titles = {rules.plays.book.switches[name].title: name for name in rules.switches}
    return pick(text, titles | switch_names(rules), "switch")


def dropped(old: Ruleset, new: Ruleset) -> str:
    """The house rules of `old` that `new` lacks, as they would be typed."""
    return listed(
        f"{switch.replace('_', ' ')}: {value}"
        for switch, value in old.house_rules.items()
        if new.switches.get(switch) != value
    )


def _what_no_longer_serves(before: Encounter, rules: Ruleset) -> list[Event]:
    """Figures are the GM's secret."""
    was_idle = idle_figures(before.creatures, before.rules.game)
    idle = [name for name in idle_figures(before.creatures, rules.game) if name not in was_idle]
    text = f"These stay on file, and no longer count: {listed(idle)}."
    return [Event(text=text, secret=True)] if idle else []


class SetRules(Command):
    rules: str | None = None
    switch: str | None = None
    value: str | None = None
    default: bool = False
    open_figures: bool | None = None
    dice: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        rules = self._chosen(await table.rules())
        changes = self.rules or self.switch or self.dice or self.open_figures is not None
        if not (changes or self.default):
            dice = table.encounter.table_dice if table.playing else None
            return Outcome(answer=RulesInForce(rules, dice))
        if self.dice and self.default and not table.playing:
            raise Refusal("Who rolls is set for each encounter. Start one, and then set dice.")
        outcome = Outcome()
        if changes and (table.playing or not self.default):
            outcome = self._applied(table, rules)
        if not self.default:
            return outcome
        library, user = table.store.library, table.caller.user
        old = await library.default_rules(user)
        await library.keep_rules(user, rules)
        text = f"Your new encounters will start under {rules.title}."
        if old and (lost := dropped(old, rules)):
            text += f" Your old default had these house rules, which are gone from it: {lost}."
        return outcome.but(answer=Say(text))

    def _chosen(self, rules: Ruleset) -> Ruleset:
        rules = pick(self.rules, RULESETS, "ruleset") if self.rules else rules
        if not self.switch:
            if self.value:
                raise Refusal("A value needs a switch. See them all with /encounter rules.")
            return rules
        switch = read_switch(rules, self.switch)
        settings = {name: name for name in rules.plays.book.switches[switch].settings}
        if not self.value:
            raise Refusal(f"Give that switch a value: {listed(settings, 'or')}.")
        return rules.but(**{switch: pick(self.value, settings, "setting")})

    def _applied(self, table: TableContext, rules: Ruleset) -> Outcome:
        before = table.as_gm("change its rules")
        figures = before.open_figures if self.open_figures is None else self.open_figures
        dice = pick(self.dice, DICE, "way of rolling") if self.dice else before.table_dice
        events = []
        if rules != before.rules:
            text = f"This encounter now plays by {rules.title}."
            if self.switch:
                switch = read_switch(rules, self.switch)
                text += f" {rules.meaning_of(switch)}"
            if self.rules and (lost := dropped(before.rules, rules)):
                text += f" That drops these house rules, which /undo brings back: {lost}."
            if rules.game.purse is not before.rules.game.purse and any(
                creature.turn.begun for creature in before.creatures
            ):
                text += " A turn that is under way starts afresh, and a stance that it lacks ends."
            events.append(Event(text=text))
            events += _what_no_longer_serves(before, rules)
        if figures != before.open_figures:
            whose = "open to all" if figures else "the GM's alone"
            events.append(Event(text=f"The foes' figures are now {whose}."))
        if dice != before.table_dice:
            events.append(Event(text=WHO_ROLLS[dice]))
        if not events and not self.default:
            raise Refusal(f"This encounter is set that way already, with {rules.title}.")
        after = before.but(rules=rules, open_figures=figures, table_dice=dice)
        return Outcome(after if events else None, events)


class ChooseGame(Command):
    """A button of the opening post."""

    tag = "UsePathfinder"
    key: str = PATHFINDER.base

    async def run(self, table: TableContext) -> Outcome:
        rules = table.as_gm("change its rules").rules
        if rules.base == self.key:
            raise Refusal(f"This encounter plays by {rules.title} already. Nothing has changed.")
        return await SetRules(rules=self.key).run(table)
