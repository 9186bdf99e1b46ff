"""A creature as it is read from a stat block, with the account that the GM is given."""

from dataclasses import dataclass, field

from bot.formats.creature_keys import edit_creature
from bot.formats.values import some_of
from bot.rules.model.creature import Creature
from bot.rules.refusal import Refusal
from bot.rules.words import quoted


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

    def take(self, key: str, value: str) -> bool:
        """Sets a creature key, and says whether the value was one that it can have."""
        try:
            self.creature = edit_creature(self.creature, key, value)
        except Refusal:
            return False
        return True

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
