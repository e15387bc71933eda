"""Users' text on a terminal."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Spells out what a terminal would obey rather than show. Tabs and new lines stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
