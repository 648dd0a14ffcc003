"""The ways in which a connection fails."""

from bot.platforms.protocol import Unusable


class Lost(Exception):
    """The connection failed, for a reason that may pass."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause)
        self.remedy = remedy  # For when it does not pass.


class SettingsRefused(Unusable):
    """The server refused the settings. It is final unless they have worked before."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy


class Banned(SettingsRefused):
    """Always final: dialling a network again and again after a ban makes matters worse."""
