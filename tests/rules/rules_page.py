"""Writes docs/rules*.md from the rulebooks: `python -m tests.rules.rules_page`."""

import textwrap
from pathlib import Path

from bot.rules.games.book import Origin
from bot.rules.games.stored import PLAYED
from bot.rules.model.ruleset import RULESETS
from bot.rules.rulebook import book_of

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {
    game: DOCS / (f"rules-{game.name.replace(' ', '-')}.md" if index else "rules.md")
    for index, game in enumerate(PLAYED)
}
ORIGINS = {
    Origin.NICHE: "the movement page of Niche d20",
    Origin.POSITION: "the combat page of that name, with its tables of actions and speeds",
    Origin.NICHE_SITE: "the rules on Niche d20's own site, as they stood in September 2024",
    Origin.PATHFINDER: "the Pathfinder Roleplaying Game, first edition, for what is not above",
    Origin.SRD_5_1: "the System Reference Document 5.1",
    Origin.SRD_5_2: "the System Reference Document 5.2.1",
    Origin.RULING: "our own decision, where a source leaves a gap or is not followed",
}
OPENING = """\
# The rules of {title}

These are all the rules that Fivefoot applies with {keys}. The other games have their own pages:
{others}.

`/rule` gives any one topic as the channel plays it. Each clause has its origin:

| Origin | Is |
|---|---|
{origins}

This page is written from the game's `rulebook` folder in `bot/rules/games`, and from
`bot/rules/rulebook`. After a change there, run `uv run python -m tests.rules.rules_page`.

## Rulesets and switches

A GM can set any one switch alone as a house rule with `/encounter rules`.

| Switch | Setting | Used by | Means | Origin |
|---|---|---|---|---|"""


def _title(game):
    return " and ".join(preset.title for preset in game.presets)


def _opening(game, book):
    used = {o for topic in book.topics.values() for clause in topic.clauses for o in clause.origin}
    others = (f"[{_title(other)}]({path.name})" for other, path in PAGES.items() if other != game)
    return OPENING.format(
        title=_title(game),
        keys=" or ".join(f"`{preset.key}`" for preset in game.presets),
        others=" · ".join(others),
        origins="\n".join(f"| {each} | {text} |" for each, text in ORIGINS.items() if each in used),
    )


def _switch_rows(game, book):
    for name in game.switches:
        for index, (setting, text) in enumerate(book.switches[name].settings.items()):
            users = [p.key for p in game.presets if getattr(RULESETS[p.key], name) == setting]
            used = ", ".join(f"`{key}`" for key in users) or "a house rule"
            label = "" if index else f"`{name}`"
            origin = book.switches[name].origins[setting]
            yield f"| {label} | `{setting}` | {used} | {text} | {origin} |"


def _topic_lines(key, topic):
    yield from ("", f"### {topic.title}", "", f"Topic: `{key}`", "")
    for origin, text, only in topic.clauses:
        condition = f"With `{only[0]} = {only[1]}`: " if only else ""
        yield f"- {condition}{text} *({origin})*"


def page(game):
    book = book_of(game)
    lines = [_opening(game, book), *_switch_rows(game, book)]
    for title, topics in book.chapters.items():
        lines += ["", f"## {title}"]
        lines += [line for key, topic in topics.items() for line in _topic_lines(key, topic)]
    if book.notice:
        lines += ["", "## Credit"]
        lines += (f"\n{textwrap.fill(each, 120, break_on_hyphens=False)}" for each in book.notice)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for each, path in PAGES.items():
        path.write_text(page(each), encoding="utf-8")
