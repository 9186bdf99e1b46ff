"""What a weapon's name says about it."""

import re
from typing import NamedTuple

from bot.rules.model.dice import BLOWS


class Known(NamedTuple):
    blows: tuple[str, ...] = ()
    range: int = 0
    ranged: bool = False
    """It is not made for melee."""
    thrown: bool = False
    reach: bool = False
    natural: bool = False
    touch: bool = False
    energy: str = ""
    """The kind of its damage, where none is written."""


def _rows(names: str, blows: str, feet: int = 0, **traits: bool) -> dict[str, Known]:
    row = Known(tuple(blow for blow in BLOWS if blow[0] in blows), feet, energy="", **traits)
    return dict.fromkeys(names.split(", "), row)


def _shot(names: str, blows: str, feet: int) -> dict[str, Known]:
    return _rows(names, blows, feet, ranged=True)


def _hurled(names: str, blows: str, feet: int, touch: bool = False) -> dict[str, Known]:
    return _rows(names, blows, feet, ranged=True, thrown=True, touch=touch)


def _spell(names: str, energy: str, feet: int = 0) -> dict[str, Known]:
    row = Known(range=feet, ranged=bool(feet), touch=True, energy=energy)
    return dict.fromkeys(names.split(", "), row)


# A weapon that deals either of two kinds has both, since its wielder picks the one that helps.
_KNOWN = {
    **_rows("mace, flail, greatclub, quarterstaff, staff, warhammer, hammer, sap, maul", "b"),
    **_rows("nunchaku, gauntlet, shield, earth breaker, cudgel, unarmed, unarmed strike", "b"),
    **_rows("flurry of blows, fist, punch, kick, sai, brass knuckles", "b"),
    **_rows("rapier, short sword, shortsword, pick, punching dagger, siangham, pitchfork", "p"),
    **_rows("warpick", "p"),
    **_rows("spiked chain, spiked gauntlet, spiked shield, spiked armor, armor spike", "p"),
    **_rows("sword, longsword, greatsword, scimitar, falchion, kukri, sickle, kama, katana", "s"),
    **_rows("axe, battleaxe, greataxe, handaxe, waraxe, blade, cutlass, dogslicer, whip", "s"),
    **_rows("morningstar, morning star, hooked hammer, cestus", "bp"),
    **_rows("halberd, scythe, urgrosh, wakizashi, gladius", "ps"),
    **_rows("longspear, long spear, lance, ranseur, pike", "p", reach=True),
    **_rows("glaive, guisarme, bardiche, fauchard, naginata, horsechopper", "s", reach=True),
    **_rows("lucerne hammer, bec de corbin", "bp", reach=True),
    **_rows("dagger, knife, knives", "ps", 10, thrown=True),
    **_rows("club", "b", 10, thrown=True),
    **_rows("light hammer, aklys", "b", 20, thrown=True),
    **_rows("spear, shortspear, starknife", "p", 20, thrown=True),
    **_rows("trident, harpoon", "p", 10, thrown=True),
    **_rows("throwing axe", "s", 10, thrown=True),
    **_hurled("javelin", "p", 30),
    **_hurled("dart", "p", 20),
    **_hurled("shuriken", "p", 10),
    **_hurled("chakram", "s", 30),
    **_hurled("bolas", "b", 10),
    **_hurled("rock, boulder", "b", 120),
    **_hurled("net, splash weapon, alchemist's fire, flask, holy water", "", 10, touch=True),
    **_hurled("thrown weapon", "", 10),
    **_hurled("bomb", "", 20, touch=True),
    **_shot("longbow, long bow, oathbow", "p", 100),
    **_shot("composite longbow, composite long bow", "p", 110),
    **_shot("shortbow, short bow, bow", "p", 60),
    **_shot("composite shortbow, composite short bow", "p", 70),
    **_shot("crossbow", "p", 80),
    **_shot("heavy crossbow, heavy repeating crossbow", "p", 120),
    **_shot("hand crossbow", "p", 30),
    **_shot("blowgun", "p", 20),
    **_shot("pistol", "bp", 20),
    **_shot("musket", "bp", 40),
    **_shot("sling", "b", 50),
    **_shot("sling staff", "b", 80),
    **_rows("bite, beak, fang, jaw, mandible", "bps", natural=True),
    **_rows("claw, foreclaw, rake", "bs", natural=True),
    **_rows("talon", "s", natural=True),
    **_rows("gore, sting, stinger, horn, tusk, quill, spike, spine, thorn", "p", natural=True),
    **_rows("slam, hoof, hooves, tentacle, wing, tail, tail slap, pincer", "b", natural=True),
    **_rows("arm, vine, root, tendril, tongue, stamp, stomp, head butt", "b", natural=True),
    **_rows("swarm, troop, antennae, strand", "", natural=True),
    **_rows("touch", "", natural=True, touch=True),
    **_rows("ray", "", ranged=True, touch=True),
    **_rows("web", "", 10, ranged=True, thrown=True, natural=True, touch=True),
    **_rows("spit", "", ranged=True, natural=True),
    **_spell("fire bolt, firebolt, scorching ray", "fire", 120),
    **_spell("produce flame", "fire", 60),
    **_spell("eldritch blast", "force", 120),
    **_spell("ray of frost", "cold", 60),
    **_spell("ray of sickness", "poison", 60),
    **_spell("guiding bolt", "radiant", 120),
    **_spell("starry wisp", "radiant", 60),
    **_spell("witch bolt", "lightning", 60),
    **_spell("chromatic orb", "", 90),
    **_spell("sorcerous burst", "", 120),
    **_spell("shocking grasp", "lightning"),
}
_NAMES = re.compile(rf"\b({'|'.join(sorted(_KNOWN, key=len, reverse=True))})(?:e?s)?\b")

