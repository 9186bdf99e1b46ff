"""The answer buttons that release 0.1 left in channels. Each finds its prompt, and answers that."""

from bot.rules.declined import Declined, Why
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord
from bot.table.command import Outcome, Ruled
from bot.table.commands.answers import Answer
from bot.table.context import TableContext
from bot.table.store.upgrades import OPTIONS_BY_LABEL


class _Released(Ruled):
    deed: str
    page: int | None = None

    def find(self, record: ActionRecord) -> tuple[str, Option]:
        """Raises `LookupError` if the record no longer has that prompt."""
        raise NotImplementedError

    def rule(self, table: TableContext) -> Outcome:
        if not (record := table.view.record(self.deed)):
            raise Declined(Why.PROMPT_GONE)
        try:
            prompt, option = self.find(record)
        except LookupError:
            raise Declined(Why.PROMPT_GONE) from None
        return Answer(prompt=prompt, option=option, page=self.page).rule(table)


class Strike(_Released):
    tag = "Strike"

    index: int
    answer: str

    def find(self, record: ActionRecord) -> tuple[str, Option]:
        return record.attacks[self.index].prompt, OPTIONS_BY_LABEL[self.answer]


class Decide(_Released):
    tag = "Decide"

    index: int
    passed: bool

    def find(self, record: ActionRecord) -> tuple[str, Option]:
        return record.checks[self.index].prompt, Option.PASSES if self.passed else Option.FAILS


class Settle(_Released):
    tag = "Settle"

    choice: str

    def find(self, record: ActionRecord) -> tuple[str, Option]:
        cuts = [prompt.id for prompt in record.prompts if prompt.question is Question.CUT]
        return cuts[-1], OPTIONS_BY_LABEL[self.choice]
