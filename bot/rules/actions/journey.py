"""The party leaves one map, and arrives on another."""

from collections.abc import Container, Iterator, Mapping, Sequence

from bot.rules.actions.groups import in_file
from bot.rules.actions.holding import borne_by, released
from bot.rules.actions.marching import UNSAFE
from bot.rules.actions.trials import held_as, traps_in
from bot.rules.actions.wayfinding import Ways
from bot.rules.areas.aiming import covering
from bot.rules.engine.inputs import Dice
from bot.rules.model.area import Aim
from bot.rules.model.board import ROCK, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.grid import Space, Square
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import PARTY
from bot.rules.model.storey import Landing
from bot.rules.position.occupancy import in_the_way, settle
from bot.rules.position.placement import standing_room
from bot.rules.position.view import enforced
from bot.rules.refusal import Refusal
from bot.rules.turns.order import newcomer
from bot.rules.words import fold

_HURTFUL = (Question.ATTACK, Question.HIT, Question.SAVE, Question.FALL)
_FOR_THE_GM = (Question.CUT, Question.CANCEL, Question.PUSH)


def travellers(fight: Encounter) -> list[Creature]:
    """The party and every player's creature, with whatever they ride or carry."""
    members = {
        creature.id
        for creature in fight.creatures
        if creature.owner or (creature.side == PARTY and not creature.dead)
    }
    mounts = {c.riding.mount for c in fight.creatures if c.riding and c.id in members}
    carried = {c.id for c in fight.creatures if c.is_borne and c.holder in members}
    return [c for c in fight.creatures if c.id in members | mounts | carried]


def unsettled(fight: Encounter) -> list[ActionRecord]:
    """The records with an open question whose answer could hurt or move a traveller."""
    ids = {creature.id for creature in travellers(fight)}

    def could_hurt(record: ActionRecord) -> bool:
        asked = {p.question for p in record.open_prompts if not p.has_lapsed(fight.round)}
        return not asked.isdisjoint(_HURTFUL + _FOR_THE_GM) and any(map(record.involves, ids))

    return list(filter(could_hurt, fight.records))


def party_packed(fight: Encounter) -> Encounter:
    """Only the travellers, in round 1, free of whatever held them on this map."""
    ids = {creature.id for creature in travellers(fight)}
    areas = [
        area.from_round_1(fight.round)
        for storey in fight.storeys_by_id
        for area in fight.on(storey).areas
        if area.follows in ids and not area.innate
    ]
    for held in (c for c in fight.creatures if c.holder and not (c.is_borne and c.holder in ids)):
        there = fight.with_focus_on(fight.by_id[held.id])
        fight = released(there, there.by_id[held.id])

    def packed(creature: Creature) -> Creature:
        for bond in filter(None, held_as(fight.with_focus_on(creature), creature)):
            creature = creature.with_condition(bond, False)
        effects = [each.from_round_1(fight.round) for each in creature.enchantments]
        afoot = {"away": 0, "height": 0, "floor": 0, "underground": False, "clinging": False}
        return creature.but(
            **afoot, squeezed=None, held_by=(), initiative=None, enchantments=effects
        )

    party = [packed(creature) for creature in fight.creatures if creature.id in ids]
    march = [who for who in fight.march if who in ids]
    return Encounter(board=fight.board, creatures=tuple(party), areas=tuple(areas), march=march)


