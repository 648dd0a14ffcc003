"""Whom a name means to `sixshot forget`: one person, under all that they were known by."""

import shutil

import pytest

from bot.cli.commands.stats import stats
from bot.cli.problems import Failure
from bot.platforms.protocol import Aliased, Person, Said
from bot.runtime.invites import Invites
from bot.storage.channel.channel_log import read_state
from tests.storage.forgetting.people import SAM, SAMUEL, SAMUEL_ONCE, ZELDA, files, naming, plays


@pytest.fixture
def two_sams(chat):
    plays(chat, SAMUEL_ONCE, 'prize="a hug from sam"')
    plays(chat, SAMUEL)
    plays(chat, SAM, 'prize="a hug from sam"')
    chat.say("host: !rr block sam", "host: !rr unblock sam")
    chat.close()


def test_a_name_that_two_have_had_lists_them_and_changes_nothing(two_sams, run, tmp_path, capsys):
    before = files(tmp_path)
    with pytest.raises(Failure, match="fits 2 people"):
        run("sam")
    listed = capsys.readouterr().out.splitlines()
    assert listed == ["70001  Sam, in test-room", "70002  Sam, Samuel, in test-room"]
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "gone", "others_games"),
    [("70001", "70001", [1, 2]), ("70002", "70002", [3]), ("samuel", "70002", [3])],
)
def test_one_of_them_goes_and_the_other_stays(two_sams, chat, run, name, gone, others_games):
    before = {path: path.read_bytes() for path in map(chat.folder.game, others_games)}
    run(name)
    assert {path: path.read_bytes() for path in before} == before
    assert (naming(chat.folder.data, f'"{gone}"'), read_state(chat.folder).blocks) == ([], {})
    run("sam")
    assert naming(chat.folder.data, "sam") == []


def test_an_id_that_is_also_a_name_is_listed_so_that_it_means_one_person(chat, run, capsys):
    plays(chat, Person("sam", "sam", "sam"))
    plays(chat, SAM)
    chat.close()
    with pytest.raises(Failure):
        run("sam")
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["70001", "id:sam"]
    run("id:sam")
    assert naming(chat.folder.data, "sam") == ["test-room-2.jsonl"]


@pytest.mark.parametrize("longer", ["sam-2", "[x]sam", "sam|away"])
def test_someone_whose_name_has_theirs_in_it_is_left_alone(chat, run, tmp_path, longer):
    plays(chat, Person("account:sam", "sam", "sam"))
    plays(chat, Person(f"account:{longer}", longer, longer), f'prize="tea with {longer}"')
    chat.say(f"host: !rr auto ban doomed={longer},sam")
    chat.close()
    backup = shutil.copy(chat.folder.game(2), tmp_path / "a.jsonl.backup-1")
    run("sam")
    assert chat.folder.game(2).read_bytes() == backup.read_bytes()
    assert read_state(chat.folder).auto.rules == f"doomed={longer},forgotten"


def test_an_irc_guest_who_logged_in_is_one_person(chat, run, tmp_path):
    plays(chat, Person("guest:aa:bb", "zelda", "zelda"))
    chat.hear(Aliased("guest:aa:bb", "account:hyrule"))
    plays(chat, Person("account:hyrule", "zelda", "zelda"))
    chat.close()
    run("zelda")
    assert naming(tmp_path, "zelda", "hyrule", "guest:") == []


def test_a_mods_link_goes_with_them_and_other_links_stay(chat, run, tmp_path):
    plays(chat, SAM)
    chat.hear(Said(Person("sixshot:invite:sam", "sam", "Sam", mod=True), "!rr open"))
    chat.close()
    invites = Invites(tmp_path)
    keys = [invites.make(name) for name in ("Sam", "Uncle Sam")]
    run("sam")
    assert [bool(invites.find(key)) for key in keys] == [False, True]
    assert naming(tmp_path / "logs", "sam") == []


def test_a_word_that_is_nobodys_name_is_not_found(chat, run, tmp_path):
    chat.say("host: !rr auto russian turn=20")
    chat.close()
    before = chat.folder.channel_log.read_bytes()
    with pytest.raises(Failure, match="spelling"):
        run("turn")
    assert chat.folder.channel_log.read_bytes() == before


@pytest.mark.parametrize("word", ["Zebede", "ebedee", "russian"])
def test_nor_is_part_of_a_name_or_any_word_in_the_index(chat, run, tool, tmp_path, word):
    plays(chat, Person("70003", "zebedee", "Zebedee"))
    chat.close()
    tool(stats, data=tmp_path)
    assert chat.folder.index.name in naming(tmp_path, word)
    with pytest.raises(Failure, match="spelling"):
        run(word)


def test_someone_who_is_left_only_in_a_nights_result_is_found_there(chat, run, tmp_path):
    chat.say("host: !rr night start")
    plays(chat, ZELDA)
    chat.say("host: !rr night end")
    chat.close()
    chat.folder.game(1).unlink()
    run("ゼルダ")
    assert naming(tmp_path, "zelda", "ゼルダ", ZELDA.id) == []
