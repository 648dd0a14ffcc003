"""In hooks and the API."""

from msgspec.structs import replace

from bot.projections.chat import narration
from bot.projections.pages.timeline import timeline
from bot.projections.public import public_events
from bot.runtime.event_reader import EventReader
from bot.runtime.hooks.delivery import Delivery
from bot.runtime.hooks.positions import Positions
from bot.runtime.hooks.receiver import Receiver
from bot.runtime.hooks.replays import Replays
from tests.simulation import hooks


def with_every_card(retelling):
    return narration.narrate(retelling.match, retelling.record, private=())


def with_every_hand(match, audience):
    return timeline(match, replace(audience, hands="all"))


def with_the_dice(retelling):
    return [*narration.proof(retelling.match, "", is_final=True)]


def as_they_are(player, *_):
    return player


async def send_once(delivery, _event):
    await delivery._receiver.until_ready()
    await delivery._receiver.send(delivery._reader.reworded())


def newest_first(reader, drafts, keep=EventReader._keep):
    keep(reader, reversed([*drafts]))


async def at_once(_receiver):
    pass


def as_at_first(number, match, at, final=public_events.final):
    moves = (match.refolded(record.n) for record in match.records)
    return final(number, next(each for each in moves if each.over), at)


A_CARD = r"(red|yellow|green|blue) \w+ reached a hook"
PLANTED = {
    "an event names a drawn card": (public_events, "_story", with_every_card, A_CARD),
    "a replay shows the hands": (hooks, "timeline", with_every_hand, A_CARD),
    "an event tells the secret": (public_events, "_story", with_the_dice, "dice secret"),
    "a hidden player is named": (public_events, "_shown", as_they_are, "name was sent to a hook"),
    "a failed call is not made again": (Delivery, "_deliver", send_once, "never delivered"),
    "a restart forgets its place": (Positions, "get", lambda *_: None, "never delivered"),
    "a backlog is sent backwards": (EventReader, "_keep", newest_first, "out of order"),
    "Retry-After is ignored": (Receiver, "until_ready", at_once, "not left alone"),
    "a replay is never made": (Replays, "_make", lambda *_: None, "no result had a replay"),
    "making a replay crashes": (hooks, "_replay", lambda _match, _audience: "", "blamed on a log"),
    "a moment is not sent": (public_events, "_moment", lambda *_: (), "not the control room's"),
    "a rewound win is final": (public_events, "final", as_at_first, "wrong player was paid"),
}
