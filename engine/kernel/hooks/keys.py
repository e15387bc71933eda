"""The typed keys that a rule adds to sheets, to their attacks and to their spells."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec

from ....events.sheets import AttackLine, BaseSheet, Spell
from ....events.systems import Sheet
from ..combatant import Combatant
from ..forms.fields import Field

T = TypeVar("T")
Holder = Literal["sheet", "attack", "spell"]


@dataclass(frozen=True, eq=False)
class Key(Generic[T]):
    """A key of an encounter file. What a GM writes under it is checked against `type`."""

    name: str
    type: Any  # anything that msgspec converts to, such as `bool` or a frozen struct
    default: T
    fields: tuple[Field, ...] = ()  # its controls in a sheet's form; `name.part` for a struct's
    on: Holder = "sheet"
    is_list: bool = False  # a sheet's list of tables: `fields` are then those of one of them
    on_hazards: bool = False  # an attack's key that needs no owner, so that a trap may have it

    def of(self, holder: Combatant | BaseSheet | AttackLine | Spell) -> T:
        """The key's value. For a combatant, its newest timed effect goes before its sheet."""
        if isinstance(holder, Combatant):
            for boost in reversed(holder.boosts):
                if self.name in boost.traits:
                    return msgspec.convert(boost.traits[self.name], self.type)
            holder = holder.sheet
        if self.name in holder.traits:
            return msgspec.convert(holder.traits[self.name], self.type)
        return getattr(holder, self.name, self.default)  # the oldest keys are stored as fields


def number_key(field: Field, default: T, on: Holder = "sheet") -> Key[int | T]:
    """The key for a form's number, which has the same name and bounds."""
    bounded = Annotated[int, msgspec.Meta(ge=field.min, le=field.max)]
    return Key(field.key, bounded, default, (field,), on)


def trait_keys_on(sheet: Sheet) -> set[str]:
    """The names of the rules' keys that a sheet, its attacks and its spells use."""
    return {name for holder in (sheet, *sheet.attacks, *sheet.spells) for name in holder.traits}
