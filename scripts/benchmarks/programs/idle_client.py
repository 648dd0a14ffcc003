"""A twitchio client that does nothing with chat but answer `!rr`, to show how far it has read."""

import asyncio
import os
import sys

import twitchio
from twitchio import eventsub


class Idle(twitchio.Client):
    async def event_message(self, message: twitchio.ChatMessage) -> None:
        if message.text == "!rr":
            me = str(self.bot_id)
            await message.broadcaster.send_message("Here.", sender=me, token_for=me)


async def main(client_id: str, channel_id: str) -> None:
    client = Idle(
        client_id=client_id, scopes=twitchio.Scopes(["user:read:chat", "user:write:chat"])
    )
    code = await client.login_dcf(load_token=False, save_token=False)
    assert code
    await client.start_dcf(device_code=code["device_code"], interval=1, block=False)
    chat = eventsub.ChatMessageSubscription(
        broadcaster_user_id=channel_id, user_id=str(client.bot_id)
    )
    await client.subscribe_websocket(chat, as_bot=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    if "TWITCH_STAND_IN_PORT" not in os.environ:
        sys.exit("This runs only against the stand-in: python scripts/bench.py twitch-chatter")
    asyncio.run(main(*sys.argv[1:]))
