"""Everything that is timed. A new command or autocomplete needs a line here.

The creatures and the `$marks` are those of `scenes.py`. Ann runs Fighter and Rogue.
"""

from tests.bench.dungeons import AIM
from tests.bench.row import Outcome, Row
from tests.bench.scenes import CAST

MADE, PREVIEWED, REFUSED, ANSWERED, SUGGESTED = Outcome
RULED = PREVIEWED | REFUSED
"""For a move whose fate depends on the seed."""

NO_WAY = r"no (legal )?(way|route)|cannot (get|reach)|hit its limit"
NO_ROOM = r"off the map|cannot stop|keeps \w+ out|under fog"
FEET = r"\d+ ft"
PROVOKE = "ann: /preview who:Rogue to:$away action:move"
PROVOKED = f"{PROVOKE}\nann: [Confirm]"
INITIATIVE = "gm: /turn order kind:initiative"
MAKE_ROOM = "gm: /creature remove who:Goblin*"
ENDED = "gm: /encounter end\ngm: [Confirm]"
KEPT = "gm: /creature save who:Orc name:Kept $lap"
PAD = "ann: /move who:Fighter"
DRAGON = (
    "gm: /creature edit who:Wyvern key:size value:huge\n"
    "gm: /creature edit who:Wyvern key:fly value:150"
)
LONG_REACH = "gm: /creature edit who:Mira key:reach value:120"

LEDGE = "gm: /terrain floor squares:$lane feet:10"
FLOORS = "gm: /terrain floor squares:all feet:5\n" + LEDGE
TRENCH = "gm: /terrain floor squares:$lane feet:-10"
SPRINGS = "gm: /creature edit who:Fighter key:feats value:+Spring Attack"

ROUND = "\n".join(
    (
        *(f"gm: /move who:Goblin* to:{way} action:move" for way in ("e", "e", "w", "w")),
        "gm: /act who:* action:standard",
        *(f"gm: /turn done who:{name}" for name in CAST),
    )
)
TWO_ROUNDS_LATER = f"{PROVOKED}\n{ROUND}\ngm: /turn next\n{ROUND}\ngm: /turn next\n{ROUND}"
"""An attack is still open, and all that has been declared since must be resolved again."""

PLAIN_MOVE = Row("ann: /move who:Fighter to:$lane", MADE, "20 ft", drawn=True)
"""On the usual board, this is the unit of every target."""
MOUNTED = (
    f"{MAKE_ROOM}\n"
    "gm: /creature add name:Horse at:$stable size:large speed:50 side:party\n"
    "ann: /act who:Fighter action:quick mount"
)
DEAREST = (
    "gm: /terrain background file:map.jpg squares:$columns",
    "ann: /preview who:Fighter to:$far",
    "gm: /move who:Goblin* to:Mira",
    "gm: /encounter export",
    "ann: /map show:threats who:Rogue area:all",
)
"""What the load run floods with: the dearest row, and then the dearest of other kinds."""

