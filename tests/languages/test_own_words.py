"""A streamer's own words, and a language that is only partly there."""

import pytest

from bot.chat.clean import clean
from bot.chat.languages import built_in
from bot.chat.parser import ParsedCommand
from bot.chat.renderer import Renderer
from bot.chat.theme import load_theme
from bot.cli.commands.languages import languages
from bot.engine.lines import Line
from bot.games import GAMES
from bot.games.uno.card_text import CARD_WORDS, read_card
from bot.games.uno.cards import WILDS, deck
from bot.games.uno.chat import card_line
from bot.platforms.console import read_line
from tests.support.chat import Chat

CARDS = {
    "Spanish": {"color": {"yellow": "amarillo"}, "card": {"wild4": "comodín roba cuatro"}},
    "both": {"color": {"red": "rojo (red)"}, "card": {"skip": "salto {color}"}},
    "Japanese": {"color": {"red": "赤", "blue": "青"}, "card": {"number": "{color}の{number}"}},
    "swapped": {"color": {"red": "green", "green": "red"}},
    "signs": {"color": {"red": "🍓"}, "card": {"reverse": "{color} 🔄"}},
}


@pytest.mark.parametrize("wording", CARDS.values(), ids=CARDS)
def test_every_card_can_be_typed_as_the_theme_shows_it(wording):
    theme = load_theme(GAMES, wording=wording)
    for card in set(deck(2, 7)):
        shown = Renderer(theme).render(card_line(card))
        spec = read_card(theme.glossary(shown, *CARD_WORDS))
        assert spec.could_be(card), shown
        assert card in WILDS or (spec.face and spec.color), shown


def test_a_card_needs_no_command_no_accent_and_no_translation():
    theme = load_theme(GAMES, wording={"color.green": "grün", "card.skip": "Stopp {color}"})
    for text in ("grün 5", "GRUN 5", "5 grün", "stopp grün", "green 5"):
        assert theme.parser.parse(text) == ParsedCommand("play", text, bare=True)
    assert not theme.parser.wants("grün ist schön")


def test_keywords_follow_the_theme_and_names_and_free_text_do_not():
    words = {"person.me": ["yo", "mí"], "game.party": "fiesta", "talk.please": "porfa"}
    chat = Chat(theme=load_theme(GAMES, wording={"typed": words}))
    assert chat.say("ann: !rr stats MI porfa").has("stats.none_of_yours")
    assert chat.say("bob: !rr stats me").has("stats.none_of_yours")
    assert "fiesta" in chat.say("cy: !rr")
    chat.say('host: !rr open fiesta prize="una fiesta porfa"', "host: !rr block porfa")
    assert (chat.match.rules.crowd, chat.match.rules.prize) == ("party", "una fiesta porfa")
    assert [*chat.core.context.state.blocks] == ["porfa"]
    chat.say("ann: !join", "yo: !join", "ann: !back yo")
    assert chat.match.records[-1].command.player == read_line("yo:").person.id


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("e\N{COMBINING ACUTE ACCENT}carlate", "écarlate"),
        ("rouge\N{NO-BREAK SPACE}vif", "rouge vif"),
        ("אדום\N{RIGHT-TO-LEFT MARK}", "אדום"),
        ("ｱｶ", "アカ"),
        ("แดงก่ำ", "แดงก่ำ"),  # Its last letter is two, once chat's text is cleaned.
    ],
)
def test_a_word_is_understood_however_an_editor_stored_it(written, typed):
    theme = load_theme(GAMES, wording={"typed.card.red": written})
    assert read_card(theme.glossary(clean(f"{typed} 5"), *CARD_WORDS)) == read_card("red 5")


@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}"])
def test_a_command_and_its_words_stay_in_order_in_a_line_from_the_right(space):
    theme = load_theme(GAMES, wording={"signups.open": f"כתבו {{!top}}{space}all"})
    said = Renderer(theme).render(Line("signups.open"))
    assert f"\N{FIRST STRONG ISOLATE}!rr top{space}all\N{POP DIRECTIONAL ISOLATE}" in said


@pytest.fixture
def polish(tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    files = {
        "language": 'name = "Polski"\ncommands = { join = ["dołącz"], pull = ["ciągnij"] }',
        "plain": 'counted.points = "{count|# punkt|# punkty|# punktów}"',
    }
    for name, text in files.items():
        (tmp_path / "pl" / f"{name}.toml").write_text(text, "utf-8")
    monkeypatch.setattr(built_in, "FOLDER", tmp_path)
    built_in.languages.cache_clear()
    yield
    built_in.languages.cache_clear()


def test_a_new_language_is_one_folder_and_what_it_lacks_is_english(polish, capsys):
    say = Renderer(load_theme(GAMES, "plain", language="pl")).render
    points = [say(Line("counted.points", count=count)) for count in (1, 22, 25)]
    assert points == ["1 punkt", "22 punkty", "25 punktów"]
    assert say(Line("status.lobby", game=1, players=[])).startswith(
        "1 is taking players: type !doł"
    )
    assert say(Line("word.or", list=1, last=2)) == "1 lub 2"
    languages("pl")
    lacking = capsys.readouterr().out
    assert '"counted.wins" = "{count|# win|# wins}"' in lacking
    assert "counted.points" not in lacking
    commands = lacking.splitlines()[0]
    assert (" leave," in commands, " join," in commands) == (True, False)


def test_a_streamers_name_for_a_command_outranks_the_languages(polish):
    names = load_theme(
        GAMES, commands={"pass": "ciagnij", "join": "hop"}, language="pl"
    ).vocabulary.names
    assert (names["pass"], names["pull"], names["join"]) == (("ciagnij",), ("pull",), ("hop",))


def test_an_unknown_language_is_refused_with_those_there_are():
    with pytest.raises(ValueError, match="language must be one of: en"):
        load_theme(GAMES, language="../themes")
