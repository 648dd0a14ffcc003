import random
from itertools import pairwise

import pytest

from bot.platforms.twitch.connection.budget import TwitchBudget


def budget_with_role_in(*rooms):
    budget = TwitchBudget()
    for room in rooms:
        budget.set_role(room, privileged=True)
    return budget


def flood(budget, count, room="a", *, private=False, urgent=True, now=0.0):
    """The times at which messages go when each is sent as soon as it may be."""
    times = []
    for _ in range(count):
        now += budget.wait(room, now, private=private, urgent=urgent)
        budget.spend(room, now, private=private)
        times.append(now)
    return times


def most_in(span, times):
    return max(sum(start <= time <= start + span for time in times) for start in times)


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


def test_without_a_role_it_keeps_just_inside_20_in_30_seconds_and_1_a_second():
    times = flood(TwitchBudget(), 100)
    assert 18 <= most_in(30, times) <= 20
    assert min(gaps(times)) > 1


def test_with_a_role_it_keeps_just_inside_100_in_30_seconds():
    assert 90 <= most_in(30, flood(budget_with_role_in("a"), 300)) <= 100


@pytest.mark.parametrize("roles", [(), ("a",)])
def test_a_flood_of_prompts_never_ends_in_a_long_stall(roles):
    assert max(gaps(flood(budget_with_role_in(*roles), 300))) < 6.5


@pytest.mark.parametrize("roles", [(), ("a",)])
def test_a_prompt_hardly_waits_behind_any_number_of_asides(roles):
    for count in range(1, 120):
        budget = budget_with_role_in(*roles)
        now = flood(budget, count, urgent=False)[-1]
        assert budget.wait("a", now, private=False, urgent=True) < 1.2


def test_lines_sent_as_a_mod_count_against_a_channel_without_a_role():
    budget = budget_with_role_in("a")
    times = flood(budget, 25)
    assert flood(budget, 1, "b", now=times[-1])[0] > times[-20] + 30


def test_a_busy_channel_with_a_role_does_not_silence_one_without():
    budget, sent = budget_with_role_in("a"), []
    for tick in range(3000):
        for room in ("b", "a") if sent[-1:] == ["a"] else ("a", "b"):
            if budget.wait(room, tick / 10, private=False, urgent=True) == 0:
                budget.spend(room, tick / 10, private=False)
                sent.append(room)
    assert sent.count("b") > len(sent) / 4


def test_no_mix_of_rooms_and_urgency_breaks_a_limit():
    dice, budget, now, times = random.Random(1), budget_with_role_in("a"), 0.0, []
    for _ in range(1000):
        room = dice.choices("abc", [50, 1, 1])[0]
        [now] = flood(budget, 1, room, urgent=dice.random() < 0.8, now=now)
        times.append(now)
        assert sum(time >= now - 30 for time in times[-101:]) <= (100 if room == "a" else 20)


def test_slow_mode_binds_only_an_account_without_a_role():
    budget = TwitchBudget()
    budget.set_slow_mode("a", 10)
    assert all(10 < gap < 11 for gap in gaps(flood(budget, 3)))
    budget.set_role("a", privileged=True)
    assert gaps(flood(budget, 3, now=100)) == [0, 0]


def test_whispers_keep_their_own_limits_and_cost_chat_nothing():
    budget = TwitchBudget()
    times = flood(budget, 250, private=True)
    assert most_in(1, times) == 3
    assert 90 <= most_in(60, times) <= 100
    assert budget.wait("a", times[-1], private=False, urgent=True) == 0
