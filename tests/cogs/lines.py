"""Lines for random play. A new command needs a line here, or a test fails.

Each `{blank}` is filled with one of the words that the test gives for it.
"""

import re

from bot.rules.areas.charms import CHARMS
from bot.rules.model.actions import ACTIONS
from bot.rules.model.board import TERRAIN_NAMES, EdgeKind
from bot.rules.model.traits import Condition

ATTACKS = [
    *("/attack who:{who}", "/attack who:{who} target:{other}"),
    "/attack who:{who} target:{other} full:true",
    "/attack who:{who} target:{other} with:{weapon}",
    "/attack who:{who} target:{other} with:{weapon} hit:{bonus} damage:1d6 d20:{face}",
    "/attack who:{group} done:true",
]
TRICKS = [
    *["/attack who:{who} target:{other} maneuver:{maneuver}"] * 2,
    "/attack who:{who} maneuver:{maneuver} d20:20",
    "/cast spell:{charm} who:{who} target:{other} dc:14",
    "/cast spell:{charm} who:{who} level:12 done:true",
    "/cast spell:{spell} who:{who} target:{other}",
    "/summon who:{who} name:{name} at:{square} rounds:{rounds} hp:5 weapons:bite +9 (1d4)",
    "/effect add who:{other} name:Song change:{effect} rounds:{rounds}",
    "/effect remove name:{charm}",
]
MOVES = [
    *ATTACKS,
    *["/move who:{who} to:{to}"] * 4,
    *["/move who:{who} to:{to} action:{movement}"] * 4,
    "/move who:{who} to:{square} mode:{mode} height:{height}",
    "/move who:{who} to:{to} action:tumble rolls:{number}",
    "/move who:{who} to:{square} action:jump rolls:{number}",
    "/move who:{who} to:{square} {square} action:{movement}",
    "/move who:{who} to:{to} unprovoked:{other} unhindered:true",
    "/move who:{group} to:{to} action:move",
    "/move who:{who}",
    *("/move who:party to:{to}", "/preview who:party to:{square}", "/turn march order:{who}"),
    "/preview who:{who} to:{to}",
    "/preview who:{who} to:{to} action:{movement}",
    *["/act who:{who} action:{act}"] * 2,
    "/move who:{who} to:{square} action:teleport",
    "/move who:{who} to:{to} say:Onward done:true",
    "/act who:{who} action:mount target:{other}",
    *("/push who:{other} feet:15", "/push who:{other} feet:10 toward:{to}"),
    "/act who:{who} action:{act} done:true",
    "/turn delay who:{who}",
    *("/hp who:{other} change:{change}", "/roll dice:{dice}", "/roll dice:{dice} who:{who}"),
    *["/turn done who:{who}"] * 3,
    *["/undo"] * 2,
]
QUESTIONS = [
    *("/map", "/map show:{overlay} who:{who}", "/status", "/status who:{other}", "/log"),
    *("/measure from:{who} to:{to}", "/travel speed:party", "/journey legs:{number} speed:party"),
    *("?/move who:{who} to:{letter}", "?/move who:{who} to:", "?/status who:"),
    *("?/creature edit who:{other} key:attacks value:", "/rule topic:flanking", "/help"),
    *("/recap", "/turn nudge", "?/attack who:{who} target:", "?/attack who:{who} with:"),
]
CHANGES = [
    *["/turn next"] * 4,
    *("/turn order kind:{order}", "/turn order counts:{other} {count}"),
    "/creature add name:{name} at:{square} size:{size}",
    "/creature add name:{name} at:{square} count:{several}",
    "/creature add name:{name}",
    "/creature import at:{square}",
    *["/creature edit who:{who} key:{edit}"] * 2,
    "/creature edit who:{who} key:size value:{size}",
    "/creature edit who:{who} owner:{user}",
    *["/creature condition who:{who} condition:{condition} rounds:{rounds}"] * 2,
    "/creature condition who:{who} condition:{condition} remove:true",
    "/creature place who:{who} at:{square}",
    "/creature place who:{who} at:{square} height:{height}",
    *("/creature hide who:{who}", "/creature reveal who:{who}", "/creature remove who:{who}"),
    *["/terrain paint kind:{ground} squares:{square}"] * 2,
    *["/terrain edge kind:{edge} where:{square} {side}"] * 2,
    *("/terrain fog squares:{square}", "/terrain fog squares:{square} action:reveal"),
    *["/terrain floor squares:{square} feet:{floor}"] * 2,
    *("/terrain ceiling feet:{height}", "/terrain ceiling remove:true"),
    *("/terrain resize size:{board}", "/terrain background remove:true"),
    *("/encounter rules rules:{rules}", "/encounter rules dice:{roller}"),
    *("/encounter sight on:{switch}", "/turn fight", "/turn fight surprised:{other}"),
    *("/terrain light level:{light}", "/terrain light squares:{square}"),
    "/terrain edge kind:locked door where:{square} {side} dc:{number}",
    *("/area add spell:{spell} at:{square}", "/area add spell:{spell} at:{square} who:{who}"),
    *("/area move name:{spell} at:{square}", "/area remove name:{spell}"),
    "/area reveal name:{spell}",
    "/area add spell:fireball at:{square} dc:14 damage:2d6 fire",
]
HOUSEKEEPING = [
    *("/encounter start sample:mill", "/encounter start size:{board} draft:true"),
    *("/encounter open", "/encounter end", "/encounter forget", "/encounter export"),
    *("/encounter gm add:{user}", "/encounter gm remove:{user}", "/encounter save name:{name}"),
    *("/creature save who:{who}", "/saved list", "/saved delete kind:scene name:{name}"),
    *("/encounter reminders hours:{several}", "/privacy show", "/privacy delete"),
]
STOREYS = [
    *["/move who:{who} to:stairs", "/move who:{who} to:{square} storey:{storey}"] * 3,
    "/move who:{who} to:{square} storey:{storey} action:{movement}",
    *("/move who:party to:stairs", "/move who:party to:{square} storey:{storey}"),
    *("/preview who:{who} to:stairs", "/map storey:{storey}", "?/move who:{who} to:st"),
    *("/storey add name:{storey} size:9x9", "/storey show name:{storey}"),
    *("/storey remove name:{storey}", "/terrain stairs at:{square} storey:{storey} to:{square}"),
    *["/creature place who:{who} at:{square} storey:{storey}"] * 2,
]
CAMPAIGN = [
    *("/party rest", "/encounter next size:{board}", "/encounter next earlier:Encounter"),
    "/area add squares:{square} effect:trap find:{number} disarm:{number} damage:1d4",
    "/terrain edge kind:secret door where:{square} {side} find:{number}",
]
ALL = [*MOVES, *TRICKS, *QUESTIONS, *CHANGES, *HOUSEKEEPING, *STOREYS, *CAMPAIGN]

