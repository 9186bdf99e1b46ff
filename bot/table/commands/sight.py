"""The GM turns sight on or off, and sets the map's light."""

from bot.formats.creature_values import read_light
from bot.formats.values import some_of
from bot.rules.actions import intents
from bot.rules.model.board import MAX_LAMPS, MAX_LIGHT, Lamp, LightLevel
from bot.rules.model.grid import FEET, Space
from bot.rules.play import apply
from bot.rules.refusal import Refusal
from bot.table.command import Outcome, Ruled, Say
from bot.table.context import TableContext
from bot.table.events import Event


class SetSight(Ruled):
    on: bool | None = None

    def rule(self, table: TableContext) -> Outcome:
        if self.on is None:
            state = "on" if table.encounter.sight else "off"
            return Outcome(answer=Say(f"Sight is {state}. A GM changes that with on."))
        encounter = table.as_gm("turn sight on or off")
        if encounter.sight == self.on:
            raise Refusal(f"Sight is {'on' if self.on else 'off'} already.")
        text = "Sight is off: the fog stays where it is until the GM moves it."
        if self.on:
            text = "Sight is on: the map shows what the party sees, and remembers what it has seen."
        after, happenings = apply(encounter, intents.SetSight(on=self.on), table)
        return Outcome(after, [Event(text=text), *happenings], picture=True, by_the_rules=True)


class SetLight(Ruled):
    level: LightLevel | None = None
    squares: str | None = None
    lamp: str | None = None
    """A kind of light, its feet, or `none`."""

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("change the light")
        board, events = encounter.board, list[Event]()
        if self.lamp and not self.squares:
            raise Refusal("Where does that light stand? Give its squares.")
        if not (self.level or self.squares):
            lamps = some_of(f"{each.at} ({each.feet} ft)" for each in board.lamps) or "none"
            return Outcome(answer=Say(f"The map is {board.light}. Fixed lights: {lamps}."))
        if self.level and self.level is not board.light:
            board = board.but(light=self.level)
            events.append(Event(text=f"The map is now {self.level}."))
        if self.squares:
            squares, feet = board.read_squares(self.squares), read_light(self.lamp or "torch")
            if feet % FEET or not 0 <= feet <= MAX_LIGHT:
                raise Refusal(f"A light reaches 5, 10, 15 ft and so on, up to {MAX_LIGHT}.")
            changed = set(squares)
            kept = [lamp for lamp in board.lamps if lamp.at not in changed]
            if feet and len(kept) + len(squares) > MAX_LAMPS:
                raise Refusal(f"A map holds {MAX_LAMPS} fixed lights. Use level:lit instead.")
            board = board.but(lamps=(*kept, *(Lamp(at=at, feet=feet) for at in squares if feet)))
            what = f"a light of {feet} ft" if feet else "no light"
            unseen = any(encounter.veil.covers(Space(*square)) for square in squares)
            events.append(Event(text=f"There is now {what} at {some_of(squares)}.", secret=unseen))
        if board == encounter.board:
            raise Refusal("The light is like that already, so nothing has changed.")
        outcome = Outcome(encounter.but(board=board), events, picture=True)
        return outcome.privately(any(event.secret for event in events))
