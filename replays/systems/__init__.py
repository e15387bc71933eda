"""One module for each game system.

Each has `tellers` and a `WORDING` for the story, and for the audit `checks`, `changes_behind` and
`redo_hazard`.
"""

from . import d20, d100, rmu

SYSTEMS = {"d100": d100, "d20": d20, "rmu": rmu}