MOVES = [
    PLAIN_MOVE,
    Row("ann: /move who:Fighter to:Orc action:charge", MADE | PREVIEWED, "charge"),
    Row("ann: /move who:Fighter to:4e action:run", MADE | PREVIEWED, "run"),
    Row("ann: /move who:Rogue to:$away action:withdraw", MADE, "withdraws", drawn=True),
    Row("ann: /move who:Rogue to:$behind action:tumble", PREVIEWED, "Acrobatics"),
    Row("gm: /move who:Wyvern to:$sky height:30", MADE | PREVIEWED, FEET),
    Row("gm: /move who:Crocodile to:$pool", MADE | PREVIEWED, FEET),
    Row("gm: /move who:Spider to:$ledge", MADE | PREVIEWED, FEET),
    Row("gm: /move who:Badger to:$earth mode:burrow", MADE | PREVIEWED, FEET),
    Row("gm: /move who:Goblin* to:2e", MADE | PREVIEWED, "Goblin 2"),
    Row("gm: /move who:Goblin* to:Fighter", MADE | RULED, "Goblin 1"),
    Row("gm: /preview who:Wyvern to:Mira", REFUSED, NO_WAY),
    Row("ann: /move who:Fighter to:$shut", REFUSED, NO_WAY),
    Row("ann: /move who:Rogue to:$shut action:tumble", REFUSED, NO_WAY),
    Row(PROVOKE, PREVIEWED, "Orc", drawn=True),
    Row("ann: /preview who:Fighter to:$far", RULED, f"{FEET}|{NO_WAY}"),
    Row("ann: /preview who:Fighter to:$lane", PREVIEWED, "20 ft", INITIATIVE),
    Row("gm: /preview who:Giant to:Worm", RULED, f"{FEET}|{NO_WAY}|already"),
    Row("gm: /preview who:Worm to:Fighter", RULED, f"{FEET}|{NO_WAY}"),
    Row("gm: /preview who:Wyvern to:Fighter", RULED, FEET),
    Row("gm: /preview who:Wyvern to:$far", RULED, f"{FEET}|{NO_WAY}"),
    Row("gm: /preview who:Wyvern to:$far height:10", RULED, f"{FEET}|{NO_WAY}|{NO_ROOM}", DRAGON),
    Row("gm: /preview who:Wyvern to:Rogue", RULED, f"{FEET}|{NO_WAY}", DRAGON),
    Row("gm: /move who:Goblin* to:Mira", REFUSED, NO_WAY),
    Row("gm: /preview who:Crocodile to:Mira", REFUSED, NO_WAY),
    Row("gm: /preview who:Spider to:Mira", REFUSED, NO_WAY),
    Row("gm: /preview who:Badger to:$shut mode:burrow", RULED, f"{FEET}|{NO_WAY}"),
    Row("gm: /preview who:Giant to:$shut", REFUSED, NO_WAY),
    Row("ann: /act action:cast who:Rogue", MADE | PREVIEWED, "Orc"),
    Row("gm: /act action:open who:Spider", MADE, "opens"),
    Row("ann: /move who:Fighter to:$lane action:teleport", PREVIEWED, "teleports", drawn=True),
    Row("gm: /push who:Fighter feet:20 toward:$lane", MADE, "pushed", drawn=True),
    Row("gm: /hp who:Goblin* change:-6d6 fire", MADE, "Goblin"),
    Row("ann: /roll dice:100d6", MADE, "rolls"),
    Row("gm: /turn delay who:Fighter", MADE, "delays", "gm: /turn order counts:Fighter 99"),
    Row(LEDGE, MADE, "10 ft up", drawn=True),
    Row("ann: /move who:Fighter to:$lane", PREVIEWED, "Climb", LEDGE, drawn=True),
    Row("ann: /move who:Fighter to:$lane", MADE | PREVIEWED, "hopping", FLOORS, drawn=True),
    Row("ann: /move who:Fighter to:$shut", REFUSED, NO_WAY, FLOORS),
    Row("gm: /preview who:Wyvern to:Mira", REFUSED, NO_WAY, FLOORS),
    Row("gm: /preview who:Worm to:Fighter", RULED, f"{FEET}|{NO_WAY}", FLOORS),
    Row("gm: /map show:range who:Rogue", ANSWERED, "Rogue", FLOORS, drawn=True),
    Row("ann: /move who:Fighter to:$lane action:jump", PREVIEWED, "Jumps", TRENCH, drawn=True),
    Row("ann: /preview who:Fighter to:Orc action:spring attack", RULED, "Spring", SPRINGS),
    Row("ann: /move who:Fighter to:$lane", MADE, "Horse", MOUNTED, drawn=True),
    Row("ann: /preview who:Fighter to:$far", RULED, f"{FEET}|{NO_WAY}", MOUNTED),
    Row("ann: /act who:Fighter action:dismount", MADE, "gets off", MOUNTED, drawn=True),
    Row("ann: /undo", MADE, "Fighter", PLAIN_MOVE.line),
]
ARMED = "\n".join(
    f"gm: /creature edit who:* key:{key} value:{value}"
    for key, value in {
        "hp": 100,
        "ac": 15,
        "ref": "+3",
        "weapons": "longsword +9/+4 (1d8+4/19-20), longbow +6 (1d8/x3)",
    }.items()
)
STRIKE = "ann: /attack who:Rogue target:Orc d20:15"
WOUNDED = f"{ARMED}\ngm: /hp who:Orc change:-1"
"""A first wound changes the picture, and a second does not."""
CROWD = (
    "channel new-$lap\ngm: /encounter start size:30x30\n"
    "gm: /creature add name:Mage at:A1 owner:ann\ngm: /creature add name:Rat at:M13 count:30\n"
    f"gm: /creature place who:Rat 26 at:K11\n{ARMED}\n"
)
SHOTS = "gm: /attack who:Orc target:Rogue full:true\ngm: /attack who:Goblin* with:longbow"
FIREBALL = "ann: /area add spell:fireball at:M13 dc:14 damage:6d6 fire"
ATTACKS = [
    Row(STRIKE, MADE, "Longsword 24", WOUNDED, target=2),
    Row(STRIKE, MADE, "Orc is hurt", ARMED, drawn=True),
    Row(f"{STRIKE} full:true", MADE, "Longsword 24", WOUNDED),
    Row("ann: /attack who:Fighter target:Orc with:longbow", MADE, "Longbow", ARMED),
    Row("ann: /attack who:Fighter with:longbow", ANSWERED, "Whom", ARMED),
    Row("ann: /attack who:Fighter target:Orc", PREVIEWED, FEET, ARMED, drawn=True),
    Row("ann: [Confirm]", MADE, "Longsword", f"{ARMED}\nann: /attack who:Fighter target:Orc"),
    Row("gm: /attack who:Goblin*", MADE | RULED, "Goblin 1", ARMED),
    Row("gm: /attack who:Goblin* with:longbow", MADE | REFUSED, "Goblin 1", ARMED),
    Row("gm: /attack who:Rat* with:longbow", MADE, "Mage", CROWD, target=15),
    Row("ann: [Confirm]", MADE, "Longsword", f"{ARMED}\n{PROVOKE}", drawn=True),
    Row(
        "ann: [Place]",
        MADE,
        r"(\(\d+, hurt\)[^(]*){30}",
        f"{CROWD}{FIREBALL}",
        drawn=True,
        target=15,
    ),
    Row(
        "gm: [Miss]",
        MADE,
        "misses",
        f"{ARMED}\n{STRIKE}\ngm: [GM: change]\n{ROUND}\ngm: /turn next\n{SHOTS}\ngm: /turn next",
    ),
]
BUTTONS = [
    Row("ann: [Confirm]", MADE, "⚔", PROVOKE, drawn=True),
    Row("ann: [Take back]", MADE, "Fighter", PLAIN_MOVE.line),
    Row("gm: [Attack made]", MADE, "has made its attack", PROVOKED),
    Row("gm: [Tripped]", MADE, "prone", PROVOKED),
    # With 200 creatures that is more than a ledger holds, and the attack has lapsed.
    Row("gm: [Tripped]", MADE, "prone", TWO_ROUNDS_LATER, not_on="largest"),
    PLAIN_MOVE._replace(after=f"{TWO_ROUNDS_LATER}\ngm: /turn next"),
    Row("gm: [Stopped here]", MADE, "now ends", PROVOKED),
    Row("gm: [Answer attacks]", ANSWERED, "still open", f"{PROVOKED}\ngm: /status"),
    Row(PAD, ANSWERED, "Fighter"),
    Row("ann: [→]", PREVIEWED, "5 ft", PAD),
    Row("ann: [Confirm]", MADE, "10 ft", f"{PAD}\nann: [→]\nann: [→]"),
    Row("ann: [Move]", ANSWERED, "Which creature", "gm: /turn next"),
    Row("ann: [Roll the day]", ANSWERED, "Hour", "ann: /travel speed:30 hours:12 con:+2"),
    Row("gm: [Up]", PREVIEWED, FEET, "gm: /move who:Wyvern"),
]
QUESTIONS = [
    Row("ann: /map", ANSWERED, "", drawn=True),
    Row("gm: /map area:all", ANSWERED, "", drawn=True),
    Row("ann: /map area:all", ANSWERED, "", drawn=True),
    *(
        Row(f"gm: /map show:range who:{who}", ANSWERED, who, drawn=True)
        for who in ("Rogue", "Wyvern", "Crocodile", "Spider", "Badger", "Worm")
    ),
    Row("ann: /map show:threats who:Rogue area:all", ANSWERED, "(?i)threat", drawn=True),
    *(
        Row(f"gm: /map show:flanks who:{who}", ANSWERED, "(?i)flank", drawn=True)
        for who in ("Rogue", "Wyvern", "Giant", "Worm")
    ),
    Row("gm: /map show:flanks who:Mira", ANSWERED, "(?i)flank", LONG_REACH, drawn=True),
    Row("gm: /status", ANSWERED, "Fighter"),
    Row("ann: /status", ANSWERED, "Rogue", f"{PROVOKED}\n{INITIATIVE}"),
    Row("gm: /status who:Giant", ANSWERED, "Giant"),
    Row("gm: /status who:Worm", ANSWERED, "Worm"),
    Row("gm: /measure from:Giant to:Worm", ANSWERED, FEET),
    Row("gm: /measure from:Worm to:$far", ANSWERED, FEET),
    Row("ann: /log", ANSWERED, "Rogue", PROVOKED),
    Row("ann: /rule topic:flanking", ANSWERED, "(?i)flank"),
    Row("ann: /help", ANSWERED, "/move"),
    Row("ann: /travel speed:party miles:120 con:+2 pace:hustle", ANSWERED, "miles"),
    Row("ann: /journey legs:40, 80 forest road horse, 50 mountains con:+2", ANSWERED, "(?i)day"),
]
TURNS = [
    Row("ann: /turn done who:Fighter", MADE, "Fighter"),
    Row("gm: /turn next", MADE, "(?i)round 2"),
    Row("gm: /turn next", MADE, "", INITIATIVE),
    Row(INITIATIVE, MADE, "(?i)initiative"),
    Row("gm: /turn order kind:blocks counts:Goblin* 12", MADE, "any order"),
]
ELSEWHERE = "channel new-$lap"
ENCOUNTERS = [
    Row("ann: /recap", ANSWERED, "last turn", PROVOKED, drawn=True),
    Row(
        "ann: /turn nudge",
        ANSWERED,
        "waiting for",
        f"{ELSEWHERE}\ngm: /encounter start sample:mill",
    ),
    Row("gm: /encounter reminders hours:24", ANSWERED, "24 hours"),
    Row("gm: /encounter start size:$size", MADE, "", ELSEWHERE, drawn=True),
    Row("gm: /encounter start sample:ford", MADE, "Harpy ford", ELSEWHERE, drawn=True),
    Row("gm: /encounter start saved:Bench", MADE, "", ELSEWHERE, drawn=True),
    Row("gm: /encounter start file:scene.toml", MADE, "", ELSEWHERE, drawn=True),
    Row("gm: /encounter start file:map.uvtt", MADE, "", ELSEWHERE, drawn=True),
    Row("gm: /encounter start url:https://otfbm.io/26x14/c3-Ann", MADE, "", ELSEWHERE, drawn=True),
    Row(
        "gm: /encounter open", MADE, "", f"{ELSEWHERE}\ngm: /encounter start saved:Bench draft:yes"
    ),
    Row(
        "bob: [Join]",
        ANSWERED,
        "Fighter|creature",
        f"{ELSEWHERE}\ngm: /encounter start saved:Bench",
    ),
    Row("ann: /encounter rules", ANSWERED, "Niche"),
    Row("gm: /encounter rules rules:pathfinder", MADE, "Pathfinder"),
    Row("gm: /encounter gm add:bob", MADE, "bob"),
    Row("gm: /encounter save name:Copy $lap", ANSWERED, "Copy"),
    Row("gm: /encounter export", ANSWERED, "", drawn=True),
    Row("gm: /encounter end", PREVIEWED, "(?i)end"),
    Row("gm: [Confirm]", MADE, "Encounter ends", "gm: /encounter end"),
    Row("gm: /encounter forget", PREVIEWED, "(?i)delete"),
    Row("gm: [Confirm]", MADE, "(?i)delete", "gm: /encounter forget"),
]
CREATURES = [
    Row("gm: /creature add name:Wolf at:$free count:2", MADE, "Wolf 2", MAKE_ROOM),
    Row("bob: /creature add name:Monk", ANSWERED, "Monk", MAKE_ROOM),
    Row("gm: /creature import file:ogre.txt at:$free", MADE, "Ogre", MAKE_ROOM),
    Row("gm: /creature import file:bestiary.txt at:$free", MADE, "Ogre", MAKE_ROOM),
    Row("gm: {text: <ogre.txt}", MADE, "Ogre", f"{MAKE_ROOM}\ngm: /creature import at:$free"),
    Row("gm: /creature edit who:Goblin* key:speed value:40", MADE, "Goblin"),
    Row("gm: /creature edit who:Fighter key:size value:large", MADE, "Fighter"),
    Row("gm: /creature edit who:Fighter portrait:portrait.jpg", MADE, "Fighter"),
    Row("gm: /creature condition condition:entangled who:Goblin* rounds:2", MADE, "entangled"),
    Row(MAKE_ROOM, MADE, "Goblin"),
    Row(KEPT, ANSWERED, "Kept"),
    Row("gm: /creature place who:Orc at:$free", MADE, "Orc"),
    Row("gm: /creature hide who:Goblin*", MADE, "Goblin"),
    Row("gm: /creature reveal who:Lurker", MADE, "Lurker"),
]
TERRAIN = [
    Row("gm: /terrain paint kind:difficult squares:$lane", MADE, "difficult"),
    Row("gm: /terrain paint kind:difficult squares:$all", MADE, "difficult"),
    Row("gm: /terrain edge kind:wall where:$all east", MADE, "wall"),
    Row("gm: /terrain fog squares:all", MADE, "(?i)fog"),
    Row("gm: /terrain fog squares:all action:reveal", MADE, "(?i)fog|reveal"),
    Row("gm: /terrain background file:map.jpg squares:$columns", MADE, "(?i)background"),
    Row("gm: /terrain floor squares:$lane feet:5", MADE, "5 ft", drawn=True),
    Row("gm: /terrain ceiling feet:60", MADE, "60 ft"),
    Row(
        "gm: /terrain resize size:$size",
        MADE,
        r"\d+.\d+",
        f"{ELSEWHERE}\ngm: /encounter start size:$narrower",
    ),
]
SIGHT = "gm: /encounter sight on:true"
DARK = f"gm: /terrain light level:dark\ngm: /creature edit who:Fighter key:light value:20\n{SIGHT}"
EXPLORE = "gm: /turn order kind:explore"


