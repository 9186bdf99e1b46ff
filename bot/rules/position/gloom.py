"""Which squares are dim or dark to ordinary eyes, by the lights that a view holds."""

from bot.rules.model.area import AreaEffect
from bot.rules.model.board import LightLevel
from bot.rules.model.encounter import Situation
from bot.rules.position.light import brightness
from bot.rules.position.lookout import Lookout, mask_of_fog
from bot.rules.position.masks import Mask
from bot.rules.position.vision import lighting_of, opaque_of, shining_near


def gloom_of(known: Situation, among: Mask) -> dict[LightLevel, Mask]:
    """The dim and the dark floor among some squares. Of what is out of sight, it says nothing."""
    darkened = any(AreaEffect.DARK in area.effects for area in known.areas)
    if known.board.light is LightLevel.LIT and not darkened:
        return {}
    opaque = opaque_of(known)
    among &= ~opaque.solid & ~mask_of_fog(opaque.frame, known.veil)
    if not among:
        return {}
    lighting = lighting_of(known)
    near = shining_near(lighting.lights, opaque.frame.bounds(among))
    lit, visible = brightness(opaque, lighting._replace(lights=near))
    if known.sight and (dark := among & ~visible):
        # What is seen with no known light to see it by has some, from a source that stays secret.
        visible |= dark & ~Lookout(known).sees(among=dark)
    levels = {LightLevel.DIM: among & visible & ~lit, LightLevel.DARK: among & ~visible}
    return {level: squares for level, squares in levels.items() if squares}
