"""Settings, logs and the pulse, without a process."""

import logging
import os
import sys
import time

import pytest
from platformdirs import user_data_path

from bot.hosting.health import STALE_SECONDS, ailment, pulse_of
from bot.hosting.logs import Redacting
from bot.settings import Settings, SettingsError


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [each for each in os.environ if each.startswith(("FIVEFOOT_", "DISCORD_"))]:
        monkeypatch.delenv(name)


def test_the_database_is_in_the_users_data_folder_unless_one_is_named(monkeypatch, tmp_path):
    assert Settings.load().database.parent == user_data_path("fivefoot", appauthor=False)
    monkeypatch.setenv("FIVEFOOT_DATABASE", str(tmp_path / "other.db"))
    assert Settings.load().database == tmp_path / "other.db"


def test_an_env_file_is_read_as_notepad_saves_it(tmp_path):
    text = "DISCORD_TOKEN=abc\r\nFIVEFOOT_SHARD_COUNT=8\r\nFIVEFOOT_SHARD_IDS=7, 2-4\r\n"
    (tmp_path / ".env").write_bytes(text.encode("utf-8-sig"))
    settings = Settings.load()
    assert (settings.token.get_secret_value(), settings.shard_ids) == ("abc", [2, 3, 4, 7])
    (tmp_path / ".env").write_bytes(text.encode("utf-16"))
    with pytest.raises(SettingsError, match="not in UTF-8"):
        Settings.load()


@pytest.mark.parametrize(
    ("name", "value"),
    [("SHARD_IDS", "first"), ("SHARD_IDS", "0"), ("SHARD_COUNT", "0"), ("LOG_LEVEL", "loud")],
)
def test_a_senseless_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"FIVEFOOT_{name}", value)
    with pytest.raises(SettingsError, match=f"^FIVEFOOT_{name}"):
        Settings.load()


def test_no_token_reaches_the_log_even_in_a_traceback():
    try:
        raise OSError("Bot a+secret at /api/v10/webhooks/12/reply-secret/messages/@original")
    except OSError:
        record = logging.makeLogRecord(
            {"msg": "%s", "args": ("a+secret",), "exc_info": sys.exc_info()}
        )
    text = Redacting("a+secret").format(record)
    assert "secret" not in text
    assert "Bot [redacted] at /api/v10/webhooks/12/[redacted]/messages/@original" in text


def test_a_pulse_that_has_stopped_is_unhealthy(tmp_path):
    settings = Settings(database=tmp_path / "fivefoot.db")
    pulse_of(settings).touch()
    assert ailment(settings) is None
    os.utime(pulse_of(settings), (0, time.time() - 2 * STALE_SECONDS))
    assert "has not reached" in ailment(settings)
