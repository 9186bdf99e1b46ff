"""Picking the route for a request. The validator judges it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from bot.rules.declined import Declined, Why
from bot.rules.games.purse import Legs
from bot.rules.model.actions import Action, Takes
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Level, Space, Square, sign
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.traits import Mode
from bot.rules.model.workings import Stance
from bot.rules.movement.fear import approached, too_afraid
from bot.rules.movement.ledges import fit_route_to_floors
from bot.rules.movement.legality import price_steps, validate
from bot.rules.movement.packing import BURIED, node_of, space_of
from bot.rules.movement.permits import (
    actions_left,
    allowance,
    check_mode,
    check_turn,
    has_its_standard_action,
)
from bot.rules.movement.request import Request
from bot.rules.movement.run_and_charge import (
    HALF,
    charge_ends,
    check_charge_is_clear,
    lane,
    straight_line,
    stray_allowed,
)
from bot.rules.movement.search import Found, Goal, RouteLimits, best_route
from bot.rules.movement.stands import (
    attack_spaces,
    nearest_first,
    squeezed_attack_spaces,
    squeezes_around,
)
from bot.rules.movement.step import Mover
from bot.rules.movement.work import OutOfWork, Work
from bot.rules.position.flanking import flanking_spaces
from bot.rules.position.heights import at_height, on_floor
from bot.rules.position.occupancy import must_squeeze, settle
from bot.rules.position.threats import covered
from bot.rules.refusal import Code, Forbidden, Refusal

_MOST_TRIED_FOR_COVER = 24


class Router:
    """Finds the spaces of one request. A route that is illegal is left for the validator."""

    def __init__(self, mover: Mover, request: Request, overruled: bool, work: Work) -> None:
        self.mover, self.request, self.overruled, self.work = mover, request, overruled, work
        self.creature, self.start = mover.creature, mover.creature.footprint
        self.capped = False
        self.level = mover.level_after(self.start.level)
        """The level at which the move is to end."""
        if request.height is not None:
            if request.height and mover.mode not in (Mode.FLY, Mode.CLIMB):
                raise Forbidden(Code.CANNOT_RISE, self.creature.name)
            floor = self.start.level.floor
            self.level = Level(floor + request.height // FEET, False, floor)
        row, by_the_leg = mover.row, mover.game.purse.legs is not Legs.OPEN
        self.terms = RouteLimits(
            limit=self._limit(),
            count_actions=row.takes is Takes.FEET and by_the_leg and not row.second_action_agreed,
            must_cross=row.meets_enemy,
            smooth=row.only_shifts,
        )

    def _limit(self) -> int | None:
        """The most ticks that a route could take. A Shift saves at most a dear diagonal's."""
        mover, creature = self.mover, self.creature
        if (legs := allowance(creature, mover.action)) is None:
            return None
        if not mover.row.shifts or mover.encounter.exploring:
            return mover.limit(legs)
        saved = 2 * FEET * max(mover.paces, default=1)
        return max(
            mover.limit(allowance(creature, mover.action, keeping=shifts) or 0) + shifts * saved
            for shifts in range(actions_left(creature) + 1)
        )

    def sparing(self, foe: Creature) -> "Router":
        """The router for the same request, when one enemy will have no attack."""
        mover, waivers = self.mover, self.mover.waivers.but(foe=foe.id)
        spared = self.work.mover(mover.encounter, self.creature, mover.action, mover.mode, waivers)
        return Router(spared, self.request, self.overruled, self.work)

    def is_free(self, space: Space) -> bool:
        """Whether nobody keeps the mover from stopping in a space."""
        return self.mover.can_stop(node_of(space))

    def route_onward(self, origin: Space, goal: Goal) -> list[Space] | None:
        """The best way for one part of a longer route, whatever the other parts cost."""
        if goal.holds(node := node_of(origin)):
            return []
        terms = self.terms._replace(towards=(goal.level or self.level).z, count_actions=False)
        with suppress(OutOfWork):
            found = best_route(self.mover, [goal], terms, self.work, node)
            return found and _spaces(found)
        return None

    def fit_to_floors(self, route: Sequence[Space], start: Space | None = None) -> Sequence[Space]:
        """The route with the steps up and down that its floors ask for."""
        if not self.mover.ledges:
            return route
        board = self.mover.encounter.board
        return fit_route_to_floors(board, self.mover.mode, start or self.start, route)

    def level_at(self, square: Square) -> Level:
        """The level at which a move to a square ends."""
        mover, board, height = self.mover, self.mover.encounter.board, self.request.height
        low = on_floor(board, self._at(square, self.level))
        if height is not None:
            return low.level._replace(z=low.z + height // FEET)
        if mover.on_foot or low.buried or (mover.mode is Mode.CLIMB and not self.start.above):
            return low.level
        kept = at_height(board, low, self.start.z)
        holds = mover.mode is Mode.FLY or not mover.sites[node_of(kept)].block
        return kept.level if holds else low.level

    def _towards_its_level(self, terms: RouteLimits) -> RouteLimits:
        under = self.mover.mode is Mode.BURROW and self.level.buried
        return terms._replace(towards=self.level.z, allows=_stays_under if under else None)

    def _search(self, goals: Sequence[Goal], terms: RouteLimits) -> Found | None:
        """The best route that the turn can pay for."""
        try:
            return best_route(self.mover, goals, terms, self.work)
        except OutOfWork:
            self.capped = True
        if terms.worst != RouteLimits().worst:  # A route is known, and a careless one may be worse.
            return None
        for cruder in (terms.careless(), terms.hasty(), terms.careless().hasty()):
            with suppress(OutOfWork):
                return best_route(self.mover, goals, cruder, self.work)
        return None

    def _search_within_turn(self, goals: Sequence[Goal], terms: RouteLimits) -> Found | None:
        mover, level = self.mover, self._towards_its_level(terms)
        if mover.row.one_square and len(goals) == 1:
            if max(self.start.gaps(goals[0].box)[:2]) > self.creature.across:
                return None
            start = mover.start  # Not the mover, which keeps the terms, and so would keep itself.
            return self._search(goals, terms._replace(allows=lambda a, _: a == start))
        if mover.mode is not Mode.FLY or mover.row.straight:
            return self._search(goals, level)
        # A careful search in flight is dear, so a careless one first shows that it is worth it.
        if self._search(goals, level.careless()):
            return self._search(goals, level)
        # It may have to rise over roofs or creatures. The second needs a way without them.
        alone = mover.encounter.but(creatures=(self.creature,))
        unhindered = self.work.mover(alone, self.creature, mover.action, mover.mode, mover.waivers)
        with suppress(OutOfWork):
            anyhow = level.careless()._replace(must_cross=False)
            if not (mover.ledges or best_route(unhindered, goals, anyhow, self.work)):
                return None
        heads = (other.footprint.z + other.footprint.tall for other in mover.crowd.others)
        roof = mover.encounter.board.floor_under(mover.encounter.board.area)
        over = terms._replace(top=max(self.start.z, self.level.z, roof, *heads))
        return self._search(goals, over.careless()) and self._search(goals, over)

    def _search_at_any_price(
        self, origin: int, goal: Goal, terms: RouteLimits
    ) -> list[Space] | None:
        """The shortest way, at any price, for the validator to say how far it gets."""
        terms = self._towards_its_level(terms).careless()._replace(limit=None)
        for limits in (terms, terms.hasty()) if self.overruled or self.work.explains else ():
            with suppress(OutOfWork):
                found = best_route(self.mover, [goal], limits, self.work, origin)
                return found and _spaces(found)
        if self.overruled:
            return None
        raise Forbidden(Code.NO_WAY_THIS_TURN, self.creature.name, there=goal.box.square)

    def _at(self, square: Square, level: Level) -> Space:
        return Space(*square, self.creature.across, self.creature.across, level)

    def _step_by_step(self, squares: Sequence[Square]) -> list[Space]:
        """Step by step, rising as early as it can and coming down as late."""
        (z, buried, floor), aim, route = self.mover.level_after(self.start.level), self.level.z, []
        sloping = self.mover.mode is Mode.FLY or (
            self.mover.mode is Mode.CLIMB and self.level.floor == floor
        )
        for index, square in enumerate(squares):
            if sloping and (z < aim or z - aim >= len(squares) - index):
                z += sign(aim - z)
            route.append(self._at(square, Level(z, buried, floor)))
        route = list(self.fit_to_floors(route))
        end = route[-1] if route else self.start
        if end.buried != self.level.buried:
            route.append(end := end._replace(level=end.level._replace(buried=self.level.buried)))
        if end.level.floor != self.level.floor:  # It was aimed at a creature, not at this square.
            return route
        rise = sign(aim - end.z)
        levels = (end.level._replace(z=z + rise) for z in range(end.z, aim, rise or 1))
        return route + [end._replace(level=level) for level in levels]

    def to_squares(self, squares: Sequence[Square] = ()) -> list[Space]:
        """The route by some waypoints to the last of them. By default they are the request's."""
        mover, asked = self.mover, list(squares or self.request.squares)
        if mover.ledges and asked:
            self.level = self.level_at(asked[-1])
        literal = self.request.literal or len(asked) > 1 or mover.row.one_square
        pairs = [(a, b) for a, b in zip([self.start.square, *asked], asked, strict=False) if a != b]
        if not pairs and self.level == self.start.level:
            raise Refusal(f"{self.creature.name} is at {self.start.square} already.")
        neighbours = [literal and max(abs(a.x - b.x), abs(a.y - b.y)) == 1 for a, b in pairs]
        squares = [b for _, b in pairs]
        if all(neighbours) and (pairs or literal or mover.mode is not Mode.FLY):
            return self._step_by_step(squares)
        goals = [Goal.among([b], None, near) for b, near in zip(squares, neighbours, strict=True)]
        if goals and not goals[-1].literal:
            goals[-1] = goals[-1]._replace(level=self.level)
        elif not goals or self.level != self.start.level or mover.mode is Mode.FLY:
            goals.append(Goal.among([asked[-1]], self.level))
        if mover.row.stops_at_enemy or (mover.row.straight and not mover.row.needs_target):
            return self._straight(goals, squares)
        if self.creature.across > 1:  # It may be free to stop there in one shape, and not another.
            terms = self.terms._replace(must_stop=True)
            found = self._search_within_turn(goals, terms) if self._has_room(goals[-1]) else None
        else:
            found = (
                None if self._dead_end(asked[-1]) else self._search_within_turn(goals, self.terms)
            )
        return _spaces(found) if found else self._leg_by_leg(goals)

    def _straight(self, goals: Sequence[Goal], squares: Sequence[Square]) -> list[Space]:
        """A clear route along the line, or else the line itself, for the validator to refuse."""
        if squares and not self.mover.row.stops_at_enemy:
            stray = HALF if self.mover.row.stance is Stance.CHARGING else stray_allowed(self.mover)
            terms = self.terms._replace(
                smooth=True, allows=lane(self.start.square, squares[-1], stray)
            )
            found = self._search(goals, terms) or self._search(goals, terms._replace(limit=None))
            if found:
                return _spaces(found)
        legs = zip([self.start.square, *squares], squares, strict=False)
        return self._step_by_step([square for a, b in legs for square in straight_line(a, b)])

    def _has_room(self, goal: Goal) -> bool:
        """Whether a big creature could stop at a goal's square in any shape."""
        if goal.level is None:
            return True
        whole, board = self._at(goal.box.square, goal.level), self.mover.encounter.board
        narrower = ((whole._replace(w=k), whole._replace(h=k)) for k in range(1, whole.w))
        squeezed = chain.from_iterable(narrower)
        shapes = [
            whole,
            *(shape for shape in squeezed if must_squeeze(board, self.creature, shape)),
        ]
        return any(self.is_free(it) and not self.mover.sites[node_of(it)].block for it in shapes)

    def _dead_end(self, square: Square) -> Forbidden | None:
        """Why no route at all can end at a square, where that is plain from the square itself."""
        mover = self.mover
        level = self.level_at(square) if mover.ledges else self.level
        there = self.creature.moved_to(self._at(square, level))
        space = settle(mover.encounter.board, there, square) or there.footprint
        if feared := approached(mover.shunned, self.start, space):
            return too_afraid(self.creature, feared)
        site = mover.sites[node_of(space)]
        code, closed, other = site.block, site.occupants & mover.crowd.closed, ""
        if closed and not (code or mover.row.tumbles or mover.row.meets_enemy):
            code, other = Code.ENEMY_IN_THE_WAY, mover.crowd.first(closed).name
        if not code:
            return None
        return Forbidden(
            code,
            there.name,
            other=other,
            here=square,
            there=square,
            end=square,
            across=there.across,
        )

    def _leg_by_leg(self, goals: Sequence[Goal]) -> list[Space]:
        """A route that the validator will refuse, unless it is overruled; or the refusal itself."""
        route: list[Space] = []
        for goal in goals:
            here, square = route[-1] if route else self.start, goal.box.square
            level = goal.level or self.mover.level_after(here.level)
            refusal = None if goal.literal else self._dead_end(square)
            if goal.holds(node_of(here)):
                continue
            leg = None
            if not goal.literal and not refusal:
                crosses = self.terms.must_cross and len(goals) == 1 and not self.overruled
                leg = (
                    self._search_at_any_price(node_of(here), goal, self.terms) if crosses else None
                )
                anyhow = self.terms._replace(must_cross=False, smooth=False)
                leg = leg or self._search_at_any_price(node_of(here), goal, anyhow)
            if not (leg or refusal or goal.literal) and self.mover.row.needs_own_speed:
                # If a plain move would get there, its route shows where this one would have to
                # swim or climb.
                scene, mode = self.mover.encounter, self.mover.mode
                plain = self.work.mover(scene, self.creature, Action.MOVE, mode, self.mover.waivers)
                leg = Router(plain, self.request, self.overruled, self.work)._search_at_any_price(
                    node_of(here), goal, self.terms
                )
            if not leg and not goal.literal and not self.overruled:
                raise refusal or self.no_route(square)
            line = straight_line(here.square, square) or [square]
            route += leg or self.fit_to_floors([self._at(spot, level) for spot in line], here)
            route = [
                space_of(step.target) for step in price_steps(self.mover, route, self.overruled)
            ]
        return route

    def no_route(self, there: Square, target: str = "") -> Forbidden:
        """The refusal for a square or a target that no route gets to."""
        if self.mover.shunned:
            return too_afraid(self.creature, self.mover.shunned[0])
        board = self.mover.encounter.board
        return Forbidden(
            Code.NO_ROUTE,
            self.creature.name,
            other=target,
            here=self.start.square,
            there=there,
            ground=Code.FOGGED if board.kinds & Terrain.FOG else None,
            across=self.creature.across,
        )

    def within_reach_of(self, target: Creature) -> list[Space]:
        """The spaces that it could attack from. If no height was named, the nearest that serves."""
        creature, encounter = self.creature, self.mover.encounter
        levels: list[int | None] = [None if self.mover.on_foot else self.level.z]
        if self.request.height is None and not self.mover.on_foot:
            beside = target.footprint.z
            levels += range(self.level.z, beside, sign(beside - self.level.z) or 1)
            levels += (beside, None) if self.mover.ledges else (beside,)
        elif self.mover.ledges and self.mover.on_foot:  # It may cling to the face of a ledge.
            levels += range(self.start.z + 1, target.level.z + 1)
        known = self.mover.answers
        if (squeezes := known.get((squeezes_around, target.id))) is None:
            squeezes = squeezes_around(encounter.board, creature, target)
            known[squeezes_around, target.id] = squeezes
        for z in dict.fromkeys(levels):
            if (key := (attack_spaces, target.id, z)) not in known:
                known[key] = attack_spaces(encounter, creature, target, z, self.work)
                known[key] += squeezed_attack_spaces(
                    encounter, creature, target, z, squeezes, self.work
                )
            if spaces := [
                space for space in known[key] if not self.mover.sites[node_of(space)].block
            ]:
                self.level = min((space.level for space in spaces), key=self._from_its_height)
                return spaces
        apart = target.underground or target.footprint.rise(self._at(target.at, self.level))
        if not apart or self.overruled:
            return []
        feet = (target.level.z - creature.level.floor) * FEET
        if feet <= 0 and not target.underground:
            return []
        code = Code.TARGET_UNDERGROUND if target.underground else Code.TARGET_ALOFT
        raise Forbidden(code, creature.name, other=target.name, feet=feet)

    def _from_its_height(self, level: Level) -> int:
        return abs(level.z - self.start.z)

    def to_creature(self, target: Creature) -> list[Space]:
        """Into or through a target; or to the best square to attack it from, a flank if as safe."""
        mover, creature, encounter = self.mover, self.creature, self.mover.encounter
        if mover.row.meets_enemy:
            return self._through(target)
        around = self.within_reach_of(target)
        living = ~mover.crowd.dead
        apart = [space for space in around if not mover.sites[node_of(space)].occupants & living]
        spaces = apart or [space for space in around if mover.can_stop(node_of(space))]
        if around and not spaces and self.start not in around:
            raise Forbidden(Code.TARGET_SURROUNDED, creature.name, other=target.name)
        if (key := (flanking_spaces, target.id, *spaces)) not in mover.answers:
            mover.answers[key] = list(flanking_spaces(encounter, creature, target, spaces))
        flanks = mover.answers[key]
        if self.start in around:
            return self._move_to_flank(target, flanks)
        barred = (approached(mover.shunned, self.start, space) for space in spaces)
        if not spaces or (all(barred) and not self.overruled):
            raise self.no_route(target.at, target.name)
        terms, goal = self.terms._replace(must_stop=True), self.goal(spaces)
        if found := self._search_within_turn([goal], terms):
            as_safe = terms._replace(worst=found.rank)
            flanked = flanks and self._search_within_turn([self.goal(flanks)], as_safe)
            best = _spaces(flanked or found)
            if not self._has_a_clear_blow(best[-1], target):
                best = self._without_cover(target, flanks, spaces, as_safe) or best
        elif way := self._search_at_any_price(mover.start, goal, terms):
            best = way
        elif self.overruled:
            return self.to_squares([spaces[0].square])
        else:
            raise self.no_route(target.at, target.name)
        return self.to_squares([best[-1].square]) if mover.row.straight else best

    def _has_a_clear_blow(self, space: Space, target: Creature) -> bool:
        fight = self.mover.encounter.without_partners(self.creature, target)
        return not covered(fight, self.creature.moved_to(space), target)

    def _without_cover(
        self, target: Creature, flanks: Sequence[Space], spaces: Sequence[Space], terms: RouteLimits
    ) -> list[Space] | None:
        for choice in (flanks, spaces):
            near = nearest_first(choice, self.start)[:_MOST_TRIED_FOR_COVER]
            clear = [space for space in near if self._has_a_clear_blow(space, target)]
            if found := clear and self._search_within_turn([self.goal(clear)], terms):
                return _spaces(found)
        return None

    def goal(self, spaces: Sequence[Space]) -> Goal:
        goal = Goal.among([space.square for space in spaces], self.level)
        if not self.mover.ledges:
            return goal
        return goal._replace(level=None, nodes=frozenset(map(node_of, spaces)))

    def _move_to_flank(self, target: Creature, flanks: Sequence[Space]) -> list[Space]:
        """For one who can attack already, the way to a flank that leaves it that attack.

        To stay is safe, so a plain move takes no risk for a flank.
        """
        mover, creature, row = self.mover, self.creature, self.mover.row
        terms = self.terms._replace(must_stop=True)
        has_attack = has_its_standard_action(creature)
        if has_attack and row.takes is Takes.FEET and not row.second_action_agreed:
            legs = allowance(creature, mover.action, mover.game.purse.standard_cost.points)
            terms = terms._replace(limit=mover.limit(legs or 0))
        keeps_it = not has_attack or row.takes is not Takes.BOTH
        if flanks and self.start not in flanks and keeps_it:
            found = self._search_within_turn([self.goal(flanks)], terms)
            if found and not (row.plain and (found.rank[1] or self.capped)):
                return _spaces(found)
            if row.plain and not self.request.insists:  # A step is safe, and takes no action.
                with suppress(Refusal):
                    return self._step_to(target)
        friendly = target.side in (creature.side, NEUTRAL)
        code = Code.CAN_REACH_ALREADY if friendly else Code.CAN_ATTACK_ALREADY
        raise Forbidden(code, creature.name, other=target.name, here=creature.at)

    def _step_to(self, target: Creature) -> list[Space]:
        mover, creature = self.mover, self.creature
        check_mode(creature, Action.STEP, mover.mode)
        check_turn(creature, Action.STEP)
        stepper = self.work.mover(mover.encounter, creature, Action.STEP, mover.mode, mover.waivers)
        route = Router(stepper, self.request, False, self.work).to_creature(target)
        return validate(stepper, route).spaces[1:]

    def _through(self, target: Creature) -> list[Space]:
        """Straight at a target, and for an overrun on to the first space clear of it."""
        start, aim = self.start, target.footprint
        gap_x, gap_y, _ = start.gaps(aim)
        dx, dy = sign(aim.x - start.x) * gap_x, sign(aim.y - start.y) * gap_y
        squares = straight_line(start.square, Square(start.x + dx, start.y + dy))
        if not squares:
            raise Refusal(
                f"{self.creature.name} is in {target.name}'s space already. Name a square."
            )
        before = [start.square, *squares][-2]
        dx, dy = squares[-1].x - before.x, squares[-1].y - before.y
        while self.mover.row.overruns and self._at(squares[-1], start.level).overlaps(aim):
            squares.append(Square(squares[-1].x + dx, squares[-1].y + dy))
        return self._step_by_step(squares)

    def charge(self, target: Creature | None) -> ActionRecord:
        """The record of the straightest legal charge. Raises why the straightest is not legal."""
        if target is None or target.side == self.creature.side:
            raise Refusal("A charge needs an enemy as its target. Put the enemy's name in to.")
        if target.dead:
            raise Declined(Why.TARGET_DEAD, self.creature.name, target.name)
        refusals = []
        for end in charge_ends(self.mover, target, self.work):
            self.level = end.level
            try:
                check_charge_is_clear(self.mover, target, end)
                route = self._straight([Goal.among([end.square], end.level)], [end.square])
                return validate(self.mover, route)
            except Forbidden as refusal:
                refusals.append(refusal)
        raise refusals[0]


def _stays_under(_: int, there: int) -> bool:
    return bool(there & BURIED)


def _spaces(found: Found) -> list[Space]:
    return [space_of(node) for node in found.nodes]
