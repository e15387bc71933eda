"""What casting a spell is in each Rolemaster system, whatever its time and its roll."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events.actions import Action
from ...events.combat import CriticalBegun, PowerChanged
from ...events.dice import D100
from ...events.sheets import AttackLine, Spell
from ...events.systems import Sheet, TableSheet
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field, pick_any
from ..kernel.forms.filling import shown_when
from ..kernel.hooks import ActionKind
from ..kernel.outlook import Outlook, Sight
from ..kernel.play import Play
from .common_actions import RANGE
from .spellwork import is_hostile
from .targets import foe_field


def spells_of(sheet: Sheet) -> tuple[Spell, ...]:
    """The spells on a sheet of either Rolemaster. Other sheets have none of this kind."""
    return sheet.spells if isinstance(sheet, TableSheet) else ()


def spell_line(spell: Spell) -> AttackLine:
    """A bolt or a ball as an attack, with the spell's name and OB."""
    return AttackLine(weapon=spell.weapon or "", ob=spell.ob, name=spell.name, size="medium")


def spell_named(caster: Combatant, name: str | None) -> Spell | None:
    """The caster's spell of this name, or None if it has none."""
    return next((spell for spell in spells_of(caster.sheet) if spell.name == name), None)


def power_left(caster: Combatant) -> int:
    """The power points that the caster has not spent."""
    return (caster.sheet.pp if isinstance(caster.sheet, TableSheet) else 0) - caster.power_used


def casting_level(caster: Combatant, spell: Spell) -> int:
    """The level at which the caster casts this spell."""
    return caster.sheet.level if spell.caster_level is None else spell.caster_level


class CastSpell(ActionKind):
    """The base of a system's action of casting."""

    name = "cast"
    label = "Cast a spell"

    def offered(self, outlook: Outlook) -> bool:
        return bool(outlook.actor.sheet.spells)

    def means_harm(self, actor: Combatant, action: Action) -> bool:
        spell = spell_named(actor, action.attack)
        return spell is not None and is_hostile(spell)

    def describe(self, sight: Sight, action: Action) -> str:
        return str(action.attack) + (f" on {sight.name(action.target)}" if action.target else "")


def aiming_fields(outlook: Outlook, spells: Iterable[Spell], *own: Field) -> tuple[Field, ...]:
    """The fields for the target of each bolt and ball, with a system's `own` after its range."""
    caster, aimed = outlook.actor, [spell.name for spell in spells if spell.weapon]
    fields = shown_when((foe_field(outlook), RANGE, *own), "attack", *aimed) if aimed else ()
    if balls := [name for name in aimed if caster.weapons[name].kind == "ball"]:
        others = pick_any("others", "Also caught", (*outlook.targets, *outlook.options([caster])))
        fields += shown_when([replace(others, area="ball")], "attack", *balls)
    return fields


def failure_of(play: Play, caster: Combatant, spell: Spell) -> CriticalBegun:
    """The event that begins a caster's roll on the table of spell failures."""
    table = play.critical_table("spell fumble")
    column = caster.weapons[spell.name].fumble_column if spell.weapon else table.columns[-1]
    return CriticalBegun(
        who=caster.id, target=caster.id, table=table.name, column=column, dice=D100, fumble=True
    )


def spend_power(play: Play, caster: Combatant, spell: Spell) -> None:
    """Takes a spell's power points from its caster."""
    paid = PowerChanged(who=caster.id, change=-spell.level, spell=spell.name, level=spell.level)
    play.emit(replace(paid, audience=play.numbers(caster.id)))
