"""The d20 system, as the rest of the engine sees it."""

from typing import Any

from ....events.actions import Action, Values
from ....events.campaign.characters import Options
from ....events.command import Override
from ....events.condition import Condition
from ....events.errors import InputError
from ....events.systems import Sheet
from ....events.systems.d20 import CallCheck, Cure, D20Sheet, Tend
from ....events.weapons import Weapon
from ....tables.library import Library
from ...combat.acting import begin_called_action
from ...combat.checks import skill_named
from ...combat.common_actions import Disengage, Flee, StandUp, Surrender, Wait
from ...kernel.combatant import Combatant
from ...kernel.display import Figure
from ...kernel.forms.fields import Field, Tool
from ...kernel.hooks import System
from ...kernel.hooks.characters import ListFormat
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.state import Scene
from . import attack, board, conversion, defence, dying, forms, healing, resting, sheets, tactics
from .contests import BullRush, Grapple, Overrun, Trip
from .fighting import Attack, Defend, FurtherAttack
from .folds import folds
from .lines import weapon_of
from .marks import lasting_marks
from .prospects import foresee_attack
from .settings import SETTINGS
from .skills import FirstAid, SkillCheck, needs_aid
from .turns import Delay, SomethingElse

_ACTIONS = (
    *(Attack(), FurtherAttack(), Defend(), healing.Cast(), FirstAid(), SkillCheck()),
    *(Grapple(), Trip(), BullRush(), Overrun(), StandUp()),
    *(Wait(), Delay(), Disengage(), Flee(), Surrender(), SomethingElse()),
)


class D20System(System):
    name = "d20"
    sheet_type = D20Sheet
    settings = SETTINGS
    actions = {kind.name: kind for kind in _ACTIONS}
    rules = (conversion.Conversion(), dying.Dying())
    folds = folds
    growing_keys = {"hits": "Hits", "ac": "AC", "bab": "Base attack bonus"}
    list_format = ListFormat(
        title="d20",
        telltale="ac",
        attack_keys={"weapon": "weapon", "ob": "bonus", "damage": "damage"},
        melee_weapon="longsword",
        missile_weapon="short bow",
    )

    spelled_out = staticmethod(sheets.spelled_out)
    guard = staticmethod(defence.guard_for)
    resolve_attack = staticmethod(attack.resolve_attack)
    foresee_attack = staticmethod(foresee_attack)
    begin_hazard = staticmethod(attack.begin_hazard)
    comes_with_armour = staticmethod(conversion.comes_with_armour)
    status_by_hits = staticmethod(dying.status_by_hits)
    lasting_marks = staticmethod(lasting_marks)
    badges = staticmethod(board.badges)

    def read_sheet(self, entry: dict[str, Any], tables: Library, where: str) -> Sheet:
        return sheets.read_sheet(entry, where)

    def weapons(self, sheet: Sheet, tables: Library) -> dict[str, Weapon]:
        assert isinstance(sheet, D20Sheet)
        return {line.name: weapon_of(line) for line in sheet.attacks}

    def sheet_fields(self, tables: Library) -> dict[str, tuple[Field, ...]]:
        return forms.SHEET_FIELDS

    def suggest(self, outlook: Outlook, tables: Library) -> tuple[Action, ...]:
        return (tactics.suggest(outlook),)

    @staticmethod
    def override(play: Play, combatant: Combatant, command: Override) -> bool:
        if not isinstance(command, CallCheck | Cure | Tend):
            return False
        begin_called_action(play, combatant, _action_for(combatant, command))
        return True

    def sheet_figures(self, sheet: Sheet) -> tuple[Figure, ...]:
        assert isinstance(sheet, D20Sheet)
        hits, ac = Figure("Hits", sheet.hits, signed=False), Figure("AC", sheet.ac, signed=False)
        return (hits, ac, *(Figure(line.name, line.ob) for line in sheet.attacks))

    def rested(self, condition: Condition, sheet: Sheet, hours: int, options: Options) -> Condition:
        return resting.rested(condition, sheet.level, hours, options)

    def treated(self, condition: Condition, sheet: Sheet, hits: int, power: int) -> Condition:
        return resting.healed(condition, sheet.hits, hits)

    def after_healing(self, play: Play, combatant: Combatant, hits: int) -> None:
        healing.after_healing(play, combatant.id, hits)

    def figures(self, scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        return board.figures(combatant)

    def tools(self, who: Field, tables: Library) -> tuple[Tool, ...]:
        return forms.tools(who)


def _action_for(combatant: Combatant, command: CallCheck | Cure | Tend) -> Action:
    options: Values
    match command:
        case CallCheck():
            skill = skill_named(combatant, command.skill)
            options = {"skill": skill, "dc": command.dc, "secret": command.secret}
            return Action(kind=SkillCheck.name, modifier=command.modifier, options=options)
        case Cure():
            options = {"level": command.level, "wounds": command.wounds}
            return Action(kind=healing.Cast.name, attack=command.spell, options=options)
        case Tend():
            if not needs_aid(combatant):
                raise InputError(f"{combatant.sheet.name} is neither bleeding nor dying.")
            return Action(kind=FirstAid.name, modifier=command.modifier)


D20_SYSTEM = D20System()
