"""The first post of an encounter, its rules in force, and its log."""

from collections.abc import Iterator
from itertools import groupby

from bot.present.overlays import roll_call
from bot.present.post import Post, bold, escape, in_rows, mention, mention_gms, render, small
from bot.present.records import footer
from bot.present.sketch import Sketch
from bot.rules.model.ruleset import PRESETS
from bot.table.commands.encounter.life_cycle import Opening
from bot.table.commands.encounter.rules import WHO_ROLLS, RulesInForce
from bot.table.commands.log import LogPage
from bot.table.commands.undo import UndoQuestion
from bot.table.events import Event, Kind
from bot.table.store.fights import Entry

_DRAFT = (
    "This is a draft: players see nothing yet. Check the map, add creatures and secrets, "
    "then press Open or use `/encounter open`."
)
_TO_EXPLORE = "To play, press Join. Then anyone can walk the party: `/move who:party to:`. `/help`"
_FIRST_STEPS = "To play, press Join, then `/move`. GM: `/creature add`, `/terrain paint`. `/help`"


@render.register
def _opening(opening: Opening) -> Post:
    view, encounter = opening.view, opening.view
    rules, size = encounter.rules, f"{encounter.board.width}x{encounter.board.height}"
    lines = [f"{bold(encounter.name)} · {size} · GM: {mention_gms(encounter.gms)}"]
    lines += [*map(escape, opening.notes), *roll_call(view)]
    steps = _TO_EXPLORE if encounter.exploring else _FIRST_STEPS
    lines.append(_DRAFT if encounter.draft else steps)
    if house := rules.house_rules:
        lines.append("House rules:")
        lines += [f"• {rules.meaning_of(switch)}" for switch in house]
    sketch = Sketch(encounter, for_gm=view.gm, area=encounter.board.area if view.gm else None)
    players = tuple(
        dict.fromkeys(creature.owner for creature in encounter.creatures if creature.owner)
    )
    if players:
        lines.append(f"Players: {mention(*players)}")
    return Post("\n".join((*lines, footer(view))), in_rows(opening.buttons), players, sketch)


@render.register
def _rules(in_force: RulesInForce) -> Post:
    rules = in_force.rules
    lines = [f"**{rules.title}** · {PRESETS[rules.base].about}"]
    for switch, value in rules.switches.items():
        house = " **(house rule)**" if switch in rules.house_rules else ""
        name = switch.replace("_", " ")
        lines.append(f"• `{name}`: `{value}`{house} · {rules.meaning_of(switch)}")
    lines.append(small("A GM sets one with `/encounter rules switch: value:`."))
    if (dice := in_force.table_dice) is not None:
        lines.append(f"`dice`: `{'table' if dice else 'bot'}` · {WHO_ROLLS[dice]}")
    return Post("\n".join(lines))


def _logged(event: Event) -> str:
    if event.kind is Kind.SPEECH:
        return f"“{escape(event.text)}”"
    completion = f" {mention(*event.pings) or 'someone'}." if event.unfinished else ""
    notes = f" {escape(' · '.join(event.notes))}." if event.notes else ""
    return ("🔒 " if event.secret else "") + escape(event.text) + completion + notes


@render.register
def _undo_question(asked: UndoQuestion) -> Post:
    told = " ".join(map(_logged, asked.events))
    return Post(f"{asked.news}: {told}\nUndo it?", [[asked.confirm]])


def _credited(entry: Entry) -> Iterator[str]:
    """A line for whoever made a change, and one for a player whose words came with it."""
    logged = (event for event in entry.events if event.kind is not Kind.ASIDE)
    for user, events in groupby(logged, lambda event: event.author or entry.actor):
        yield f"{mention(user) if user else 'Someone'}: {' '.join(map(_logged, events))}"


@render.register
def _log(page: LogPage) -> Post:
    lines = []
    for round_, entries in groupby(reversed(page.entries), lambda entry: entry.round):
        lines.append(f"**Round {round_}**" if round_ else "**Surprise round**")
        for entry in entries:
            lines += _credited(entry)
    return Post("\n".join(lines), in_rows(page.buttons))
