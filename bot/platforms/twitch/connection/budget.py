"""Twitch's send limits for one account. No clock is read here, and nothing is sent.

Every chat message counts against the whole account. The channel it goes to decides only how
high the count may be: 100 in 30 s where the account is broadcaster, mod or VIP, otherwise 20.
Going over can mute the account for an hour, so each limit is kept with a little to spare.
"""

import math
from collections import deque

CHAT_SPAN = 30.5
WITH_ROLE = 95
WITHOUT_ROLE = 19
CHANNEL_GAP = 1.0  # Between two messages to a channel without a role, if slow mode is off.
WHISPER_SPAN = 61.0
WHISPERS = 95
WHISPERS_A_SECOND = 3
SPARE_SECONDS = 0.1

BURSTS = 5  # A limit is spent in at least this many bursts, so a stall is a fifth of its span.
UNHURRIED_SHARE = 0.75  # How much of any limit the messages that can wait may fill.


class Window:
    """When the latest few things were done."""

    def __init__(self, keep: int) -> None:
        self._times: deque[float] = deque(maxlen=keep)

    def add(self, now: float) -> None:
        self._times.append(now)

    def wait(self, now: float, most: int, span: float) -> float:
        """Seconds until one more would make no more than `most` in any `span`."""
        if len(self._times) < most:
            return 0.0
        return max(0.0, self._times[-most] + span - now)


class TwitchBudget:
    """A `Budget`. Until told otherwise it assumes no role anywhere."""

    def __init__(self) -> None:
        self._chat = Window(WITH_ROLE)
        self._whispers = Window(WHISPERS)
        self._with_role: set[str] = set()
        self._slow: dict[str, float] = {}
        self._last_said: dict[str, float] = {}
        self._last_asked: dict[str, float] = {}  # By each room that has no role.

    def set_role(self, room: str, *, privileged: bool) -> None:
        """Learn whether the account is broadcaster, mod or VIP in this room."""
        if privileged:
            self._with_role.add(room)
            self._last_asked.pop(room, None)
        else:
            self._with_role.discard(room)

    def set_slow_mode(self, room: str, seconds: float) -> None:
        self._slow[room] = seconds

    def wait(self, room: str, now: float, *, private: bool, urgent: bool) -> float:
        share = 1.0 if urgent else UNHURRIED_SHARE
        if private:
            return max(
                _paced(self._whispers, now, WHISPERS, WHISPER_SPAN, share),
                self._whispers.wait(now, int(WHISPERS_A_SECOND * share), 1 + SPARE_SECONDS),
            )
        if room in self._with_role:
            return _paced(self._chat, now, self._limit_with_role(now), CHAT_SPAN, share)
        self._last_asked[room] = now
        return max(
            _paced(self._chat, now, WITHOUT_ROLE, CHAT_SPAN, share),
            self._last_said.get(room, -math.inf) + self._gap(room, urgent) - now,
        )

    def spend(self, room: str, now: float, *, private: bool) -> None:
        if private:
            self._whispers.add(now)
        else:
            self._chat.add(now)
            self._last_said[room] = now

    def _limit_with_role(self, now: float) -> int:
        # A busy room with a role would keep the count above 20 and silence the others for good.
        shared = any(now - asked < 2 * CHAT_SPAN for asked in self._last_asked.values())
        return WITHOUT_ROLE if shared else WITH_ROLE

    def _gap(self, room: str, urgent: bool) -> float:
        # In slow mode an aside costs a prompt its slot, so asides go only in a long silence.
        slow = self._slow.get(room, 0.0) * (1 if urgent else 2)
        return max(CHANNEL_GAP, slow) + SPARE_SECONDS


def _paced(window: Window, now: float, limit: int, span: float, share: float) -> float:
    burst = math.ceil(limit / BURSTS)
    return max(
        window.wait(now, int(limit * share), span),
        window.wait(now, int(burst * share), span * burst / limit),
    )
