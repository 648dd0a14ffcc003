"""A practice game: a real table, with you as its host and the computer in the other seats."""

import asyncio
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from bot.archive.book import Mint
from bot.chat import prompts
from bot.chat.lines import Line
from bot.chat.parser import Typed
from bot.chat.voice import Voice
from bot.cli import screen as screens
from bot.cli.config import Config
from bot.cli.robots import ROBOTS, play_along
from bot.cli.screen import Screen
from bot.cli.signals import race, run_until_stopped
from bot.match.commands import Join
from bot.platforms.console import Console, read_line
from bot.table.bell import Bell
from bot.table.channel import Channel
from bot.table.host import Host
from bot.table.room import Person, Said
from bot.table.table import Table
from bot.web.server import Links, serving

YOU = Person("player", "player", "Player", mod=True)


def run_practice(config: Config, room: str, mint: Mint) -> None:
    run_until_stopped(_practise(config, room, mint))


async def _practise(config: Config, room: str, mint: Mint) -> None:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    def typed(line: str | None) -> None:
        with suppress(RuntimeError):  # The game has already closed.
            loop.call_soon_threadsafe(lines.put_nowait, line)

    def show(text: str, to: Person | None) -> None:
        if to is None:
            screen.chat(text)
        elif to not in ROBOTS:
            screen.private(text)

    console = Console(room, show)
    host = Host([console], config.data, config.tables, mint=mint)
    (channel,) = host.channels.values()
    with screens.opened(config.tables.theme.vocabulary.prefix, typed) as screen:
        screen.note("A practice game. You are Player, and the host. Ctrl-C or /quit ends it.")
        screen.note("To go live on Twitch or IRC, run this command again with `setup` after it.")
        async with serving(host, config.web, player=YOU) as links:
            if links:
                screen.note(f"Type /web to play in your browser, or open {links.control}")
                screen.note(f"The overlay, as viewers would see it: {links.overlay}")
            await race(
                host.run(),
                play_along(channel),
                _keep_toolbar(channel, screen),
                _take_part(channel, console, lines, lambda: _open_browser(links, screen)),
            )


async def _take_part(
    channel: Channel,
    console: Console,
    lines: asyncio.Queue[str | None],
    open_browser: Callable[[], None],
) -> None:
    if not await channel.ask(Typed("open"), person=YOU):
        for person in (YOU, *ROBOTS):
            await channel.ask(Join(), person=person)
        await channel.ask(Typed("start"), person=YOU)
    while (line := await lines.get()) is not None:
        match line.strip().lower():
            case "/quit" | "/exit":
                return
            case "/web":
                open_browser()
            case _:
                console.type(read_line(line) or Said(YOU, line))  # "bob: !join" seats a friend.


def _open_browser(links: Links | None, screen: Screen) -> None:
    def launch() -> None:
        if links is None:
            screen.note("The pages are not being served. See [web] in the config.")
        elif not webbrowser.open(links.control):
            screen.note("No browser would open. Copy the address from the top into one.")

    threading.Thread(target=launch, daemon=True).start()  # Some browsers return only when closed.


async def _keep_toolbar(channel: Channel, screen: Screen) -> None:
    bell = Bell()
    channel.watchers.add(bell.ring)
    while True:
        async with channel.settled() as table:
            clock, now = table.pace.turn_clock, table.clock.now()
            screen.deadline = now + clock.left(now) if clock.running else None
            screen.status = Voice(table.settings.theme, table.match).say(_advice(table))
        await bell.wait(60)


def _advice(table: Table) -> Line:
    match = table.match
    if match is None or match.over:
        return Line("practice.idle")
    if match.paused:
        return Line("pause.asked")
    if match.phase == "lobby":
        return Line("practice.start" if match.is_in(YOU.id) else "practice.join")
    if match.turn == YOU.id:
        return Line("turn.hint", options=prompts.options(match))
    return Line("practice.waiting", player=match.turn) if match.turn else Line("refusal.crowd")
