"""A new fight on the same map, with its surprise round, and going back to exploring after it."""

from collections.abc import Container, Iterable, Mapping

from bot.rules.actions.intents import Explore, Fight, SetOrder
from bot.rules.actions.prompts import unanswered_attacks
from bot.rules.actions.turn import set_order
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.games.game import Surprise
from bot.rules.happenings import TurnCame
from bot.rules.happenings.sight import FightBegan, TooFarOff
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order, Place
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition
from bot.rules.model.turn import Turn
from bot.rules.position.view import sees
from bot.rules.turns.engagement import could_take_part, fighters
from bot.rules.turns.order import in_order
from bot.rules.turns.passing import open_the_order
from bot.rules.turns.timers import T

_REACTIONS = (Question.ATTACK, Question.STEP_UP, Question.ACT_NOW)


def rounds_dropped(encounter: Encounter, past: int) -> Encounter:
    """For a count of rounds that is set back by so many, or forward if that is below 0.

    Areas, effects and open questions last as many more rounds as they had left.
    """

    def retimed(things: Iterable[T]) -> list[T]:
        return [thing.from_round_1(past + 1) for thing in things]

    charmed = (c for c in encounter.creatures if c.enchantments)
    encounter = encounter.with_creatures(
        *(c.but(enchantments=retimed(c.enchantments)) for c in charmed)
    )

    records = (
        record.but(
            prompts=[
                p.but(last_round=p.last_round and max(p.last_round - past, 1))
                for p in record.prompts
            ]
        )
        for record in encounter.records
        if record.open_prompts
    )

    def with_areas_retimed(fight: Encounter) -> Encounter:
        memory = fight.memory.but(areas=retimed(fight.memory.areas))
        return fight.but(areas=retimed(fight.areas), memory=memory)

    return encounter.but(records=tuple(records)).changing_each_storey(with_areas_retimed)


def _rolled(
    encounter: Encounter, given: Mapping[int, int], slow: Container[int], inputs: Inputs
) -> Encounter:
    """Fresh counts. The `slow` take the lower of two dice. Ties go by bonus, then by a roll."""
    near = fighters(encounter)
    counts, breaks = dict[int, int](), dict[int, tuple[int, int]]()
    # Those in sight roll first, so that even with seeded dice no secret changes their rolls.
    for each in sorted(encounter.creatures, key=lambda each: not sees(encounter, each)):
        if each.id in given or each.id in near:
            die = min(inputs.d20(f"count {each.id}") for _ in range(1 + (each.id in slow)))
            counts[each.id] = given.get(each.id, die + each.to_initiative)
            breaks[each.id] = each.to_initiative, inputs.d20(f"tie {each.id}")
    counted = (creature.but(initiative=counts.get(creature.id)) for creature in encounter.creatures)
    ranked = sorted(breaks, key=lambda who: (counts[who], breaks[who]), reverse=True)
    lineup = (Place(who, counts[who]) for who in ranked)
    return encounter.with_creatures(*counted).but(lineup=tuple(lineup))


def start_fight(encounter: Encounter, intent: Fight, inputs: Inputs) -> Result:
    game = encounter.rules.game
    has_a_round = game.surprise is Surprise.A_ROUND
    slow = () if has_a_round else intent.surprised
    fight = _rolled(rounds_dropped(encounter, encounter.round - 1), intent.counts, slow, inputs)
    fighting = [creature for creature in in_order(fight) if creature.initiative is not None]
    surprised = [fighter for fighter in fighting if fighter.id in intent.surprised]
    first = SURPRISE_ROUND if intent.surprised and has_a_round else 1

    def waiting(creature: Creature) -> Creature:
        had = first if has_a_round and creature in surprised else first - 1
        if Condition.SURPRISED in game.conditions:
            creature = creature.with_condition(Condition.SURPRISED, creature in surprised)
        turn = Turn.fresh(
            fight.rules.game,
            number=creature.turn.number + 1,
            round=had,
            done=True,
            flat_footed=True,
        )
        return creature.but(turn=turn)

    fight = fight.with_creatures(*map(waiting, fight.creatures))
    fight = fight.but(round=first, order=intent.order, exploring=False, put_aside=())
    fight = fight.but(luck=0, ambushers=())
    began = [
        FightBegan(secret, group, [creature for creature in group if creature in surprised])
        for secret in (False, True)
        if (group := [fighter for fighter in fighting if sees(fight, fighter) is not secret])
        or not secret
    ]
    far = (c for c in fight.creatures if c.initiative is None and could_take_part(fight, c))
    names = [creature.name for creature in far if sees(fight, creature)]
    return Result(fight, [*began, *[TooFarOff(names)] * bool(names)]).then(
        open_the_order(fight, inputs)
    )


def explore(encounter: Encounter, intent: Explore, inputs: Inputs) -> Result:
    closed = _close_reactions(encounter)
    after, happenings = closed.then(set_order(closed.encounter, SetOrder(order=Order.FREE), inputs))
    after = after.with_creatures(*(creature.but(initiative=None) for creature in after.creatures))
    after = after.changing_each_storey(lambda fight: fight.but(seen=fight.seen.but(marks=())))
    after = after.but(exploring=True, lineup=(), stamp=after.stamp + 1)
    return Result(after, [told for told in happenings if not isinstance(told, TurnCame)])


def _close_reactions(encounter: Encounter) -> Result:
    """When a fight is over, nobody can still attack, step up or act on what was done in it."""
    lapsed = [attack for record in encounter.records for attack in unanswered_attacks(record)]
    closed = (_closed(record, encounter.round) for record in encounter.records)
    return Result(encounter.but(records=tuple(closed)), lapsed)


def _closed(record: ActionRecord, round_: int) -> ActionRecord:
    """An answer that was given stays, since the outcome is worked out from it."""
    attacks = [
        attack if record.answer_to(attack) else attack.but(void=True) for attack in record.attacks
    ]
    prompts = [
        prompt.but(last_round=round_ - 1) if prompt.question in _REACTIONS else prompt
        for prompt in record.prompts
        if prompt.answer or prompt.question not in _REACTIONS
    ]
    return record.but(attacks=attacks, prompts=prompts)
