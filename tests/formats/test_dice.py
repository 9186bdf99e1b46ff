import pytest
from hypothesis import given

from bot.formats.dice import read_dice
from bot.rules.model.dice import dice_text
from bot.rules.refusal import Refusal
from tests.formats.inputs import answer, mangled, quick


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("2d6+3", [(2, 6, ""), (3, 0, "")]),
        (" 2 D 6 – 3 ", [(2, 6, ""), (-3, 0, "")]),
        ("d20", [(1, 20, "")]),
        ("d%", [(1, 100, "")]),
        ("＋２d６", [(2, 6, "")]),
        ("6", [(6, 0, "")]),
        ("−6d6 Fire", [(-6, 6, "fire")]),
        ("2d6+1 lightning damage", [(2, 6, "lightning"), (1, 0, "lightning")]),
        ("5 points of non-lethal damage", [(5, 0, "nonlethal")]),
        ("1d8+4 plus 1d6 fire", [(1, 8, ""), (4, 0, ""), (1, 6, "fire")]),
        ("1d6 fire + 1d4 (cold), 2 holy", [(1, 6, "fire"), (1, 4, "cold"), (2, 0, "holy")]),
        ("3d6 desiccation", [(3, 6, "desiccation")]),
    ],
)
def test_dice_are_read_and_written_back(text, terms):
    assert list(read_dice(text)) == terms
    assert list(read_dice(dice_text(read_dice(text)))) == terms


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "can't read") for text in ("", "fire", "1d6+", "1d6 3", "4d6kh3", "2d6×2", "1.5")),
        ("d20 advantage", "can't read"),
        ("60d6+41d6", "at most 100 dice"),
        ("9" * 900 + "d6", "at most 100 dice"),
        ("9" * 9000, "at most 1000 characters"),
        ("10001", "at most 10,000"),
        ("1+" * 20 + "1", "at most 20 parts"),
        ("1d0", "1 to 1,000 sides"),
        ("0d6", "rolls no dice"),
        ("2d6 fier", "do you mean fire"),
        ("1d4 Con damage", "only hit points"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_sum_of_dice_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_dice(text)


@quick
@given(mangled("1d8+4 plus 1d6 fire"))
def test_any_text_is_read_or_refused(text):
    if terms := answer(read_dice, text):
        assert read_dice(dice_text(terms)) == terms
