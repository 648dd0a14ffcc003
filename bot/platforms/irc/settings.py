"""The `[irc]` section of the config."""

import math
import os
import re
from collections.abc import Iterator
from typing import Annotated
from urllib.parse import unquote

from msgspec import Meta, Struct

from bot.engine.house_rules import Entry

_HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*")
_NICK = re.compile(r"(?![0-9-])[A-Za-z0-9\[\]\\`_^{|}-]{1,30}")
_WORD = re.compile(r"[^\s,:\x00-\x1f][^\s,\x00-\x1f]*")
_URL = re.compile(r"ircs?://[^/]*/?([^?,]*).*", re.IGNORECASE)
_PASSWORDS = ("sasl_password", "nickserv_password", "server_password")
_SECRETS = frozenset({*_PASSWORDS, "channel_keys"})

ENTRIES: tuple[Entry, ...] = ("all", "accounts", "voiced")


class IrcSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] = 0  # Left out, it follows `tls`.
    tls: bool = True
    tls_verify: bool = True
    ca_file: str = ""
    nick: str = "sixshot"
    channels: list[str]
    channel_keys: dict[str, str] = {}
    hosts: list[str] = []
    lines_per_second: Annotated[float, Meta(ge=0)] = 0.5
    burst: Annotated[int, Meta(ge=1, le=1000)] = 4
    sasl_account: str = ""
    sasl_password: str = ""
    nickserv_password: str = ""
    server_password: str = ""

    def __post_init__(self) -> None:
        self.host = self.host.strip()
        self.port = self.port or (6697 if self.tls else 6667)
        self.channels = list(dict.fromkeys(_channel("channels", c) for c in self.channels))
        self.channel_keys = {_channel("channel_keys", c): k for c, k in self.channel_keys.items()}
        for key in _PASSWORDS:
            setattr(self, key, getattr(self, key) or os.getenv(f"SIXSHOT_IRC_{key.upper()}", ""))
        for mistake in self._mistakes():
            raise ValueError(mistake)

    @property
    def account(self) -> str:
        return self.sasl_account or self.nick

    def _mistakes(self) -> Iterator[str]:
        if not _HOST.fullmatch(self.host):
            yield 'host: give the server\'s name alone, like "irc.example.org"; `port` is separate'
        if not _NICK.fullmatch(self.nick):
            yield 'nick: use up to 30 letters and digits, starting with a letter, like "sixshot"'
        if not self.channels:
            yield 'channels: name at least one. In the file, write it like ["#games"]'
        for channel, key in self.channel_keys.items():
            if channel not in self.channels:
                yield f"channel_keys: add {channel} to `channels`, or remove its key"
            if not _WORD.fullmatch(key) or len(key) > 64:
                yield f"channel_keys: write the key of {channel} as one short word, with no commas"
        for entry in self.hosts:
            if not _WORD.fullmatch(entry):
                yield f'hosts: write {entry!r} as an account, "alice", or a mask, "*!*@example.org"'
        if self.ca_file and not self.tls:
            yield "ca_file: set tls = true, or remove this key"
        if self.sasl_account and not (self.sasl_password or self.nickserv_password):
            yield "sasl_password: set it here or in SIXSHOT_IRC_SASL_PASSWORD, to use sasl_account"
        for key in ("sasl_account", *_PASSWORDS):
            if re.search(r"[\r\n\0]", getattr(self, key)):
                yield f"{key}: remove the line break from it"
        if math.isnan(self.lines_per_second):
            yield "lines_per_second: give a number, like 0.5"

    def __rich_repr__(self) -> list[tuple[str, object]]:
        return [(key, getattr(self, key)) for key in self.__struct_fields__ if key not in _SECRETS]

    def __repr__(self) -> str:
        return f"IrcSettings({', '.join(f'{k}={v!r}' for k, v in self.__rich_repr__())})"


def _channel(key: str, written: str) -> str:
    name = written.strip()
    if url := _URL.fullmatch(name):
        name = unquote(url[1]).rstrip("/")
    if not name.startswith(("#", "&")):
        name = f"#{name}"
    if not _WORD.fullmatch(name) or not 1 < len(name.encode()) <= 64 or "://" in name:
        raise ValueError(f'{key}: {written!r} is no channel; write each like "#games"')
    # Bytes lower only A to Z. To most servers, #Ärger and #ärger are different channels.
    return name.encode().lower().decode()
