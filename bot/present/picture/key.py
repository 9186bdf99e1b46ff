"""The key under the map, to whatever the crop shows."""

from cachetools.keys import typedkey
from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.areas import Tint, swatch
from bot.present.picture.bodies import body, livery
from bot.present.picture.cache import BANDS, SPRITES, kept_in
from bot.present.picture.colours import Palette
from bot.present.picture.edges import sample
from bot.present.picture.encoding import Band, indexed
from bot.present.picture.fonts import Text
from bot.present.picture.gloom import GLOOM_WORDS, gloom_sample
from bot.present.picture.health import bar_sample
from bot.present.picture.marks import Mark, badge
from bot.present.picture.names import drawable
from bot.present.picture.pen import stamp
from bot.present.picture.relief import Relief, ledge_sample
from bot.present.picture.shades import wash
from bot.present.picture.sight import Known, known_sample
from bot.present.picture.storeys import Title
from bot.present.picture.terrain import tile
from bot.present.sketch import Shade
from bot.rules.model.arms import Health
from bot.rules.model.board import EdgeKind, LightLevel, Terrain

Entry = (
    Terrain | EdgeKind | Shade | Mark | Health | Known | LightLevel | Relief | Tint | Title | str
)
"""A plain string is the name of a side."""

_SHADE_WORDS = {
    Shade.MOVE: "one move",
    Shade.DOUBLE: "twice as far",
    Shade.PROVOKES: "attack or check on the way",
    Shade.THREATENED: "threatened",
    Shade.FLANK: "flanking",
}


def words_for(entry: Entry) -> str:
    if isinstance(entry, Tint | Title):
        return entry.name
    if isinstance(entry, LightLevel):
        return GLOOM_WORDS[entry]
    if isinstance(entry, Shade):
        return _SHADE_WORDS[entry]
    if isinstance(entry, Terrain):
        return str(entry.name).lower()
    return "climb barrier" if entry is EdgeKind.BARRIER else str(entry)


def _swatch(entry: Entry, side: int, for_gm: bool) -> Image.Image:
    assert not isinstance(entry, Title)
    if isinstance(entry, Terrain):
        return tile(entry.value, side, for_gm).convert("RGBA")
    if isinstance(entry, Known):
        return known_sample(entry, side, for_gm).convert("RGBA")
    if isinstance(entry, LightLevel):
        return gloom_sample(entry, side).convert("RGBA")
    if isinstance(entry, Health):
        return bar_sample(entry, side)
    if isinstance(entry, Relief):
        return ledge_sample(side)
    if isinstance(entry, Tint):
        return swatch(entry, side)
    if isinstance(entry, EdgeKind):
        return sample(entry, side).convert("RGBA")
    if isinstance(entry, Shade):
        return Image.alpha_composite(Image.new("RGBA", (side, side), c.FLOOR), wash(entry, side))
    return badge(entry, side) if isinstance(entry, Mark) else body(livery(entry), (side, side))


# The keys hold each entry's type, since a side may be called "wall".
@kept_in(SPRITES, key=typedkey)
def _item(entry: Entry, size: int, for_gm: bool) -> Image.Image:
    text, side = Text(drawable(words_for(entry)) or "?", size), round(size * 1.55)
    if isinstance(entry, Title):
        image = Image.new("RGB", (text.length + size, side), c.CHALK)
        text.write(image, image.width / 2, side / 2, c.INK)
        return image
    start = side + size // 3
    image = Image.new("RGB", (start + text.length + 2, side), c.FRAME)
    stamp(image, _swatch(entry, side, for_gm), side / 2, side / 2)
    text.write(image, start + text.length / 2, side / 2, c.CHALK)
    return image


@kept_in(BANDS, key=lambda entries, *how: typedkey(*entries, *how))
def key_band(
    entries: list[Entry], width: int, lettering: int, for_gm: bool, palette: Palette
) -> Band:
    """For a PNG."""
    strip = key(entries, width, lettering, for_gm)
    return Band.cut(indexed(strip, palette), 0, strip.height)


def key(entries: list[Entry], width: int, lettering: int, for_gm: bool) -> Image.Image:
    """A strip as wide as the picture. With no entries, it has no height."""
    size = round(lettering * 0.88)
    margin, gap, pitch = lettering // 2, round(size * 0.8), round(size * 1.85)
    rows: list[list[Image.Image]] = []
    room = 0
    for item in (_item(entry, size, for_gm) for entry in entries):
        if item.width > room:
            rows.append([])
            room = width - 2 * margin
        rows[-1].append(item)
        room -= item.width + gap
    image = Image.new("RGB", (width, len(rows) * pitch + size // 4 if rows else 0), c.FRAME)
    for number, row in enumerate(rows):
        x = (width - sum(item.width + gap for item in row) + gap) // 2
        for item in row:
            image.paste(item, (x, number * pitch))
            x += item.width + gap
    return image
