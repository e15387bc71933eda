"""Folds of the fight as a whole: its start and end, its combatants, its clock and declarations."""

from msgspec.structs import replace

from ....events.combat import Declared, GuardChanged
from ....events.fight import (
    Appeared,
    ClockStepped,
    DeclarationPadding,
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
    NotesSet,
    NumbersShown,
    Padding,
    SheetChanged,
    TablePinned,
)
from ..combatant import Combatant
from ..state import Fight, Scene
from .table import Folds
from .updates import scene_with, toggled, with_combatant, with_note, with_record, with_scene

folds = Folds()
folds.only_told(Forked, NumbersShown, Padding)


@folds.of(FightStarted)
def fight_started(fight: Fight, event: FightStarted) -> Fight:
    rules = fight.scene.rules.rulebook.ruleset(event.rules)
    return with_record(with_scene(fight, name=event.name, rules=rules), edition=event.edition)


@folds.of(TablePinned)
def table_pinned(fight: Fight, event: TablePinned) -> Fight:
    return with_record(
        fight,
        pins=fight.record.pins | {(event.kind, event.name): event.digest},
        pins_seen=fight.record.pins_seen | {(event.digest, event.audience)},
    )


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
    everyone = fight.scene.combatants.joined_by(combatant)
    if event.before:
        everyone = everyone.with_last_before(event.before)
    fight = with_scene(fight, combatants=everyone, rules=fight.scene.rules.checked_against(sheet))
    autopilot = toggled(record.autopilot, (event.who,), sheet.auto)
    return with_record(fight, joined=record.joined + 1, autopilot=autopilot)


@folds.of(SheetChanged)
def sheet_changed(fight: Fight, event: SheetChanged) -> Fight:
    old = fight.scene.combatants[event.who]
    regeared = not {"gear", "shield"}.isdisjoint(event.changed)
    has_its_notes = event.sheet.notes or "notes" in event.changed  # only in edition 1
    wielding_is_gone = old.wielding and old.wielding not in event.weapons
    return with_combatant(
        with_scene(fight, rules=fight.scene.rules.checked_against(event.sheet)),
        event.who,
        sheet=event.sheet if has_its_notes else replace(event.sheet, notes=old.sheet.notes),
        weapons=event.weapons,
        gear_noted={} if regeared else old.gear_noted,
        wielding=None if wielding_is_gone else old.wielding,
    )


@folds.of(NotesSet)
def notes_set(fight: Fight, event: NotesSet) -> Fight:
    sheet = replace(fight.scene.combatants[event.who].sheet, notes=event.notes)
    return with_combatant(fight, event.who, sheet=sheet)


@folds.of(Appeared)
def appeared(fight: Fight, event: Appeared) -> Fight:
    tasks = fight.scene.tasks
    if tasks and tasks[0].begun.who == event.who and event.who not in fight.record.shown:
        fight = replace(fight, scene=with_note(fight.scene, tasks[0].id, "broke cover", event))
    return with_record(fight, shown=fight.record.shown | {event.who: event.name})


@folds.in_scene(HazardPrepared)
def hazard_prepared(scene: Scene, event: HazardPrepared, seq: int) -> Scene:
    return replace(scene, hazards=scene.hazards | {event.name: event.attack})


@folds.in_scene(HazardSprung)
def hazard_sprung(scene: Scene, event: HazardSprung, seq: int) -> Scene:
    left = {name: attack for name, attack in scene.hazards.items() if name != event.name}
    return replace(scene, hazards=left)


@folds.in_scene(ClockStepped)
def clock_stepped(scene: Scene, event: ClockStepped, seq: int) -> Scene:
    round_seq = scene.round_seq if event.to.round == scene.moment.round else seq
    return replace(scene, moment=event.to, moment_seq=seq, round_seq=round_seq, clock_notes={})


@folds.in_scene(InitiativeRolled)
def initiative_rolled(scene: Scene, event: InitiativeRolled, seq: int) -> Scene:
    return scene_with(
        scene, replace(scene.combatants[event.who], initiative=event.total, rolled=scene.moment)
    )


@folds.in_scene(InitiativeSet)
def initiative_set(scene: Scene, event: InitiativeSet, seq: int) -> Scene:
    return scene_with(scene, replace(scene.combatants[event.who], initiative=event.total))


@folds.in_scene(Marked)
def marked(scene: Scene, event: Marked, seq: int) -> Scene:
    combatant = scene.combatants[event.who]
    marks = combatant.marks.copy()
    marks.pop(event.key, None)
    if event.value is not None:
        marks[event.key] = event.value
    return scene_with(scene, replace(combatant, marks=marks))


@folds.in_scene(Declared)
def declared(scene: Scene, event: Declared, seq: int) -> Scene:
    old = scene.combatants[event.who]
    new = replace(
        old,
        declared=old.declared if event.change else scene.moment,
        declared_seq=seq,
        holding=False,
        last_rows=event.rows or old.last_rows,
        orders=event.orders,
        begun=old.begun if event.change else (),
        guard=event.guard,
        hampered=old.hampered or event.hampered,
    )
    everyone = scene.combatants.replacing(new)
    return replace(scene, combatants=everyone, declarations=scene.declarations + 1)


@folds.in_scene(DeclarationPadding)
def declaration_padding(scene: Scene, event: DeclarationPadding, seq: int) -> Scene:
    return replace(scene, declarations=scene.declarations + 1)


@folds.in_scene(GuardChanged)
def guard_changed(scene: Scene, event: GuardChanged, seq: int) -> Scene:
    combatant = replace(scene.combatants[event.who], guard=event.guard)
    if event.anew:
        combatant = replace(combatant, begun=())
    return scene_with(scene, combatant)


@folds.in_scene(FightDecided)
def fight_decided(scene: Scene, event: FightDecided, seq: int) -> Scene:
    return replace(scene, announced=event)


@folds.in_scene(FightRekindled)
def fight_rekindled(scene: Scene, _: FightRekindled, seq: int) -> Scene:
    return replace(scene, announced=None)


@folds.in_scene(FightEnded)
def fight_ended(scene: Scene, _: FightEnded, seq: int) -> Scene:
    return replace(scene, ended=True, paused=False, tasks=(), open_rolls={})
