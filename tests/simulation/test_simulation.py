from itertools import filterfalse

import pytest

from bot.games.uno import chat as uno
from tests.simulation import speech
from tests.simulation.planted import channel_bugs, hook_bugs, play_bugs
from tests.simulation.promises import Broken
from tests.simulation.world import GAMES, HOOKS_EVERY, World, is_a_show, simulate

PLANTED = channel_bugs.PLANTED | hook_bugs.PLANTED | play_bugs.PLANTED
# Only to save time. If that world no longer shows the bug, the search goes on from there.
FIRST_SEEDS = {
    "a restart says nothing": 37,
    "a rewind pardons nobody": 3,
    "a mod's timeout is ignored": 85,
    "the runner-up moves up": 3,
    "an undo keeps its picks": 7,
    "auto play logs a heartbeat": 3,
    "a hidden player is named": 40,
    "a run is miscounted": 10,
    "points miss the night": 5,
}


@pytest.mark.parametrize(
    "seed", [*range(5, 19), *(pytest.param(each, marks=pytest.mark.slow) for each in range(19, 25))]
)
def test_every_promise_is_kept(seed):
    assert simulate(seed)["games"] >= GAMES


def test_a_seed_gives_the_same_world_again():
    assert simulate(8) == simulate(8)


def play_worlds(first=0, step=1):
    for seed in filterfalse(is_a_show, range(first, first + 100 * step, step)):
        simulate(seed)


@pytest.mark.slow
@pytest.mark.parametrize("bug", PLANTED)
def test_a_planted_bug_is_caught(monkeypatch, bug):
    *patch, complaint = PLANTED[bug]
    monkeypatch.setattr(*patch)
    with pytest.raises(Broken, match=complaint):
        play_worlds(FIRST_SEEDS.get(bug, 0), HOOKS_EVERY if bug in hook_bugs.PLANTED else 1)


@pytest.mark.slow
def test_a_card_is_seen_to_leak_in_another_language(monkeypatch):
    german = speech.theme_of("classic", "de")
    monkeypatch.setattr(World, "_some_theme", lambda _: german)
    monkeypatch.setattr(uno, "_top", channel_bugs.top_card_from_a_hand)
    with pytest.raises(Broken, match="leaked"):
        play_worlds()
