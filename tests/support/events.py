"""An outside tool that listens to a `Chat`."""

from bot.projections.public.public_schema import type_of
from bot.runtime.event_reader import EventReader

BEGINNING = "000000.000000.0000"


class Listener:
    def __init__(self, chat, after=None):
        self.events = []
        self._chat = chat
        self._task = chat.virtual.loop.create_task(self._listen(EventReader(chat.driver, after)))
        self._read = 0

    def news(self):
        self._chat.virtual.advance()
        if self._task.done():
            self._task.result()
        news, self._read = self.events[self._read :], len(self.events)
        return news

    def types(self):
        return [*map(type_of, self.news())]

    def close(self):
        self._task.cancel()
        self._chat.virtual.advance()

    async def _listen(self, reader):
        with reader:
            while event := await reader.peek():
                reader.advance()
                self.events.append(event)


def events_after(chat, after=None):
    """With no id, all that there have been."""
    listener = Listener(chat, after or f"{chat.folder.key}:{BEGINNING}")
    events = listener.news()
    listener.close()
    return events
