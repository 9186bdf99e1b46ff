"""What may be seen. A `View` is built from the lists here, and presenters accept nothing else."""

from collections.abc import Collection, Iterable, Iterator

from bot.rules.areas.glimpses import glimpsed, in_the_open
from bot.rules.areas.overlay import overlaid
from bot.rules.model.area import Aim, Area, AreaEffect, levels_of, runs_of
from bot.rules.model.board import EDGE_CODES, Board, EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, S, Situation
from bot.rules.model.fog import Fog, as_explored, lay_fog
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import MAX_FEET, PARTY
from bot.rules.model.storey import Landing, Stairs, Storey
from bot.rules.model.turn import Turn
from bot.rules.position.flanking import can_be_flanked
from bot.rules.position.lookout import is_lookout
from bot.rules.position.senses import finds_the_invisible
from bot.rules.position.stairwells import beyond_the_stairs, face_to_face, stairs_under, stands_on
from bot.rules.position.vision import eyes_of, veiling
from bot.rules.position.witnessing import Witness, the_one, witnessed

PLAIN_TO_SEE = (
    *("id", "name", "owner", "side", "portrait", "hidden", "initiative", "conditions", "held_by"),
    *("at", "away", "height", "floor", "underground", "clinging", "squeezed", "riding", "holder"),
    *("size", "space", "quadruped", "reach", "inner_reaches", "reach_weapon", "close_weapon"),
    *("swarm", "unflankable", "untrippable", "light", "only_shoots"),
)
"""The fields of a foe in sight that players know. Every other field is left at its default."""
PLAIN_OF_TURN = ("game", "number", "round", "done", "flat_footed", "owed", "charged", "stance")
PLAIN_OF_FIGHT = (
    *("name", "rules", "fog", "gms", "draft", "ended", "open_figures", "table_dice"),
    *("round", "order", "stamp", "sight", "exploring", "seen", "storey"),
)


class View(Situation):
    """A fight as one person, or the whole table, may see it."""

    user: int | None = None
    """None is the whole table."""
    gm: bool = False
    ground: Board | None = None
    """What `board` would be without the areas, which are laid over that for rulings."""

    def knows(self, creature: Creature) -> bool:
        """Whether a creature's figures are in this view. If not, they are blank."""
        return self.gm or figures_open(self, creature)

    def controllers(self, creature_id: int | None) -> tuple[int, ...]:
        """Those who answer for a creature: its owner, or else the GMs."""
        creature = self.by_id.get(creature_id or 0)
        return (creature.owner,) if creature and creature.owner else self.gms


def figures_open(fight: Situation, creature: Creature) -> bool:
    """Whether players may know a creature's speed, bonuses and defenses."""
    return fight.open_figures or creature.owner is not None or creature.side == PARTY


def player_sides(fight: Situation, user: int) -> set[str]:
    """The sides on which a player runs a creature."""
    return {creature.side for creature in fight.creatures if creature.owner == user}


def sees(fight: Situation, creature: Creature, user: int | None = None) -> bool:
    """Whether a player, or for None the whole table, knows that a creature is there."""
    if user is not None and creature.owner == user:
        return True
    looks = creature.owner is not None or (fight.sight and creature.side == PARTY)
    placed = looks or creature.id in fight.felt or is_in_the_open(fight, creature)
    return placed and would_be_seen(fight, creature, user)


def is_in_the_open(fight: Situation, creature: Creature) -> bool:
    """Whether its place is in sight, if only from the other end of some stairs."""
    space = creature.footprint
    if not fight.veil_over(creature).covers(space):
        return True
    looking = (c for c in fight.creatures if is_lookout(c) and not eyes_of(c).blind)
    on_stairs = bool(fight.stairs and stairs_under(fight, space))
    return on_stairs and any(face_to_face(fight, space, lookout.footprint) for lookout in looking)


