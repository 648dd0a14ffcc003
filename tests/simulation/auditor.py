"""Watches one channel from outside, and fails as soon as a promise is broken."""

import re

from bot.engine.commands import Pause
from bot.engine.events import Restored, Revealed
from bot.engine.view import view
from bot.games.uno.model import CardDrawn, CardPlayed, Dealt, TurnedUp
from bot.outbox.packing import Priority
from bot.storage.game.reading import load
from bot.storage.game.verify import verify
from tests.simulation.promises import Broken, promise
from tests.simulation.speech import cards_in

RECAPS = ("status.back", "status.idle")
UNSAVED = ("pause.disk", "pause.cannot_save")
STOPS = ("game.stopped", "game.too_few", "auto.too_few", "rewind.still_stopped")
ENDINGS = ("game.won", "game.nobody_won", *STOPS)


class Auditor:
    def __init__(self, folder):
        self.moved = {}  # Files that are out of the bot's sight, by their paths.
        self._folder = folder
        self._games = {}  # Each game's number, by its first seal.
        self._announced = {}  # Game to record number to the record as it was told.
        self._recapped = {}  # Game to the last record that a recap covered.
        self._ended = {}  # Game to the record at which chat was told it was over.

    def durable(self, path):
        moved = self.moved[path].durable if path in self.moved else b""
        return max(self._folder.disk.durable(path), moved, key=len)

    def note_game(self, context):
        if context.match:
            self._games[_seal(context.match)] = context.number

    def knows_it_ended(self, context):
        return self._ended.get(context.number) == len(context.match.records)

    def delivered(self, message):
        for part in message.parts:
            renderer, line = part.source or (None, None)
            if renderer is None or renderer.match is None:
                continue
            if message.to:
                promise(
                    line.values.get("player", message.to.id) == message.to.id, "a hand went astray"
                )
            else:
                check_cards(renderer.match, part.text, "leaked")
                self._told(part.priority, renderer, line)
                if line.key in ENDINGS:
                    self._ended[self._games[_seal(renderer.match)]] = renderer.variety

    def refused(self, message):
        """What the platform refuses even in plain words, the bot cannot be blamed for."""
        for part in message.parts:
            if part.plain and part.source and part.source[0].match:
                self._told(part.priority, *part.source)

    def results_in(self, parts):
        """Each game that these tell of, with the last record that they tell."""
        renderers = (p.source[0] for p in parts if p.source and p.priority is Priority.RESULT)
        return {self._games[_seal(each.match)]: each.variety for each in renderers if each.match}

    def excuse(self, unsent, *, before):
        """What a dead bot had yet to say of a game is lost, if the next one was already open."""
        for game, n in self.results_in(unsent).items():
            if game < before:
                self._recapped[game] = n

    def _told(self, priority, renderer, line):
        game, record = (
            self._games[_seal(renderer.match)],
            renderer.match.records[renderer.variety - 1],
        )
        if line.key in RECAPS:
            self._recapped[game] = record.n
        is_trouble = record.command == Pause("fault") or line.key in UNSAVED
        if priority is Priority.RESULT and not is_trouble:
            lines = self.durable(self._folder.game(game)).count(b'"}\n')
            promise(
                lines >= record.n, f"game {game} #{record.n} was announced before it was synced"
            )
            self._announced.setdefault(game, {})[record.n] = record

    def compare_with_replay(self, context):
        live, replayed = context.match, load(self._folder.game(context.number), self._folder.disk)
        same = view(live, ()) == view(replayed, ()) and live.state == replayed.state
        promise(same, "the live game is not the fold of its log")

    def close_game(self, game):
        """Called once a game can no longer be rewound. Returns it."""
        path, disk = self._folder.game(game), self._folder.disk
        match, verdict = load(path, disk), verify(path, disk)
        promise(match.over, f"game {game} did not end")
        checks = verdict.fault is None and verdict.rules.passed == verdict.records
        promise(checks, f"game {game} does not verify: {verdict.fault}")
        announced = self._announced.pop(game, {})
        for n, record in announced.items():
            promise(match.records[n - 1 : n] == [record], f"game {game} lost or changed {record}")
        undos = (undo for record in announced.values() for undo in record.of(Restored))
        listed = {n for undo in undos for n in undo.moves}  # An undo names what it brings back.
        for n in match.board.moves():
            told = n in announced or n in listed or n <= self._recapped.get(game, 0)
            promise(told, f"game {game} #{n} stands, but chat never heard of it")
        return match


def _seal(match):
    return match.records[0].events[1].commitment


def check_cards(match, text, complaint):
    if not (match.rules.keeps_secrets and (named := cards_in(text))):
        return
    public = set()
    for event in (event for record in match.records for event in record.events):
        if isinstance(event, CardPlayed | TurnedUp):
            public.add(event.card)
        elif isinstance(event, CardDrawn | Dealt) and event.player in match.opened_hands:
            public.update(getattr(event, "cards", None) or [event.card])
    for name, card in named.items():
        if card not in public:
            raise Broken(f"{card} {complaint}: {around(name, text)}")


def check_no_secret(match, text, complaint):
    for event in (event for record in match.records for event in record.of(Revealed)):
        promise(event.secret not in text, f"a dice secret {complaint}")


def around(word, text):
    """Enough to place it, since a replay is long."""
    found = re.search(rf"\b{re.escape(word)}\b", text)
    return text[max(0, found.start() - 250) : found.end() + 250] if found else text