def _walk(dungeon, target):
    """A new wall in a far corner keeps one lap from reusing what the last one saw."""
    start = f"{ELSEWHERE}\ngm: /encounter start file:{dungeon}.toml"
    start += "\ngm: /terrain edge kind:wall where:B$row east"
    start += f"\n# {dungeon}"
    return Row(f"gm: /move who:party to:{AIM}", MADE, "60 ft", start, drawn=True, target=target)


EXPLORING = [
    *(_walk("rooms-60", 10), _walk("rooms-200", 20), _walk("caves-200", 20)),
    Row(SIGHT, MADE, "Sight is on", drawn=True),
    Row("gm: /terrain light level:dark", MADE, "dark", SIGHT, drawn=True),
    PLAIN_MOVE._replace(after=SIGHT),
    PLAIN_MOVE._replace(after=DARK),
    Row(PROVOKE, PREVIEWED, "Orc", DARK, drawn=True),
    Row(EXPLORE, MADE, "explores", drawn=True),
    Row("ann: /turn march order:Fighter, Rogue", MADE, "Fighter, Rogue"),
    Row("ann: /move who:party to:$lane", MADE, "leads the party", EXPLORE, drawn=True),
    Row("gm: /turn fight surprised:party", MADE, "A fight begins", SIGHT, drawn=True),
]
WEB = "gm: /area add spell:web at:Orc dc:15"
WEBBED = f"{WEB}\ngm: [Place]"
TRAPPED = "gm: /area add squares:$lane effect:trap name:Pit\ngm: [Place]"
WIDEST = "gm: /area add shape:spread feet:150 at:Fighter effect:difficult, cover"
AREAS = [
    Row("ann: /area add spell:fireball at:Orc who:Fighter", ANSWERED, "Catches", drawn=True),
    Row("ann: /area add spell:cone of cold toward:Orc who:Fighter", ANSWERED, "cone", drawn=True),
    Row("gm: /area add spell:daylight at:Giant", ANSWERED, "emanation", drawn=True),
    Row(WIDEST, ANSWERED, "150-ft", drawn=True),
    Row("gm: [→]", ANSWERED, "Catches", WEB, drawn=True),
    Row("gm: [Place]", MADE, "Reflex", WEB, drawn=True),
    Row("gm: [Place]", MADE, "Reflex", "gm: /area add spell:entangle at:Orc", drawn=True),
    Row(
        "gm: [All mine failed]",
        MADE,
        "entangled",
        "gm: /area add spell:entangle at:Orc\ngm: [Place]",
    ),
    Row("gm: /preview who:Orc to:Fighter", RULED, f"{FEET}|{NO_WAY}", WEBBED),
    Row("ann: /preview who:Fighter to:$lane", PREVIEWED, FEET, f"{WIDEST}\ngm: [Place]"),
    Row(PLAIN_MOVE.line, MADE, "Stopped", TRAPPED),
    Row("gm: /area move name:Web at:Fighter", MADE, "Fighter", WEBBED, drawn=True),
    Row("gm: /area remove name:Web", MADE, "removed", WEBBED),
    Row("gm: /area reveal name:Pit", MADE, "hazard", TRAPPED),
]
DATA = [
    Row("gm: /saved list", ANSWERED, "(?i)scene"),
    Row("gm: /saved delete kind:creature name:Kept $lap", PREVIEWED, "Kept", KEPT),
    Row("gm: /privacy show", ANSWERED, "(?i)encounter"),
    Row("ann: /privacy delete", ANSWERED, "(?i)delete"),
    Row(
        "eve: [Delete my data]",
        MADE | ANSWERED,
        "(?i)deleted",
        "gm: /creature edit who:Page owner:eve\neve: /privacy delete",
    ),
]


