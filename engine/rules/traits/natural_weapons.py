"""One that has only natural weapons binds no wounds, and its breath is no spell."""

from msgspec.structs import replace

from ...combat.readiness import has_only_natural_weapons
from ...kernel.combatant import Combatant
from ...kernel.hooks import Strike, Trait
from ...kernel.play import Play
from . import ROLEMASTER


class NaturalWeapons(Trait):
    name = "natural_weapons"
    title = "Natural weapons"
    systems = ROLEMASTER

    def gives_first_aid(self, combatant: Combatant) -> bool:
        return not has_only_natural_weapons(combatant)

    def before_attack(self, play: Play, strike: Strike) -> Strike:
        """Has a breath fumble as teeth and claws do."""
        if strike.mode not in ("bolt", "ball") or (attacker := strike.attacker) is None:
            return strike
        if not (attacker.line(strike.line.name) and has_only_natural_weapons(attacker)):
            return strike
        own = next(weapon for weapon in attacker.weapons.values() if weapon.grip == "natural")
        breath = replace(
            strike.weapon, fumble_table=own.fumble_table, fumble_column=own.fumble_column
        )
        return replace(strike, weapon=breath)
