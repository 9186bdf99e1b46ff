"""What the table has rolled for an attack or a spell is a late answer, and goes with that."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.actions.hearing import Hear
from bot.rules.actions.intents import Cast
from bot.rules.actions.reprisals import awaits_damage, damage_notes
from bot.rules.actions.wounding import Change, ChangeHp, awaiting_damage, is_reached
from bot.rules.areas.charms import CHARMS
from bot.rules.combat.wounds import roll_damage
from bot.rules.engine.inputs import Dice, Inputs
from bot.rules.engine.resolving import declaration_of
from bot.rules.engine.results import Result
from bot.rules.engine.revising import index_of
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord, AttackOfOpportunity
from bot.rules.play.features import ENGINE
from bot.rules.play.inserting import inserted
from bot.rules.play.revision import revise_roll


class _Attack(NamedTuple):
    record: ActionRecord
    """The attack, or the action that provoked it."""
    place: int
    """The record's, in the ledger."""
    heard: int
    """The place that was last in the ledger when the table heard of the attack."""
    provoked: AttackOfOpportunity | None = None


def change_hit_points(encounter: Encounter, intent: ChangeHp, dice: Dice) -> Result:
    if not (attack := _attack_behind(encounter, intent)):
        return ENGINE.declare(encounter, intent.but(spell=_spell_behind(encounter, intent)), dice)
    if attack.provoked:  # It is dealt in the middle of an action, which it may cut short.
        points = roll_damage(intent.dice, Inputs(dice, intent), "")
        entry = encounter.ledger[attack.place]
        entry = entry.but(notes=entry.notes | damage_notes(attack.provoked, points))
        return revise_roll(encounter, attack.place, entry, attack.record, dice)
    intent = intent.but(attack=attack.record.id)
    if attack.place + 1 < len(encounter.ledger):
        entry = declaration_of(intent, dice)
        if result := inserted(encounter, attack.place + 1, (), entry, dice):
            return result
    return ENGINE.declare(encounter, intent, dice)


def _spell_behind(encounter: Encounter, intent: ChangeHp) -> str:
    """Its dealers' last action, if that is a spell that leaves these hit points to the table."""
    dealers = _dealers(encounter, intent)
    actions = (r for r in reversed(encounter.records) if r.row.chosen and r.who in dealers)
    casting = next(actions, None) if encounter.table_dice else None
    if not casting or casting.secret or (index := index_of(encounter, casting.id)) is None:
        return ""
    declared, targets = ENGINE.intent_of(encounter.ledger[index]), set[int]()
    if isinstance(declared, Cast):
        charm = CHARMS[declared.spell]
        rolls = not charm.enchantment(declared.level) and intent.change is not Change.TEMPORARY
        if rolls and (charm.cures or intent.change is Change.DAMAGE):
            targets = set(declared.targets)
    elif (
        (area := casting.area) and area.save and area.save.damage and intent.change is Change.DAMAGE
    ):
        targets = set(encounter.by_id)
    targets -= {w for old in _changes(encounter) if old.spell == casting.id for w in old.who}
    reached = (w in targets and is_reached(casting, encounter.by_id[w]) for w in intent.who)
    return casting.id if all(reached) else ""


def _dealers(encounter: Encounter, intent: ChangeHp) -> set[int]:
    """Those from whom it may come. What a player gives to another's creature is from their own."""
    own = {c.id for c in encounter.creatures if intent.player and c.owner == intent.player}
    return own if intent.player and own.isdisjoint(intent.who) else set(encounter.by_id)


def _changes(encounter: Encounter) -> Iterator[ChangeHp]:
    standing = (e for e in encounter.ledger if e.kind == ChangeHp.__name__ and not e.void)
    return (ChangeHp.model_validate_json(entry.intent) for entry in standing)


def _attack_behind(encounter: Encounter, intent: ChangeHp) -> _Attack | None:
    """Its dealers' latest attack on its creature, if that is a known hit or their last action."""
    if intent.change is not Change.DAMAGE or len(intent.who) != 1:
        return None
    [who], entries = intent.who, enumerate(encounter.ledger)
    places = {made: n for n, e in entries if not e.void for made in (e.id, *e.ids.values())}
    actions = [r for r in encounter.records if r.row.chosen and r.id in places]
    dealers = _dealers(encounter, intent)
    attacks = _attacks_on(encounter, who, dealers, actions, places)
    attack = max(attacks, key=lambda each: (each.heard, -each.place), default=None)
    if not attack:
        return None
    record = attack.record
    fresh = all(places[action.id] <= attack.heard for action in actions if action.who in dealers)
    if attack.provoked:
        return attack if fresh else None
    strikes = awaiting_damage(record, who)
    paid = sum(change.attack == record.id for change in _changes(encounter))
    certain = fresh or (any(s.hits for s in strikes) and encounter.round - record.round <= 1)
    return attack if certain and paid < len(strikes) else None


def _attacks_on(
    encounter: Encounter,
    who: int,
    dealers: set[int],
    actions: list[ActionRecord],
    places: dict[str, int],
) -> Iterator[_Attack]:
    """None that is secret is provoked: what `/hp` does must not betray one."""
    answers = (e for e in encounter.ledger if e.kind == Hear.__name__ and not e.void)
    answered = {Hear.model_validate_json(e.intent).prompt: places[e.id] for e in answers}
    for record in actions:
        index = places[record.id]
        if any(strike.target == who and strike.by in dealers for strike in record.strikes):
            after = encounter.ledger[index].declared_after
            yield _Attack(record, index, max(index, places.get(after, 0)))
        for attack in record.standing_attacks if record.who == who else ():
            public = attack.prompt in answered and not record.is_secret(attack)
            if public and attack.by in dealers and awaits_damage(record, attack):
                yield _Attack(record, index, answered[attack.prompt], attack)
