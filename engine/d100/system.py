"""The d100 system, as the rest of the engine sees it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ...events.actions import Action, Guard, Order
from ...events.combat import CriticalBegun, Status
from ...events.commands import CallManeuver, CallResistance, Override
from ...events.effects import Critical, Gear
from ...events.event import EVERYONE, GM_ONLY
from ...events.reading import one_of
from ...events.sheets import BaseSheet, D100Sheet, Sheet
from ...events.weapons import Weapon
from ...tables.library import Library
from ..acting import begin_action
from ..common_actions import Disengage, Flee, Hold, Other, StandUp, Surrender, Wait
from ..forms import Field, Tool
from ..outlook import Outlook
from ..play import Play
from ..seams import Prospect, System
from ..state import Combatant, Scene, Task
from ..view.types import Badge, Figure
from . import attack, board, condition, defence, forms, sheets, tactics
from .fighting import Attack, Draw, Parry, Reload
from .maneuvers import DIFFICULTIES, FirstAid, Maneuver, Resist
from .prospects import foresee_attack
from .settings import SETTINGS
from .spells import Cast

_ACTIONS = (
    *(Attack(), Parry(), Cast(), Reload(), Draw(), StandUp(), FirstAid(), Maneuver(), Resist()),
    *(Wait(), Hold(), Disengage(), Flee(), Surrender(), Other()),
)


class D100System(System):
    name = "d100"
    sheet_type = D100Sheet
    settings = SETTINGS
    actions = {kind.name: kind for kind in _ACTIONS}

    def read_sheet(self, entry: dict[str, Any], tables: Library, where: str) -> Sheet:
        return sheets.read_sheet(entry, tables, where)

    def weapons(self, sheet: BaseSheet, tables: Library) -> dict[str, Weapon]:
        assert isinstance(sheet, D100Sheet)
        return sheets.weapons(sheet, tables)

    def sheet_fields(self, tables: Library) -> dict[str, tuple[Field, ...]]:
        return forms.sheet_fields(tables)

    def suggest(self, outlook: Outlook) -> Action:
        return tactics.suggest(outlook)

    def guard(self, actor: Combatant, orders: tuple[Order, ...]) -> Guard | None:
        return defence.guard_for(actor, orders)

    def when_pressed(self, actor: Combatant, order: Order) -> Order | None:
        action = order.action
        in_melee = defence.is_melee(actor, action.attack) and not action.options.get("thrown")
        if action.kind != "attack" or not in_melee:
            return None
        return replace(order, action=replace(action, kind="parry"))

    def resolve_attack(self, play: Play, task: Task) -> None:
        attack.resolve_attack(play, task)

    def foresee_attack(self, play: Play, task: Task) -> Iterator[Prospect]:
        return foresee_attack(play, task)

    def begin_hazard(self, play: Play, target: Combatant, entry: dict[str, Any]) -> None:
        attack.begin_hazard(play, target, entry)

    def bare_critical(self, play: Play, target: Combatant, critical: Critical) -> CriticalBegun:
        return attack.critical_on(play.rules, target.id, critical, "normal")

    def override(self, play: Play, command: Override) -> bool:
        match command:
            case CallManeuver():
                difficulty = one_of(command.difficulty, list(DIFFICULTIES), "Difficulty")
                skills = list(play[command.who].sheet.skills)
                known = next((s for s in skills if s.casefold() == command.skill.casefold()), None)
                action = Action(kind="maneuver", options={"difficulty": difficulty})
                action.options["skill"] = known or command.skill
            case CallResistance():
                action = Action(kind="resist", options={"level": command.level})
            case _:
                return False
        options = action.options | {"secret": command.secret}
        action = replace(action, modifier=command.modifier, options=options)
        order = Order(action=action, due=play.scene.moment.tick, activity=0, free=True)
        begin_action(play, play[command.who], order, GM_ONLY if command.secret else EVERYONE)
        return True

    def wears(self, combatant: Combatant, gear: Gear) -> tuple[bool, bool]:
        return condition.wears(combatant, gear)

    def status_by_hits(self, combatant: Combatant) -> Status:
        return condition.status_by_hits(combatant)

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        condition.track_dying(play, combatant)

    def figures(self, scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        return board.figures(scene, combatant, with_plans)

    def badges(self, combatant: Combatant) -> tuple[Badge, ...]:
        return board.badges(combatant)

    def tools(self, who: Field, tables: Library) -> tuple[Tool, ...]:
        return forms.tools(who, tables)


D100 = D100System()
