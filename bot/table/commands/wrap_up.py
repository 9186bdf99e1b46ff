"""The buttons under a player's move that finish the turn, by writing on that post."""

from contextlib import suppress

from bot.rules.actions import intents
from bot.rules.actions.reprisals import melee_weapon
from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord
from bot.rules.movement.permits import check_turn, has_its_standard_action
from bot.rules.position.threats import threatens
from bot.rules.position.view import View, view
from bot.rules.refusal import Refusal
from bot.table.command import Outcome, Ruled
from bot.table.commands.act import Act
from bot.table.commands.attack import Attack
from bot.table.commands.finishing import finish
from bot.table.context import TableContext
from bot.table.ids import PostIds, records_of_post
from bot.table.moments import TURN_OVER


def ways_to_finish(seen: View, record: ActionRecord) -> list["WrapUp"]:
    """After a player's attack, Ready or latest move: what else its turn is likely to hold."""
    mover = seen.by_id.get(record.who)
    creature = mover and (seen.rider_of(mover) or mover)
    if not (mover and creature and creature.owner) or creature.turn.done or seen.exploring:
        return []
    if record.row.waits or any(not strike.opportunity for strike in record.strikes):
        return (
            [WrapUp(record=record.id, done=True)]
            if creature.turn.number == record.before.number
            else []
        )
    if [record for record in seen.records_this_turn(mover) if record.steps][-1:] != [record]:
        return []
    ways, still_there = [], mover.at == record.arrival[1].square
    if still_there and has_its_standard_action(creature) and record.pause is None:
        enemies = (other for other in seen.creatures if other.side != creature.side)
        if any(
            threatens(seen, creature, enemy.footprint) and not enemy.helpless for enemy in enemies
        ):
            ways.append(WrapUp(record=record.id, action=Action.ATTACK, done=True))
        with suppress(Refusal):  # It may cost more than an attack.
            check_turn(creature, Action.CAST)
            ways.append(WrapUp(record=record.id, action=Action.CAST))
    return [*ways, WrapUp(record=record.id, done=True)]


class WrapUp(Ruled):
    tag = "WrapUp"

    record: str
    action: Action | None = None
    done: bool = False

    def rule(self, table: TableContext) -> Outcome:
        encounter, record = table.encounter, table.view.record(self.record)
        mover = table.view.by_id.get(record.who) if record else None
        if not (record and mover) or record.before.number != mover.turn.number:
            raise Refusal(TURN_OVER)
        creature = encounter.rider_of(mover) or encounter.by_id[mover.id]
        if not table.controls(creature):
            raise Refusal(
                f"That button is for {creature.name}'s player or a GM. "
                "For a creature of your own, use /act or /turn done."
            )
        if creature.turn.done:
            raise Refusal(f"{creature.name} has ended its turn already.")
        if self.action and self not in ways_to_finish(table.view, record):
            raise Refusal(
                f"{creature.name} cannot go on from that post, because things have changed since. "
                "Use the buttons under its latest move, or /act."
            )
        attacks = self.action and creature.row_of(self.action).attacks
        if attacks and creature.weapons and not encounter.table_dice:
            weapon = melee_weapon(creature)
            attack = Attack(who=(creature.id,), closing=intents.Closing(done=self.done))
            return attack.but(weapon=weapon.name if weapon else "").rule(table)
        table.ids = PostIds(records_of_post(encounter, self.record))
        closing = intents.Closing(done=self.done)
        if self.action:
            outcome = Act(who=creature.id, action=self.action, closing=closing).rule(table)
        else:
            outcome = finish(table, Outcome(encounter, by_the_rules=True), closing, [creature.id])
        current = not outcome.encounter or self._has_the_map(encounter, outcome.encounter)
        return outcome.but(written_on=self.record, picture=not current)

    def _has_the_map(self, before: Encounter, after: Encounter) -> bool:
        """Whether this post's map will still serve whoever's turn comes next."""
        old, new = view(before), view(after)
        moves = [record.id for record in old.records if record.tracks]
        places = [
            [(creature.id, creature.footprint) for creature in seen.creatures]
            for seen in (old, new)
        ]
        return moves[-1:] == [self.record] and old.areas == new.areas and places[0] == places[1]
