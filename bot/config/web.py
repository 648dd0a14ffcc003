"""The `[web]` section of the config."""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from yarl import URL

from bot.advice import Mistake

PUBLIC_PORT = 8767

Port: TypeAlias = Annotated[int, Meta(ge=0, le=65535)]  # 0 for any free port.

_HOST = re.compile(r"[a-z0-9_.:-]+")


class WebSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    enabled: bool = True
    host: str = "127.0.0.1"  # Only this computer can reach the pages.
    port: Port = 8766
    public_url: Annotated[str, Meta(max_length=300)] = ""
    public_port: Port | UnsetType = UNSET

    def __post_init__(self) -> None:
        try:
            self.host = str(ip_address(self.host.strip().replace("localhost", "127.0.0.1")))
        except ValueError:
            raise Mistake(
                "host",
                'must be an IP address of this computer. Remove it, or write "0.0.0.0" '
                "if OBS runs on another computer.",
            ) from None
        self.public_url = _origin_of(self.public_url.strip()) if self.public_url.strip() else ""
        if self.port and self.port == self.tunnel_port:
            raise Mistake(
                "public_port",
                f"cannot be {self.port}, which is the streamer's own port. "
                "Give the tunnel another.",
            )

    @property
    def tunnel_port(self) -> int | None:
        """None unless the config speaks of a tunnel."""
        if self.public_port is UNSET:
            return PUBLIC_PORT if self.public_url else None
        return self.public_port

    @property
    def read_at_start(self) -> tuple[object, ...]:
        return self.enabled, self.host, self.port


def _origin_of(written: str) -> str:
    """Spelt as a browser spells it in `Origin`."""
    with suppress(ValueError):
        url = URL(written if "://" in written else f"https://{written}")
        is_bare = url.path in ("/", "/control", "/control/") and not (url.user or url.query)
        if url.scheme in ("http", "https") and _HOST.fullmatch(url.raw_host or "") and is_bare:
            return str(url.origin())
    raise Mistake(
        "public_url",
        'must be the tunnel\'s address with nothing after its name, like "https://example.org".',
    )
