"""A button acts for the creature and the turn of its post, or is refused."""

import pytest

from tests.cogs.scenes import at, creature

FIGHT = """\
gm: /encounter start size:12x10
gm: /creature add name:Mira at:B2 owner:ann
gm: /creature add name:Tor at:B8 owner:bo
gm: /creature add name:Orc at:F2
gm: /creature add name:Wolf at:K8"""
ORDERED = f"{FIGHT}\ngm: /turn order counts:Mira 20, Orc 15, Wolf 10, Tor 5"


async def last(table, script, label):
    """The message of a script that has a button."""
    return [each for each in (await table.play(script)).final if label in each.buttons][-1]


async def denied(table, speaker, message, label):
    before = await table.fight()
    replies = await table.click(speaker, message, label)
    assert (replies.public, await table.fight()) == ([], before)
    assert "🚫" in replies.text
    return replies.text


async def acting(table):
    encounter = await table.encounter()
    return [encounter.by_id[who].name for who in encounter.acting]


async def done(table):
    return {each.name for each in (await table.encounter()).creatures if each.turn.done}


@pytest.mark.parametrize(
    ("setup", "arrow", "feet", "end"),
    [
        ("", "→", 15, "E2"),
        ("", "→", 30, "E2"),
        ("", "↑", 10, "B1"),
        ("", "↘", 10, "C3"),
        ("gm: /terrain edge kind:wall where:B5 south", "↓", 15, "B5"),
        ("gm: /terrain edge kind:door where:B5 south", "↓", 30, "B5"),
        ("gm: /creature place who:Tor at:B4", "↓", 15, "B5"),
        ("gm: /creature place who:Tor at:B5", "↓", 15, "B4"),
        ("gm: /creature place who:Tor at:A9\nann: /act action:cast", "↓", 30, "B8"),
    ],
)
async def test_go_walks_up_to_whatever_is_ahead(table, setup, arrow, feet, end):
    await table.play(f"{FIGHT}\n{setup}\nann: /move\nann: [{arrow}]\nann: [Go {feet} ft]")
    mira = await creature(table, "Mira")
    assert (str(mira.at), mira.turn.stepped) == (end, False)


async def test_go_asks_even_a_gm_before_one_square_that_provokes(table):
    await table.play(f"{FIGHT}\ngm: /creature place who:Orc at:C2\ngm: /move who:Orc\ngm: [↑]")
    assert "provokes **Mira**" in (await table.play("gm: [Go 10 ft]")).private.text
    assert await at(table, "Orc") == "C2"


@pytest.mark.parametrize("scene", [FIGHT, ORDERED])
async def test_done_under_a_move_is_about_its_creature(table, scene):
    post = await last(table, f"{scene}\nann: /move to:D2", "Done")
    before = await done(table)
    assert "Mira" in await denied(table, "bo", post, "Done")
    await table.click("gm", post, "Done")
    assert await done(table) - before == {"Mira"}
    await denied(table, "gm", post, "Done")


async def test_done_under_an_announcement_is_about_that_turn(table):
    post = await last(table, ORDERED, "Done")
    assert "Mira" in await denied(table, "bo", post, "Done")
    [orcs] = (await table.click("gm", post, "Done")).public
    await denied(table, "gm", post, "Done")
    await table.click("gm", orcs, "Done")
    await denied(table, "gm", orcs, "Done")
    assert await acting(table) == ["Wolf"]


async def test_a_gms_second_tap_does_not_reach_a_player_in_the_same_block(table):
    await table.play(f"{FIGHT}\ngm: /creature add name:Dog at:A1 side:party")
    counts = "Mira 20, Dog 19, Orc 15, Wolf 10, Tor 5"
    post = await last(table, f"gm: /turn order kind:blocks counts:{counts}", "Done")
    await table.click("gm", post, "Done")
    assert "Dog" in await denied(table, "gm", post, "Done")


async def test_done_keeps_a_creature_back_from_a_delay_apart(table):
    orcs = await last(table, f"{ORDERED}\nann: /turn delay", "Done")
    miras = (await table.play("ann: [Act now]")).new.public[-1]
    await denied(table, "ann", orcs, "Done")
    await table.click("gm", miras, "Done")
    assert {"Mira", "Orc"} & await done(table) == {"Mira"}


