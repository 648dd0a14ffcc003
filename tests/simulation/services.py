"""Twitch and an IRC network, as far as a channel can tell: limits, timeouts and bad days."""

import asyncio
import re
from collections import deque
from dataclasses import dataclass
from math import inf

from bot.engine.lines import Reason
from bot.platforms.irc.connection.budget import IrcBudget
from bot.platforms.protocol import NOT_SURELY_OWN, Done, Refused, Retry
from bot.platforms.twitch.connection.budget import TwitchBudget
from bot.platforms.twitch.moderation.mod_bans import ModBans
from tests.simulation import ghosts, people, speech
from tests.simulation.auditor import around, check_no_secret
from tests.simulation.promises import promise
from tests.support.chat import IRC, TWITCH

NEWS_TAKES = 5  # Seconds, at most, for a mod's ban to get past a slow disk.


class Twitch:
    traits = TWITCH

    def __init__(self, *, is_mod):
        self._is_mod = is_mod
        self._chat, self._whispers = deque(maxlen=100), deque(maxlen=100)
        self._last = {}

    def budget(self, rooms):
        budget = TwitchBudget()
        for room in rooms:
            budget.set_role(room.name, privileged=self._is_mod)
        return budget

    def fits(self, text):
        return len(text) <= 500

    def count(self, room, text, now, *, private):
        if private:
            _within(self._whispers, now, (3, 1), (100, 60))
            return
        _within(self._chat, now, (100 if self._is_mod else 20, 30))
        said, at = self._last.get(room, ("", -inf))
        promise(self._is_mod or now - at >= 1, "two messages in a second")
        promise(text != said or now - at >= 30, f"a repeat, which Twitch drops: {text}")
        self._last[room] = text, now

    def reconnected(self):
        self._chat.clear()  # A bot that has just started does not know what it said before.
        self._last = {room: ("", at) for room, (_, at) in self._last.items()}


class Irc:
    traits = IRC

    def __init__(self):
        self._lines = deque(maxlen=20)

    def budget(self, _rooms):
        return IrcBudget(0.5, 4)

    def fits(self, text):
        return len(text.encode()) <= 400

    def count(self, _room, _text, now, *, private):
        _within(self._lines, now, (4, 1.99), (9, 11.99), (19, 31.99))

    def reconnected(self):
        self._lines.clear()


def _within(times, now, *limits):
    for most, span in limits:
        promise(len(times) < most or now - times[-most] >= span, f"over {most} in {span} s")
    times.append(now)


@dataclass
class Ban:
    until: float
    given: float = 0
    game: int = 0  # The bot's own only.
    gaps: int = 0  # The same: the room's count when it was given.
    clock_gained: float = 0  # The same: seconds by which its clock has been put forward since.
    known: bool = True  # A mod's only: whether the bot can have heard of it.
    in_a_gap: bool = False  # A mod's only: it was given while the bot was away.
    undeserved_since: float = inf


