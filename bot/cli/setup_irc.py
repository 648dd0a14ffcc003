"""The IRC questions of `sixshot setup`."""

import asyncio
from collections.abc import Callable
from typing import Any

from bot.cli.config_text import Keys
from bot.cli.questions import agrees, ask, password, tell, whole_number
from bot.platforms.finding import Finding
from bot.platforms.irc.checkup import checkup
from bot.platforms.irc.settings import IrcSettings


def interview(earlier: Keys) -> Keys:
    print()
    tell("Ask the channel's operators before you bring a bot in.")
    host = ask("The server's name", _checked("host"), earlier.get("host", ""))
    tls = agrees("Encrypt the connection with TLS?", usually=earlier.get("tls", True))
    usual = earlier["port"] if earlier.get("tls") == tls else _sample(tls=tls).port
    port = ask("Its port", lambda answer: whole_number(answer, 1, 65535), str(usual))
    nick = ask("The bot's nick", _checked("nick"), earlier.get("nick", _sample().nick))
    channels = ask(
        "The channel to play in",
        _checked("channels", lambda answer: answer.replace(",", " ").split()),
        ", ".join(earlier.get("channels", ())),
    )
    keys = {"host": host, "port": port, "tls": tls, "nick": nick, "channels": channels}
    passwords = {
        "sasl_password": password("The password of that nick's account"),
        "server_password": password("The server's own password"),
    }
    return keys | {key: typed for key, typed in passwords.items() if typed}


def try_out(keys: Keys, *, stakes: bool) -> list[Finding]:
    print()
    tell(f"Trying {keys['host']}...")
    return asyncio.run(checkup(IrcSettings(**keys), stakes=stakes))


def _checked(key: str, read: Callable[[str], Any] = str) -> Callable[[str], Any]:
    """A reader that holds an answer to the config's own rule for that key."""
    return lambda answer: getattr(_sample(**{key: read(answer)}), key)


def _sample(**keys: Any) -> IrcSettings:
    return IrcSettings(**{"host": "irc.example.org", "channels": ["#games"], **keys})
