"""The lines of a post that say what areas ask of its creatures."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.present.area_wording import cover_text, damage_text, roll_text, stakes
from bot.present.post import bold, escape, mention
from bot.present.strikes import state_text
from bot.rules.model.area import Trial
from bot.rules.model.grid import BEYOND
from bot.rules.model.prompt import Option
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition
from bot.rules.position.view import View
from bot.rules.words import listed


def concentration_dc(bond: str | None) -> str:
    """For a caster who is held by a condition, or else is hurt."""
    held = "15" if bond == Condition.ENTANGLED else "10 + the grappler's CMB"
    return f"DC {held if bond else '10 + the damage'} + the spell's level"


def trial_line(record: ActionRecord, trial: Trial) -> str:
    if trial.spoils:
        why = f" while {bond}, at {concentration_dc(bond)}" if (bond := trial.despite) else ""
        why = f" if hit, at {concentration_dc(None)}" if trial.for_a_hit else why
        return f"🎲 Concentration{why}: the spell stands, unless that fails"
    if trial.frees:
        bond = f" of {bold(trial.name)}" if trial.name else ""
        return f"🎲 Breaking free{bond}: {escape(roll_text(trial.demand))}"
    space = record.spaces[trial.step]
    where = f" at {BEYOND if space.away else space}" if trial.step else ""
    if not trial.demand.roll:
        return f"⚠️ Enters {bold(trial.name)}{where}, {escape(stakes(trial.demand)) or 'a hazard'}"
    cover = f" · {cover_text(trial)}" if trial.cover else ""
    asks = stakes(trial.demand, trial.stops or trial.halts)
    return f"🎲 {bold(trial.name)}{where}: {escape(asks)}{cover}"


def trial_lines(view: View, record: ActionRecord, planned: bool) -> Iterator[str]:
    for trial in record.trials_met:
        asks = trial.prompt and not (planned or trial.roll)
        parts = [trial_line(record, trial), escape(damage_text(trial))]
        if trial.roll and trial.by_the_dice:
            parts.append(f"{trial.roll.total}, {trial.by_the_dice}")
        ping = f" ({mention(*view.controllers(record.who))})" if asks else ""
        yield " · ".join(filter(None, parts)) + ping


def save_lines(view: View, records: Sequence[ActionRecord], named: bool) -> Iterator[str]:
    """Saves against things of one name. Only those that ask the same share their lines."""
    alike: dict[tuple[str, str, int], list[ActionRecord]] = {}
    made = Counter[tuple[str, str, int]]()
    for record in records:
        asks = stakes((trial := record.trials[0]).demand), damage_text(trial)
        made[*asks, record.who] += 1  # One creature's second save is no part of its first.
        alike.setdefault((*asks, made[*asks, record.who]), []).append(record)
    for each in alike.values():
        yield from _one_save(view, each, named)


def _one_save(view: View, records: Sequence[ActionRecord], named: bool) -> Iterator[str]:
    """Who is to answer it, and those who have rolled."""
    first, trial = records[0], records[0].trials[0]
    asked = [record for record in records if record.open_prompts]
    rolled = [record for record in records if record.trials[0].roll]
    users = dict.fromkeys(user for record in asked for user in view.controllers(record.who))
    who = "each one caught" if len({record.who for record in records}) > 1 else bold(first.name)
    why = ", to keep concentrating" if trial.sustains else f", against {bold(trial.name)}" * named
    line = f"🎲 For {who}{why}: {escape(stakes(trial.demand))}"
    if trial.demand.damage:
        line += f" · {bold(damage_text(trial)) if trial.damage else 'roll that, and use `/hp`'}"
    covered = [record for record in asked if record.trials[0].cover]
    line += "".join(f" · {escape(r.name)} has {cover_text(r.trials[0])}" for r in covered)
    if not rolled:
        yield f"{line} ({mention(*users) or 'as answered before'})"
        return
    yield line
    for verdict in (Option.FAILED, Option.SAVED):
        group = (record for record in rolled if record.trials[0].by_the_dice is verdict)
        if names := ", ".join(_rolled(view, record) for record in group):
            yield f"{verdict.capitalize()}: {escape(names)}"
    if asked:
        yield f"To roll: {escape(listed(record.name for record in asked))} ({mention(*users)})"


def _rolled(view: View, record: ActionRecord) -> str:
    """`Goblin 1 (9, dead)`."""
    [trial], creature = record.trials, view.by_id.get(record.who)
    enough = trial.roll and trial.demand.dc and trial.roll.total >= trial.demand.dc
    outright = enough and trial.by_the_dice is Option.FAILED
    parts = ["outright" if outright else str(trial.roll.total)] if trial.roll else []
    if trial.cover and not outright:
        parts[0] += f" with {trial.cover.name}"
    if creature and trial.damage:
        parts.append(state_text(creature).removeprefix(creature.name).split(maxsplit=1)[1])
    return f"{record.name} ({', '.join(parts)})"