async def test_a_marked_post_never_gets_the_done_of_a_later_turn(table):
    await table.play(f"{ORDERED}\ngm: /creature place who:Orc at:C2")
    await table.play("gm: /turn next\n" * 4)  # Until then, the Orc is flat-footed.
    await table.play("ann: /move to:B5 done:true\nann: [Confirm]")
    assert "Done" in (await table.play("gm: [No attack]")).buttons
    await table.play("gm: /turn done")
    assert "Done" not in (await table.play("gm: [Attack made]")).buttons


@pytest.mark.parametrize(
    "since",
    [
        "ann: /move to:E4\nann: [Confirm]",
        "gm: /creature place who:Mira at:E3",
        "gm: /creature place who:Orc at:K2",
        "gm: /turn next",
    ],
)
async def test_attack_and_done_is_refused_once_its_post_is_out_of_date(table, since):
    post = await last(table, f"{FIGHT}\nann: /move to:E2", "Attack and done")
    await table.play(since)
    await denied(table, "ann", post, "Attack and done")


ACTIONS = [
    "/move to:D2",
    "/move to:D4 action:teleport",
    "/act action:cast done:true",
    "/area add spell:grease at:D4",
]


@pytest.mark.parametrize("line", ACTIONS)
async def test_an_overrule_is_refused_in_a_new_turn(table, line):
    await table.play(f"{ORDERED}\nann: /turn done")
    asked = await last(table, f"ann: {line}\nann: [Ask the GM]", "Overrule")
    unasked = await last(table, f"ann: {line}", "Ask the GM")
    own = await last(table, f"gm: {line} who:Mira", "Overrule")
    await table.play("gm: /turn next\n" * 3)
    assert await acting(table) == ["Mira"]
    for speaker, message in (("gm", asked), ("gm", own), ("ann", unasked)):
        label = "Overrule" if speaker == "gm" else "Ask the GM"
        assert "new turn" in await denied(table, speaker, message, label)


@pytest.mark.parametrize("since", ["gm: /turn next", "ann: [No attack]"])
async def test_an_overruled_answer_goes_stale(table, since):
    await table.play(f"{FIGHT}\ngm: /creature place who:Orc at:C2")
    await table.play("gm: /creature place who:Wolf at:B3")
    await table.play("gm: /move who:Orc to:F2 action:move")
    await table.play("gm: /move who:Wolf to:B6 action:move\nann: [Attack made]\nann: /status")
    await table.play("ann: [Answer attacks]\nann: [Tripped]")
    asked = await last(table, "ann: [Ask the GM]", "Overrule")
    await table.play("ann: /status\nann: [Answer attacks]")
    await table.play(since)
    await denied(table, "gm", asked, "Overrule")


@pytest.mark.parametrize(
    ("script", "label"),
    [
        ("ann: /preview to:B5", "Confirm"),
        ("ann: /act action:cast", "Confirm"),
        ("ann: /move to:B5 action:teleport", "Defensively"),
        ("ann: /area add spell:grease at:D4", "Place"),
        ("ann: /act action:prone\nann: /move to:B5", "Stand up"),
        ("ann: /move\nann: [↓]", "Go 20 ft"),
    ],
)
async def test_a_private_button_does_not_spend_the_next_turn(table, script, label):
    message = await last(table, f"{FIGHT}\ngm: /creature place who:Orc at:C2\n{script}", label)
    await table.play("gm: /turn next")
    assert "Mira" in await denied(table, "ann", message, label)


async def test_a_preview_ahead_is_for_the_coming_turn_alone(table):
    await table.play(ORDERED)
    first, second = [await last(table, f"bo: /preview to:{to}", "Confirm") for to in ("D8", "D9")]
    await table.play("gm: /turn next\n" * 3)
    await table.click("bo", first, "Confirm")
    assert await at(table, "Tor") == "D8"
    await table.play("gm: /turn next\n" * 4)
    await denied(table, "bo", second, "Confirm")


