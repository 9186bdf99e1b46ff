"""The private look at an action before it is taken, and a refusal with what would work instead."""

from collections.abc import Sequence
from dataclasses import replace

from bot.formats.values import some_of
from bot.present.narration.actions import CAPPED
from bot.present.post import ARROWS, ROW, Post, bold, escape, in_rows, refusal_lines, render
from bot.present.records import footer, record_lines, sketch_of, sketch_of_several, what_is_left
from bot.present.refusals import explain, worded
from bot.present.wording import brief, verb_of
from bot.present.workings import note_text
from bot.rules.actions import intents
from bot.rules.model.creature import Creature
from bot.rules.model.traits import Mode
from bot.rules.play.alternatives import Variation
from bot.rules.position.flanking import position_changes
from bot.rules.refusal import Refusal
from bot.rules.turns.order import as_on_its_turn
from bot.table.command import ButtonSpec, Style
from bot.table.commands.act import Offered, Preview, RuledOut
from bot.table.commands.appeal import Appeal
from bot.table.commands.move.pad import Arrow, GoOn, Steer
from bot.table.commands.move.suggestions import Suggestion
from bot.table.events import place

_PAD: tuple[dict[str, Arrow | None], ...] = (
    {ARROWS["nw"]: (-1, -1, 0), "↑": (0, -1, 0), ARROWS["ne"]: (1, -1, 0), "Up": (0, 0, 1)},
    {"←": (-1, 0, 0), "Back": None, "→": (1, 0, 0)},
    {ARROWS["sw"]: (-1, 1, 0), "↓": (0, 1, 0), ARROWS["se"]: (1, 1, 0), "Down": (0, 0, -1)},
)
_DISTANCES = (10, 15, 20, 30, 60)
_LABELS: dict[Variation | str, str] = {
    "move": "Plain move",
    "double": "Double move",
    "spring attack": "Spring Attack",
    "ride-by attack": "Ride-By Attack",
    "minimum": "Minimum move",
    Variation.SAFER_ROUTE: "Safer route",
    Variation.STRAIGHT_THERE: "Straight there",
    Variation.STOP_SHORT: "Stop at {end}",
    Variation.GO_ROUND: "Go round",
    Variation.ONE_MOVE: "Make it one move",
}


def _label(offered: Offered) -> str:
    named = offered.record.row.called if offered.kind is offered.record.action else ""
    label = named.capitalize() or _LABELS.get(offered.kind) or str(offered.kind).capitalize()
    return label.format(end=offered.record.spaces[-1].square)


def _offers(alternatives: Sequence[Offered]) -> tuple[list[str], list[ButtonSpec]]:
    """A line and a button for each."""
    return (
        [escape(f"• {_label(each)}: {brief(each.record)}") for each in alternatives],
        [ButtonSpec(_label(alternative), alternative.command) for alternative in alternatives],
    )


def _pad(creature: Creature, move: intents.Move) -> list[list[ButtonSpec]]:
    rises = creature.fly or creature.climb or creature.height or move.request.mode is Mode.CLIMB
    return [
        [
            ButtonSpec(
                label, Steer(move=move, arrow=arrow) if arrow or move.request.route else None
            )
            for label, arrow in row.items()
            if rises or not (arrow and arrow[2])
        ]
        for row in _PAD
    ]


def _under_the_pad(preview: Preview, others: list[ButtonSpec]) -> list[Sequence[ButtonSpec]]:
    """Always two rows, with Confirm first, so that no button moves from one tap to the next."""
    move, may_go = preview.steers, any(other.label == "Confirm" for other in others)
    assert move
    buttons = others if may_go else [ButtonSpec("Confirm", None), *others]
    if len(buttons) > ROW:
        return in_rows(buttons)[:2]
    runs_it = preview.before.gm or preview.before.by_id[move.who].owner == preview.before.user
    gone = preview.records[0].feet if preview.records and (may_go or runs_it) else max(_DISTANCES)
    further = [
        ButtonSpec(f"Go {feet} ft", GoOn(move=move, feet=feet) if feet > gone else None)
        for feet in _DISTANCES
    ]
    return [buttons, further]


