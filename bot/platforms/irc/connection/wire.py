"""Bytes to lines and lines to bytes, without I/O."""

from collections.abc import Iterator

from irctokens.line import Line, build, tokenise

LONGEST_LINE = 8191 + 512  # Tags, then the message.

_BREAKS = bytes.maketrans(b"\r\n\0\x01", b"    ")  # \x01 would turn a message into a CTCP request.
_COMMAND_MARKS = (b"/", b".", b"!")
_GUARD = "» ".encode()


class LineBuffer:
    """Cuts a stream into lines. One that is longer than IRC allows is dropped whole."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, chunk: bytes) -> list[str]:
        *lines, partial = (self._partial + chunk).split(b"\n")
        # Enough is kept of an endless line to know it for too long when it does end.
        self._partial = partial[: LONGEST_LINE + 1]
        return [
            line.rstrip(b"\r").decode(errors="replace")
            for line in lines
            if len(line) <= LONGEST_LINE
        ]


def parse(raw: str) -> Line | None:
    try:
        return tokenise(raw)
    except (IndexError, ValueError):
        return None


def chat_text(raw: str) -> str | None:
    """The text of an ordinary PRIVMSG, found far faster than by parsing it."""
    head, _, rest = raw.partition(" PRIVMSG ")
    _, colon, text = rest.partition(" :")
    # With any more words before it, PRIVMSG is only part of a topic or a parting shot.
    return text if colon and head.count(" ") == head.startswith("@") else None


def encode(command: str, *params: str) -> bytes:
    line = build(command, list(params)).format()
    return line.encode(errors="replace").translate(_BREAKS) + b"\r\n"


def encode_ctcp_reply(nick: str, text: str) -> bytes:
    start = encode("NOTICE", nick).removesuffix(b"\r\n")
    return b"%b :\x01%b\x01\r\n" % (start, _on_one_line(text))


def fits(text: str, limit: int) -> bool:
    line = _on_one_line(text)
    return len(line) + len(_GUARD) * line.startswith(_COMMAND_MARKS) <= limit


def pieces(text: str, limit: int) -> Iterator[str]:
    """Messages of at most `limit` bytes that no client or other bot will take for a command."""
    rest = _on_one_line(text)
    while rest:
        if rest.startswith(_COMMAND_MARKS):
            rest = _GUARD + rest
        piece = rest[:limit].decode(errors="ignore")
        if len(rest) > limit and (space := piece.rfind(" ")) > len(piece) // 2:
            piece = piece[:space]
        yield piece
        rest = rest[len(piece.encode()) :].lstrip()


def _on_one_line(text: str) -> bytes:
    return text.encode(errors="replace").translate(_BREAKS).strip()


def printable(text: str) -> str:
    """A server's words, made safe for a terminal."""
    return "".join(filter(str.isprintable, text[:200]))
