"""The rules that an encounter is played by."""

from typing import NamedTuple

from bot.rules.model.ruleset import PATHFINDER, RULESETS, Ruleset
from bot.rules.refusal import Refusal
from bot.rules.rulebook import SWITCHES
from bot.rules.words import listed, pick
from bot.table.command import Command, Outcome, Say
from bot.table.context import TableContext
from bot.table.events import Event

SWITCH_NAMES = {name.replace("_", " "): name for name in SWITCHES}
DICE = {"bot": False, "table": True}
WHO_ROLLS = {
    False: "I roll the attacks, damage and saves whose figures are on file.",
    True: "The table rolls its own attacks, damage and saves.",
}


class RulesInForce(NamedTuple):
    rules: Ruleset
    table_dice: bool | None
    """None if there is no encounter."""


def read_switch(text: str) -> str:
    titles = {switch.title: name for name, switch in SWITCHES.items()}
    return pick(text, titles | SWITCH_NAMES, "switch")


def dropped(old: Ruleset, new: Ruleset) -> str:
    """The house rules of `old` that `new` lacks, as they would be typed."""
    return listed(
        f"{switch.replace('_', ' ')}: {value}"
        for switch, value in old.house_rules.items()
        if getattr(new, switch) != value
    )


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
        switch = read_switch(self.switch)
        settings = {name: name for name in SWITCHES[switch].settings}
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
                switch = read_switch(self.switch)
                text += f" {SWITCHES[switch].settings[getattr(rules, switch)]}"
            if self.rules and (lost := dropped(before.rules, rules)):
                text += f" That drops these house rules, which /undo brings back: {lost}."
            events.append(Event(text=text))
        if figures != before.open_figures:
            whose = "open to all" if figures else "the GM's alone"
            events.append(Event(text=f"The foes' figures are now {whose}."))
        if dice != before.table_dice:
            events.append(Event(text=WHO_ROLLS[dice]))
        if not events and not self.default:
            raise Refusal(f"This encounter is set that way already, with {rules.title}.")
        after = before.but(rules=rules, open_figures=figures, table_dice=dice)
        return Outcome(after if events else None, events)


class UsePathfinder(Command):
    tag = "UsePathfinder"

    async def run(self, table: TableContext) -> Outcome:
        rules = table.as_gm("change its rules").rules
        if rules.base == PATHFINDER.base:
            raise Refusal(f"This encounter plays by {rules.title} already. Nothing has changed.")
        return await SetRules(rules=PATHFINDER.base).run(table)
