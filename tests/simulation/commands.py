"""Mods' commands for a channel, held against what its log is certain to keep.

The log is read as plain JSON, and folded here. Each command comes from a mod of its own, so that
any record or answer can be traced to it.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from bot.platforms.protocol import Person
from bot.runtime.invites import Invite
from tests.simulation.promises import promise

WRITES = {
    "night start": "NightStarted",
    "night end": "NightEnded",
    "auto off": "AutoStopped",
    "auto": "AutoStarted",
    "block": "Blocked",
    "unblock": "Unblocked",
    "seat": "SeatPromised",
    "replay": "Replayed",
    "points": "PointsGiven",
    "unrank": "Unranked",
    "rank": "Ranked",
}
ONLY_BY_A_MOD = "NightStarted", "NightEnded", "AutoStarted", "Unblocked", "Replayed"
ONLY_BY_A_MOD += "PointsGiven", "Unranked", "Ranked"
TOLD_AS_DONE = {
    "night.started": "NightStarted",
    "auto.on": "AutoStarted",
    "blocking.blocked": "Blocked",
    "blocking.unblocked": "Unblocked",
    "seating.": "SeatPromised",
    "replay.": "Replayed",
    "by_hand.gave": "PointsGiven",
    "by_hand.took": "PointsGiven",
    "by_hand.unranked": "Unranked",
    "by_hand.ranked": "Ranked",
}
FINALES = "night.over", "night.no_champion"


@dataclass
class Command:
    text: str
    writes: str
    is_saved: bool = False
    is_told: bool = False
    is_refused: bool = False


class Night(NamedTuple):
    after: int
    end: dict | None = None
    barred: frozenset = frozenset()  # At its end.
    by_hand: tuple = ()

    def has(self, game):
        return self.after < game and not (self.end and game > self.end["through"])


class Commands:
    def __init__(self, read_durable):
        self._read_durable = read_durable
        self._by_mod = {}
        self._owed = []  # Each says whether a ban or a block that this bot has heard is saved.
        self._start_over()

    def _start_over(self):
        self._bytes = b""
        self.nights, self.has_auto, self.blocks = [], False, {}
        self.banned, self._bans, self._gave = set(), Counter(), set()
        self.by_hand, self.unranked = [], set()
        self.tries = defaultdict(list)  # By game.
        self.unasked = 0  # Events that are by nobody, and about nobody.

    def mod_for(self, text, *, has_a_link):
        name = f"mod{len(self._by_mod)}"
        mod = Invite(name).person if has_a_link else Person(name, name, name, mod=True)
        writes = next(kind for verb, kind in WRITES.items() if text.startswith(f"!rr {verb}"))
        self._by_mod[mod.id] = Command(text, writes)
        return mod

    def ban_heard(self, player):
        self.read()
        before = self._bans[player]
        self._owed.append(lambda: self._bans[player] > before or player in self.banned)

    def pardon_heard(self):
        """A second ban writes nothing, so once the first is lifted the log no longer shows it."""
        self.read()
        self._owed = [is_saved for is_saved in self._owed if not is_saved()]

    def answered(self, mod, why_not):
        command = self._by_mod[mod]
        command.is_refused = bool(why_not)
        self.read()
        if command.writes == "Blocked" and not why_not:  # It holds already.
            self._owed.append(lambda: command.is_saved)
        elif not why_not:
            promise(command.is_saved, f"{mod} was answered before it was saved as theirs")
        promise(not (why_not and command.is_saved), f"{mod} was refused, but it counts")

    def posted(self, lines, state):
        """On their way to chat."""
        mod = next((each.values["quote"].player for each in lines if each.key == "word.reply"), "")
        for key in (line.key for line in lines):
            if mod in self._by_mod and key.startswith("refusal."):
                self.answered(mod, key)
            elif mod in self._by_mod and key == "pause.unsaved":
                self.answered(mod, "")
            elif key in FINALES:
                self.compare(state)
            for kind in (kind for start, kind in TOLD_AS_DONE.items() if key.startswith(start)):
                self._told(kind, [self._by_mod[mod]] if mod else self._by_mod.values())

    def _told(self, kind, commands):
        self.read()
        saved = (each for each in commands if each.is_saved and each.writes == kind)
        command = next((each for each in saved if not each.is_told), None)
        promise(command, f"chat was told of {kind} before it was saved as a mod's")
        command.is_told = True

    def compare(self, state):
        """Only a block, and an end of auto play that no mod asked for, may be ahead of the log."""
        self.read()
        nights = [(each.start.after, each.end and each.end.through) for each in state.nights]
        promise(
            nights == [(each.after, each.end and each.end["through"]) for each in self.nights]
            and (self.has_auto or not state.auto)
            and self.blocks.keys() <= state.blocks.keys()
            and (len(self.by_hand), self.unranked) == (len(state.by_hand), state.unranked),
            "the channel has changed in a way that is not saved",
        )

    def is_final(self, game):
        self.read()
        return any(night.end and game <= night.end["through"] for night in self.nights)

    def bot_ended(self, *, had_room_to_save):
        self.read()
        owed, self._owed = self._owed, []
        is_kept = not had_room_to_save or all(is_saved() for is_saved in owed)
        promise(is_kept, "a ban or a block was lost in a clean stop")
        for command in self._by_mod.values():
            command.is_told |= command.is_saved

    def read(self):
        data = self._read_durable()
        if not data.startswith(self._bytes):
            self._start_over()
        *lines, torn = data[len(self._bytes) :].split(b"\n")
        self._bytes = data[: len(data) - len(torn)]
        for record in map(json.loads, lines):
            for event in record["events"]:
                self._check_author(event, record.get("by", {}).get("id"))
                self._apply(event)
                self.unasked += "by" not in record and "player" not in event

    def _check_author(self, event, mod):
        command, kind = self._by_mod.get(mod), event["type"]
        if command and command.writes == kind:
            if kind == "PointsGiven":
                is_as_typed = command.text.startswith(
                    f"!rr points {event['player']} {event['points']:+} "
                )
                promise(is_as_typed and mod not in self._gave, f"{mod} did not give {event}")
                self._gave.add(mod)
            command.is_saved = True
            promise(not command.is_refused, f"{mod} was refused, but it counts")
        else:
            is_the_bots = kind not in ONLY_BY_A_MOD or (event.get("why") == "idle" and not mod)
            promise(is_the_bots, f"{kind} has the wrong author: {mod}")

    def _apply(self, event):
        player = event.get("player")
        match event["type"]:
            case "NightStarted":
                self.nights.append(Night(event["after"]))
            case "NightEnded":
                barred = frozenset(self.banned.union(self.unranked, *self.blocks.values()))
                self.nights[-1] = self.nights[-1]._replace(end=event, barred=barred)
            case "PointsGiven":
                self.by_hand.append(event)
                if self.nights and not (night := self.nights[-1]).end:
                    self.nights[-1] = night._replace(by_hand=(*night.by_hand, event))
            case "Unranked":
                self.unranked.add(player)
            case "Ranked":
                self.unranked.discard(event["name"])
            case "Tried":
                self.tries[event["game"]].append(event)
            case "AutoStarted" | "AutoStopped" as kind:
                self.has_auto = kind == "AutoStarted"
            case "Blocked":
                self.blocks.setdefault(event["name"], set()).add(player)
            case "Unblocked":
                self.blocks.pop(event["name"], None)
            case "Banned" | "Unbanned" as kind:
                self._bans[player] += kind == "Banned"
                is_for_good = kind == "Banned" and "until" not in event
                self.banned = self.banned | {player} if is_for_good else self.banned - {player}