async def test_a_question_about_ones_creature_stays_about_that_one(table):
    await table.play(f"{FIGHT}\ngm: /creature edit who:Tor owner:ann\nann: /move who:Mira to:D2")
    asked = await last(table, "ann: /creature condition condition:entangeld", "entangled")
    await table.play("ann: /move who:Tor to:D8")
    assert "Mira is now" in (await table.click("ann", asked, "entangled")).public.text


@pytest.mark.parametrize("presser", ["ann", "gm"])
@pytest.mark.parametrize("scene", [FIGHT, ORDERED])
@pytest.mark.parametrize(
    "script",
    [
        "ann: /move to:E2\nann: [Attack and done]",
        "ann: /move to:D2\nann: [Cast]\nann: [Done]",
        "ann: /move to:E2 done:true",
        "ann: /area add spell:web at:J7 done:true\nann: [Place]",
    ],
)
async def test_take_back_takes_back_the_whole_post(table, presser, scene, script):
    await table.play(scene)
    before = await table.encounter()
    await table.play(script)
    replies = await table.play(f"{presser}: [Take back]")
    after = await table.encounter()
    assert (after.creatures, after.acting, after.areas) == (before.creatures, before.acting, ())
    [post] = (each for each in replies.public if each.edit)
    assert post.text.endswith("All of this is taken back.*")
    assert not post.buttons


async def test_take_back_takes_back_a_group(table):
    await table.play(f"{FIGHT}\ngm: /move who:Orc, Wolf to:2w\ngm: [Take back]")
    assert (await at(table, "Orc"), await at(table, "Wolf")) == ("F2", "K8")


async def test_once_the_next_has_acted_only_a_gm_takes_back_and_the_order_stays(table):
    post = await last(table, f"{ORDERED}\nann: /move to:E2", "Take back")
    await table.play("ann: [Attack and done]\ngm: /act action:standard")
    assert "Ask a GM" in await denied(table, "ann", post, "Take back")
    await table.click("gm", post, "Take back")
    assert (await at(table, "Mira"), await acting(table)) == ("B2", ["Orc"])


async def test_undo_takes_back_one_thing_and_says_so_on_the_post(table):
    await table.play(f"{FIGHT}\nann: /move to:D2\nann: [Cast]")
    [post] = (each for each in (await table.play("ann: /undo")).public if each.edit)
    assert "The last of this is taken back" in post.text
    assert (await at(table, "Mira"), post.buttons) == ("D2", ["Cast", "Done", "Take back"])


async def test_attack_and_done_reads_in_order_and_draws_no_second_map(table):
    await table.play(f"{ORDERED}\nann: /move to:E2")
    post, announcement = (await table.play("ann: [Attack and done]")).public
    assert post.text.index("moves") < post.text.index("attacks") < post.text.index("is done")
    assert (announcement.pings, announcement.files) == (["gm"], [])


def labels(message):
    return [row[0].label for row in message.rows if " on " in row[0].label]


async def test_rows_under_a_post_keep_their_places_when_a_cut_voids_one(table):
    await table.play(f"{FIGHT}\ngm: /creature place who:Orc at:C1")
    await table.play("gm: /creature place who:Wolf at:F1")
    post = await last(table, "ann: /move to:C2 D2 E2 F2 G2\nann: [Confirm]", "Tripped")
    [marked] = (each for each in (await table.click("gm", post, "Tripped")).public if each.edit)
    assert labels(post) == labels(marked) == ["Orc on Mira", "Wolf on Mira"]
    assert marked.buttons.count("Tripped") == 1


async def test_rows_of_the_private_list_keep_their_places_across_pages(table):
    await table.play(FIGHT)
    for number in range(1, 7):
        await table.play(f"gm: /creature add name:Rat {number} at:C2")
        await table.play(f"gm: /move who:Rat {number} to:D{number + 2} action:move")
    await table.play("ann: /status")
    first = await last(table, "ann: [Answer attacks]", "Next")
    assert labels(first) == [f"Mira on Rat {number}" for number in (1, 2, 3, 4)]
    for label in ("No attack", "Attack made"):
        [again] = (await table.click("ann", first, label)).private
        assert labels(again) == labels(first)
    second = await last(table, "ann: [Next]", "Previous")
    [again] = (await table.click("ann", second, "No attack")).private
    assert labels(again) == labels(second) == ["Mira on Rat 5", "Mira on Rat 6"]
