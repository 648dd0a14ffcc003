import asyncio

import pytest

from bot.platforms.protocol import NOT_SURELY_OWN, Done, Moderated, Refused
from tests.support.irc_bot import command, running, staged
from tests.support.irc_script import ACCOUNTS, scripted

AL = "al!a@home.example"
MASK = "*!a@home.example"


def lifts(server):
    return [line.params[2] for line in server.lines if line.params[1:2] == ["-b"]]


@pytest.mark.parametrize(
    ("isupport", "account", "other", "target"),
    [
        ("", None, "bo!b@home.example", MASK),
        ("", None, "bo!a@home.example", "al!a@*"),
        ("", "alice", "bo!b@h", MASK),
        ("EXTBAN=,Rm", None, "bo!b@h", MASK),
        ("EXTBAN=,Ram", "alice", "bo!a@home.example", "R:alice"),
        ("EXTBAN=,am", "alice", "bo!b@h", MASK),
        ("EXTBAN=$,ajr", "alice", "bo!b@h", "$a:alice"),
        ("EXTBAN=~,Raq", "alice", "bo!b@h", "~a:alice"),
        ("EXTBAN=~,aq ACCOUNTEXTBAN=account,a", "alice", "bo!b@h", "~account:alice"),
    ],
)
async def test_the_account_or_address_is_banned_where_that_hits_nobody_else(
    isupport, account, other, target
):
    members = [f"{AL} {account or ''}", other]
    async with staged(caps=ACCOUNTS, members=members, isupport=isupport) as (server, bot):
        assert bot.room.target(await command(server, bot, AL, account)) == target
        assert await bot.room.time_out(target, 30, "out") == Done()
        assert await bot.room.lift(target) == Done()
        assert (lifts(server), bot.heard) == ([target], [])


async def test_an_address_is_not_banned_before_the_server_has_said_who_shares_it():
    async with staged(caps=ACCOUNTS, members=[AL, "bo!b@h"]) as (server, bot):
        server.ignores = {"WHO"}
        assert bot.room.target(await command(server, bot, AL)) == "al!a@*"


async def test_the_bots_own_address_is_never_banned():
    async with staged(members=["al!bot@bot.test"]) as (server, bot):
        assert bot.room.target(await command(server, bot, "al!bot@bot.test")) == "al!bot@*"


@pytest.mark.parametrize("mask", ["*!*@*", "*!*@host", "*!a@*", "$a", "R:*", "$~a", "al x!a@*"])
async def test_a_mask_for_more_than_one_person_is_refused(mask):
    async with staged() as (_, bot):
        assert isinstance(await bot.room.time_out(mask, 30, "out"), Refused)


async def test_a_ban_by_nick_from_before_a_restart_is_lifted():
    async with (
        scripted(members=[AL], bans=["al!a@* sixshot!bot@bot.test"]) as server,
        running(server.port) as bot,
    ):
        assert await bot.room.lift("al!a@*") == Done()
        assert (lifts(server), bot.heard) == (["al!a@*"], [])


async def test_an_account_ban_that_the_server_respells_is_still_the_bots():
    async with staged() as (server, bot):
        server.ignores = {"MODE"}
        outcome = asyncio.create_task(bot.room.time_out("~a:alice", 30, "out"))
        await server.hear("MODE", "~a:alice")
        server.ignores = set()
        await server.play(":sixshot!bot@bot.test MODE #games +b ~account:alice")
        assert (await outcome, await bot.room.lift("~a:alice")) == (Done(), Done())
        assert lifts(server) == ["~account:alice"]


async def test_a_full_ban_list_refuses_the_timeout():
    async with staged() as (server, bot):
        server.ignores = {"MODE"}
        outcome = asyncio.create_task(bot.room.time_out("al!a@*", 30, "out"))
        await server.hear("MODE", "al!a@*")
        await server.play(":script.test 478 sixshot #games al!a@* :List is full")
        assert await outcome == Refused("List is full")


async def test_a_ban_that_a_server_brings_back_is_lifted_again_once_the_bot_can():
    async with staged(members=[AL]) as (server, bot):
        await command(server, bot, AL)
        await bot.room.lift(MASK)
        await server.play(f":leaf.test MODE #games -o+b sixshot {MASK}")
        assert lifts(server) == []
        await server.play(":op!o@h MODE #games +o sixshot")
        await server.hear("MODE", f"-b {MASK}")
        assert bot.heard == []


async def test_a_ban_that_came_back_while_the_bot_was_away_is_lifted_again():
    async with staged(members=[AL]) as (server, bot):
        await bot.room.time_out(MASK, 30, "out")
        await bot.room.lift(MASK)
        await server.hear("MODE", f"-b {MASK}")
        server.bans = [f"{MASK} leaf.test"]
        server.hang_up()
        await server.hear("MODE", f"-b {MASK}")
        assert bot.take(Moderated) == []


async def test_a_mods_ban_on_a_mask_that_the_bot_once_used_is_left_alone():
    async with staged(members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        await bot.room.time_out(MASK, 30, "out")
        await bot.room.lift(MASK)
        await server.play(f":op!o@h MODE #games +b {MASK}", f":leaf.test MODE #games +b {MASK}")
        assert await bot.room.lift(MASK) == Done()
        await bot.sync()
        assert (lifts(server), [it.person_id for it in bot.take(Moderated)]) == ([MASK], [al.id])


async def test_a_mod_who_lifts_the_bots_ban_has_pardoned_the_player():
    async with staged(members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        await bot.room.time_out(MASK, 30, "out")
        await server.play(f":op!o@h MODE #games -b {MASK}")
        assert bot.take() == [Moderated(al.id, 0)]


@pytest.mark.parametrize(
    ("setter", "outcome", "lifted"), [("op!o@h", NOT_SURELY_OWN, []), ("leaf.test", Done(), [MASK])]
)
async def test_after_a_gap_the_list_says_whether_a_mod_has_set_that_mask(setter, outcome, lifted):
    async with (
        scripted(members=[AL], bans=[f"{MASK} {setter}"]) as server,
        running(server.port) as bot,
    ):
        assert (await bot.room.lift(MASK), lifts(server)) == (outcome, lifted)
