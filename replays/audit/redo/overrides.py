"""A change by the GM's word. What the GM asked for is read from its events, and then redone.

A sheet, a wound's effects and a hazard's attack are taken as logged, since reading them anew
would take the GM's own weapon list. All that follows from them is worked out.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, takewhile

from msgspec.structs import replace

from ....engine.combat.criticals import begin_critical, critical_on
from ....engine.combat.wounds import inflict, settle
from ....engine.commands.gm.editing import change_sheet, changes_between
from ....engine.commands.gm.overrides import who_learns_of
from ....engine.kernel.audience import both
from ....engine.kernel.combatant import Combatant
from ....engine.kernel.hooks import Injury
from ....engine.kernel.play import Play
from ....events import combat as e
from ....events import commands as c
from ....events.command import Override
from ....events.effects import Critical
from ....events.errors import InputError
from ....events.event import GM_ONLY, Event
from ....events.fight import ClockStepped, HazardSprung, InitiativeSet, SheetChanged
from ....events.rulings import Overridden, ReasonGiven
from ...systems import SYSTEMS
from ...systems.overrides import Change, Changes, as_asked
from .arrivals import arrivals
from .cursor import Cursor, CutShortError, Expected, as_gm, counts, first_of


def override(cursor: Cursor, heading: Overridden) -> Expected:
    """A heading, and the events of the change that it names. Raises InputError if they differ."""
    before = cursor.play()
    _, *body = cursor.ahead(1 + max(0, heading.events))
    takes_time = any(isinstance(each, ClockStepped) or hasattr(each, "roll") for each in body)
    if cursor.ends_within(1 + heading.events) and not takes_time:  # no override does
        raise CutShortError
    yield replace(heading, by=as_gm(heading.by))
    if isinstance(reason := cursor.logged, ReasonGiven) and body:
        yield replace(reason, audience=both(before.numbers(heading.who), heading.audience))
        del body[0]
    redone: list[Event] = []
    for event in _change(cursor, heading, body):
        redone.append(event)
        yield event
    if len(redone) != len(body):
        raise InputError("The override before it is not as long as its heading says.")
    if not (redone or heading.what == c.EditSheet.told_as):  # which may be of the notes alone
        raise InputError("The override before it changes nothing.")
    if heading.audience != who_learns_of(redone, before, heading.who):
        raise InputError("The override before it is not shown to those who see what came of it.")


def _change(cursor: Cursor, heading: Overridden, body: list[Event]) -> Expected:
    if heading.who is not None:
        subject = cursor.fight.scene.combatants[heading.who]
        system = SYSTEMS[cursor.fight.scene.rules.system.name]
        known = chain(_changes_behind(subject, body), system.changes_behind(subject, body))
        changes = (change for kind, change in known if kind.told_as == heading.what)
        yield from _closest(cursor, subject.id, [*changes, lambda _: None], body)
        yield from cursor.events_of(partial(settle, who=subject.id))
    elif heading.what == c.AddCombatants.told_as:
        yield from arrivals(cursor)
    elif heading.what == c.Hazard.told_as:
        yield from cursor.events_of(partial(_spring_hazard, body=body))


def _closest(cursor: Cursor, who: str, changes: list[Change], body: list[Event]) -> list[Event]:
    """The events of the change that gives the logged ones, or else of the first that is allowed."""
    allowed: list[list[Event]] = []
    for change in changes:
        try:
            change(play := cursor.play())
        except InputError:
            continue
        allowed.append([*filter(counts, play.events)])
        settle(play, who)
        if [*filter(counts, play.events)] == body:
            return allowed[-1]
    return allowed[0]


def _changes_behind(subject: Combatant, body: list[Event]) -> Changes:
    """Each change to a combatant that all systems have, and that may have logged these events."""
    yield from (as_asked(subject, command) for command in _commands_behind(subject, body))
    if edit := first_of(body, SheetChanged):
        changed = tuple(changes_between(replace(subject.sheet, notes=edit.sheet.notes), edit.sheet))
        # A restart turns a trait's tuples into lists, so more keys may have seemed to differ.
        changed = edit.changed if set(changed) <= set(edit.changed) else changed
        edited = replace(subject, sheet=edit.sheet, weapons=edit.weapons)
        yield c.EditSheet, partial(change_sheet, edited=edited, changed=changed)
    if wounded := first_of(body, e.Wounded):
        injury = Injury(victim=subject, effects=wounded.effects)
        yield c.DealWound, partial(inflict, injury=injury, label=wounded.label)
    yield c.DealCritical, partial(_deal_criticals, who=subject.id, body=body)


def _commands_behind(subject: Combatant, body: list[Event]) -> Iterator[Override]:
    """Each command that all systems have, and that may have logged these events."""
    who = subject.id
    match body:
        case [e.HitsChanged(change=change), *rest]:
            yield c.AdjustHits(who=who, change=change)
            slowed = takewhile(lambda event: isinstance(event, e.BleedingSlowed), rest)
            stopped = sum(event.amount for event in slowed if isinstance(event, e.BleedingSlowed))
            yield c.AdjustHits(who=who, change=max(change, stopped))  # more than it had lost
        case [e.PowerChanged(change=change), *_]:
            yield c.AdjustSupplies(who=who, change=change)
        case [e.AmmoChanged(change=change, attack=attack), *_]:
            yield c.AdjustSupplies(who=who, change=change, attack=attack)
        case [e.WoundHealed(wound=wound), *_]:
            yield c.Heal(who=who, wound=wound)
        case [e.BleedingSlowed(wound=wound, amount=amount), *_]:
            yield c.Heal(who=who, wound=wound, bleeding=amount)
        case [e.Boosted(label=label, value=value, to="rolls" | "db" as to, rounds=rounds), *_]:
            yield c.GiveBoost(who=who, label=label, value=value, to=to, rounds=rounds)
        case [InitiativeSet(total=total), *_]:
            yield c.SetInitiative(who=who, initiative=total)
        case _:
            pass
    yield from _conditions_behind(who, body)


def _conditions_behind(who: str, body: list[Event]) -> Iterator[Override]:
    """Each `SetCondition` that may have logged these events, of which some may only follow."""
    status, condition = first_of(body, e.StatusChanged), first_of(body, e.ConditionChanged)
    for command in (c.SetCondition(who=who, status=s) for s in (status and status.status, None)):
        if condition:
            yield replace(
                command,
                posture=condition.posture,
                surprised=condition.surprised,
                stun=condition.stun,
                no_parry=condition.no_parry,
                must_parry=condition.must_parry,
            )
        if command.status:
            yield command


def _deal_criticals(play: Play, who: str, body: list[Event]) -> None:
    for begun in (event for event in body if isinstance(event, e.CriticalBegun)):
        critical = Critical(
            begun.severity, begun.table, begun.column, begun.element, begun.modifier, begun.reading
        )
        begin_critical(play, critical_on(play.rules, who, critical))


def _spring_hazard(play: Play, body: list[Event]) -> None:
    """Opens the first logged attack against each logged target."""
    if (sprung := first_of(body, HazardSprung)) and sprung.name in play.scene.hazards:
        play.emit(replace(sprung, audience=GM_ONLY))
    for target in dict.fromkeys(each.target for each in body if isinstance(each, e.AttackBegun)):
        SYSTEMS[play.rules.system.name].redo_hazard(play, play[target], body)