ALIGNMENTS = ("chaotic", "evil", "good", "lawful")
QUALITIES = (
    *(*BLOWS, "magic", "epic", "adamantine", "cold iron", "silver", "wood"),
    *(*ALIGNMENTS, "ghost touch", "vorpal"),
)
_COUNTS_AS = {
    **{quality: quality for quality in QUALITIES if quality not in (*BLOWS, *ALIGNMENTS)},
    "silvered": "silver",
    "mithral": "silver",
    "wooden": "wood",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
}
_OVERCOMES = {
    1: ("magic",),
    3: ("cold iron", "silver"),
    4: ("adamantine",),
    5: ALIGNMENTS,
    6: ("epic",),
}
"""What each enhancement bonus adds to those of the ones below it."""
_ENERGY_OF = {"flaming": "fire", "frost": "cold", "shock": "electricity", "corrosive": "acid"}
_POWERS = re.compile(
    r"\b(?:(?:flaming|icy|shocking|corrosive) burst|(?:un)?holy(?! water)|axiomatic|anarchic"
    r"|(?:\w+ outsider-|\w+-)?bane|vorpal|wounding|vicious|thundering|disrupt(?:ing|ion)|seeking"
    r"|brilliant energy|spell storing|dancing|merciful|life stealing|nine lives stealer)\b"
)


def known(name: str) -> Known | None:
    """The row of the last weapon that the name mentions: a `spiked tail club` is a club."""
    words = re.sub(
        r"ghost touch|\bof (?!blows|(?<=ray of )(?:frost|sickness))[^(]*|\bwith .*",
        "",
        name.lower(),
    )
    found = _NAMES.findall(words.replace("flurry of blows", "")) or _NAMES.findall(words)
    return _KNOWN[found[-1]] if found else None


def qualities_in(name: str) -> set[str]:
    """What its material and its magic count as against damage reduction."""
    words = name.lower().replace("cold-iron", "cold iron")
    found = {quality for word, quality in _COUNTS_AS.items() if re.search(rf"\b{word}\b", words)}
    plus = re.search(r"\+([0-9]{1,2})\b(?! str)", words)
    bonus = int(plus[1]) if plus else int(bool(_POWERS.search(words)) or "flaming" in words)
    return found.union(*(gives for least, gives in _OVERCOMES.items() if bonus >= least))


def powers_in(name: str, kinds: set[str]) -> list[str]:
    """Its magic that is not applied, given the kinds of damage that are written out."""
    words = name.lower()
    before_the_last = words.split()[:-1] if "magic" in qualities_in(name) else []
    unwritten = [w for w in before_the_last if w in _ENERGY_OF and _ENERGY_OF[w] not in kinds]
    return [*_POWERS.findall(words), *unwritten]
