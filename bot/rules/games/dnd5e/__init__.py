"""Fifth edition, by its System Reference Documents: 5.1 for 2014, and 5.2.1 for 2024."""

from dataclasses import replace

from bot.rules.games.dnd5e import charms, spells
from bot.rules.games.dnd5e.attacking import Attacking2014, Attacking2024
from bot.rules.games.dnd5e.guide import GUIDE
from bot.rules.games.dnd5e.moving import Moving2014, Moving2024
from bot.rules.games.dnd5e.rulebook import BOOK_2014, BOOK_2024
from bot.rules.games.dnd5e.travel import TRAVEL_2014, TRAVEL_2024
from bot.rules.games.dnd5e.turn import ACTIONS, CONDITIONS_2014, CONDITIONS_2024, PURSE
from bot.rules.games.dnd5e.words import WORDS_2014, WORDS_2024
from bot.rules.games.dnd5e.wounding import Wounding2014, Wounding2024
from bot.rules.games.game import Game, Once, Preset, Provoking, Surprise
from bot.rules.games.magic import Magic, Summoning
from bot.rules.model.area import Shape
from bot.rules.model.enchantment import Stat
from bot.rules.model.grid import Measure
from bot.rules.model.traits import Feat, Skill

_SETTINGS = {
    "flanking": "no",
    "diagonals": "5-5-5",
    "diagonal_past_enemy": "allowed",
    "leaving_ally": "provokes",
    "soft_cover": "yes",
    "narrowest_squeeze": "next-size",
    "swimmer_checks": "no",
    "flight": "uniform",
    "tumble_prone": "refused",
    "obstacle_on_difficult": "worse",
    "climb_checks": "round",
    "flier_tripped": "gm",
    "mounted_target": "either",
}
_SHAPES = {
    Shape.SPREAD: "sphere",
    Shape.BURST: "sphere",
    Shape.SQUARE: "cube",
    **{shape: shape.value for shape in (Shape.CONE, Shape.LINE, Shape.CYLINDER, Shape.EMANATION)},
}
_STATS = {
    **{stat: stat.value for stat in (Stat.ATTACK, Stat.DAMAGE, Stat.AC, Stat.SAVES)},
    Stat.REF: "dex saves",
    **{stat: stat.value for stat in (Stat.SPEED, Stat.ALL_SPEEDS, Stat.FLY, Stat.CLIMB, Stat.SIZE)},
}
_MAGIC = Magic(
    spells.AREAS_2014,
    charms.CHARMS_2014,
    _SHAPES,
    level="slot level",
    by_slot=True,
    round_areas=True,
    saves_again_at_the_end=True,
    casting_reveals=True,
    summoning=Summoning(range=90, rounds=spells.HOUR.fixed, sustained=True),
    stats=_STATS,
    example_change="attack +1, ac +2, speed +10",
)
_2014 = Game(
    name="5e 2014",
    purse=PURSE,
    actions=ACTIONS,
    prone_actions={},
    conditions=CONDITIONS_2014,
    measure=Measure(second_diagonal=0, costs_add=True),
    provoking=Provoking(within_reach=False, once=Once.AN_ACTION, cover_spares=False),
    moving=Moving2014(),
    attacking=Attacking2014(),
    wounding=Wounding2014(),
    magic=_MAGIC,
    travel=TRAVEL_2014,
    words=WORDS_2014,
    book=BOOK_2014,
    guide=GUIDE,
    presets=(Preset("5e 2014", "5e (2014)", "The System Reference Document 5.1.", _SETTINGS),),
    switches=("flanking", "diagonals"),
    figures=(
        *("saves", "proficiency", "spellcasting", "multiattack", "resistant"),
        *("armor_strength", "death_saves", "exhaustion"),
    ),
    feats=(
        *(Feat.AGILE, Feat.CUNNING_ACTION, Feat.EARTH_GLIDE, Feat.EVASION, Feat.FLYBY),
        *(Feat.HOVER, Feat.NIMBLE_ESCAPE, Feat.PACK_TACTICS),
    ),
    skills=(
        Skill.ACROBATICS,
        Skill.ATHLETICS,
        Skill.DISABLE_DEVICE,
        Skill.PERCEPTION,
        Skill.STEALTH,
    ),
    readying_moves_the_turn=False,
    readied_comes_first=False,
)
_2024 = replace(
    _2014,
    name="5e 2024",
    conditions=CONDITIONS_2024,
    moving=Moving2024(),
    attacking=Attacking2024(),
    wounding=Wounding2024(),
    magic=_MAGIC._replace(spells=spells.AREAS_2024, charms=charms.CHARMS_2024),
    travel=TRAVEL_2024,
    words=WORDS_2024,
    book=BOOK_2024,
    presets=(Preset("5e 2024", "5e (2024)", "The System Reference Document 5.2.1.", _SETTINGS),),
    surprise=Surprise.INITIATIVE,
)


def _with_its_variant(game: Game) -> Game:
    measure = Measure(second_diagonal=1, costs_add=True)
    return replace(
        game, variants={"5-10-5": replace(game, name=f"{game.name}, 5-10-5", measure=measure)}
    )


EDITIONS = _with_its_variant(_2014), _with_its_variant(_2024)
