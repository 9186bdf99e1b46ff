"""An encounter: a scene in play."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple, Self, TypeVar

from bot.rules.frozen import derived
from bot.rules.model.area import Area
from bot.rules.model.creature import Creature
from bot.rules.model.fog import Fog
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import OPEN_FOR_ROUNDS, Option, Prompt
from bot.rules.model.record import ActionRecord
from bot.rules.model.scene import Scene
from bot.rules.model.sheet import Affects
from bot.rules.model.sight import Seen
from bot.rules.model.storey import GROUND, out_of_sight
from bot.rules.model.turn import Turn

SURPRISE_ROUND = 0


class Order(StrEnum):
    FREE = "free"
    INITIATIVE = "initiative"
    BLOCKS = "blocks"


class Place(NamedTuple):
    """A creature's place in the order of turns. It is given up if its count is changed."""

    who: int
    initiative: int | None
    apart: bool = False
    """It was taken by delaying or readying, so it is not shared with allies on the same count."""


class Situation(Scene):
    """What the rules need of a fight. It is the truth (`Encounter`), or what is known (`View`)."""

    gms: tuple[int, ...] = ()
    draft: bool = False
    ended: bool = False
    round: int = 1
    order: Order = Order.FREE
    acting: tuple[int, ...] = ()
    """Those whom the table is waiting for, unless the order is free."""
    stamp: int = 0
    """Changes whenever the turn passes, so that a button can tell that its own is over."""
    records: tuple[ActionRecord, ...] = ()
    """What can still be cut or taken back, oldest first."""
    seen: Seen = Seen()
    lineup: tuple[Place, ...] = ()
    """The order of turns. Whoever has no place in it goes after all those with as high a count."""

    @derived
    def veil(self) -> Fog:
        """Where players see no creature: the fog, and with sight on the remembered ground too."""
        return self.seen.squares.complement(self.board) if self.sight else self.fog

    def veil_over(self, creature: Creature) -> Fog:
        """The `veil` of a creature's storey."""
        if not creature.away:
            return self.veil
        storey = self.storeys_by_id.get(self.storey_of(creature))
        if not (storey and storey.layers):
            return Fog()  # This is a player's view, which holds only those who are seen.
        return storey.layers.out_of_sight if self.sight else storey.layers.fog

    @derived
    def remembered(self) -> Fog:
        """The squares that are explored, but out of sight."""
        return self.veil.without(self.fog)

    @derived
    def by_id(self) -> dict[int, Creature]:
        return {creature.id: creature for creature in self.creatures}

    @derived
    def _riders(self) -> dict[int, Creature]:
        return {creature.riding.mount: creature for creature in self.creatures if creature.riding}

    def rider_of(self, mount: Creature) -> Creature | None:
        return self._riders.get(mount.id)

    def partner_of(self, creature: Creature) -> Creature | None:
        """A rider's mount, or a mount's rider."""
        return self.by_id.get(creature.riding.mount) if creature.riding else self.rider_of(creature)

    def holder_of(self, creature: Creature) -> Creature | None:
        return self.by_id.get(creature.holder or 0)

    @derived
    def felt(self) -> set[int]:
        """Those who hold a player's creature, which needs no eyes to know where they are."""
        return {c.holder for c in self.creatures if c.holder and c.owner and not c.hidden}

    def held_by(self, holder: Creature) -> list[Creature]:
        return [creature for creature in self.creatures if creature.holder == holder.id]

    def victim_of(self, holder: Creature) -> Creature | None:
        """The one that it is grappling."""
        return next((held for held in self.held_by(holder) if not held.is_borne), None)

    def without_partners(self, *creatures: Creature) -> Self:
        """For cover: a rider and its mount fill one space, and neither hides the other."""
        gone = {partner.id for one in creatures if (partner := self.partner_of(one))}
        return self.but(creatures=[c for c in self.creatures if c.id not in gone]) if gone else self

    def spares(self, area: Area, creature: Creature) -> bool:
        """Whether an area does nothing to a creature, even inside it."""
        bears_it = area.is_aura and area.follows == creature.id
        if bears_it or creature.swallowed or (area.held_as and creature.is_free):
            return True
        if area.depth and creature.riding:
            return True  # It saves only if its mount fails to jump clear.
        if area.depth and not set(area.squares).issuperset(creature.footprint.squares):
            return True  # It stands on the rim.
        source = self.by_id.get(area.follows or area.maker or 0)
        if not source or area.affects is Affects.EVERYONE:
            return False
        return (source.side == creature.side) is (area.affects is Affects.ENEMIES)

    def with_creatures(self, *changed: Creature) -> Self:
        """A copy with these creatures in place of the ones that have their ids."""
        return self.but(
            creatures=tuple((self.by_id | {each.id: each for each in changed}).values())
        )

    def record(self, record_id: str | None) -> ActionRecord | None:
        return next((record for record in self.records if record.id == record_id), None)

    def with_record(self, changed: ActionRecord) -> Self:
        """A copy with a record in place of the one that has its id, or else as the newest."""
        records = {record.id: record for record in self.records} | {changed.id: changed}
        return self.but(records=tuple(records.values()))

    def without_record(self, gone: ActionRecord) -> Self:
        return self.but(records=tuple(record for record in self.records if record.id != gone.id))

    def records_after(self, record: ActionRecord) -> tuple[ActionRecord, ...]:
        return self.records[[record.id for record in self.records].index(record.id) + 1 :]

    def records_this_turn(self, creature: Creature) -> list[ActionRecord]:
        own = (record for record in self.records if record.who == creature.id)
        return [record for record in own if record.before.number == creature.turn.number]

    def prompt(self, prompt_id: str) -> tuple[ActionRecord, Prompt] | None:
        """A prompt, with the record of what set it off."""
        pairs = ((record, prompt) for record in self.records for prompt in record.prompts)
        return next((pair for pair in pairs if pair[1].id == prompt_id), None)

    @derived
    def _attacks_made(self) -> Counter[tuple[int, int]]:
        made = Counter(
            (attack.by, attack.renewal)
            for record in self.records
            for attack in record.standing_attacks
            if record.has_spent(attack)
        )
        made.update((r.who, r.before.number) for r in self.records if _reacts(r))
        return made

    def attacks_left(self, creature: Creature, renewal: int | None = None) -> int:
        """Its attacks of opportunity not marked as made, in its latest turn or an earlier one."""
        renewal = creature.turn.number if renewal is None else renewal
        return max(0, creature.attacks_a_round - self._attacks_made[creature.id, renewal])


