"""A creature as it is read from a stat block, with the account that the GM is given."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.formats.creature_keys import edit_creature
from bot.formats.values import some_of
from bot.rules.games.game import Game
from bot.rules.games.stored import PLAYED
from bot.rules.model.creature import Creature
from bot.rules.model.names import MAX_NAME
from bot.rules.refusal import Refusal
from bot.rules.words import listed, quoted


class Origin(NamedTuple):
    """The game that a stat block was written for."""

    title: str
    figures: tuple[str, ...]
    """Those that a game must read for the block to mean there what it says."""

    def suits(self, game: Game) -> bool:
        return all(figure in game.figures for figure in self.figures)

    def check(self, name: str, game: Game) -> None:
        if not self.suits(game):
            rulesets = (
                preset.key for each in PLAYED if self.suits(each) for preset in each.presets
            )
            raise Refusal(
                f"{name} is a {self.title} stat block, and this table plays another game. Give "
                "its block for this game, or type its figures into /creature add. A GM can also "
                f"change the game with /encounter rules, to {listed(rulesets, 'or')}."
            )


@dataclass
class StatBlock:
    """A creature at A1, on the default side. The lists hold short plain phrases for the GM."""

    creature: Creature
    read: list[str] = field(default_factory=list)
    defenses: list[str] = field(default_factory=list)
    weapons: list[str] = field(default_factory=list)
    unapplied: list[str] = field(default_factory=list)
    """What bears on attacks and wounds, and is kept only to be shown."""
    abilities: list[str] = field(default_factory=list)
    """The names of its other special attacks and qualities."""
    skipped: list[str] = field(default_factory=list)
    """What was printed and not used."""
    missing: list[str] = field(default_factory=list)
    """What was absent or unreadable, each with what stands in for it."""
    chosen: list[str] = field(default_factory=list)
    """Where the block could be read in two ways, the one that was taken."""
    origin: Origin | None = None
    """None if it has only what every game has, as a spreadsheet of speeds does."""

    def take(self, key: str, value: str) -> bool:
        """Sets a creature key, and says whether the value was one that it can have."""
        try:
            self.creature = edit_creature(self.creature, key, value)
        except Refusal:
            return False
        return True

    def take_name(self, printed: str) -> None:
        # A wiki puts a link after each title.
        name = printed.removesuffix("[edit]")
        if several := re.search(r" \(([0-9]{1,3})\)$", name):
            name = name[: several.start()]
            self.skipped.append(f"the number in its title (for that many, give count:{several[1]})")
        if not self.take("name", (name.title() if name.isupper() else name)[:MAX_NAME]):
            self.note_missing("Name", name, f"it is called {self.creature.name}")
        elif len(name) > MAX_NAME:
            self.skipped.append(f"the end of the name {quoted(name)}")

    def take_size(self, printed: str) -> None:
        if self.take("size", printed.rstrip(".")):
            self.read.append(self.creature.size.title())
        else:
            self.note_missing("Size", printed, "using Medium")

    def note_missing(self, label: str, printed: str | None, outcome: str) -> None:
        legible = printed and printed.strip("- ")
        why = f"could not read {quoted(printed or '')}" if legible else "not given"
        self.missing.append(f"{label}: {why}, so {outcome}")

    def report(self) -> str:
        """What was read, what to check, and what was left out."""
        lines = [f"Read {self.creature.name}: {', '.join(self.read) or 'nothing else'}."]
        if self.defenses:
            lines.append(f"Defense: {', '.join(self.defenses)}.")
        if self.weapons:
            lines.append(f"Attacks: {some_of(self.weapons, 8)}.")
        lines += [f"⚠️ {each}." for each in (*self.missing, *self.chosen)]
        if left := [*self.unapplied, *self.abilities]:
            lines.append(f"Not applied: {some_of(left, 16)}.")
        if self.skipped:
            lines.append(f"Not used: {some_of(self.skipped, 12)}.")
        return "\n".join(lines)
