import gc

import pytest

from bot.platforms.irc.people.identity import People, Player, User
from bot.platforms.protocol import Aliased, Done, Person, Quit, Refused, Renamed, Said
from tests.support.irc_bot import command, staged
from tests.support.irc_script import ACCOUNTS

AL = "al!a@home.example"


async def test_a_guests_id_hides_their_host_and_follows_their_nick():
    async with staged(members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        await server.play(f":{AL} NICK Alf")
        assert "home" not in al.id
        assert bot.take() == [Renamed(Person(al.id, "Alf", "Alf"))]


@pytest.mark.parametrize("nick", ["al", "alf"])
async def test_a_guest_who_quits_returns_to_their_id_under_their_first_or_last_nick(nick):
    async with staged(members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        await server.play(f":{AL} NICK alf", ":alf!a@home.example QUIT :Quit: a.b c.d")
        assert bot.take()[-1] == Quit(al.id)
        await server.play(f":{nick}!a@home.example JOIN #games")
        assert (await command(server, bot, f"{nick}!a@home.example")).id == al.id


async def test_whoever_takes_a_players_nick_gets_neither_seat_nor_hand():
    async with staged(members=[AL, "eve!e@away"]) as (server, bot):
        al = await command(server, bot, AL)
        await server.play(f":{AL} QUIT", ":eve!e@away NICK al")
        assert (await command(server, bot, "al!e@away")).id != al.id
        assert isinstance(await bot.room.tell(al, "red 5"), Refused)


async def test_two_people_at_one_address_stay_apart_even_when_they_swap_nicks():
    async with staged(members=["al!u@h", "bo!u@h"]) as (server, bot):
        al, bo = [await command(server, bot, f"{nick}!u@h") for nick in ("al", "bo")]
        await server.play(":al!u@h NICK x", ":bo!u@h NICK al", ":x!u@h NICK bo")
        assert al.id != bo.id
        assert (await command(server, bot, "bo!u@h")).id == al.id
        assert (await command(server, bot, "al!u@h")).id == bo.id


@pytest.mark.parametrize(("newcomer", "address"), [("al", "a@home.example"), ("alf", "e@away")])
async def test_after_a_restart_a_seat_goes_only_to_its_renamed_owner(newcomer, address):
    async with staged(members=[AL]) as (server, bot):
        seat = Person((await command(server, bot, AL)).id, "alf", "alf")
    owner, other = "alf!a@home.example", f"{newcomer}!{address}"
    members = [owner, other] if newcomer == "al" else [other]
    async with staged(members=members, seated=[seat]) as (server, bot):
        assert (await command(server, bot, other)).id != seat.id
        if owner not in members:
            await server.play(f":{other} QUIT", f":{owner} JOIN #games")
        assert await bot.room.tell(seat, "red 5") == Done()
        assert (await server.hear("NOTICE")).params == ["alf", "red 5"]
        assert (await command(server, bot, owner)).id == seat.id


async def redial_as_spare(server, bot):
    """Comes back while the old connection still holds the nick, types, and takes the nick back."""
    await server.play(":al_!a@home.example JOIN #games")
    spare = await command(server, bot, "al_!a@home.example")
    await server.play(f":{AL} QUIT :Ping timeout")
    return spare


async def test_a_guest_who_redials_under_a_spare_nick_has_their_seat_back_with_their_nick():
    async with staged(members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        spare = await redial_as_spare(server, bot)
        await server.play(":al_!a@home.example NICK al")
        assert bot.take() == [Quit(al.id), Quit(spare.id), Renamed(al)]
        assert (await command(server, bot, AL)).id == al.id


async def test_a_guest_who_took_a_seat_under_the_spare_nick_keeps_that_one():
    async with staged(members=[AL]) as (server, bot):
        await command(server, bot, AL)
        spare = await redial_as_spare(server, bot)
        bot.room.seat([spare], {})
        await server.play(":al_!a@home.example NICK al")
        assert (await command(server, bot, AL)).id == spare.id


async def test_a_neighbour_at_the_same_address_does_not_change_seats_by_taking_a_freed_nick():
    async with staged(members=["al!u@h", "bo!u@h"]) as (server, bot):
        _, bo = [await command(server, bot, f"{nick}!u@h") for nick in ("al", "bo")]
        await server.play(":al!u@h QUIT", ":bo!u@h NICK al")
        assert (await command(server, bot, "al!u@h")).id == bo.id


async def test_a_guest_whose_host_changes_keeps_their_seat_across_a_restart():
    cloaked = "al!a@cloak.example"
    async with staged(caps="chghost", members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        await server.play(f":{AL} CHGHOST a cloak.example")
    assert "cloak" not in str(bot.aliases)
    async with staged(members=[cloaked], seated=[al], aliases=bot.aliases) as (server, bot):
        assert (await command(server, bot, cloaked)).id == al.id


async def test_an_alias_from_before_a_seat_was_taken_is_repeated_after_each_command():
    async with staged(caps=ACCOUNTS, members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        await server.play(f":{AL} ACCOUNT alice")
        assert bot.take() == [Aliased(al.id, "account:alice")]
        await server.play(f"@account=alice :{AL} PRIVMSG #games :!join")
        assert bot.take() == [
            Said(al, "!join", groups=("accounts",)),
            Aliased(al.id, "account:alice"),
        ]


async def test_an_account_is_one_person_from_any_nick_and_address():
    async with staged(caps=ACCOUNTS, members=[AL]) as (server, bot):
        al = await command(server, bot, AL, "Alice")
        await server.play(":al_!p@phone JOIN #games Alice :Al", f"@account=Alice :{AL} QUIT")
        assert (al.id, bot.heard) == ("account:alice", [])
        await bot.room.tell(al, "red 5")
        assert (await server.hear("NOTICE")).params[0] == "al_"


async def test_an_accounts_seat_is_not_had_without_logging_in():
    async with staged(caps=ACCOUNTS, members=[AL]) as (server, bot):
        al = await command(server, bot, AL, "alice")
        await server.play(f":{AL} QUIT", f":{AL} JOIN #games * :Al")
        assert (await command(server, bot, AL)).id != al.id
        await server.play(f":{AL} ACCOUNT alice")
        assert (await command(server, bot, AL, "alice")).id == al.id


async def test_accounts_are_asked_for_where_messages_do_not_carry_them():
    async with staged(caps="account-notify", members=[f"{AL} alice"]) as (server, bot):
        assert (await command(server, bot, AL)).id == "account:alice"


async def test_logging_in_mid_game_keeps_the_seat_also_across_a_restart():
    async with staged(caps=ACCOUNTS, members=[AL]) as (server, bot):
        al = await command(server, bot, AL)
        await server.play(f":{AL} ACCOUNT alice", f":{AL} CHGHOST a user/alice")
        assert (await command(server, bot, "al!a@user/alice", "alice")).id == al.id
    async with staged(caps=ACCOUNTS, members=[f"{AL} alice"], seated=[al]) as (server, bot):
        assert (await command(server, bot, AL, "alice")).id == al.id


def test_a_guest_who_logged_in_goes_by_their_account_the_next_day():
    now = 0
    people = People(str.lower, clock=lambda: now)
    user = people.meet("al", "a@h")
    guest = people.identify(user, "#games")
    user.account = "alice"
    assert people.identify(user, "#games") is guest
    now = 24 * 3600
    assert people.identify(user, "#games").id == "account:alice"


@pytest.mark.parametrize(("mapping", "same"), [("rfc1459", True), ("ascii", False)])
async def test_nicks_are_compared_as_the_server_says(mapping, same):
    async with staged(members=["al[!a@h"], isupport=f"CASEMAPPING={mapping}") as (server, bot):
        await server.play(":op!o@h MODE #games +o AL{")
        assert (await command(server, bot, "al[!a@h")).mod is same


async def test_operators_and_above_are_mods_for_as_long_as_they_hold_the_rank():
    ranked = ["~q!u@h", "&a!u@h", "@+o!u@h", "%h!u@h", "+v!u@h"]
    async with staged(members=ranked) as (server, bot):

        async def mods():
            return [nick for nick in "qaohv" if (await command(server, bot, f"{nick}!u@h")).mod]

        assert await mods() == ["q", "a", "o"]
        await server.play(":q!u@h MODE #games +lk-lo+o 9 key o v", ":a!u@h PART #games")
        assert await mods() == ["q", "v"]


@pytest.mark.parametrize(
    ("caps", "entry", "account", "mod"),
    [
        (ACCOUNTS, "Alice", "alice", True),
        (ACCOUNTS, "al", None, False),
        (ACCOUNTS, "al", "eve", False),
        ("", "AL", None, True),
        (ACCOUNTS, "*!a@*.example", None, True),
        ("", "a@elsewhere", None, False),
    ],
)
async def test_hosts_match_accounts_and_masks_and_nicks_only_without_accounts(
    caps, entry, account, mod
):
    async with staged(caps=caps, members=[AL], hosts=[entry]) as (server, bot):
        assert (await command(server, bot, AL, account)).mod is mod


def test_a_flood_of_strangers_is_forgotten_but_operators_and_active_players_are_not():
    people = People(str.lower, ceiling=50)
    people.meet("op", "o@h").ranks["#games"] = "o"
    al = people.meet("al", "a@h")
    player = people.identify(al, "#games")
    for number in range(2000):
        people.identify(people.meet(f"flood{number}", f"u@{number}"), "#flood")
        assert people.identify(al, "#games") is player
    gc.collect()
    kept = gc.get_objects()
    assert sum(type(it) is User and it.nick.startswith("flood") for it in kept) <= 100
    assert sum(type(it) is Player and "#flood" in it.spoke for it in kept) <= 50
    assert people.user("op").ranks == {"#games": "o"}
