"""The button under a trap that has been found. Anyone may press it, for a creature of their own."""

from bot.rules.actions.door import lock_bonus
from bot.rules.actions.stairs import spaces_over, traps_across, with_traps_across
from bot.rules.actions.traps import can_work_on, nearest_square, reaches_trap
from bot.rules.model.actions import Action
from bot.rules.model.area import Area
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space, Square
from bot.rules.model.storey import Landing
from bot.rules.position.lookout import is_lookout
from bot.rules.position.occupancy import free_spaces
from bot.rules.refusal import Refusal
from bot.table.command import ButtonSpec, Outcome, Ruled, Say
from bot.table.commands.act import Act
from bot.table.commands.going import GoFirst
from bot.table.context import TableContext


class Disarm(Ruled):
    tag = "Disarm"
    about_a_place = True

    at: Square
    """One of its squares, or this end of the stairs on whose other end it is."""

    def is_a_try(self) -> bool:
        return True

    def rule(self, table: TableContext) -> Outcome:
        fight, known = table.encounter, table.view
        traps = (*known.areas, *(across := traps_across(fight)))
        if not (trap := next((a for a in traps if a.found and self.at in a.squares), None)):
            raise Refusal(f"There is no trap at {self.at} now.")
        own = table.own_creatures() or (table.encounter.here if table.is_gm else ())
        able = [c for c in own if is_lookout(c) and c.actions and not c.away]
        if not (able := able or [c for c in table.encounter.here if table.is_gm and is_lookout(c)]):
            raise Refusal(
                "You have no creature on that storey that could do it. If the trap is on stairs, "
                "stand on their other end, and use /act action:disable trap."
            )
        best = max(able, key=lambda c: (n := lock_bonus(c, Action.DISABLE)) is not None and n + 100)
        at_hand = with_traps_across(fight, known, best)
        if trap in at_hand.areas and can_work_on(known, best, trap):
            return Act(action=Action.DISABLE, who=best.id, target=trap.name).rule(table)
        if trap in across:
            spaces = spaces_over(fight, best, Landing(fight.storey, self.at))
            where, places = "on the stairs", [space.square for space in spaces][:1]
        else:
            where, places = f"next to {trap.name}", _beside(table, best, trap)
        buttons = [
            ButtonSpec(f"Go to {at}", GoToTrap(who=best.id, to=at, then=self)) for at in places
        ]
        return Outcome(answer=Say(f"{best.name} must be {where} first.", buttons))


class GoToTrap(GoFirst):
    then: Disarm

    def next_button(self) -> ButtonSpec:
        return ButtonSpec("Disable it", self.then)


def disable_button(trap: Area) -> ButtonSpec:
    return ButtonSpec(f"Disable {trap.name}", Disarm(at=min(trap.squares)))


def _beside(table: TableContext, creature: Creature, trap: Area) -> list[Square]:
    known, own = table.view, creature.footprint

    def suits(space: Space) -> bool:
        safe = not known.board.terrain_under(space) & (Terrain.HAZARD | Terrain.FOG)
        this_side = max(own.gaps(space)) <= max(own.gaps(Space(*nearest_square(trap, own))))
        return safe and this_side and reaches_trap(known, space, creature.reach, trap)

    spaces = free_spaces(known, creature, nearest_square(trap, own), suits)
    return [space.square for space in sorted(spaces, key=lambda space: max(own.gaps(space)))[:1]]
