"""Walks while exploring, and the party's marching order."""

from bot.rules.actions import intents
from bot.rules.actions.walk import course_for, marching_order
from bot.rules.happenings import Acted
from bot.rules.happenings.sight import AtDoor, HeldUp
from bot.rules.model.creature import Creature
from bot.rules.model.sheet import PARTY
from bot.rules.movement.router import Request
from bot.rules.play import apply
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.rules.words import fold, listed
from bot.table.command import ButtonSpec, Outcome, Ruled, Say, Style
from bot.table.commands.doors import door_buttons
from bot.table.commands.finishing import finish
from bot.table.context import TableContext
from bot.table.events import Event


def names_the_party(table: TableContext, who: str | int | None) -> bool:
    return isinstance(who, str) and fold(who) in (PARTY, fold("the party")) and not table.named(who)


def _member(table: TableContext) -> Creature | None:
    """The caller's creature in the party. Only a GM needs none."""
    own = (c for c in table.own_creatures() if c.side == PARTY and c.owner == table.caller.user)
    if not (first := next(own, None)) and not table.is_gm:
        raise Refusal("You have no creature in the party. Press Join under /status.")
    return first


def party_of(table: TableContext) -> list[Creature]:
    """Those who walk, leader first."""
    if not table.encounter.exploring:
        raise Refusal(
            "The party walks as one only while exploring. Move each creature by itself, or ask "
            "the GM for /turn order kind:explore."
        )
    if not (party := marching_order(view(table.encounter), _member(table))):
        raise Refusal("Nobody in the party can walk.")
    ids = (member.riding.mount if member.riding else member.id for member in party)
    return [table.encounter.by_id[who] for who in dict.fromkeys(ids)]


class Walk(Ruled):
    intent: intents.Walk
    closing: intents.Closing = intents.Closing()

    def rule(self, table: TableContext) -> Outcome:
        leader, *followers = (table.creature(who) for who in self.intent.who)
        if followers or (leader.side == PARTY and not table.controls(leader)):
            self._check_party(table)
        else:
            table.controlled(leader.id)
        result = apply(table.encounter, self.intent, table)
        if any(isinstance(happening, Acted) for happening in result.happenings):
            return finish(table, Outcome.of(result).but(picture=True), self.closing, [leader.id])
        for each in result.happenings:
            if isinstance(each, HeldUp):
                raise each.why
            if isinstance(each, AtDoor):
                buttons = door_buttons(table.view.board, each.edge)
                return Outcome(answer=Say(f"The way on is shut, at {each.edge}.", buttons))
        raise Refusal(f"{leader.name} can get no nearer to that than {leader.at}.")

    def _check_party(self, table: TableContext) -> None:
        if {each.id for each in party_of(table)} != set(self.intent.who):
            raise Refusal("Only its player can move one creature. Use /move who:party for all.")

    def previewed(self, table: TableContext) -> Outcome:
        leader, *followers = (table.creature(who) for who in self.intent.who)
        record, heading = course_for(table.encounter, leader, self.intent.request, table.work)
        end = record.spaces[-1].square if record else leader.at
        text = f"Preview: {leader.name} goes {leader.at} → {end}"
        text += (
            f", followed by {listed(follower.name for follower in followers)}."
            if followers
            else "."
        )
        if heading:
            shut = f" Then the way is shut, at {heading.door}."
            text += shut if heading.door else " Beyond that is unexplored."
        if record and (record.checks or record.trials):
            text += " It stops before any check or hazard."
        return Outcome(answer=Say(text, [ButtonSpec("Confirm", self, Style.MAIN)]))


def for_the_party(table: TableContext, move: intents.Move) -> list[ButtonSpec]:
    """While exploring, a button that walks them all to where one member's route ends."""
    mover = table.encounter.by_id[move.who]
    walks = mover.side == PARTY and mover.id in view(table.encounter).by_id and not mover.helpless
    if not (table.encounter.exploring and walks and table.controls(mover)):
        return []
    party = tuple(member.id for member in party_of(table))
    if mover.id not in party or not party[1:]:
        return []
    walk = intents.Walk(who=party, request=Request(squares=(move.request.route[-1].square,)))
    return [ButtonSpec("Whole party", Walk(intent=walk, closing=move.closing))]


class March(Ruled):
    order: str | None = None

    def rule(self, table: TableContext) -> Outcome:
        encounter, first = table.encounter, _member(table)
        if not self.order:
            names = listed(each.name for each in marching_order(view(encounter), first))
            unset = "" if encounter.march else " No order is set, so whoever walks the party leads."
            return Outcome(answer=Say(f"The party marches as {names or 'nobody'}.{unset}"))
        if fold(self.order) == "none" and not table.named(self.order):
            text = "There is no marching order: whoever walks the party leads it."
            return Outcome(encounter.but(march=()), [Event(text=text)])
        named, known = table.group(self.order), view(encounter).by_id
        if others := [each.name for each in named if each.side != PARTY or each.id not in known]:
            raise Refusal(f"Only the party marches, in plain sight. Leave out {listed(others)}.")
        after = encounter.but(march=tuple(each.id for each in named))
        names = ", ".join(each.name for each in marching_order(view(after)))
        return Outcome(after, [Event(text=f"The marching order is {names}.")])
