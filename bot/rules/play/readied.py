"""Putting a readied action where it belongs in the past: just after what set it off."""

from collections.abc import Iterator
from itertools import chain, takewhile

from bot.rules.actions.hearing import Hear
from bot.rules.actions.intents import Answer, Attack, Cast, Interrupt, Lay, Move
from bot.rules.actions.prompts import INTERRUPTED_BY
from bot.rules.actions.save import caught_by
from bot.rules.actions.waiting import StepIn, enemy_actions_since, interruptible
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Dice, Intent
from bot.rules.engine.patches import EMPTY
from bot.rules.engine.resolving import declaration_of
from bot.rules.engine.results import Result
from bot.rules.engine.revising import index_of, passed_the_turn, rewind
from bot.rules.happenings import Revised
from bot.rules.model.actions import Action, Takes
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import Option, Prompt, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.strike import Swing
from bot.rules.movement.router import Request
from bot.rules.play.claims import claims_of, claims_to_move, done_with
from bot.rules.play.features import ENGINE
from bot.rules.play.inserting import inserted
from bot.rules.play.revision import revise, without_choices
from bot.rules.position.view import known_to
from bot.rules.turns.extra import sharing_a_turn
from bot.rules.turns.order import turn_taker


def act_now(
    encounter: Encounter, waited: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    """A readied action belongs just after what set it off. A delayed turn is taken now."""
    result, heard = Result(encounter), Hear(prompt=prompt.id, option=intent.option)
    if not waited.row.ends_turn:
        if not encounter.by_id[waited.who].actions:
            return _strike_first(encounter, waited, dice)
        # Once its own turn has come, who goes next hangs on which enemy it answers. So until its
        # action shows that, nobody else is called.
        enemies = {cause.who for cause in _causes(encounter, waited)}
        if waited.who not in encounter.acting or len(enemies) < 2:
            result = _step_in(encounter, waited, prompt, dice)
    taken = ENGINE.declare(result.encounter, heard, dice)
    return taken.then_tell(*result.happenings)  # Whose turn it now is comes last.


def _causes(
    encounter: Encounter, waited: ActionRecord, by: int | None = None
) -> list[ActionRecord]:
    """What can have set a readied action off, of any enemy's actions or of one's."""
    known = known_to(encounter, creature := encounter.by_id[waited.who])
    causes = enemy_actions_since(known, waited) if known.record(waited.id) else []
    if by:
        pair = {one.id for one in sharing_a_turn(encounter, by)}
        causes = [cause for cause in causes if cause.who in pair]
    if creature.turn.number == waited.before.number:
        return causes
    return [
        cause for cause in causes if cause.round == waited.round
    ] or causes  # It keeps its turn.


def _strike_first(encounter: Encounter, waited: ActionRecord, dice: Dice) -> Result:
    """One who has been dropped since can declare nothing now, so it attacks whoever did that.

    Rather than step up to that one, it attacks any other that has struck it from within its reach.
    """
    who = waited.who
    if not (strikers := _strikers(encounter, waited)):
        raise Declined(Why.CANNOT_ACT_NOW, waited.name)
    if encounter.by_id[who].spellcasting is not None:  # It may well have readied a spell.
        raise Declined(Why.DROPPED_FIRST, waited.name)
    ways = ((by, way) for by in strikers for way in _ways_to_strike(encounter.by_id[who], by))
    for striker, way in sorted(ways, key=lambda pair: not _is_on_the_spot(pair[1])):
        for index in _before_its_blow(encounter, waited, striker):
            *claims, entry = *_new_claims(waited, dice), *(declaration_of(i, dice) for i in way)
            if result := inserted(encounter, index, claims, entry, dice):
                return result
    raise Declined(Why.DROPPED_FIRST, waited.name)


def _strikers(fight: Encounter, waited: ActionRecord) -> list[int]:
    """Those who have hit a creature since it readied, the latest first."""
    blows = [strike for record in _causes(fight, waited) for strike in record.strikes]
    return list(dict.fromkeys(s.by for s in reversed(blows) if s.target == waited.who and s.hits))


def _new_claims(waited: ActionRecord, dice: Dice) -> list[Declaration]:
    prompt = waited.open_prompt(Question.ACT_NOW)
    assert prompt
    claims = StepIn(who=waited.who, prompt=prompt.id), Hear(prompt=prompt.id, option=Option.ACT_NOW)
    return [declaration_of(claim, dice) for claim in claims]


def _is_on_the_spot(way: list[Intent]) -> bool:
    """With no step, and no change of weapon."""
    return isinstance(first := way[0], Attack) and not first.swing.weapon


def _ways_to_strike(creature: Creature, enemy: int) -> Iterator[list[Intent]]:
    """With the weapon in hand, after a 5-foot step, or with one of each other length."""
    if not creature.weapons:
        return
    attack = Attack(who=creature.id, swing=Swing(target=enemy))
    yield [attack]
    step = Move(who=creature.id, request=Request(action=Action.STEP, target=enemy), named=True)
    yield [step, attack.but(after_moving=True)]
    lengths = {(weapon.ranged, weapon.reach): weapon for weapon in reversed(creature.weapons)}
    for _, weapon in sorted(lengths.items()):
        yield [attack.but(swing=attack.swing.but(weapon=weapon))]


def _step_in(encounter: Encounter, waited: ActionRecord, prompt: Prompt, dice: Dice) -> Result:
    """Take the place before the last enemy to act."""
    intent, causes = StepIn(who=waited.who, prompt=prompt.id), _causes(encounter, waited)
    if not causes or (index := index_of(encounter, causes[-1].id)) is None:
        return ENGINE.declare(encounter, intent, dice)
    first, *later = encounter.ledger[index:]
    # A delayed turn that was taken since stands, and another order might leave it no place.
    if any(entry.kind == Hear.__name__ and passed_the_turn(entry) for entry in later):
        return ENGINE.declare(encounter, intent, dice)
    entries = [first, declaration_of(intent, dice), *later]
    return revise(encounter, index, entries, dice, waited).result


def interrupt(encounter: Encounter, intent: Interrupt, dice: Dice) -> Result:
    """Cut a move with a readied action, which then belongs just after that move."""
    creature = encounter.by_id[intent.who]
    seen = interruptible(known_to(encounter, creature), creature)
    old, index = encounter.record(intent.record), index_of(encounter, intent.record)
    if not old or index is None or all(r.id != old.id for r in seen) or intent.step >= old.end:
        raise Declined(Why.PROMPT_GONE)
    move, *later = encounter.ledger[index:]
    later = without_choices(later, move.id)
    claims = claims_to_move(later, _latest_grant(encounter, creature.id), dice)
    cut = move.but(notes=move.notes | {f"{INTERRUPTED_BY}{intent.who}": intent.step})
    entries = [cut, *claims, *(entry for entry in later if entry not in claims)]
    result = revise(encounter, index, entries, dice, old).result
    record = result.encounter.record(old.id) or old
    made = (a.prompt for a in record.attacks if a.readied and a.by == intent.who)
    prompt = next((found[1] for found in map(result.encounter.prompt, made) if found), None)
    return Result(result.encounter, [Revised(record, prompt)]).then(result)


def _latest_grant(encounter: Encounter, who: int) -> ActionRecord | None:
    grants = (r for r in reversed(encounter.records) if r.who == who and r.row.grants_action)
    return next(grants, None)


def resting_on_its_grant(before: Encounter, taken: Result, who: int) -> Result:
    """What a creature declares with a readied action stands or lapses with its claim to that."""
    (*earlier, entry), turn = taken.encounter.ledger, before.by_id[who].turn
    grant = _latest_grant(before, who)
    if not grant or turn.done or not turn.extended or grant.before.number != turn.number:
        return taken
    if any(r.who == who and r.row.ends_turn for r in before.records_after(grant)):
        return taken  # That is over, and this is a turn that it is making up.
    return taken.leaving(taken.encounter.but(ledger=(*earlier, entry.but(rests_on=grant.id))))


def in_its_place(before: Encounter, taken: Result, who: int, dice: Dice) -> Result:
    """A readied action that has just been `taken`, moved back to what set it off.

    That is the move which its creature has cut, or else the turn of the enemy whom it answers.
    One that was not possible then stays where it is. A 5-foot step waits for the action, and goes
    back with that.
    """
    latest = taken.encounter.ledger[-1:]
    claimed = before.by_id[who].turn.owed or who in dict(before.put_aside)
    if not claimed or not (grant := _latest_grant(before, who)):
        return taken
    since = (record for record in before.records_after(grant) if record.who == who)
    if any(record.row.chosen and record.row.takes is not Takes.NOTHING for record in since):
        return taken
    entry, waited = latest[0].but(undo=EMPTY, told=(), turns=()), before.prompt(grant.set_off_by)
    steps = done_with(before.ledger, grant)
    if index := _just_after_its_cut(before, who):
        return inserted(before, index, steps, entry, dice) or taken
    made = [record for record in taken.encounter.records if latest[0].made(record.id)]
    own = [record.row for record in made if record.who == who and record.row.chosen]
    if not (waited and any(r.takes is not Takes.NOTHING or r.pushes or r.attacks for r in own)):
        return taken
    exact, touched = ENGINE.intent_of(entry), _touched_by(taken.encounter, entry.id) - {who}
    targets = touched.union(exact.targets if isinstance(exact, Cast) else ())
    attacked = exact.swing.target if isinstance(exact, Attack) else None
    enemies = [attacked] if attacked else _whom_it_answers(before, waited[0], targets)
    claims = claims_to_move(before.ledger, grant, dice)
    for index in _before_its_blow(before, waited[0], *enemies):
        result = inserted(before, index, [*claims, *steps], entry, dice)
        if result and (not isinstance(exact, Lay) or _as_aimed(result.encounter, entry, touched)):
            return result
    if claims == claims_of(before.ledger, grant):
        return taken
    placed = _step_in(taken.encounter, *waited, dice)
    return taken.then(placed)


def _as_aimed(fight: Encounter, entry: Declaration, aimed_at: set[int]) -> bool:
    """Whether an area that is put earlier catches all whom its preview did, and no other friend."""
    return aimed_at <= _touched_by(fight, entry.id) and _spares_others(fight, entry, aimed_at)


def _spares_others(fight: Encounter, entry: Declaration, aimed_at: set[int]) -> bool:
    maker = fight.by_id[ENGINE.intent_of(entry).actors[0]]
    others = _touched_by(fight, entry.id) - aimed_at - {maker.id}
    return all(fight.by_id[who].side != maker.side for who in others)


def _touched_by(fight: Encounter, entry_id: str) -> set[int]:
    """Those to whom the table has seen a declaration do something. To be provoked is not that."""
    [entry] = (entry for entry in fight.ledger if entry.id == entry_id)
    seen = [record for record in fight.records if entry.made(record.id) and not record.secret]
    moved = (track.who for record in seen for track in record.companions)
    struck = (strike.target for record in seen for strike in record.strikes)
    return {*(record.who for record in seen), *moved, *struck}


def unanswered_by_the_dropped(fight: Encounter, who: int) -> ActionRecord | None:
    """What a creature that can no longer act had readied, if it has yet to use that."""
    creature = fight.by_id[who]
    if creature.actions:
        return None
    if claimed := _claimed(fight, who):
        return None if creature.turn.standard else claimed[0]
    readied = (r for r in fight.records if r.who == who and not r.row.ends_turn)
    return next((record for record in readied if record.open_prompt(Question.ACT_NOW)), None)


def _claimed(fight: Encounter, who: int) -> tuple[ActionRecord, ActionRecord] | None:
    """The action that it readied and the grant of that, if it is in the turn that gives."""
    grant, turn = _latest_grant(fight, who), fight.by_id[who].turn
    waited = fight.prompt(grant.set_off_by) if grant else None
    return (waited[0], grant) if grant and waited and turn.extended and not turn.done else None


def while_it_was_possible(
    encounter: Encounter, intent: Attack | Cast | Lay, dice: Dice
) -> Result | None:
    """A readied action whose maker has dropped, or whose target has got away or died, since."""
    [who] = intent.actors
    if claimed := _claimed(encounter, who):
        waited, grant = claimed
        claims = claims_to_move(encounter.ledger, grant, dice) + done_with(encounter.ledger, grant)
    elif unclaimed := unanswered_by_the_dropped(encounter, who):
        waited, claims = unclaimed, _new_claims(unclaimed, dice)
    else:
        return None
    if isinstance(intent, Attack):
        last = _causes(encounter, waited)[-1:]
        enemy = intent.swing.target or next((cause.who for cause in last), None)
        intent = intent.but(swing=intent.swing.but(target=enemy))
        enemies, targets = [enemy] if enemy else [], set[int]()
    else:
        known = known_to(encounter, encounter.by_id[who])
        caught = caught_by(known, intent.area) if isinstance(intent, Lay) else []
        targets = set(intent.targets) if isinstance(intent, Cast) else {c.id for c in caught}
        enemies = _whom_it_answers(encounter, waited, targets)
    entry = declaration_of(intent, dice).but(rests_on=claimed[1].id if claimed else "")
    dropped_by = [] if encounter.by_id[who].actions else _strikers(encounter, waited)
    for index in _before_its_blow(encounter, waited, *enemies, *dropped_by):
        result = inserted(encounter, index, claims, entry, dice)
        if result and (not isinstance(intent, Lay) or _spares_others(result[0], entry, targets)):
            return result
    return None


def when_it_could_act(encounter: Encounter, who: int, dice: Dice) -> Encounter:
    """The state on which to preview an action: now, unless its maker has dropped while ready."""
    if not (waited := unanswered_by_the_dropped(encounter, who)):
        return encounter
    for index in _before_its_blow(encounter, waited, *_strikers(encounter, waited)):
        then = rewind(encounter, index)
        if then.by_id[who].actions and (ready := then.record(waited.id)):
            prompt = ready.open_prompt(Question.ACT_NOW)
            heard = prompt and Hear(prompt=prompt.id, option=Option.ACT_NOW)
            return ENGINE.declare(then, heard, dice).encounter if heard else then
    return encounter


def cast_when_it_could(encounter: Encounter, spell: Cast | Lay, dice: Dice) -> Result:
    """For a spell that one who has dropped had readied."""
    if result := while_it_was_possible(encounter, spell, dice):
        return result
    raise Declined(Why.NOT_BEFORE_IT_DROPPED, encounter.by_id[spell.actors[0]].name)


def _whom_it_answers(fight: Encounter, waited: ActionRecord, targets: set[int]) -> list[int]:
    """Its targets, likeliest first: the first to do harm, or else the last to act. If no enemy is
    one, the first that has struck a target or the maker, or else the last to do harm."""
    everything = _causes(fight, waited)
    causes = [c for c in everything if c.strikes or c.area or c.spell or c.load]
    aimed = dict.fromkeys(c.who for c in (*causes, *reversed(everything)) if c.who in targets)
    striking = (c for hurt in (targets, {waited.who}) for c in causes if any(map(c.involves, hurt)))
    return list(aimed) or [cause.who for cause in chain(striking, reversed(causes))][:1]


def _before_its_blow(encounter: Encounter, waited: ActionRecord, *enemies: int) -> Iterator[int]:
    """The places for a readied attack: before an enemy acted on the spot, or after all it did.

    Where it must follow its trigger, only a move can have set it off before the enemy's action.
    """
    comes_first = encounter.rules.game.readied_comes_first
    for causes in filter(None, (_causes(encounter, waited, enemy) for enemy in enemies)):
        turn = [cause for cause in causes if cause.round == causes[-1].round]
        first = next((cause for cause in turn if not cause.steps), None)
        if first and (index := index_of(encounter, first.id)) is not None:
            yield index if comes_first or first is not turn[0] else index + 1
        if (index := index_of(encounter, turn[-1].id)) is not None:
            yield index + 1


def _just_after_its_cut(encounter: Encounter, who: int) -> int | None:
    """The place in the ledger for an unspent readied action, if others have acted since."""
    ledger, taker = encounter.ledger, turn_taker(encounter, encounter.by_id[who]).id
    cuts = [n for n, entry in enumerate(ledger) if f"{INTERRUPTED_BY}{taker}" in entry.notes]
    if not cuts:
        return None

    def is_part_of_it(entry: Declaration) -> bool:
        own = set(ENGINE.intent_of(entry).actors) & {who, taker}
        return bool(entry.kept_by or entry.kind in (StepIn.__name__, Hear.__name__) or own)

    index = cuts[-1] + 1 + len(list(takewhile(is_part_of_it, ledger[cuts[-1] + 1 :])))
    then = rewind(encounter, index).by_id.get(who) if index < len(ledger) else None
    return index if then and then.turn.owed else None
