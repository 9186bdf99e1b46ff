"""`/push`."""

from contextlib import suppress

from bot.rules.actions import intents
from bot.rules.actions.push import MAX_PUSH, is_free_to_push
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.grid import COMPASS, FEET, Space, Square
from bot.rules.play import apply
from bot.rules.position.view import sees, view
from bot.rules.refusal import Refusal
from bot.table.command import Outcome, Ruled
from bot.table.commands.toward import Toward, read_toward
from bot.table.context import TableContext


class Push(Ruled):
    who: str
    feet: int
    toward: str | None = None

    def rule(self, table: TableContext) -> Outcome:
        pushed = table.creature(self.who)
        if self.feet % FEET or not FEET <= self.feet <= MAX_PUSH:
            raise Refusal(f"A push is 5, 10, 15 ft and so on, up to {MAX_PUSH}.")
        pusher = self._pusher(table, pushed)
        toward = read_toward(table, self.toward) if self.toward and self.toward.strip() else None
        intent = intents.Act(
            who=(pusher or pushed).id,
            action=Action.PUSH if pusher else Action.PUSHED,
            target=pushed.id,
            square=self._aim(table, pushed, pusher, toward),
            feet=self.feet,
            cause=None if pusher else self._cause(table, pushed),
            dragger=toward.id
            if isinstance(toward, Creature) and pusher in (None, toward)
            else None,
        )
        return Outcome.of(apply(table.encounter, intent, table)).but(picture=True)

    def _pusher(self, table: TableContext, pushed: Creature) -> Creature | None:
        """The caller's first creature that is free to, if any is.

        A GM's push is nobody's, and needs one only for its direction.
        """
        if table.is_gm:
            return None
        own = table.own_creatures() or [table.own_creature()]  # With none, that says what to do.
        if not (others := [each for each in own if each.id != pushed.id]):
            raise Refusal(f"{pushed.name} is the one pushing. Name its target in who.")
        return min(others, key=lambda each: not is_free_to_push(table.view, each, pushed))

    def _aim(
        self, table: TableContext, pushed: Creature, pusher: Creature | None, toward: Toward | None
    ) -> Square:
        """A square on the line of the push, and no nearer than it can go."""
        if isinstance(toward, Square):
            return toward
        if isinstance(toward, str):
            dx, dy = COMPASS[toward]
        elif toward:
            dx, dy = pushed.footprint.heading_to(toward.footprint)
        else:
            dx, dy = (pusher or self._gms_creature(table, pushed)).footprint.heading_to(
                pushed.footprint
            )
        if not (dx or dy):
            raise Refusal(f"Which way does {pushed.name} go? Put a direction in toward, like ne.")
        far = self.feet // FEET
        return Square(pushed.at.x + dx * far, pushed.at.y + dy * far)

    def _cause(self, table: TableContext, pushed: Creature) -> tuple[int, Space] | None:
        """The GM's creature that has just acted. The push is in doubt if it never got so far."""
        seen = view(table.encounter)
        latest = next((record for record in reversed(seen.records) if record.row.chosen), None)
        maker = seen.by_id.get(latest.who) if latest else None
        if not maker or maker.owner or maker.id == pushed.id or not maker.actions or seen.exploring:
            return None
        return maker.id, maker.footprint

    def _gms_creature(self, table: TableContext, pushed: Creature) -> Creature:
        with suppress(Refusal):
            if sees(table.encounter, creature := table.own_creature()):
                return creature
        return pushed
