"""A block's attacks, put into the notation of weapons so that a scene file can hold them."""

import re
from collections.abc import Iterator, Sequence

from bot.formats.dice import SUM
from bot.formats.fifth.defenses import CONDITIONS, DAMAGE_KINDS
from bot.formats.fifth.parts import ATTACK, Entry
from bot.formats.stat_reading import StatBlock
from bot.formats.weapons import read_some_weapons
from bot.formats.weapons_known import known
from bot.rules.model.arms import MOST_WEAPONS, Weapon
from bot.rules.model.dice import dice_text
from bot.rules.model.grid import FEET
from bot.rules.words import quoted

_DAMAGE = re.compile(
    rf"(?:[0-9]+ ?\(({SUM})\)|\(?({SUM})\)?) ?(?:({'|'.join(DAMAGE_KINDS)})(?: damage)?|damage)",
    re.I,
)
_PLUS = re.compile(r",? (?:plus|and) ")
_OR = re.compile(r"(?: in melee)?(?:,? or|,) ")
_QUALIFIER = re.compile(
    r" (?:if|when|while|with|in|at|against|on|to)\b(?:(?!,| plus | or [0-9])[^.])*"
)
_OWN_TYPE = re.compile(r" of [^,.]*")
_REACH = re.compile(r"reach:? ([0-9]{1,3}) ?(?:f|')", re.IGNORECASE)
_RANGE = re.compile(r"(?<!or )ranged?:? ([0-9]{1,4})|or range ([0-9]{1,4})", re.IGNORECASE)
_LONG_RANGE = re.compile(r"(?: ?(?:ft\.?|feet))? ?/ ?([0-9]{1,4})")
_ANY_TARGET = re.compile(r"one (?:target|creature)(?: or object)?")
_BODY = re.compile(
    r"\b(?:rend|scratch|pseudopod|ram|foreleg|leg|constrict|beard|fist|hair|maul|maw|mouth|tentacle"
    r"|bash|crush|smother|proboscis|branch|limb|drain|swipe|lash|trunk|barb|hook)e?s?$"
)
_GOES_ON = re.compile(r"(?:If|The|An?|Until|On|When|While|Hit|Miss|It|In addition|Each|This)\b")
_SAVE = re.compile(
    r"DC ([0-9]+) (Str|Dex|Con|Int|Wis|Cha)\w* sav"
    r"|(Str|Dex|Con|Int|Wis|Cha)\w* Saving Throw: DC ([0-9]+)"
)
_EFFECTS = {
    "pushed": r"\bpush",
    "pulled": r"\bpull",
    "swallowed": r"\bswallow",
    "attached": r"\battach",
    "cursed": r"\bcurse",
    "disease": r"\bdisease",
    "slowed": r"speed (?:decreases|is reduced|is halved)",
    "lower hit point maximum": r"hit point maximum",
    "more damage": r"(?:takes?|taking|extra|failure:) (?:an extra )?[0-9]+ \(",
    **{name: rf"(?:\bis|be|becomes?|knocked|the|and|falls?) {name}\b" for name in CONDITIONS},
}
_MOST_NOTES = 6
_LONGEST_NOTE = 60


def read_attacks(block: StatBlock, attacks: Sequence[Entry], magic: bool) -> None:
    reaches = {int(feet) for entry in attacks for feet in _REACH.findall(_aim(entry))}
    in_feet = bool(reaches - {0, FEET})
    if 0 in reaches:
        block.chosen.append("Reach: took 5 ft for an attack that is printed with 0 ft")
    texts: list[str] = []
    for entry in attacks:
        ways = [f"{way} magic" if magic else way for way in _notations(entry, in_feet)]
        weapons, unread = read_some_weapons(" or ".join(ways))
        if ways and not unread and len(weapons) == len(ways) <= MOST_WEAPONS - len(texts):
            texts += ways
        else:
            block.missing.append(
                f"Could not read the attack {quoted(entry.name)}, so set it with /creature edit"
            )
    if texts and block.take("weapons", " or ".join(texts)):
        weapons = block.creature.weapons
        block.creature = block.creature.wielding(min(weapons, key=lambda w: w.ranged).routine)
        block.weapons += map(_account, weapons)
        notes = {w.name: ", ".join(w.unapplied) for w in weapons if w.unapplied}
        block.unapplied += (f"{name} ({words})" for name, words in notes.items())
    elif texts or not attacks:
        block.missing.append("No attacks read, so that is left to the GM")


def _aim(entry: Entry) -> str:
    return re.split(r"\bHit[:.]", entry.text)[0]


