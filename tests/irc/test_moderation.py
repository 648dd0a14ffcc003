import math

import pytest

from bot.platforms.irc.people import ids
from bot.platforms.protocol import Moderated, Person
from tests.support.irc_bot import command, running, staged
from tests.support.irc_script import ACCOUNTS, scripted

AL = "al!a@home.example"
GUEST = Person(ids.guest_id("al", "a@home.example"), "al", "al")
BEA = Person("account:beatrice", "Bea", "Bea")


async def reported(server, bot, *changes):
    await server.play(*(f":op!o@h MODE #games {change}" for change in changes))
    await bot.sync()
    return bot.take(Moderated)


def banned(person):
    return Moderated(person.id, math.inf)


def pardoned(person):
    return Moderated(person.id, 0)


@pytest.mark.parametrize(
    ("mask", "person"),
    [
        ("AL!*@*", GUEST),
        ("*!a@home.example", GUEST),
        ("b?a*!*@*", BEA),
        ("R:Beatrice", BEA),
        ("$a:beat*", BEA),
    ],
)
async def test_a_ban_and_an_unban_are_reported_for_an_absent_past_player(mask, person):
    async with staged(known=[GUEST, BEA]) as (server, bot):
        assert await reported(server, bot, f"+b {mask}") == [banned(person)]
        assert await reported(server, bot, f"-b {mask}") == [pardoned(person)]


@pytest.mark.parametrize(
    "change",
    ["+b *!*@*", "+b $~a", "+b R:*", "+b m:al!*@*", "+b al!*@elsewhere", "+eb al!*@* *!a@*"],
)
async def test_what_is_no_ban_on_that_person_is_not_reported(change):
    async with staged(members=[AL], known=[GUEST, BEA]) as (server, bot):
        assert await reported(server, bot, change) == []


async def test_someone_present_who_has_never_spoken_is_reported():
    async with staged(caps=ACCOUNTS, members=[AL, "b!b@home.example beatrice"]) as (server, bot):
        heard = await reported(server, bot, "+b *!*@home.example")
        assert heard == [banned(GUEST), banned(BEA)]


async def test_a_ban_on_the_host_of_a_past_player_who_was_just_kicked_is_reported():
    async with staged(members=[AL], known=[GUEST]) as (server, bot):
        await server.play(":op!o@h KICK #games al")
        assert await reported(server, bot, "+b *!*@home.example") == [banned(GUEST)]


async def test_a_ban_on_a_nick_that_a_player_has_given_up_is_not_theirs():
    async with staged(members=[AL], known=[GUEST]) as (server, bot):
        await command(server, bot, AL)
        await server.play(f":{AL} NICK alf")
        assert await reported(server, bot, "+b al!*@*") == []


async def test_a_person_is_banned_from_the_first_ban_until_the_last_has_gone():
    async with staged(known=[BEA]) as (server, bot):
        assert await reported(server, bot, "+bb bea!*@* R:beatrice", "-b bea!*@*") == [banned(BEA)]
        assert await reported(server, bot, "-b R:beatrice") == [pardoned(BEA)]


async def test_listed_bans_count_once_unless_they_are_the_bots_own():
    bans = ["R:beatrice op!o@h", "al!*@* sixshot_!bot@bot.test"]
    async with scripted(bans=bans) as server, running(server.port, known=[GUEST, BEA]) as bot:
        assert bot.take(Moderated) == [banned(BEA)]
        bot.room.know([GUEST, BEA])
        server.hang_up()
        await bot.ready()
        assert bot.take(Moderated) == []


async def test_an_unban_while_the_bot_was_disconnected_is_reported():
    async with scripted(bans=["R:beatrice op"]) as server, running(server.port, known=[BEA]) as bot:
        bot.take()
        server.bans = []
        server.hang_up()
        await bot.ready()
        assert bot.take(Moderated) == [pardoned(BEA)]


async def test_a_crowd_that_is_learnt_of_late_is_checked_against_the_list():
    crowd = [Person(f"account:a{n}", f"nick{n}", f"nick{n}") for n in range(30_000)]
    bans = [f"nick{n}!*@* op" for n in range(0, 30_000, 300)]
    async with scripted(bans=bans) as server, running(server.port) as bot:
        bot.room.know(crowd)
        assert bot.take(Moderated) == [banned(person) for person in crowd[::300]]
