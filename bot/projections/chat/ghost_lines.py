"""What is said of a party's ghosts."""

from collections.abc import Iterator, Sequence

from bot.engine.events import GhostLeft, GhostReturned, RunsCounted
from bot.engine.lines import Few, Line, Name, Pinged, Spelt, Whole
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.record import AnyRecord
from bot.engine.rules import ghosts

NOTABLE_RUN = 3  # The end of a shorter one is no news.
LEADERS_ROOM = 48  # Bytes.


def after_a_volley(match: Match, record: AnyRecord) -> Iterator[Line]:
    ended = [(before, ghost) for ghost, before, run in _runs(record) if not run]
    if ended and (longest := max(ended))[0] >= NOTABLE_RUN:
        yield Line("ghost.run_ended", player=longest[1], run=longest[0])
    if match.haunted:
        yield from leaders(match)
    elif back := record.of(GhostReturned):
        yield from returned(back[0])
    else:
        yield Line("ghost.nobody_returned")


def leaders(match: Match) -> Iterator[Line]:
    run, tied = ghosts.best(match)
    if len(tied) == 1:
        yield Line("ghost.leader", player=tied[0], run=run)
    elif tied:
        yield Line("ghost.leaders", players=Few(tied, LEADERS_ROOM), run=run)


def returned(event: GhostReturned) -> Iterator[Line]:
    yield Line("ghost.returned", player=event.player, run=event.run)
    if event.tied > 1:
        yield Line("ghost.drawn", count=event.tied)


def ghosts_again(match: Match, void: Sequence[AnyRecord]) -> Iterator[Line]:
    """Those who had returned or left in these records."""
    were_not = [event.player for record in void for event in record.of(GhostReturned)]
    were_not += [event.player for record in void for event in record.of(GhostLeft)]
    if again := Few(each for each in dict.fromkeys(were_not) if match.is_ghost(each)):
        yield Line("ghost.again", players=again)


def their_runs(match: Match, people: Sequence[Name]) -> Line:
    def run_of(name: Name) -> Line:
        run, who = match.board.runs.get(name.player, 0), Pinged([name])
        if choice := match.board.choices.get(name.player):
            return Line("ghost.run_and_noted", people=who, run=run, command=Spelt(choice.move))
        return Line("ghost.run", people=who, run=run)

    return Line("ghost.runs", runs=Whole(map(run_of, people)), run=ghosts.best(match)[0])


def explain(record: AnyRecord, player: PlayerId) -> Iterator[Line]:
    for ghost, before, run in _runs(record):
        if ghost == player:
            yield Line("why.run", before=before, run=run)
    for event in record.of(GhostReturned):
        if event.player == player:
            yield from returned(event)


def _runs(record: AnyRecord) -> Iterator[tuple[PlayerId, int, int]]:
    for counted in record.of(RunsCounted):
        yield from zip(counted.players, counted.before, counted.runs, strict=True)
