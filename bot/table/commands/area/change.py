"""Moving, revealing and removing an area that is on the map."""

from bot.rules.actions.intents import Shift
from bot.rules.actions.traps import revealed
from bot.rules.model.area import Aim, Area, Shape, levels_of, unused_name
from bot.rules.model.grid import Square
from bot.rules.play import amend, apply
from bot.rules.position.view import View, area_seen, sees, view
from bot.rules.refusal import Refusal
from bot.rules.words import fold, pick
from bot.table.command import Outcome, Ruled
from bot.table.commands.area import aims
from bot.table.commands.area.add import shown
from bot.table.context import TableContext
from bot.table.events import Event, Kind


def area_names(seen: View) -> dict[str, Area]:
    """Each area by a name of its own. A secret one gives way to a namesake that players know."""
    named: dict[str, Area] = {}
    for area in sorted(seen.areas, key=lambda each: seen.gm and not area_seen(seen, each)):
        name = unused_name(area.name, list(named.values()))
        named[name] = area.but(name=name)
    return named


def may_change(table: TableContext, known: Area) -> bool:
    maker = table.view.by_id.get(known.maker or 0)
    return table.is_gm or bool(maker and table.controls(maker))


def _found(table: TableContext, text: str) -> Area:
    if not (named := area_names(table.view)):
        raise Refusal("There is no area on the map. Add one with /area add.")
    partly = [area for name, area in named.items() if fold(name).startswith(fold(text) or " ")]
    known = partly[0] if len(partly) == 1 else pick(text, named, "area")
    if not may_change(table, known):
        raise Refusal(f"{known.name} is not yours: only its maker's player or a GM can change it.")
    area = table.encounter.area(known.id)
    assert area
    if area.innate:
        raise Refusal(
            f"{area.name} is its creature's own. Change it with /creature edit key:auras."
        )
    return area


class _AreaCommand(Ruled):
    name: str

    def focus(self, table: TableContext) -> int:
        """The caller's storey, unless the area is only on another."""
        wanted, encounter = fold(self.name), table.encounter
        for storey in dict.fromkeys((own := table.own_storey(), *table.view.storeys_by_id)):
            areas = view(encounter.on(storey), table.caller.user).areas
            if any(fold(area.name).startswith(wanted) for area in areas):
                return storey
        return own


class RemoveArea(_AreaCommand):
    def rule(self, table: TableContext) -> Outcome:
        encounter, area = table.encounter, _found(table, self.name)
        result = amend(encounter, encounter.with_area(area.id, None), table)
        # Players who still remember it have not seen it go.
        seen_to_go = view(encounter).area(area.id) and not view(result.encounter).area(area.id)
        owner = None if table.is_gm else table.caller.user
        event = Event(text=f"{area.name} is removed.", secret=not seen_to_go, owner=owner)
        return Outcome.of(result).but(events=[event, *result.happenings], picture=True)


class MoveArea(_AreaCommand):
    at: str

    def rule(self, table: TableContext) -> Outcome:
        encounter, old = table.encounter, _found(table, self.name)
        if (new := self._moved(table, old)) == old:
            raise Refusal(f"{old.name} is there already, so nothing has changed.")
        result = apply(encounter, Shift(area=new), table)
        was_seen, seen = (view(each).area(new.id) for each in (encounter, result.encounter))
        # Players who know just what they knew before have not seen it move.
        noticed = bool(seen and seen != was_seen)
        events = [Event(text=f"{new.name} is moved.", kind=Kind.QUIET, secret=not noticed)]
        if was_seen and not seen:
            events.append(Event(text=f"{new.name} is no longer in sight."))
        outcome = Outcome.of(result).but(events=[*events, *result.happenings])
        named = aims.creature_at(table, self.at)
        secret = not (seen and seen.aim == new.aim) or (named and not sees(encounter, named))
        return shown(table, outcome.privately(secret), new, ["It has been moved there."], noticed)

    def _moved(self, table: TableContext, area: Area) -> Area:
        if area.shape in (Shape.CONE, Shape.LINE):
            raise Refusal(f"A {area.shape} stays where it was cast. Remove it, and add another.")
        bearer = aims.creature_at(table, self.at)
        if bearer and area.shape is Shape.EMANATION:
            return aims.settled(
                table, area.but(follows=bearer.id, aim=Aim(source=bearer.footprint))
            )
        aim = aims.at_point(table, area.shape or Shape.SQUARE, self.at)
        if area.shape:
            shape = Shape.BURST if area.shape is Shape.EMANATION else area.shape
            return aims.settled(table, area.but(shape=shape, follows=None, aim=aim))
        assert aim.at
        known = aims.as_known(table, area) or area
        dx, dy = aim.at.x - min(run.x for run in known.runs), aim.at.y - known.runs[0].y
        squares = [Square(x + dx, y + dy) for x, y in levels_of(known.runs)]
        return aims.settled(table, area, squares)


class RevealArea(_AreaCommand):
    def rule(self, table: TableContext) -> Outcome:
        encounter, area = table.as_gm("reveal an area"), _found(table, self.name)
        if not area.hidden:
            raise Refusal(f"{area.name} is not hidden. Nothing has changed.")
        area = revealed(encounter, area)
        secret = not area_seen(encounter, area)
        event = Event(text=f"The GM reveals {area.name}.", kind=Kind.QUIET, secret=secret)
        outcome = Outcome(encounter.with_area(area.id, area), [event])
        return shown(table, outcome, area, ["The GM has revealed it."])
