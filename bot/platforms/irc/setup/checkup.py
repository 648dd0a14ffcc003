"""What `sixshot doctor` finds out about IRC by visiting. It says nothing but a test line."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from bot.platforms.description import Finding
from bot.platforms.irc.channel import IrcChannel
from bot.platforms.irc.connection.errors import Lost, SettingsRefused
from bot.platforms.irc.connection.lifetime import connect
from bot.platforms.irc.network import IrcTiming, Network
from bot.platforms.irc.room import IrcRoom
from bot.platforms.irc.settings import IrcSettings
from bot.platforms.protocol import Done
from bot.tasks import cancel

_REACH = "Check the server's name, its port and whether it uses TLS, and that you are online."
_LOG_IN = (
    "Register {nick} with the network's services, and set `sasl_password` under [irc], "
    "or `nickserv_password` if it has no SASL."
)
_VOICE = "Have an operator type /mode {name} +v {nick}"
_LET_IN = "Ask an operator of {name} to let {nick} in."
_WAYS_IN = {
    "471": "The channel is full. Have an operator of {name} raise its limit (+l).",
    "473": "Have an operator type /mode {name} +I {nick}!*@* or invite the bot each time.",
    "474": "Ask an operator of {name} to lift the ban on {nick}.",
    "475": "Put the channel's key in `channel_keys` under [irc].",
    "477": f"The channel admits only those who are logged in. {_LOG_IN}",
    "489": "The channel admits only encrypted connections. Set tls = true under [irc].",
}


async def checkup(
    settings: IrcSettings, seconds: float = 25, *, stakes: bool = False, test_line: str = ""
) -> list[Finding]:
    """With `stakes`, it is a failure that the bot cannot time players out."""
    network = Network(settings, IrcTiming(answer=seconds * 3, muted=seconds * 3))
    rooms = [IrcRoom(network, name) for name in settings.channels]
    unreached = f"No connection to {settings.host} port {settings.port}"
    visit = asyncio.create_task(connect(network, [room.channel for room in rooms]))
    deadline = asyncio.get_running_loop().time() + seconds
    try:
        while asyncio.get_running_loop().time() < deadline and not all(map(_is_settled, rooms)):
            await asyncio.wait([visit], timeout=0.05)
            if visit.done():
                visit.result()
        if network.transport is None:
            return [Finding("failed", f"{unreached}: the server did not answer.", _REACH)]
        tested = await _say_in_each(network, rooms, test_line, seconds) if test_line else {}
        if visit.done():
            visit.result()
        findings = list(_server(network))
        for room in rooms:
            findings += _channel(network, room.channel, stakes, tested.get(room.name))
        return findings
    except Lost as lost:
        return [Finding("failed", f"{unreached}: {lost}.", lost.remedy or _REACH)]
    except SettingsRefused as refusal:
        return [Finding("failed", refusal.cause, refusal.remedy)]
    finally:
        await cancel(visit)


def _is_settled(room: IrcRoom) -> bool:
    return room.channel.bans.is_read or room.channel.join_refusal is not None


async def _say_in_each(
    network: Network, rooms: list[IrcRoom], text: str, seconds: float
) -> dict[str, bool]:
    """For each channel that it was sent to, whether the server has had time to refuse it."""
    sent, answered = [], False
    for room in rooms:
        if room.channel.bans.is_read and await room.say(text) == Done():
            sent.append(room.name)
            network.budget.spend(room.name, asyncio.get_running_loop().time(), private=False)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while network.transport and not answered:
                answered = await network.pings.round_trip()
    return dict.fromkeys(sent, answered)


def _server(network: Network) -> Iterator[Finding]:
    settings = network.settings
    yield Finding("ok", f"Connected to {settings.host} port {settings.port}.")
    if not settings.tls:
        yield Finding(
            "warning",
            "The connection is not encrypted, so passwords and private hands can be read.",
            "Set tls = true under [irc], with the server's TLS port (usually 6697).",
        )
    elif not settings.tls_verify:
        yield Finding(
            "warning",
            "The server's certificate is not checked.",
            "Remove `tls_verify` from [irc], and set `ca_file` if the server signs its own.",
        )
    else:
        yield Finding("ok", "The connection is encrypted and the certificate is trusted.")
    if network.me.account:
        yield Finding("ok", f"Logged in to the account {settings.account}.")
    elif settings.nickserv_password:
        yield Finding(
            "warning",
            "NickServ did not confirm the login.",
            "Check `nickserv_password` under [irc] by logging in with it from an IRC client.",
        )
    if not network.is_me(settings.nick):
        yield Finding(
            "warning",
            f"The nick {settings.nick} is in use, so the bot would go by another.",
            "If Sixshot is running, that is why. Otherwise choose another `nick` under [irc].",
        )


def _channel(
    network: Network, channel: IrcChannel, stakes: bool, tested: bool | None
) -> Iterator[Finding]:
    """`tested` is None if no test line went there."""
    name, nick = channel.name, network.settings.nick
    if problem := _not_in(channel) or _mute(network, channel, tested):
        yield Finding(problem.level, problem.what, problem.remedy.format(name=name, nick=nick))
        return
    if tested:
        yield Finding("ok", f"The server accepted the test line in {name}.")
    if channel.bans.can_change:
        yield Finding("ok", f"The bot can speak in {name}, and can time players out.")
        return
    yield Finding(
        "failed" if stakes else "warning",
        f"The bot can speak in {name}, but is no operator there, so it cannot time players out.",
        f"Only for real stakes: have the channel's services op {nick} on joining, "
        f"or have an operator type /mode {name} +o {nick} each time.",
    )


def _not_in(channel: IrcChannel) -> Finding | None:
    if channel.join_refusal:
        remedy = _WAYS_IN.get(channel.join_refusal, _LET_IN)
        return Finding("failed", f"{channel.name}: {channel.health.why('outside')}.", remedy)
    if not channel.bans.is_read:
        remedy = "Try again, with fewer `channels` under [irc]."
        return Finding("warning", f"{channel.name} could not be checked in time.", remedy)
    return None


def _mute(network: Network, channel: IrcChannel, tested: bool | None) -> Finding | None:
    name = channel.name
    needs_login = any(it.kind == "unregistered" for it in channel.modes.barriers(network.me))
    if why := channel.health.why("silenced", "refused"):
        return Finding("failed", f"{name}: {why}.", _LOG_IN if needs_login else _VOICE)
    if tested is False:
        return Finding("warning", f"{name}: the test line got no answer in time.", "Try again.")
    if needs_login and not tested:
        # Some servers excuse a rank, and some log people in without saying so.
        might_speak = network.me.ranks.get(name) or network.settings.nickserv_password
        return Finding(
            "warning" if might_speak else "failed",
            f"{name}: only those who are logged in may speak "
            f"(+{network.dialect.registered_speech}), and the bot has no confirmed login.",
            f"{_LOG_IN} A test line shows for certain whether it can speak.",
        )
    return None
