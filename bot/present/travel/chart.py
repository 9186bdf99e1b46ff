"""A journey as a strip: its legs to scale, a tent at each camp, and a key."""

import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from PIL import Image, ImageDraw

from bot.formats.distances import KM_PER_MILE
from bot.present.picture import colours
from bot.present.picture.colours import FLOOR, INK, RED, SLATE, WHITE, Colour
from bot.present.picture.fonts import Text, fitted
from bot.present.sketch import Picture
from bot.present.travel.figures import Units, duration, number
from bot.rules.overland.ground import Country, Way
from bot.rules.overland.itinerary import Leg, Plan
from bot.rules.overland.travellers import Means
from bot.rules.words import counted

WIDTH = 800
_SMOOTH = 2
"""It is drawn this many times too large, since Pillow's shapes have no antialiasing."""
_MARGIN, _LETTERS, _ROW = 40, 26, 40
_TITLE, _NIGHTS, _TOP, _BOTTOM, _MILES, _KEY = 34, 86, 136, 200, 230, 282
"""How far down each part is."""

_FILLS = {
    Country.PLAINS: (214, 226, 150),
    Country.DESERT: (240, 208, 130),
    Country.FOREST: (124, 184, 120),
    Country.HILLS: colours.CLAY,
    Country.JUNGLE: (84, 176, 148),
    Country.MOOR: (200, 172, 208),
    Country.MOUNTAINS: colours.STONE,
    Country.SWAMP: (156, 160, 104),
    Country.TUNDRA: (222, 236, 240),
    Country.DIFFICULT: (224, 152, 124),
}
_MOST_TENTS = 20
"""With more camps than this, most get only a tick."""
_WAY_WIDTHS = {Way.HIGHWAY: 9, Way.ROAD: 4}


class _Sheet:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH * _SMOOTH, height * _SMOOTH), FLOOR)
        self._draw = ImageDraw.Draw(self.image)

    def box(self, left: float, top: float, right: float, bottom: float, fill: Colour) -> None:
        self._draw.rectangle([each * _SMOOTH for each in (left, top, right, bottom)], fill)

    def shape(self, fill: Colour, *corners: tuple[float, float]) -> None:
        self._draw.polygon([(x * _SMOOTH, y * _SMOOTH) for x, y in corners], fill)

    def write(self, words: str, x: float, y: float, colour: Colour = INK) -> None:
        """Centred on a point, or as near to it as the edges allow."""
        half = _length(words) / 2 + 6
        x = min(max(x, half), WIDTH - half)
        Text(words, _LETTERS * _SMOOTH).write(self.image, x * _SMOOTH, y * _SMOOTH, colour)

    def write_from(self, words: str, x: float, y: float, size: int = _LETTERS) -> None:
        text = fitted(words, size * _SMOOTH, (WIDTH - _MARGIN / 2 - x) * _SMOOTH, 20 * _SMOOTH)
        text.write(self.image, x * _SMOOTH + text.length / 2, y * _SMOOTH, INK)


def _length(words: str) -> float:
    return Text(words, _LETTERS * _SMOOTH).length / _SMOOTH


def _uncrowded(labels: Iterable[tuple[float, str]]) -> Iterator[tuple[float, str]]:
    """Each label that is clear of those before it."""
    kept: list[tuple[float, float]] = []
    for x, words in labels:
        half = _length(words) / 2 + 7
        centre = min(max(x, half), WIDTH - half)
        if all(abs(centre - other) >= half + room for other, room in kept):
            kept.append((centre, half))
            yield x, words


def _fill(leg: Leg) -> Colour:
    return colours.WATER if leg.traveller.afloat else _FILLS[leg.ground.settled[0]]


def _caption(leg: Leg) -> str:
    ground = ["water"] if leg.traveller.afloat else list[str](leg.ground.settled)
    carrier = [] if leg.traveller.means is Means.FOOT else [leg.traveller.name]
    return ", ".join(ground + carrier)


def _draw_leg(sheet: _Sheet, leg: Leg, label: str, left: float, right: float) -> None:
    sheet.box(left - 1, _TOP - 2, right + 1, _BOTTOM + 2, INK)
    sheet.box(left + 1, _TOP, max(left + 1, right - 1), _BOTTOM, _fill(leg))
    if not leg.traveller.afloat and (width := _WAY_WIDTHS.get(leg.ground.settled[1])):
        sheet.box(left, _BOTTOM - 12 - width / 2, right, _BOTTOM - 12 + width / 2, INK)
    if right - left > _length(label) + 6:
        sheet.write(label, (left + right) / 2, _TOP + 25)


def _draw_tent(sheet: _Sheet, x: float) -> None:
    sheet.shape(SLATE, (x, _TOP - 32), (x + 16, _TOP - 5), (x - 16, _TOP - 5))
    sheet.shape(WHITE, (x, _TOP - 19), (x + 5, _TOP - 5), (x - 5, _TOP - 5))


def draw_strip(legs: Sequence[Leg], plan: Plan, km: bool) -> Picture:
    scale, unit = (KM_PER_MILE, "km") if km else (Fraction(1), "mi")
    sheet = _Sheet(_KEY + _ROW * len(legs) - 6)

    def across(miles: Fraction) -> float:
        return _MARGIN + float(miles / plan.miles) * (WIDTH - 2 * _MARGIN)

    def length(miles: Fraction) -> str:
        return f"{number(miles * scale, 1 if miles >= 1 else 2)} {unit}"

    arrival = f"arrive on day {len(plan.days)}, after {duration(plan.days[-1].hours)}"
    sheet.write_from(f"{length(plan.miles)}: {arrival}", _MARGIN, _TITLE, 30)
    gone = Fraction(0)
    for index, leg in enumerate(legs):
        label, y = str(index + 1), _KEY + _ROW * index
        _draw_leg(sheet, leg, label, across(gone), across(gone + leg.miles))
        gone += leg.miles
        sheet.box(_MARGIN, y - 16, _MARGIN + 44, y + 16, _fill(leg))
        sheet.write(label, _MARGIN + 22, y)
        facts = (_caption(leg), length(leg.miles), duration(plan.hours_on(index)))
        sheet.write_from(" · ".join(facts), _MARGIN + 58, y)

    camps, end = plan.days[:-1], across(plan.miles)
    named = [(across(day.reached), f"Night {night}") for night, day in enumerate(camps, 1)]
    labelled = dict(_uncrowded(named))
    for x, _ in named:
        sheet.box(x - 1, _BOTTOM, x + 1, _BOTTOM + 10, INK)
        if x in labelled or len(camps) <= _MOST_TENTS:
            _draw_tent(sheet, x)
    for x, words in labelled.items():
        sheet.write(words, x, _NIGHTS, SLATE)
    sheet.box(end - 1, _TOP - 34, end + 2, _BOTTOM + 10, INK)
    sheet.shape(RED, (end + 2, _TOP - 34), (end + 28, _TOP - 24), (end + 2, _TOP - 14))
    stones = [(across(day.reached), number(day.reached * scale, 1)) for day in camps]
    stones.sort(key=lambda stone: stone[0] not in labelled)
    for x, words in _uncrowded([(end, length(plan.miles)), (_MARGIN, "0"), *stones]):
        sheet.write(words, x, _MILES)

    data = io.BytesIO()
    sheet.image.reduce(_SMOOTH).save(data, "PNG")
    alt = (
        f"A strip chart of {Units(km).distance(plan.miles)} in {counted(len(legs), 'leg')}, "
        f"with {counted(len(camps), 'camp')}: {arrival}."
    )
    return Picture(data.getvalue(), "journey.png", alt)