WEAPONS = "longsword +7/+2 (1d8+2/19-20), longbow +5 (1d8/x3)"
WORDS = {
    "movement": [action for action, row in ACTIONS.items() if row.moves and row.listed],
    "act": [
        action for action, row in ACTIONS.items() if row.listed and not (row.moves or row.teleports)
    ],
    "storey": ["Ground", "Loft", "Loft", "Cellar"],
    "spell": ["web", "grease", "fireball"],
    "charm": [*CHARMS, *["enlarge person", "invisibility", "fly", "hold person"] * 3],
    "maneuver": ["trip", "bull rush", "drag", "grapple", "grapple", "grapple", "pin", "swallow"],
    "effect": ["attack +1 morale, speed +10", "size +2", "size -1", "fly 30", "stunned"],
    "mode": ["walk", "swim", "climb", "fly", "fly", "burrow"],
    "height": [0, 5, 20],
    "floor": [-10, -5, 0, 5, 10, 20],
    "number": [1, 12, 30],
    "count": [1, 7, 8, 9, 25],
    "rounds": [1, 2],
    "several": [2, 3],
    "overlay": ["range", "threats", "flanks"],
    "letter": list("BDFHK"),
    "order": ["free", "initiative", "blocks", "explore"],
    "switch": ["true", "false"],
    "light": ["lit", "dim", "dark"],
    "size": ["tiny", "medium", "large", "large", "huge"],
    "condition": [*Condition, "prone", "stunned", "dead"],
    "ground": [*TERRAIN_NAMES, "solid", "solid"],
    "edge": [*EdgeKind, "wall", "door"],
    "side": ["east", "south", "around"],
    "change": ["-3", "-2d6 fire", "-4 nonlethal", "+1d8", "+5 temporary", "7"],
    "dice": ["2d6+3", "reflex", "acrobatics"],
    "weapon": ["bow", "sword", "sling +4 (1d4)", "whip +9 (1d3-2 nonlethal)"],
    "bonus": ["-2", "+10"],
    "face": ["1", "12", "20", "20, 20"],
    "roller": ["bot", "bot", "table"],
    "rules": ["niche", "pathfinder"],
    "edit": [
        *("fly value:40", "fly value:0", "burrow value:20", "climb value:20", "swim value:30"),
        *("speed value:0", "speed value:5", "reach_weapon value:yes", "load value:overloaded"),
        *("feats value:+Step Up", "feats value:+Stand Still"),
        *("light value:torch", "darkvision value:60"),
        *("feats value:+Spring Attack", "feats value:+Flyby Attack"),
        *("feats value:+Nimble Moves", "initiative value:12", "acrobatics value:5"),
        *("hp value:9", "ac value:14", "ref value:+3", "auto value:yes", "dr value:5/silver"),
        f"weapons value:{WEAPONS}",
        *("bonuses value:haste +30 for 2 rounds", "side value:neutral", "height value:10"),
    ],
}


def filled(line, rng, words):
    """The line with a word in each blank. A word may have blanks of its own."""
    words = WORDS | {"to": ["{square}", "{square}", "{other}", "n", "se", "2w", "3e s"]} | words
    return re.sub(r"{(\w+)}", lambda at: filled(str(rng.choice(words[at[1]])), rng, words), line)


def squares(columns, rows):
    return [f"{column}{row}" for column in columns for row in rows]
