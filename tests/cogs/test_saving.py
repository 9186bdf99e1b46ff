"""Saving several creatures, and saving after the fight."""

import pytest

from tests.cogs.scenes import creature, refused

END = "gm: /encounter end\ngm: [Confirm]"
FIGHT = """
gm: /encounter start size:12x10
gm: /creature add name:Mira at:B2 owner:ann hp:5/20
gm: /creature add name:Bo at:B3 owner:bo
gm: /creature add name:Goblin at:H4 count:2
gm: /creature add name:Spy at:B8 side:party hidden:true
"""


async def shelf(table, user):
    text = (await table.play(f"{user}: /saved list")).text
    return text.splitlines()[0].removeprefix("Your creatures here: ").removesuffix(".")


@pytest.mark.parametrize("ending", ["", END])
@pytest.mark.parametrize(
    ("user", "who", "saved"),
    [
        ("ann", "", "Mira"),
        ("ann", "who:Mira, Bo", "Bo and Mira"),
        ("ann", "who:party", "Bo and Mira"),
        ("ann", "who:Mira, Goblin*", "Mira"),
        ("gm", "who:Goblin*", "Goblin 1 and Goblin 2"),
        ("gm", "who:party, Goblin 2", "Bo, Goblin 2, Mira and Spy"),
    ],
)
async def test_each_saves_those_whose_figures_they_know(table, ending, user, who, saved):
    await table.play(FIGHT + ending)
    before = await table.fight()
    replies = await table.play(f"{user}: /creature save {who}")
    assert ("Left out" in replies.text) == (who == "who:Mira, Goblin*")
    assert (await shelf(table, user), replies.public, await table.fight()) == (saved, [], before)


@pytest.mark.parametrize("ending", ["", END])
@pytest.mark.parametrize("who", ["Goblin 1", "Goblin*", "foes", "Spy", "party name:All"])
async def test_what_cannot_be_saved_is_refused(table, ending, who):
    await table.play(FIGHT + ending)
    await refused(table, f"ann: /creature save who:{who}")
    assert "none" in await shelf(table, "ann")


@pytest.mark.parametrize(("press", "hp"), [("Replace", 30), ("Save only the others", 20)])
async def test_a_list_asks_once_before_it_replaces(table, press, hp):
    await table.play(f"""{FIGHT}ann: /creature save
        ann: /creature edit key:hp value:30/30
        {END}
        ann: /creature save who:party""")
    assert await shelf(table, "ann") == "Mira"
    await table.play(f"ann: [{press}]")
    assert await shelf(table, "ann") == "Bo and Mira"
    await table.play("gm: /encounter start\nann: /creature add saved:Mira at:B2")
    assert (await creature(table, "Mira")).hp == hp


async def test_names_are_suggested_after_the_fight(table):
    await table.play(f"{FIGHT}{END}")
    assert await table.suggest("bo: /creature save who:") == ["Bo", "Mira", "party"]
    assert await table.suggest("bo: /creature save who:Bo, M") == ["Bo, Mira"]
