"""What `/undo` and `/recap` say, and when a command's options are kept from the table."""

import pytest

FIGHT = """\
gm: /encounter start size:20x10
gm: /creature add name:Mira at:B2 owner:ann
gm: /creature add name:Orc at:C2
gm: /creature add name:Ogre at:G4"""


async def test_undoing_a_walk_marks_no_earlier_post(table):
    await table.play("gm: /encounter start size:9x9\nann: /creature add name:Mira at:B2")
    await table.play("gm: /turn order kind:explore\nann: /move to:D2\nann: /move to:F2")
    replies = await table.play("gm: /undo\ngm: [Confirm]")
    [marked] = (each for each in replies.public if each.edit)
    assert "D2 → F2" in marked.text


async def test_a_post_stands_again_when_its_taking_back_is_undone(table):
    await table.play(f"{FIGHT}\ngm: /turn order counts:Mira 20, Orc 9, Ogre 5")
    await table.play("ann: /move to:B3 done:true\nann: [Take back]")
    assert "stands again" in (await table.play("gm: /undo\ngm: [Confirm]")).public.text


async def test_a_reaction_does_not_cut_a_recap_short(table):
    await table.play(f"{FIGHT}\ngm: /creature edit who:Mira key:feats value:Step Up")
    await table.play("ann: /turn done\ngm: /move who:Ogre to:A2 say:I burn it action:double")
    await table.play("gm: /move who:Orc to:D2\nann: [Step Up]")
    text = (await table.play("ann: /recap")).text
    assert all(part in text for part in ("G4 → A2", "I burn it", "flank"))
    assert "is done" not in text


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("/creature edit who:Orc owner:bo", "Orc is now run by @bo."),
        ("/creature edit who:Orc, Ogre owner:bo", "Ogre is now run by @bo."),
        ("/encounter gm add:bo", "This encounter is now run by @gm @cy @bo."),
    ],
)
async def test_an_undo_is_told_in_whole_sentences(table, line, sentence):
    await table.play(f"{FIGHT}\ngm: /encounter gm add:cy\ngm: {line}")
    assert sentence in (await table.play("cy: /undo")).private.text
    assert sentence in (await table.play("cy: [Confirm]")).public.text
    assert (await table.play("gm: /log")).text.count(sentence) == 2


@pytest.mark.parametrize(
    "line",
    [
        "/act who:Ogre action:standard done:true",
        "/act action:standard done:true",
        "/move who:Ogre to:H4 done:true",
        "/turn delay who:Ogre",
        "/turn delay",
        "/turn done who:Og",
        "/turn done",
    ],
)
async def test_a_command_for_an_unseen_creature_is_announced_apart(table, line):
    await table.play(f"{FIGHT}\ngm: /turn order counts:Ogre 20, Mira 10, Orc 5")
    await table.play("gm: /creature hide who:Ogre")
    reply, *others = await table.play(f"gm: {line}")
    assert reply.to == "gm"
    [post] = {each.text for each in others if each.to is None}
    assert "Mira's turn" in post
    assert "Ogre" not in post
