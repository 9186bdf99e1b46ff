"""What the players' creatures see between them, where they stand and along their routes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_

from bot.rules.model.board import MAX_LIGHT, Lamp, LightLevel
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.fog import Fog
from bot.rules.model.grid import FEET, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import PARTY
from bot.rules.model.storey import GROUND
from bot.rules.position.field_of_view import field_of_view, head_of, in_sight, with_faces
from bot.rules.position.light import Eyes, Light, Lighting, seen_by
from bot.rules.position.masks import Frame, Mask
from bot.rules.position.senses import has_far_senses, locates
from bot.rules.position.vision import (
    FARTHEST,
    carried_by,
    eyes_of,
    is_blinded_at,
    lighting_of,
    opaque_of,
    shining_near,
)

Moment = Mapping[int, Space]
"""Where some creatures are at one step of an action. The rest are where the fight has them."""


def is_lookout(creature: Creature) -> bool:
    """Whether the table sees what it sees. A party's creature needs no player for that."""
    return creature.owner is not None or (creature.side == PARTY and not creature.hidden)


def party_storey(fight: Situation) -> int:
    """That of whoever's turn it is in the party, or else of its first member."""
    members = sorted(filter(is_lookout, fight.creatures), key=lambda c: c.id not in fight.acting)
    return next(map(fight.storey_of, members), GROUND)


def mask_of_fog(frame: Frame, fog: Fog) -> Mask:
    return frame.stack(list(fog.rows))


def fog_of_mask(frame: Frame, mask: Mask) -> Fog:
    whole_row = (1 << frame.width) - 1
    return Fog(rows=tuple(mask >> y * frame.width & whole_row for y in range(frame.height)))


def moments_of(record: ActionRecord) -> list[Moment]:
    """The start of a move, and then the end of each step that stands on the same storey."""
    tracks = record.tracks
    return [
        {who: spaces[min(step, len(spaces) - 1)] for who, spaces, _ in tracks}
        for step in range(1 if record.takes_stairs else record.end + 1)
    ]


class Lookout:
    """The table's eyes in one state of a fight."""

    def __init__(self, fight: Situation) -> None:
        self.fight, self.opaque = fight, opaque_of(fight)
        self.frame = self.opaque.frame
        self._eyes = {
            creature.id: eyes_of(creature) for creature in fight.here if is_lookout(creature)
        }

    def _viewers(self, moment: Moment) -> list[tuple[Space, Eyes]]:
        by_id = self.fight.by_id
        viewers = ((moment.get(who, by_id[who].footprint), e) for who, e in self._eyes.items())
        return [(space, eyes) for space, eyes in viewers if not is_blinded_at(self.fight, space)]

    def sensed(self, moment: Moment) -> Mask:
        """The squares that blindsight shows, and those of the creatures that other senses find."""
        found, bare, fight = 0, self.opaque._replace(mist=0), self.fight
        for viewer in filter(has_far_senses, (fight.by_id[who] for who in self._eyes)):
            own = moment.get(viewer.id, viewer.footprint)
            if viewer.blindsight and not (viewer.helpless or own.buried):
                found |= with_faces(bare, field_of_view(bare, own, viewer.blindsight))
            for other in (creature for creature in fight.here if not creature.hidden):
                space = moment.get(other.id, other.footprint)
                if locates(fight.board, viewer, own, other, space):
                    found |= self.frame.block(space)
        return found

    def _carried(self, moment: Moment) -> tuple[Light, ...]:
        by_id = self.fight.by_id
        there = ((by_id[who], space) for who, space in moment.items() if who in by_id)
        return tuple(light for each in there for light in carried_by(self.fight, *each))

    def _in_line(self, viewers: Sequence[tuple[Space, Eyes]], among: Mask) -> Mask:
        """The squares that they would see if all were lit."""
        squares = {square for space, _ in viewers for square in space.squares}
        head = max((head_of(space) for space, _ in viewers), default=0)
        return in_sight(self.opaque, squares, among, head)

    def _reaching(self, lighting: Lighting, squares: Mask) -> Lighting:
        """Without the lights that are too far from some squares, since each takes a sweep."""
        near = shining_near(lighting.lights, self.frame.bounds(squares)) if squares else ()
        close = (
            each for each in near if self.frame.near(each.space, FARTHEST * each.feet) & squares
        )
        return lighting._replace(lights=tuple(close))

    def sees(self, moments: Sequence[Moment] = ({},), among: Mask | None = None) -> Mask:
        """All that is seen at any of some moments, or as much of it as is `among` a mask."""
        wanted = self.frame.everything if among is None else among
        return reduce(or_, map(self.sensed, moments), self._by_eye(moments, wanted)) & wanted

    def _by_eye(self, moments: Sequence[Moment], wanted: Mask) -> Mask:
        everything = self.frame.everything
        still = lighting_of(self.fight, but_for={who for moment in moments for who in moment})
        viewers = [viewer for moment in moments for viewer in self._viewers(moment)]
        if still.level is LightLevel.LIT and not still.darkness:
            return seen_by(self.opaque, Lighting(), viewers, everything ^ wanted) & wanted
        # Whatever is in nobody's line need not be looked for again at each step.
        in_line = self._in_line(viewers, wanted)
        ignored, still = everything ^ in_line, self._reaching(still, in_line)
        seen = seen_by(self.opaque, still, viewers, ignored)
        for moment in moments:
            if seen != everything and (carried := self._carried(moment)):
                lighting = still._replace(lights=carried)
                seen = seen_by(self.opaque, lighting, self._viewers(moment), seen)
        return with_faces(self.opaque, seen & in_line) & wanted

    def first_sight(self, moments: Sequence[Moment], among: Mask) -> int | None:
        """The first of some moments at which any of some squares is seen."""
        if not among or not (found := self.sees(moments, among)):
            return None
        return next((n for n, each in enumerate(moments) if self.sees([each], found)), None)

    def feels(self) -> Mask:
        """The squares next to its creatures, which they can feel their way into in the dark."""
        felt, bare = 0, self.opaque._replace(mist=0)
        for who in self._eyes:
            creature = self.fight.by_id[who]
            felt |= self.frame.block(creature.footprint)
            if not (creature.helpless or creature.underground):
                felt |= field_of_view(bare, creature.footprint, FEET)
        return with_faces(bare, felt)

    def glows(self, seen: Mask) -> Iterable[Lamp]:
        """The lights that are out of sight, and shine on squares that are in it."""
        if self.fight.board.light is LightLevel.LIT:
            return
        bare = self.opaque._replace(mist=0)
        for space, feet, _ in self._reaching(lighting_of(self.fight), seen).lights:
            if (
                not self.frame.block(space) & seen
                and field_of_view(bare, space, FARTHEST * feet) & seen
            ):
                yield Lamp(at=space.square, feet=min(feet, MAX_LIGHT))
