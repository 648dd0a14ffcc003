"""A whole game as frames, for the timeline and for replays. Slow: keep it off the event loop."""

from copy import copy

from msgspec.structs import replace

from bot.archive.story import scenes
from bot.chat import narrator
from bot.chat.lines import Line
from bot.chat.theme import Theme
from bot.chat.voice import Voice
from bot.games.events import Fumbled, Pulled
from bot.match.commands import Back, Join, Leave, Plan, Rename
from bot.match.match import Match
from bot.match.record import Record
from bot.web.frames import Camera, Data, banned_from

STILL_SECONDS = 2.0  # How long a replay stays on a frame, besides the time for acting it out.
ACT_SECONDS = 2.4
CURTAIN_SECONDS = 6.0


def reel(whole: Match, theme: Theme) -> list[Data]:
    """A shot for each record, except that a run of sign-ups and predictions is a single one."""
    banned, moves = banned_from(whole), set(whole.standing.moves())
    records = whole.records
    shots: list[Data] = []
    for scene in scenes(_without_names(whole, theme), theme):
        record, match = scene.record, scene.match
        n = record.n
        if _is_chatter(record) and n < len(records) and _is_chatter(records[n]):
            continue
        camera, voice = Camera(match, theme, scene.hidden, banned), Voice(theme, match)
        moment = camera.moment(record)
        signing_up = match.phase == "lobby" and _is_chatter(record)
        entrants = Line("page.timeline.entrants", players=match.entrants) if signing_up else None
        shots.append(
            {
                "n": n,
                "text": voice.say(entrants) if entrants else scene.text,
                "brief": voice.say(narrator.brief(match, n)) if n in moves else None,
                "void": scene.void,
                "screw_up": Fumbled in map(type, record.events),
                "seconds": STILL_SECONDS + (ACT_SECONDS * _acts(record) if moment else 0),
                "frame": camera.frame() | {"may_back": False},
                "moment": moment,
            }
        )
    shots[-1]["seconds"] += CURTAIN_SECONDS
    return shots


def summary(match: Match, theme: Theme) -> Data:
    """A line in the list of past games."""
    camera, winner = Camera(match, theme, match.hidden, banned_from(match)), match.standing.winner
    return {
        "title": Voice(theme).say(narrator.title(match)),
        "opened": match.records[0].at.isoformat(),
        "players": len(match.standing.seated or match.entrants),
        "over": match.over,
        "winner": winner and camera.name(winner),
    }


def _is_chatter(record: Record) -> bool:
    return isinstance(record.command, Join | Back | Plan | Rename) or (
        isinstance(record.command, Leave) and len(record.events) == 1 and record.draws == 0
    )


def _acts(record: Record) -> int:
    events = () if narrator.is_beat(record) else record.events
    return max(1, sum(isinstance(event, Pulled) for event in events))


def _without_names(whole: Match, theme: Theme) -> Match:
    """Names are taken from `Record.by`, so a banned player's is hidden from the first line on."""
    banned, name = banned_from(whole), Voice(theme).say(Line("page.hidden_name"))
    masked = copy(whole)
    masked.records = [
        replace(record, by=replace(record.by, name=name))
        if record.by and record.by.id in banned
        else record
        for record in whole.records
    ]
    return masked
