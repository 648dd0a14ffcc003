"""Twelve weekly nights of regulars and passers-by: who is honoured, and what it costs in chat."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from operator import sub
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.rig import games, viewers
from benchmarks.rig.report import Row
from benchmarks.rig.trial import Failed, Trial
from benchmarks.rig.virtual_chat import VirtualChat, fits_irc
from bot.channel.settings import Settings
from bot.chat.theme import Theme, load_theme
from bot.engine.people import Person, PlayerId
from bot.games import GAMES
from bot.platforms.console import NoLimit
from bot.platforms.protocol import Traits
from bot.projections.stats.awards import awarded
from bot.projections.stats.careers import all_titles, career_of
from bot.projections.stats.standings import Standings

WEEK = 7 * 86_400
# Each viewer's chance of coming to a night.
KEENNESS = [0.8] * 40 + [0.35] * 50 + [0.1] * 60
JOINS, BACKS = 0.6, 0.3  # The chance that one who came joins a game, or else backs a player.
TABLES = ["russian seats=8", "ban seats=8", "uno seats=5 hand=4"]
PROGRAMMES = {"parties and tables": ["party", *TABLES] * 2, "tables alone": [*TABLES * 3][:8]}


class Season(NamedTuple):
    came: Counter[PlayerId]  # To so many nights.
    titles: dict[PlayerId, set[str]]
    awarded: set[PlayerId]
    in_games: list[int]  # Messages in each,
    in_finales: list[int]  # and at the end of each night.


async def measure(trial: Trial) -> list[Row]:
    return [row for name in PROGRAMMES for row in await asyncio.to_thread(rows, trial, name)]


def rows(trial: Trial, name: str) -> list[Row]:
    """It is played twice, the second time with no words for titles and awards."""
    theme, nights = load_theme(GAMES), trial.size(12, quick=5)
    keenness, programme = KEENNESS[:: trial.size(1, quick=5)], PROGRAMMES[name]
    programme = programme[: trial.size(len(programme), quick=2)]
    unsaid = {key: "" for key in theme.lines if key.startswith(("titles.", "award."))}
    season, bare = (
        _season(trial.folder(f"{name}-{at}"), each, programme, nights, keenness)
        for at, each in enumerate([theme, load_theme(GAMES, wording=unsaid)])
    )
    if season.titles != bare.titles:
        raise Failed("the two seasons had different games")
    thrice = [player for player, count in season.came.items() if count >= 3]
    honoured = sum(bool(season.titles[each]) or each in season.awarded for each in thrice)
    held = Counter(title for each in thrice for title in season.titles[each])
    ((commonest, holders),) = held.most_common(1)
    in_games = [*map(sub, season.in_games, bare.in_games)]
    in_finales = [*map(sub, season.in_finales, bare.in_finales)]
    return [
        Row(
            work=f"Of those who came three times, with a title or an award: {name}",
            ours=f"{honoured} of {len(thrice)}",
            target="four in five",
            met=honoured >= 0.8 * len(thrice),
        ),
        Row(
            work="Holders of the commonest title among them",
            ours=f"{holders}, of `{commonest}`; {len(held)} titles are held",
            target="not all",
            met=holders < len(thrice),
        ),
        _added("game", in_games, 1),
        _added("finale", in_finales, 2),
    ]


def _added(to: str, messages: Sequence[int], most: int) -> Row:
    return Row(
        work=f"Messages that they add to a {to}",
        ours=f"at most {max(messages)}; {sum(messages)} in {len(messages)} {to}s",
        target=f"at most {most}",
        met=max(messages) <= most,
    )


def _season(
    data: Path, theme: Theme, programme: Sequence[str], nights: int, keenness: Sequence[float]
) -> Season:
    settings = Settings(theme=theme)  # On IRC, whose lines are shorter, so more spills over.
    chat = VirtualChat(data, Traits(), fits_irc, NoLimit(), settings, charges_work=False)
    random, came, in_games, in_finales = Random(1), Counter[PlayerId](), [], []
    try:
        for _ in range(nights):
            here = [games.person(n) for n, keen in enumerate(keenness) if random.random() < keen]
            came.update(each.id for each in here)
            _messages_after(chat, "!rr night start")
            in_games += [_play(chat, opening, here, random) for opening in programme]
            in_finales.append(_messages_after(chat, "!rr night end"))
            chat.sleep(WEEK)
        titles = chat.ask_index(lambda standings: {each: _held(each, standings) for each in came})
        given = {row.player for night in chat.nights for _, row in awarded(night, ())}
        return Season(came, titles, given, in_games, in_finales)
    finally:
        chat.close()


def _play(chat: VirtualChat, opening: str, here: Sequence[Person], random: Random) -> int:
    """Returns the messages sent from its last move on. Some who join never type a move."""
    joiners = [each for each in here if random.random() < JOINS]
    awake = [each for each in joiners if random.random() >= viewers.IDLE]
    _messages_after(chat, f"!rr open {opening}")
    for person in joiners:
        chat.type("!join", person)
    _messages_after(chat, "!rr start")
    for person in here:
        if not chat.match.is_in(person.id) and random.random() < BACKS:
            chat.type(f"!back {chat.match.people[random.choice(chat.match.alive)].name}", person)
    while not (match := chat.match).over:
        before, wait = len(chat.said), match.waiting.key
        for person in filter(lambda each: match.is_to_move(each.id), awake):
            chat.type(viewers.typed(match, person), person)
        chat.wait(1)
        if chat.match.waiting.key == wait:
            chat.type("!rr next")
            chat.wait(1)
    chat.wait(10)
    return len(chat.said) - before


def _messages_after(chat: VirtualChat, command: str) -> int:
    before = len(chat.said)
    chat.type(command)
    chat.wait(3)
    return len(chat.said) - before


def _held(player: PlayerId, standings: Standings) -> set[str]:
    _, career = career_of(player, standings.tables, standings.nights)
    return {title.name for title in all_titles() if career.holds(title)}
