"""Long jobs and floods rest while others work. The clocks here are the test's own."""

import pytest

from bot import workers
from bot.rules.pauses import give_way
from bot.traffic import FLOOD, FLOOD_SECONDS, Tab, current_tab
from bot.workers import SHORT, SLICE, Lane, Workers


class Clocks:
    """Those of a process in which, beside one job, others use a share of each second."""

    def __init__(self, others):
        self.others, self.now, self.used = others, 0.0, 0.0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.used

    def process_time(self):
        return self.used + self.others * self.now

    def sleep(self, seconds):
        self.now += seconds

    def work(self, seconds):
        for _ in range(round(seconds / 0.001)):
            self.now, self.used = self.now + 0.001, self.used + 0.001
            give_way()


@pytest.fixture
def share_of(monkeypatch):
    """The share of the time that a job gets."""

    def run(seconds, others, flooding=False, tab=None):
        monkeypatch.setattr(workers, "time", clocks := Clocks(others))
        token = current_tab.set(Tab(FLOOD, FLOOD_SECONDS) if flooding else tab)
        with Workers() as pool:
            clocks.sleep(1)
            pool.submit(clocks.work, seconds).result()
        current_tab.reset(token)
        return seconds / (clocks.now - 1)

    return run


def test_a_short_job_never_rests(share_of):
    assert share_of(0.9 * SHORT, others=0.9) == pytest.approx(1)


@pytest.mark.parametrize("flooding", [False, True])
def test_nobody_rests_while_the_bot_has_nothing_else_to_do(share_of, flooding):
    assert share_of(1, others=0.05, flooding=flooding) == pytest.approx(1)


def test_a_long_job_leaves_a_busy_bot_time_to_spare_and_a_flood_leaves_more(share_of):
    assert 0.2 < share_of(1, others=0.6) < 0.3
    assert share_of(1, others=0.6, flooding=True) < 0.05


def test_a_flood_of_short_jobs_rests_too(share_of):
    assert share_of(SLICE / 2, others=0.6, flooding=True) < 0.05


def test_quick_presses_become_a_flood_only_by_what_they_cost(share_of):
    tab = Tab(unfinished=2 * FLOOD)
    shares = [share_of(0.01, others=0.6, tab=tab) for _ in range(round(FLOOD_SECONDS / 0.01) + 5)]
    assert shares[:-10] == pytest.approx([1] * len(shares[:-10]))
    assert shares[-1] < 0.05


def test_a_long_job_ends_however_busy_the_bot_is(share_of):
    assert share_of(1, others=1.8) > 0.1


def test_jobs_in_one_lane_have_one_share_between_them():
    lane = Lane(spared=0.5, least=0.1)
    rests = [lane.book(0.01, idle=0, now=5) for _ in range(3)]
    assert rests == pytest.approx([0.09, 0.19, 0.29])
