"""The figures of d100 that the shared tactics weigh."""

from functools import cached_property
from math import ceil

from .....events.actions import Action, Values
from .....events.parts import total
from .....events.sheets import AttackLine, Spell
from ....combat.casting import casting_level
from ....combat.distance import DISTANCE
from ....combat.mobility import cannot_move
from ....combat.readiness import mode_of, readying
from ....combat.wounds import defence_boosts
from ....kernel.combatant import Combatant
from ....rules.tactics.appraisal import Defences
from ....rules.tactics.choosing import A_MARCH, Effort, Tactician
from ..aiming import USEFUL_ACTIVITY, openings
from ..casting import RUSHED, chance_to_cast
from ..condition import ob_now
from ..defence import free_ob, shield_value
from ..grappling import are_grappling
from ..movement.charging import bonus_for_charge, couches
from ..movement.closing import feet_to_go
from ..movement.paces import RUN, base_rate
from ..outcome import RANK_CAPS
from ..resistance import chance_to_resist
from ..second_attack import may_attack_twice
from ..sheets import activity_budget, d100
from ..spellbook import CASTING, realm_of, rounds_left
from ..traits.cover import cover_against, is_in_full_cover
from ..traits.mount import steed_under

_NEVER = Effort(rounds=1000)
_SAFE_TO_RUSH = 0.9  # the least chance of casting at which a spell is rushed
_IN_A_GRIP = 2  # the holder would lose its hold by turning away, and a stun would make it let go
_STRANGERS_RATE, _STRANGERS_MOUNT = 50, 80
_RUN = int(RUN.multiple)


class D100Tactician(Tactician):
    strangers_at = 12

    def defences(self, combatant: Combatant) -> Defences:
        sheet, shield = d100(combatant), shield_value(combatant, "melee", combatant.wielding)
        db = sheet.db + total(defence_boosts(combatant)) if combatant.boosts else sheet.db
        return Defences(sheet.at, db, shield, sheet.size, sheet.criticals)

    def work_out_ob(self, combatant: Combatant, line: AttackLine) -> int:
        return ob_now(self.rules, combatant, line)

    def most_parry(self, line: AttackLine) -> int:
        return free_ob(self.rules, self.actor, line.name)

    def cap(self, line: AttackLine) -> int | None:
        return RANK_CAPS.get(line.rank)

    def habit(self, foe: Combatant) -> float:
        return _IN_A_GRIP if are_grappling(self.actor, foe) else super().habit(foe)

    def effort(self, action: Action, foe: Combatant, activity: int = 100) -> Effort:
        actor, attack = self.actor, action.attack or ""
        mode = mode_of(actor.weapons[attack], action)
        least, most = USEFUL_ACTIVITY[mode]
        before = readying(actor, attack)  # percent of a round
        ob, rounds, multiplier = total(openings(foe, mode)), 1.0, 1
        if self.line.feet_to(foe) and (feet := feet_to_go(self.rules, actor, action, foe)):
            before += ceil(100 * feet / self.running_speed(actor))
            multiplier += couches(actor, attack)
            if cannot_move(actor):
                return _NEVER
            if mode != "melee" or before + least > activity:
                return A_MARCH._replace(multiplier=multiplier)
            ob += bonus_for_charge(feet)
        if is_in_full_cover(foe):
            if mode != "melee":
                return _NEVER
            rounds += 1  # to get round it
        ob -= total(cover_against(self.outlook.scene, actor, foe, mode))
        if before + least > activity:
            return Effort(ob, rounds * (before + most) / activity)
        if mode == "melee" and self._attacks_twice:
            rounds /= 2
        return Effort(ob - max(0, before + most - activity), rounds, multiplier)

    def casting(self, spell: Spell) -> tuple[float, Values]:
        actor, rounds = self.actor, max(1, rounds_left(self.actor, spell))
        if rounds > 1 and CASTING.of(spell) is not None:
            rushed = Action(kind="cast", options={RUSHED: True})
            if (chance := chance_to_cast(self.rules, actor, spell, rushed)) >= _SAFE_TO_RUSH:
                return chance, rushed.options
        chance = chance_to_cast(self.rules, actor, spell, Action(kind="cast"))
        return chance * chance / rounds, {}  # a failure also hurts

    def chance_to_resist_spell(self, spell: Spell, foe: Combatant) -> float:
        threat = spell.resist if isinstance(spell.resist, str) else realm_of(self.actor, spell)
        return chance_to_resist(self.rules, foe, casting_level(self.actor, spell), threat)

    def running_speed(self, combatant: Combatant) -> int:
        """The feet that a combatant runs in a round, as far as the actor's player can tell."""
        if combatant is self.actor or self.target(combatant).is_known:
            return _RUN * base_rate(combatant)
        return _RUN * (_STRANGERS_MOUNT if steed_under(combatant) else _STRANGERS_RATE)

    def feet_it_will_come(self, other: Combatant) -> int:
        """How far it should advance in a round. Those who can shoot, or are held up, stay."""
        is_stuck = cannot_move(other) if self.target(other).is_known else other.has_lost("leg")
        is_held_up = is_stuck or other.reeling or other.posture != "standing"
        stays = is_held_up or self.shoots(other) or self.line.is_engaged(other)
        return 0 if stays or not DISTANCE.of(self.rules) else self.running_speed(other)

    @cached_property
    def _attacks_twice(self) -> bool:
        return activity_budget(self.actor) > 100 and may_attack_twice(
            self.outlook.scene, self.actor
        )
