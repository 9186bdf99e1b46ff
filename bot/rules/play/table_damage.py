"""What the table has rolled for an attack or a spell is a late answer, and goes with that."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.actions.hearing import Hear
from bot.rules.actions.intents import Cast
from bot.rules.actions.reprisals import awaits_damage, damage_notes
from bot.rules.actions.wounding import Change, ChangeHp, awaiting_damage, is_reached
from bot.rules.combat.wounds import roll_damage
from bot.rules.engine.inputs import Dice, Inputs
from bot.rules.engine.resolving import declaration_of
from bot.rules.engine.results import Result
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.model.record import ActionRecord, AttackOfOpportunity
from bot.rules.play.features import ENGINE
from bot.rules.play.inserting import inserted
from bot.rules.play.revision import revise_roll


class _Source(NamedTuple):
    """An attack or a spell."""

    record: ActionRecord
    """It, or the action that provoked it."""
    place: int
    """The record's, in the ledger."""
    heard: int
    """The place that was last in the ledger when the table heard of it."""
    provoked: AttackOfOpportunity | None = None


def change_hit_points(encounter: Encounter, intent: ChangeHp, dice: Dice) -> Result:
    if not (source := _source_of(encounter, intent)):
        return ENGINE.declare(encounter, intent, dice)
    record, place = source.record, source.place
    if source.provoked:  # It is dealt in the middle of an action, which it may cut short.
        points = roll_damage(intent.dice, Inputs(dice, intent), "")
        entry = encounter.ledger[place]
        entry = entry.but(notes=entry.notes | damage_notes(source.provoked, intent.who[0], points))
        return revise_roll(encounter, place, entry, record, dice)
    intent = intent.but(spell=record.id) if _casts(record) else intent.but(attack=record.id)
    if place + 1 < len(encounter.ledger):
        entry = declaration_of(intent, dice)
        if result := inserted(encounter, place + 1, (), entry, dice):
            return result
    return ENGINE.declare(encounter, intent, dice)


def _casts(record: ActionRecord) -> bool:
    return bool(record.spell or record.area)


def _source_of(encounter: Encounter, intent: ChangeHp) -> _Source | None:
    """The latest that it can be for, if that is a known hit or its dealers' last action."""
    entries, dealers = enumerate(encounter.ledger), _dealers(encounter, intent)
    places = {made: n for n, e in entries if not e.void for made in (e.id, *e.ids.values())}
    actions = [r for r in encounter.records if r.row.chosen and r.id in places]
    sources = sorted(
        _sources(encounter, intent, actions, places), key=lambda s: (s.heard, -s.place)
    )
    if not sources:
        return None
    if (source := sources[-1]).provoked:  # That may have missed, so a known hit is paid first.
        own = (
            s for s in reversed(sources) if not s.provoked and s.record.who == source.provoked.by
        )
        if hit := next((s for s in own if _is_an_unpaid_hit(encounter, s.record, intent)), None):
            return hit
    record = source.record
    fresh = all(places[action.id] <= source.heard for action in actions if action.who in dealers)
    if source.provoked or _casts(record):
        return source if fresh else None
    strikes = awaiting_damage(record, intent.who[0])
    paid = sum(change.attack == record.id for change in _changes(encounter))
    certain = fresh or (any(s.hits for s in strikes) and encounter.round - record.round <= 1)
    return source if certain and paid < len(strikes) else None


def _is_an_unpaid_hit(encounter: Encounter, record: ActionRecord, intent: ChangeHp) -> bool:
    hits = sum(bool(strike.hits) for strike in awaiting_damage(record, intent.who[0]))
    paid = sum(change.attack == record.id for change in _changes(encounter))
    return record.round == encounter.round and paid < hits


def _dealers(encounter: Encounter, intent: ChangeHp) -> set[int]:
    """Those from whom it may come. What a player gives to another's creature is from their own."""
    own = {c.id for c in encounter.creatures if intent.player and c.owner == intent.player}
    return own if intent.player and own.isdisjoint(intent.who) else set(encounter.by_id)


def _changes(encounter: Encounter) -> Iterator[ChangeHp]:
    standing = (e for e in encounter.ledger if e.kind == ChangeHp.__name__ and not e.void)
    return (ChangeHp.model_validate_json(entry.intent) for entry in standing)


def _sources(
    encounter: Encounter, intent: ChangeHp, actions: list[ActionRecord], places: dict[str, int]
) -> Iterator[_Source]:
    """A player's `/hp` must betray no secret, so it is never for a secret spell or attack."""
    dealers = _dealers(encounter, intent)
    who = intent.who[0] if len(intent.who) == 1 and intent.change is Change.DAMAGE else None
    answers = (e for e in encounter.ledger if e.kind == Hear.__name__ and not e.void)
    answered = {Hear.model_validate_json(e.intent).prompt: places[e.id] for e in answers}
    for record in actions:
        place = places[record.id]
        entry = encounter.ledger[place]
        if _casts(record):
            is_one = record.who in dealers and _is_left_to(encounter, record, entry, intent)
        else:
            is_one = any(s.target == who and s.by in dealers for s in record.strikes)
        if is_one:
            yield _Source(record, place, max(place, places.get(entry.declared_after, 0)))
        riders = () if record.row.pushes else (track.who for track in record.companions)
        for attack in record.standing_attacks if who in (record.who, *riders) else ():
            known = attack.prompt in answered and not (intent.player and record.is_secret(attack))
            if known and attack.by in dealers and awaits_damage(record, attack):
                yield _Source(record, place, answered[attack.prompt], attack)


def _is_left_to(
    encounter: Encounter, casting: ActionRecord, entry: Declaration, intent: ChangeHp
) -> bool:
    """Whether a spell waits for just such a change of these creatures' hit points."""
    if casting.secret or not encounter.table_dice or intent.change is Change.TEMPORARY:
        return False
    declared, area, targets = ENGINE.intent_of(entry), casting.area, set[int]()
    harms = intent.change is Change.DAMAGE
    if isinstance(declared, Cast):
        charm = casting.before.game.magic.charms[declared.spell]
        if not charm.enchantment(declared.level) and (charm.cures or harms):
            targets = set(declared.targets)
    elif harms and area and area.save and area.save.damage:
        targets = set(encounter.by_id)
    targets -= {who for old in _changes(encounter) if old.spell == casting.id for who in old.who}
    return all(who in targets and is_reached(casting, encounter.by_id[who]) for who in intent.who)
