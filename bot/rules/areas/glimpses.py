"""What is known of an area, from the part of it that is in sight and the part remembered."""

import re
from collections.abc import Iterable

from bot.rules.model.area import Aim, Area, Run
from bot.rules.model.fog import Fog


def _joined(runs: Iterable[Run]) -> tuple[Run, ...]:
    """In order and as long as they can be, so that equal parts are equal values."""
    whole: list[Run] = []
    for run in sorted(runs):
        if whole and (last := whole[-1]) == run._replace(x=run.x - last.w, w=last.w):
            whole[-1] = last._replace(w=last.w + run.w)
        else:
            whole.append(run)
    return tuple(whole)


def _part(runs: Iterable[Run], fog: Fog, covered: bool) -> tuple[Run, ...]:
    parts: list[Run] = []
    for run in runs:
        row, all_of_it = fog.row(run.y), (1 << run.w) - 1
        bits = (row if covered else ~row) >> run.x & all_of_it
        if bits == all_of_it:
            parts.append(run)
        elif bits:
            found = re.finditer("1+", f"{bits:b}"[::-1])
            parts += (run._replace(x=run.x + each.start(), w=len(each[0])) for each in found)
    return tuple(parts)


def in_the_open(runs: tuple[Run, ...], fog: Fog) -> tuple[Run, ...]:
    """The part of an area that is not under fog."""
    return _part(runs, fog, covered=False) if fog else runs


def _as_fog(runs: tuple[Run, ...]) -> Fog:
    rows = [0] * (runs[-1].y + 1 if runs else 0)
    for y, x, w, _, _ in runs:
        rows[y] |= (1 << w) - 1 << x
    return Fog(rows=tuple(rows))


def glimpsed(area: Area | None, remembered: Area | None, veil: Fog) -> Area | None:
    """An area as it is outside a veil, and as it is remembered under it. None is no area.

    If it is seen to have left a square, or to start from another, all the memory of it goes.
    """
    if area and remembered and (area.runs, area.aim) == (remembered.runs, remembered.aim):
        return area if in_the_open(area.runs, veil) else remembered
    in_sight = in_the_open(area.runs, veil) if area else ()

    def veiled(aim: Aim) -> bool:
        return bool(aim.start and veil.covers(aim.start))

    if remembered:
        left = in_the_open(in_the_open(remembered.runs, veil), _as_fog(in_sight))
        start = area.aim.start if area and in_sight and not veiled(area.aim) else None
        if left or (start and remembered.aim.start not in (None, start)):
            remembered = None
    if not (area and in_sight):
        return remembered
    aim = area.aim
    if not aim.start or veiled(aim):
        aim = remembered.aim if remembered and veiled(remembered.aim) else Aim()
    unseen = _part(remembered.runs, veil, covered=True) if remembered else ()
    return area.but(runs=_joined((*in_sight, *unseen)), aim=aim)
