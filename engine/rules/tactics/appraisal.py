"""What a combatant can take and deal, from its sheet if the actor's player knows that."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from ....events.sheets import AttackLine, CriticalClass, Size
from ....tables.library import Library
from ...combat.casting import power_left, spell_line, spells_of
from ...combat.readiness import unusable
from ...combat.tempo import is_hasted
from ...kernel.combatant import Combatant
from ...kernel.outlook import Outlook
from ..traits.along_with import ALONG_WITH
from ..traits.critical_reduction import REDUCTION
from ..traits.extra_critical import EXTRA
from ..traits.follow_up import FOLLOW_UP, NEXT_ROUND
from ..traits.immune import IMMUNE
from ..traits.kinds import is_of_kind
from ..traits.named_attacks import attack_named_by
from ..traits.pair import AMBIDEXTROUS, OFF_HAND, PAIR, in_off_hand
from ..traits.poison import POISON
from ..traits.regenerates import REGENERATES
from ..traits.severity_shift import SHIFT
from ..traits.slaying import made_for
from ..traits.times import blows_of
from ..traits.unliving import UNLIVING
from .expected_harm import A_ROUND, ArmourFacts, Edge, chance_of_critical, expected_toll, toll_of

_OF_THE_UNLIVING = frozenset({"unliving", "stun", "bleeding", "poison"})
_STRANGERS_DB, _STRANGERS_WEAPON = 30, "broadsword"
_LEAST_MIGHT = 0.04  # even the harmless must be beaten
_SHOTS = ("missile", "thrown", "bolt")


class Defences(NamedTuple):
    """A system's figures of a target."""

    at: int
    db: int
    shield: int = 0  # what it adds against the foe that it faces
    size: Size = "medium"
    felt_as: CriticalClass = "normal"


class Appraisal(NamedTuple):
    """A combatant as a target. With `is_known` false, the figures are a stranger's."""

    combatant: Combatant | None
    is_known: bool
    defences: Defences
    armour: ArmourFacts
    hits: float


