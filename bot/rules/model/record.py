"""The record of one move or other action, from which its outcome is always worked out again.

It keeps every step that was planned. A failed check, a barge, something unseen in the way and
an attack that stops the mover each only name a step at which it is cut.
"""

from collections.abc import Hashable
from typing import NamedTuple

from bot.rules.frozen import Frozen, derived
from bot.rules.model import spending
from bot.rules.model.actions import Action, ActionRow, Cost
from bot.rules.model.area import Area, Trial
from bot.rules.model.board import EdgeKind
from bot.rules.model.creature import Riding
from bot.rules.model.dice import Formula
from bot.rules.model.grid import BEYOND, Edge, Space
from bot.rules.model.prompt import FAILING, PUSHING_ON, STOPPING, Option, Prompt, Question
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.storey import GROUND
from bot.rules.model.strike import Blow, Strike
from bot.rules.model.stunts import NO_WAIVERS, Leap, Waivers
from bot.rules.model.traits import Mode
from bot.rules.model.turn import ACTIONS_A_TURN, Turn
from bot.rules.model.workings import (
    Challenge,
    Opposed,
    Surcharge,
)


class PathStep(NamedTuple):
    """One step of a move."""

    space: Space
    feet: int
    ticks: int
    gait: int
    """Packed, as it is after the step."""
    mode: Mode
    hampered: bool
    can_stop: bool
    causes: tuple[Surcharge, ...]
    """Why it does not cost a plain 5 ft."""
    shift: bool = False


class Track(NamedTuple):
    """One creature's way through an action: its start, then its space after each step."""

    who: int
    spaces: tuple[Space, ...]
    seat: Riding | None = None
    """The mount that it gets onto at the end."""


class AttackOfOpportunity(Frozen):
    """One enemy's opportunity."""

    by: int
    name: str
    steps: tuple[int, ...]
    """Each step that provoked it, counted from 0. It is made before the first."""
    renewal: int
    """The number of the attacker's turn, against whose attacks it counts."""
    entering: bool = False
    """It is provoked by the attempt to enter the attacker's space, even if that fails."""
    check: int | None = None
    """Which of the record's checks avoids it."""
    origin: Space | None = None
    """Where the attacker stood."""
    readied: bool = False
    """It is a readied action that came before the step, and no attack of opportunity."""
    shot: bool = False
    """It is provoked by a shot in mid-move, and not by the step that follows."""
    void: bool = False
    """It could not be made after all, as when an earlier one has dropped its target."""
    drops: bool = False
    """Its damage has ended the action."""
    prompt: str = ""
    """The id of the prompt that asks what came of it."""


class Check(Frozen):
    step: int
    skill: str
    dc: int | None
    """None where it depends on a figure that the GM has not given."""
    formula: Challenge | Opposed
    against: int | None = None
    stop: int | None = None
    """The step before which failure stops the mover."""
    modifier: int = 0
    """What the rules add to the bonus for this check alone."""
    once_a_round: bool = False
    for_action: int | None = None
    """Which of the turn's actions a success covers, if not all of them."""
    total: int | None = None
    die: int | None = None
    """None if the total came from the player's own dice, or from taking 10."""
    passed: bool | None = None
    prompt: str = ""
    """With no DC, the id of the prompt that asks the GM."""

    @property
    def undecided(self) -> bool:
        return self.total is not None and self.passed is None

    @property
    def margin(self) -> int:
        return 0 if self.total is None or self.dc is None else self.total - self.dc


class LockTry(NamedTuple):
    """A check to pick or force a door, or to disable a trap."""

    dc: int | None = None
    total: int | None = None
    die: int | None = None


