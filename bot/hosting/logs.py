"""Logging to standard error, with no secret in it."""

import logging
import re

_INTERACTION_TOKEN = r"(?P<route>/(?:webhooks|interactions)/\d+/)[\w.-]+"


class Redacting(logging.Formatter):
    """Blanks the bot's token, and the tokens in interactions' URLs, even in a traceback."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile(f"{re.escape(token)}|{_INTERACTION_TOKEN}")

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub(r"\g<route>[redacted]", super().format(record))


def start_logging(token: str, level: str) -> None:
    """Libraries report only warnings: at their lower levels they repeat what users typed."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
