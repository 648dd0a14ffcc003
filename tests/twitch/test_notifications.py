import pytest

from bot.platforms.protocol import Done, Person, Said
from bot.platforms.twitch.connection.subscriptions import CHAT
from tests.twitch.accounts import as_streamer, in_two_channels, on


async def test_a_command_is_heard_and_chatter_is_not(twitch, bot):
    twitch.chat("alice", "hello all")
    message_id = twitch.chat("alice", "!join")
    await bot.catch_up()
    assert bot.of(Said)[:-1] == [Said(bot.person("alice"), "!join", message_id, color="#00FF7F")]


@pytest.mark.parametrize(("shown", "name"), [("ねこ", "ねこ"), ("", "neko"), (None, "neko")])
async def test_a_name_is_never_empty(twitch, bot, shown, name):
    twitch.chat("neko", "!join", chatter_user_name=shown)
    await bot.catch_up()
    assert bot.of(Said)[0].person == Person(twitch.id_of("neko"), "neko", name)


def reply_to(name):
    return {"reply": {"parent_user_name": name, "parent_user_login": "them"}}


def mentioning(name, text):
    mention = {"type": "mention", "mention": {"user_name": name, "user_login": "them"}}
    return {"message": {"text": text, "fragments": [mention]}}


@pytest.mark.parametrize(
    ("typed", "fields", "heard"),
    [
        ("@Two Words !join", reply_to("Two Words"), ["@them !join"]),
        ("@Two Words  !join", reply_to("Two Words "), ["@them !join"]),
        ("@ねこ !join", reply_to("ねこ"), ["@them !join"]),
        ("@Two Words !join", mentioning("Two Words", "@Two Words !join"), ["@them !join"]),
        ("@them !join", reply_to("Two Words"), ["@them !join"]),
        ("@Two Words type !join", reply_to("Two Words"), []),
        ("@Two Words !join", reply_to("Two"), []),
        ("@Two Words !join", {}, []),
    ],
)
async def test_the_name_before_a_reply_becomes_one_word(twitch, bot, typed, fields, heard):
    bot.wants = lambda text: text.removeprefix("@them ").startswith("!")
    twitch.chat("alice", typed, **fields)
    await bot.catch_up()
    assert bot.texts() == heard


async def test_the_streamer_mods_lead_mods_and_hosts_are_mods(twitch, start):
    bot = start(hosts=["@Helen"])
    await bot.ready()
    for login, badge in {"mo": "moderator", "lee": "lead_moderator", "vi": "vip"}.items():
        twitch.give_badge(login, badge)
    for login in ("streamer", "mo", "lee", "helen", "vi", "alice"):
        twitch.chat(login, "!rewind")
    await bot.catch_up()
    mods = [said.person.login for said in bot.of(Said) if said.person.mod]
    assert mods == ["streamer", "mo", "lee", "helen"]


async def test_a_repeated_delivery_is_heard_once_even_after_a_reconnect(twitch, bot):
    message_id = twitch.chat("alice", "!pull", times=2)
    await bot.catch_up()
    twitch.eventsub.cut()
    await bot.recovered()
    twitch.chat("alice", "!pull", message_id=message_id)
    await bot.catch_up()
    assert bot.texts() == ["!pull"]


async def test_a_raid_arrives_whole_and_in_order(twitch, bot):
    for number in range(2000):
        twitch.chat(f"raider{number}", f"!join {number}")
    await bot.catch_up()
    assert bot.texts() == [f"!join {number}" for number in range(2000)]


@as_streamer
async def test_on_one_account_the_streamer_is_heard_and_the_bot_is_not(twitch, bot):
    assert await bot.room.say("!pull") == Done()
    typed = twitch.chat("streamer", "!pull")
    await bot.catch_up()
    assert [(said.id, said.person.mod) for said in bot.of(Said)[:-1]] == [(typed, True)]


@as_streamer
async def test_a_line_that_was_dropped_does_not_hide_the_streamers(twitch, bot):
    twitch.helix.drops.append("msg_rejected")
    await bot.room.say("!pull")
    twitch.chat("streamer", "!pull")
    await bot.catch_up()
    assert bot.texts() == ["!pull"]


async def test_guests_of_a_shared_chat_are_ignored_but_its_own_viewers_are_not(twitch, bot):
    twitch.chat("guest", "!join guest", source="elsewhere")
    twitch.chat("alice", "!join alice", source="streamer")
    await bot.catch_up()
    assert bot.texts() == ["!join alice"]


async def test_guests_who_may_play_are_never_mods(twitch, start):
    bot = start(guests=True, hosts=["guest"])
    await bot.ready()
    twitch.give_badge("guest", "moderator")
    twitch.chat("guest", "!rr stop", source="elsewhere")
    await bot.catch_up()
    assert bot.of(Said)[0].person == bot.person("guest")


@on(channels={"streamer": "moderator", "friend": "moderator"})
async def test_the_bots_line_is_no_guest_in_its_other_channel(twitch, start):
    bot = start(guests=True)
    await bot.ready()
    await bot.platform.rooms[1].say("!pull")
    await bot.catch_up()
    twitch.chat("sixbot", "!pull", source="friend", source_message_id=twitch.said[0].id)
    await bot.catch_up()
    assert bot.texts() == []


@in_two_channels
async def test_each_channel_hears_its_own_chat(twitch, bot):
    twitch.chat("alice", "!join", "friend")
    await bot.catch_up()
    assert [room.name for room in bot.platform.rooms] == ["streamer", "friend"]
    assert (bot.texts(), len(bot.of(Said, room="friend"))) == ([], 1)


async def test_an_event_that_makes_no_sense_costs_only_itself(twitch, bot, caplog):
    twitch.eventsub.notify("streamer", CHAT, {"message": None})
    twitch.eventsub.send_raw("not JSON")
    twitch.chat("alice", "!join", color="not a colour")
    await bot.catch_up()
    assert bot.texts() == ["!join"]
    assert "made no sense" in caplog.text
