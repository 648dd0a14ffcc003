import asyncio
import ssl
import sys
import time
from datetime import UTC, datetime

import pytest
import trustme
from msgspec.structs import replace

from bot.platforms.irc.network import IrcTiming
from bot.platforms.irc.setup.checkup import checkup
from bot.platforms.protocol import Connected, Disconnected, Done, Retry
from tests.support.irc import LOOPBACK, until
from tests.support.irc_bot import EAGER, command, running, settings, staged, turned_away
from tests.support.irc_script import scripted


@pytest.fixture
def self_signed(tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(LOOPBACK).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    return context, str(tmp_path / "ca.pem")


async def test_an_unknown_certificate_is_refused_before_a_word_is_sent(self_signed):
    async with scripted(tls=self_signed[0]) as server:
        await turned_away(server.port, "not trusted.*ca_file", tls=True, server_password="hush")
        assert server.lines == []


async def test_a_self_signed_certificate_is_accepted_when_the_config_says_so(self_signed):
    context, ca_file = self_signed
    for keys in ({"ca_file": ca_file}, {"tls_verify": False}):
        async with scripted(tls=context) as server, running(server.port, tls=True, **keys) as bot:
            assert await bot.room.say("hello") == Done()
            await server.hear("PRIVMSG", "hello")


async def test_tls_to_a_plain_port_is_explained():
    def greet(_, writer):
        writer.write(b":plain.test NOTICE * :Looking up your hostname\r\n")
        writers.append(writer)

    writers = []
    async with await asyncio.start_server(greet, LOOPBACK, 0) as server:
        await turned_away(server.sockets[0].getsockname()[1], "does not speak TLS", tls=True)
        writers[0].close()


async def test_a_missing_ca_file_is_named(tmp_path):
    async with scripted() as server:
        await turned_away(server.port, "gone.pem", tls=True, ca_file=str(tmp_path / "gone.pem"))


async def test_the_systems_store_of_certificates_is_trusted(self_signed, monkeypatch):
    context, ca_file = self_signed
    if sys.platform != "linux":
        pytest.skip("only OpenSSL's store can be moved for a test")
    monkeypatch.setenv("SSL_CERT_FILE", ca_file)
    async with scripted(tls=context) as server, running(server.port, tls=True) as bot:
        assert await bot.room.probe() == Done()


@pytest.mark.parametrize(
    ("name", "not_after", "cause"),
    [("other.test", None, "mismatch"), (LOOPBACK, datetime(2001, 1, 1, tzinfo=UTC), "expired")],
)
async def test_what_is_wrong_with_a_certificate_is_named(tmp_path, name, not_after, cause):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name, not_after=not_after).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    async with scripted(tls=context) as server:
        await turned_away(server.port, cause, tls=True, ca_file=str(tmp_path / "ca.pem"))


async def test_a_certificate_that_goes_bad_after_it_has_worked_is_waited_out(self_signed, caplog):
    context, ca_file = self_signed
    async with scripted(tls=context) as server, running(server.port, tls=True, ca_file=ca_file):
        trustme.CA().issue_cert(LOOPBACK).configure_cert(context)
        server.hang_up()
        await until(lambda: caplog.text.count("is not trusted") > 1)


async def test_a_silent_server_is_noticed_and_dialled_again():
    async with scripted() as server:
        server.ignores = {"PING"}
        async with running(server.port, timing=replace(EAGER, silence=0.1), ready=False) as bot:
            await bot.next(Connected)
            assert await bot.next(Disconnected) == Disconnected("the server has gone silent")
            assert await bot.next(Connected)


def test_the_wait_between_attempts_doubles_up_to_a_minute():
    assert [IrcTiming().back_off(n) for n in (0, 1, 2, 5, 6, 9999)] == [1, 2, 4, 32, 60, 60]


async def test_a_lost_connection_is_mended_and_nobody_has_quit():
    async with staged(members=["al!a@h"]) as (server, bot):
        al = await command(server, bot, "al!a@h")
        server.ignores = {"JOIN"}
        server.hang_up()
        await until(lambda: len(server.texts("JOIN")) == 2)
        assert [type(heard) for heard in bot.take()] == [Disconnected]
        assert isinstance(await bot.room.say("hello"), Retry)
        assert isinstance(await bot.room.tell(al, "red 5"), Retry)
        server.ignores = set()
        server.hang_up()
        await bot.ready()
        assert await bot.room.tell(al, "red 5") == Done()


async def test_an_unexplained_refusal_holds_the_game_only_for_a_while():
    async with staged(timing=replace(EAGER, muted=0.05)) as (server, bot):
        await server.play(":script.test 404 sixshot #games :Quieted")
        await bot.next(Disconnected)
        assert await bot.next(Connected)


async def test_the_bots_own_lines_and_split_messages_keep_to_the_flood_limit():
    began = time.monotonic()
    async with staged(lines_per_second=20, burst=1) as (server, bot):
        await bot.room.say("x" * 1000)
        await until(lambda: len(server.texts("PRIVMSG")) == 3)
        sent = sum(len(server.texts(verb)) for verb in ("JOIN", "MODE", "WHO", "PRIVMSG"))
        assert sent - 1 <= (time.monotonic() - began) * 20 + 0.5


async def test_a_pong_does_not_wait_for_the_flood_limit():
    async with (
        scripted() as server,
        running(server.port, lines_per_second=0.001, burst=1, ready=False) as bot,
    ):
        await bot.next(Connected)
        await server.play()
        assert server.texts("MODE") == []
        assert (bot.room.traits.lag, bot.room.traits.join_gap) == (1, 4)


async def test_the_doctor_gives_up_on_a_server_that_never_answers():
    async with scripted() as server:
        server.ignores = {"CAP"}
        [finding] = await checkup(settings(server.port), seconds=0.1)
        assert (finding.level, "did not answer" in finding.what) == ("failed", True)


async def test_the_doctor_passes_a_sound_set_up_and_fails_an_unknown_certificate(self_signed):
    context, ca_file = self_signed
    async with scripted(tls=context, login=("sixshot", "hush")) as server:
        keys = {"tls": True, "sasl_password": "hush"}
        findings = await checkup(settings(server.port, ca_file=ca_file, **keys))
        assert [finding.level for finding in findings] == ["ok"] * 4
        [finding] = await checkup(settings(server.port, **keys))
        assert (finding.level, "ca_file" in finding.remedy) == ("failed", True)
