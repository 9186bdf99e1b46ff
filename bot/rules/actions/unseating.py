"""Whether a rider keeps its seat, and how it lands, in a game that has a save for that."""

from bot.rules.actions.save import ask_save
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.model.area import Demand, Trial
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import FAILING
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition

_SEAT = "seat"
_BY_REACTION = Demand(roll="its reaction", gives=Condition.PRONE)


def _trial(demand: Demand) -> Trial:
    return Trial(area=_SEAT, name="Falling off", demand=demand, reacts=demand is _BY_REACTION)


def _news(before: Encounter, after: Encounter) -> list[ActionRecord]:
    old = {record.id for record in before.records}
    return [record for record in after.records if record.id not in old]


def hold_on(before: Encounter, after: Encounter, who: int, inputs: Inputs) -> Result:
    """The save of a rider who has just been knocked down, or whose mount was moved by force.

    It sits upright until it has failed. That leaves it prone, and nobody rides so.
    """
    rider, save = after.by_id[who], after.rules.game.moving.seat_save
    steed, old = after.partner_of(rider), before.by_id.get(who)
    if not (save and steed and old and old.riding) or steed.prone or steed.helpless:
        return Result(after)
    knocked = rider.prone and not (old.prone or rider.helpless)
    if not (knocked or (rider.footprint != old.footprint and not rider.prone)):
        return Result(after)
    news = _news(before, after)
    if knocked and not any(_has_let_go(record, rider) for record in news):
        after = after.with_creatures(rider.with_condition(Condition.PRONE, False))
    elif knocked or not any(record.row.pushes or record.load == steed.id for record in news):
        return Result(after)
    return ask_save(after, who, _trial(save), inputs, news[-1].id if news else "")


def _has_let_go(record: ActionRecord, rider: Creature) -> bool:
    failed = (t.area == _SEAT and record.answer_to(t) in FAILING for t in record.trials)
    return record.who == rider.id and bool(record.row.leaves_prone or any(failed))


def land(fight: Encounter, who: int, inputs: Inputs) -> Result:
    """A rider whose mount has gone down is on its feet beside it, until it has failed to be."""
    rider, moving = fight.by_id[who], fight.rules.game.moving
    if not moving.seat_save or rider.prone or rider.height:  # In the air, its fall settles that.
        return Result(fight)
    if not moving.lands_by_reaction:
        return ask_save(fight, who, _trial(moving.seat_save), inputs)
    if fight.attacks_left(rider) and not rider.incapacitated:
        return ask_save(fight, who, _trial(_BY_REACTION), inputs)
    return ask_save(fight, who, _trial(Demand(gives=Condition.PRONE)), inputs)