def _reacts(record: ActionRecord) -> bool:
    spent = (t.reacts and record.answer_to(t) is Option.SAVED for t in record.trials)
    return record.row.reacts or (record.is_save and any(spent))


def last_round_of(fight: Situation) -> int:
    """The last round in which a prompt that is opened now can be answered."""
    return fight.round + OPEN_FOR_ROUNDS


S = TypeVar("S", bound=Situation)


class Encounter(Situation):
    """The truth, secrets and all."""

    last_moved: dict[int, int] = {}
    """The creature that each user moved last."""
    next_id: int = 1
    shown: int = GROUND
    """The storey that a GM has last added or shown, on which the GMs' commands work."""
    ledger: tuple[Declaration, ...] = ()
    """What has been declared and is not yet settled, oldest first."""
    searched: tuple[str, ...] = ()
    """The id of a creature and the name of a hidden thing, for each try at finding one."""
    rested: int | None = None
    """The `turns_had` at the party's last rest."""
    luck: int = 0
    """The die from which Stealth and Perception are rolled until the next fight, once needed."""
    ambushers: tuple[int, ...] = ()
    """The foes who were hiding when the party came into sight of them, since the last fight."""
    kept_dice: dict[str, int] = {}
    """Those rolled as a turn passed that has been taken back. They serve when it passes again."""
    paused: tuple[tuple[int, ...], ...] = ()
    """Those whose open turns the table comes back to once the acting are done, the last first."""
    put_aside: tuple[tuple[int, Turn], ...] = ()
    """Each creature's own turn, while it takes a readied action that belongs before that turn."""

    @derived
    def veil(self) -> Fog:
        """It is also over any floor that players take for a face of rock."""
        return out_of_sight(self.board, self.seen, self.memory) if self.sight else self.fog

    @derived
    def views(self) -> dict[int | None, Situation]:
        """Where `view` keeps what it has made of this encounter, by user."""
        return {}

    @classmethod
    def of(cls, scene: Scene, gms: tuple[int, ...] = ()) -> "Encounter":
        """A scene in round 1, in free order."""
        return cls(**dict(scene) | {"creatures": ()}, gms=gms).joined_by(*scene.creatures)

    @property
    def turns_had(self) -> int:
        """A count that goes up with each turn, and while exploring with each action."""
        return sum(creature.turn.number for creature in self.creatures)

    def scene(self) -> Scene:
        present = [c for c in self.creatures if not c.has_vanished]
        places: dict[int | None, int] = {c.id: n for n, c in enumerate(present, 1)}

        def from_round_1(area: Area) -> Area:
            return area.from_round_1(self.round).but(
                maker=places.get(area.maker),
                follows=places.get(area.follows),
                tested=[places[who] for who in area.tested if who in places],
            )

        def as_a_file_has_it(fight: Encounter) -> Encounter:
            return fight.but(
                fog=fight.fog.plus(fight.seen.drafted),
                seen=Seen(),
                memory=fight.memory.but(areas=tuple(map(from_round_1, fight.memory.areas))),
                areas=tuple(map(from_round_1, fight.areas)),
            )

        plain = self.changing_each_storey(as_a_file_has_it)
        fields = {name: getattr(plain, name) for name in Scene.model_fields}
        creatures = [creature.off_the_table(self.round) for creature in present]
        for index, each in enumerate(present):
            effects = (e.from_round_1(self.round) for e in each.enchantments)
            if kept := [e.but(maker=places.get(e.maker) if e.sustained else None) for e in effects]:
                creatures[index] = creatures[index].but(enchantments=kept)
            if each.riding and each.riding.mount in places:
                seat = each.riding._replace(mount=places[each.riding.mount])
                creatures[index] = creatures[index].but(riding=seat, squeezed=each.squeezed)
            if each.holder in places:
                creatures[index] = creatures[index].but(holder=places[each.holder])
        return (
            Scene(**fields)
            .but(
                explored=self.sight and not plain.on(GROUND).fog,
                creatures=creatures,
                march=tuple(places[who] for who in self.march if who in places),
            )
            .on(GROUND)
        )

    def joined_by(self, *newcomers: Creature) -> "Encounter":
        game = self.rules.game
        playing = (
            c if c.turn.game is game else c.but(turn=c.turn.in_game(game)) for c in newcomers
        )
        numbered = (each.but(id=number) for number, each in enumerate(playing, self.next_id))
        return self.but(
            creatures=(*self.creatures, *numbered), next_id=self.next_id + len(newcomers)
        )

    def joined_from(self, other: "Encounter") -> "Encounter":
        """With another's creatures and areas, which keep their ties to each other under new ids."""
        ids: dict[int | None, int] = {c.id: n for n, c in enumerate(other.creatures, self.next_id)}
        areas = [
            area.but(
                id=f"{self.storey} {area.id}",
                maker=ids.get(area.maker),
                follows=ids.get(area.follows),
                tested=[ids[who] for who in area.tested if who in ids],
            )
            for area in other.areas
            if area.follows in (None, *ids)
        ]
        renamed = {area.id: f"{self.storey} {area.id}" for area in other.areas}
        creatures = (
            c.but(
                riding=c.riding._replace(mount=ids[c.riding.mount])
                if c.riding and c.riding.mount in ids
                else None,
                holder=ids.get(c.holder),
                held_by=[renamed[area] for area in c.held_by if area in renamed],
                enchantments=[each.but(maker=ids.get(each.maker)) for each in c.enchantments],
            )
            for c in other.creatures
        )
        return self.joined_by(*creatures).but(areas=(*self.areas, *areas))

    def without(self, gone: Creature) -> "Encounter":
        """The encounter without a creature, its records, or the attacks that it has yet to make."""

        def waived(record: ActionRecord) -> ActionRecord:
            for prompt in record.prompts:
                if prompt.answerer == gone.id and not prompt.answer:
                    record = record.with_prompt(prompt.but(answer=prompt.options[0]))
            return record

        return self.but(
            creatures=tuple(creature for creature in self.creatures if creature.id != gone.id),
            acting=tuple(who for who in self.acting if who != gone.id),
            put_aside=tuple(pair for pair in self.put_aside if pair[0] != gone.id),
            records=tuple(waived(record) for record in self.records if record.who != gone.id),
        )
