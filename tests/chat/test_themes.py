import ast
from pathlib import Path

import pytest

import bot
from bot.chat.renderer import Renderer
from bot.chat.theme import load_theme
from bot.chat.vocabulary import Vocabulary
from bot.chat.wording import PLACEHOLDER
from bot.config.loading import load_config
from bot.engine.lines import Line, Name
from bot.games import GAMES
from bot.textfiles import BadFile
from tests.support.chat import Chat

REFUSALS = ("Refusal", "SecretRefusal", "WrongMove", "Ambiguous")


def lines_in_the_source():
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(ast.Name("Line"), [ast.Constant(key)]):
                    yield key, {given.arg for given in call.keywords}
                case ast.Call(ast.Name(kind), [ast.Constant(key), *_]) if kind in REFUSALS:
                    yield f"refusal.{key}", {given.arg for given in call.keywords}
                case ast.Call(ast.Name("BadPick"), [ast.Constant(key)]):
                    yield f"backing.{key}", {"people"}


def test_every_line_that_the_code_names_exists_and_is_given_its_placeholders():
    plain, found = load_theme(GAMES, "plain").lines, list(lines_in_the_source())
    assert len(found) > 100
    for key, given in found:
        needed = {name for name in PLACEHOLDER.findall(plain[key][0]) if name[0] != "!"}
        assert needed <= given or None in given, key


def test_nothing_that_ships_has_the_word_that_twitch_takes_for_a_slur():
    root = Path(bot.__file__).parent.parent
    shipped = [*root.glob("*.*"), *(root / "bot").rglob("*.*"), *(root / "docs").rglob("*.md")]
    texts = [path for path in shipped if path.is_file() and path.suffix != ".pyc"]
    assert root / "bot/web/static/art/art.css" in texts
    word = b"crack" + b"er"  # In two, so that a search of the project finds none.
    assert [
        path for path in texts if word in (path.name.encode() + path.read_bytes()).lower()
    ] == []


def test_the_same_event_is_not_always_told_in_the_same_words():
    theme, click = load_theme(GAMES), Line("russian.click", player=Name("ann", "Ann"))
    assert len({Renderer(theme, variety=n).render(click) for n in range(20)}) > 3


def test_a_streamer_can_override_a_line_and_rename_a_command(tmp_path):
    (tmp_path / "fr.toml").write_text(
        'base = "confetti"\ncommands.join = "jouer"\nsignups.open = "{game} ! Tapez {!join}."',
        encoding="utf-8",
    )
    chat = Chat(theme=load_theme(GAMES, "fr.toml", folder=tmp_path))
    assert chat.say("host: !rr open").startswith("Popper Roulette ! Tapez !jouer.")
    chat.say("ann: !join", "bob: !jouer")
    assert chat.match.alive == ["bob"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[out]\nlost = "{player is out"', "without its partner"),
        ("[out]\nlost = 3", "text in quotes"),
        ('base = "gothic"', "base must be one of"),
        ('[commands]\npull = "pass"', "commands.pass and commands.pull"),
    ],
)
def test_a_mistake_in_a_theme_is_reported_when_it_is_loaded(tmp_path, text, complaint):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadFile, match=f"mine.toml: .*{complaint}"):
        load_theme(GAMES, "mine.toml", folder=tmp_path)


@pytest.mark.parametrize("in_the_config", [False, True])
@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('out.lost = "{name} is out"', "out.lost has no {name}. It may use {player}"),
        ('out.lost = ["ok", "{player.id}"]', "out.lost has no {player.id}"),
        ('out.lost = "{!pul}"', "out.lost has no {!pul}"),
        ('out.lost = "{!pull|!pass}"', "out.lost has no {!pull|!pass}"),
        ('out.lots = "x"', "out.lots is not a line that the bot says. Did you mean out.lost?"),
    ],
)
def test_a_key_or_placeholder_that_does_not_exist_is_reported_and_ignored(
    tmp_path, caplog, line, why, in_the_config
):
    lines = f'{line}\nout.left = "Bye."\n'
    (tmp_path / "mine.toml").write_text(lines)
    config = tmp_path / "sixshot.toml"
    config.write_text(f"[wording]\n{lines}" if in_the_config else 'theme = "mine.toml"')
    theme = load_config(config).settings.theme
    assert theme.lines == {**load_theme(GAMES).lines, "out.left": ("Bye.",)}
    (warning,) = caplog.messages
    assert (f"wording.{why}" if in_the_config else f"mine.toml: {why}") in warning


def test_a_command_that_a_theme_renames_is_ignored_if_it_does_not_exist(tmp_path):
    (tmp_path / "mine.toml").write_text('[commands]\nshoot = "tirer"\njoin = "jouer"')
    theme = load_theme(GAMES, "mine.toml", folder=tmp_path)
    assert [*theme.ignored] == [f"{tmp_path / 'mine.toml'}: commands.shoot"]
    assert theme.vocabulary.spell("join") == "!jouer"


def test_braces_in_what_people_type_stay_text():
    assert "{player} {!pull}" in Chat().say('host: !rr open prize="{player} {!pull}"')


def test_an_older_config_may_have_given_any_newer_commands_name_to_another():
    first = """again aim audit back catch draw hand join kick leave log next open pass pause plan
        play pull resume rewind roll rr rules skip start stats steal stop top uno"""
    for newer in Vocabulary.of(GAMES, {}).names.keys() - first.split():
        for older in ("aim", "stop"):
            names = Vocabulary.of(GAMES, {older: newer}).names
            assert (names[older], names[newer]) == ((newer,), (f"{newer}2",))
