"""`/area add`: a private preview that can be nudged, and then one public post."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.formats.area_keys import read_effects, read_roll
from bot.formats.creature_values import read_condition
from bot.formats.dice import read_dice
from bot.formats.values import within_limits
from bot.rules.actions import intents
from bot.rules.actions.cast import DEFENSIVELY, casting, check_casting, timed
from bot.rules.actions.save import caught_by
from bot.rules.areas.aiming import area_of
from bot.rules.areas.spells import Anchor, Damage, Duration, Range, Spell
from bot.rules.games.magic import Magic
from bot.rules.happenings.areas import AreaLaid
from bot.rules.model.actions import Action, Takes
from bot.rules.model.area import MAX_AREAS, Aim, Area, AreaEffect, Demand, Shape, When, unused_name
from bot.rules.model.arms import Save
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Formula
from bot.rules.model.grid import COMPASS, Square
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import Affects
from bot.rules.model.traits import BONDS, Ability
from bot.rules.play import apply
from bot.rules.play.planning import plan
from bot.rules.play.readied import cast_when_it_could, unanswered_by_the_dropped, when_it_could_act
from bot.rules.position.view import View, area_seen, view
from bot.rules.refusal import Forbidden, Refusal
from bot.rules.words import listed, pick, pick_from
from bot.table.command import ButtonSpec, Command, Outcome, Ruled, Style
from bot.table.commands.act import CHANGED, RuledOut, gist
from bot.table.commands.area import aims
from bot.table.commands.finishing import Spoken, finish
from bot.table.context import TableContext

_ON_THE_GROUND = {
    *(AreaEffect.DIFFICULT, AreaEffect.HEAVY, AreaEffect.PIT),
    *(AreaEffect.TRAP, AreaEffect.CHECK),
}


def is_directed(shape: Shape | None, spell: Spell | None) -> bool:
    """Whether it is aimed from its maker, and not put at a point."""
    at_caster = shape is Shape.SQUARE and spell is not None and spell.anchor is Anchor.CASTER
    return at_caster or shape in (Shape.CONE, Shape.LINE)


class AreaShown(NamedTuple):
    """An area as one audience knows it. With buttons, it has not been placed yet."""

    view: View
    area: Area
    remarks: Sequence[str] = ()
    cast: ActionRecord | None = None
    buttons: Sequence[ButtonSpec] = ()
    arrows: dict[str, Command] | None = None
    """What each direction of the compass does."""
    killed: Collection[int] = ()
    asked: Collection[int] = ()
    """Those who must save, even if they have jumped clear."""


class Draft(Ruled):
    """An area that has been read and aimed. It is placed once its preview has been agreed to."""

    area: Area
    rounds: int | None = None
    range: Range | int | None = None
    level: int = 1
    cast: Action = Action.CAST
    squares: str = ""
    note: str = ""
    assumed: str = ""
    """What the preview says of a figure that was left out."""
    closing: intents.Closing = intents.Closing()
    overruled: bool = False
    agreed: str | None = None

    def actors(self) -> Iterable[int]:
        return [self.area.maker] if self.area.maker else []

    def overrules(self) -> bool:
        return self.overruled

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("overrule") if self.overruled else table.encounter
        if self.area.hidden or not self.area.maker:
            table.as_gm("place such an area")
        maker = table.controlled(self.area.maker) if self.area.maker else None
        if self.posted_on not in (None, encounter.storey):
            raise Refusal("That was aimed on another storey. Run the command again.")
        area, game = self._ready(table, maker), encounter.rules.game
        known, planned = aims.as_known(table, area), None
        assert known
        lay = intents.Lay(area=area, range=self.range, level=self.level, rounds=self.rounds)
        if maker and not area.hidden:
            act = casting(encounter, maker, self.cast, self.overruled)
            lay = lay.but(act=act)
            try:
                planned = plan(then := when_it_could_act(encounter, maker.id, table), act)
                check_casting(then, lay)
            except Forbidden as refusal:
                overruling = self.but(overruled=True, agreed=self._gist(table, known))
                return Outcome(answer=RuledOut(refusal, (), table.view, act, overruling))
        now = self._gist(table, known) + (gist(planned) if planned and not self.overruled else "")
        if self.agreed == now:
            return self._placed(table, lay)
        changed = CHANGED if self.agreed else ""
        seen = planned.suppose(table.view) if planned else table.view
        buttons = [ButtonSpec("Place", self.but(agreed=now), Style.MAIN)]
        if planned and planned.record.attacks and DEFENSIVELY.get(self.cast) in game.actions:
            defensively = self.but(cast=DEFENSIVELY[self.cast], agreed=None)
            buttons.append(ButtonSpec("Defensively", Redraft(draft=defensively)))
        return Outcome(
            answer=AreaShown(
                seen,
                known,
                [each for each in (self.note, self.assumed, changed) if each],
                seen.records[-1].but(area=known) if planned else None,
                buttons,
                self._arrows(),
            )
        )

    def _ready(self, table: TableContext, maker: Creature | None) -> Area:
        encounter, area = table.encounter, self.area
        if area.lasting and sum(not other.innate for other in table.view.areas) >= MAX_AREAS:
            raise Refusal(f"A map can have {MAX_AREAS} areas. Take one off with /area remove.")
        if area.aim.source and (bearer := table.creature(area.follows) if area.follows else maker):
            area = area.but(aim=area.aim.but(source=bearer.footprint))
        squares: Sequence[Square] = (
            encounter.board.read_squares(self.squares) if self.squares else ()
        )
        area = timed(encounter, aims.settled(table, area, squares), self.rounds)
        # A name that the table will read must not be numbered after a secret one.
        others = view(encounter) if area_seen(encounter, area) else table.view
        return area.but(name=unused_name(area.name, others.areas)) if area.lasting else area

    def _gist(self, table: TableContext, known: Area) -> str:
        return repr((hash(known.runs), [creature.id for creature in caught_by(table.view, known)]))

    def _arrows(self) -> dict[str, Command] | None:
        if self.squares or self.area.follows:
            return None
        return {
            direction: Redraft(draft=self.but(area=aims.nudged(self.area, step), agreed=None))
            for direction, step in COMPASS.items()
        }

    def _placed(self, table: TableContext, lay: intents.Lay) -> Outcome:
        dropped = lay.act and unanswered_by_the_dropped(table.encounter, lay.act.who)
        result = (cast_when_it_could if dropped else apply)(table.encounter, lay, table)
        outcome = table.acted(result, lay.act.who) if lay.act else Outcome.of(result)
        outcome = finish(table, outcome, self.closing, [lay.act.who] if lay.act else [])
        for laid in (told for told in result.happenings if isinstance(told, AreaLaid)):
            now = outcome.encounter and outcome.encounter.area(laid.area.id)  # A pit has sunk.
            return shown(table, outcome, now or laid.area, [self.note] if self.note else [])
        return outcome.but(picture=True)  # Its caster has dropped first.


class Redraft(Ruled):
    changes = False
    posts = False

    draft: Draft

    def actors(self) -> Iterable[int]:
        return self.draft.actors()

    def rule(self, table: TableContext) -> Outcome:
        return self.draft.rule(table)


def shown(
    table: TableContext, outcome: Outcome, area: Area, remarks: Sequence[str], noticed: bool = True
) -> Outcome:
    """An outcome with its area's post: for the table if that can see it, or else for the caller."""
    after = outcome.encounter
    assert after
    before = table.encounter
    killed = {c.id for c in after.creatures if c.dead and not before.by_id[c.id].dead}
    saves = (r for r in after.records if r.is_save and not before.record(r.id))
    asked = {record.who for record in saves if record.trials[0].area == area.id}
    if noticed and not after.draft and (public := area_seen(after, area)):
        return outcome.but(
            posted=AreaShown(view(after), public, remarks, killed=killed, asked=asked)
        )
    own = view(after, table.caller.user)
    known = area if own.gm else area_seen(after, area, own.user)
    unseen = "It is on the map, and the table does not see it."
    remarks = [*remarks, unseen if noticed else "The table has not seen that."]
    return outcome.but(answer=known and AreaShown(own, known, remarks, killed=killed, asked=asked))


