"""Folds of the fight as a whole: its start and end, its roster, its clock and declarations."""

from msgspec.structs import replace

from ...events.combat import Declared, GuardChanged, Reacted
from ...events.fight import (
    Appeared,
    ClockStepped,
    FightDecided,
    FightEnded,
    FightRekindled,
    FightStarted,
    Forked,
    HazardPrepared,
    HazardSprung,
    InitiativeRolled,
    InitiativeSet,
    Joined,
    Marked,
    SheetChanged,
    TablePinned,
)
from ..state import Combatant, Fight
from .registry import Folds, toggled, with_combatant, with_note, with_record, with_scene

folds = Folds()
folds.only_told(Forked)


@folds.of(FightStarted)
def fight_started(fight: Fight, event: FightStarted) -> Fight:
    return with_record(with_scene(fight, name=event.name, rules=event.rules), edition=event.edition)


@folds.of(TablePinned)
def table_pinned(fight: Fight, event: TablePinned) -> Fight:
    return with_record(fight, pins=fight.record.pins | {(event.kind, event.name): event.digest})


@folds.of(Joined)
def joined(fight: Fight, event: Joined) -> Fight:
    record, sheet = fight.record, event.sheet
    combatant = Combatant(
        id=event.who,
        place=record.joined,
        sheet=sheet,
        weapons=event.weapons,
        surprised=sheet.surprised,
    )
    fight = with_scene(fight, combatants=fight.scene.combatants | {event.who: combatant})
    autopilot = toggled(record.autopilot, (event.who,), sheet.auto)
    return with_record(fight, joined=record.joined + 1, autopilot=autopilot)


@folds.of(SheetChanged)
def sheet_changed(fight: Fight, event: SheetChanged) -> Fight:
    old = fight.scene.combatants[event.who]
    regeared = not {"gear", "shield"}.isdisjoint(event.changed)
    wielding_is_gone = old.wielding and old.wielding not in event.weapons
    return with_combatant(
        fight,
        event.who,
        sheet=event.sheet,
        weapons=event.weapons,
        gear_noted={} if regeared else old.gear_noted,
        wielding=None if wielding_is_gone else old.wielding,
    )


@folds.of(Appeared)
def appeared(fight: Fight, event: Appeared) -> Fight:
    tasks = fight.scene.tasks
    if tasks and tasks[0].begun.who == event.who and event.who not in fight.record.shown:
        fight = with_note(fight, tasks[0].id, "broke cover", event)
    return with_record(fight, shown=fight.record.shown | {event.who: event.name})


@folds.of(HazardPrepared)
def hazard_prepared(fight: Fight, event: HazardPrepared) -> Fight:
    return with_scene(fight, hazards=fight.scene.hazards | {event.name: event.attack})


@folds.of(HazardSprung)
def hazard_sprung(fight: Fight, event: HazardSprung) -> Fight:
    left = {name: attack for name, attack in fight.scene.hazards.items() if name != event.name}
    return with_scene(fight, hazards=left)


@folds.of(ClockStepped)
def clock_stepped(fight: Fight, event: ClockStepped) -> Fight:
    return with_scene(fight, moment=event.to, moment_seq=fight.seq, clock_notes={})


@folds.of(InitiativeRolled)
def initiative_rolled(fight: Fight, event: InitiativeRolled) -> Fight:
    return with_combatant(fight, event.who, initiative=event.total, rolled=fight.scene.moment)


@folds.of(InitiativeSet)
def initiative_set(fight: Fight, event: InitiativeSet) -> Fight:
    return with_combatant(fight, event.who, initiative=event.total)


@folds.of(Marked)
def marked(fight: Fight, event: Marked) -> Fight:
    marks = fight.scene.combatants[event.who].marks
    marks = {key: value for key, value in marks.items() if key != event.key}
    if event.value is not None:
        marks[event.key] = event.value
    return with_combatant(fight, event.who, marks=marks)


@folds.of(Declared)
def declared(fight: Fight, event: Declared) -> Fight:
    old = fight.scene.combatants[event.who]
    new = replace(
        old,
        declared_seq=fight.seq,
        holding=False,
        last_rows=event.rows or old.last_rows,
        orders=event.orders,
        guard=event.guard,
        hampered=old.hampered or event.hampered,
    )
    if not event.change:
        new = replace(new, declared=fight.scene.moment, begun=(), reacted=0, shield_against=None)
    return with_scene(fight, combatants=fight.scene.combatants | {event.who: new})


@folds.of(GuardChanged)
def guard_changed(fight: Fight, event: GuardChanged) -> Fight:
    if event.anew:
        fight = with_combatant(fight, event.who, begun=(), reacted=0, shield_against=None)
    return with_combatant(fight, event.who, guard=event.guard)


@folds.of(Reacted)
def reacted(fight: Fight, event: Reacted) -> Fight:
    spent = fight.scene.combatants[event.who].reacted + event.activity
    return with_combatant(fight, event.who, reacted=spent)


@folds.of(FightDecided)
def fight_decided(fight: Fight, event: FightDecided) -> Fight:
    return with_scene(fight, announced=event)


@folds.of(FightRekindled)
def fight_rekindled(fight: Fight, _: FightRekindled) -> Fight:
    return with_scene(fight, announced=None)


@folds.of(FightEnded)
def fight_ended(fight: Fight, _: FightEnded) -> Fight:
    return with_scene(fight, ended=True, paused=False, tasks=(), open_rolls={})
