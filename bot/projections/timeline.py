"""A whole game as frames, for replays. Slow: keep it off the event loop."""

from collections.abc import Collection

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine import volleys
from bot.engine.commands import Back, Join, Leave, LobbyCommand, Rename
from bot.engine.events import Pulled, ScrewUp
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.record import AnyRecord
from bot.engine.rewinds import void_moves
from bot.projections import narration
from bot.projections.frames import Data, FrameBuilder, has_moment
from bot.projections.hidden_names import HiddenNames
from bot.projections.transcript import retold

STILL_SECONDS = 2.0  # How long a replay stays on a frame, besides the time for acting it out.
ACT_SECONDS = 2.4
ENDING_SECONDS = 6.0


def timeline(
    whole: Match,
    theme: Theme,
    hidden: HiddenNames,
    start: int = 1,
    private: Collection[PlayerId] = (),
) -> list[Data]:
    """A step for each record from `start`, but one for a run of sign-ups, backs or choices."""
    records, private, void = whole.records, private or whole.private_hands, void_moves(whole)
    match, moves = whole.refolded(start - 1), set(whole.board.moves())
    steps: list[Data] = []
    frames = None
    for record in records[start - 1 :]:
        match.replay([record])
        n = record.n
        if is_minor(record) and n < len(records) and is_minor(records[n]):
            continue
        renderer = Renderer(theme, match, hidden=hidden)
        brief = renderer.render(narration.brief(match, n)) if n in moves else None
        frames = frames or FrameBuilder(match, theme, private, hidden)
        steps.append(_step(frames, private, theme, hidden) | {"void": n in void, "brief": brief})
    steps[-1]["seconds"] += ENDING_SECONDS
    return steps


def step(match: Match, private: Collection[PlayerId], theme: Theme, hidden: HiddenNames) -> Data:
    """The match's last record, and the table that it left."""
    return _step(FrameBuilder(match, theme, private, hidden), private, theme, hidden)


def _step(
    frames: FrameBuilder, private: Collection[PlayerId], theme: Theme, hidden: HiddenNames
) -> Data:
    match, record = frames.match, frames.match.records[-1]
    return {
        "n": record.n,
        "text": step_text(match, record, private, Renderer(theme, match, record.n, hidden)),
        "screw_up": any(isinstance(event, ScrewUp) for event in record.events),
        "seconds": seconds(match, record),
        "frame": frames.frame() | {"may_back": False},
        "moment": frames.moment(record),
    }


def step_text(
    match: Match, record: AnyRecord, private: Collection[PlayerId], renderer: Renderer
) -> str:
    if match.phase == "lobby" and is_minor(record):
        return renderer.render(Line("page.timeline.entrants", players=match.entrants))
    if match.volley and volleys.is_choice(record):
        chosen = sum(volleys.tally(match).values())
        return renderer.render(Line("page.timeline.chosen", count=chosen, number=match.volley))
    return renderer.render_all(retold(match, record, private))


def summary(match: Match, theme: Theme, hidden: HiddenNames) -> Data:
    """A line in the list of past games."""
    renderer, winner = Renderer(theme, match, hidden=hidden), match.board.winner
    return {
        "game": match.game.name,
        "title": renderer.render(narration.title(match)),
        "opened": match.records[0].at.isoformat(),
        "players": len(match.board.seated or match.entrants),
        "over": match.over,
        "winner": winner and renderer.name(winner),
    }


def is_minor(record: AnyRecord) -> bool:
    if isinstance(record.command, Leave):
        return len(record.events) == 1 and record.draws == 0
    is_aside = isinstance(record.command, Join | Back | LobbyCommand | Rename)
    return is_aside or volleys.is_choice(record)


def seconds(match: Match, record: AnyRecord) -> float:
    """How long a replay stays on it."""
    if not (match.board.started and has_moment(record)):
        return STILL_SECONDS
    events = () if narration.is_beat(record) else record.events
    return STILL_SECONDS + ACT_SECONDS * max(1, sum(isinstance(each, Pulled) for each in events))
