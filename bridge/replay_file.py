"""A replay as one HTML file: the page's own modules and styles, inlined around a fight."""

import html
import json
import posixpath
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import msgspec

from ..events.log import Log
from ..events.seats import Seat
from ..replays.audit.lines import from_log
from ..replays.audit.report import audit
from ..replays.audit.roll_story import RollStory, stories_of
from ..replays.frames import FightFrames, build_frames
from ..tables.library import Library

_WEB = Path(__file__).parent / "web"
_ENTRY = "replay/file.js"
_STYLES = "styles/all.css"
_OPENING = '<!doctype html>\n<html lang="en" data-critlog="replay">\n'

# Only at the start of a line, which leaves out the imports of types in comments.
_JS_IMPORT = re.compile(r'^((?:import|export) (?:[^;"]*? from )?)"(\.[^"]+)"', re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)


def replay_file(log: Log, fight: int, seat: Seat, at: int | None = None) -> str:
    """The HTML of the fight as `seat` sees it, up to event `at`. It fetches nothing.

    Raises InputError if there is no such event.
    """
    frames = build_frames(log, fight, seat, at)
    rolls = _roll_stories(log, frames)
    import_map = json.dumps({"imports": _modules()})
    start = f'import "critlog/{_ENTRY}";'
    policy = (
        f"default-src 'none'; script-src data: {_script_hash(import_map)} {_script_hash(start)}; "
        "style-src data:; img-src data:; connect-src data:"
    )
    data = {"frames": frames, "rolls": rolls, "stylesheet": _stylesheet(_STYLES)}
    contents = msgspec.json.encode(data).decode()
    contents = contents.replace("<", "\\u003c")  # so that no name can close the script
    return f"""{_OPENING}<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{html.escape(frames.name)}</title>
<link rel="icon" href="{_data_url("image/svg+xml", _read("icon.svg"))}">
<link rel="stylesheet" href="{_stylesheet("styles/page.css")}">
<script type="importmap">{import_map}</script>
<script type="module">{start}</script>
<body>
<noscript>This replay needs JavaScript.</noscript>
<script type="application/json" id="contents">{contents}</script>
"""


def is_replay_file(path: Path) -> bool:
    """Whether the file is one that `replay_file` made, and so may be replaced."""
    with path.open("rb") as file:
        return file.read(len(_OPENING)) == _OPENING.encode()


def _roll_stories(log: Log, frames: FightFrames) -> dict[int, RollStory]:
    """The story of each die in the frames, told from the seat's export up to the last of them."""
    evidence = from_log(log, frames.fight, frames.seat)
    del evidence.lines[frames.frames[-1].seq :]
    entries = (entry for frame in frames.frames for entry in frame.story)
    rolls = {shown.roll for entry in entries for shown in entry.rolls}
    return stories_of(sorted(rolls), audit(evidence, Library()))


def _modules() -> dict[str, str]:
    """Each module that the entry needs, by a bare name: a data URL has no relative imports."""
    urls: dict[str, str] = {}

    def include(name: str) -> str:
        bare = f"critlog/{name}"
        if bare not in urls:
            urls[bare] = ""  # ends a cycle of imports
            source = _JS_IMPORT.sub(
                lambda m: f'{m[1]}"{include(_resolve_path(name, m[2]))}"', _read(name)
            )
            kind = "application/json" if name.endswith(".json") else "text/javascript"
            urls[bare] = _data_url(kind, source)
        return bare

    include(_ENTRY)
    return urls


def _stylesheet(name: str) -> str:
    return _data_url("text/css", _css(name))


def _css(name: str) -> str:
    return _CSS_IMPORT.sub(lambda found: _css(_resolve_path(name, found[1])), _read(name))


def _read(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _resolve_path(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};charset=utf-8;base64,{b64encode(text.encode()).decode()}"


def _script_hash(script: str) -> str:
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
