"""The words for jumps, falls, attacks in passing, and what a player has vouched for."""

from collections.abc import Callable, Iterator

from bot.present.post import bold, escape, mention
from bot.rules.model.grid import FEET
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.stunts import Leap
from bot.rules.model.traits import Feat
from bot.rules.movement.leaps import (
    LONG_JUMPS,
    came_down_short,
    drop_feet,
    falls_in,
    hangs,
    softened,
)
from bot.rules.movement.unhindered import HINDERS
from bot.rules.position.heights import FEET_A_DIE, PIT_DEPTH, fall_dice, is_pit
from bot.rules.position.view import View
from bot.rules.words import listed
from bot.table.events import place


def fall_text(feet: int) -> str:
    """`20 ft (2d6 damage)`."""
    return f"{feet} ft ({_damage(feet)})"


def _damage(feet: int) -> str:
    return f"{dice}d6 damage" if (dice := fall_dice(feet)) else "no damage"


def stunt_lines(view: View, record: ActionRecord, planned: bool) -> Iterator[str]:
    if record.leap:
        yield from (_risks if planned else _outcome)(view, record, record.leap)
    elif record.row.pushes:
        yield from pushed_falls(view, record, bold)
    if record.pause is not None:
        yield _attack_line(record, record.pause)
    yield from _vouched(view, record)


def pushed_falls(view: View, record: ActionRecord, style: Callable[[str], str]) -> Iterator[str]:
    for who, feet in falls_in(view.board, record).items():
        if fall_dice(feet) and who in view.by_id and not view.by_id[who].fly:
            yield f"{style(view.by_id[who].name)} falls {fall_text(feet)}, and lands prone"


def _from_and_to(record: ActionRecord, leap: Leap) -> str:
    spaces = record.spaces
    return f"Jumps from {spaces[leap.takeoff].square} to {spaces[leap.landing].square}"


def _risks(view: View, record: ActionRecord, leap: Leap) -> Iterator[str]:
    spaces = record.spaces
    parts = [_from_and_to(record, leap)]
    gap = spaces[leap.takeoff + 1 : leap.landing]
    depths = (FEET * each.above + (PIT_DEPTH if is_pit(view.board, each) else 0) for each in gap)
    if gap and any(check.formula in LONG_JUMPS for check in record.checks):
        depth = max(depths)
        parts.append(f"a miss falls {fall_text(depth)}" if depth else "a miss lands prone")
    if (drop := drop_feet(spaces, leap)) >= FEET_A_DIE:
        softly = f", or {_damage(drop - FEET_A_DIE)} if it lands softly"
        parts.append(f"drops {fall_text(drop)}" + softly * record.before.game.moving.lands_softly)
    yield " · ".join(parts)


def _outcome(view: View, record: ActionRecord, leap: Leap) -> Iterator[str]:
    end, feet = record.spaces[record.end], falls_in(view.board, record).get(record.who, 0)
    if hangs(record):
        asks = f": {mention(*view.controllers(record.who))}"
        yield (
            f"✋ Just short: at {end.square}, {record.before.game.words.catch} catches the edge"
            + (asks if record.open_prompt(Question.FALL) else "")
        )
    elif came_down_short(record):
        falls = f"falls {fall_text(feet)}, and " if feet else ""
        yield f"✋ Short: it {falls}lands prone at {end.square}"
    elif record.end >= leap.landing:
        text = _from_and_to(record, leap)
        if (drop := drop_feet(record.spaces, leap)) >= FEET_A_DIE:
            text += f" · drops {drop} ft{', softly' if softened(record) else ''}: {_damage(feet)}"
            text += ", and lands prone" if fall_dice(feet) else ""
        yield text


def _attack_line(record: ActionRecord, pause: int) -> str:
    if record.end < pause:
        return "🗡 It is stopped before its attack"
    verb = "Shoots" if record.row.shoots else "Attacks"
    target = f" {bold(record.target)}" if record.target else ""
    return f"🗡 {verb}{target} from {place(record.spaces[pause])}"


def _vouched(view: View, record: ActionRecord) -> Iterator[str]:
    waivers, claims, mover = record.waivers, [], view.by_id.get(record.who)
    if names := [view.by_id[each].name for each in waivers.unprovoked if each in view.by_id]:
        claims.append(f"does not provoke {escape(listed(names, 'or'))}")
    if waivers.unhindered:
        claims.append("ignores difficult ground")
    if claims:
        yield f"On its player's word, it {listed(claims)}"
    if mover and Feat.WOODLAND_STRIDE in mover.feats and not waivers.unhindered:
        ground = view.ground or view.board
        if any(ground.terrain_under(step.space) & HINDERS for step in record.taken):
            yield "Woodland Stride: it ignores the difficult ground, taken to be undergrowth"
