"""The figure that is asked for to force a door."""

import pytest

from tests.cogs.scenes import creature, refused

ASKED = """
gm: /encounter start size:10x10
gm: /creature add name:Tor at:C3 owner:bo
gm: /terrain edge kind:locked door where:C3 east dc:15
gm: /turn order kind:explore
bo: /act action:open
bo: [Force it]
"""


@pytest.mark.parametrize(
    ("typed", "score", "bonus"),
    [("+4", 18, "+4"), ("19", 19, "+4"), ("−1", 8, "-1"), ("-5", 1, "-5")],
)
async def test_a_signed_number_is_a_bonus_and_a_bare_one_a_score(table, typed, score, bonus):
    replies = await table.play(f"{ASKED}bo: {{bonus: {typed}}}")
    assert f"{bonus}) against DC 15" in replies.public.text
    assert (await creature(table, "Tor")).strength == score


@pytest.mark.parametrize("typed", ["-6", "+90", "strong"])
async def test_a_bonus_that_no_score_gives_is_refused(table, typed):
    await table.play(ASKED)
    await refused(table, f"bo: {{bonus: {typed}}}")
