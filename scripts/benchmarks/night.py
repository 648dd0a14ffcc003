"""Whole nights on Twitch, as a new set-up plays them and as they go with no config.

The clock is charged only for messages, and all chance is seeded, so the figures do not depend on
the machine. In a volley half always pull, and the rest pass at chamber 3 or less and double above
it. A smaller table hardly changes the share of clocks that run out, since each idle player costs a
whole one: that is why a new set-up also has a shorter turn.
"""

import asyncio
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median
from typing import TypeAlias

from benchmarks.rig import games, viewers
from benchmarks.rig.report import Row
from benchmarks.rig.trial import Trial
from benchmarks.rig.viewers import Played
from benchmarks.rig.virtual_chat import VirtualChat, fits_twitch
from bot.channel.settings import Settings
from bot.chat.house_rules import choose_rules
from bot.config.editing import edited
from bot.config.loading import config_of
from bot.config.saving import BRISK
from bot.engine import commands as cmd
from bot.engine.decide import execute
from bot.engine.match import Match
from bot.games import GAMES, uno
from bot.games.uno.model import Draw
from bot.platforms.twitch.connection.budget import TwitchBudget
from bot.platforms.twitch.room import TwitchRoom

DELAY = 10
PARTY_MINUTES = {30: 7, 150: 10, 1000: 13}
TABLE_MINUTES = 8
VIEWERS = 30  # Who sign up for each table.
# What is opened, and how many join.
TABLES = [(game, VIEWERS) for game in GAMES]
NIGHT = [("party", 30), *TABLES, ("party", 150), *TABLES, ("party", 150), *TABLES, ("party", 1000)]

Nights: TypeAlias = Mapping[tuple[str, int], list[Played]]


async def measure(trial: Trial) -> list[Row]:
    return await asyncio.to_thread(_rows, trial)


def _rows(trial: Trial) -> list[Row]:
    brisk, usual = _settings(BRISK), _settings({})
    ours, theirs = _nights(trial, "brisk", brisk), _nights(trial, "usual", usual)

    def row(
        work: str,
        figure: Callable[[Nights], float],
        unit: str,
        target: str = "",
        met: Callable[[float], bool | None] = lambda _: None,
    ) -> Row:
        return Row(
            work=work,
            ours=unit.format(figure(ours)),
            peer=f"no config: {unit.format(figure(theirs))}",
            target=target,
            met=met(figure(ours)),
        )

    def length(work: str, game: tuple[str, int], most: int) -> Row:
        def minutes(nights: Nights) -> float:
            return median(each.seconds for each in nights[game]) / 60

        return row(work, minutes, "{:.1f} min", f"at most {most}", lambda found: found <= most)

    return [
        *(
            length(f"A party of {size:,}, from start to winner", ("party", size), most)
            for size, most in PARTY_MINUTES.items()
        ),
        row(
            "Share of a party of 150 in which the median viewer has a move",
            lambda nights: median(each.share_with_a_move for each in nights["party", 150]),
            "{:.0%}",
            "60% or more",
            lambda found: found >= 0.6,
        ),
        *(length(f"A table: `{game[0]}`", game, TABLE_MINUTES) for game in TABLES),
        row(
            "Time on clocks that run out, at tables",
            lambda nights: _at_tables(nights, lambda each: each.on_expired_clocks),
            "{:.1%}",
            "under 15%",
            lambda found: found < 0.15,
        ),
        row(
            "Time on autopilot's short waits, besides",
            lambda nights: _at_tables(nights, lambda each: each.on_autopilot),
            "{:.1%}",
        ),
        _absent_in_uno(brisk, trial.size(300, quick=10)),
    ]


def _settings(changes: Mapping[str, object]) -> Settings:
    text = edited("", {"table.delay": DELAY, **changes})
    return config_of(Path("sixshot.toml"), tomllib.loads(text), None).settings


def _nights(trial: Trial, name: str, settings: Settings) -> Nights:
    played = defaultdict[tuple[str, int], list[Played]](list)
    chat = VirtualChat(
        trial.folder(name),
        TwitchRoom.traits,
        fits_twitch,
        TwitchBudget(),
        settings,
        charges_work=False,
    )
    try:
        for night in range(trial.size(9, quick=1)):
            chat.type("!rr night start")
            for number, (opening, size) in enumerate(NIGHT):
                random = Random(f"{night}:{number}")
                count = trial.size(size, quick=min(size, 150))
                played[opening, size].append(viewers.play(chat, opening, count, random))
            chat.type("!rr night end")
            chat.wait(60)
    finally:
        chat.close()
    return played


def _at_tables(nights: Nights, seconds: Callable[[Played], float]) -> float:
    """A share of all the time at tables, since a median would pass over the slow games."""
    tables = [each for game in TABLES for each in nights[game]]
    return sum(map(seconds, tables)) / sum(each.seconds for each in tables)


def _absent_in_uno(settings: Settings, deals: int) -> Row:
    """Each deal is played with each seat absent in turn, so that the luck of the deal cancels."""
    rules = choose_rules("uno", GAMES, settings.rules, {})

    def shares(revision: int) -> tuple[float, float]:
        wins = Counter(
            _absent_seat_wins(Match(uno.GAME, rules, revision), deal, seat)
            for deal in range(deals)
            for seat in range(rules.seats)
        )
        return wins[True] / wins.total(), wins[False] / (wins.total() * (rules.seats - 1))

    absent, present = shares(uno.GAME.revision)
    return Row(
        work="An absent UNO player's wins, against those of one who draws when stuck",
        ours=f"{absent:.1%} against {present:.1%}",
        peer="revision 1: {:.1%} against {:.1%}".format(*shares(1)),
        target="no more",
        met=absent <= present,
    )


def _absent_seat_wins(match: Match, deal: int, seat: int) -> bool:
    def act(command: cmd.Command, player: str | None = None) -> None:
        by = people[player] if player else None
        execute(match, command, by=by, at=datetime.now(UTC), secret=games.secret(deal))

    people = {each.id: each for each in map(games.person, range(match.rules.seats))}
    absent = games.person(seat).id
    act(cmd.Open(match.rules))
    for player in people:
        act(cmd.Join(), player)
    act(cmd.Start())
    while turn := match.turn:
        if turn == absent:
            act(cmd.Next())
        else:
            act(games.next_move(match, turn) if match.state.playable(turn) else Draw(), turn)
    return match.board.winner == absent