def _notations(entry: Entry, in_feet: bool) -> Iterator[str]:
    """One for melee, one for range, or both. None if a figure is missing."""
    kind, aim = ATTACK.match(entry.text), _aim(entry)
    assert kind
    bonus = re.match(
        r" ?([+-] ?[0-9]{1,2})(?: to hit)?(?: ?\((.*?)\))?(?:[,.]| r)", aim[kind.end() :]
    )
    hit = entry.text[len(aim) + len("Hit:") :].strip()
    reach, near = _REACH.search(aim), _RANGE.search(aim)
    if not (bonus and hit):
        return
    target = re.search(r"\b(?:one|up to|each|all) [^.]*", aim[kind.end() + bonus.end() :])
    limits = [entry.aside, bonus[2] or ""]
    limits += [target[0]] if target and not _ANY_TARGET.fullmatch(target[0].strip()) else []
    name = re.sub(r"\b(?:and|or)\b|[,;]", "&", entry.name.lower())
    row = known(name)
    natural = " natural" if _BODY.search(name) and (row is None or "fist" in name) else ""
    modes = kind[1].lower().split(" or ")
    # An attack can be headed Melee and still print a range.
    modes += ["ranged"] if near and modes == ["melee"] else []
    for mode in modes:
        if not (effect := _effect(hit, mode == "ranged", limits)) or (
            mode == "ranged" and not near
        ):
            return
        if near and mode == "ranged":
            feet, far = near[1] or near[2], _LONG_RANGE.match(aim, near.end())
            # Without a long range, a game gives a weapon the ranges of its name.
            options = f"range {feet}" + (f"/{far[1] if far else feet}" if far or row else "")
        elif in_feet:
            options = f"reach {max(FEET, int(reach[1]) if reach else 0)} ft"
        else:
            options = "no reach"
        yield f"{name} {bonus[1]} {mode} ({effect}) {options}{natural}"


def _effect(hit: str, ranged: bool, limits: list[str]) -> str:
    """What goes in a weapon's brackets. Empty if its damage cannot be read."""
    dice: list[str] = []
    notes: list[str] = []
    at, joint = 0, "plus"
    while damage := _DAMAGE.match(hit, at):
        amount = f"{(damage[1] or damage[2]).replace(' ', '')} {(damage[3] or '').lower()}".strip()
        at, only = damage.end(), ""
        if own := _OWN_TYPE.match(hit, at):
            at = own.end()
            notes.append("damage of a chosen type")
        elif not hit.startswith(" in melee", at) and (qualifier := _QUALIFIER.match(hit, at)):
            at, only = qualifier.end(), qualifier[0]
        if joint == "or" and re.search("at range|ranged attack", only):
            dice[:1] = [amount] if ranged else dice[:1]
        elif dice and (only or joint == "or"):
            notes.append(f"{'or' if joint == 'or' else 'another'} {amount}{only}")
        else:
            dice.append(amount)
            notes += [f"only{only}"] if only else []
        more = _PLUS.match(hit, at) or _OR.match(hit, at)
        if not (more and _DAMAGE.match(hit, more.end())):
            break
        at, joint = more.end(), "plus" if more.re is _PLUS else "or"
    if re.match(r"(?:,? plus |,? and )?\(?[0-9]", hit[at:]):
        return ""
    notes = [_as_a_note(note) for note in (*_riders(hit[at:]), *notes, *limits) if note]
    notes = list(dict.fromkeys(notes))
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES - 1 :] = ["other effects"]
    if not dice and (not notes or re.search("[0-9]", notes[0])):
        notes.insert(0, "no damage of its own")
    return " plus ".join((*dice, *notes))


def _riders(rest: str) -> list[str]:
    """Names for what else a hit does. A description of the creature can follow the last attack."""
    first, _, later = rest.partition(".")
    text = rest if first.strip() or _GOES_ON.match(later.strip()) else ""
    saves = [f"DC {save[1] or save[4]} {save[2] or save[3]} save" for save in _SAVE.finditer(text)]
    names = [name for name, sign in _EFFECTS.items() if re.search(sign, text.lower())]
    escape = [f"escape DC {dc}" for dc in re.findall("escape DC ([0-9]+)", text)[:1]]
    return [*saves[:1], *names, *escape] or ["another effect"] * bool(text)


def _as_a_note(words: str) -> str:
    """Without what the notation would take for the start of something else."""
    words = re.sub(r"\b(?:and|plus)\b", "&", re.sub(r"[(),;\[\]]", "", words))
    words = re.sub(r"(?i)^([0-9]+)/", r"uses \1 a ", words)
    words = words if words[:1].isalpha() else f"also {words}"
    return (
        words
        if len(words) <= _LONGEST_NOTE
        else f"{words[: _LONGEST_NOTE - 4].rsplit(' ', 1)[0]}..."
    )


def _account(weapon: Weapon) -> str:
    """Enough to check it against the block."""
    damage = " plus ".join(dice_text(dice) for dice in (weapon.damage, weapon.extra) if dice)
    words = f"{weapon.name} {weapon.bonuses[0]:+}" + (f" ({damage})" if damage else "")
    if weapon.ranged:
        far = f"/{weapon.long_range}" if weapon.long_range > weapon.range else ""
        return f"{words} range {weapon.range}{far}"
    return f"{words} reach {weapon.feet} ft" if weapon.feet > FEET else words
