"""The lines of a post that say what areas ask of its creatures."""

from collections.abc import Iterator, Sequence

from bot.present.area_wording import roll_text, stakes
from bot.present.post import bold, escape, mention
from bot.rules.model.area import Trial
from bot.rules.model.record import ActionRecord
from bot.rules.position.view import View


def trial_line(record: ActionRecord, trial: Trial) -> str:
    if trial.frees:
        bond = f" of {bold(trial.name)}" if trial.name else ""
        return f"🎲 Breaking free{bond}: {escape(roll_text(trial.demand))}"
    where = f" at {record.spaces[trial.step].square}" if trial.step else ""
    if not trial.demand.roll:
        return f"⚠️ Enters {bold(trial.name)}{where}, a hazard"
    return f"🎲 {bold(trial.name)}{where}: {escape(stakes(trial.demand, trial.stops))}"


def trial_lines(view: View, record: ActionRecord, planned: bool) -> Iterator[str]:
    for trial in record.trials_met:
        asks = trial.prompt and not planned
        ping = f" ({mention(*view.controllers(record.who))})" if asks else ""
        yield trial_line(record, trial) + ping


def saves_line(view: View, records: Sequence[ActionRecord], named: bool) -> str:
    """Several creatures' saves against one area, and who is to answer if anyone still is."""
    first = records[0]
    users = dict.fromkeys(user for each in records for user in view.controllers(each.who))
    who = "each one caught" if len(records) > 1 else bold(first.name)
    trial = first.trials[0]
    against = f", against {bold(trial.name)}" * named
    answers = mention(*users) if any(r.open_prompts for r in records) else "as answered before"
    return f"🎲 For {who}{against}: {escape(stakes(trial.demand))} ({answers})"
