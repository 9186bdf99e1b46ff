"""The buttons under a post about a door. Anyone may press them, for a creature of their own."""

from bot.rules.actions.door import AGAINST_LOCKS, can_unlatch, lock_bonus, lock_dc, whole_door
from bot.rules.model.actions import Action
from bot.rules.model.board import Board, EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Edge, Space
from bot.rules.position.lookout import is_lookout
from bot.rules.refusal import Refusal
from bot.rules.turns.order import is_due
from bot.table.command import ButtonSpec, Outcome, Ruled, Say, Style
from bot.table.commands.act import Act
from bot.table.context import TableContext
from bot.table.events import Event


class Door(Ruled):
    tag = "Door"
    about_a_place = True

    edge: Edge
    action: Action = Action.OPEN

    def is_a_try(self) -> bool:
        return self.action in AGAINST_LOCKS

    def rule(self, table: TableContext) -> Outcome:
        encounter, known = table.encounter, table.view.board
        behind = any(can_unlatch(encounter, c, [self.edge]) for c in table.own_creatures())
        locked = known.edge(self.edge) is EdgeKind.TRIED_DOOR and not behind
        if locked and self.action not in AGAINST_LOCKS:
            text = f"The door at {self.edge} has been tried, and is locked."
            return Outcome(answer=Say(text, door_buttons(known, self.edge)))
        own = [
            creature
            for creature in table.own_creatures()
            if is_lookout(creature) and creature.actions and not creature.away
        ]
        if table.is_gm and not own:  # It is then pressed for the party.
            own = [
                creature for creature in encounter.here if is_lookout(creature) and creature.actions
            ]
        own = [each for each in own if is_due(encounter, each)] or own
        creature = min(own, key=self._unfitness) if own else table.own_creature()
        if creature.away:
            raise Refusal(f"That door is on another storey than {creature.name}.")
        return Act(action=self.action, who=creature.id, door=str(self.edge)).rule(table)

    def _unfitness(self, creature: Creature) -> tuple[int, int]:
        """The best at it does it, and of those the nearest."""
        bonus = lock_bonus(creature, self.action) if self.action in AGAINST_LOCKS else 0
        gap = min(max(creature.footprint.gaps(Space(*side))) for side in self.edge.squares)
        return 100 if bonus is None else -bonus, gap


class Unlock(Ruled):
    tag = "Unlock"
    about_a_place = True

    edge: Edge

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("unlock a door")
        board = encounter.board
        opened = {
            EdgeKind.TRIED_DOOR: EdgeKind.OPEN_DOOR,
            EdgeKind.PORTCULLIS: EdgeKind.OPEN_PORTCULLIS,
        }
        if not (kind := opened.get(board.edge(self.edge))):
            raise Refusal(f"Nothing is locked at {self.edge} now.")
        after = encounter.but(
            board=board.with_edges(dict.fromkeys(whole_door(board, self.edge), kind))
        )
        return Outcome(after, [Event(text=f"The GM opens the way at {self.edge}.")], picture=True)


def door_buttons(known: Board, edge: Edge, stuck: bool = False) -> list[ButtonSpec]:
    """What can be tried next. A portcullis is `stuck` once it has failed to rise."""
    locked = known.edge(edge) is EdgeKind.TRIED_DOOR
    if not (locked or stuck):
        return [ButtonSpec("Open it", Door(edge=edge), Style.MAIN)]
    buttons = []
    if lock_dc(known, whole_door(known, edge)) is not None:
        if locked:
            buttons.append(ButtonSpec("Pick the lock", Door(edge=edge, action=Action.PICK)))
        buttons.append(ButtonSpec("Force it", Door(edge=edge, action=Action.FORCE)))
    return [*buttons, ButtonSpec("GM: unlock", Unlock(edge=edge))]
