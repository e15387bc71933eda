"""The trait `against`: the kinds of creature that a holy or slaying attack is made for."""

from msgspec.structs import replace

from ....events.effects import Critical
from ....events.errors import InputError
from ....events.sheets import AttackLine, Quality
from ....tables.library import Library
from ...combat.attacks import terms_of
from ...combat.casting import spell_named
from ...combat.severity import class_of
from ...kernel.combatant import Combatant
from ...kernel.hooks import Blow, Key, Trait
from ...kernel.play import Play
from ...kernel.state import Task
from .kinds import Kinds, is_of_kind, kinds_field

_FIELDS = (kinds_field("against", "Holy or slaying against"),)
AGAINST = Key[tuple[str, ...]]("against", Kinds, (), _FIELDS, on="attack", on_hazards=True)
SPELL_AGAINST = Key[tuple[str, ...]]("against", Kinds, (), _FIELDS, on="spell")


class Slaying(Trait):
    """Against its kinds it picks a large foe's column, and gives any other one more critical."""

    name = "against"
    title = "Holy and slaying weapons"
    systems = ("d100",)
    keys = (AGAINST, SPELL_AGAINST)

    def check_attack(self, line: AttackLine, tables: Library) -> None:
        if AGAINST.of(line) and line.quality not in ("holy", "slaying"):
            raise InputError(f'"{line.name}" has "against": make its quality holy or slaying.')

    def after_roll(self, play: Play, task: Task, blow: Blow) -> Blow:
        begun, offence, _ = terms_of(task)
        if not blow.criticals:
            return blow
        quality, kinds = made_for(play[begun.who] if begun.who else None, offence.line)
        if not kinds:
            return blow
        applies, first = is_of_kind(play[begun.target], *kinds), blow.criticals[0]
        if class_of(first) != "normal":
            column = quality if applies else "magic"
            return replace(blow, criticals=tuple(replace(c, column=column) for c in blow.criticals))
        if not applies:
            return blow
        table = "large spell" if begun.mode in ("bolt", "ball") else "large"
        return replace(blow, criticals=(*blow.criticals, Critical(first.severity, table, quality)))


def made_for(attacker: Combatant | None, line: AttackLine) -> tuple[Quality, tuple[str, ...]]:
    """The column that an attack or a spell has against some kinds, and those kinds."""
    if spell := attacker and spell_named(attacker, line.name):
        return "slaying", SPELL_AGAINST.of(spell)
    return line.quality, AGAINST.of(line)
