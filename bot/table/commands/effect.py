"""`/effect`: an effect of one's own devising, such as a bard's song or a rage."""

from bot.formats.enchantments import change_text, read_effect
from bot.rules.actions.summoning import SUMMONS
from bot.rules.combat.enchanting import with_enchantment
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import MOST_ENCHANTMENTS, Enchantment, Gift
from bot.rules.position.view import figures_open
from bot.rules.refusal import Refusal
from bot.rules.turns.timers import lasting
from bot.rules.words import counted, fold, listed, pick
from bot.table.command import Outcome, Ruled
from bot.table.context import Group, TableContext, about
from bot.table.events import Event


class AddEffect(Ruled):
    who: Group
    name: str
    change: str
    rounds: int | None = None

    def rule(self, table: TableContext) -> Outcome:
        encounter, creatures = table.encounter, table.side_or_group(self.who)
        effect = read_effect(self.name, self.change, game := encounter.rules.game)
        if Gift.SUMMONED in effect.gifts or fold(effect.name) == fold(SUMMONS):
            raise Refusal("To summon a creature, use /summon.")
        if foreign := [name for name in effect.gives if name not in game.conditions]:
            raise Refusal(
                f"Nothing is {listed(foreign, 'or')} in {game.words.title}. Give its figures "
                f"instead, like {game.magic.example_change}."
            )
        for creature in creatures:
            if len(effects_known(table, creature)) >= MOST_ENCHANTMENTS:
                raise Refusal(f"{creature.name} has {MOST_ENCHANTMENTS} effects. Remove one first.")
        makers = [] if table.is_gm else table.likely(table.own_creatures())
        if not (makers or table.is_gm):
            table.own_creature()  # That says how to get one.
        effect = lasting(encounter, effect.but(maker=makers[0].id if makers else None), self.rounds)
        after = encounter.with_creatures(*(with_enchantment(c, effect) for c in creatures))
        lasts = f", for {counted(self.rounds, 'round')}" if self.rounds else ""
        audiences: dict[tuple[bool, int | None], list[Creature]] = {}
        for creature in creatures:
            told = about(encounter, creature, "", figure=table.is_gm)
            audiences.setdefault((told.secret, told.owner), []).append(creature)
        events = [
            Event(
                text=f"{effect.name} is on {listed(c.name for c in them)}{lasts}: "
                f"{change_text(effect, game) or 'no change'}.",
                secret=secret,
                owner=owner,
            )
            for (secret, owner), them in audiences.items()
        ]
        return Outcome(after, events).privately(any(event.secret for event in events))


def effects_known(table: TableContext, creature: Creature) -> list[Enchantment]:
    """On a foe, a player knows only of those that creatures of their own have put there."""
    if table.view.knows(creature):
        return list(creature.enchantments)
    own = {each.id for each in table.view.creatures if table.controls(each)}
    return [effect for effect in creature.enchantments if effect.maker in own]


class RemoveEffect(Ruled):
    """With no `who`, from all whom the caller knows to have it."""

    who: Group
    name: str

    def rule(self, table: TableContext) -> Outcome:
        encounter, changed = table.encounter, list[Creature]()
        everyone = [encounter.by_id[creature.id] for creature in table.view.creatures]
        creatures = table.side_or_group(self.who) if self.who else everyone
        known = {effect.name: effect.name for c in creatures for effect in effects_known(table, c)}
        if not known:
            raise Refusal("There is no effect there that you can end. See /status.")
        name = pick(self.name, known, "effect")
        for creature in creatures:
            if gone := [each for each in effects_known(table, creature) if each.name == name]:
                kept = [each for each in creature.enchantments if each not in gone]
                changed.append(creature.but(enchantments=kept))
        table.mind_secrets(changed)
        if not (table.is_gm or table.own_creatures()):
            table.own_creature()
        open_ = all(figures_open(encounter, creature) for creature in changed)
        after = encounter.with_creatures(*changed)
        # The engine tells of the rest, as when an effect runs out.
        foes = (c for c in changed if not (table.is_gm or figures_open(encounter, c)))
        events = [about(encounter, c, f"{name} is taken off {c.name}.") for c in foes]
        return Outcome(after, events).privately(table.is_gm and not open_)
