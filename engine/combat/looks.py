"""What anyone can see of a combatant's body and attacks, without knowing its sheet."""

from collections.abc import Container

from ...events.effects import Shape
from ...tables.critical import Victim
from ..kernel.combatant import Combatant
from ..kernel.hooks import Rule
from ..kernel.ruleset import Ruleset
from .readiness import is_held


def seen_in_hand(combatant: Combatant) -> str | None:
    """The attack whose weapon it holds. A bite or a breath does not show."""
    attack = combatant.undeclared().in_hand
    return attack if is_held(combatant, attack) else None


def weapon_as_seen(combatant: Combatant) -> str:
    """The kind of weapon that it holds. A name such as "poisoned dagger" would tell more."""
    attack = seen_in_hand(combatant)
    return combatant.weapons[attack].name if attack else ""


def described_as(rules: Ruleset, victim: Combatant) -> set[Victim | None]:
    """The keys of the other words, in an entry of a critical table, that suit this victim."""
    kinds: set[Victim | None] = set() if is_held(victim, victim.in_hand) else {"unarmed"}
    kinds.update(rule.described_as(victim) for rule in rules.using(Rule.described_as))
    if shape_among(kinds):
        kinds.add("handless")
    if kinds >= {"unliving", "handless"}:
        kinds.add("unliving_handless")
    if kinds >= {"unliving", "winged"}:
        kinds.add("unliving_winged")
    return kinds


def shape_among(described: Container[Victim | None]) -> Shape | None:
    """The shape of a body that is described so, or None if it has a person's limbs."""
    return next((shape for shape in ("limbless", "winged", "handless") if shape in described), None)
