"""The IRC questions of `sixshot setup`."""

from collections.abc import Callable
from typing import Any

from bot.platforms.description import Dialogue, Keys
from bot.platforms.irc.settings import IrcSettings


def interview(dialogue: Dialogue, earlier: Keys) -> Keys:
    dialogue.tell("Ask the channel's operators before you bring a bot in.")
    host = dialogue.ask("The server's name", _checked("host"), earlier.get("host", ""))
    tls = dialogue.agrees("Encrypt the connection with TLS?", usually=earlier.get("tls", True))
    usual = earlier["port"] if earlier.get("tls") == tls else _sample(tls=tls).port
    port = dialogue.number("Its port", 1, 65535, usual)
    nick = dialogue.ask("The bot's nick", _checked("nick"), earlier.get("nick", _sample().nick))
    channels = dialogue.ask(
        "The channel to play in",
        _checked("channels", lambda answer: answer.replace(",", " ").split()),
        ", ".join(earlier.get("channels", ())),
    )
    keys = {"host": host, "port": port, "tls": tls, "nick": nick, "channels": channels}
    passwords = {
        "sasl_password": dialogue.password("The password of that nick's account"),
        "server_password": dialogue.password("The server's own password"),
    }
    return keys | {key: typed for key, typed in passwords.items() if typed}


def _checked(key: str, read: Callable[[str], Any] = str) -> Callable[[str], Any]:
    """A reader that holds an answer to the config's own rule for that key."""
    return lambda answer: getattr(_sample(**{key: read(answer)}), key)


def _sample(**keys: Any) -> IrcSettings:
    return IrcSettings(**{"host": "irc.example.org", "channels": ["#games"], **keys})
