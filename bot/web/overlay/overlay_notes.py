"""What an overlay says in words beside its picture. All of it is read off the view as it stands."""

from collections.abc import Iterator

from bot.channel.view import ChannelView
from bot.engine.commands import Rewind
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.waiting import SignUps
from bot.projections.chat import narration, prompts


def why_held(view: ChannelView, match: Match) -> str:
    """Why the prompt cannot be answered just now, if it cannot."""
    if match.paused and not match.over:
        return view.renderer().render(Line(f"pause.{match.paused.why}"))
    return view.unheard


def notes(view: ChannelView, match: Match) -> list[str]:
    """Where the bot only listens: what else chat would have been told, while it matters."""
    return [*map(view.renderer().render, _notes(view, match))]


def _notes(view: ChannelView, match: Match) -> Iterator[Line]:
    last = match.records[match.board.last_change - 1]
    if isinstance(last.command, Rewind) and last.by:
        yield Line("rewind.stands", player=last.by.id, move=last.command.to or 0)
        told = narration.narrate(match, last, match.private_hands)
        yield from (line for line in told if line.key in ("rewind.reason", "rewind.own_defeat"))
    elif match.over:
        if match.board.stopped and match.board.stopped.why == "too_few":
            yield next(narration.result(match))
    elif isinstance(match.waiting, SignUps):
        yield Line(f"{match.game.name}.pitch")
        hint = match.game.narration.crowd_hint
        yield from (line for line in prompts.signed_up(match, 0) if line is hint)
    elif match.volley == 1:
        yield Line(f"{match.game.name}.volley.begins")
    if match.turn and match.on_autopilot(match.turn):
        yield Line("turn.autopilot", player=match.turn)
    elif match.turn and match.turn in match.private_hands:
        yield Line("hand.no_login", player=match.turn)
