"""`/cast`: any listed spell. One that has an area goes on as `/area add` would."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.rules.actions import intents
from bot.rules.actions.cast import DEFENSIVELY, casting
from bot.rules.actions.charming import targets_of
from bot.rules.areas.charms import Charm, Targets
from bot.rules.areas.spells import Spell
from bot.rules.games.magic import Magic
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.play import apply
from bot.rules.play.planning import plan
from bot.rules.play.readied import cast_when_it_could, when_it_could_act, while_it_was_possible
from bot.rules.refusal import Forbidden, Refusal
from bot.rules.words import close_names, fold, listed, pick, quoted
from bot.table.command import ButtonSpec, Outcome, Say, Style
from bot.table.commands.act import CHANGED, Preview, RuledOut, gist
from bot.table.commands.area.add import AddArea, is_directed
from bot.table.commands.finishing import Spoken, finish
from bot.table.context import Group, TableContext

_OTHERS = {
    "summon": "To summon, use /summon with the creature's name, its square and its rounds.",
    "mistystep": "To teleport, use /move with one of its actions.",
    "dimensiondoor": "To teleport, use /move with action:teleport.",
}


def _listed_spell(magic: Magic, text: str) -> Spell | Charm:
    for start, advice in _OTHERS.items():
        if fold(text).startswith(start):
            raise Refusal(advice)
    try:
        return pick(text, magic.listed, "spell")
    except Refusal:
        near = close_names(text, magic.listed)[:3]
        meant = f" Did you mean {listed(near, 'or')}?" if near else ""
        raise Refusal(
            f"I do not list {quoted(text)}.{meant} Cast any other with /act action:cast, and give "
            "its result with /effect add, /area add or /hp."
        ) from None


class Casting(Spoken):
    """What all casting has in common: it is asked first if it provokes, and can be overruled."""

    who: str | int | None = None
    defensively: bool = False
    overruled: bool = False
    agreed: str | None = None

    def actors(self) -> Iterable[int]:
        return [self.who] if isinstance(self.who, int) else []

    def overrules(self) -> bool:
        return self.overruled

    def act(self, table: TableContext, caster: Creature, how: Action) -> intents.Act:
        encounter = table.as_gm("overrule") if self.overruled else table.encounter
        how = DEFENSIVELY[how] if self.defensively else how
        return casting(encounter, caster, how, self.overruled)

    def cast(
        self,
        table: TableContext,
        intent: intents.Cast | intents.Summon,
        check: Callable[[], object],
    ) -> Outcome:
        """`check` raises if the spell cannot go where it is aimed."""
        act = intent.act
        again = self.but(who=act.who)
        readied = table.encounter.by_id[act.who].turn.extended
        if not intent.actors:  # It is a reaction, which may belong before a blow that dropped it.
            return self._reacting(table, intent)
        then = when_it_could_act(table.encounter, act.who, table)
        try:
            planned = plan(then, act)
            if not readied and then is table.encounter:  # Else it is judged in the past.
                check()
        except Forbidden as refusal:
            return again._ruled_out(table, refusal, act)
        if planned.needs_asking and not self.overruled and self.agreed != gist(planned):
            buttons = [ButtonSpec("Confirm", again.but(agreed=gist(planned)), Style.MAIN)]
            if Action.CAST_DEFENSIVELY in table.encounter.rules.game.actions:
                buttons.append(ButtonSpec("Defensively", again.but(defensively=True)))
            changed = [CHANGED] if self.agreed else []
            return Outcome(answer=Preview.of(table, [planned], changed, buttons))
        if then is not table.encounter and isinstance(intent, intents.Cast):
            return table.acted(cast_when_it_could(table.encounter, intent, table), act.who)
        try:
            result = apply(table.encounter, intent, table)
        except Refusal as refusal:
            earlier = isinstance(intent, intents.Cast) and while_it_was_possible(
                table.encounter, intent, table
            )
            if not earlier:
                return again._ruled_out(table, refusal, act)
            result = earlier
        return finish(table, table.acted(result, act.who), self.closing, [act.who])

    def _reacting(self, table: TableContext, intent: intents.Cast | intents.Summon) -> Outcome:
        try:
            return table.acted(apply(table.encounter, intent, table), intent.act.who)
        except Refusal as refusal:
            return self.but(who=intent.act.who)._ruled_out(table, refusal, intent.act)

    def _ruled_out(self, table: TableContext, refusal: Refusal, act: intents.Act) -> Outcome:
        if not isinstance(refusal, Forbidden):
            raise refusal
        return Outcome(answer=RuledOut(refusal, (), table.view, act, self.but(overruled=True)))


class Cast(Casting):
    """The options as they were typed."""

    spell: str
    target: Group = None
    at: str = ""
    toward: str = ""
    level: int | None = None
    dc: int | None = None
    rounds: int | None = None

    def rule(self, table: TableContext) -> Outcome:
        game = table.encounter.rules.game
        if isinstance(spell := _listed_spell(game.magic, self.spell), Spell):
            return self._as_an_area(table, spell).rule(table)
        caster = table.caster(self.who)
        level = game.magic.level_of(spell, self.level, caster.proficiency or 0)
        targets = tuple(creature.id for creature in self._targets(table, spell, caster))
        if not self.level and spell.targets is Targets.ONE_A_LEVEL:
            level = game.magic.level_for(spell, level, len(targets))
        intent = intents.Cast(
            act=self.act(table, caster, spell.takes),
            spell=spell.name,
            targets=targets,
            level=level,
            dc=game.attacking.spell_dc(caster) if self.dc is None else self.dc,
            rounds=self.rounds,
        )
        check = partial(targets_of, table.encounter, intent)
        outcome = self.but(target=targets, at="").cast(table, intent, check)
        if self.level or outcome.answer or (game.magic.by_slot and level == spell.level):
            return outcome
        assumed = f"{game.magic.name_of_level(spell)} {level}"
        return outcome.but(answer=Say(f"That was at {assumed}. For another, give level."))

    def _targets(self, table: TableContext, charm: Charm, caster: Creature) -> list[Creature]:
        if self.toward:
            raise Refusal(f"{charm.title} is cast on creatures. Name them in target, not toward.")
        if named := self.target or self.at:
            return table.side_or_group(named)
        if charm.hostile:
            raise Refusal(f"On whom? Name them in target, such as {_an_enemy(table, caster)}.")
        return [caster]

    def _as_an_area(self, table: TableContext, spell: Spell) -> AddArea:
        """A target stands for its square, or for the way to it."""
        target = self.target if isinstance(self.target, str) else ""
        directed = is_directed(spell.shape, spell)
        aim = target or (self.at if directed and not self.toward else "")
        return AddArea(
            closing=self.closing,
            spell=spell.name,
            at=("" if aim == self.at else self.at) if directed else self.at or target,
            toward=self.toward or (aim if directed else ""),
            who=table.caster(self.who).name,
            level=self.level,
            dc=self.dc,
            rounds=self.rounds,
        )


def _an_enemy(table: TableContext, caster: Creature) -> str:
    enemies = (c.name for c in table.view.creatures if c.side != caster.side and not c.dead)
    return f"target:{next(enemies, 'Ogre')}"