def would_be_seen(fight: Situation, creature: Creature, user: int | None = None) -> bool:
    """The same, on ground that is in sight."""
    if creature.hidden:
        return False
    if not creature.invisible or creature.id in fight.felt or is_found(fight, creature):
        return True
    if user is not None and creature.side in player_sides(fight, user):
        return True
    # The table is the party, unless a player is known to be on some other side.
    rivals = (c for c in fight.creatures if c.owner and c.side != PARTY and not c.unseen)
    return creature.side == PARTY and not any(rivals)


def is_found(fight: Situation, invisible: Creature) -> bool:
    """Whether some special sense of one of the table's own creatures shows where another is."""
    if invisible.away and isinstance(fight, Encounter):
        fight, invisible = fight.with_focus_on(invisible), invisible.but(away=0)
    lookouts = (c for c in fight.here if is_lookout(c) and c.side != invisible.side)
    return any(finds_the_invisible(fight.board, lookout, invisible) for lookout in lookouts)


def area_seen(fight: Situation, area: Area, user: int | None = None) -> Area | None:
    """As much of an area as a player, or for None the whole table, sees or remembers."""
    return _area_known(fight, area, fight.memory.area(area.id), fight.veil, user)


def areas_known(fight: Situation, user: int | None = None, veil: Fog | None = None) -> list[Area]:
    """All the areas that are seen outside a `veil`, or remembered, in the order of learning."""
    if not (fight.areas or fight.memory.areas):
        return []
    true = {area.id: area for area in fight.areas}
    remembered = {area.id: area for area in fight.memory.areas}
    veil = fight.veil if veil is None else veil
    known = (
        _area_known(fight, true.get(each), remembered.get(each), veil, user)
        for each in remembered | true
    )
    return list(filter(None, known))


def _area_known(
    fight: Situation, area: Area | None, remembered: Area | None, veil: Fog, user: int | None
) -> Area | None:
    def in_sight(who: int | None) -> bool:
        return who in fight.by_id and sees(fight, fight.by_id[who], user)

    if area and area.follows and not in_sight(area.follows):
        # A cloud that hides its bearer casts a shadow, so it is drawn, as one that lies there.
        drawn = area in veiling(fight)
        area, remembered = area.but(follows=None, aim=Aim()) if drawn else None, None
    if area and area.hidden:
        area = _as_it_was_felt(area) if area.sprung else None
    elif area and area.found:
        area = area.but(find=None, disarm=None)
    if fight.sight and not _is_the_partys(fight, area or remembered):
        area = glimpsed(area, None if area and area.follows else remembered, veil)
    if not (area and (runs := in_the_open(area.runs, fight.fog))):
        return None
    if area.tested:
        area = area.but(tested=tuple(filter(in_sight, area.tested)))
    if area.maker and not in_sight(area.maker):
        area = area.but(maker=None, aim=Aim() if area.aim.source and not area.follows else area.aim)
    if (start := area.aim.start) and not area.follows and fight.fog.covers(start):
        area = area.but(aim=Aim())
    return area if runs == area.runs else area.but(runs=runs)


def _as_it_was_felt(trap: Area) -> Area:
    """Where something has happened. Only the GM can say what."""
    runs = runs_of({at: z for at, z in levels_of(trap.runs).items() if at in trap.sprung})
    return Area(id=trap.id, name="Danger", effects=(AreaEffect.HAZARD,), runs=runs)


def _is_the_partys(fight: Situation, area: Area | None) -> bool:
    """The party needs no eyes to know where an area is that it has made, or carries."""
    ids = (area.maker, area.follows) if area else ()
    return any(is_lookout(fight.by_id[who]) for who in ids if who in fight.by_id)


def known_ground(encounter: Encounter) -> Board:
    """The board as players last saw it."""
    return as_explored(encounter.memory.laid_on(encounter.board), encounter.fog, encounter.sight)


def enforced(fight: S) -> S:
    """The truth with its areas laid over its board, for a ruling. It is never to be stored."""
    return fight.but(board=overlaid(fight.board, fight.areas)) if fight.areas else fight


