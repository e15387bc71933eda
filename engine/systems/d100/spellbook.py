"""A d100 caster's spells: their keys, their cost, and the rounds that they take."""

from typing import get_args

from ....events.limits import Bonus
from ....events.sheets import Level, MagicRealm, Spell
from ...combat.casting import casting_level, power_left
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import choice_of, number
from ...kernel.hooks import Key
from .sheets import d100

REALMS: tuple[MagicRealm, ...] = get_args(MagicRealm)
_CASTING_FIELD = number(
    "casting", "Casting bonus", help="Empty: it is never rolled, rushed or overcast."
)
_RANKS_FIELD = number("ranks", "Ranks in its list", 0, help="Empty: the caster's level.")
CASTING = Key[int | None]("casting", Bonus, None, (_CASTING_FIELD,), on="spell")
RANKS = Key[int | None]("ranks", Level, None, (_RANKS_FIELD,), on="spell")
REALM = Key[MagicRealm | None](
    "realm", MagicRealm, None, (choice_of("realm", "Realm", REALMS),), on="spell"
)


def realm_of(caster: Combatant, spell: Spell) -> MagicRealm:
    """The realm that this spell names, or else another of the caster's, or else Channeling."""
    named = (REALM.of(each) or each.resist for each in (spell, *d100(caster).spells))
    realms: list[MagicRealm] = [realm for word in named for realm in REALMS if realm == word]
    return realms[0] if realms else "channeling"


def rounds_to_cast(caster: Combatant, spell: Spell) -> int:
    """The rounds that a spell takes: 3, 2 or 1 at 0-2, 3-5 or more levels under the caster."""
    under = max(0, casting_level(caster, spell) - spell.level)
    return 1 if spell.instant else 3 - min(2, under // 3)


def rounds_left(caster: Combatant, spell: Spell) -> int:
    """The rounds that a spell still takes. With 0 it is rolled for, and waits to be finished."""
    prepared = caster.prepared_rounds if caster.preparing == spell.name else 0
    left = rounds_to_cast(caster, spell) - prepared
    return 1 if left < 0 else left  # the GM has changed the sheet since it was prepared


def clears_the_head(spell: Spell) -> bool:
    """Whether a spell can be cast while stunned: it is instant, and lifts stun."""
    return spell.instant and spell.effects is not None and spell.effects.relieve_stun > 0


def uncastable(caster: Combatant, spell: Spell) -> str | None:
    """Why the caster can't cast this spell now, or None if it can."""
    if spell.level > casting_level(caster, spell) and CASTING.of(spell) is None:
        return "the spell is above the caster's level"
    return "too few power points" if spell.level > power_left(caster) else None
