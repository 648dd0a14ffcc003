"""The bot moves for nobody whom it could not have heard, and says no name that a mod has banned."""

import asyncio
import re
import signal
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from bot.engine.commands import Next
from tests.e2e.deployment import Deployment, on_irc, on_twitch, wording
from tests.e2e.services import MOD, PLAYERS, IrcService
from tests.support import PATIENCE
from tests.support.irc import LOOPBACK, chatter
from tests.support.irc_network import catch_up, heal, linked_network, split, together
from tests.support.process import needs_signals
from tests.support.twitch import until

HELD = re.escape(wording("hearing.players"))


async def sign_up(live, game):
    live.service.say(MOD, f"!rr open {game}")
    await live.hear("!join")
    for name in PLAYERS[:2]:
        await live.type(name, "!join")


def default_moves(live):
    return [record for record in live.match.records if record.command == Next()]


async def prompted_with_a_clock(live):
    await live.hear(rf"^(?!.*{HELD}).*@{live.turn}")


async def passes_late(live, hold_up, let_go):
    """The pass of whoever is on turn reaches the bot after the deadline, and counts.

    If the test itself is too slow to hold the bot up within the turn, it tries a longer one.
    """
    for turn in (2, 8, 32, PATIENCE):
        await live.type(MOD, "!rr stop")
        await sign_up(live, f"russian chambers=100 turn={turn}")
        began = time.monotonic()
        await live.type(MOD, "!rr start")
        await live.hear(r"@\w+.*!pass")
        hold_up()
        if time.monotonic() - began < turn:
            break
        let_go()
    player, before = live.turn, len(live.match.records)
    live.service.say(player, "!pass")
    await live.service.people[player].sync()
    await asyncio.sleep(turn + 0.2)
    let_go()
    move, *_ = await until(lambda: live.match.records[before:], "a move")
    assert move.by
    assert move.by.login == player


@asynccontextmanager
async def cable_to(port):
    """Yields a port and a switch. While that is clear, nothing passes and neither end is told."""
    plugged_in = asyncio.Event()
    plugged_in.set()

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(4096):
                await plugged_in.wait()
                writer.write(data)
        writer.close()

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    server = await asyncio.start_server(connect, LOOPBACK, 0)
    try:
        yield server.sockets[0].getsockname()[1], plugged_in
    finally:
        plugged_in.set()
        server.close()


@asynccontextmanager
async def on_linked_servers(folder):
    """The bot, the mod and alice are on the hub; bob and carol are on the leaf."""
    async with AsyncExitStack() as running:
        network, channel = running.enter_context(linked_network()), IrcService.channel
        ports = {"alice": network.hub.plain, "bob": network.leaf.plain, "carol": network.leaf.plain}
        arrivals = together(network.staff(channel), *map(chatter, ports.values(), ports))
        people = dict(zip((MOD, *ports), await running.enter_async_context(arrivals), strict=True))
        for name in ports:
            await people[name].join(channel)
        live = Deployment(IrcService(network.hub.plain, people), folder, running)
        await live.start()
        await catch_up(people[MOD])
        yield live


@on_irc
@needs_signals
async def test_a_turn_outlasts_a_moderated_channel_a_freeze_and_a_dead_connection(unstarted):
    live, service = unstarted, unstarted.service
    async with cable_to(service.port) as (service.port, plugged_in):
        live.configure(service.config())
        await live.start()
        await sign_up(live, "russian")

        mod, channel = service.people[MOD], service.channel
        mod.send(f"PRIVMSG {channel} :!rr start\r\nMODE {channel} +m")
        await live.hear(f"{HELD}.*moderated")
        mod.send(f"MODE {channel} -m")
        await prompted_with_a_clock(live)

        send = live.bot.send_signal
        await passes_late(live, lambda: send(signal.SIGSTOP), lambda: send(signal.SIGCONT))
        await passes_late(live, plugged_in.clear, plugged_in.set)
        await live.bot.kill()


@on_twitch
async def test_a_turn_outlasts_emote_only_mode_and_the_chat_delay(unstarted):
    live, twitch = unstarted, unstarted.service.twitch
    twitch.channels["streamer"].delay = 6
    await live.start()
    await sign_up(live, "russian chambers=100 turn=1 misses=5")

    live.service.say(MOD, "!rr start")
    twitch.set_modes(emote_mode=True)
    await live.hear(f"{HELD}.*emote-only")
    made, let_go = len(default_moves(live)), time.time()
    twitch.set_modes(emote_mode=False)
    await prompted_with_a_clock(live)

    move, *_ = await until(lambda: default_moves(live)[made:], "the clock's move")
    assert move.at.timestamp() - let_go > 6


async def test_a_past_winner_whom_a_mod_bans_is_not_named_again(live):
    await live.open("russian", players=2)
    await live.play_to_the_end()
    winner = live.name(live.match.board.winner)
    live.service.say(MOD, "!rr top")
    await live.hear(f"{re.escape(wording('stats.top'))}.*{winner}")
    before = len(live.service.public)

    live.service.mod_times_out(winner)
    for question in ("!rr", "!rr log", f"!rr stats {winner}", "!rr top"):
        live.service.say(MOD, question)
    await live.hear(re.escape(wording("stats.empty")))
    assert winner not in " ".join(live.service.public[before:]).lower()


async def test_a_closed_inbox_is_told_of_and_a_netsplit_holds_only_its_players_turn(tmp_path):
    async with on_linked_servers(tmp_path) as live:
        staff, bob = live.service.people[MOD], live.service.people["bob"]
        bob.send("MODE bob +g")
        await live.open("uno hands=private", players=2)
        await live.hear(r"@bob.*!hand open")
        await live.type(MOD, "!rr stop")

        await sign_up(live, "russian chambers=100")
        await live.type(MOD, "!rr start")
        if live.turn == "bob":
            await live.type("bob", "!pass")
        live.service.say("carol", "!rr top")
        await live.hear(re.escape(wording("stats.empty")))
        await split(staff, bob)
        await live.type("alice", "!pass")
        await live.hear(f"{HELD} bob.*netsplit")
        assert len(re.findall(HELD, " ".join(live.service.public))) == 1

        await heal(staff)
        await prompted_with_a_clock(live)
        assert (await live.move()).by.login == "bob"
