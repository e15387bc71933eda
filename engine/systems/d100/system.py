"""The d100 system, as the rest of the engine sees it."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from ....events.actions import Action, Order, Values
from ....events.campaign.characters import Options
from ....events.command import Override
from ....events.condition import Condition
from ....events.reading import one_of
from ....events.sheets import BaseSheet
from ....events.systems import Sheet
from ....events.systems.d100 import CallManeuver, CallResistance, D100Sheet
from ....events.weapons import Weapon
from ....tables.library import Library
from ...combat import resting, table_attacks
from ...combat.acting import begin_called_action
from ...combat.attack_lines import DEFAULT_WEAPON, weapons_of
from ...combat.checks import shortfall, skill_named
from ...combat.common_actions import Disengage, Flee, Hold, Other, StandUp, Surrender, Wait
from ...combat.difficulties import DIFFICULTIES
from ...combat.first_aid import FirstAid
from ...kernel.combatant import Combatant
from ...kernel.display import Figure
from ...kernel.forms.fields import Field, Tool
from ...kernel.hooks import System
from ...kernel.hooks.characters import ListFormat
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.state import Scene
from . import attack, board, condition, defence, forms, sheets
from .aiming import aim
from .ambush import Ambush
from .builds.rules import BUILD_RULES
from .builds.stats import bonus_for
from .fighting import Attack, Draw, Parry, Reload
from .folds import folds
from .grappling import Grappling
from .haste import Haste
from .house.exhaustion import exhaustion_in_words, lasting_exhaustion, refreshed
from .maneuvers import Maneuver
from .movement.move import Move
from .outcome import judge
from .resistance import Resist, resist
from .second_attack import SecondAttack
from .self_control import AdrenalMoves, PrepareAdrenalMove, ShakeOffStun
from .settings import SETTINGS
from .spells import Cast, Casting
from .tactics.deciding import suggest, way_out
from .traits.cover import TakeCover
from .traits.mount import Dismount, Mount

_ACTIONS = (
    *(Attack(), Parry(), Cast(), Reload(), Draw(), StandUp(), FirstAid(), Maneuver(), Resist()),
    *(Move(), TakeCover(), Mount(), Dismount()),
    *(ShakeOffStun(), PrepareAdrenalMove()),
    *(Wait(), Hold(), Disengage(), Flee(), Surrender(), Other()),
)


class D100System(System):
    name = "d100"
    sheet_type = D100Sheet
    settings = SETTINGS
    actions = {kind.name: kind for kind in _ACTIONS}
    rules = (
        condition.DeathTimer(),
        Ambush(),
        SecondAttack(),
        Grappling(),
        Casting(),
        Haste(),
        AdrenalMoves(),
    )
    folds = folds
    build_rules = BUILD_RULES
    list_format = ListFormat(
        title="d100",
        attack_keys={"weapon": "weapon", "ob": "ob", "ammo": "ammo"},
        melee_weapon=DEFAULT_WEAPON,
        missile_weapon="short bow",
        shields={size: in_melee for size, (in_melee, _) in defence.SHIELDS.items()},
        highest_at=20,
        armour_types={
            "no armour": 1,
            "soft leather": 5,
            "rigid leather": 9,
            "chain": 13,
            "plate": 17,
            "heavy cloth": 1,
            "hide scale": 5,
            "laminar": 9,
            "metal scale": 13,
            "brigandine": 13,
        },
        stat_bonus=bonus_for,
    )

    spelled_out = staticmethod(sheets.spelled_out)
    guard = staticmethod(defence.guard_for)
    aim = staticmethod(aim)
    begin_attacks = staticmethod(attack.begin_attacks)
    resolve_attack = staticmethod(partial(table_attacks.resolve_attack, judge=judge))
    foresee_attack = staticmethod(partial(table_attacks.foresee_attack, judge=judge))
    begin_hazard = staticmethod(attack.begin_hazard)
    criticals_dealt = staticmethod(attack.criticals_dealt)
    comes_with_armour = staticmethod(condition.comes_with_armour)
    status_by_hits = staticmethod(condition.status_by_hits)
    lasting_marks = staticmethod(lasting_exhaustion)
    marks_in_words = staticmethod(exhaustion_in_words)
    badges = staticmethod(board.badges)

    def read_sheet(self, entry: dict[str, Any], tables: Library, where: str) -> Sheet:
        return sheets.read_sheet(entry, tables, where)

    def weapons(self, sheet: BaseSheet, tables: Library) -> dict[str, Weapon]:
        assert isinstance(sheet, D100Sheet)
        return weapons_of(sheet, tables.of_edition(self.table_edition))

    def sheet_fields(self, tables: Library) -> dict[str, tuple[Field, ...]]:
        return forms.sheet_fields(tables)

    def suggest(self, outlook: Outlook, tables: Library) -> tuple[Action, ...]:
        return suggest(outlook, tables)

    def way_out(self, outlook: Outlook) -> Action:
        return way_out(outlook)

    def when_pressed(self, actor: Combatant, order: Order) -> Order | None:
        action = order.action
        if action.kind != "attack" or not defence.is_in_melee(actor, action):
            return None
        return replace(order, action=replace(action, kind="parry"))

    def resistance_margin(
        self, play: Play, target: Combatant, level: int, threat: str, against: str | None
    ) -> int:
        return shortfall(play, resist(play, target, level, against=against, threat=threat))

    @staticmethod
    def override(play: Play, combatant: Combatant, command: Override) -> bool:
        if not isinstance(command, CallManeuver | CallResistance):
            return False
        begin_called_action(play, combatant, _action_for(combatant, command))
        return True

    def sheet_figures(self, sheet: Sheet) -> tuple[Figure, ...]:
        return board.sheet_figures(sheet)

    def power_points(self, sheet: Sheet) -> int:
        assert isinstance(sheet, D100Sheet)
        return sheet.pp

    def rested(self, condition: Condition, sheet: Sheet, hours: int, options: Options) -> Condition:
        assert isinstance(sheet, D100Sheet)
        return resting.rested(refreshed(condition, hours), sheet.pp, hours, options)

    def treated(self, condition: Condition, sheet: Sheet, hits: int, power: int) -> Condition:
        assert isinstance(sheet, D100Sheet)
        return resting.restored(condition, sheet.pp, hits, power)

    def is_too_hurt_to_rest(self, condition: Condition, sheet: Sheet) -> bool:
        assert isinstance(sheet, D100Sheet)
        return sheet.hits - condition.damage < -sheet.co

    def figures(self, scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        return board.figures(scene, combatant, with_plans)

    def tools(self, who: Field, tables: Library) -> tuple[Tool, ...]:
        return forms.tools(who, tables)


def _action_for(combatant: Combatant, command: CallManeuver | CallResistance) -> Action:
    options: Values = {"secret": command.secret}
    if isinstance(command, CallResistance):
        options |= {"level": command.level, "against": command.against, "willing": command.willing}
        return Action(kind=Resist.name, modifier=command.modifier, options=options)
    options["skill"] = skill_named(combatant, command.skill)
    options["difficulty"] = one_of(command.difficulty, list(DIFFICULTIES), "Difficulty")
    options |= {"moving": True} if command.moving else {}
    return Action(kind=Maneuver.name, modifier=command.modifier, options=options)


D100_SYSTEM = D100System()
