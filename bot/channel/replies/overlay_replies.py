"""Replies where the bot only listens. They stand on the overlay for as long as they are true.

A question about the game is answered afresh as the game goes on. Any other reply is tied to the
facts that it rests on, and goes when they change.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial

from bot.channel.context import Context
from bot.channel.decider import Asked, Declined
from bot.channel.effects import Effect, Output, Post, Steps, Task
from bot.channel.replies import looking_back
from bot.channel.replies.answers import Replies, answer_from_index, is_urgent, passes_in_silence
from bot.channel.replies.group_answers import GroupAnswers
from bot.channel.replies.reply_place import Reply, ReplyPlace, Say
from bot.channel.tasks import what_is_counted
from bot.channel.turns.turn_clock import TurnClock
from bot.chat import queries
from bot.engine.dice import Dice
from bot.engine.lines import Line, Name, Options, Spelt, Text
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.record import AnyRecord
from bot.engine.refusals import BadPick, Refusal, TurnedAway
from bot.engine.rules import volleys
from bot.engine.view import moves
from bot.projections.chat import help_lines, narration, prompts

Facts = Callable[[Context], Hashable]

_PERSONAL = queries.ShowStatus, queries.ShowHelp, queries.ShowCommands
_NOT_HERE = "word.reply", "signups.stakes"  # A game may have been opened with a login.

# Refusals that no move and no sign-up can make false. So is any that says how to type a command.
_OUTLAST_A_MOVE = {
    *("next_game", "already_in", "not_started", "already_started", "game_on", "removed"),
    *("paused", "already_paused", "not_paused", "too_late", "crossed", "needs_login"),
    "late_for_a_mod",
    *("bad_dice", "bad_rule", "unknown_rule", "needs_rr", "one_name", "night_game_on"),
}


def _stage(context: Context) -> Hashable:
    match = context.match
    return match and (context.number, match.phase, match.paused, match.rewinds)


# What chat is told that the picture does not show, by a line's key or its section.
_NEWS: dict[str, Facts] = {
    **dict.fromkeys(["auto.on", "auto.off", "auto.gap", "auto.failed"], lambda c: c.state.auto),
    **dict.fromkeys(["dice.rolled", "dice.rolled_several"], lambda _: None),
    **dict.fromkeys(["night.started", "night.no_champion"], lambda c: c.state.night),
    **dict.fromkeys(["pause.disk", "pause.cannot_save", "pause.abandoned"], lambda c: c.head),
    **dict.fromkeys(["seating", "signups.planned"], _stage),
    "by_hand": what_is_counted,
    "titles": _stage,
    "blocking": lambda c: len(c.state.blocks),
}


class OverlayReplies(Replies):
    def __init__(self, clock: TurnClock, group_answers: GroupAnswers, dice: Dice) -> None:
        super().__init__(clock, group_answers, dice)
        self.refusals, self.answers = ReplyPlace(), ReplyPlace()

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterator[Effect]:
        if record.by:
            self.refusals.drop(record.by.id)
        self.wake()
        return super().follow(context, match, record)

    def keep_up(self, context: Context) -> Iterable[Output]:
        self.due = min(self.refusals.advance(context), self.answers.advance(context))
        return ()

    def decline(self, context: Context, declined: Declined) -> Iterator[Effect]:
        person, refusal = declined.person, declined.refusal
        if not passes_in_silence(context, declined):
            lines = [_why_not(refusal)]
            if (match := context.match) and refusal.reason == "not_understood":
                verbs = moves(match, person.id, match.private_hands)
                lines.append(Line("turn.hint", options=Options(map(Spelt, verbs))))
            say = _while(partial(_grounds, person, refusal), context, lines)
            reply = _reply(context, person, say, addressed=True)
            reply.on_turn = context.match is not None and context.match.turn == person.id
            self._add(context, self.refusals, reply)
        yield from ()

    def answer(self, context: Context, asked: Asked) -> Iterator[Output]:
        person, query = asked
        if isinstance(query, queries.RollDice):
            yield from super().answer(context, asked)
        elif not isinstance(query, queries.StatsQuery):
            is_personal = isinstance(query, _PERSONAL)
            reply = _reply(context, person, partial(self._now, asked), addressed=is_personal)
            self._add(context, self.answers, reply)
        elif self._allows(context, person, None):  # Each is work for the index.
            yield Task(self._count(context, person, query))

    def overhear(self, context: Context, post: Post) -> None:
        lines, to = post.lines, None
        if lines and lines[0].key == "word.reply":
            lines, to = lines[1:], lines[0].values["quote"]
        key = lines[0].key if lines else ""
        if facts := _NEWS.get(key) or _NEWS.get(key.partition(".")[0]):
            assert to is None or isinstance(to, Name)
            say, urgent = _while(facts, context, post.lines), post.template.priority.urgent
            self._add(context, self.answers, Reply(to, say, addressed=False, urgent=urgent))

    def _count(self, context: Context, person: Person, query: queries.StatsQuery) -> Steps[None]:
        lines: list[Line] = []
        say = _while(what_is_counted, context, lines)  # As things are before the count.
        try:
            lines += yield from answer_from_index(context, person, query)
        except Refusal as refusal:
            yield from self.decline(context, Declined(person, refusal, query))
        else:
            self._add(context, self.answers, _reply(context, person, say, addressed=False))

    def _add(self, context: Context, place: ReplyPlace, reply: Reply) -> None:
        place.add(context, reply)
        self.wake()

    def _now(self, asked: Asked, context: Context) -> list[Line]:
        match, (person, query) = context.match, asked
        match query:
            case queries.ShowStatus() if match and not match.over:
                return [_where_they_stand(context, match, person)]
            case queries.ShowHand() if match and match.phase == "playing":
                if person.id in match.private_hands:
                    return [Line("hand.no_login", player=person.id)]
                return prompts.hand(match, person.id) if match.is_in(person.id) else []
            case queries.ShowHand():
                return []
            case queries.LookBack():
                return _look_back(context, query)
        return [line for line in self._lines(context, asked) if line.key not in _NOT_HERE]


def _reply(context: Context, person: Person, say: Say, *, addressed: bool) -> Reply:
    return Reply(Name(person.id, person.name), say, addressed, is_urgent(context, person))


def _while(facts: Facts, context: Context, lines: Sequence[Line]) -> Say:
    then = facts(context)
    return lambda later: lines if facts(later) == then else ()


def _grounds(person: Person, refusal: Refusal, context: Context) -> Hashable:
    """Unless a refusal is known to outlast a move, it is taken not to."""
    match, state = context.match, context.state
    channel = _stage(context), state.auto, state.night, len(state.blocks), len(state.unranks)
    if match is None or refusal.reason.endswith("_what"):
        return channel
    if isinstance(refusal, BadPick):
        return channel, match.may_back(person.id)
    if refusal.reason == "not_your_turn":
        return channel, match.turn
    if isinstance(refusal, TurnedAway) or refusal.reason in _OUTLAST_A_MOVE:
        is_still_up = refusal.reason == "crossed" and match.turn
        return channel, match.plays(person.id), match.haunted, is_still_up
    return channel, match.waiting.key, match.left


def _why_not(refusal: Refusal) -> Line:
    if isinstance(refusal, TurnedAway | BadPick):
        section = "backing" if isinstance(refusal, BadPick) else "turned_away"
        return Line(f"{section}.{refusal.reason}", people=Text())
    return narration.why_not(refusal)


def _where_they_stand(context: Context, match: Match, person: Person) -> Line:
    """All else that `!rr` tells chat is in the picture. A crowd's are short, so many fit."""
    if not (match.crowded and match.plays(person.id)):
        return next(help_lines.for_person(match, person, context.settings.theme.vocabulary))
    run, choice = match.board.runs.get(person.id, 0), match.board.choices.get(person.id)
    if match.is_ghost(person.id):
        standing = Line("you.ghost", run=run)
    elif match.volley:
        holding = volleys.rules_of(match).holding(match.state, person.id)
        standing = Line("you.holding", holding=Line(holding))
    else:
        standing = Line("you.in")
    return Line("you.chose", standing=standing, command=Spelt(choice.move)) if choice else standing


def _look_back(context: Context, query: queries.LookBack) -> list[Line]:
    """The seal and the secret go with the log, since a video is no place for them unasked."""
    match = context.match
    try:
        game = looking_back.game_for(context, last=query.last)
        match = game.match
        lines = [*looking_back.answer(context, game, query)]
        if query == queries.ShowLog():
            return [*lines, *looking_back.proof(context, last=False)]
    except Refusal as refusal:
        lines = [narration.why_not(refusal)]
    told = context.audience().renderer(match).render_all(lines)  # It may have other players.
    return [Line("log.of_another_game", told=Text(told))]