class ActionRecord(Frozen):
    id: str = ""
    who: int
    name: str
    action: Action
    round: int
    storey: int = GROUND
    """The one that it starts on, which is in focus for all its spaces."""
    start: Space
    before: Turn
    was_prone: bool = False
    unit: int = 1
    """The ticks in one move action."""
    capacity: int = ACTIONS_A_TURN
    """How many actions the turn had."""
    price: Cost | None = None
    """What it costs this creature, if that is not its row's usual price."""
    steps: tuple[PathStep, ...] = ()
    companions: tuple[Track, ...] = ()
    """Others that it moves. They keep step with it, and a cut stops them all."""
    attacks: tuple[AttackOfOpportunity, ...] = ()
    checks: tuple[Check, ...] = ()
    blocked: Stop | None = None
    balked: Space | None = None
    """The space of which something unseen has cheated a push or a teleport."""
    made_from: Space | None = None
    """Where its creature was when it was declared, if a revision has put that somewhere else."""
    held_up: bool = False
    """It was a follower in the party, and not its leader, that met what stopped it."""
    target: str | None = None
    """The name of the creature that it charges, overruns or barges into."""
    load: int | None = None
    """The creature that it picks up, lets go or drags along."""
    leap: Leap | None = None
    pause: int | None = None
    """After how many steps it attacks, if it does so in mid-move."""
    waivers: Waivers = NO_WAIVERS
    door: tuple[Edge, ...] = ()
    door_to: EdgeKind | None = None
    """What the door is afterwards."""
    lock: LockTry | None = None
    trap: str = ""
    """The id of the area that it tries to disable."""
    passes: bool = False
    """It is a leg of a move that goes on, on another storey."""
    party: bool = False
    """Its companions are the party, walking behind it."""
    revealed: bool = False
    """The table learnt something by it: a square, a creature or a lock."""
    area: Area | None = None
    """The one that it lays."""
    spell: str = ""
    """The one that it casts on creatures."""
    rolled: bool = False
    """Dice have been rolled for what that spell does, or for a search or a trap."""
    trials: tuple[Trial, ...] = ()
    strikes: tuple[Strike, ...] = ()
    """The attacks of opportunity that have been rolled against it, and then its own attacks."""
    blows_left: tuple[Blow, ...] = ()
    """The rest of a full attack."""
    adjustments: tuple[int, Formula] = 0, ()
    """What its player has added to hit and to damage. They hold for those blows too."""
    last_of_its_turn: bool = False
    """Its player means to be done after those."""
    set_off_by: str = ""
    """The id of the record or the prompt from which it follows."""
    lost_prompt: str = ""
    """The id that a readied action's prompt had, once its creature's next turn has come."""
    barred: bool = False
    """Its creature has been unable to act while this delay was waiting to be taken."""
    overruled: bool = False
    secret: bool = False
    """Nobody but the GMs and its owner saw any of it."""
    fogged: tuple[int, ...] = ()
    """Which of its `spaces` were under fog."""
    prompts: tuple[Prompt, ...] = ()

    @property
    def row(self) -> ActionRow:
        return self.before.row_of(self.action, self.was_prone)

    @property
    def cost(self) -> Cost:
        return self.price or self.before.game.purse.cost_of(self.row)

    @property
    def shifts(self) -> tuple[int, ...]:
        """Which of its steps are Shifts."""
        return tuple(index for index, step in enumerate(self.steps) if step.shift)

    @property
    def is_save(self) -> bool:
        """It is nothing but a save that an area has asked."""
        return self.action is Action.SAVE

    @property
    def beyond(self) -> bool:
        """Only in a view: it starts on a storey that is a secret."""
        return self.start.square == BEYOND

    @property
    def takes_stairs(self) -> bool:
        return bool(self.steps and self.steps[-1].space.away)

    @property
    def spaces(self) -> list[Space]:
        """The start, then the space after each planned step."""
        return [self.start, *(step.space for step in self.steps)]

    @property
    def tracks(self) -> list[Track]:
        """All whom it moves."""
        own = [Track(self.who, tuple(self.spaces))] if self.steps else []
        return [*own, *self.companions]

    def involves(self, who: int) -> bool:
        moved = (track.who for track in self.companions)
        attackers = (attack.by for attack in self.attacks)
        return who in (self.who, *moved, *attackers, *(strike.target for strike in self.strikes))

    def end_of(self, track: Track) -> int:
        """How many of a track's steps stand."""
        last = len(track.spaces) - 1
        return self.end if self.steps else min(self.stop.step, last) if self.stop else last

    @property
    def arrival(self) -> tuple[int, Space]:
        """Whom it chiefly moves, which for a push is not its maker, and where they end."""
        if self.steps or not self.companions:
            return self.who, self.spaces[self.end]
        track = self.companions[0]
        return track.who, track.spaces[self.end_of(track)]

    def crosses(self, edge: Edge) -> bool:
        """Whether it has been on both sides of an edge."""
        trodden = {square for space in self.spaces[: self.end + 1] for square in space.squares}
        return trodden.issuperset(edge.squares)

    @derived
    def last_seen_form(self) -> dict[Hashable, "ActionRecord | None"]:
        """Where `view` keeps what it has made of this record. None is the record itself."""
        return {}

    @derived
    def _prompts(self) -> dict[str, Prompt]:
        return {prompt.id: prompt for prompt in self.prompts}

    def answer_to(self, subject: AttackOfOpportunity | Check | Trial) -> Option | None:
        answer = prompt.answer if (prompt := self._prompts.get(subject.prompt)) else None
        if answer is Option.ROLL and isinstance(subject, Trial):
            return subject.by_the_dice
        return answer

    def has_spent(self, attack: AttackOfOpportunity) -> bool:
        """Whether an attack is known to have been made. Until then, more can be offered."""
        prompt = self._prompts.get(attack.prompt)
        return bool(
            prompt and not prompt.foreknown and prompt.answer not in (None, Option.NO_ATTACK)
        )

    def is_secret(self, attack: AttackOfOpportunity | Strike) -> bool:
        return attack.prompt in self._prompts and self._prompts[attack.prompt].secret

    def with_prompt(self, prompt: Prompt) -> "ActionRecord":
        return self.but(prompts=tuple((self._prompts | {prompt.id: prompt}).values()))

    def with_strike(self, strike: Strike, prompt: Prompt | None) -> "ActionRecord":
        record = self.but(strikes=(*self.strikes, strike))
        return record.with_prompt(prompt) if prompt else record

    def without_prompt(self, gone: Prompt) -> "ActionRecord":
        return self.but(prompts=tuple(prompt for prompt in self.prompts if prompt.id != gone.id))

    @property
    def live_prompts(self) -> list[Prompt]:
        """All but those about an attack that was avoided, or about anything beyond a cut."""
        moot = {attack.prompt for attack in self.attacks if not self.stands(attack)}
        moot |= {check.prompt for check in self.results if check not in self.made_checks}
        moot |= {trial.prompt for trial in self.trials if trial not in self.trials_met}
        return [prompt for prompt in self.prompts if prompt.id not in moot]

    @property
    def trials_met(self) -> list[Trial]:
        """Those that the mover got as far as."""
        return [trial for trial in self.trials if not self.stop or trial.step <= self.stop.step]

    @property
    def open_prompts(self) -> list[Prompt]:
        return [prompt for prompt in self.live_prompts if not prompt.answer]

    def open_prompt(self, question: Question) -> Prompt | None:
        asked = (
            prompt for prompt in self.prompts if prompt.question is question and not prompt.answer
        )
        return next(asked, None)

    @derived
    def results(self) -> list[Check]:
        """Its checks, with the GM's word on those that had no DC."""
        verdicts = ((check, self.answer_to(check)) for check in self.checks)
        return [c.but(passed=word is Option.PASSES) if word else c for c, word in verdicts]

    @property
    def outcome(self) -> tuple[int, Stop | None, bool, list[str]]:
        """If an answer changes none of this, the table has nothing new to be told."""
        attacks = [attack.prompt for attack in self.standing_attacks if not self.is_secret(attack)]
        return self.end, self.stop, self.tripped, attacks

    @derived
    def stop(self) -> Stop | None:
        """The first thing that cuts it short."""
        waived = any(prompt.answer in PUSHING_ON for prompt in self.prompts)
        stops = [self.blocked] if self.blocked and not waived else []
        stops += [
            Stop(check.stop, Cause.CHECK)
            for check in self.results
            if check.passed is False and check.stop is not None
        ]
        stops += [
            Stop(trial.step, Cause.AREA)
            for trial in self.trials
            if ((trial.stops or trial.halts) and self.answer_to(trial) in FAILING)
            or (trial.halts and not trial.demand.roll)
        ]
        stops += [Stop(trial.step, Cause.DROPPED) for trial in self.trials if trial.drops]
        earlier = min(stops, key=lambda stop: stop.step, default=None)
        stops += [
            Stop(attack.steps[0], Cause.ANSWER)
            for attack in self.attacks
            if (attack.drops or self.answer_to(attack) in STOPPING)
            and self._stands(attack, earlier)
        ]
        return min(stops, key=lambda stop: stop.step, default=None)

    @derived
    def end(self) -> int:
        """How many steps stand. A creature that is cut short where it may not stop falls back."""
        if not self.stop:
            return len(self.steps)
        end = min(self.stop.step, len(self.steps))
        while end and not self.steps[end - 1].can_stop:
            end -= 1
        return end

    @property
    def foiled(self) -> bool:
        """Its creature has dropped, or lost its spell, before it could do what it does."""
        lost = any(trial.spoils and self.answer_to(trial) in FAILING for trial in self.trials)
        return lost or (not self.steps and any(attack.drops for attack in self.attacks))

    @property
    def open_concentration(self) -> list[Trial]:
        asked = {prompt.id for prompt in self.open_prompts}
        return [trial for trial in self.trials if trial.spoils and trial.prompt in asked]

    @property
    def is_felled(self) -> bool:
        """Its creature has dropped in the course of it."""
        return any(danger.drops for danger in self.attacks) or any(t.drops for t in self.trials)

    @property
    def partly_seen(self) -> bool:
        """The table saw some of it, and the rest was under fog."""
        return bool(self.fogged) and not self.secret

    @property
    def taken(self) -> tuple[PathStep, ...]:
        return self.steps[: self.end]

    @derived
    def feet(self) -> int:
        return sum(step.feet for step in self.taken)

    def _stands(self, attack: AttackOfOpportunity, stop: Stop | None) -> bool:
        step = attack.steps[0]
        if attack.void or (stop and stop.cause.on_arrival and step >= stop.step):
            return False
        forestalling = (other for other in self.attacks if other.readied)
        if not attack.readied and any(
            other.steps[0] == step and self.answer_to(other) in STOPPING for other in forestalling
        ):
            return False  # A readied action comes first, so that step is never begun.
        if attack.check is not None:
            check = self.results[attack.check]
            if check.total is not None and check.passed is not False:
                return False
            if stop and step == stop.step and check.passed is False:
                return True
        if not stop or step < stop.step:
            return True
        attempted = attack.entering and stop.cause not in (Cause.UNSEEN, Cause.DOOR)
        return step == stop.step and (attempted or stop.cause is Cause.ANSWER)

    def stands(self, attack: AttackOfOpportunity) -> bool:
        """Whether an attack was really provoked: neither avoided, nor beyond a cut."""
        return self._stands(attack, self.stop)

    @property
    def standing_attacks(self) -> list[AttackOfOpportunity]:
        return [attack for attack in self.attacks if self.stands(attack)]

    @property
    def tripped(self) -> bool:
        return any(self.answer_to(attack) is Option.TRIPPED for attack in self.standing_attacks)

    @property
    def made_checks(self) -> list[Check]:
        """The checks that the mover got as far as."""
        if not self.stop:
            return list(self.results)
        last = self.stop.step - 1 if self.stop.cause.on_arrival else self.stop.step
        return [check for check in self.results if check.step <= last]

    @property
    def takes_the_standard(self) -> bool:
        """Whether movement uses up a standard action that the creature still had."""
        return spending.takes_the_standard(self)

    def turn_after(self) -> Turn:
        """The creature's turn as this record leaves it."""
        return spending.turn_after(self)
