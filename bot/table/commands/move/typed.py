"""`/move` and `/preview` as they are typed, and the Move button."""

import re
from collections.abc import Iterable

from bot.rules.actions import intents
from bot.rules.actions.walk import is_cut_off
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Space, is_square, read_square
from bot.rules.model.sheet import PARTY
from bot.rules.model.storey import GROUND
from bot.rules.model.traits import Mode
from bot.rules.movement.notation import SquaresOrFeet, Unreadable, read_route, read_totals
from bot.rules.movement.router import Request
from bot.rules.play.stairs import changes_storey
from bot.rules.position.lookout import is_lookout
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal
from bot.rules.words import counted
from bot.table.command import MOST_OPTIONS, ButtonSpec, Outcome, Ruled, Say, as_menu
from bot.table.commands.finishing import Spoken
from bot.table.commands.move.pad import open_pad
from bot.table.commands.move.party import Walk, group_storey, names_the_party, party_of
from bot.table.commands.move.previews import attempt
from bot.table.commands.move.stairs import STAIRS, stairs_meant
from bot.table.commands.move.stunts import check_steerable, enemy_and_squares, read_waivers
from bot.table.commands.move.teleport import Teleport
from bot.table.context import TableContext
from bot.table.events import place

MOST_MOVERS = 30
_HEIGHTS = "Height is in feet above the floor: 0, 5, 10 and so on."


class Move(Spoken):
    to: str | None = None
    who: str | int | None = None
    action: Action | None = None
    called: str = ""
    """The action as it was typed, in the words of the table's game."""
    mode: Mode | None = None
    height: int | None = None
    rolls: str | None = None
    unprovoked: str | None = None
    unhindered: bool = False
    storey: str | None = None
    literal: bool = False
    """Even a lone neighbouring square is one step, not a destination to be routed to."""
    preview: bool = False

    def actors(self) -> Iterable[int]:
        return [self.who] if self.to and isinstance(self.who, int) else []

    def needs_lock(self, pressed: bool) -> bool:
        return not self.preview and bool(self.to or self.storey or self.height is not None)

    def focus(self, table: TableContext) -> int:
        return group_storey(table) if names_the_party(table, self.who) else super().focus(table)

    def with_its_action(self, table: TableContext) -> "Move":
        if not self.called.strip():
            return self
        action = table.encounter.rules.game.action_called(self.called, moves=True)
        return self.but(action=action, called="")

    def rule(self, table: TableContext) -> Outcome:
        if (named := self.with_its_action(table)) is not self:
            return named.rule(table)
        if self.action and table.encounter.rules.game.row_of(self.action).teleports:
            return self._teleport(table, self.action).rule(table)
        if self.storey and not (self.to or "").strip():
            return self.but(to=STAIRS).rule(table)
        creatures = self.movers(table)
        if walk := self._walk(table, creatures):
            if square := walk.risky_stretch(table):  # A walk would stop before the risk.
                return self.but(who=creatures[0].id, to=str(square), storey=None).rule(table)
            return walk.previewed(table) if self.preview else walk.asking_first(table)
        if not (self.to or "").strip() and self.height is None:
            if len(creatures) > 1:
                raise Refusal("Where to? Put a square for each in to, like D4; D5, or one target.")
            check_steerable(
                creatures[0].row_of(self.action) if self.action else None,
                bool(self.unprovoked or self.unhindered),
            )
            return Outcome(
                answer=open_pad(table, creatures[0], self.action, self.mode, self.closing)
            )
        orders = self._orders(table, creatures)
        try:
            moves = [self.intent(table, *pair) for pair in orders]
        except SquaresOrFeet as question:
            if len(creatures) > 1:
                raise
            again = self.but(who=creatures[0].id)
            buttons = [ButtonSpec(name, again.but(to=to)) for name, to in question.readings.items()]
            return Outcome(answer=Say(str(question), buttons))
        # The reply to `who:Goblin*` may show its options, unless they give an unseen one a square.
        unseen = any(not sees(table.encounter, creature) for creature in creatures)
        own_squares = len({to for _, to in orders}) > 1
        return attempt(table, moves, self.preview).privately(unseen and own_squares)

    def _teleport(self, table: TableContext, action: Action) -> Teleport:
        if not self.to or not is_square(self.to):
            raise Refusal("A teleport goes to a square. Put one in to, like E9.")
        if self.height is not None and self.height % FEET:
            raise Refusal(_HEIGHTS)
        if self.storey and table.storey_called(self.storey).id != table.encounter.storey:
            raise Refusal("A teleport stays on its storey. Ask the GM for /creature place.")
        who, to = table.creature(self.who).id, table.encounter.board.read_square(self.to)
        return Teleport(
            who=who,
            to=to,
            action=action,
            height=self.height,
            closing=self.closing,
            preview=self.preview,
        )

    def _walk(self, table: TableContext, creatures: list[Creature]) -> Walk | None:
        """The party's move, or that of one explorer whose way is shut or unknown."""
        encounter, party = table.encounter, names_the_party(table, self.who)
        plain = self.to and not (self.action or self.mode or self.rolls) and self.height is None
        if party and not plain:
            raise Refusal("Give the party a square in to, and no action, mode, height or rolls.")
        leader, lone = creatures[0], len(creatures) == 1
        if not (party or (plain and lone and encounter.exploring and is_lookout(leader))):
            return None
        request = self.intent(table, leader, self.to or "").request
        if (
            party
            or is_cut_off(encounter, leader, request)
            or changes_storey(encounter, leader, request)
        ):
            walk = intents.Walk(who=tuple(creature.id for creature in creatures), request=request)
            command = Walk(intent=walk, closing=self.closing, as_party=party)
            return None if command.crosses_into_danger(table) else command
        return None

    def movers(self, table: TableContext) -> list[Creature]:
        if names_the_party(table, self.who):
            return party_of(table)
        creatures = table.group(self.who)
        if "*" in str(self.who):
            creatures = [creature for creature in creatures if not creature.helpless] or creatures
        if len(creatures) > MOST_MOVERS:
            raise Refusal(f"One command can move {MOST_MOVERS} creatures. Split them up.")
        if self.rolls and len(creatures) > 1:
            raise Refusal("Totals in rolls are for one creature. Move each by itself.")
        allowed = table.plannable if self.preview else table.movable
        # A rider's move is its mount's.
        ids = (creature.riding.mount if creature.riding else creature.id for creature in creatures)
        return [allowed(each) for each in dict.fromkeys(ids)]

    def _orders(self, table: TableContext, creatures: list[Creature]) -> list[tuple[Creature, str]]:
        """Each creature with its part of `to`. One target or one set of legs serves for all."""
        to = self.to or ""
        if len(creatures) == 1 or table.named(to):
            return [(creature, to) for creature in creatures]
        parts = [part for part in re.split(";" if ";" in to else ",", to) if part.strip()]
        if len(parts) == 1 and all(map(is_square, to.split())):
            parts = to.split()
        if len(parts) == len(creatures):
            return list(zip(creatures, parts, strict=True))
        if ";" in to or any(map(is_square, parts)):
            raise Refusal(
                f"You named {len(creatures)} creatures and {counted(len(parts), 'destination')}. "
                "Give one each, like D4; D5, or one target or direction for all."
            )
        return [(creature, to) for creature in creatures]

    def intent(self, table: TableContext, creature: Creature, to: str) -> intents.Move:
        if self.height is not None and (self.height < 0 or self.height % FEET):
            raise Refusal(_HEIGHTS)
        waivers = read_waivers(table, creature, self.unprovoked, self.unhindered)
        move = intents.Move(
            who=creature.id,
            request=Request(
                action=self.action or Action.MOVE,
                insists=self.action is not None,
                mode=self.mode,
                height=self.height,
                waivers=waivers,
            ),
            named=self.action is not None,
            closing=self.closing,
            rolls=read_totals(self.rolls) if self.rolls else (),
        )
        if not to.strip():
            return move.asking(squares=(creature.at,))
        if over_stairs := stairs_meant(table, move, to, self.storey):
            return over_stairs
        if aimed := enemy_and_squares(table, self.action, to):
            squares, _ = read_route(aimed[1], creature.at, table.encounter.board)
            return move.asking(target=aimed[0].id, squares=tuple(squares))
        if not (target := self._target(table, to)):
            squares, legs = read_route(
                to, creature.at, table.encounter.with_focus_on(creature).board
            )
            return move.asking(squares=tuple(squares), literal=legs or self.literal)
        if target.id == creature.id:
            raise Refusal(f"{creature.name} is the one moving. Name a square or an enemy in to.")
        return move.asking(target=target.id)

    def _target(self, table: TableContext, to: str) -> Creature | None:
        """The creature that `to` names. A letter and then a number is a square if there is one."""
        board = table.encounter.board
        if is_square(to) and board.holds(square := Space(*read_square(to))):
            if not (self.action and table.encounter.rules.game.row_of(self.action).needs_target):
                return None
            there = (c for c in table.view.here if square.square in c.footprint.squares)
            return min(there, key=lambda creature: (creature.dead, creature.unseen), default=None)
        if creature := table.named(to):
            return creature
        try:
            read_route(to, board.area.square, board)
        except Unreadable as unreadable:
            try:
                return table.creature(to)
            except Refusal as unknown:
                spelt = re.fullmatch(r"[^\W\d]{3}.*", to.strip())
                hint = "A square is written like E9, and a direction like 2ne."
                raise Refusal(f"{unknown} {hint}") if spelt else unreadable from None
        except Refusal:
            pass  # It is a route, and its faults show when it is read from its start.
        return None


