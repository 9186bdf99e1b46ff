"""Looking up a rule. It needs no encounter, and changes nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.model.ruleset import Ruleset
from bot.rules.rulebook import look_up
from bot.table.command import ButtonSpec, Command, Outcome
from bot.table.context import TableContext


class Explanation(NamedTuple):
    topic: str | None
    """None asks for the list of topics."""
    rules: Ruleset
    buttons: Sequence[ButtonSpec] = ()


class ExplainRule(Command):
    changes = False

    topic: str | None = None
    post_under: Ruleset | None = None
    """A button posts the rules of its own answer, even if they have changed since."""

    async def run(self, table: TableContext) -> Outcome:
        rules = self.post_under or await table.rules()
        topic = look_up(self.topic, rules.plays) if self.topic and self.topic.strip() else None
        if self.post_under:
            return Outcome(posted=Explanation(topic, rules))
        post = ButtonSpec("Post", ExplainRule(topic=topic, post_under=rules))
        return Outcome(answer=Explanation(topic, rules, [post]))
