"""What is said back to one person: an answer, a reason or a confirmation, within limits."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from bot.channel import posts
from bot.channel.context import Context
from bot.channel.decider import Asked, Declined
from bot.channel.effects import Effect, Output, Post, Steps, Task
from bot.channel.inputs import Input
from bot.channel.part import Part
from bot.channel.replies import looking_back
from bot.channel.replies.group_answers import GroupAnswers, Kind
from bot.channel.replies.reply_limit import ReplyLimit
from bot.channel.room_events import Undelivered
from bot.channel.tasks import ask_index
from bot.channel.turns.turn_clock import TurnClock
from bot.chat import queries
from bot.chat.dice_text import check_dice, read_dice
from bot.chat.queries import StatsQuery
from bot.engine import events as ev
from bot.engine.dice import Dice
from bot.engine.lines import Line, Options
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.engine.record import AnyRecord
from bot.engine.refusals import (
    Ambiguous,
    BadPick,
    Refusal,
    SecretRefusal,
    TooLate,
    TurnedAway,
    WrongMove,
)
from bot.outbox.feedback import WhisperFailed
from bot.projections.chat import help_lines, narration, prompts, standings_lines

MOST_DICE_SHOWN = 12

_UNANSWERED = ("spectator", "unchanged", "mods_only")


class Replies(Part):
    takes = WhisperFailed, Undelivered

    def __init__(self, clock: TurnClock, group_answers: GroupAnswers, dice: Dice) -> None:
        self._group_answers = group_answers
        self._limit = ReplyLimit()
        self._wait: Hashable = None  # The limit is new with each.
        self._records_limit = ReplyLimit()  # A further one, which outlasts a move, as records do.
        self._clock = clock
        self._dice = dice
        self._last_roll: dict[PlayerId, float] = {}
        self._counting: set[Hashable] = set()  # Who is waiting for the index, and for what.

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterator[Effect]:
        """Confirm what is not announced."""
        if (wait := (context.number, match.waiting.key)) != self._wait:
            self._wait = wait
            self._limit.renew()
        if match.over or record.rewinds or record.n == 1:
            self._records_limit.renew()
        if (person := record.by) is None:
            return
        match record.events:
            case (ev.LobbyChoice() as choice, *_) if confirm := match.game.narration.confirm_choice:
                yield from self._confirm(context, person, confirm(choice))
            case (ev.Withdrew(), *_):
                yield from self._confirm(context, person, Line("signups.withdrew"))
            case (ev.HandOpened(), *_) if match.state:
                yield from self._show_hand(context, match, person)

    def decline(self, context: Context, declined: Declined) -> Iterator[Effect]:
        person, refusal, match = declined.person, declined.refusal, context.match
        awaited = _is_awaited(context, person)
        if passes_in_silence(context, declined):
            return
        if kind := _group_for(match, refusal):
            self._group_answers.add(person, kind, refusal.reason)
            return
        if refusal.reason == "already_in" and match and match.haunted:
            self._group_answers.add(person, Kind.STILL_IN)
            return
        if _is_hushed(context, person):
            return
        # Late joiners share one answer. A player who is awaited gets one for each thing they try.
        asker = None if refusal.reason == "next_game" else person.id
        topic = refusal.reason, asker, declined.attempt if awaited else None
        is_late = isinstance(refusal, TooLate)
        if not (
            isinstance(refusal, Ambiguous) or self._allows(context, person, topic, was_up=is_late)
        ):
            return
        lines = posts.addressed(person, narration.why_not(refusal))
        if match and awaited and isinstance(refusal, WrongMove):
            lines.append(Line("turn.hint", options=Options(prompts.options(match, person.id))))
        if match and isinstance(refusal, SecretRefusal) and person.id in match.private_hands:
            yield posts.private_answer(context, person, lines)
        elif is_late:  # It stays true, and they may be out for it.
            yield posts.answer(context, lines, urgent=True)
        else:
            yield _answer(context, person, lines, until_next_move=not person.mod)

    def answer(self, context: Context, asked: Asked) -> Iterator[Output]:
        person, query = asked
        if isinstance(query, queries.RollDice):
            yield from self._roll(context, person, query)
        elif isinstance(query, queries.ShowHand) and context.match:
            yield from self._show_hand(context, context.match, person)
        elif isinstance(query, queries.LookBack) and context.match:
            if self._allows(context, person, query):
                yield _look_back(context, person, query)
        elif isinstance(query, queries.ShowStatus) and _is_one_of_a_crowd(context, person):
            self._group_answers.add(person, Kind.STILL_IN)
        elif self._allows(context, person, query):
            if not isinstance(query, StatsQuery):
                yield _answer(context, person, self._lines(context, asked))
            elif (person.id, type(query)) not in self._counting:
                yield Task(self._count(context, person, query))

    def take(self, context: Context, item: Input) -> Iterator[Effect]:
        assert isinstance(item, WhisperFailed | Undelivered)
        match, player = context.match, item.person_id
        if (
            match
            and not match.over
            and player in match.private_hands
            and match.is_in(player)
            and self._allows(context, match.people[player], (player, "unreachable"))
        ):
            yield posts.answer(context, [Line("hand.unreachable", player=player)], urgent=True)

    def _count(self, context: Context, person: Person, query: StatsQuery) -> Steps[None]:
        self._counting.add(asking := (person.id, type(query)))
        try:
            lines = yield from answer_from_index(context, person, query)
        except Refusal as refusal:
            lines = posts.addressed(person, narration.why_not(refusal))
        self._counting.remove(asking)
        yield _answer(context, person, lines)

    def _lines(self, context: Context, asked: Asked) -> Iterable[Line]:
        match = context.match
        match asked.query:
            case queries.ShowRules(opening):
                return prompts.rules(match, opening)
            case queries.ShowHelp():
                vocabulary = context.settings.theme.vocabulary
                return posts.addressed(
                    asked.person, *help_lines.for_person(match, asked.person, vocabulary)
                )
            case queries.ShowCommands():
                for_mods = [Line("status.unknown_for_mods")] if asked.person.mod else []
                return posts.addressed(asked.person, Line("status.unknown"), *for_mods)
        lines = [Line("status.unreadable")] if context.unreadable else []
        lines += prompts.status(match)
        if match and not match.paused:
            lines += prompts.prompt(match, round(self._clock.left(context.now.steady)))
        return lines

    def _show_hand(self, context: Context, match: Match, person: Person) -> Iterator[Effect]:
        lines = prompts.hand(match, person.id)
        if person.id in match.private_hands:
            if self._allows(context, person, None, private=True):  # No topic: whispers vanish.
                yield posts.hand(context, person, lines, urgent=_is_awaited(context, person))
        elif self._allows(context, person, (person.id, "hand")):
            yield _answer(context, person, lines)

    def _confirm(self, context: Context, person: Person, line: Line) -> Iterator[Effect]:
        if not _is_hushed(context, person) and self._allows(context, person, (person.id, line.key)):
            yield _answer(context, person, posts.addressed(person, line), until_next_move=True)

    def _roll(self, context: Context, person: Person, query: queries.RollDice) -> Iterator[Effect]:
        """A `!roll` that names no dice may be meant for another bot, or for a game just ended."""
        try:
            if not (context.settings.dice and (dice := read_dice(query.text))):
                return
            check_dice(*dice)
        except Refusal as refusal:
            yield from self.decline(context, Declined(person, refusal, query))
            return
        now, cooldown = context.now.steady, context.settings.dice_cooldown
        self._last_roll = {who: at for who, at in self._last_roll.items() if now - at < cooldown}
        if person.id in self._last_roll or not self._allows(context, person, None):
            return
        self._last_roll[person.id] = now
        count, sides = dice
        values = [self._dice.roll(sides) for _ in range(count)]
        key = "dice.rolled_several" if 1 < count <= MOST_DICE_SHOWN else "dice.rolled"
        rolled = Line(
            key,
            dice=Line("typed.dice.roll", count=count, sides=sides),
            total=sum(values),
            values=values,
        )
        yield _answer(context, person, posts.addressed(person, rolled))

    def _allows(
        self,
        context: Context,
        person: Person,
        topic: Hashable,
        *,
        private: bool = False,
        was_up: bool = False,
    ) -> bool:
        now = context.now.steady
        # Being on turn earns no more of these, since in a volley everybody is.
        if isinstance(topic, StatsQuery) and not self._records_limit.allows(
            person, topic, now, on_turn=False, private=False
        ):
            return False
        on_turn = was_up or _is_awaited(context, person)
        return self._limit.allows(person, topic, now, on_turn=on_turn, private=private)


def answer_from_index(context: Context, person: Person, query: StatsQuery) -> Steps[list[Line]]:
    """May refuse."""
    lines = yield from ask_index(context, partial(standings_lines.answer, query, person))
    if isinstance(query, queries.ShowOdds) and context.match:
        lines += looking_back.proof(context, last=query.last)
    return lines


def _group_for(match: Match | None, refusal: Refusal) -> Kind | None:
    """For what a whole crowd may be told at once."""
    if isinstance(refusal, TurnedAway):
        return Kind.TURNED_AWAY
    if isinstance(refusal, BadPick):
        return Kind.BAD_PICK
    if refusal.reason == "late_choice":
        return Kind.LATE_CHOICE
    return Kind.WRONG_CHOICE if match and match.volley and isinstance(refusal, WrongMove) else None


def passes_in_silence(context: Context, declined: Declined) -> bool:
    reason = declined.refusal.reason
    return (
        not _is_awaited(context, declined.person) if reason == "crossed" else reason in _UNANSWERED
    )


def _look_back(context: Context, person: Person, query: queries.LookBack) -> Effect:
    renderer = context.renderer()
    try:
        game = looking_back.game_for(context, last=query.last)
        renderer = context.audience().renderer(game.match)
        lines = [*looking_back.answer(context, game, query)]
    except Refusal as refusal:
        lines = posts.addressed(person, narration.why_not(refusal))
    return replace(_answer(context, person, lines), renderer=renderer)


def _is_hushed(context: Context, person: Person) -> bool:
    """In a quiet sign-up, a viewer is answered only if they ask a question."""
    in_lobby = context.match is not None and context.match.phase == "lobby"
    return in_lobby and context.settings.quiet and not person.mod


def _is_one_of_a_crowd(context: Context, person: Person) -> bool:
    """In or out. While the game is paused, they need to hear that instead."""
    match = context.match
    return bool(match and match.crowded and not match.paused and person.id in match.players)


def _is_awaited(context: Context, person: Person) -> bool:
    return context.match is not None and person.id in context.match.awaited


def is_urgent(context: Context, asker: Person) -> bool:
    return asker.mod or _is_awaited(context, asker)


def _answer(
    context: Context, person: Person, lines: Iterable[Line], *, until_next_move: bool = False
) -> Post:
    urgent = is_urgent(context, person)
    return posts.answer(context, lines, urgent=urgent, until_next_move=until_next_move)