def on_true_ground(known: View, encounter: Encounter) -> View:
    """A view with the ground and the areas that lie under fog, and the secret doors."""
    board, areas = encounter.board, tuple(area for area in encounter.areas if not area.hidden)
    return known.but(board=overlaid(board, areas), ground=board, areas=areas)


def with_secret_doors(known: View, encounter: Encounter) -> View:
    """A view in which one of the GM's own creatures can find a secret door, to open it."""
    doors = dict(encounter.board.edges(EDGE_CODES[EdgeKind.SECRET_DOOR]))
    board = known.board.with_edges(doors).but(separate_doors=encounter.board.separate_doors)
    return known.but(board=board) if doors else known


def view(encounter: Encounter, user: int | None = None) -> View:
    """What a user may see. None is the whole table: anything public is worked out from that."""
    if user not in encounter.views:
        encounter.views[user] = (
            gm_view(encounter, user) if user in encounter.gms else _discovered(encounter, user)
        )
    seen = encounter.views[user]
    assert isinstance(seen, View)
    return seen


def view_on(encounter: Encounter, storey: int, user: int | None = None) -> View:
    """The same with another storey in focus, if the user knows of that."""
    known = storey in view(encounter, user).storeys_by_id
    return view(encounter.on(storey) if known else encounter, user)


def gm_view(encounter: Encounter, user: int | None = None) -> View:
    fields = {name: getattr(encounter, name) for name in Situation.model_fields}
    fields["creatures"] = tuple(c for c in encounter.creatures if not c.has_vanished)
    if unknown := encounter.memory.false_rock:
        in_sight = encounter.seen.squares.with_squares(unknown, covered=False)
        fields["fog"] = encounter.fog.with_squares(unknown)
        fields["seen"] = encounter.seen.but(squares=in_sight)
    ground = lay_fog(encounter.board, fields["fog"])
    fields["board"] = overlaid(ground, encounter.areas)
    return View(**fields, ground=ground, user=user, gm=True)


def _discovered(encounter: Encounter, user: int | None) -> View:
    in_sight = {
        creature.id: creature for creature in encounter.creatures if sees(encounter, creature, user)
    }
    with_figures = {who: figures_open(encounter, c) for who, c in in_sight.items()}
    known = frozenset(filter(with_figures.get, in_sight))
    own = frozenset(who for who in known if user is not None and in_sight[who].owner == user)
    witness = the_one(Witness(frozenset(in_sight), known, own))
    records = [
        _record_seen(encounter, record, witness)
        for record in encounter.records
        if not record.secret or (record.who in own and not record.fogged)
    ]
    if secret := {storey.id for storey in encounter.storeys if storey.is_secret}:
        records = [beyond_the_stairs(r) if r.storey in secret else r for r in records]
    feet = dict.fromkeys(in_sight, 0)
    for record in records:
        mover = record.steps and in_sight.get(record.who)
        if mover and record.before.number == mover.turn.number:
            feet[record.who] += record.feet
    ground = known_ground(encounter)
    areas = tuple(areas_known(encounter, user))
    return View(
        **{name: getattr(encounter, name) for name in PLAIN_OF_FIGHT},
        board=overlaid(ground, areas),
        ground=ground,
        areas=areas,
        creatures=tuple(
            map(_creature_seen, in_sight.values(), feet.values(), with_figures.values())
        ),
        acting=tuple(who for who in encounter.acting if who in in_sight),
        records=tuple(records),
        lineup=tuple(place for place in encounter.lineup if place.who in in_sight),
        march=tuple(who for who in encounter.march if who in in_sight),
        storeys=[Storey(id=s.id, name=s.name) for s in encounter.storeys if not s.is_secret],
        stairs=list(_stairs_known(encounter, in_sight.values())),
        user=user,
    )