class Appraiser(ABC):
    """Sizes up combatants for one decision. A subclass gives its system's figures."""

    strangers_at: ClassVar[int]

    def __init__(self, outlook: Outlook, tables: Library) -> None:
        self.outlook, self.rules = outlook, outlook.rules
        self.tables = tables.of_edition(self.rules.system.table_edition)
        self._level = min(outlook.actor.sheet.level, 15)  # a stranger is taken for its match
        defences = Defences(self.strangers_at, _STRANGERS_DB)
        self._stranger = Appraisal(
            None, False, defences, ArmourFacts(defences.at), 40 + 10 * self._level
        )
        self._targets: dict[str, Appraisal] = {}
        self._mights: dict[str, float] = {}
        self._obs: dict[tuple[str, str], int] = {}
        self._best_lines: dict[str, AttackLine | None] = {}

    @abstractmethod
    def defences(self, combatant: Combatant) -> Defences:
        """The figures of a target whose sheet is known."""

    @abstractmethod
    def work_out_ob(self, combatant: Combatant, line: AttackLine) -> int:
        """An attack's OB with all that wounds and timed effects add."""

    def cap(self, line: AttackLine) -> int | None:
        """The highest total that counts for an attack, if its table's top is not that."""
        return None

    def for_size(self, attacker: Combatant, line: AttackLine, target: Size) -> tuple[float, int]:
        """What sizes multiply an attack's hits by, and the steps that they add to its severity."""
        return 1, 0

    def ob(self, combatant: Combatant, line: AttackLine) -> int:
        """What `work_out_ob` gives, once for each attack."""
        if (key := (combatant.id, line.name)) not in self._obs:
            self._obs[key] = self.work_out_ob(combatant, line)
        return self._obs[key]

    def target(self, combatant: Combatant) -> Appraisal:
        """A combatant as a target, as far as the actor's player can tell."""
        if combatant.id not in self._targets:
            self._targets[combatant.id] = self._appraised(combatant)
        return self._targets[combatant.id]

    def might(self, combatant: Combatant) -> float:
        """A combatant's worth: the share of a stranger that it takes out in a round."""
        if combatant.id not in self._mights:
            self._mights[combatant.id] = _LEAST_MIGHT + self.threat(combatant, self._stranger)
        return self._mights[combatant.id]

    def danger(self, foe: Combatant) -> float:
        """A foe's might, less the rounds that it will plainly lose to stun or to death."""
        if not (foe.stun or foe.no_parry or foe.wounds):
            return self.might(foe)
        stunned = (foe.stun + foe.no_parry) * self.rules.system.stun_stops_actions
        return self.might(foe) * min(max(0.4, 1 - A_ROUND * stunned), A_ROUND * (foe.dies_in or 99))

    def threat(self, foe: Combatant, target: Appraisal, guard: int = 0) -> float:
        """The share of a target that a foe's best attack takes in a round, against more DB."""
        if not self.target(foe).is_known:
            ob = 40 + 8 * self._level + sum(wound.penalty for wound in foe.wounds)
            bonus = ob - target.defences.db - guard
            toll = expected_toll(self.tables, Edge(_STRANGERS_WEAPON), target.armour, bonus)
            return toll.share_of(target.hits)
        if (line := self._best_line(foe)) is None:
            return 0
        share = self.share_taken(foe, line, target, self.ob(foe, line) - guard)
        return share * (1.5 if is_hasted(foe) else 1)

    def share_taken(
        self, attacker: Combatant, line: AttackLine, target: Appraisal, ob: int
    ) -> float:
        """The share of a target that one action with an attack takes, at this OB in all."""
        share, critical = self._blow_at(target, attacker, line, ob)
        if not line.traits:
            return share
        spared = (1 - share) ** blows_of(attacker, line)
        if critical and (follower := attack_named_by(FOLLOW_UP, line, attacker.sheet)):
            later, _ = self._blow_at(target, attacker, follower, ob + follower.ob - line.ob)
            spared *= 1 - critical * (max(0, later - share) if NEXT_ROUND.of(line) else later)
        if PAIR.name in line.traits and (other := in_off_hand(attacker, line.name)):
            ob += 0 if AMBIDEXTROUS.of(attacker) else OFF_HAND
            spared *= 1 - self._blow_at(target, attacker, other, ob)[0]
        if ALONG_WITH.name in line.traits and (
            also := attack_named_by(ALONG_WITH, line, attacker.sheet)
        ):
            share, _ = self._blow_at(target, attacker, also, ob + also.ob - line.ob)
            spared *= (1 - share) ** blows_of(attacker, also)
        return 1 - spared

    def chance_to_resist(self, target: Appraisal, level: int) -> float:
        """A rough chance that a target resists a threat of some level."""
        own = target.combatant.sheet.level if target.combatant else self._level
        return min(0.95, max(0.05, 0.5 + 0.03 * (own - level)))

    def _blow_at(
        self, target: Appraisal, attacker: Combatant, line: AttackLine, ob: int
    ) -> tuple[float, float]:
        """The share that one roll takes, and its chance of a critical where that brings more."""
        factor, steps = self.for_size(attacker, line, target.defences.size)
        weapon, quality, slays = attacker.weapons[line.name], line.quality, False
        may_slay = quality in ("holy", "slaying") or weapon.kind in ("bolt", "ball")
        if may_slay and (made := made_for(attacker, line))[1]:
            quality, kinds = made
            slays = bool(target.combatant and is_of_kind(target.combatant, *kinds))
            quality = quality if slays else "magic"
        extra, steps = (EXTRA.of(line), steps + SHIFT.of(line)) if line.traits else (None, steps)
        edge = Edge(weapon.table, self.cap(line), steps, quality, slays, extra)
        roll = self.tables, edge, target.armour, ob - target.defences.db
        hits, share = expected_toll(*roll)
        share += hits * factor * line.multiplier / target.hits
        if FOLLOW_UP.name not in line.traits and POISON.name not in line.traits:
            return min(1, share), 0
        critical, immune = chance_of_critical(*roll), target.armour.immune
        if (venom := POISON.of(line)) and "poison" not in immune:
            takes = critical * (1 - self.chance_to_resist(target, venom.level))
            share += takes * toll_of(venom.effects, immune).share_of(target.hits)
        return min(1, share), critical

    def fights_hand_to_hand(self, combatant: Combatant) -> bool:
        """Whether its best attack is a melee one, as a stranger's is taken to be."""
        if not self.target(combatant).is_known:
            return True
        line = self._best_line(combatant)
        return line is not None and combatant.weapons[line.name].kind == "melee"

    def shoots(self, combatant: Combatant) -> bool:
        """Whether it has missiles or bolts. A stranger must hold them, or have shot the actor."""
        if self.target(combatant).is_known:
            weapons = combatant.weapons
            may_have = any(weapon.kind in _SHOTS for weapon in weapons.values())
            return may_have and any(weapons[a.name].kind in _SHOTS for a in self._usable(combatant))
        held = combatant.weapons.get(combatant.wielding or "")
        has_shot = self.outlook.actor.attacked_by == combatant.id and combatant.fighting is None
        return has_shot or (held is not None and held.kind in _SHOTS)

    def _usable(self, combatant: Combatant) -> list[AttackLine]:
        lines = [a for a in combatant.sheet.attacks if not unusable(combatant, a.name)]
        bolts = (spell for spell in spells_of(combatant.sheet) if spell.weapon)
        return lines + [spell_line(b) for b in bolts if b.level <= power_left(combatant)]

    def _best_line(self, combatant: Combatant) -> AttackLine | None:
        if combatant.id not in self._best_lines:
            lines = self._usable(combatant)
            self._best_lines[combatant.id] = max(lines, key=lambda line: line.ob, default=None)
        return self._best_lines[combatant.id]

    def _appraised(self, combatant: Combatant) -> Appraisal:
        if not self.outlook.knows_numbers(combatant):
            if not combatant.damage:
                return self._stranger
            hits = self._stranger.hits
            return self._stranger._replace(hits=max(hits / 3, hits - combatant.damage))
        defences, immune = self.defences(combatant), frozenset[str](IMMUNE.of(combatant))
        immune |= _OF_THE_UNLIVING if UNLIVING.of(combatant) else frozenset()
        softened, regenerates = REDUCTION.of(combatant), REGENERATES.of(combatant)
        armour = ArmourFacts(defences.at, defences.felt_as, softened, immune, regenerates)
        return Appraisal(combatant, True, defences, armour, max(1, combatant.hits))
