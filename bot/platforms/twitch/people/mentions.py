"""The mention that Twitch puts before a reply. It is a display name, which may hold spaces."""

from collections.abc import Iterable, Iterator
from typing import Any


def mention_as_login(text: str, named: Iterable[tuple[str, str]]) -> str:
    """`named` has the display name and login of each person whom the text may mention."""
    # Longest first, since "Two" and "Two Words" may both be named.
    for name, login in sorted(named, key=lambda pair: -len(pair[0])):
        mention = f"@{name} "
        if text[: len(mention)].casefold() == mention.casefold():
            return f"@{login} {text[len(mention) :].lstrip()}"
    return text


def named_in(event: Any) -> Iterator[tuple[str, str]]:
    """The display name and login of each person to whom the event says the text may be said."""
    reply = event.get("reply") or {}
    fragments = event["message"].get("fragments") or [{}]
    mention = fragments[0].get("mention") or {}
    for fields, prefix in ((reply, "parent_user"), (reply, "thread_user"), (mention, "user")):
        name, login = fields.get(f"{prefix}_name"), fields.get(f"{prefix}_login")
        if name and login:
            yield name.strip(), login
