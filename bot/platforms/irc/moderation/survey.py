"""What the bot asks the server about one channel. Every question costs a line of the limit."""

from bot.platforms.irc.moderation.modes import BANS, EXCEPTIONS, QUIETS
from bot.platforms.irc.network import Network

WHO_TOKEN = "66"


class Survey:
    def __init__(self, network: Network, room: str) -> None:
        self.awaits_who = False
        self._network = network
        self._room = room
        self._has_asked_who = False

    def begin(self, *, about_people: bool) -> None:
        """The ban list comes last, so its end shows that all of these have been answered."""
        dialect = self._network.dialect
        self._ask("MODE")
        if QUIETS in dialect.list_modes:
            self._ask("MODE", f"+{QUIETS}")
        if about_people or (dialect.whox and not dialect.tags_accounts):
            self.ask_about_people()
        self._ask("MODE", f"+{BANS}")

    def ask_about_people(self) -> None:
        """Addresses, accounts and ban exceptions, which matter once someone plays or is banned."""
        if self._has_asked_who:
            return
        self._has_asked_who = self.awaits_who = True
        dialect = self._network.dialect
        if EXCEPTIONS in dialect.list_modes:
            self._ask("MODE", f"+{EXCEPTIONS}")
        self._ask("WHO", *([f"%tuhna,{WHO_TOKEN}"] if dialect.whox else []))

    def reset(self) -> None:
        self._has_asked_who = self.awaits_who = False

    def _ask(self, command: str, *params: str) -> None:
        self._network.questions.add(command, self._room, *params)
