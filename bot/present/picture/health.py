"""Wounds on the map. Only the word for a creature's health is drawn, never its hit points."""

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.bodies import Livery, Size, body
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.layout import Box
from bot.present.picture.pen import Pen
from bot.rules.model.arms import Health
from bot.rules.model.scene import Scene

# Bright on black, and far apart in length, so that the colour is never needed.
BARS = {
    Health.HURT: (0.72, c.blend(c.FLOOR, c.GREEN, 0.45)),
    Health.BLOODIED: (0.32, c.GOLD),
    Health.DOWN: (0.0, c.INK),
}
"""How full the bar is, and of what. The unhurt have none."""


def counts_wounds(scene: Scene) -> bool:
    """Whether the picture's readers know that anyone has hit points.

    Being down is no sign of that: a table that keeps none still marks its dead by hand.
    """
    return any(it.max_hp or it.health not in (None, Health.DOWN) for it in scene.creatures)


def bar_box(token: Box, cell: int) -> Box:
    """Along the top of a token and within it, so that in a crowd it is plain whose it is."""
    height = max(5, round(min(cell * 0.24, token.height * 0.3)))
    width = max(8, round(min(token.width * 0.92, cell * 1.5)))
    return Box.around(token.centre[0], round(token.top) + height / 2, width, height)


@kept_in(SPRITES)
def bar(health: Health, width: int, height: int) -> Image.Image:
    share, colour = BARS[health]
    rim = max(1, round(height / 6))
    image = Image.new("RGBA", (width, height), c.INK)
    image.paste(colour, (rim, rim, rim + round((width - 2 * rim) * share), height - rim))
    return image


def bar_sample(health: Health, side: int) -> Image.Image:
    """For the key, whose ground is as dark as the bar's."""
    image = Image.new("RGBA", (side, side), c.FLOOR)
    sample = bar(health, side - 2, round(side * 0.4))
    image.paste(sample, (1, (side - sample.height) // 2))
    return image


@kept_in(SPRITES)
def corpse(look: Livery, size: Size, secret: bool = False) -> Image.Image:
    """Pale, and crossed out from corner to corner."""
    (width, height), pen = size, Pen(*size, unit=1)
    for left, right in ((0.24, 0.76), (0.76, 0.24)):
        stroke = [(width * left, height * 0.24), (width * right, height * 0.76)]
        pen.line(stroke, c.SLATE, min(size) * 0.11)
    return Image.alpha_composite(body(look, size, True, secret), pen.sprite())