def arrival_square(fight: Encounter) -> Square:
    """The map's entrance, or else the open floor that is nearest to its middle."""
    board = fight.board
    if board.entrance:
        return board.entrance
    middle = Space(board.width // 2, board.height // 2)
    floor = [at for at in board.area.squares if not board.terrain(at) & (ROCK | Terrain.PIT)]
    if not floor:
        raise Refusal("That map has no floor for the party to stand on.")
    return min(floor, key=lambda at: (fight.fog.covers(Space(*at)), max(middle.gaps(Space(*at)))))


def arrived(
    fight: Encounter, party: Encounter, at: Square, own_places: Mapping[str, Landing], dice: Dice
) -> Encounter:
    """The fight with a packed party on the floor round a square of the storey in focus, its leader
    nearest. Those whose folded names have `own_places` go there instead."""
    if fight.board.terrain(at) & ROCK:
        raise Refusal(f"{at} is solid on that map. Give a square of floor in at.")

    def place_of(creature: Creature) -> Landing:
        bearer = (
            party.by_id[creature.riding.mount] if creature.riding else party.holder_of(creature)
        )
        usual = Landing(fight.storey, at)
        return place_of(bearer) if bearer else own_places.get(fold(creature.name), usual)

    after, places = fight, {creature.id: place_of(creature) for creature in party.creatures}
    for storey in dict.fromkeys(place.storey for place in places.values()):
        squares = {who: place.at for who, place in places.items() if place.storey == storey}
        group = party.but(
            creatures=[party.by_id[who] for who in squares],
            areas=[area for area in party.areas if area.follows in squares],
            march=[who for who in party.march if who in squares],
        )
        after = _placed(after.on(storey), group, squares, own_places, dice)
    ids = {creature.name: creature.id for creature in after.creatures}
    return after.on(fight.storey).but(march=[ids[party.by_id[who].name] for who in party.march])


def _placed(
    fight: Encounter,
    party: Encounter,
    squares: Mapping[int, Square],
    own: Container[str],
    dice: Dice,
) -> Encounter:
    walkers = [c for c in party.creatures if not (c.riding or c.is_borne)]
    riders_first = [party.by_id[who].riding or (who,) for who in party.march]
    order = in_file(party.but(march=[seat[0] for seat in riders_first]), walkers, None)
    ground = enforced(fight)
    for creature in order:
        if not (
            space := next(
                _room(fight, ground, creature, squares[creature.id], fold(creature.name) in own),
                None,
            )
        ):
            raise Refusal(f"That map has no room for {creature.name}. Choose another square in at.")
        party = party.with_creatures(placed := creature.moved_to(space))
        ground = ground.joined_by(placed)
    for creature in party.creatures:
        if creature.riding:
            party = party.with_creatures(
                creature.moved_to(party.by_id[creature.riding.mount].footprint)
            )
    for creature in party.creatures:
        if holder := party.holder_of(creature):
            party = party.with_creatures(borne_by(creature, holder))
    return _joined(fight, party, dice)


def _room(
    fight: Encounter, ground: Encounter, creature: Creature, at: Square, exactly: bool
) -> Iterator[Space]:
    """Safe floor that can be walked to from a square comes before any other."""
    ways, traps = Ways(ground.board, creature.but(at=at)), traps_in(fight)

    def is_safe(space: Space) -> bool:
        risky = ground.board.terrain_under(space) & UNSAFE or any(t.catches(space) for t in traps)
        return not risky

    def is_near(space: Space) -> bool:
        return ways.lead_to(space.square) and is_safe(space)

    walker = creature.but(id=0)
    own = settle(ground.board, walker, at) if exactly else None
    if own and not in_the_way(ground, walker, own):
        yield own
    for allowed in (is_near, is_safe):
        yield from standing_room(ground, walker, at, allowed)


def _joined(fight: Encounter, party: Encounter, dice: Dice) -> Encounter:
    """Its effects have as long to go as they had, whatever round it is there."""
    past = fight.round - 1
    creatures = [
        newcomer(fight, creature, dice).but(
            enchantments=[e.but(ends=e.ends and e.ends + past) for e in creature.enchantments]
        )
        for creature in party.creatures
    ]
    areas = [
        covering(fight, area.but(aim=Aim(source=party.by_id[area.follows or 0].footprint)))
        for area in party.areas
    ]
    areas = [area.but(ends=area.ends and area.ends + past) for area in areas]
    after = fight.joined_from(party.but(board=fight.board, creatures=creatures, areas=areas))
    stood_on = (square for creature in creatures for square in creature.footprint.squares)
    return after if after.sight else after.but(fog=after.fog.with_squares(stood_on, covered=False))


def as_their_old_selves(fight: Encounter, was: Encounter, selves: Sequence[Creature]) -> Encounter:
    """Those who have come back to a map have their turns in it, and no second try at a search."""
    now = {fold(creature.name): creature for creature in fight.creatures}
    back = {old.id: now[fold(old.name)] for old in selves if fold(old.name) in now}
    ids = {c.id: c.id for c in fight.creatures} | {old: new.id for old, new in back.items()}

    def mapped(group: Sequence[int]) -> tuple[int, ...]:
        return tuple(ids[who] for who in group if who in ids)

    tries = (entry.split(" ", 1) for entry in fight.searched)
    fight = fight.but(searched=[f"{ids.get(int(who), who)} {thing}" for who, thing in tries])
    if fight.order is Order.FREE:
        return fight
    olds = ((was.by_id[old], new) for old, new in back.items())
    return fight.with_creatures(
        *(new.but(initiative=old.initiative, turn=old.turn) for old, new in olds)
    ).but(
        acting=mapped(was.acting),
        paused=tuple(filter(None, map(mapped, was.paused))),
        lineup=[place._replace(who=ids[place.who]) for place in was.lineup if place.who in ids],
    )
