"""The questions that an action leaves open."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.actions.reprisals import melee_weapon
from bot.rules.actions.trials import with_trials_asked
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.revising import changed_by, index_of
from bot.rules.happenings import AttacksLapsed
from bot.rules.model.actions import Action, Takes
from bot.rules.model.area import Demand, Trial
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, last_round_of
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord, AttackOfOpportunity
from bot.rules.model.traits import Condition, Feat
from bot.rules.movement.permits import can_be_tripped
from bot.rules.position.view import sees
from bot.rules.position.vision import lost_in_the_murk
from bot.rules.turns.order import turn_taker

INTERRUPTED_BY = "interrupted by "
"""With a creature's id, the key of the note that has the step before which it cut a move."""
_DISTRACTING = (Condition.PINNED, Condition.GRAPPLED, Condition.ENTANGLED)
_READIED = -1
"""In place of the turn against whose attacks of opportunity an attack counts."""


def with_prompts(
    encounter: Encounter, record: ActionRecord, foreseen: int, inputs: Inputs
) -> ActionRecord:
    """A prompt for each attack, and for each roll with no DC. The first so many were `foreseen`."""
    attacks, checks = [], []
    for index, attack in enumerate(record.attacks):
        attacker = encounter.by_id[attack.by]
        unseen = record.secret or attack.steps[0] in record.fogged or not sees(encounter, attacker)
        rollable = melee_weapon(attacker) and not encounter.table_dice
        unasked = rollable and attacker.rolls_unasked and not unseen
        answer = Option.NO_ATTACK if is_groping(encounter, record, attack) else Option.ROLL
        either = encounter.rules.mounted_target == "either" and record.steps
        rider = encounter.rider_of(encounter.by_id[record.who]) if either else None
        prompt = inputs.ask(
            f"{attack.by} on {record.who}",
            Question.ATTACK,
            (
                Option.NO_ATTACK,
                *([Option.ROLL] if rollable else ()),
                *([Option.ROLL_AT_RIDER] if rollable and rider else ()),
                *_ways_to_hit(encounter, record, attack),
            ),
            answerer=attack.by,
            answer=answer if unasked else None,
            last_round=last_round_of(encounter),
            secret=unseen or (index >= foreseen and not unasked),
        )
        record = record.with_prompt(prompt)
        attacks.append(attack.but(prompt=prompt.id))
    for check in record.checks:
        if check.undecided:
            prompt = inputs.ask(
                f"{check.skill} against {check.against}",
                Question.CHECK,
                (Option.PASSES, Option.FAILS),
                last_round=last_round_of(encounter),
            )
            record, check = record.with_prompt(prompt), check.but(prompt=prompt.id)
        checks.append(check)
    record = with_interruptions(encounter, record.but(attacks=attacks, checks=checks), inputs)
    return with_trials_asked(encounter, record, inputs)


def with_concentration(encounter: Encounter, record: ActionRecord, inputs: Inputs) -> ActionRecord:
    """A spell stands until its player says that one of the checks which it needs has failed."""
    casts = record.area or record.spell or record.row.teleports
    if not casts or record.foiled or not record.before.game.has(Action.CAST_DEFENSIVELY):
        return record
    for why, trial in _distractions(encounter, record):
        asked = with_trials_asked(encounter, record.but(trials=(trial,)), inputs, why)
        record = asked.but(trials=(*record.trials, *asked.trials))
    if record.foiled:  # One failure is enough.
        moot = {t.prompt for t in record.trials if t.spoils and not record.answer_to(t)}
        trials = [trial for trial in record.trials if trial.prompt not in moot]
        record = record.but(trials=trials, prompts=[p for p in record.prompts if p.id not in moot])
    return record


def _distractions(encounter: Encounter, record: ActionRecord) -> Iterator[tuple[str, Trial]]:
    """Each is a check of its own, so one that a late answer brings has not been passed already."""
    check = Trial(area="", name="Concentration", demand=Demand(roll="a check"), spoils=True)
    if record.row.defensive and encounter.rules.game.magic.defense_risks_the_spell:
        yield "", check
    is_a_spell = record.row.provokes or record.row.defensive  # A breath needs no concentration.
    conditions = encounter.by_id[record.who].conditions if is_a_spell else ()
    if bond := next((bond for bond in _DISTRACTING if bond in conditions), None):
        yield bond, check.but(despite=bond)
    seen = (attack for attack in record.standing_attacks if not record.is_secret(attack))
    hitters = [strike.by for strike in record.strikes if strike.opportunity and strike.hits]
    hitters += (attack.by for attack in seen if record.answer_to(attack) is Option.ATTACK_MADE)
    for who in dict.fromkeys(hitters):
        yield f"a hit by {who}", check.but(for_a_hit=True)
    if _was_forestalled(encounter, record):
        yield "a readied hit", check.but(for_a_hit=True)