WRESTLERS = f"""{ARMED}
gm: /creature edit who:* key:cmb value:+40
gm: /creature edit who:* key:cmd value:12"""
HOLDING = f"{WRESTLERS}\ngm: /attack who:Rogue target:Orc maneuver:grapple d20:15\ngm: /turn next"
SONG = "ann: /effect add name:Song change:attack +1 morale, speed +10 who:party rounds:3"
TRICKS = [
    Row("gm: /attack who:Rogue target:Orc maneuver:trip d20:15", MADE, "trips", WRESTLERS),
    Row("gm: /attack who:Rogue target:Orc maneuver:bull rush d20:15", MADE, "rushes", WRESTLERS),
    Row("gm: /attack who:Rogue target:Orc maneuver:grapple d20:15", MADE, "grapples", WRESTLERS),
    Row("ann: /move who:Rogue to:2n", PREVIEWED, "hauls", HOLDING, drawn=True),
    Row("ann: /cast spell:enlarge person who:Fighter", MADE, "Large", drawn=True),
    Row("ann: /cast spell:bless who:Fighter", MADE, "Bless is on"),
    Row("ann: /cast spell:magic missile who:Fighter target:Orc level:9", MADE, "missile", ARMED),
    Row(
        "ann: /cast spell:slow who:Mage target:Rat 13, Rat 14, Rat 15 level:20",
        MADE | RULED,
        "Slow",
        CROWD,
    ),
    Row("ann: /summon who:Fighter name:Wolf at:$lane count:5 rounds:3", MADE | RULED, "Wolf"),
    Row(SONG, MADE, "Song is on"),
    Row("ann: /effect remove name:Song", MADE, "Song", SONG),
]


