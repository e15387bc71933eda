"""What a spell or an item does: the harm of any wound, and the ways in which it can help."""

import re
from operator import attrgetter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from .dice import Dice
from .effects import Amount, Effects, Grade, Rounds, WoundKind
from .errors import InputError
from .limits import SHORT_LIST, Label

Modifier = Annotated[int, Meta(ge=-1000, le=1000)]
Protection = Annotated[int, Meta(ge=0, le=1000)]

_HEALING = re.compile(r"(?:([0-9]{0,3})d([0-9]{1,3}))?((?:^|[+-])[0-9]{1,5})?")
_MOST_DICE = _MOST_SIDES = 100
_HARM = attrgetter(*Effects.__struct_fields__)
_NO_HARM = _HARM(Effects())


class SpellEffects(Effects, frozen=True, kw_only=True):
    """The `effects` of a spell or an item."""

    heal: Amount | Label = 0  # hits, or dice such as "2d10+5"
    stop_bleeding: Amount = 0
    relieve_stun: Rounds = 0
    wake: bool = False
    mend: Grade | None = None  # one wound: the worst of this grade or a lighter one
    mend_only: Annotated[tuple[WoundKind, ...], SHORT_LIST] = ()
    antidote: bool = False
    delay_death: Rounds = 0
    rounds: Annotated[int, Meta(ge=1, le=10_000)] | None = None  # of all below; None: the fight
    heal_each_round: Amount = 0
    db: Modifier = 0
    ob: Modifier = 0
    rr: Modifier = 0
    shield: Protection = 0
    deflect: Protection = 0  # against one attack
    haste: bool = False
    speed: bool = False  # haste that must be repaid

    @property
    def harm(self) -> Effects:
        """The part of these effects that a wound could have."""
        return Effects(**{key: getattr(self, key) for key in Effects.__struct_fields__})

    @property
    def helps(self) -> bool:
        """Whether any of these effects is welcome."""
        cures = (self.heal, self.stop_bleeding, self.relieve_stun, self.wake, self.mend)
        lasting = (self.heal_each_round, self.shield, self.deflect, self.haste, self.speed)
        bonus = max(self.db, self.ob, self.rr)
        return any((*cures, self.antidote, self.delay_death, *lasting)) or bonus > 0

    @property
    def harms(self) -> bool:
        """Whether any of these effects is unwelcome."""
        return min(self.db, self.ob, self.rr) < 0 or _HARM(self) != _NO_HARM

    def divided(self) -> tuple["SpellEffects", "SpellEffects"]:
        """These effects with no timed penalty, and those penalties alone."""
        db, ob, rr = min(0, self.db), min(0, self.ob), min(0, self.rr)
        welcome = replace(self, db=self.db - db, ob=self.ob - ob, rr=self.rr - rr)
        return welcome, SpellEffects(db=db, ob=ob, rr=rr, rounds=self.rounds)

    @property
    def healing(self) -> tuple[Dice | None, int]:
        """The dice of `heal`, if any, and the hits added to them. Raises InputError."""
        if isinstance(self.heal, int):
            return None, self.heal
        if not (match := _HEALING.fullmatch(self.heal.replace(" ", "").casefold())):
            raise InputError(f'"{self.heal}" is no amount to heal. Write 12, "3d10" or "2d10+5".')
        dice = Dice(int(match[2]), int(match[1] or 1)) if match[2] else None
        if dice and not (2 <= dice.sides <= _MOST_SIDES and 1 <= dice.count <= _MOST_DICE):
            raise InputError(f"Healing takes 1 to {_MOST_DICE} dice, of 2 to {_MOST_SIDES} sides.")
        return dice, int(match[3] or 0)

    def check(self) -> None:
        """Raises InputError if these effects make no sense together."""
        dice, hits = self.healing
        if dice is None and hits < 0:
            raise InputError('"heal" can\'t be negative. To take hits away, give "hits".')
        if self.heal_each_round and not self.rounds:
            raise InputError('"heal_each_round" needs "rounds".')
        if self.speed and (self.haste or not self.rounds):
            raise InputError('"speed" needs "rounds", and takes the place of "haste".')
        if self.mend_only and not self.mend:
            raise InputError('"mend_only" needs "mend", the worst grade that it mends.')
        timed = (self.heal_each_round, self.db, self.ob, self.rr, self.shield, self.deflect)
        if self.rounds and not (any(timed) or self.haste or self.speed):
            raise InputError('"rounds" has nothing to time. A penalty takes "penalty_rounds".')