class Room:
    def __init__(self, name, service, world, channel):
        self.name = name
        self._channel = channel
        self.traits, self.fits = service.traits, service.fits
        self.up = False
        self.filtering = 0  # 1 refuses lively wording, and 2 everything.
        self.unheard = set()  # Players whom a chat mode shuts out.
        self.sending = None  # The outbox's message, for the auditor.
        self.bans, self.mods_bans = {}, {}
        self.gaps = 0
        self.twitch_bans = ModBans(report=None)  # Twitch's own way of telling what it may lift.
        self.blocked = {}  # Since when, by name.
        self._service = service
        self._world = world

    def go_down(self):
        self.up = False
        self.gaps += 1
        self.twitch_bans.missed_events()

    def seat(self, players, _aliases=None):
        promise(all(player.name for player in players), "a player came back without a name")

    know = seat

    def posted(self, lines):
        if self._channel.driver:
            self._channel.posted(lines)

    def why_unheard(self, person):
        return Reason("slow_mode") if person and person.id in self.unheard else None

    async def find(self, name):
        return await self._lag(people.person(name))

    async def probe(self):
        await self._lag()
        return Done() if self.up and not self._world.mishap("failed probes", 0.05) else Retry("?")

    def target(self, person):
        return person.id

    def silenced(self, player):
        now = self._world.now
        ours, theirs = self.bans.get(player), self.mods_bans.get(player)
        ours_holds = ours and (ours.until > now or not self.traits.timeouts_expire)
        return ours_holds or (theirs and theirs.until > now)

    async def say(self, text):
        is_plain = text.replace("\N{NO-BREAK SPACE}", " ").isprintable()
        promise(text[0] not in "/.!" and is_plain, f"unsafe: {text!r}")
        refused = self.filtering == 2 or (self.filtering and re.search(r"👉|\bann\b", text))
        self.check_names(text, "said")
        if self._channel.keeps_hands:
            check_no_secret(self._channel.context.match, text, "was told before it was final")
        return await self._lag(self._send(text, "blocked term" if refused else None, private=False))

    async def tell(self, person, text):
        refusal = "closed inbox" if person.id == "cy" else None
        return await self._lag(self._send(text, refusal, private=True))

    async def _lag(self, outcome=None):
        await asyncio.sleep(self._world.random.expovariate(8))
        return outcome

    def check_names(self, text, how):
        now, bans = self._world.now, self.mods_bans.items()
        hidden = [
            name for name, ban in bans if ban.known and ban.given + NEWS_TAKES < now < ban.until
        ]
        blocks = self._channel.context.state.blocks if self._channel.driver else ()
        hidden += [name for name in blocks if self.blocked.get(name, now) + NEWS_TAKES < now]
        for name in hidden:
            named = name in text and re.search(rf"\b{name}\b", speech.doomed_rule().sub("", text))
            promise(not named, f"a hidden name was {how}: {around(name, text)}")

    def _send(self, text, refusal, *, private):
        if not self.up:
            return Retry("not connected")
        promise(self.fits(text), f"too long: {text}")
        self._service.count(self.name, text, self._world.now, private=private)
        if self._world.mishap("failed sends", 0.01):
            return Retry("500")
        self._channel.auditor.note_game(self._channel.context)
        if refusal:
            self._world.tally["refused sends"] += 1
            self._channel.auditor.refused(self.sending)
            return Refused(refusal)
        self._channel.auditor.delivered(self.sending)
        return Retry("no answer") if self._world.mishap("failed sends", 0.005) else Done()

    async def time_out(self, target, seconds, _reason):
        if not self.up or self._world.mishap("failed timeouts", 0.05):
            return Retry("500")
        promise(target not in ("host", "mo") and 0 < seconds <= 3600, "a mod was timed out")
        self._replace_the_mods(target, "the bot put its timeout over a mod's")
        game = self._channel.context.state.timeouts[target].order.game
        if game == self._channel.context.number:
            ghosts.check_timeout(self._channel.context.match, target)
        with self.twitch_bans.timing_out(target):
            self.bans[target] = Ban(self._world.now + seconds, game=game, gaps=self.gaps)
        self._world.tally["timeouts given"] += 1
        return Retry("no answer") if self._world.mishap("failed timeouts", 0.02) else Done()

    async def lift(self, target):
        if not self.up or self._world.mishap("failed timeouts", 0.05):
            return Retry("500")
        if self.traits.timeouts_expire and not self.twitch_bans.may_lift(target):
            ours = self.bans.get(target)
            promise(not ours or ours.gaps < self.gaps, "a timeout was left, with no gap since")
            if ours:
                ours.game, ours.undeserved_since = None, inf  # No rewind will lift it now.
            self._world.tally["timeouts left to run out"] += 1
            return NOT_SURELY_OWN
        if self.traits.timeouts_expire:
            theirs = self.mods_bans.get(target)
            is_unseen = theirs and theirs.in_a_gap and theirs.until > self._world.now
            promise(not is_unseen, "the bot lifted a timeout that a mod gave in a gap")
            self._replace_the_mods(target, "the bot lifted a mod's timeout")
        self.bans.pop(target, None)
        return Done()

    def _replace_the_mods(self, target, complaint):
        theirs = self.mods_bans.get(target)
        promise(not (theirs and theirs.known and theirs.until > self._world.now), complaint)
        if self.traits.timeouts_expire:
            self.mods_bans.pop(target, None)