def _tower(storeys):
    added = (f"gm: /storey add name:Floor {n} size:40x30" for n in range(2, storeys + 1))
    return "\n".join(
        (
            f"{ELSEWHERE}\ngm: /encounter start saved:Bench",
            *added,
            "gm: /storey show name:Ground",
            "gm: /terrain stairs at:$lane storey:Floor 2 to:B2",
            f"# {storeys} storeys",
        )
    )


TOWER = _tower(2)
UPSTAIRS = "gm: /move who:Fighter to:D2 storey:Floor 2"
SNARED = "gm: /area add squares:$lane effect:trap name:Pit find:1 disarm:1\ngm: [Place]"
CAMPAIGN = [
    *(Row("gm: /move who:Fighter to:2e", MADE, "10 ft", _tower(n), drawn=True) for n in (2, 10)),
    Row(UPSTAIRS, MADE | PREVIEWED, "Floor 2", TOWER, drawn=True),
    Row("gm: /move who:party to:stairs", MADE | PREVIEWED, "Fighter", f"{TOWER}\n{EXPLORE}"),
    Row("gm: /storey add name:Loft size:$size", MADE, "Loft"),
    Row("gm: /storey show name:Floor 2", MADE | ANSWERED, "Floor 2", TOWER, drawn=True),
    Row("gm: /storey remove name:Floor 2", MADE | PREVIEWED, "Floor 2", TOWER),
    Row("gm: /terrain stairs at:$free storey:Floor 2 to:D4", MADE, "(?i)stairs", TOWER),
    Row("gm: /encounter next sample:barrow", MADE, "(?i)barrow", TOWER, drawn=True),
    Row("gm: /encounter next saved:Bench", MADE | REFUSED, "", TOWER),
    Row("gm: /act who:Fighter action:search", MADE, "Pit", SNARED, drawn=True),
    Row("gm: /party rest", MADE, "rests", f"{ARMED}\ngm: /hp who:Fighter change:-5\n{EXPLORE}"),
]


