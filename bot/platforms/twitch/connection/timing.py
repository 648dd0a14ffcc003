"""How long the Twitch platform waits for things."""

from msgspec import Struct

LONGEST_DELAY = 6.0  # The most by which Twitch lets chat be delayed for viewers.


class TwitchTiming(Struct, frozen=True, kw_only=True):
    """All in seconds."""

    request: float = 10.0  # For any one answer.
    silence: float = 13.0  # Twitch promises a frame every 10 s.
    fresh: float = 3.0  # A frame shows that the connection is alive for this long.
    stall: float = 1.0  # A longer hitch is a freeze, and what was buffered takes this long to read.
    overlap: float = 2.0  # The old socket is still read this long after a move to a new one.
    goodbye: float = 1.0  # For Twitch to agree that a socket is closed.
    audit: float = 30.0  # Between asking Twitch which subscriptions it still has.
    modes: float = 60.0  # Between asking for the chat delay, of which no event tells.
    validate: float = 1800.0  # Twitch demands it hourly.
    join: float = 10.5  # For an answer to joining chats with no login, and before joining more.
    ping_gap: float = 0.5  # Between two probes with no login.
    first_retry: float = 1.0
    last_retry: float = 30.0

    def after(self, delay: float) -> float:
        """The next delay in a run of failures."""
        return min(self.last_retry, max(self.first_retry, 2 * delay))


TIMING = TwitchTiming()
