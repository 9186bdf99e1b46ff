import ast
import re
from pathlib import Path

import pytest

import bot.rules
from bot.present.refusals import explain, topic_of
from bot.rules.games.stored import PLAYED
from bot.rules.model.actions import Action
from bot.rules.model.traits import Mode
from bot.rules.refusal import Code, Forbidden
from bot.rules.rulebook import book_of

CORE = Path(bot.rules.__file__).parent


@pytest.mark.parametrize("code", Code)
def test_every_code_has_words_and_cites_a_topic(code):
    cites = {"mode": Mode.FLY} if code is Code.LACKS_MODE else {"action": Action.RUN}
    refusal = Forbidden(code, "Hero", other="Orc", **cites)
    assert re.fullmatch(r"[^{}_]+ [^{}_]+", explain(refusal))
    cited = [(topic_of(refusal, game), book_of(game).topics) for game in PLAYED]
    assert any(topic for topic, _ in cited)
    assert all(topic in topics for topic, topics in cited if topic)


def test_braces_in_a_name_stay_text():
    assert explain(Forbidden(Code.PRONE_ALREADY, "{feet} {")) == "{feet} { is prone already."


@pytest.mark.parametrize("folder", ["model", "position", "movement", "play"])
def test_the_core_holds_no_slash_command(folder):
    for path in (CORE / folder).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not re.search(r"\s/[a-z]{3}", node.value), path
