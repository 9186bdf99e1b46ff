"""`/roll`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.formats.dice import read_dice, tidied
from bot.rules.games.game import Game
from bot.rules.model.arms import Save
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Formula, Term, dice_text
from bot.rules.model.enchantment import Gift
from bot.rules.model.strike import Side
from bot.rules.model.traits import Ability, Skill
from bot.rules.movement.checks import bonus_on_file
from bot.rules.position.view import figures_open, sees
from bot.rules.refusal import Refusal
from bot.rules.words import close_names, fold, listed, quoted
from bot.table.command import Command, Outcome
from bot.table.context import TableContext
from bot.table.events import Event, Kind

_SHORT = {"fort": Save.FORTITUDE, "ref": Save.REFLEX} | {name[:3].lower(): name for name in Ability}
_NAMED = re.compile(r"(?i)([a-z][a-z _-]*[a-z])(?: ?([+-].*))?")
_KEEPING = re.compile(r"(?i)2d20 ?k([hl])1?\b")
_EDGE = re.compile(r"(?i),? (?:with )?(adv|dis)(?:advantage|antage|adv)?$")
_MOST_FACES = 12
_MOST_ROLLERS = 20


def checks_of(game: Game) -> dict[str, str]:
    """Its saves and skills, by what is typed for them."""
    return {name.lower(): name for name in game.attacking.saves} | {
        game.words.skill(skill).lower(): skill for skill in game.skills
    }


class Roll(NamedTuple):
    name: str
    """Of the creature that rolled, if any did."""
    what: str
    total: int
    workings: str = ""

    def event(self, secret: bool) -> Event:
        start = " ".join(filter(None, (f"{self.name} rolls" if self.name else "Rolled", self.what)))
        workings = f" ({self.workings})" if self.workings else ""
        return Event(text=f"{start}: {self.total}{workings}.", kind=Kind.QUIET, secret=secret)


class Rolled(NamedTuple):
    user: int
    rolls: Sequence[Roll]
    secret: bool


class RollDice(Command):
    dice: str
    who: str | None = None
    secret: bool = False

    async def run(self, table: TableContext) -> Outcome:
        told, kept = self._rolls(table, (await table.rules()).game)
        outcome = Outcome(
            posted=Rolled(table.caller.user, told, False) if told else None,
            answer=Rolled(table.caller.user, kept, True) if kept else None,
        )
        if not table.playing:
            return outcome
        # The log gets a row that repeats the state, so /undo passes over it: a roll is not undone.
        return outcome.but(
            encounter=table.encounter,
            restores=await table.store.fights.source(table.record.key, table.record.revision),
            events=[*(roll.event(False) for roll in told), *(roll.event(True) for roll in kept)],
        )

    def _rolls(self, table: TableContext, game: Game) -> tuple[list[Roll], list[Roll]]:
        """What the table is told, and what only the caller is."""
        text, edge = _without_its_edge(tidied(self.dice))
        check, terms = _read(checks_of(game), text)
        if self.secret and table.playing:
            table.as_gm("roll in secret")
        secret = self.secret or (table.playing and table.encounter.draft)
        if not (check or (self.who and self.who.strip())):
            roll = _rolled(table, "", dice_text(terms), terms, edge)
            return ([], [roll]) if secret else ([roll], [])
        if not table.playing:
            raise Refusal("No creature is on file without an encounter. Roll a sum like 1d20+5.")
        creatures = [table.controlled(creature.id) for creature in table.group(self.who)]
        if len(creatures) > _MOST_ROLLERS:
            raise Refusal(f"I roll for at most {_MOST_ROLLERS} creatures at once.")
        sums = {c.id: (*_d20_plus(c, check), *terms) if check else terms for c in creatures}
        edges = {c.id: edge + _side_of(c, check).edge if check else edge for c in creatures}
        told, kept = list[Roll](), list[Roll]()
        # Those in sight roll first, so that even with seeded dice no secret changes their rolls.
        for creature in sorted(creatures, key=lambda each: not sees(table.encounter, each)):
            what = game.words.skill(check) if check else dice_text(terms)
            roll = _rolled(table, creature.name, what, sums[creature.id], edges[creature.id])
            if secret or not sees(table.encounter, creature):
                kept.append(roll)
            elif figures_open(table.encounter, creature):
                told.append(roll)
            else:  # The face would give its bonus away, and so would a sum that was typed for it.
                told.append(roll._replace(what=what if check else "", workings=""))
                kept.append(roll)
        return told, kept


def _without_its_edge(text: str) -> tuple[str, int]:
    """With 1 for advantage, and -1 for disadvantage."""
    if kept := _KEEPING.match(text):
        return f"d20{text[kept.end() :]}", 1 if kept[1].lower() == "h" else -1
    if word := _EDGE.search(text):
        return text[: word.start()], 1 if word[1].lower() == "adv" else -1
    return text, 0


def _read(checks: dict[str, str], text: str) -> tuple[str | None, Formula]:
    """A sum; or a save or a skill, with any sum to add to it."""
    if not (named := _NAMED.fullmatch(tidied(text))):
        return None, read_dice(text)
    word = re.sub("(?:save|savingthrow|check)$", "", fold(named[1]))
    short = {name: save for name, save in _SHORT.items() if save in checks.values()}
    if check := ({fold(name): check for name, check in checks.items()} | short).get(word):
        return check, read_dice(named[2]) if named[2] else ()
    if close := close_names(word, checks):
        raise Refusal(f"By {quoted(named[1])}, do you mean {listed(close[:3], 'or')}?")
    raise Refusal(
        f"I can't read {quoted(text)} as dice. Write a sum like 1d20+5, or one of the saves and "
        f"skills that I keep: {listed(checks, 'or')}."
    )


def _side_of(creature: Creature, check: str) -> Side:
    attacking = creature.turn.game.attacking
    if not isinstance(check, Skill):
        return attacking.save(creature, check)
    side = attacking.check(creature, check)
    return side._replace(bonus=bonus_on_file(creature, check)) if side.bonus is None else side


def bonus_for(creature: Creature, check: str) -> int | None:
    return _side_of(creature, check).bonus


def _d20_plus(creature: Creature, check: str) -> Formula:
    if (bonus := bonus_for(creature, check)) is None:
        key = next((key for key, save in _SHORT.items() if save is check), check.lower())
        key = "saves" if isinstance(check, Ability) else key
        raise Refusal(
            f"{creature.name} has no {check.title()} bonus on file. Roll a sum like 1d20+5, "
            f"or set it with /creature edit key:{key.replace(' ', '_')}."
        )
    lucky = Gift.LUCKY_DIE in creature.gifts and not isinstance(check, Skill)
    return Term(1, 20), Term(bonus), *[Term(1, 4)] * lucky


def _rolled(table: TableContext, name: str, what: str, terms: Formula, edge: int) -> Roll:
    if not (dice := sum(abs(term.times) for term in terms if term.sides)):
        raise Refusal(f"{quoted(what)} has no dice to roll. Write a sum like 1d20+5.")
    parts = list[int]()
    for times, sides, _ in terms:
        sign = -1 if times < 0 else 1
        parts += [sign * table.roll(sides) for _ in range(abs(times))] if sides else [times]
    if edge and terms[0][:2] != (1, 20):
        raise Refusal("Advantage and disadvantage are for a sum that starts with one d20.")
    if edge:
        parts[0], other = sorted((parts[0], table.roll(20)), reverse=edge > 0)
    workings = " + ".join(map(str, parts)).replace("+ -", "- ")
    workings = workings if (parts[1:] or edge) and dice <= _MOST_FACES else ""
    if edge:
        what += " with advantage" if edge > 0 else " with disadvantage"
        workings = workings and f"{workings}; the other die was {other}"
    return Roll(name, what, sum(parts), workings)
