"""A log told again, record by record, with no more shown than chat may see now."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bot.chat.renderer import Hidden, Renderer
from bot.chat.theme import Theme
from bot.engine import events as ev
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.record import AnyRecord
from bot.engine.rewinds import void_moves
from bot.projections import prompts
from bot.projections.narration import narrate, result


@dataclass(frozen=True, slots=True)
class Entry:
    record: AnyRecord
    text: str  # Empty for a record with nothing to tell.
    void: bool


def transcript(whole: Match, theme: Theme, hidden: Hidden | None = None) -> Iterator[Entry]:
    # Secrecy goes by how the game stands now: a finished game may have been reopened.
    private, void = whole.private_hands, void_moves(whole)
    match = whole.refolded(0)
    for record in list(whole.records):
        match.replay([record])
        text = Renderer(theme, match, record.n, hidden).render_all(retold(match, record, private))
        yield Entry(record, text, record.n in void)


def retold(match: Match, record: AnyRecord, private: Collection[PlayerId]) -> list[Line]:
    """`match` is as that record left it."""
    return narrate(match, record, private) or _quiet_news(match, record)


def table_at(whole: Match, theme: Theme, n: int, hidden: Hidden | None = None) -> list[str]:
    """How things stood after record `n`."""
    match, private = whole.refolded(n), whole.private_hands
    narration = match.game.narration
    rows = [[*(result(match) if match.over else prompts.status(match))]]
    if match.awaited:
        up = Line("story.round", players=match.awaited)
        if turn := match.turn:
            options = narration.options(match.state, turn, turn not in private)
            up = Line("story.turn", player=turn, options=options)
        rows.append([*narration.scene(match.state), up])
        rows += (prompts.hand(match, each) for each in match.alive if each not in private)
    renderer = Renderer(theme, match, hidden=hidden)
    return [renderer.render_all(row) for row in rows if row]


def _quiet_news(match: Match, record: AnyRecord) -> list[Line]:
    """What chat is told in batches or not at all."""
    match record.events:
        case (ev.Joined(player),):
            return [Line("story.joined", player=player)]
        case (ev.Withdrew(player),):
            return [Line("story.withdrew", player=player)]
        case (ev.Backed(fan, player),):
            return [Line("story.backed", player=fan, other=player)]
        case (ev.LobbyChoice() as choice,) if retell := match.game.narration.retell_choice:
            return [retell(choice)]
        case (ev.Chose(player, move), *_):
            return [Line("story.chose", player=player, move=move)]
        case (ev.Returned(player),):
            return [Line("story.returned", player=player)]
        case (ev.Silenced(player),):
            return [Line("story.silenced", player=player)]
    return []
