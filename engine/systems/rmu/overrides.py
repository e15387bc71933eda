"""The GM's commands that only RMU knows."""

from ....events.actions import Action, Values
from ....events.command import Override
from ....events.condition import DAMAGED
from ....events.fight import Marked
from ....events.reading import one_of
from ....events.systems.rmu import Relieve, RollEndurance, RollManeuver, RollResistance
from ...combat.acting import begin_called_action
from ...combat.checks import skill_named
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from .endurance import Endure, relieve_fatigue
from .grappling import end_hold
from .maneuvers import DIFFICULTIES, Maneuver
from .resistance import Resist
from .slots import Grapples


def override(play: Play, combatant: Combatant, command: Override) -> bool:
    """Carries out one of RMU's commands, and says whether it was one. Raises InputError."""
    options: Values
    match command:
        case RollManeuver():
            kind = Maneuver.name
            options = {
                "skill": skill_named(combatant, command.skill),
                "difficulty": one_of(command.difficulty, list(DIFFICULTIES), "Difficulty"),
                "percentage": command.percentage,
                "secret": command.secret,
            }
        case RollResistance():
            kind = Resist.name
            options = {
                "level": command.level,
                "against": command.against,
                "willing": command.willing,
                "secret": command.secret,
            }
        case RollEndurance():
            kind, options = Endure.name, {}
        case Relieve():
            _relieve(play, combatant, command)
            return True
        case _:
            return False
    action = Action(kind=kind, modifier=command.modifier, options=options)
    begin_called_action(play, combatant, action)
    return True


def _relieve(play: Play, combatant: Combatant, command: Relieve) -> None:
    relieve_fatigue(play, combatant, command.minutes)
    for holder in combatant.slot(Grapples).by_holder if command.free else ():
        end_hold(play, combatant, holder)
    for key in combatant.marks if command.repair else ():
        if key.startswith(DAMAGED):
            label = f"the damage to its {key.removeprefix(DAMAGED)}"
            seen_by = play.numbers(combatant.id)
            play.emit(Marked(who=combatant.id, key=key, value=None, label=label, audience=seen_by))
