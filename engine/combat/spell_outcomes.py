"""The words in which the odds tell what comes of a spell, in any system."""

from ...events.combat import ActionBegun, Checked
from ..kernel.state import Task

SPELL_FAILURE = "spell failure"


def spell_resisted(task: Task, checked: Checked) -> tuple[str, ...]:
    """The outcome of a resistance roll against the spell of this task. Other checks have none."""
    action = task.begun.order.action if isinstance(task.begun, ActionBegun) else None
    if action is None or action.kind != "cast" or not checked.key.startswith("resistance"):
        return ()
    return (f"{action.attack} {'resisted' if checked.passed else 'takes hold'}",)