@render.register
def _preview(preview: Preview) -> Post:
    before, records = preview.before, preview.records
    creature, lines, noted = before.by_id[preview.who], list[str](), set[str]()
    for record in records:
        after = preview.after[record.storey]
        old, new = before.by_id[record.who], after.by_id[record.who]
        changes = (
            note_text(before.rules.game.words, n) for n in position_changes(before, after, old, new)
        )
        notes = [note for note in changes if note not in noted]
        noted.update(notes)
        lines += record_lines(after, record, notes, planned=True)
    if len(records) == 1:
        sketch = sketch_of(before, records[0], planned=True)
    else:
        after = preview.after.get(records[-1].storey, before) if records else before
        drawn = [record for record in records if record.storey == after.storey]
        sketch = replace(sketch_of_several(after, drawn), focus=preview.who)
    if not records:
        left = what_is_left(before, as_on_its_turn(before, creature))
        lines.append(f"{bold(creature.name)} is at {place(creature.footprint)} · {left}")
        lines.append("Tap an arrow, and then how far to go. Or build a route, and confirm it.")
    lines += (escape(worded(remark)) for remark in preview.remarks)
    if preview.capped:
        lines.append(CAPPED)
    offer_lines, offers = _offers(preview.alternatives)
    buttons = [*preview.buttons, *offers]
    rows = in_rows(buttons)
    if preview.steers:
        rows = [*_pad(creature, preview.steers), *_under_the_pad(preview, buttons)]
        if preview.steers.closing.done:
            lines.append("This also ends the turn.")
    text = "\n".join((*lines, *offer_lines, footer(before)))
    return Post(text, rows, picture=sketch)


def _wish(refused: RuledOut) -> str:
    """What was asked for, as a GM is asked to allow it."""
    intent, creatures = refused.intent, refused.view.by_id
    if isinstance(intent, intents.Answer):
        return "one more attack"
    name = creatures[intent.who].name
    if isinstance(intent, intents.Attack):
        target = creatures.get(intent.swing.target or 0)
        return f"{name} attacks {target.name}" if target else f"{name} attacks"
    if isinstance(intent, intents.Act):
        return f"{name} {verb_of(refused.view.rules.game, intent.action)}"
    asked = intent.request
    ends = [*(space.square for space in asked.route), *asked.squares]
    if asked.stairs:
        return f"{name} takes the stairs at {asked.stairs}"
    wish = f"{name} to {creatures[asked.target].name if asked.target in creatures else ends[-1]}"
    if len(asked.squares) > 1:  # A GM who allows it must know where it goes on the way.
        wish += f" by way of {some_of(asked.squares[:-1], 12)}"
    return f"{wish}, with action:{asked.action}" if intent.named else wish


@render.register
def _ruled_out(refused: RuledOut) -> Post:
    lines, buttons = _offers(refused.alternatives)
    buttons += refused.buttons
    if refused.overruling and refused.view.gm:
        buttons.append(ButtonSpec("Overrule", refused.overruling, Style.DANGER))
    elif refused.overruling:
        text = f"{_wish(refused)}. The rules say: {explain(refused.refusal)}"
        appeal = Appeal(text=text, command=refused.overruling.encoded())
        buttons.append(ButtonSpec("Ask the GM", appeal))
    lines = refusal_lines(refused.refusal, refused.view.rules.game, *lines)
    return Post("\n".join([refused.preface, *lines]).strip(), in_rows(buttons))


def labelled(suggestion: Suggestion) -> tuple[str, str]:
    """A suggestion's label, which holds its ruling, and its value."""
    value, ruling = suggestion
    parts = [value]
    if isinstance(ruling, Refusal):
        parts.append(f"🚫 {explain(ruling)}")
    elif ruling:
        if (end := str(ruling.spaces[-1].square)) != value:
            parts.append(end)
        parts.append(f"{brief(ruling)} ({ruling.name})")
    return " · ".join(parts), value
