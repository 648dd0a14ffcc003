import os
import re
import runpy
import signal
import ssl
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import trustme

from bot.cli.commands.setup import setup
from bot.cli.problems import Failure, Misuse
from bot.cli.terminal.spelling import command
from bot.config.editing import flat
from bot.config.file import Version
from bot.config.loading import load_config
from bot.config.saving import BRISK
from bot.platforms import METHODS
from bot.platforms.twitch.setup import questions
from bot.setup.answers import fields
from bot.setup.checks import TEST_LINE
from eventstore import DISK
from tests.e2e.deployment import on_irc, on_twitch
from tests.e2e.services import BOT
from tests.support.irc import LOOPBACK, free_port, ngircd
from tests.support.irc_script import scripted
from tests.support.process import Sixshot, needs_signals
from tests.support.twitch import CLIENT_ID, until

CHECKOUT = Path(__file__).resolve().parents[2]


def irc_answers(port, server_password="", nickserv_password=""):
    return [LOOPBACK, "Games", BOT, "no", port, "", nickserv_password, server_password]


@pytest.fixture
def first_time(unstarted, invoke):
    unstarted.config.unlink()
    return lambda *answers: invoke(setup, *answers, data=unstarted.folder.data)


@on_twitch
@pytest.mark.skipif(sys.platform != "linux", reason="the usual place cannot be moved here")
async def test_a_streamer_gets_from_nothing_to_a_game(unstarted):
    unstarted.config.unlink()
    answers = ["", "2", "confetti", "60", "https://www.twitch.tv/Streamer", CLIENT_ID, ""]
    (unstarted.folder.data / "twitch-login.json").unlink()
    done = await unstarted.sixshot.run("setup", "--data", unstarted.folder.data, answers=answers)
    assert done.status == 0
    assert re.search(r"dev\.twitch\.tv.*Public.*CODE0000.*sixshot run.*/overlay", done.prose)

    written = unstarted.sixshot.folder / "config-home" / "sixshot" / "sixshot.toml"
    written.write_text(written.read_text().replace("port = 8766", "port = 0"))
    await unstarted.start()
    await unstarted.open("russian", players=2)
    assert (unstarted.match.rules.timeout, load_config(written).settings.theme.base) == (
        60,
        "confetti",
    )
    assert unstarted.service.twitch.oauth.codes == ["CODE0000"]


@on_twitch
async def test_each_bad_answer_is_explained_and_asked_again(unstarted, first_time):
    said, raised = await first_time(
        *("4", "twitch", CLIENT_ID, "2", "\x1b[A", "3", "-1", "99999", "30 s"),
        *("my channel", "", "@Streamer", "not an id", f' "{CLIENT_ID}" ', "maybe", "Y"),
    )
    config = load_config(unstarted.config)
    assert (raised, said.count(" ! ")) == (None, 9)
    assert (config.platforms["twitch"].client_id, config.platforms["twitch"].channels) == (
        CLIENT_ID,
        ["streamer"],
    )
    assert (config.settings.theme.base, config.settings.rules["uno"]["timeout"]) == ("plain", 30)


@on_twitch
async def test_what_only_twitch_can_find_wrong_gets_another_try(unstarted, first_time):
    said, raised = await first_time(
        *("", "2", "", ""),
        *("stremer", "wrongid", ""),
        *("", CLIENT_ID, "", ""),
        *("streamer", "", ""),
    )
    assert re.search("does not accept this Client ID.*no channel called stremer", said)
    assert (raised, load_config(unstarted.config).platforms["twitch"].channels) == (
        None,
        ["streamer"],
    )


@on_twitch
async def test_a_streamer_can_log_in_again_and_again_and_keep_the_config(unstarted, invoke):
    before = unstarted.config.read_bytes()
    _, raised = await invoke(setup, "login", "no", "yes")
    assert (raised, len(unstarted.service.twitch.oauth.codes)) == (None, 2)
    assert unstarted.config.read_bytes() == before


@on_irc
async def test_a_password_is_saved_for_its_owner_alone_and_never_shown(unstarted, first_time):
    secret = 'hun"ter\\2é'
    with ngircd(password="hunter2") as port:
        said, raised = await first_time("irc", "", "", *irc_answers(port, secret), "no")
    assert (raised, secret in said, "refused the bot's password" in said) == (None, False, True)
    assert load_config(unstarted.config).platforms["irc"].server_password == secret
    assert os.name == "nt" or unstarted.config.stat().st_mode & 0o777 == 0o600


