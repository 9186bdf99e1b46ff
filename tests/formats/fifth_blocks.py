"""Invented 5e stat blocks, and the forms that a copy of one takes."""

import html
import re
import textwrap

WARDEN = """\
### Bog Warden

*Large monstrosity, lawful evil*

**Armor Class** 15 (natural armor)

**Hit Points** 68 (8d10 + 24)

**Speed** 30 ft., swim 40 ft., fly 20 ft. (hover)

| STR | DEX | CON | INT | WIS | CHA |
|:---:|:---:|:---:|:---:|:---:|:---:|
| 18 (+4) | 8 (−1) | 16 (+3) | 7 (−2) | 14 (+2) | 10 (+0) |

**Saving Throws** Con +6, Wis +5

**Skills** Athletics +7, Nature +1

**Damage Vulnerabilities** thunder

**Damage Resistances** cold; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered

**Damage Immunities** poison

**Condition Immunities** poisoned, prone

**Senses** darkvision 60 ft., passive Perception 12

**Languages** Sylvan

**Challenge** 5 (1,800 XP)

***Innate Spellcasting.*** The warden's spellcasting ability is Wisdom (spell save DC 13).

At will: *fog cloud*, *entangle*

***Magic Weapons.*** The warden's weapon attacks are magical.

###### Actions

***Multiattack.*** The warden makes three attacks: one with its tongue and two with its spear.

***Tongue.*** *Melee Weapon Attack:* +7 to hit, reach 15 ft., one target. *Hit:* 7 (1d6 + 4) bludgeoning damage plus 3 (1d6) poison damage, and the target is grappled (escape DC 15).

***Spear.*** *Melee or Ranged Weapon Attack:* +7 to hit, reach 5 ft. or range 20/60 ft., one target. *Hit:* 13 (2d8 + 4) piercing damage in melee or 11 (2d6 + 4) piercing damage at range.

***Marsh Gas (Recharge 5–6).*** Each creature within 10 feet takes 14 (4d6) fire damage.
"""  # noqa: E501

SKULK = """\
{{monster,frame
## Gutter Skulk
*Small Fey (Goblinoid), Chaotic Neutral*

{{stats
**AC** :: 14
**HP** :: 16 (3d6 + 6)
**Speed** :: 30 ft., Climb 20 ft.
\\column
**Initiative** :: +5 (15)

|   |   | MOD | SAVE |   |   | MOD | SAVE |   |   | MOD | SAVE |
|:--|:-:|:---:|:----:|:--|:-:|:---:|:----:|:--|:-:|:---:|:----:|
|Str| 8| --1 | --1 |Dex| 16| +3 | +5 |Con| 14| +2 | +2 |
|Int| 10| +0 | +0 |Wis| 11| +0 | +0 |Cha| 9| --1 | --1 |

**Skills** :: Stealth +7
**Immunities** :: Acid; Charmed
**Senses** :: Blindsight 10 ft.; Passive Perception 10
**CR** :: 1 (XP 200; PB +2)
}}

### Traits
***Sneak Attack.*** Once a turn, the skulk deals an extra 7 (2d6) damage.
:
### Actions
***Multiattack.*** The skulk makes two attacks, using Shiv or Spark in any combination.
:
***Shiv.*** *Melee Attack Roll:* +5, reach 5 ft. *Hit:* 5 (1d4 + 3) Piercing damage, plus 2 (1d4) Acid damage if the attack roll had Advantage.
:
***Spark.*** *Ranged Attack Roll:* +5, range 60 ft. *Hit:* 6 (1d6 + 3) Lightning damage.

### Bonus Actions
***Nimble Escape.*** The skulk takes the Disengage or Hide action.
}}
"""  # noqa: E501

PATHFINDER = "Bog Orc CR 1\nCE Medium humanoid\nInit +0\nAC 13, touch 10\nSpeed 30 ft.\nCMD 14\n"


def as_a_page(markdown):
    text = html.unescape(re.sub(r"<[^>]+>", "", re.sub(r"</t[dh]>\s*", "\t", markdown)))
    text = re.sub(r"(?m)^[|:\- ]+$|[*_#]|::|\{\{.*|\}\}|\\column", "", text).replace("|", "\t")
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


def as_one_line(markdown):
    return " ".join(as_a_page(markdown).split())


def as_a_column(markdown):
    return textwrap.fill(as_one_line(markdown), 44, break_on_hyphens=False)
