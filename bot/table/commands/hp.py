"""`/hp`."""

import re

from bot.formats.dice import read_dice, tidied
from bot.rules.actions.wounding import Change, ChangeHp
from bot.rules.model.dice import KINDS, Formula, dice_text
from bot.rules.play import apply
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal
from bot.rules.words import listed, quoted
from bot.table.command import ButtonSpec, Outcome, Ruled, Say, Style
from bot.table.context import Group, TableContext
from bot.table.events import Event, Kind

HP_CHANGED = "Hit points were changed by hand."
"""An aside, by which a player's `/undo` knows what they did last."""

_WORDS = {
    Change.TEMPORARY: re.compile(r"(?<![a-z])(?:temp(?:orary)?|thp)\b"),
    Change.HEALING: re.compile(r"(?<![a-z])heal(?:s|ed|ing)?\b"),
    Change.DAMAGE: re.compile(r"(?<![a-z])(?:damage|dmg)\b"),
}
_HP = re.compile(r"(?<![a-z])hp\b")
_EITHER_WAY = {"positive energy", "negative energy"}
"""Each heals some creatures and hurts others."""


def read_change(text: str) -> tuple[Formula, Change | None]:
    """The dice, and what they do if that is plain. The sign is of the whole: `-2d6+3` is 2d6+3."""
    rest = tidied(text).lower()
    sign, rest = (rest[0], rest[1:]) if rest.startswith(("+", "-")) else ("", rest)
    meant = {change for change, word in _WORDS.items() if word.search(rest)}
    for word in (*_WORDS.values(), _HP):
        rest = word.sub("", rest).strip()
    if not rest or rest.startswith(("+", "-")):
        raise Refusal(f"I can't read {quoted(text)} as a change. Write -14, +2d8+3 or -6d6 fire.")
    dice = read_dice(rest, "change")
    if sum(term.times * (term.sides or 1) if term.times > 0 else term.times for term in dice) <= 0:
        raise Refusal(f"{quoted(text)} would change nothing.")
    if sign == "-" or any(term.kind in set(KINDS) - _EITHER_WAY for term in dice):
        meant.add(Change.DAMAGE)
    if Change.TEMPORARY in meant and len(meant) > 1:
        raise Refusal("Give temporary hit points as +5 temporary. Damage, like -5, uses them up.")
    if sign == "+" and Change.TEMPORARY not in meant:
        meant.add(Change.HEALING)
    # `+5 nonlethal` may be more of it, or less.
    return dice, meant.pop() if len(meant) == 1 else None


class Hp(Ruled):
    who: Group
    change: str
    chosen: Change | None = None
    """The answer to a change that could be read either way."""

    def rule(self, table: TableContext) -> Outcome:
        encounter, creatures = table.encounter, table.side_or_group(self.who)
        ids, (dice, change) = tuple(creature.id for creature in creatures), read_change(self.change)
        unseen = not any(sees(encounter, creature) for creature in creatures)
        if not (change := self.chosen or change):
            buttons = [
                ButtonSpec("Damage", self.but(who=ids, chosen=Change.DAMAGE), Style.DANGER),
                ButtonSpec("Healing", self.but(who=ids, chosen=Change.HEALING), Style.MAIN),
            ]
            return Outcome(answer=Say(f"Is {dice_text(dice)} damage or healing?", buttons))
        if change is not Change.DAMAGE:
            if not table.is_gm and (
                dead := [creature.name for creature in creatures if creature.dead]
            ):
                raise Refusal(f"Only a GM can bring back the dead: {listed(dead)}.")
            dice = tuple(term._replace(kind="") for term in dice)
        player = None if table.is_gm else table.caller.user
        intent = ChangeHp(who=ids, dice=dice, change=change, player=player)
        outcome = Outcome.of(apply(encounter, intent, table))
        return outcome.adding(Event(text=HP_CHANGED, kind=Kind.ASIDE, secret=unseen))
