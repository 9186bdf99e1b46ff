import re
from collections import Counter
from typing import get_args

import pytest

from bot.rules.games.book import Origin
from bot.rules.games.dnd5e import EDITIONS
from bot.rules.games.niche_points import NICHE_POINTS
from bot.rules.games.stored import PLAYED
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.model.actions import ACTIONS
from bot.rules.model.ruleset import RULESETS, Ruleset
from bot.rules.model.traits import Mode
from bot.rules.refusal import Code, Refusal
from bot.rules.rulebook import book_of, look_up
from bot.rules.words import fold
from tests.rules.rules_page import DOCS, PAGES, page

each_game = pytest.mark.parametrize("game", PLAYED, ids=str)

NOT_IN_POINTS = (
    "5-foot step|withdraw|standard action|move action|full.round|full attack|double move"
)
NOT_IN_5E = (
    rf"{NOT_IN_POINTS}|flat-footed|\bcm[bd]\b|\bcharg|tumbl|overrun|reflex|conceal|low-light|"
    r"caster level|attacks of opportunity|pathfinder|niche|\bshift|action point"
)
FOREIGN = {
    TWO_ACTIONS: r"advantage|bonus action|action point|\bdash|\bshift|\bSRD",
    NICHE_POINTS: rf"{NOT_IN_POINTS}|advantage|bonus action|\bdash|\bSRD",
    EDITIONS[0]: rf"{NOT_IN_5E}|SRD 5\.2",
    EDITIONS[1]: rf"{NOT_IN_5E}|SRD 5\.1",
}


def words_of(topic):
    return " ".join(f"{clause.text} ({clause.origin})" for clause in topic.clauses)


@each_game
def test_the_docs_are_the_rulebook(game):
    written = PAGES[game].read_text(encoding="utf-8")
    assert written == page(game), "run python -m tests.rules.rules_page"


@each_game
def test_whatever_a_refusal_can_cite_is_a_topic(game):
    """Only an action that a game lacks, or a switch that is off for good, excuses it a topic."""
    excused = {row.rule for action, row in ACTIONS.items() if action not in game.actions}
    excused -= {row.rule for action, row in ACTIONS.items() if action in game.actions}
    if "diagonal_past_enemy" not in game.switches:
        assert {RULESETS[p.key].diagonal_past_enemy for p in game.presets} == {"allowed"}
        excused.add(Code.PAST_ENEMY.topic)
    cited = {code.topic for code in Code if code.topic} - excused
    cited |= {row.rule for row in (*game.actions.values(), *game.prone_actions.values())}
    cited |= {ACTIONS[action].rule for action in game.actions if action in ACTIONS}
    cited |= {"move", *(mode for mode in Mode if mode is not Mode.WALK)}
    assert len(cited) > 30
    assert cited <= book_of(game).citations.keys()


@each_game
def test_every_setting_of_every_switch_is_explained_under_a_topic(game):
    book, fields = book_of(game), Ruleset.model_fields
    settings = {
        (name, each) for name in game.switches for each in get_args(fields[name].annotation)
    }
    assert {(name, each) for name, it in book.switches.items() for each in it.settings} == settings
    used = {clause.only for topic in book.topics.values() for clause in topic.clauses}
    assert used - {None} == settings


@each_game
def test_no_name_means_two_topics(game):
    names = Counter(
        name
        for topics in book_of(game).chapters.values()
        for key, topic in topics.items()
        for name in set(map(fold, (key, topic.title, *topic.aliases, *topic.cited_as)))
    )
    assert [name for name, count in names.items() if count > 1] == []


@each_game
def test_each_condition_and_feat_leads_to_a_rule_that_names_it(game):
    topics = book_of(game).topics
    names = [*game.conditions, *game.feats]
    assert not [n for n in names if fold(n) not in fold(words_of(topics[look_up(n, game)]))]


@each_game
def test_a_table_reads_no_word_of_another_game(game):
    book = book_of(game)
    texts = [*book.chapters, *book.names, *map(words_of, book.topics.values())]
    texts += game.guide.values()
    assert not [text for text in texts if re.search(FOREIGN[game], text, re.I)]


@each_game
def test_every_clause_has_an_origin(game):
    assert all(clause.origin for topic in book_of(game).topics.values() for clause in topic.clauses)


def test_what_is_wholly_ours_is_the_same_in_every_game():
    for key in ("fog", "routes", "exploring", "late answers"):
        [topic] = {book_of(game).topics[key] for game in PLAYED}
        assert {clause.origin for clause in topic.clauses} == {Origin.RULING}


def test_another_games_topic_is_refused_with_what_does_its_job():
    with pytest.raises(Refusal, match=r"called “5-foot step” in 5e\. .*action:disengage"):
        look_up("5-foot step", EDITIONS[0])
    with pytest.raises(
        Refusal, match=r"called “advantage” in Niche d20 with action points\. For a"
    ):
        look_up("advantage", NICHE_POINTS)


def test_the_readme_has_each_licences_notice():
    readme = " ".join((DOCS.parent / "README.md").read_text(encoding="utf-8").split())
    assert all(paragraph in readme for game in PLAYED for paragraph in game.book.notice)
