"""Shares one account's send limits among its rooms: what is urgent first, and then by turns."""

from collections.abc import Callable
from math import inf

from bot.table.inputs import Feedback
from bot.table.letters import Part
from bot.table.mailbox import Letter, Mailbox
from bot.table.room import Budget, Outcome, Room


class Outbox:
    """One letter is on its way at a time: `take` it, send it, then `settle` it."""

    def __init__(self, budget: Budget, wake: Callable[[], None] = lambda: None) -> None:
        self._budget = budget
        self._wake = wake
        self._waiting: dict[Mailbox, None] = {}  # Longest unserved first.

    def mailbox(self, room: Room, report: Callable[[Feedback], None]) -> Mailbox:
        return Mailbox(room, report, self._notice)

    def take(self, now: float) -> Letter | float:
        """The next letter; or else the seconds until there may be one, which can be infinite."""
        soonest = inf
        can_wait: tuple[Mailbox, Part] | None = None
        for mailbox in list(self._waiting):
            heads = mailbox.heads(now)
            if not heads:
                del self._waiting[mailbox]
            for head in heads:
                if (wait := self._wait(mailbox, head, now)) > 0:
                    soonest = min(soonest, wait)
                elif head.kind.urgent:
                    return mailbox.compose(head, now)
                else:
                    can_wait = can_wait or (mailbox, head)
        return can_wait[0].compose(can_wait[1], now) if can_wait else soonest

    def settle(self, letter: Letter, outcome: Outcome, now: float) -> None:
        mailbox = letter.mailbox
        self._budget.spend(mailbox.room.name, now, private=letter.to is not None)
        mailbox.settle(letter, outcome, now)
        self._waiting.pop(mailbox, None)
        self._waiting[mailbox] = None

    def _notice(self, mailbox: Mailbox) -> None:
        self._waiting.setdefault(mailbox)
        self._wake()

    def _wait(self, mailbox: Mailbox, head: Part, now: float) -> float:
        private = head.to is not None
        limit = self._budget.wait(mailbox.room.name, now, private=private, urgent=head.kind.urgent)
        return max(limit, mailbox.not_before[private] - now)
