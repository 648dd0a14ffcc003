"""`sixshot languages`."""

import tomlkit

from bot.chat.languages import built_in
from bot.chat.languages.locales import ENGLISH
from bot.chat.verbs import all_verbs
from bot.chat.wording import Lines
from bot.cli.problems import Misuse
from bot.cli.terminal.columns import print_columns
from bot.games import GAMES


def languages(code: str | None = None, /) -> None:
    """List the languages, or the lines and commands that one of them still has in English.

    Parameters
    ----------
    code
        A language, such as es.
    """
    known = built_in.languages()
    if code is None:
        rows = [
            [each, known[each].name, str(sum(map(len, _lacking(each).values())))] for each in known
        ]
        print_columns(["code", "name", "lines lacking"], rows)
        return
    if code not in known:
        raise Misuse(f"{code} is not a language here. Use one of: {', '.join(known)}.")
    unnamed = {verb.name for verb in all_verbs(GAMES)} - known[code].commands.keys()
    if unnamed and code != ENGLISH:
        print(f"# Commands lacking from {code}/language.toml: {', '.join(sorted(unnamed))}\n")
    for theme, lines in _lacking(code).items():
        print(f"# Lacking from {code}/{theme}.toml: {len(lines)}")
        print(tomlkit.dumps({key: each if each[1:] else each[0] for key, each in lines.items()}))


def _lacking(code: str) -> dict[str, Lines]:
    themes = () if code == ENGLISH else built_in.BUILT_IN
    return {each: built_in.untranslated((*GAMES.values(),), code, each) for each in themes}
