"""A game as text."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.record import AnyRecord
from bot.projections.audience import Audience
from bot.projections.chat import prompts
from bot.projections.chat.narration import result
from bot.projections.retelling import Retelling


class Entry(NamedTuple):
    record: AnyRecord
    text: str  # Empty for a record with nothing to tell.
    void: bool


def transcript(whole: Match, audience: Audience) -> Iterator[Entry]:
    retelling = Retelling.after(0, whole, audience)
    return (Entry(each, retelling.story(), each.n in retelling.void) for each in retelling.walk())


def table_at(whole: Match, audience: Audience, n: int) -> list[str]:
    """How things stood after record `n`."""
    retelling = Retelling.after(n, whole, audience)
    match, private, narration = retelling.match, retelling.private, whole.game.narration
    rows = [[*(result(match) if match.over else prompts.status(match))]]
    if match.awaited:
        up = Line("story.round", players=match.awaited)
        if turn := match.turn:
            up = Line("story.turn", player=turn, options=prompts.on_offer(match, private))
        rows.append([*narration.scene(match.state), up])
        rows += (prompts.hand(match, each) for each in match.alive if each not in private)
    return [retelling.renderer.render_all(row) for row in rows if row]
