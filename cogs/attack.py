"""`/attack`."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.client import Fivefoot, Interaction
from bot.rules.actions.intents import Closing
from bot.rules.combat.circumstances import feet_between
from bot.rules.combat.wounds import word_for
from bot.table.commands.attack import Attack, weapon_label
from bot.table.context import TableContext
from cogs.labels import SEPARATOR, verbatim
from cogs.options import CLOSING, Pairs, own_creatures
from cogs.replies import Cog, run
from cogs.suggestions import completer, matching

Text = Range[str, 1, 1000]


async def _targets(table: TableContext, options: Any, typed: str) -> Pairs:
    """Enemies first, and the nearest of those."""
    seen = table.view
    attacker = seen.by_id[table.group(options.who)[0].id]
    others = {c.name: c for c in seen.creatures if c is not attacker and not c.dead}
    feet = {name: feet_between(seen, attacker, other) for name, other in others.items()}
    names = sorted(others, key=lambda name: (others[name].side == attacker.side, feet[name]))

    def label(name: str) -> str:
        health = [word_for(others[name])] if others[name].health else []
        storey = seen.storeys_by_id[seen.storey_of(others[name])].name
        where = f"{feet[name]} ft" if others[name].away == attacker.away else f"on {storey}"
        return SEPARATOR.join((name, where, *health))

    return [(label(name), name) for name, _ in matching(typed, names)]


async def _weapons(table: TableContext, options: Any, typed: str) -> Pairs:
    attacker = table.controlled(table.group(options.who)[0].id)
    return matching(typed, dict.fromkeys(weapon_label(attacker, w) for w in attacker.weapons))


async def _maneuvers(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, map(str, table.encounter.rules.game.attacking.maneuvers))


class Attacks(Cog):
    @app_commands.command(description="Attack, moving up first if need be. I add it up and roll")
    @app_commands.rename(weapon="with")
    @app_commands.describe(
        target="Whom. Left out: the enemy within reach, or each one's nearest",
        weapon="One of its weapons, or one written out: club +5 (1d6+2). Left out: the one in hand",
        maneuver="In place of a weapon, such as a grapple",
        full="All the attacks that it has",
        bonus="As a bonus action, if your game has those",
        hit="Add this to the attack roll: -2. Or advantage or disadvantage, if your game has those",
        damage="Add this to the damage: +2d6",
        d20="The faces of your own dice, in order: 14, 9",
        who="Your creature, unless you name another, or several: Goblin*",
        **CLOSING,
    )
    @app_commands.autocomplete(
        target=completer(_targets),
        weapon=completer(_weapons, verbatim),
        maneuver=completer(_maneuvers),
        who=own_creatures,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Text | None = None,
        weapon: Text = "",
        full: bool = False,
        hit: Text = "",
        damage: Text = "",
        d20: Text = "",
        maneuver: str = "",
        bonus: bool = False,
        who: Text | None = None,
        say: Text = "",
        done: bool = False,
    ) -> None:
        command = Attack(target=target, who=who, full=full, closing=Closing(say=say, done=done))
        command = command.but(weapon=weapon, maneuver=maneuver, bonus=bonus)
        await run(interaction, command.but(hit=hit, damage=damage, d20=d20))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Attacks())
