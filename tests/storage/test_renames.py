"""A Twitch channel is known by its id, whatever its login."""

import json

import pytest

from bot.cli.commands.stats import stats
from bot.cli.commands.verify import verify as verify_command
from bot.platforms.protocol import Connected
from tests.storage.folders import on_twitch, spoil, win
from tests.support.chat import TWITCH, PretendPlatform, PretendRoom
from tests.support.sent import most_wins


def top(data, name, room_id="5000"):
    chat = on_twitch(data, name, room_id)
    said = chat.say("zed: !rr top")
    chat.close()
    return most_wins(said)


def play(data, name, room_id, winner):
    chat = on_twitch(data, name, room_id)
    win(chat, winner)
    chat.close()
    return chat.folder.game(chat.core.context.number).stem


def test_a_channel_keeps_its_games_and_leaderboard_under_a_new_login(tmp_path, tool):
    play(tmp_path, "old", "1", "ann")
    assert play(tmp_path, "new", "1", "ann") == "twitch-old-2"
    assert top(tmp_path, "new", "1") == [("ann", 2, 2)]
    assert json.loads(tool(stats, channel="new", as_json=True, data=tmp_path))[0]["wins"] == 2
    assert [path.name for path in (tmp_path / "logs").iterdir()] == ["twitch-old"]


@pytest.mark.parametrize("order", ["12", "21"])
def test_whoever_takes_the_old_login_starts_afresh(tmp_path, order):
    play(tmp_path, "old", "1", "ann")
    channels = {"1": ("new", "1", "ann"), "2": ("old", "2", "cy")}
    for room_id in order * 2:
        play(tmp_path, *channels[room_id])
    assert top(tmp_path, "new", "1") == [("ann", 3, 3)]
    assert top(tmp_path, "old", "2") == [("cy", 2, 2)]


def test_a_released_folder_is_found_under_a_login_that_it_never_saw(released):
    chat = on_twitch(released, "renamed")
    assert (chat.core.context.number, list(chat.core.context.state.timeouts)) == (8, ["5001"])
    assert "crowd29" in chat.say("zed: !rr top")


def test_no_later_owner_of_the_login_gets_a_released_folder_or_hides_its_ids(released, tool):
    assert play(released, "streamer", "2", "ann") == "twitch-streamer-v2-1"
    assert play(released, "streamer", "3", "ann") == "twitch-streamer-v3-1"
    assert "crowd29" in [name for name, *_ in top(released, "renamed")]
    assert "Dice seal" in tool(verify_command, "twitch-streamer-2", data=released)


def test_a_released_folder_whose_streamer_never_typed_goes_by_its_name(tmp_path):
    play(tmp_path, "quiet", "", "ann")
    assert play(tmp_path, "quiet", "1", "ann") == "twitch-quiet-2"


def test_a_channel_keeps_its_own_folder_on_taking_the_name_of_one_with_no_owner(tmp_path):
    play(tmp_path, "quiet", "", "cy")
    play(tmp_path, "old", "1", "ann")
    assert top(tmp_path, "quiet", "1") == [("ann", 1, 1)]


def test_damage_to_the_channels_log_does_not_lose_the_folder(tmp_path):
    play(tmp_path, "old", "1", "ann")
    spoil(tmp_path / "logs/twitch-old/channel.log", 2)
    assert top(tmp_path, "new", "1") == [("ann", 1, 1)]


def test_both_owners_of_a_login_can_be_hosted_at_once(tmp_path):
    play(tmp_path, "old", "1", "ann")
    chat = on_twitch(tmp_path, "other", "3")
    rooms = [PretendRoom(name, TWITCH, lambda: chat.now) for name in ("new", "old")]
    new, old = chat.virtual.add(PretendPlatform("twitch", rooms))
    for driver, room_id in (new, "1"), (old, "2"):
        driver.submit(Connected(room_id))
        chat.wait(5)
    assert (new.folder.key, new.view.number) == ("twitch-old", 1)
    assert (old.folder.key, old.view.number) == ("twitch-old-v2", 0)
