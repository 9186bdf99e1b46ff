"""The party leaves one map, and arrives on another."""

from collections.abc import Iterator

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
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, Square
from bot.rules.model.sheet import PARTY
from bot.rules.position.placement import standing_room
from bot.rules.position.view import enforced
from bot.rules.refusal import Refusal
from bot.rules.turns.order import newcomer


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


def arrived(fight: Encounter, party: Encounter, at: Square, dice: Dice) -> Encounter:
    """The fight with a packed party on the floor round a square, its leader nearest."""
    if fight.board.terrain(at) & ROCK:
        raise Refusal(f"{at} is solid on that map. Give a square of floor in at.")
    walkers = [c for c in party.creatures if not (c.riding or c.is_borne)]
    riders_first = [party.by_id[who].riding or (who,) for who in party.march]
    order = in_file(party.but(march=[seat[0] for seat in riders_first]), walkers, None)
    ground = enforced(fight)
    for creature in order:
        if not (space := next(_room(fight, ground, creature, at), None)):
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


def _room(fight: Encounter, ground: Encounter, creature: Creature, at: Square) -> Iterator[Space]:
    """Safe floor that can be walked to from a square comes before any other."""
    ways, traps = Ways(ground.board, creature.but(at=at)), traps_in(fight)

    def is_safe(space: Space) -> bool:
        risky = ground.board.terrain_under(space) & UNSAFE or any(t.catches(space) for t in traps)
        return not risky

    def is_near(space: Space) -> bool:
        return ways.lead_to(space.square) and is_safe(space)

    walker = creature.but(id=0)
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
    ids = {creature.id: n for n, creature in enumerate(creatures, fight.next_id)}
    after = fight.joined_from(party.but(board=fight.board, creatures=creatures, areas=areas))
    stood_on = (square for creature in creatures for square in creature.footprint.squares)
    return after.but(
        march=[ids[who] for who in party.march],
        fog=after.fog if after.sight else after.fog.with_squares(stood_on, covered=False),
    )
