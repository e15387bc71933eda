"""Rolemaster Unified, as the rest of the engine sees it."""

from typing import Any

from msgspec.structs import replace

from ....events.actions import Action
from ....events.campaign.characters import Options
from ....events.condition import DAMAGED, Condition
from ....events.systems import Sheet
from ....events.systems.rmu import RmuSheet
from ....events.weapons import Weapon
from ....tables.library import Library
from ...combat import resting
from ...combat.attack_lines import DEFAULT_WEAPON
from ...combat.checks import shortfall
from ...combat.common_actions import Disengage, Flee, StandUp, Surrender, Wait
from ...combat.first_aid import FirstAid
from ...kernel.combatant import Combatant
from ...kernel.display import Badge, Figure
from ...kernel.forms.fields import Field, Tool
from ...kernel.hooks import ActionKind, System
from ...kernel.hooks.characters import ListFormat
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.state import Scene
from . import attack, board, condition, defence, forms, overrides, sheets, tactics
from .aiming import aim
from .breakage import Breakage, UnluckyDice
from .closing import Closing
from .endurance import Endure, Exertion
from .fighting import Attack, Defend, Draw, Load
from .folds import folds
from .grappling import Escape
from .maneuvers import Maneuver
from .moving import DecideLater, DropProne, Move, SomethingElse
from .resistance import Resist, resist, resistance_check, threat_named
from .settings import EDITION, SETTINGS
from .shock import KeepFocus, Wounding
from .slaying import Slaying
from .slots import FATIGUE
from .spells import Cast, Preparation, Prepare

_ACTIONS = (
    *(Attack(), Cast(), Prepare(), Defend(), Escape(), Move(), Load(), Draw(), StandUp()),
    *(DropProne(), FirstAid(), Maneuver(), Wait(), DecideLater(), Disengage(), Flee()),
    *(Surrender(), SomethingElse(), Resist(), Endure(), Breakage(), KeepFocus()),
)
_WHILE_HELPLESS = (Escape.name, Wait.name, DecideLater.name, Surrender.name)
_NOT_WHILE_HELD = (Move.name, Disengage.name, Flee.name)
_MINUTES_AN_HOUR = 60


class RmuSystem(System):
    """Its stun lets one act, its criticals have locations, and its tables are its own."""

    name = "rmu"
    sheet_type = RmuSheet
    settings = SETTINGS
    actions = {kind.name: kind for kind in _ACTIONS}
    rules = (
        Wounding(),
        defence.FurtherParries(),
        UnluckyDice(),
        Exertion(),
        Preparation(),
        Slaying(),
        Closing(),
    )
    folds = folds
    table_edition = EDITION
    effect_fields = forms.EFFECT_FIELDS
    stun_stops_actions = False
    list_format = ListFormat(
        title="RMU",
        attack_keys={"weapon": "weapon", "ob": "ob", "ammo": "ammo"},
        melee_weapon=DEFAULT_WEAPON,
        missile_weapon="short bow",
        shields={size: bonus for size, (bonus, _) in defence.SHIELDS.items()},
        highest_at=10,
        armour_types={
            "no armour": 1,
            "heavy cloth": 2,
            "soft leather": 3,
            "hide scale": 4,
            "laminar": 5,
            "rigid leather": 6,
            "metal scale": 7,
            "chain": 8,
            "brigandine": 9,
            "plate": 10,
        },
    )

    spelled_out = staticmethod(sheets.spelled_out)
    guard = staticmethod(defence.guard_for)
    aim = staticmethod(aim)
    begin_attacks = staticmethod(attack.begin_attacks)
    resolve_attack = staticmethod(attack.resolve_attack)
    foresee_attack = staticmethod(attack.foresee_attack)
    begin_hazard = staticmethod(attack.begin_hazard)
    criticals_dealt = staticmethod(attack.criticals_dealt)
    override = staticmethod(overrides.override)
    comes_with_armour = staticmethod(condition.comes_with_armour)
    status_by_hits = staticmethod(condition.status_by_hits)
    marks_in_words = staticmethod(board.marks_in_words)
    badges = staticmethod(board.badges)

    def read_sheet(self, entry: dict[str, Any], tables: Library, where: str) -> Sheet:
        return sheets.read_sheet(entry, tables.of_edition(EDITION), where)

    def weapons(self, sheet: Sheet, tables: Library) -> dict[str, Weapon]:
        return sheets.weapons(_as_rmu_sheet(sheet), tables.of_edition(EDITION))

    def sheet_fields(self, tables: Library) -> dict[str, tuple[Field, ...]]:
        return forms.sheet_fields(tables.of_edition(EDITION))

    def suggest(self, outlook: Outlook, tables: Library) -> tuple[Action, ...]:
        return (tactics.suggest(outlook, tables),)

    def bars(self, kind: ActionKind, actor: Combatant) -> str | None:
        if not (held := condition.grappled(actor)):
            return None
        if held == condition.HELPLESS and kind.name not in _WHILE_HELPLESS:
            return "held fast"
        return "grappled" if kind.name in _NOT_WHILE_HELD else None

    def resistance_margin(
        self, play: Play, target: Combatant, level: int, threat: str, against: str | None
    ) -> int:
        check = resistance_check(play, target, threat_named(threat), level)
        return shortfall(play, resist(play, replace(check, against=against)))

    def sheet_figures(self, sheet: Sheet) -> tuple[Figure, ...]:
        return board.sheet_figures(_as_rmu_sheet(sheet))

    def power_points(self, sheet: Sheet) -> int:
        return _as_rmu_sheet(sheet).pp

    @staticmethod
    def lasting_marks(combatant: Combatant) -> dict[str, int]:
        marks = combatant.marks.items()
        return {key: n for key, n in marks if n and (key == FATIGUE or key.startswith(DAMAGED))}

    def rested(self, condition: Condition, sheet: Sheet, hours: int, options: Options) -> Condition:
        fatigue = min(0, condition.marks.get(FATIGUE, 0) + hours * _MINUTES_AN_HOUR)
        marks = {key: n for key, n in (condition.marks | {FATIGUE: fatigue}).items() if n}
        return resting.rested(
            replace(condition, marks=marks), _as_rmu_sheet(sheet).pp, hours, options
        )

    def treated(self, condition: Condition, sheet: Sheet, hits: int, power: int) -> Condition:
        return resting.restored(condition, _as_rmu_sheet(sheet).pp, hits, power)

    def figures(self, scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        return board.figures(combatant, with_plans)

    def visible_badges(self, combatant: Combatant, common: tuple[Badge, ...]) -> tuple[Badge, ...]:
        return board.visible_badges(combatant, common)

    def tools(self, who: Field, tables: Library) -> tuple[Tool, ...]:
        return forms.tools(who, tables.of_edition(EDITION))


def _as_rmu_sheet(sheet: Sheet) -> RmuSheet:
    assert isinstance(sheet, RmuSheet)
    return sheet


RMU_SYSTEM = RmuSystem()
