import pytest

from bot.platforms.irc.connection.budget import IrcBudget


def send_times(budget, count, now=0.0, urgent=True):
    times = []
    for _ in range(count):
        now += budget.wait("#a", now, private=False, urgent=urgent)
        budget.spend("#a", now, private=False)
        times.append(now)
    return times


def test_a_burst_is_followed_by_the_steady_rate():
    assert send_times(IrcBudget(0.5, 4), 6) == [0, 0, 0, 0, 2, 4]


def test_a_long_rest_brings_back_one_burst_and_no_more():
    budget = IrcBudget(0.5, 2)
    send_times(budget, 5)
    assert send_times(budget, 3, now=1000) == [1000, 1000, 1002]


def test_what_is_not_urgent_leaves_a_line_for_what_is():
    budget = IrcBudget(0.5, 4)
    assert send_times(budget, 4, urgent=False) == [0, 0, 0, 2]
    assert send_times(budget, 1, now=2) == [2]


@pytest.mark.parametrize("rate", [0, 1e6, float("inf")])
def test_zero_or_a_huge_rate_turns_the_throttle_off(rate):
    assert set(send_times(IrcBudget(rate, 1), 100)) == {0}
