"""A trap or a fall: an attack with no owner, and with those of the rules' keys that need none."""

from typing import Any

from ...events.combat import OffenceSet
from ...events.errors import InputError
from ..kernel.combatant import Combatant
from ..kernel.hooks import Rule
from ..kernel.play import Play
from ..kernel.sheet_entries import attack_with_traits_read


def begin_hazard(play: Play, target: Combatant, entry: dict[str, Any]) -> None:
    """Opens a hazard's attack on one target. Raises InputError if the entry is amiss."""
    system = play.rules.system
    keys = [key for key in play.rules.rulebook.keys_for(system) if key.on == "attack"]
    entry = attack_with_traits_read(entry, keys, "The attack")
    for key in keys:
        if key.name in entry.get("traits", ()) and not key.on_hazards:
            raise InputError(f'"{key.name}" is for a combatant\'s attack, and not for a hazard.')
    system.begin_hazard(play, target, entry)
    line = next(event.line for event in reversed(play.events) if isinstance(event, OffenceSet))
    for rule in play.rules.using(Rule.check_attack):
        rule.check_attack(line, play.tables.of_edition(system.table_edition))