def suggests(says, *lines, after=""):
    return [Row(f"gm: ?/{line}", SUGGESTED, says, after) for line in lines]


NAMING = ["move", "preview", "act", "map", "status", "turn done", "turn delay", "push", "attack"]
NAMING += [f"creature {verb}" for verb in ("edit", "condition", "remove", "save", "place", "hide")]
AUTOCOMPLETES = [
    *suggests(FEET, "move who:Fighter to:", "move who:Rogue action:tumble to:$column"),
    *suggests(FEET, "move who:Wyvern to:$column", "preview who:Fighter to:$column"),
    *suggests(FEET, "preview who:Giant to:$column", "preview who:Spider to:$column"),
    *suggests(NO_WAY, "move who:Fighter to:$shut", "move who:Wyvern to:Mir"),
    *suggests("Mira", "move who:Goblin* to:M", "measure to:M", "measure to:Orc from:M"),
    *suggests("Goblin", *(f"{command} who:G" for command in NAMING)),
    *suggests("Goblin", "move unprovoked:G", "preview unprovoked:G"),
    *suggests("Goblin", "act target:G", "push toward:G"),
    *suggests("Goblin", "hp who:G", "roll who:G"),
    *suggests("Orc", "attack who:Rogue target:"),
    *suggests("longbow", "attack who:Rogue with:", after=ARMED),
    *suggests("Goblin", *(f"cast {option}:G" for option in ("target", "at", "toward", "who"))),
    *suggests("Goblin", "summon who:G", "effect add who:G", "effect remove who:G"),
    *suggests("haste", "cast spell:h"),
    *suggests("Song", "effect remove name:", after=SONG),
    *suggests("Kept", "summon saved:K", after=KEPT),
    *suggests("(?i)large", "summon size:l"),
    *suggests("1d20", "roll dice:"),
    *suggests("Lurker", "creature reveal who:L"),
    *suggests("(?i)flank", "rule topic:fl"),
    *suggests("(?i)bench", "encounter start saved:b", "saved delete kind:scene name:b"),
    *suggests(
        ".",
        *(f"encounter {verb} earlier:" for verb in ("start", "next", "save", "export", "forget")),
        after=ENDED,
    ),
    *suggests("5e 2024", *(f"encounter {name} rules:dnd" for name in ("start", "next", "rules"))),
    *suggests("(?i)cover", "encounter rules switch:co"),
    *suggests("(?i)yes", "encounter rules switch:soft_cover value:"),
    *suggests("foes", "creature add side:f", "creature import side:f"),
    *suggests("(?i)large", "creature add size:l", "creature edit who:Orc key:size value:l"),
    *suggests("Kept", "creature add saved:K", after=KEPT),
    *suggests("(?i)dwarf", "creature add race:d", "travel speed:dw", "journey speed:dw"),
    *suggests("(?i)heavy", "creature add armor:h", "terrain paint kind:h"),
    *suggests("speed", "creature edit key:s"),
    *suggests("prone", "creature condition condition:p"),
    *suggests("fireball", "area add spell:f"),
    *suggests("Goblin", "area add at:G", "area add toward:G", "area add who:G", "area move at:G"),
    *suggests("(?i)ha|re|pr", "area add effect:h", "area add save:r", "area add condition:p"),
    *suggests(
        "Pit", *(f"area {verb} name:" for verb in ("move", "remove", "reveal")), after=TRAPPED
    ),
    *suggests("Goblin", "turn fight surprised:G", "turn march order:G"),
    *suggests(
        "Floor 2",
        *(f"{command} storey:F" for command in ("move", "preview", "map", "creature place")),
        *("terrain stairs storey:F", "storey show name:F", "storey remove name:F"),
        after=TOWER,
    ),
    *suggests("(?i)bench", "encounter next saved:b"),
    *suggests("charge", "move action:ch", "preview action:ch"),
    *suggests("cast", "act action:c"),
    *suggests("cone", "area add shape:c"),
    *suggests("trip", "attack maneuver:t"),
    *suggests("torch", "terrain light lamp:t"),
    *suggests("door", "terrain edge kind:d"),
    *suggests("(?i)hustle", "travel pace:h", "journey pace:h"),
    *suggests("(?i)forest", "travel country:f", "journey country:f"),
    *suggests("(?i)road", "travel way:r", "journey way:r"),
    *suggests("(?i)pathfinder", "travel rules:p", "journey rules:p"),
]

