"""The `entry` rule: who may join, or come late to a party.

A line of chat shows every group but followers. That `!join` is put aside while the platform is
asked, and all else goes on, except that the start waits a little for the answers.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from bot.channel.context import Context
from bot.channel.effects import CheckFollower, Execute, Output
from bot.channel.entry import seating
from bot.channel.part import Part
from bot.engine import commands as cmd
from bot.engine.commands import Command
from bot.engine.house_rules import Entry
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.engine.record import AnyRecord
from bot.engine.refusals import Refusal, TurnedAway

LONGEST_WAIT = 5.0  # Seconds by which a start is put off.


class Applicant(NamedTuple):
    person: Person
    game: int
    message: str
    command: Command = cmd.Join()  # Or a latecomer's choice,
    wait: Hashable = None  # which is for this volley alone.


class _HeldStart(NamedTuple):
    game: int
    by: Person | None
    was_paused: bool
    until: float


class Admission(Part):
    def __init__(self, is_looking_up: Callable[[], bool]) -> None:
        self._is_looking_up = is_looking_up  # A name that a mod typed, who may get a seat.
        self._applicants: dict[PlayerId, Applicant] = {}  # Until the platform has answered.
        self._unasked: list[PlayerId] = []
        self._held: _HeldStart | None = None

    def admits(
        self, context: Context, match: Match, applicant: Applicant, groups: tuple[Entry, ...]
    ) -> bool:
        """False if the platform must be asked first. Raises TurnedAway."""
        person, entry = applicant.person, match.rules.entry
        if entry in ("all", *groups) or person.mod or context.state.promise_to(person):
            return True
        may_sign_up = match.phase == "lobby" and person.id not in match.joined
        if not (may_sign_up or match.may_come_late(person.id)):
            return True  # They are in already, or the rules have a better reason to refuse.
        if entry != "followers":
            raise TurnedAway(entry)
        if person.id not in self._applicants:
            self._unasked.append(person.id)
            self.wake()
        self._applicants[person.id] = applicant
        return False

    def take_applicant(self, player: PlayerId) -> Applicant | None:
        self.wake()
        return self._applicants.pop(player, None)

    def check_start(self, context: Context, number: int, match: Match, by: Person | None) -> None:
        """Refuses a start that would leave somebody out, and gives it again when it would not."""
        now, held = context.now.steady, self._held
        if held is None or held.game != number:
            held = _HeldStart(number, by, bool(match.paused), now + LONGEST_WAIT)
        if match.phase == "lobby" and now < held.until and self._is_busy(context, number, match):
            self._held, self.due = held, min(self.due, held.until)
            raise Refusal("still_checking")
        self._held = None

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterable[Output]:
        if self._held:
            self.wake()
        return ()

    def keep_up(self, context: Context) -> Iterator[Output]:
        unasked, self._unasked = self._unasked, []
        yield from map(CheckFollower, unasked)
        held, match = self._held, context.match
        if held is None:
            return
        is_on = match and match.phase == "lobby" and held.game == context.number
        if not (match and is_on) or (match.paused and not held.was_paused):
            self._held = None
        elif context.now.steady >= held.until or not self._is_busy(context, held.game, match):
            yield Execute(cmd.Start(), held.by)
        else:
            self.due = held.until

    def _is_busy(self, context: Context, number: int, match: Match) -> bool:
        return (
            self._is_looking_up()
            or any(applicant.game == number for applicant in self._applicants.values())
            or bool(seating.to_sign_up(context.state, number, match))
        )
