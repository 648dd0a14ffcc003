"""Answers the questions that change nothing: `!rr`, its rules, log and stats, and plain dice."""

from collections.abc import Iterable
from random import Random

from bot.archive import stats
from bot.archive.series import Series
from bot.chat import prompts
from bot.chat.dice_text import check_dice, read_dice
from bot.chat.lines import Line
from bot.chat.names import bare_name
from bot.chat.parser import Typed
from bot.games.catalog import GAMES
from bot.table.crier import Crier, to
from bot.table.room import Person
from bot.table.scorer import Scorer
from bot.table.settings import Clock, TableSettings
from bot.table.turn_clock import TurnClock

QUESTIONS = ("rr", "rules", "log", "audit", "stats", "top")
LEADERS = 5
MOST_DICE_SHOWN = 12


class Desk:
    def __init__(
        self,
        series: Series,
        crier: Crier,
        turn_clock: TurnClock,
        settings: TableSettings,
        clock: Clock,
        random: Random,
    ) -> None:
        self.scorer = Scorer(series)
        self._series = series
        self._crier = crier
        self._turn_clock = turn_clock
        self._settings = settings
        self._clock = clock
        self._random = random
        self._last_roll: dict[str, float] = {}
        self._waiting: dict[str, tuple[Person, Typed]] = {}  # For the stats to be counted.

    def answer(self, person: Person, typed: Typed) -> None:
        """Everyone reads an answer, so the same question is the same topic whoever asks."""
        whose = typed.rest.casefold() or person.id
        topic = (typed.verb, whose) if typed.verb == "stats" else typed.verb
        if not self._crier.may_answer(person, (topic, self._game_named(typed), typed.rest != "")):
            return
        if typed.verb in ("stats", "top") and self.scorer.tallies() is None:
            self._waiting[f"{person.id} {typed.verb}"] = person, typed
        else:
            self._crier.answer(person, self._reply(person, typed))

    def roll(self, person: Person, text: str) -> None:
        """A `!roll` that names no dice may be meant for another bot, or for a game just ended."""
        dice = read_dice(text) if self._settings.dice else None
        if dice is None:
            return
        check_dice(*dice)
        now, cooldown = self._clock.now(), self._settings.dice_cooldown
        self._last_roll = {who: at for who, at in self._last_roll.items() if now - at < cooldown}
        if person.id in self._last_roll or not self._crier.may_answer(person, None):
            return
        self._last_roll[person.id] = now
        count, sides = dice
        values = [self._random.randint(1, sides) for _ in range(count)]
        key = "dice.rolled_several" if 1 < count <= MOST_DICE_SHOWN else "dice.rolled"
        rolled = Line(key, dice=f"{count}d{sides}", total=sum(values), values=values)
        self._crier.answer(person, to(person, rolled))

    def answer_the_waiting(self) -> None:
        if self.scorer.tallies() is not None:
            waiting, self._waiting = self._waiting, {}
            for person, typed in waiting.values():
                self._crier.answer(person, self._reply(person, typed))

    def _reply(self, person: Person, typed: Typed) -> Iterable[Line]:
        match, game = self._series.match, self._game_named(typed)
        if typed.verb == "rules":
            return prompts.rules(match, game or (match.game.name if match else next(iter(GAMES))))
        if typed.verb == "top":
            return [_top(self.scorer.tallies(game or stats.ALL) or {})]
        if typed.verb == "stats":
            return [_stats(self.scorer.tallies(game or stats.ALL) or {}, person, typed)]
        if typed.verb == "rr":
            return to(person, Line("status.unknown")) if _has_words(typed) else self._status()
        if match is None:
            return prompts.status(None)
        return [prompts.log(match) if typed.verb == "log" else prompts.audit(match)]

    def _status(self) -> list[Line]:
        match = self._series.match
        lines = [*prompts.status(match)]
        if self._series.unreadable:
            lines.insert(0, Line("status.unreadable"))
        if match and match.turn and not match.paused:
            lines += prompts.prompt(match, round(self._turn_clock.left(self._clock.now())))
        return lines

    @staticmethod
    def _game_named(typed: Typed) -> str | None:
        return next((game for game in map(bare_name, typed.words) if game in GAMES), None)


def _has_words(typed: Typed) -> bool:
    return any(map(str.isalnum, typed.rest)) and bare_name(typed.rest) not in ("status", "again")


def _top(tallies: stats.Tallies) -> Line:
    places = [
        Line("stats.place", rank=rank, quote=tally.name, wins=tally.wins, games=tally.games)
        for rank, tally in enumerate(stats.leaders(tallies, LEADERS), 1)
    ]
    return Line("stats.top", places=places) if places else Line("stats.empty")


def _stats(tallies: stats.Tallies, person: Person, typed: Typed) -> Line:
    name = next((name for name in map(bare_name, typed.words) if name and name not in GAMES), None)
    tally = stats.named(tallies, name) if name else tallies.get(person.id)
    if tally is None:
        return Line("stats.none")
    return Line(
        "stats.player",
        quote=tally.name,
        games=tally.games,
        wins=tally.wins,
        survived=tally.pulls_survived,
        steals=tally.steals,
        streak=tally.streak,
        best=tally.best_streak,
        luck=f"{tally.luck:+z.1f}",
        guesses=tally.right_guesses,
    )
