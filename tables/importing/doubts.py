"""Notices words that may say more than an entry's coded effects do."""

import re
from collections.abc import Callable, Sequence

from ...events.effects import Effects
from ..phrases import TAKEN


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


def _out_of_the_fight(effects: Effects) -> bool:
    return effects.unconscious or effects.dies_in is not None


# Words, and whether the effects account for them.
_SIGNS: tuple[tuple[re.Pattern[str], Callable[[Effects], object]], ...] = (
    (
        _any_of(
            r"die[sd]?|dying|dead|death|kill\w*|slain|slays?|fatal\w*|mortal\w*|lethal|corpse"
            r"|lifeless|expires?|perish\w*|behead\w*|decapitat\w*|disembowel\w*|in (?:half|two)"
            r"|last breath|suffocat\w*|heart stops|jugular|carotid"
        ),
        lambda e: e.dies_in is not None,
    ),
    (
        _any_of(
            r"unconscious\w*|consciousness|out cold|knock\w* (?:\w+ )?out|(?:pass|black)\w* out"
            r"|coma\w*|faints?|senseless|collapses?|helpless|incapacitat\w*"
        ),
        _out_of_the_fight,
    ),
    (
        _any_of(
            r"sever(?:s|ed|ing)?|amputat\w*|useless|paraly[sz]\w*|cripple\w*|blind(?:s|ed)?|maim\w*"
            r"|off with|(?:cut|lop|chop|hack|slice|tear|torn|rip|come)\w* (?:\w+ ){0,2}off"
            r"|removes?|destroy\w*|loses (?:\w+ )?(?:arm|leg|hand|foot|eye)"
        ),
        lambda e: e.useless or e.dies_in == 0,
    ),
    (_any_of(r"stun(?:s|ned)?"), lambda e: e.stun or _out_of_the_fight(e)),
    (_any_of(r"bleed(?:s|ing)?"), lambda e: e.bleed or e.dies_in == 0),
    (
        _any_of(r"(?:must|no|cannot|unable to) parry"),
        lambda e: e.must_parry or e.no_parry or _out_of_the_fight(e),
    ),
    (
        _any_of(r"prone|knock\w* (?:\w+ )?(?:down|flat|over)|falls (?:down|over)"),
        lambda e: e.prone or e.downed or _out_of_the_fight(e),
    ),
    (_any_of(r"disarm\w*|drops"), lambda e: e.disarmed or e.prone or _out_of_the_fight(e)),
)
_CONDITION = _any_of(r"(?<!as )if|unless|otherwise|w/o|chance")
_UNREAD_NUMBER = re.compile(r"[^ ]{0,10}\d[^ ]{0,10}|\b(?:rounds|rnds?)\b|[\u2200-\u22ff\ufffd]")
# Saving as Windows text turns the books' symbols into these.
_LOST_SYMBOL = re.compile(rf"(?:^|(?<=[- .{TAKEN}]))[?pPS]{{1,2}}(?=$|[- ({TAKEN}])")


def find_doubt(unread: str, effects: Effects, repeated: Sequence[str] = ()) -> str | None:
    """Why the GM should confirm an entry, given the words that were not read as effects."""
    if repeated:
        return f"It gives two values for {repeated[0]}."
    for pattern, accounted_for in _SIGNS:
        if (word := pattern.search(unread)) and not accounted_for(effects):
            return f'It says "{word[0]}", and no effect is coded for that.'
    if word := _CONDITION.search(unread):
        return f'It has a condition ("{word[0]}").'
    if word := _UNREAD_NUMBER.search(unread.replace(TAKEN, " ")):
        return f'"{word[0]}" was not read as an effect.'
    if word := _LOST_SYMBOL.search(unread):
        return f'"{word[0]}" may be a symbol that was lost when the file was saved. Use UTF-8.'
    return None
