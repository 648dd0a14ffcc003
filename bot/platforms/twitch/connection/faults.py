"""What can go wrong with Twitch, in words that are safe to show.

twitchio's and aiohttp's exceptions quote the request's URL, where a refresh token travels.
None of them leaves this package: each becomes a `Fault`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp

from bot.advice import Advice, Setting, Step
from bot.platforms.protocol import Refused, Retry
from bot.platforms.twitch.login.scopes import LOG_IN_AGAIN


class Fault(Exception):
    """A request or a connection failed. `status` is None if Twitch gave no verdict."""

    remedy: str = "Check your internet connection, and try again in a minute."

    def __init__(self, why: str, status: int | None = None) -> None:
        super().__init__(why)
        self.status = status

    @property
    def passing(self) -> bool:
        """Whether the same request may well work in a moment."""
        return self.status is None or self.status in (408, 409, 429) or self.status >= 500

    @property
    def had_no_effect(self) -> bool:
        """Otherwise the request may have been carried out after all."""
        return isinstance(self, Unreached) or (self.status is not None and self.status < 500)

    @property
    def outcome(self) -> Retry | Refused:
        return Retry(str(self)) if self.passing else Refused(str(self))

    @property
    def lasting_remedy(self) -> str:
        """For a running bot, which needs none for what passes by itself."""
        return self.remedy if isinstance(self, Untrusted | LoggedOut) else ""

    @property
    def explained(self) -> str:
        return with_remedy(str(self), self.lasting_remedy)

    def mentions(self, *words: str) -> bool:
        return all(word in str(self).lower() for word in words)


class Unreached(Fault):
    """No connection was made, so the request surely had no effect."""


class Untrusted(Unreached):
    """The certificate that came in Twitch's name is not one that this computer trusts."""

    remedy = (
        "Check the computer's date and time. If an antivirus program or the network inspects "
        "HTTPS, exempt twitch.tv from that, or add its certificate to the system's store."
    )


class Unheard(Fault):
    """No channel of a socket can be heard. Each has already been told its own reason."""


class MaybeSpent(Fault):
    """A refresh was not made, because its token may have been used already."""

    remedy = Advice("If the bot loses its login within four hours, ", Step.LOG_IN, ".")


class LoggedOut(Fault):
    """Only a new login will help."""

    remedy = LOG_IN_AGAIN


class Confidential(LoggedOut):
    """The application is of the type whose logins cannot be renewed without a client secret."""

    remedy = Advice(
        "Its Client Type must be Public: register a new one at https://dev.twitch.tv/console/apps",
        *(", and put its Client ID in ", Setting("twitch.client_id"), "."),
    )


@contextmanager
def faults() -> Iterator[None]:
    """Raise whatever aiohttp or twitchio raises as a `Fault`."""
    try:
        yield
    except TimeoutError:
        raise Fault("Twitch did not answer in time") from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise Untrusted(
            f"this computer does not trust the certificate of {error.host} ({tidy(str(cause))})"
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        if isinstance(error, aiohttp.ClientConnectorError):
            raise Unreached("Twitch could not be reached") from None
        raise Fault("the connection to Twitch was lost") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # twitchio builds its models without checking what it was sent.
        raise Fault(f"Twitch's answer made no sense ({type(error).__name__})") from None


def tidy(reason: str) -> str:
    """Twitch's words as part of one printable line. A proxy may send a whole page instead."""
    printable = "".join(char if char.isprintable() else " " for char in reason[:200])
    return " ".join(printable.split()).rstrip(".")


def sentence(fault: Fault) -> str:
    """A fault as the start of a sentence."""
    return str(fault)[:1].upper() + str(fault)[1:]


def with_remedy(why: str, remedy: str) -> str:
    """For the console."""
    return f"{why}. {remedy}" if remedy else why
