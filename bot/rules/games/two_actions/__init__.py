"""The usual game: a move action, and a standard action that can be a second move."""

from bot.rules.areas.charms import CHARMS
from bot.rules.areas.spells import SPELLS
from bot.rules.games.game import Game, Once, Preset, Provoking
from bot.rules.games.magic import Magic
from bot.rules.games.purse import STANDARD, Legs, Purse
from bot.rules.games.two_actions.guide import GUIDE
from bot.rules.games.two_actions.rulebook import BOOK
from bot.rules.games.two_actions.words import WORDS
from bot.rules.games.usual.attacking import Attacking
from bot.rules.games.usual.moving import Moving
from bot.rules.games.usual.wounding import Wounding
from bot.rules.model.actions import ACTIONS, PRONE_ACTIONS, Cost, Takes
from bot.rules.model.area import Shape
from bot.rules.model.grid import FIVE_TEN_FIVE
from bot.rules.model.traits import EFFECTS, Feat, Skill

_NICHE = {
    "tumble_prone": "refused",
    "obstacle_on_difficult": "worse",
    "climb_checks": "round",
    "flier_tripped": "gm",
    "mounted_target": "mount",
}
_PATHFINDER = {
    "diagonal_past_enemy": "allowed",
    "leaving_ally": "provokes",
    "enemy_space": "cross",
    "larger_space": "normal",
    "tumble_through": "cmd",
    "tumble_slowed": "refused",
    "soft_cover": "yes",
    "run_stray": "half",
    "step_out_of_difficult": "allowed",
    "swimmer_checks": "no",
    "flight": "uniform",
    "mounted_target": "either",
    "overland": "terrain-table",
    "tumble_prone": "allowed",
    "obstacle_on_difficult": "both",
    "climb_checks": "action",
    "flier_tripped": "never",
}
_SWITCHES = (
    *("diagonal_past_enemy", "leaving_ally", "enemy_space", "larger_space", "tumble_through"),
    *("tumble_slowed", "soft_cover", "run_stray", "narrowest_squeeze", "step_out_of_difficult"),
    *("swimmer_checks", "flight", "overland", *_NICHE),
)
_FEATS_OF_OTHER_GAMES = {
    *(Feat.AGILE, Feat.CUNNING_ACTION, Feat.FLYBY, Feat.HOVER),
    *(Feat.NIMBLE_ESCAPE, Feat.PACK_TACTICS),
}

TWO_ACTIONS = Game(
    name="two actions",
    purse=Purse(
        points=2,
        surprise_points=1,
        named={STANDARD: 1},
        costs={Takes.FEET: Cost(per_leg=1), Takes.MOVE: Cost(1), Takes.STANDARD: Cost(1, STANDARD)},
        legs=Legs.POOLED,
    ),
    actions=ACTIONS,
    prone_actions=PRONE_ACTIONS,
    conditions=EFFECTS,
    measure=FIVE_TEN_FIVE,
    provoking=Provoking(within_reach=True, once=Once.A_TURN),
    moving=Moving(),
    attacking=Attacking(),
    wounding=Wounding(),
    magic=Magic(SPELLS, CHARMS, {shape: shape.value for shape in Shape}),
    words=WORDS,
    book=BOOK,
    guide=GUIDE,
    presets=(
        Preset(
            "niche",
            "Niche d20",
            "A move and a standard action, as Niche's movement page has it. Its site's turn is "
            "five action points: for that, choose niche points.",
            _NICHE,
        ),
        Preset("pathfinder", "Pathfinder 1e", "The Core Rulebook.", _PATHFINDER),
    ),
    switches=_SWITCHES,
    figures=(
        *("cmb", "cmd", "touch_ac", "flat_ac", "fort", "ref", "will", "dr", "resist"),
        *("nonlethal", "maneuver", "low_light"),
    ),
    feats=[feat for feat in Feat if feat not in _FEATS_OF_OTHER_GAMES],
    skills=[skill for skill in Skill if skill is not Skill.ATHLETICS],
)