def _stairs_known(encounter: Encounter, in_sight: Collection[Creature]) -> Iterator[Stairs]:
    """Those with an end that is known. Where the other is not, it is given the same square."""

    def is_known(end: Landing) -> bool:
        layers = encounter.storeys_by_id[end.storey].layers or encounter
        unexplored = layers.fog.covers(Space(*end.at)) or end.at in layers.memory.false_rock
        return not unexplored or any(stands_on(encounter, c.footprint, end) for c in in_sight)

    for stairs in encounter.stairs:
        match list(filter(is_known, stairs)):
            case [_, _]:
                yield stairs
            case [near]:
                far = stairs.far if near == stairs.near else stairs.near
                yield Stairs(near, far._replace(at=near.at))


def _creature_seen(creature: Creature, feet_seen: int, with_figures: bool) -> Creature:
    if with_figures:
        turn = creature.turn
        as_it_is = creature.owner is not None or turn.feet == feet_seen
        return creature if as_it_is else creature.but(turn=turn.but(feet=feet_seen))
    if feet_seen not in (forms := creature.outward_forms):
        turn = creature.turn
        fields = {name: getattr(creature, name) for name in PLAIN_TO_SEE}
        # Those who try to flank it find this out at once, and a wrong +2 would be a wrong ruling.
        fields["unflankable"] = not can_be_flanked(creature)
        fields["looks"] = creature.health
        fields["darkvision"] = MAX_FEET  # A plan takes every foe to see in the dark.
        outward_turn = Turn(
            **{name: getattr(turn, name) for name in PLAIN_OF_TURN},
            feet=feet_seen,
            action=turn.action if feet_seen else None,
        )
        # Through `but`, so that what is kept has no set of the fields that were given.
        forms[feet_seen] = Creature(**fields, speed=0).but(turn=outward_turn)
    return forms[feet_seen]


def _record_seen(encounter: Encounter, record: ActionRecord, witness: Witness) -> ActionRecord:
    """A record as it was witnessed, and without the places that are out of sight now."""
    seen = witnessed(record, witness)
    if not (record.made_from or record.area):
        return seen
    there = encounter.on(record.storey)
    if record.made_from and there.veil.touches(record.made_from):
        seen = seen.but(made_from=None)
    return seen.but(area=area_seen(there, record.area)) if record.area else seen


def known_to(encounter: Encounter, creature: Creature, aims: Iterable[Space] = ()) -> View:
    """What is known where a creature's place or route is worked out, with its own figures added.

    For one that the table may see, that is the table's view, even if a GM runs it: a route that
    bent round a secret would give the secret away. A GM's creature that starts in fog or `aims`
    into it also has the ground there, and if it does both, the creatures there.
    """
    if creature.owner is not None and creature.owner not in encounter.gms:
        known = view(encounter, None if sees(encounter, creature) else creature.owner)
    elif creature.unseen and not sees(encounter, creature):
        known = on_true_ground(gm_view(encounter), encounter)
    else:
        known, fog = view(encounter), encounter.veil
        if encounter.sight and creature.side == PARTY:
            fog = Fog()
        starts = fog.covers(creature.footprint)
        ends = [fog.covers(Space(*square)) for space in aims for square in space.squares]
        if starts or fog.touches(creature.footprint) or (any(ends) and creature.side != PARTY):
            known = on_true_ground(known, encounter)
        if starts and all(ends):
            known = known.with_creatures(*(c for c in encounter.here if fog.covers(c.footprint)))
    if rider := encounter.rider_of(creature):  # Its feats bear on the move.
        known = known.with_creatures(rider) if rider.id in known.by_id else known
    return with_the_unready(known.with_creatures(creature), creature)


def with_the_unready(fight: S, creature: Creature) -> S:
    """A fight in which those whom a creature's turn caught flat-footed still are, as against it."""
    caught = [fight.by_id[who] for who in creature.turn.catches if who in fight.by_id]
    unready = (other.but(turn=other.turn.but(flat_footed=True)) for other in caught)
    return fight.with_creatures(*unready) if caught else fight
