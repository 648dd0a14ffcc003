"""The `[web]` section of the config."""

from typing import Annotated

from msgspec import Meta, Struct


class WebSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    port: Annotated[int, Meta(ge=0, le=65535)] = 8766  # 0 for any free port.
