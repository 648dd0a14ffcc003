"""Which folder is a room's. It keeps the name that it was made under, and so do its games."""

from collections.abc import Container
from contextlib import suppress
from itertools import count
from pathlib import Path

from bot.storage.channel.channel_events import Identified
from bot.storage.channel.channel_log import sound_records
from bot.storage.channel.channel_state import ChannelState
from bot.storage.folders import ChannelFolder, channel_key
from bot.storage.game.reading import read_game
from eventstore import Disk, LogError

_LOOK_BACK = 50  # Games, in search of a line by the streamer.


class FolderIndex:
    """One platform's folders, and whose each is. Making it blocks on the disk."""

    def __init__(self, data: Path, platform: str, disk: Disk) -> None:
        self._data, self._platform, self._disk = data, platform, disk
        keys = sorted(key for key in disk.names(data / "logs") if key.startswith(f"{platform}-"))
        self._known = {key: found for key in keys if (found := identity_of(self._folder(key)))}
        self._released = [key for key in keys if key not in self._known]  # They note no owner.

    def by_name(self, name: str) -> ChannelFolder:
        """Before the platform has said who has this name now."""
        named = (key for key, identity in self._known.items() if identity.name == name)
        return self._folder(next(named, None) or self._free_key(name, taken=self._known))

    def by_id(self, room_id: str, name: str) -> ChannelFolder:
        """Blocks on the disk."""
        for key, identity in self._known.items():
            if identity.room_id == room_id:
                return self._folder(key)
        usual = self._folder(channel_key(self._platform, name))
        is_released = usual.key in self._released and usual.numbers()
        if is_released and self._streamer_of(usual.key) in (room_id, None):
            return usual
        streamers = {key: found for key in self._released if (found := self._streamer_of(key))}
        own = (key for key, streamer in streamers.items() if streamer == room_id)
        taken = {*self._known, *streamers}
        return self._folder(next(own, None) or self._free_key(name, taken))

    def _free_key(self, name: str, taken: Container[str]) -> str:
        """A bare number on the end would read as a game's id."""
        first = channel_key(self._platform, name)
        keys = (first if number == 1 else f"{first}-v{number}" for number in count(1))
        return next(key for key in keys if key not in taken)

    def _streamer_of(self, key: str) -> str | None:
        """The first release noted no id. But a streamer's own is their channel's."""
        folder, login = self._folder(key), key.partition("-")[2]
        with suppress(OSError):
            for number in reversed(folder.numbers()[-_LOOK_BACK:]):
                with suppress(LogError):
                    for record in read_game(folder.game(number), self._disk)[1].records:
                        if record.by and record.by.login == login and record.by.id.isdecimal():
                            return record.by.id
        return None

    def _folder(self, key: str) -> ChannelFolder:
        return ChannelFolder(self._data, key, self._disk)


def identity_of(folder: ChannelFolder) -> Identified | None:
    """From the sound beginning of its log, since damage further on changes no owner."""
    return ChannelState.of(sound_records(folder)).identity
