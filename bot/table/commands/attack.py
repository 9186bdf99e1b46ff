"""`/attack`, with the move or the charge that it may need first."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal

from bot.formats.dice import read_dice
from bot.formats.values import read_whole, within_limits
from bot.formats.weapons import read_weapons
from bot.rules.actions import intents
from bot.rules.actions.attack import AttackPlan, can_attack_on, enemies_to_attack, plan_attack
from bot.rules.actions.planning import Planned
from bot.rules.actions.reprisals import melee_weapon
from bot.rules.combat.circumstances import feet_between
from bot.rules.declined import Declined, Why
from bot.rules.engine.results import Result
from bot.rules.happenings import Stayed
from bot.rules.model.actions import Action
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.strike import Maneuver, Swing
from bot.rules.movement.request import Request
from bot.rules.play.planning import plan
from bot.rules.play.readied import while_it_was_possible
from bot.rules.position.view import known_to, view
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.rules.words import fold, listed, pick, quoted
from bot.table.command import MENU_OPTIONS, ButtonSpec, Outcome, Ruled, Say, Style
from bot.table.commands.act import CHANGED, Act, Preview, RuledOut, gist
from bot.table.commands.finishing import Spoken, attack_or_fall_back, finish
from bot.table.commands.move.previews import Propose, attempt
from bot.table.commands.move.typed import MOST_MOVERS
from bot.table.context import Group, TableContext
from bot.table.moments import TURN_OVER


class Attack(Spoken):
    """The options as they were typed."""

    target: str | int | None = None
    weapon: str = ""
    maneuver: str = ""
    full: bool = False
    bonus: bool = False
    hit: str = ""
    damage: str = ""
    d20: str = ""
    who: Group = None
    overruled: bool = False
    agreed: str | None = None
    """The `gist` of the preview that was confirmed."""

    def actors(self) -> Iterable[int]:
        return self.who if isinstance(self.who, tuple) else ()

    def overrules(self) -> bool:
        return self.overruled

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("overrule") if self.overruled else table.encounter
        attackers, swing = self._attackers(table), self._swing(table)
        again = self.but(who=tuple(creature.id for creature in attackers), target=swing.target)
        if swing.faces and attackers[1:]:
            raise Refusal("Faces in d20 are for one creature. Attack with each by itself.")
        if not (swing.target or attackers[1:]) and (question := again._whom(table, attackers[0])):
            return Outcome(answer=question)
        plans, far, stuck = dict[intents.Attack, AttackPlan](), list[Creature](), list[Stayed]()
        for creature in attackers:
            own = swing.but(weapon=weapon_named(creature, self.weapon))
            intent = intents.Attack(who=creature.id, swing=own, overruled=self.overruled)
            intent = intent.but(last_of_its_turn=self.closing.done)
            try:
                plans[intent] = plan_attack(encounter, intent)
            except Refusal as refusal:
                stuck.append(Stayed(creature, refusal, from_attacking=True))
                far += [creature] if _is_too_far(refusal) else []
        if (
            stuck
            and not attackers[1:]
            and (earlier := while_it_was_possible(encounter, intent, table))
        ):
            outcome = table.acted(earlier, intent.who)
            return finish(table, outcome, self.closing, [intent.who]).but(picture=True)
        if far and (approach := again._approach(table, attackers, far, swing)):
            return approach
        if not plans:
            if not isinstance(why := stuck[0].refusal, Forbidden):
                raise why
            lying = [creature for creature in far[:1] if creature.prone]
            stand = [ButtonSpec("Stand up", Act(action=Action.STAND, who=c.id)) for c in lying]
            overruling = again.but(overruled=True)
            return Outcome(answer=RuledOut(why, stand, table.view, intent, overruling))
        planned = [plan.planned for plan in plans.values()]
        agreed = "".join(map(gist, planned))
        if any(one.needs_asking for one in planned) and not table.is_gm and self.agreed != agreed:
            confirm = ButtonSpec("Confirm", again.but(agreed=agreed), Style.MAIN)
            changed = [CHANGED] if self.agreed else []
            return Outcome(answer=Preview.of(table, planned, changed, [confirm]))
        return self._made(table, list(plans), stuck)

    def _attackers(self, table: TableContext) -> list[Creature]:
        creatures = table.group(self.who)
        if "*" in str(self.who):
            creatures = [creature for creature in creatures if creature.actions] or creatures
        if len(creatures) > MOST_MOVERS:
            raise Refusal(f"One command can attack with {MOST_MOVERS} creatures. Split them up.")
        return [table.controlled(creature.id) for creature in creatures]

    def _swing(self, table: TableContext) -> Swing:
        named = isinstance(self.target, int) or (self.target or "").strip()
        faces = [
            read_whole(face, "d20") for face in self.d20.replace(",", " ").replace(";", " ").split()
        ]
        if not all(1 <= face <= 20 for face in faces):
            raise Refusal(
                "In d20, give the faces of your dice, from 1 to 20, and no totals: 14, 9."
            )
        if fold(self.maneuver) == Maneuver.ESCAPE:
            raise Refusal("To escape, use /act action:break free.")
        rules = table.encounter.rules.game.attacking
        maneuvers = {maneuver.value: maneuver for maneuver in rules.maneuvers}
        maneuver = pick(self.maneuver, maneuvers, "maneuver") if self.maneuver else None
        hit, edge = _without_its_edge(self.hit) if rules.has_edges else (self.hit, 0)
        if maneuver and (self.full or self.weapon.strip()):
            raise Refusal("A maneuver is one roll of its own. Leave out full and with.")
        with within_limits():
            return Swing(
                maneuver=maneuver,
                target=table.creature(self.target).id if named else None,
                full=self.full,
                quick=self.bonus,
                hit=read_whole(hit, "hit") if hit.strip() else 0,
                edge=edge,
                damage=read_dice(self.damage, "damage") if self.damage.strip() else (),
                faces=tuple(faces),
            )

    def _whom(self, table: TableContext, creature: Creature) -> Say | None:
        """A choice of targets, unless there is only one."""
        weapon = weapon_named(creature, self.weapon) or creature.weapon
        known = known_to(table.encounter, creature)
        if self.maneuver and known.victim_of(creature):
            return None
        shoots = bool(weapon and weapon.ranged and not self.maneuver)
        enemies = enemies_to_attack(known, creature, shoots)
        enemies = enemies or enemies_to_attack(known, creature, ranged=True)
        buttons = [ButtonSpec(c.name, self.but(target=c.id)) for c in enemies[:MENU_OPTIONS]]
        return Say(f"Whom does {creature.name} attack?", buttons) if buttons[1:] else None

    def _approach(
        self,
        table: TableContext,
        attackers: Sequence[Creature],
        far: Sequence[Creature],
        swing: Swing,
    ) -> Outcome | None:
        """A preview of the moves that bring some within reach, with the attacks of all after."""
        swing = swing.but(weapon=weapon_named(far[0], self.weapon))
        movers = tuple(c.riding.mount if c.riding else c.id for c in attackers)
        closing = self.closing.but(swing=swing, attackers=movers)
        supposed, ways = table.encounter, list[list[Planned[intents.Move]]]()
        # The nearest go first, so that nobody takes the one square that another could get to.
        aims = [(creature, _whom_to_go_for(table, creature, swing)) for creature in far]
        aims.sort(key=lambda aim: feet_between(supposed, aim[0], aim[1] or aim[0]))
        for creature, enemy in aims:
            if enemy and enemy.away != creature.away and not attackers[1:]:
                move = intents.Move(
                    who=movers[0], request=Request(target=enemy.id), closing=closing
                )
                with suppress(Refusal):  # The attack's own refusal says more.
                    outcome = attempt(table, [move], preview=True)
                    return outcome if isinstance(outcome.answer, Preview) else None
                return None
            if enemy and (found := _ways_in(table, supposed, creature, enemy, closing)):
                ways.append(found)
                supposed = found[0].suppose(supposed)
        if not ways:
            return None
        if attackers[1:]:
            return attempt(table, [first.exact() for first, *_ in ways], preview=True)
        first, *charges = ways[0]
        outcome = attempt(table, [first.intent], preview=True)
        if isinstance(preview := outcome.answer, Preview) and charges:
            charge = ButtonSpec("Charge", Propose(move=charges[0].intent))
            return outcome.but(answer=preview._replace(buttons=[*preview.buttons, charge]))
        return outcome

    def _made(
        self, table: TableContext, attacks: Sequence[intents.Attack], stuck: Sequence[Stayed]
    ) -> Outcome:
        result = Result(table.encounter)
        for intent in attacks:
            result = result.then(attack_or_fall_back(table, result.encounter, intent))
        outcome = table.acted(result.then_tell(*stuck), attacks[-1].who)
        outcome = finish(table, outcome, self.closing, [intent.who for intent in attacks])
        before, after = table.encounter, outcome.encounter or table.encounter
        looks = (
            [(c.health, c.at, c.conditions) for c in view(fight).creatures]
            for fight in (before, after)
        )
        return outcome.but(picture=next(looks) != next(looks))


def _without_its_edge(text: str) -> tuple[str, Literal[-1, 0, 1]]:
    """`+2, advantage` as `+2` and 1."""
    if not (found := re.search(r"(?i)(dis(?:adv(?:antage)?)?|adv(?:antage)?)\b", text)):
        return text, 0
    return text.replace(found[0], "").strip(" ,;"), -1 if found[0][0] in "dD" else 1


def _is_too_far(refusal: Refusal) -> bool:
    if isinstance(refusal, Declined):
        return refusal.why in (Why.NOBODY_TO_ATTACK, Why.ON_ANOTHER_STOREY)
    return isinstance(refusal, Forbidden) and refusal.code is Code.BEYOND_REACH


def _whom_to_go_for(table: TableContext, creature: Creature, swing: Swing) -> Creature | None:
    if creature.weapons and not (melee_weapon(creature) or swing.maneuver):
        return None
    known = known_to(table.encounter, creature)
    if swing.target:
        return known.by_id.get(swing.target)
    return next(iter(enemies_to_attack(known, creature, ranged=True)), None)


def _ways_in(
    table: TableContext,
    encounter: Encounter,
    creature: Creature,
    enemy: Creature,
    closing: intents.Closing,
) -> list[Planned[intents.Move]]:
    """The move, and the charge, that leave a creature able to attack. Else any way to get near."""
    who = creature.riding.mount if creature.riding else creature.id
    move = intents.Move(who=who, request=Request(target=enemy.id), closing=closing)
    charge = move.asking(action=Action.CHARGE).but(named=True)
    ways, too_long = list[Planned[intents.Move]](), list[Planned[intents.Move]]()
    all_or_one = encounter.rules.game.attacking.further_blow is None
    if all_or_one and closing.swing and closing.swing.full and not creature.riding:
        with suppress(Refusal), table.work.only_trying():  # Any more would cost the full attack.
            return [
                plan(encounter, move.asking(action=Action.STEP).but(named=True), work=table.work)
            ]
    for way in (move, charge):
        with suppress(Refusal), table.work.only_trying():
            planned = plan(encounter, way, work=table.work)
            spent = way is move and planned.record.takes_the_standard and not creature.riding
            (too_long if spent else ways).append(planned)
        if ways and closing.attackers[1:]:
            break
    return ways or too_long


def weapon_named(creature: Creature, text: str) -> Weapon | None:
    """One of its own by any part of its name, or one that is written out in full."""
    if not text.strip():
        return None
    if "(" in text and any(character.isdigit() for character in text.partition("(")[2]):
        weapons = read_weapons(text)
        if len(weapons) != 1:
            raise Refusal("Put one weapon in with. For several, use /creature edit key:weapons.")
        return weapons[0]
    wanted = fold(text)
    by_name = {
        fold(weapon_label(creature, weapon)): weapon for weapon in reversed(creature.weapons)
    }
    found = [weapon for weapon in creature.weapons if wanted in fold(weapon.name)]
    if wanted in by_name or len({weapon.name for weapon in found}) == 1:
        return by_name.get(wanted) or found[0]
    if found:
        raise Refusal(f"By {quoted(text)}, do you mean {listed((w.name for w in found), 'or')}?")
    own = listed(dict.fromkeys(weapon.name for weapon in creature.weapons))
    has = f"It has {own}. Or write" if own else "Write"
    raise Refusal(
        f"{creature.name} has no weapon called {quoted(text)}. {has} one out: club +5 (1d6+2)."
    )


def weapon_label(creature: Creature, weapon: Weapon) -> str:
    """Its name, with what tells it from another of that name: `dagger thrown`, `longbow 2`."""
    twin = any(w.name == weapon.name and not w.ranged for w in creature.weapons)
    alike = [w for w in creature.weapons if (w.name, w.ranged) == (weapon.name, weapon.ranged)]
    number = f" {alike.index(weapon) + 1}" if weapon in alike[1:] and weapon != alike[0] else ""
    return weapon.name + " thrown" * (weapon.ranged and twin) + number


class AttackOn(Ruled):
    """The rest of a full attack, at the same target if that is still standing."""

    tag = "AttackOn"

    record: str

    def rule(self, table: TableContext) -> Outcome:
        if not (record := table.view.record(self.record)):
            raise Refusal(TURN_OVER)
        creature = table.controlled(record.who)
        if not can_attack_on(table.view, record):
            raise Refusal(f"{creature.name} has no more of that attack to make. See /status.")
        last = table.view.by_id.get(record.strikes[-1].target)
        target = last.id if last and not last.helpless else None
        closing = intents.Closing(done=record.last_of_its_turn)
        return Attack(who=(creature.id,), target=target, full=True, closing=closing).rule(table)
