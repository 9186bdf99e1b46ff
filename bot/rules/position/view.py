"""What may be seen. A `View` is built from the lists here, and presenters accept nothing else."""

from collections.abc import Collection, Iterable, Iterator

from bot.rules.areas.glimpses import glimpsed, in_the_open
from bot.rules.areas.overlay import overlaid
from bot.rules.model.area import Aim, Area, AreaEffect, Trial, levels_of, runs_of
from bot.rules.model.board import EDGE_CODES, Board, EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, S, Situation
from bot.rules.model.fog import Fog, as_explored, lay_fog
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord, Check
from bot.rules.model.sheet import MAX_FEET, PARTY
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.storey import Landing, Stairs, Storey
from bot.rules.model.strike import Roll, Strike
from bot.rules.model.stunts import NO_WAIVERS
from bot.rules.model.turn import Turn
from bot.rules.model.workings import Challenge
from bot.rules.position.flanking import can_be_flanked
from bot.rules.position.lookout import is_lookout
from bot.rules.position.senses import finds_the_invisible
from bot.rules.position.stairwells import beyond_the_stairs, face_to_face, stairs_under, stands_on
from bot.rules.position.vision import eyes_of, veiling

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
    own = {value.id for value in in_sight.values() if user is not None and value.owner == user}
    records = [
        _record_seen(encounter, record, in_sight, own)
        for record in encounter.records
        if not record.secret or (record.who in own and not record.fogged)
    ]
    if secret := {storey.id for storey in encounter.storeys if storey.is_secret}:
        records = [beyond_the_stairs(r) if r.storey in secret else r for r in records]
    feet = dict.fromkeys(in_sight, 0)
    for record in records:
        if record.who in in_sight and record.before.number == in_sight[record.who].turn.number:
            feet[record.who] += record.feet
    ground = known_ground(encounter)
    areas = tuple(areas_known(encounter, user))
    return View(
        **{name: getattr(encounter, name) for name in PLAIN_OF_FIGHT},
        board=overlaid(ground, areas),
        ground=ground,
        areas=areas,
        creatures=tuple(_creature_seen(encounter, c, feet[c.id]) for c in in_sight.values()),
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


def _creature_seen(encounter: Encounter, creature: Creature, feet_seen: int) -> Creature:
    turn = creature.turn
    if creature.owner is not None:
        return creature
    if figures_open(encounter, creature):
        return creature if turn.feet == feet_seen else creature.but(turn=turn.but(feet=feet_seen))
    if feet_seen not in creature.outward_forms:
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
        creature.outward_forms[feet_seen] = Creature(**fields, speed=0).but(turn=outward_turn)
    return creature.outward_forms[feet_seen]


def _record_seen(
    encounter: Encounter, record: ActionRecord, in_sight: dict[int, Creature], own: set[int]
) -> ActionRecord:
    """A record without its unseen attackers, its steps under fog, and the foes' figures."""
    parts = record.prompts, record.checks, record.companions, record.trials, record.fogged
    if not (
        any(parts)
        or record.attacks
        or record.strikes
        or record.area
        or record.waivers != NO_WAIVERS
    ):
        return record

    def knows(who: int | None) -> bool:
        return who in in_sight and figures_open(encounter, in_sight[who])

    def check_seen(check: Check) -> Check:
        check = check if knows(record.who) else check.but(die=None)
        if check.against is not None and check.against not in in_sight:
            return check.but(formula=Challenge.UNSEEN_CREATURE)
        learnt = check.against is None or check.total is not None or knows(check.against)
        return check if learnt else check.but(dc=None)

    def strike_seen(strike: Strike) -> Strike:
        strike = strike if knows(strike.by) else strike.without_attackers_figures()
        return strike if knows(strike.target) else strike.without_targets_figures()

    def trial_seen(trial: Trial) -> Trial:
        return (
            trial.but(roll=Roll(trial.roll.total))
            if trial.roll and not knows(record.who)
            else trial
        )

    # A secret attack is known only to the player who runs the unseen attacker.
    theirs = {a.prompt for a in record.attacks if a.by in own and a.steps[0] not in record.fogged}
    theirs |= {trial.prompt for trial in record.trials if record.who in own}
    prompts = {p.id: p for p in record.prompts if not p.secret or p.id in theirs}
    strikes = [s for s in record.strikes if not s.opportunity or s.opportunity in prompts]
    prompts |= {p.id: p for p in record.prompts if any(p.id == s.prompt for s in strikes)}
    made_from = record.made_from
    if made_from or record.area:
        encounter = encounter.on(record.storey)
    seen = record.but(
        balked=None,
        made_from=None if made_from and encounter.veil.touches(made_from) else made_from,
        prompts=tuple(prompts.values()),
        attacks=tuple(attack for attack in record.attacks if attack.prompt in prompts),
        checks=tuple(map(check_seen, record.checks)),
        companions=tuple(track for track in record.companions if track.who in in_sight),
        blocked=record.stop,
        area=record.area and area_seen(encounter, record.area),
        trials=tuple(trial_seen(t) for t in record.trials if t.step not in record.fogged),
        strikes=tuple(map(strike_seen, strikes)),
        blows_left=record.blows_left if knows(record.who) else (),
        adjustments=record.adjustments if knows(record.who) else (0, ()),
        leap=None if record.fogged else record.leap,
        waivers=record.waivers.among(in_sight),
    )
    return _out_of_the_fog(seen) if record.fogged else seen


def _out_of_the_fog(record: ActionRecord) -> ActionRecord:
    """Each step under fog stays on the nearest space in the open, and has no cost or check."""
    uncovered = [i for i in range(len(record.spaces)) if i not in record.fogged]
    nearest = [
        record.spaces[min(uncovered, key=lambda seen: abs(seen - i))]
        for i in range(len(record.spaces))
    ]
    stop = record.stop
    unseen = {check.prompt for check in record.checks if check.step + 1 in record.fogged}
    return record.but(
        prompts=tuple(prompt for prompt in record.live_prompts if prompt.id not in unseen),
        start=nearest[0],
        steps=tuple(
            step._replace(space=space, feet=0, causes=())
            for step, space in zip(record.steps, nearest[1:], strict=True)
        ),
        attacks=tuple(attack.but(check=None) for attack in record.standing_attacks),
        checks=tuple(check for check in record.checks if check.step + 1 not in record.fogged),
        blocked=Stop(stop.step, Cause.ANSWER) if stop and stop.step in record.fogged else stop,
    )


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
