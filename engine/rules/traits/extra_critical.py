"""The trait `extra_critical`: a flaming or freezing weapon adds a critical to each of its own."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ....events.effects import Critical
from ....events.limits import Name
from ....events.sheets import AttackLine
from ....tables.library import Library
from ...combat.attacks import terms_of
from ...combat.severity import as_felt, class_of, moved
from ...kernel.forms.fields import Field, number
from ...kernel.hooks import Blow, Key, Trait
from ...kernel.play import Play
from ...kernel.state import Task
from . import ROLEMASTER


class Extra(Struct, frozen=True):
    """The table of an extra critical, and how many steps milder than the weapon's own it is."""

    table: Name
    steps: Annotated[int, Meta(ge=-4, le=0)] = 0


_FIELDS = (
    Field(key="extra_critical.table", label="Extra critical", kind="text", help="Such as heat."),
    number("extra_critical.steps", "Its steps of severity", -4, 0),
)
EXTRA = Key[Extra | None]("extra_critical", Extra, None, _FIELDS, on="attack", on_hazards=True)


class ExtraCritical(Trait):
    name = "extra_critical"
    title = "An extra critical"
    systems = ROLEMASTER
    keys = (EXTRA,)

    def check_attack(self, line: AttackLine, tables: Library) -> None:
        if extra := EXTRA.of(line):
            for severity in "ABCDE":
                tables.critical(extra.table).lookup(1, severity)

    def after_roll(self, play: Play, task: Task, blow: Blow) -> Blow:
        if not blow.criticals or (extra := EXTRA.of(terms_of(task)[1].line)) is None:
            return blow
        own = blow.criticals[0]
        if (milder := moved(own.severity, extra.steps)) is None:
            return blow
        # Only a table that is rolled on gets pinned, so an audit lacks one that a foe shrugs off.
        tables = play.tables.of_edition(play.rules.system.table_edition)
        name = tables.critical(extra.table).name if tables.has("critical", extra.table) else None
        added = Critical(milder[0], name or extra.table, modifier=own.modifier, reading=own.reading)
        return replace(blow, criticals=blow.criticals + as_felt([added], class_of(own)))
