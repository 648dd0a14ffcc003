import re
import shutil
import socket
from pathlib import PurePath
from types import SimpleNamespace

import pytest

from bot.cli.commands.doctor import doctor
from bot.cli.problems import Failure, Misuse
from bot.setup import data_folder
from bot.setup.checks import TEST_LINE
from tests.e2e.deployment import on_irc, on_twitch
from tests.e2e.services import BOT, MOD
from tests.support.irc import LOOPBACK, free_port
from tests.support.process import Sixshot
from tests.support.twitch import until


def troubles(folder):
    found = [finding for finding in data_folder.checkup(folder) if finding.level != "ok"]
    assert all(finding.remedy for finding in found)
    return [f"{finding.level}: {finding.what}" for finding in found]


@pytest.fixture
def free_space(monkeypatch):
    disk = SimpleNamespace(free=10**12)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    return disk


async def test_stakes_without_the_right_fail_where_a_game_for_fun_passes(unstarted, invoke):
    unstarted.service.withhold_the_right_to_time_out()
    said, raised = await invoke(doctor)
    assert (raised, "FAILED" in said, "/overlay" in said) == (None, False, True)
    unstarted.configure(unstarted.service.config(), timeout=60)
    said, raised = await invoke(doctor)
    assert (raised, said.count("FAILED")) == (Failure, 1)
    assert re.search(rf"FAILED .*cannot time .* -> .*/mod.* {BOT}", said)


async def test_a_test_line_is_said_only_when_asked_for(unstarted, invoke):
    await invoke(doctor)
    assert (await invoke(doctor, test_line=True))[1] is None
    assert await until(lambda: unstarted.service.public) == [TEST_LINE]


@on_twitch
async def test_stakes_fail_with_timeouts_switched_off_or_not_granted(unstarted, invoke):
    unstarted.configure(unstarted.service.config() + "timeouts = false\n", timeout=60)
    assert "FAILED Games have stakes" in (await invoke(doctor))[0]
    unstarted.service.twitch.oauth.withheld = {"moderator:manage:banned_users"}
    unstarted.service.twitch.save_login(unstarted.folder.data)
    unstarted.configure(unstarted.service.config(), timeout=60)
    assert "FAILED The bot has no permission to time" in (await invoke(doctor))[0]


@on_twitch
async def test_a_port_that_another_program_holds_fails(unstarted, invoke):
    with socket.create_server((LOOPBACK, 0)) as other:
        unstarted.configure(unstarted.service.config(), port=other.getsockname()[1])
        said, raised = await invoke(doctor)
    assert (raised, "FAILED The overlay cannot use port" in said) == (Failure, True)
    assert "(another program has it)" in said


@on_irc
async def test_a_running_bot_is_not_disturbed_and_a_damaged_log_is_found_later(unstarted, invoke):
    unstarted.configure(unstarted.service.config(), port=free_port(), timeout=60)
    await unstarted.start()
    await unstarted.open("russian", players=2)
    said, raised = await invoke(doctor)
    assert (raised, "Sixshot is running" in said) == (None, True)
    await unstarted.move()
    joins = [line.source for line in unstarted.service.people[MOD].lines if line.command == "JOIN"]
    assert sum(source.startswith(BOT) for source in joins) == 1

    await unstarted.crash()
    log = unstarted.folder.game(1)
    log.write_bytes(log.read_bytes().replace(b"alice", b"malice"))
    done = await unstarted.sixshot.run("doctor")
    assert done.status == 1
    assert re.search(r"FAILED .*line 2 is damaged.*sixshot repair irc-games-1", done.prose)


async def test_a_config_with_a_mistake_exits_2_naming_the_key(tmp_path):
    (tmp_path / "sixshot.toml").write_text("[web]\nprot = 1\n")
    done = await Sixshot(tmp_path).run("doctor")
    assert (done.status, "web.prot" in done.output) == (2, True)


def test_a_config_with_nowhere_to_play_is_sent_to_setup(tmp_path):
    (tmp_path / "empty.toml").touch()
    with pytest.raises(Misuse, match="setup --config"):
        doctor(config=tmp_path / "empty.toml")


def test_a_data_folder_is_checked_without_being_made(tmp_path, free_space):
    assert troubles(tmp_path / "not" / "yet") == []
    assert list(tmp_path.iterdir()) == []


def test_a_data_folder_that_cannot_be_written_fails(tmp_path):
    (tmp_path / "file").touch()
    [trouble] = troubles(tmp_path / "file" / "data")
    assert trouble.startswith("failed: Games cannot be saved")


@pytest.mark.parametrize(("megabytes", "level"), [(100, "warning"), (1, "failed")])
def test_a_disk_that_is_filling_up_is_reported(tmp_path, free_space, megabytes, level):
    free_space.free = megabytes * 10**6
    assert troubles(tmp_path) == [f"{level}: Its disk has {megabytes} MB free"]


def test_a_folder_that_a_cloud_service_syncs_gets_a_warning(tmp_path, free_space):
    [trouble] = troubles(tmp_path / "OneDrive - Work" / "Documents")
    assert re.match("warning: .*OneDrive", trouble)


@pytest.mark.parametrize(
    "mounts",
    [
        "/dev/sda on / type ext4 (rw)\nnas:/x on /my nas type nfs4 (rw)\n",
        "/dev/disk3 on / (apfs, local)\n//me@nas/x on /my nas (smbfs, nodev)\n",
    ],
)
def test_a_network_drive_is_known_by_its_mount(mounts):
    assert data_folder.is_mounted_remotely(PurePath("/my nas/sixshot"), mounts)
    assert not data_folder.is_mounted_remotely(PurePath("/my nastier/sixshot"), mounts)