@on_irc
async def test_the_terminal_asks_all_that_the_page_asks(unstarted, first_time, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(LOOPBACK).configure_cert(tls)
    authority.cert_pem.write_to_path(certificate := tmp_path / "ca.pem")
    async with scripted(tls=tls) as server:
        refused = LOOPBACK, "Games", BOT, "yes", server.port, "", "", "", "yes"
        again = "", "", "", "", "", certificate, "", "", "hunter2", "no"
        said, _ = await first_time("irc", "", "", *refused, *again)
    assert said.count("is not trusted") == 1
    config = load_config(unstarted.config)
    asked = fields(Version("", config), METHODS["irc"])
    titles = [each.title for each in asked if each.key != "channel_keys"]
    assert re.search(".*".join(map(re.escape, titles)), said)
    saved = config.platforms["irc"]
    assert (saved.server_password, saved.ca_file) == ("hunter2", str(certificate))


@on_irc
async def test_a_channels_key_is_asked_for_once_it_is_needed(unstarted, first_time):
    operator = unstarted.service.people["mona"]
    operator.send("MODE #games +k hunter2")
    await operator.sync()
    refused = LOOPBACK, "Games", BOT, "no", unstarted.service.port, "", "", "", "yes"
    said, raised = await first_time("irc", "", "", *refused, *[""] * 8, "hunter2", "no")
    assert (raised, said.count("The channel's key"), "hunter2" in said) == (None, 1, False)
    assert load_config(unstarted.config).platforms["irc"].keys == {"#games": "hunter2"}


@on_twitch
async def test_no_login_is_the_default_and_one_can_be_added_later(unstarted, first_time, invoke):
    said, _ = await first_time("", "", "", "Streamer")
    assert ("does not document" in said, "Client ID" in said) == (True, False)
    assert not load_config(unstarted.config).platforms["twitch"].login

    said, _ = await invoke(setup, "replace", "", "2", "", "", "", CLIENT_ID, "")
    twitch = load_config(unstarted.config).platforms["twitch"]
    assert "Register Your Application" in said
    assert (twitch.channels, twitch.login, twitch.client_id) == (["streamer"], True, CLIENT_ID)


@on_twitch
async def test_both_chats_can_be_set_up_at_once(unstarted, first_time):
    await first_time("both", "", "", "", "Streamer", *irc_answers(free_port()), "no")
    assert [*load_config(unstarted.config).platforms] == ["twitch", "irc"]


def test_a_built_in_client_id_leaves_nothing_to_register(monkeypatch):
    monkeypatch.setattr("bot.platforms.twitch.settings.BUILT_IN_CLIENT_ID", "ours")
    methods = runpy.run_path(questions.__file__)["METHODS"]
    assert {each.key for method in methods for each in method.questions} == {"channels"}


@on_irc
async def test_a_first_config_has_the_brisk_rules_beside_the_stakes(unstarted, first_time):
    await first_time("irc", "", "", *irc_answers(unstarted.service.port))
    written = flat(tomllib.loads(unstarted.config.read_text())["rules"], "rules.")
    assert written == {**BRISK, "rules.timeout": 0}


@on_irc
async def test_every_setting_that_is_offered_in_a_comment_loads(unstarted, first_time):
    await first_time("irc", "", "", *irc_answers(unstarted.service.port))
    text, offered = re.subn(r"(?m)^# (\w+ = )", r"\1", unstarted.config.read_text())
    unstarted.config.write_text(text)
    assert offered
    assert load_config(unstarted.config).platforms["irc"].hosts == ["a_friend"]


@on_irc
async def test_a_config_is_replaced_only_when_asked_and_every_old_one_is_kept(unstarted, invoke):
    first, answers = (
        unstarted.config.read_bytes(),
        ["2", "irc", "", "", *irc_answers(unstarted.service.port)],
    )
    assert (await invoke(setup, ""))[1] is None
    assert (await invoke(setup, *answers[:-1]))[1] is Failure
    assert unstarted.config.read_bytes() == first

    await invoke(setup, *answers)
    assert load_config(unstarted.config).data == unstarted.folder.data
    unstarted.config.write_text("nonsense")
    said, _ = await invoke(setup, *answers, data=unstarted.folder.data)
    assert "has a mistake" in said
    backups = sorted(unstarted.config.parent.glob("sixshot.toml.*"))
    assert [backup.read_bytes() for backup in backups] == [first, b"nonsense"]


@on_irc
async def test_a_test_line_is_offered_at_the_end(unstarted, first_time):
    await first_time("irc", "", "", *irc_answers(unstarted.service.port), "yes")
    assert await until(lambda: unstarted.service.public) == [TEST_LINE]


@on_irc
async def test_a_bot_that_is_running_gets_no_visitor_in_its_channel(unstarted, invoke):
    DISK.make_folder(unstarted.folder.data)
    unlock = DISK.lock(unstarted.folder.data / "run")
    said, _ = await invoke(setup, "2", "irc", "", "", *irc_answers(unstarted.service.port))
    unlock()
    assert "not checked while the bot is running" in said


@on_irc
async def test_a_server_that_is_down_need_not_end_the_set_up(unstarted, first_time):
    port = free_port()
    said, raised = await first_time("irc", "", "", *irc_answers(port), "no")
    assert ("FAILED No connection" in said, raised) == (True, None)
    assert load_config(unstarted.config).platforms["irc"].port == port


@on_irc
async def test_a_place_that_cannot_be_written_is_refused_before_any_question(unstarted, invoke):
    for place in (unstarted.config.parent, unstarted.config / "below-a-file.toml"):
        assert await invoke(setup, config=place) == ("", Misuse)


@needs_signals
async def test_ctrl_c_ends_it_without_a_config_or_a_traceback(tmp_path):
    arguments = "setup", "--config", "new.toml", "--data", "data"
    async with Sixshot(tmp_path).start(*arguments, stdin=subprocess.PIPE) as process:
        await process.prints("Your choice")
        process.send_signal(signal.SIGINT)
        # Python sees a signal that comes just before it blocks on a read only once that returns.
        with suppress(BrokenPipeError):
            os.write(process._popen.stdin.fileno(), b"\n")
        assert await process.ends() == 130
    assert not (tmp_path / "new.toml").exists()


def test_someone_who_started_the_script_is_told_to_use_the_script(monkeypatch):
    monkeypatch.setattr("sys.argv", [str(CHECKOUT / "bot" / "__main__.py")])
    monkeypatch.setattr("sys.prefix", str(CHECKOUT / ".venv"))
    monkeypatch.chdir(CHECKOUT)
    told = command("run", Path("my show.toml"))
    assert re.fullmatch(r".*py[\w.]* scripts.run\.py run --config .my show\.toml.", told)
