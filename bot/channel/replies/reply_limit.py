"""Keeps viewers from making the bot spam. The allowance is new with each move, or after a lull."""

from collections import Counter
from collections.abc import Hashable

from bot.engine.people import Person

WINDOW = 15.0
FOR_ONE_VIEWER = 3
FOR_ALL_VIEWERS = 6
FOR_THE_PLAYER_ON_TURN = 6
FOR_ONE_MOD = 20


class ReplyLimit:
    def __init__(self) -> None:
        self._since = float("-inf")
        self._topics: set[Hashable] = set()
        self._replies: Counter[str | None] = Counter()  # None is the viewers together.

    def renew(self) -> None:
        self._topics.clear()
        self._replies.clear()

    def allows(
        self, person: Person, topic: Hashable, now: float, *, on_turn: bool, private: bool
    ) -> bool:
        """Whether to answer; if so, the answer is counted. Only a mod is told a topic twice."""
        if now - self._since >= WINDOW:
            self._since = now
            self.renew()
        most = FOR_ONE_MOD if person.mod else FOR_THE_PLAYER_ON_TURN if on_turn else FOR_ONE_VIEWER
        viewer = not (person.mod or on_turn or private)
        if self._replies[person.id] >= most or (topic in self._topics and not person.mod):
            return False
        if viewer and self._replies[None] >= FOR_ALL_VIEWERS:
            return False
        if topic is not None:
            self._topics.add(topic)
        self._replies[person.id] += 1
        self._replies[None] += viewer
        return True
