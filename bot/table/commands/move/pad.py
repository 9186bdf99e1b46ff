"""The arrow pad, which builds a route with no typing."""

from collections.abc import Iterable

from bot.rules.actions import intents
from bot.rules.actions.door import door_ahead
from bot.rules.happenings.sight import AtDoor
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Level, sign
from bot.rules.model.sheet import MAX_FEET
from bot.rules.model.traits import Mode
from bot.rules.movement.permits import check_conditions, check_turn
from bot.rules.movement.router import Request
from bot.rules.movement.terrain import natural_mode
from bot.rules.play.taking_back import loose_step
from bot.rules.position.lookout import is_lookout
from bot.rules.position.view import view
from bot.rules.refusal import Forbidden, Reason, Refusal
from bot.rules.turns.order import as_on_its_turn
from bot.table.command import Outcome, Ruled, Words
from bot.table.commands.act import Preview
from bot.table.commands.doors import door_buttons
from bot.table.commands.move.party import for_the_party
from bot.table.commands.move.previews import attempt, plan_for, preview_of, stand_up
from bot.table.context import TableContext

Arrow = tuple[int, int, int]


def open_pad(
    table: TableContext,
    creature: Creature,
    action: Action | None,
    mode: Mode | None,
    closing: intents.Closing,
    *remarks: Words,
) -> Preview:
    """An empty route; or, after a 5-foot step, one that takes the step in."""
    named = action is not None or creature.prone
    request = Request(mode=mode)
    request = request.but(action=action or (Action.CRAWL if creature.prone else request.action))
    if creature.row_of(request.action).needs_target:
        raise Refusal("A charge needs an enemy as its target. Put the enemy's name in to.")
    move = intents.Move(
        who=creature.id, request=request, named=named, start=creature.footprint, closing=closing
    )
    if table.moves(creature) and (step := loose_step(table.encounter, creature)):
        move = move.but(merges=True, start=step.start).asking(route=(step.spaces[-1],))
        return _steered(table, move, *remarks)
    mover = as_on_its_turn(table.encounter, creature)
    check_conditions(table.encounter, mover, request.action)
    if mover.turn.action:
        check_turn(mover, request.action)
    return _steered(table, move, *remarks)


def _steered(table: TableContext, move: intents.Move, *remarks: Words) -> Preview:
    """The preview of a route that is being built. It may pause where it could not end."""
    creature = table.plannable(move.who)
    if not move.request.route:
        buttons = [stand_up(creature)] if creature.prone and table.moves(creature) else []
        steers = move.but(merges=False, start=creature.footprint)
        return Preview(table.view, {}, creature.id, (), remarks, buttons, steers=steers)
    try:
        preview = preview_of(table, [plan_for(table, move, ahead=True)], *remarks)
        return preview._replace(buttons=[*preview.buttons, *for_the_party(table, move)])
    except Forbidden as refusal:
        if refusal.reason is not Reason.OCCUPIED:
            raise
        paused = plan_for(table, move.but(overruled=True), ahead=True)
        return preview_of(table, [paused], *remarks, ("🚫 ", refusal), legal=False)


class Steer(Ruled):
    """An arrow of the pad: one more step, or for None one fewer."""

    changes = False
    posts = False

    move: intents.Move
    arrow: Arrow | None = None

    def actors(self) -> Iterable[int]:
        return [self.move.who]

    def rule(self, table: TableContext) -> Outcome:
        creature = table.plannable(self.move.who)
        step = loose_step(table.encounter, creature) if self.move.merges else None
        if self.move.start != (step.start if step else creature.footprint):
            stale = f"⚠️ {creature.name} has moved since, so this route starts afresh."
            return Outcome(answer=open_pad(table, creature, None, None, self.move.closing, stale))
        try:
            return Outcome(answer=_steered(table, self.longer(table, creature)))
        except Forbidden as refusal:
            return Outcome(answer=self._stopped(table, creature, refusal))

    def _stopped(self, table: TableContext, creature: Creature, refusal: Forbidden) -> Preview:
        route, (dx, dy, _) = self.move.request.route, self.arrow or (0, 0, 0)
        last = route[-1] if route else creature.footprint
        if not (door := door_ahead(table.view.board, last, dx, dy)):
            return _steered(table, self.move, ("🚫 ", refusal))
        shut = f"🚫 The way on is shut, at {door}."
        if last != creature.footprint:
            return _steered(table, self.move, f"{shut} Confirm this move, and then open it.")
        pad = _steered(table, self.move, shut)
        return pad._replace(buttons=[*pad.buttons, *door_buttons(table.view.board, door)])

    def longer(self, table: TableContext, creature: Creature) -> intents.Move:
        asked = self.move.request
        if not self.arrow:
            return self.move.asking(route=asked.route[:-1])
        (dx, dy, dz), last = self.arrow, asked.route[-1] if asked.route else creature.footprint
        mode = asked.mode or natural_mode(table.view, creature)
        if dz > 0 and mode not in (Mode.FLY, Mode.CLIMB):
            mode = Mode.FLY if creature.fly else Mode.CLIMB
        buried, floor = mode is Mode.BURROW, last.level.floor
        z = floor + (0 if buried else min(max(last.above + dz, 0), MAX_FEET // FEET))
        ahead = last._replace(x=last.x + dx, y=last.y + dy, level=Level(z, buried, floor))
        return self.move.asking(
            route=asked.route if ahead == last else (*asked.route, ahead), mode=mode
        )


class GoOn(Ruled):
    """Carry on the way that the last arrow went, to so many feet in all, and make the move.

    It ends sooner if something is in the way.
    """

    move: intents.Move
    feet: int

    def actors(self) -> Iterable[int]:
        return [self.move.who]

    def rule(self, table: TableContext) -> Outcome:
        creature = table.movable(self.move.who)
        before, last = [self.move.start or creature.footprint, *self.move.request.route][-2:]
        arrow = sign(last.x - before.x), sign(last.y - before.y), sign(last.z - before.z)
        move = longer = self.move
        for _ in range(self.feet // FEET):
            longer = Steer(move=longer, arrow=arrow).longer(table, creature)
            try:
                feet = plan_for(table, longer, ahead=True).record.feet
            except Forbidden as refusal:
                if refusal.reason is Reason.OCCUPIED:
                    continue  # It may pass where it cannot stop.
                break
            if feet <= self.feet:
                move = longer
            if feet >= self.feet:
                break
        if len(move.request.route) == 1:  # Unnamed, it would be a step, and end all movement.
            move = move.but(named=True)
        outcome = attempt(table, [move], preview=False, asks_a_gm=not self.move.named)
        return _facing_a_door(outcome, move, arrow)


def _facing_a_door(outcome: Outcome, move: intents.Move, arrow: Arrow) -> Outcome:
    """With the buttons of any door before which one of the party has had to stop."""
    seen = outcome.encounter and view(outcome.encounter)
    creature = seen and seen.by_id.get(move.who)
    if not (seen and creature and is_lookout(creature)) or creature.turn.done:
        return outcome
    door = door_ahead(seen.board, creature.footprint, *arrow[:2])
    return outcome.adding(AtDoor(creature, door)) if door else outcome