class WalkOn(Ruled):
    """Carries on a walk that has stopped to look."""

    tag = "WalkOn"
    about_a_place = True

    to: str
    who: int | None = None

    def focus(self, table: TableContext) -> int:
        return Move(who=self.who or PARTY).focus(table)

    def rule(self, table: TableContext) -> Outcome:
        if not table.encounter.exploring:
            raise Refusal("A fight has begun since that walk. Use /move, in your turn.")
        if not (storey := table.view.storeys_by_id.get(self.posted_on or GROUND)):
            raise Refusal("That storey is gone.")
        return Move(to=self.to, who=self.who or PARTY, storey=storey.name).rule(table)


class Pad(Ruled):
    """The Move button: the pad for the caller's creature, or a choice of them."""

    tag = "Pad"
    changes = False

    def rule(self, table: TableContext) -> Outcome:
        own = table.likely([creature for creature in table.own_creatures() if creature.actions])
        if len(own) < 2:
            move = Move(who=own[0].id if own else None)
            table.focus(move.focus(table))
            return move.rule(table)
        buttons = [
            ButtonSpec(each.name, Move(who=each.id), note=place(each.footprint))
            for each in own[:MOST_OPTIONS]
        ]
        text = "Which creature?"
        if len(own) > len(buttons):
            text += f" For the other {len(own) - len(buttons)}, use /move who."
        return Outcome(answer=Say(text, as_menu("Choose a creature", buttons)))