def _was_forestalled(encounter: Encounter, casting: ActionRecord) -> bool:
    """Whether a readied action has just hit or hurt a caster, other than one for its move."""
    actions = [record for record in encounter.records if record.row.chosen]
    if not (actions and (last := actions[-1]).before.extended and last.round == casting.round):
        return False
    own = encounter.records_this_turn(encounter.by_id[casting.who])
    cut = any(attack.readied and attack.by == last.who for r in own for attack in r.attacks)
    hit = {strike.target for strike in last.strikes if strike.hits}
    hostile = encounter.by_id[last.who].side != encounter.by_id[casting.who].side
    if hostile and (index := index_of(encounter, last.id)) is not None:
        for entry in encounter.ledger[index:]:  # The table's damage is an entry of its own.
            hit |= changed_by(entry, "wounds", "nonlethal")
    return not cut and casting.who in hit


def is_groping(truth: Encounter, record: ActionRecord, attack: AttackOfOpportunity) -> bool:
    """A plan takes every foe to see in the dark. This is whether an attacker does not."""
    enemy, mover = truth.by_id[attack.by], truth.by_id[record.who]
    spaces = (record.spaces[step] for step in attack.steps)
    by_sight = not (attack.entering or attack.readied)
    return by_sight and all(lost_in_the_murk(truth, enemy, mover, space) for space in spaces)


def _ways_to_hit(
    encounter: Encounter, record: ActionRecord, attack: AttackOfOpportunity
) -> Iterator[Option]:
    yield Option.ATTACK_MADE
    if not record.steps:
        return
    yield Option.STOPPED
    step, attacker = attack.steps[0], encounter.by_id[attack.by]
    if can_be_tripped(encounter, encounter.by_id[record.who], record.steps[step].mode):
        yield Option.TRIPPED
    holds = attacker.has(Feat.STAND_STILL) and not attack.readied
    if holds and attacker.footprint.is_adjacent(record.spaces[step]):
        yield Option.STAND_STILL


def _is_ready(encounter: Encounter, creature: Creature) -> bool:
    """Whether it, or its rider, has a readied action to take. A revision may have voided that."""
    pair = creature.id, turn_taker(encounter, creature).id
    waits = (r for r in encounter.records if r.who in pair and r.row.waits and not r.row.ends_turn)
    return bool(creature.actions) and any(
        r.lost_prompt or r.open_prompt(Question.ACT_NOW) for r in waits
    )


def with_interruptions(encounter: Encounter, record: ActionRecord, inputs: Inputs) -> ActionRecord:
    """A readied action cuts a move as an attack does, and its answer can be changed too."""
    for creature in encounter.creatures if inputs.notes else ():
        step = inputs.notes.get(f"{INTERRUPTED_BY}{creature.id}")
        cuts = step is not None and record.row.chosen and _is_ready(encounter, creature)
        if step is not None and cuts and step < len(record.steps):
            attack = AttackOfOpportunity(
                by=creature.id, name=creature.name, steps=(step,), renewal=_READIED, readied=True
            )
            prompt = inputs.ask(
                f"readied by {creature.id}",
                Question.ATTACK,
                _ways_to_hit(encounter, record, attack),
                answerer=creature.id,
                last_round=last_round_of(encounter),
                secret=record.secret or not sees(encounter, creature),
                answer=Option.STOPPED,
            )
            attacks = (*record.attacks, attack.but(prompt=prompt.id))
            record = record.with_prompt(prompt).but(attacks=attacks)
    return record


def ask_to_cancel(encounter: Encounter, record: ActionRecord, inputs: Inputs) -> ActionRecord:
    """An action was aimed from a square that its creature turns out never to have reached."""
    row = record.row
    if row.waits or not (row.takes in (Takes.STANDARD, Takes.BOTH) or row.pushes or record.area):
        return record
    options = Option.KEEP, Option.CANCEL
    prompt = inputs.ask("", Question.CANCEL, options, last_round=last_round_of(encounter))
    if prompt.answer is Option.CANCEL:
        raise Declined(Why.ROUTE_IS_STALE, record.name)
    return record.with_prompt(prompt)


def unanswered_attacks(record: ActionRecord) -> Iterator[AttacksLapsed]:
    """Word that a record's open attacks are lost."""
    counts = Counter(
        (attack.name, record.is_secret(attack))
        for attack in record.standing_attacks
        if not record.answer_to(attack)
    )
    return (AttacksLapsed(name, n, record, secret) for (name, secret), n in counts.items())