FIFTH = "gm: /encounter rules rules:5e 2024"
POINTS = "gm: /encounter rules rules:niche points"
TWICE = f"{FIFTH}\ngm: /creature edit who:* key:multiattack value:2"
GAMES = [
    Row(FIFTH, MADE, "5e"),
    Row("ann: /move who:Rogue to:$away action:disengage", MADE, "Rogue", FIFTH, drawn=True),
    Row("ann: /preview who:Fighter to:$far action:dash", RULED, f"{FEET}|{NO_WAY}", FIFTH),
    Row(f"{STRIKE} hit:advantage", MADE, "advantage", f"{ARMED}\n{FIFTH}"),
    Row("gm: /attack who:Goblin* with:longbow", MADE | REFUSED, "Goblin 1", f"{ARMED}\n{TWICE}"),
    Row("ann: /cast who:Fighter spell:spirit guardians", ANSWERED, "(?i)guardians", FIFTH),
    Row("ann: /preview who:Rogue to:$away", PREVIEWED, "Shift|shift", POINTS, drawn=True),
    Row("ann: /preview who:Rogue to:$far", RULED, f"{FEET}|{NO_WAY}", POINTS),
]

PILLARS = " ".join(f"{x}{y}" for x in ("G", "K", "O", "S", "W", "AA") for y in range(3, 28, 4))
HALL = f"""channel hall-$lap
gm: /encounter start size:30x30
gm: /terrain paint kind:solid squares:{PILLARS}
gm: /terrain edge kind:wall where:P1:P20 east
gm: /terrain floor squares:R1:AD8 feet:20
gm: /terrain floor squares:M1:N30 feet:-10
gm: /creature add name:Hero at:B14 owner:ann count:6
gm: /creature add name:Orc at:U14 count:8
gm: /creature edit who:Hero 1 key:fly value:120"""
"""Pillars, a long wall, a trench and a dais leave many ways that are nearly as good."""
MOVES += [
    Row("ann: /preview who:Hero 1 to:AC28 mode:fly height:60", REFUSED, FEET, HALL, target=15),
    Row("gm: /preview who:Orc* to:Hero 1", RULED, FEET, HALL, target=15),
]

ROWS = MOVES + GAMES + BUTTONS + QUESTIONS + TURNS + ENCOUNTERS + CREATURES + TERRAIN + AREAS
ROWS += ATTACKS + TRICKS + EXPLORING + CAMPAIGN + DATA + AUTOCOMPLETES


def matching(words):
    """The rows whose name has every one of some words, in any letter case."""
    return [row for row in ROWS if all(word.casefold() in row.name.casefold() for word in words)]
