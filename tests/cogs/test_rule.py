import pytest

from bot.rules.rulebook import TOPICS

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


async def test_with_no_topic_each_one_is_listed_and_can_be_asked_for(table):
    contents = (await table.play("player: /rule")).private.text
    for key, topic in TOPICS.items():
        assert key in contents
        assert topic.title in (await table.play(f"player: /rule topic:{key}")).private.text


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