class AddArea(Spoken):
    """The options as they were typed."""

    changes = False
    posts = False

    spell: str = ""
    at: str = ""
    toward: str = ""
    shape: str = ""
    feet: int | None = None
    squares: str = ""
    name: str = ""
    effect: str = ""
    dc: int | None = None
    rounds: int | None = None
    hidden: bool = False
    who: str = ""
    level: int | None = None
    save: str = ""
    condition: str = ""
    damage: str = ""
    affects: str = ""
    find: int | None = None
    disarm: int | None = None

    def focus(self, table: TableContext) -> int:
        """A GM's area that nobody makes is where its creature is, or else where the GM works."""
        if self.who or not table.is_gm:
            return table.storey_of(self.who or None)
        return table.storey_of(self.at) if table.named(self.at) else table.own_storey()

    def rule(self, table: TableContext) -> Outcome:
        game = table.encounter.rules.game
        spell = pick(self.spell, game.magic.spells, "spell") if self.spell else None
        if self.rounds and spell and spell.sustained and spell.affliction and not spell.lasts:
            # It leaves no area, so the rounds are those of what it gives.
            affliction = spell.affliction._replace(lasts=Duration(self.rounds))
            return self.but(rounds=None)._drafted(table, replace(spell, affliction=affliction))
        return self._drafted(table, spell)

    def _drafted(self, table: TableContext, spell: Spell | None) -> Outcome:
        game = table.encounter.rules.game
        level = game.magic.level_of(spell, self.level) if spell else self.level or 1
        if (
            self.save
            and (save := read_roll(self.save)) in (*Save, *Ability)
            and save not in (*game.attacking.saves, Ability.STRENGTH)
        ):
            raise Refusal(f"The saves here are {listed(game.attacking.saves)}. Put one in save.")
        with within_limits():
            area = self._with_effects(self._shaped(game.magic, spell, level), spell)
        if (self.find, self.disarm) != (None, None):
            if not area.hidden:
                raise Refusal("Only a trap takes find and disarm. Add effect:trap.")
            area = area.but(find=self.find, disarm=self.disarm)
        if self.affects:
            area = area.but(affects=pick_from(self.affects, Affects, "side"))
        # Where nobody has hit points, the table keeps its own count of damage.
        dealt = spell.damage if spell and any(c.health for c in table.view.creatures) else None
        if dealt:
            area = _with_damage(area, (area.save and area.save.damage) or dealt.at(level), True)
            area = area.but(save=area.save and area.save.but(if_saved=dealt.if_saved))
        if area.hidden:
            table.as_gm("place a trap or a hidden area")
        maker = self._maker(table, area, spell)
        area = self._aimed(table, area.but(maker=maker and maker.id), spell, maker)
        if maker and spell and self.dc is None and (dc := game.attacking.spell_dc(maker)):
            return self.but(dc=dc)._drafted(table, spell)
        if area.lasting and not maker:  # Nobody is there to concentrate.
            area = area.but(sustained=False)
        if maker and maker.away:
            raise Refusal(f"{maker.name} is on another storey. Name who makes this in who.")
        if area.affects is not Affects.EVERYONE and not (area.follows or area.maker):
            raise Refusal("Whose enemies or allies? Name the creature that makes it in who.")
        if area.is_aura and not (spell and spell.save):
            area = area.but(when=(When.LANDS, When.ENTERS))
        draft = Draft(closing=self.closing, area=area, rounds=self.rounds, squares=self.squares)
        if spell:
            draft = draft.but(
                note=spell.note, assumed=self._assumed(game.magic, spell, level, dealt)
            )
            draft = draft.but(range=spell.reach, level=level)
            draft = draft.but(cast=spell.takes)
            if game.row_of(spell.takes).takes is Takes.BOTH:
                draft = draft.but(note=f"{spell.note} It takes 1 round to cast.")
            if spell.lasts and not self.rounds:
                draft = draft.but(rounds=spell.lasts.rounds(level))
        return draft.rule(table)

    def _assumed(self, magic: Magic, spell: Spell, level: int, dealt: Damage | None) -> str:
        lasts = (None if self.rounds else spell.lasts, spell.affliction and spell.affliction.lasts)
        grows = (dealt and dealt.most and not self.damage) or (spell.wider and not self.feet)
        if self.level or not (grows or any(each and each.per_level for each in lasts)):
            return ""
        return f"That is at {magic.level} {level}. For another, give level."

    def _shaped(self, magic: Magic, spell: Spell | None, level: int) -> Area:
        shape = pick(self.shape, magic.shapes_by_name, "shape") if self.shape else None
        if self.squares and (shape or self.feet is not None or self.at or self.toward):
            raise Refusal("Squares is the whole area. Leave out at, toward, shape and feet.")
        if spell:
            area = area_of(spell, level, self.dc)
        elif self.squares or (shape and self.feet is not None):
            area = Area(name=(magic.shapes[shape] if shape else "area").capitalize(), lasting=False)
        else:
            raise Refusal(
                "Give a spell, such as spell:web at:K11; or a shape and its feet; or squares."
            )
        return area.but(
            name=self.name or area.name,
            shape=None if self.squares else shape or area.shape,
            feet=area.feet if self.feet is None else self.feet,
        )

    def _with_effects(self, area: Area, spell: Spell | None) -> Area:
        effects = read_effects(self.effect) if self.effect else area.effects
        hidden = self.hidden or AreaEffect.TRAP in effects
        lasting = bool(area.lasting or self.effect or self.rounds or hidden)
        area = area.but(effects=effects, hidden=hidden, lasting=lasting)
        checks = AreaEffect.CHECK in effects
        gives = read_condition(self.condition) if self.condition else None
        roll = read_roll(self.save) if self.save else "a check" if checks else "a save"
        demand = Demand(roll=roll, dc=self.dc, gives=gives, holds=lasting and gives in BONDS)
        if spell and (self.save or self.condition):
            raise Refusal("A spell has its own save and condition. Leave those out, or use shape.")
        if checks:
            area = area.but(check=area.check or demand)
        elif spell:
            area = area.but(check=None)
        elif self.save or gives or self.dc is not None:
            area = area.but(save=demand)
        if self.damage:
            area = _with_damage(area, read_dice(self.damage, "damage"), bool(spell))
        if spell:
            return area
        flat = area.shape in (None, Shape.SQUARE) and _ON_THE_GROUND.issuperset(effects)
        escape = Demand(roll="a check", dc=self.dc) if demand.holds else None
        return area.but(grounded=bool(effects and flat), escape=escape)

    def _maker(self, table: TableContext, area: Area, spell: Spell | None) -> Creature | None:
        """A GM's area is nobody's, unless they name a creature or it has to start from one."""
        if is_directed(area.shape, spell):
            needed = not (self.at and self.toward)
        else:
            needed = not self.at and _starts_at_maker(area, spell)
        return table.caster(self.who) if self.who or needed or not table.is_gm else None

    def _aimed(
        self, table: TableContext, area: Area, spell: Spell | None, maker: Creature | None
    ) -> Area:
        if not area.shape:
            return area
        if is_directed(area.shape, spell):
            return area.but(aim=aims.from_source(table, area.shape, maker, self.at, self.toward))
        if self.toward:
            shape_name = table.encounter.rules.game.magic.shapes[area.shape]
            raise Refusal(f"Only a cone or a line takes toward. Put this {shape_name} with at.")
        if not self.at and not (maker and _starts_at_maker(area, spell)):
            raise Refusal(f"Say where {area.name} goes with at: a square such as K11, or a name.")
        bearer = aims.creature_at(table, self.at) if self.at else maker
        if area.shape is Shape.EMANATION and bearer:
            return area.but(follows=bearer.id, aim=Aim(source=bearer.footprint))
        shape = Shape.BURST if area.shape is Shape.EMANATION else area.shape
        at = self.at or (maker.name if maker else "")
        return area.but(shape=shape, aim=aims.at_point(table, shape, at))


def _starts_at_maker(area: Area, spell: Spell | None) -> bool:
    return area.shape is Shape.EMANATION or bool(spell and spell.anchor is Anchor.CASTER)


def _with_damage(area: Area, dice: Formula, listed_spell: bool) -> Area:
    """A lasting area of one's own hurts whoever comes into it too."""
    if area.check and not area.save:
        return area.but(check=area.check.but(damage=dice))
    when = area.when if listed_spell or not area.lasting else (When.LANDS, When.ENTERS)
    return area.but(save=(area.save or Demand()).but(damage=dice), when=when)
