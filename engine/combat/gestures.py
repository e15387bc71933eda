"""What a caster's hands and voice add to a casting roll, in each realm that uses them."""

from ...events.actions import Action
from ...events.parts import Part, Parts, nonzero
from ...events.sheets import MagicRealm
from ..kernel.forms.fields import Field, pick_one
from .difficulties import modifier_options

_HANDS: dict[MagicRealm, dict[str, int]] = {
    "channeling": {"no hand": -20, "one hand": 0, "two hands": 5},
    "essence": {"no hand": -40, "one hand": -10, "two hands": 0},
}
_VOICES: dict[MagicRealm, dict[str, int]] = {
    "channeling": {"silent": -15, "whisper": -5, "normal": 0, "shout": 10},
    "essence": {"silent": -25, "whisper": -10, "normal": 0, "shout": 5},
}
_BY_KEY = {"hands": _HANDS, "voice": _VOICES}


def gesture_fields(realm: MagicRealm) -> tuple[Field, ...]:
    """The choices of hands and voice in this realm. Left empty, they add nothing."""
    return tuple(
        pick_one(key, key.capitalize(), modifier_options(ways), advanced=True)
        for key, by_realm in _BY_KEY.items()
        if (ways := by_realm.get(realm))
    )


def gesture_parts(realm: MagicRealm, action: Action) -> Parts:
    """The parts for the hands and the voice that an action declares."""
    chosen = ((str(action.options.get(key)), by_realm) for key, by_realm in _BY_KEY.items())
    return nonzero(*(Part(way, ways.get(realm, {}).get(way, 0)) for way, ways in chosen))
