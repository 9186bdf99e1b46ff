import pytest

from bot.present.post import render
from bot.rules.model.ruleset import RULESETS
from bot.rules.rulebook import book_of
from bot.table.commands.help import GuidePage
from bot.table.commands.rule import Explanation

HOUSE_RULED = b'size = "3x3"\nhouse_rules = { leaving_ally = "provokes" }'


async def test_a_rule_is_private_until_it_is_posted(table):
    asked = await table.play("player: /rule topic:withdraw")
    assert not asked.public
    assert "Leaving the first square does not provoke" in asked.private.text
    assert "(Movement And Position)" in asked.private.text

    posted = await table.play("player: [Post]")
    assert posted.public.text == asked.private.text
    assert not posted.public.buttons


@pytest.mark.parametrize(
    ("typed", "title"),
    [("5-foot step", "5-foot step"), ("AoO", "Attacks of opportunity"), ("flank", "Flanking")],
)
async def test_a_rule_answers_to_what_players_call_it(table, typed, title):
    replies = await table.play(f"player: /rule topic:{typed}")
    assert replies.private.text.startswith(f"**{title}**")


@pytest.mark.parametrize("name", RULESETS)
async def test_with_no_topic_each_one_is_listed_and_fits_in_a_message(table, name):
    await table.play(f"gm: /encounter start size:3x3 rules:{name}")
    [contents] = await table.play("player: /rule")
    for key, topic in book_of(RULESETS[name].plays).topics.items():
        assert key in contents.text
        text = render(Explanation(key, RULESETS[name])).text
        assert text.startswith(f"**{topic.title}**")
        assert len(text) <= 2000


async def test_a_slip_is_offered_the_nearest_topic(table):
    replies = await table.play("player: /rule topic:flankign")
    assert "Did you mean" in replies.private.text
    assert "flanking" in replies.private.text.lower()


async def test_autocomplete_names_each_topic_once_and_shows_why_it_matched(table):
    assert await table.suggest("player: /rule topic:flan") == ["Flanking"]
    assert await table.suggest("player: /rule topic:aoo") == ["Attacks of opportunity: aoo"]
    assert len(await table.suggest("player: /rule topic:")) == 25


async def test_a_rule_follows_the_channels_ruleset(table):
    assert "5 + its CMB" in (await table.play("player: /rule topic:tumble")).text
    await table.play("gm: /encounter start size:3x3 rules:pathfinder")
    text = (await table.play("player: /rule topic:tumble")).text
    assert "5 + its CMD" in text
    assert "CMB" not in text
    assert "Pathfinder 1e rules" in text


async def test_a_house_rule_is_marked(table):
    await table.command("gm", "encounter start", file=("house.toml", HOUSE_RULED))
    text = (await table.play("player: /rule topic:allies")).text
    assert "provokes like leaving any other. *(Pathfinder 1e; a house rule here)*" in text
    assert text.count("a house rule here") == 1


async def test_each_edition_sees_its_own_rule(table):
    await table.play("gm: /encounter start size:3x3 rules:5e 2014")
    old = (await table.play("player: /rule topic:grapple")).text
    await table.play("gm: /encounter rules rules:5e 2024")
    new = (await table.play("player: /rule topic:grapple")).text
    assert ("must beat" in old, "SRD 5.1" in old, "save against" in old) == (True, True, False)
    assert ("must beat" in new, "SRD 5.2.1" in new, "save against" in new) == (False, True, True)
    await table.play("gm: /encounter rules rules:niche")
    assert (await table.play("player: [Post]")).public.text == new


async def test_a_table_is_offered_only_its_own_topics(table):
    await table.play("gm: /encounter start size:3x3 rules:5e 2024")
    assert await table.suggest("player: /rule topic:disen") == ["Disengage"]
    assert not await table.suggest("player: /rule topic:withd")
    assert not await table.suggest("player: /rule topic:delay")
    refusal = (await table.play("player: /rule topic:CMD")).text
    assert "no rule called “CMD” in 5e" in refusal
    assert "topic:grapples" in refusal
    await table.play("gm: /encounter rules switch:diagonals value:5-10-5")
    assert "10 ft. *(our ruling; a house" in (await table.play("player: /rule topic:grid")).text


async def test_the_guide_follows_the_channels_game(table):
    await table.play("gm: /encounter start size:3x3 rules:5e 2014\nplayer: /help")
    assert "Dash or Disengage" in (await table.play("player: [Moving]")).text
    await table.play("gm: /encounter rules rules:niche points\nplayer: /help")
    assert "5 points" in (await table.play("player: [Moving]")).text


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_each_page_of_the_guide_is_one_phone_screen(rules):
    first = render(GuidePage("", rules))
    for title in ("", *(button.label for row in first.rows for button in row)):
        assert len(render(GuidePage(title, rules)).text) < 500, title
