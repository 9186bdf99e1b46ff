"""Travel at a chosen pace."""

import pytest


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("rules:5e 2014 pace:fast hours:2 days", "**60 miles**"),
        ("rules:5e 2014 pace:slow hours:8 speed:dwarf", "**18 miles**"),
        ("rules:5e 2014 pace:fast hours:3", "**12 miles**"),
        ("rules:5e 2014 pace:normal country:swamp miles:24", "**2 days**"),
        ("rules:5e 2014 pace:normal country:swamp way:road miles:24", "**1 day**"),
        ("rules:5e 2024 pace:fast country:swamp hours:1", "**2 miles**"),
        ("rules:5e 2024 pace:fast country:swamp way:road hours:1", "**3 miles**"),
        ("rules:5e 2024 pace:gallop speed:horse hours:2", "**12 miles**"),
        ("rules:5e 2024 pace:fast speed:fly 60 country:swamp hours:1", "**8 miles**"),
        ("rules:5e 2024 pace:gallop", "Only a mount can gallop"),
        ("rules:5e 2024 pace:hustle", "Choose fast, normal, slow or gallop"),
        # Half pass DC 11. Of those 45% pass DC 12, and of the rest 35% in 2024.
        ("rules:5e 2014 hours:10 con:0", "22.5% pass them all.\nExpect **1.05**"),
        ("rules:5e 2024 hours:10 con:0", "22.5% pass them all.\nExpect **1.1**"),
    ],
)
async def test_figures(table, options, said):
    assert said in (await table.play(f"ann: /travel {options}")).text


async def test_a_forced_march_is_rolled_in_public(table):
    await table.play("ann: /travel rules:5e 2024 hours:20 con:-5")
    rolled = (await table.play("ann: [Roll the saves]")).public.text
    assert "vs DC 11" in rolled
    assert "6 levels of exhaustion" in rolled
    assert "DC 22" not in rolled


async def test_a_journey_caps_each_leg_and_offers_a_forced_march(table):
    replies = await table.play("ann: /journey rules:5e 2024 legs:16, 10 mountains pace:fast")
    assert "arrive on day 1, after 8 hours" in replies.text
    replies = await table.play("ann: /journey rules:5e 2014 miles:30")
    assert "Camp at mile 24" in replies.text
    assert "DC 11, 12" in replies.text


async def test_one_laggard_slows_a_party_in_2024(table):
    await table.play(
        """
        gm: /encounter start size:8x8 rules:5e 2024
        gm: /creature add name:Mira at:B2 owner:ann
        gm: /creature edit who:Mira key:exhaustion value:3
        """
    )
    text = (await table.play("ann: /travel speed:party")).text
    assert "Slow pace" in text
    assert "Normal pace" not in text
    assert "Mira" in text
