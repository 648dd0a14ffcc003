"""A finished game as one HTML file, which needs no server and may load nothing."""

import posixpath
import re
from html import escape
from itertools import compress, pairwise
from operator import is_not
from string import Template
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from bot.engine.lines import Line
from bot.engine.match import Match
from bot.projections.audience import Audience
from bot.projections.pages.dice_proof import DiceProof, dice_proof
from bot.projections.pages.page_schema import Cue, Frame, Step, Told
from bot.projections.pages.timeline import timeline
from bot.web import assets
from bot.web.words import PageTheme, page_theme

# The only forms that the pages' files use, so that joining them needs no bundler.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.M)
_EXPORT = re.compile(r"^export ((?:async function|function\*?|const|class) (\w+))", re.M)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.M)


class ExportedStep(Told, kw_only=True):
    void: bool
    frame: dict[str, Any]  # The fields of a `Frame` that changed. A wall's seats go by place.
    moment: Cue | None


class Export(Struct):
    theme: PageTheme
    steps: list[ExportedStep]
    proof: DiceProof


def replay_page(match: Match, audience: Audience, log: bytes = b"") -> str:
    """`log` is the game's `stored_log`. Slow: keep it off the event loop."""
    steps, theme, say = timeline(match, audience), audience.theme, audience.renderer().render
    script, style = _script("replay/replay.js"), _style("replay/replay.css")
    changes = [asdict(step) for step in steps]
    for change, (last, step) in zip(changes[1:], pairwise(steps), strict=True):
        change["frame"] = _changes(last.frame, step.frame)
    told = [ExportedStep(**each) for each in changes]
    proof = dice_proof(match, audience, log)
    game = msgspec.json.encode(Export(page_theme(theme), told, proof)).decode()
    return Template(assets.text("replay/replay.html")).substitute(
        title=escape(steps[0].frame.title),
        language=theme.language,
        no_script=escape(say(Line("page.transcript.no_script"))),
        heading=escape(say(Line("page.transcript.title"))),
        moves=_transcript(steps, void=say(Line("page.timeline.void"))),
        script=script,
        script_hash=assets.inline_hash(script),
        style=style,
        style_hash=assets.inline_hash(style),
        game=game.replace("<", "\\u003c"),  # So that no name can end the element that holds it.
    )


def _transcript(steps: list[Step], void: str) -> str:
    """As markup, since an iPhone's preview of a file runs no script."""

    def told(step: Step) -> str:
        text = escape(step.text, quote=False)
        return f'<b class="tag">{escape(void)}</b> <s>{text}</s>' if step.void else text

    return "\n".join(f'<li value="{step.n}">{told(step)}</li>' for step in steps if step.text)


def _changes(before: Frame, frame: Frame) -> dict[str, Any]:
    old, new = asdict(before), asdict(frame)
    changes = {key: now for key, now in new.items() if now is not old[key] and now != old[key]}
    if "seats" in changes and frame.wall and before.wall:
        differs = map(is_not, before.seats, frame.seats)
        changes["seats"] = dict(compress(enumerate(frame.seats), differs))
    return changes


def _script(entry: str) -> str:
    """Each module in a scope of its own, after the modules that it imports."""
    scopes: dict[str, str] = {}

    def include(name: str) -> str:
        if name not in scopes:
            source = _IMPORT.sub(
                lambda found: (
                    f"const {found[1].replace(' as ', ': ')} = {include(_beside(name, found[2]))};"
                ),
                assets.text(name),
            )
            exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
            body = _EXPORT.sub(r"\1", source)
            scopes[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();'
        return f'modules["{name}"]'

    include(entry)
    return "\n".join(["const modules = {};", *scopes.values()])


def _style(name: str) -> str:
    return _STYLE_IMPORT.sub(lambda found: _style(_beside(name, found[1])), assets.text(name))


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
