"""Changes by the GM's word. Each is one step on the record, which can be undone like any other."""

from msgspec.structs import replace

from ....events import commands as c
from ....events.combat import (
    AmmoChanged,
    Boosted,
    ConditionChanged,
    CriticalBegun,
    PowerChanged,
    Status,
    StatusChanged,
    WoundHealed,
)
from ....events.command import Override
from ....events.effects import Critical, Effects
from ....events.errors import InputError, did_you_mean
from ....events.event import EVERYONE, GM_ONLY, Audience, Event
from ....events.fight import HazardSprung, InitiativeSet
from ....events.reading import one_of
from ....events.rulings import Overridden, ReasonGiven
from ...campaign.entrants import Entrants
from ...combat.changes import change_hits
from ...combat.criticals import begin_critical, critical_on
from ...combat.hazards import begin_hazard
from ...combat.joining import find, join
from ...combat.readiness import ammo_left
from ...combat.severity import SEVERITIES, class_of
from ...combat.wounds import natural_status, settle, settle_now, slow_bleeding, wound
from ...kernel import audience
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from .editing import edit_sheet


def override(play: Play, command: Override, by: str) -> None:
    """Carries out a change by the GM, under a heading that marks it as one.

    Tries the change out first, since its heading says how many events it takes.
    """
    subject = find(play, name) if (name := getattr(command, "who", None)) else None
    who = subject.id if subject else None
    command = replace(command, who=who) if who else command
    heading = Overridden(what=command.told_as, by=by, who=who)
    trial = play.trial()
    trial.emit(heading)
    if command.why:
        trial.emit(ReasonGiven(why=command.why, audience=play.numbers(who)))
    first = len(trial.events)
    if subject:
        change_combatant(trial, trial[subject.id], command)
        settle(trial, subject.id)
    else:
        _change_the_scene(trial, command)
    if len(trial.events) == first:
        raise InputError("That changes nothing.")
    seen_by = who_learns_of(trial.events[first:], play, who)
    play.emit(replace(heading, events=len(trial.events) - 1, audience=seen_by))
    for event in trial.events[1:]:
        if isinstance(event, ReasonGiven):
            event = replace(event, audience=audience.both(event.audience, seen_by))
        play.emit(event)


def cut_criticals_short(play: Play, by: str) -> None:
    """Settles the status of those whose criticals will never be rolled, as the fight ends."""
    trial = play.trial()
    for task in play.scene.tasks:
        if isinstance(task.begun, CriticalBegun):
            settle_now(trial, task.begun.target)
    if trial.events:
        what, seen_by = c.EndFight.told_as, who_learns_of(trial.events, play, None)
        play.emit(Overridden(what=what, by=by, events=len(trial.events), audience=seen_by))
    for event in trial.events:
        play.emit(event)


def who_learns_of(events: list[Event], play: Play, who: str | None) -> Audience:
    """Who sees the heading of an override.

    Players learn that the GM stepped in if they see any of what came of it.

    Two who each see only their own part are not told, as the audience would name one to the other.
    """
    audiences = [event.audience for event in events]
    if EVERYONE in audiences and play.onlookers(who) is EVERYONE:
        return EVERYONE
    players = {player for players in audiences for player in players or ()}
    return tuple(players) if len(players) == 1 else GM_ONLY


def _change_the_scene(play: Play, command: Override) -> None:
    system = play.rules.system
    match command:
        case c.AddCombatants():
            sheets = (combatant.sheet for combatant in play.scene.combatants.values())
            entrants = Entrants(system, play.tables, sheets)
            join(play, tuple(entrants.add(command.entry, "The combatant")))
        case c.Hazard():
            attack = command.attack
            if command.prepared:
                name = one_of(command.prepared, list(play.scene.hazards), "The hazard")
                attack = play.scene.hazards[name]
                play.emit(HazardSprung(name=name, audience=GM_ONLY))
            for target in dict.fromkeys(command.targets):
                begin_hazard(play, _require_not_gone(find(play, target)), attack)
        case _:
            raise InputError("Say whom this is for.")


def change_combatant(play: Play, combatant: Combatant, command: Override) -> None:
    """Emits a change to one combatant, without its heading. Raises InputError."""
    who, known_to = combatant.id, play.numbers(combatant.id)
    match command:
        case c.EditSheet():
            edit_sheet(play, combatant, command.changes)
        case c.AdjustHits():
            _adjust_hits(play, combatant, command.change)
        case c.AdjustSupplies():
            _adjust_supplies(play, combatant, command)
        case c.DealWound():
            _deal_wound(play, _require_not_gone(combatant), command)
        case c.Heal():
            _heal(play, combatant, command)
        case c.GiveBoost(label=label, value=value, to=to, rounds=rounds):
            play.emit(
                Boosted(who=who, label=label, value=value, to=to, rounds=rounds, audience=known_to)
            )
        case c.SetCondition():
            _set_condition(play, combatant, command)
        case c.SetInitiative():
            play.emit(InitiativeSet(who=who, total=command.initiative, audience=known_to))
        case c.DealCritical():
            _deal_critical(play, _require_not_gone(combatant), command)
        case _:
            _leave_to_the_system(play, _require_not_gone(combatant), command)


def _leave_to_the_system(play: Play, combatant: Combatant, command: Override) -> None:
    system = play.rules.system
    if not system.override(play, combatant, command):
        raise InputError(f"The {system.name} system has no such roll.")


def _deal_wound(play: Play, combatant: Combatant, command: c.DealWound) -> None:
    if command.effects == Effects() and not command.label:
        raise InputError("Give the wound an effect, or a name.")
    wound(play, combatant.id, command.effects, command.label or "wound")


def _deal_critical(play: Play, combatant: Combatant, command: c.DealCritical) -> None:
    table = play.critical_table(command.table)
    columns = dict.fromkeys((*table.columns, *SEVERITIES))
    column = one_of(command.severity, list(columns), "Severity")
    dealt = (critical := Critical(column, table.name),)
    if column in tuple(SEVERITIES) and class_of(critical) == "normal":
        dealt = play.rules.system.criticals_dealt(play.rules, combatant, critical)
    if not dealt:
        raise InputError(f"{combatant.sheet.name} is too large to feel a critical of {column}.")
    for each in dealt:
        begin_critical(play, critical_on(play.rules, combatant.id, each))


def _require_not_gone(combatant: Combatant) -> Combatant:
    if combatant.gone:
        raise InputError(f"{combatant.sheet.name} is out of reach: {combatant.status}.")
    return combatant


def _adjust_hits(play: Play, combatant: Combatant, wanted: int) -> None:
    if not (change := min(wanted, combatant.damage)):
        raise InputError(f"That changes nothing: {combatant.sheet.name} has {combatant.hits} hits.")
    change_hits(play, combatant.id, change, "the GM's word")
    if change > 0:
        play.rules.system.after_healing(play, play[combatant.id], wanted)


def _adjust_supplies(play: Play, combatant: Combatant, command: c.AdjustSupplies) -> None:
    known_to = play.numbers(combatant.id)
    if not command.attack:
        if (most := play.rules.system.power_points(combatant.sheet)) is None:
            raise InputError(f"{combatant.sheet.name} has no power points. Name a weapon.")
        if change := max(command.change, min(0, combatant.power_used - most)):
            play.emit(PowerChanged(who=combatant.id, change=change, audience=known_to))
        return
    counted = {line.name: line for line in combatant.sheet.attacks if line.ammo is not None}
    if not counted:
        raise InputError(f"{combatant.sheet.name} has no weapon with ammunition.")
    attack = one_of(command.attack, list(counted), "The weapon with ammunition")
    if change := max(command.change, -(ammo_left(combatant, counted[attack]) or 0)):
        play.emit(AmmoChanged(who=combatant.id, attack=attack, change=change, audience=known_to))


def _heal(play: Play, combatant: Combatant, command: c.Heal) -> None:
    who, wounds = combatant.id, [w.id for w in combatant.wounds]
    ids = [*wounds, *(boost.id for boost in combatant.boosts)]
    if command.wound not in ids:
        hint = did_you_mean("", map(str, ids))
        raise InputError(f"{combatant.sheet.name} has no wound {command.wound}.{hint}")
    if any(w.from_hits and w.id == command.wound for w in combatant.wounds):
        raise InputError(
            f"{combatant.sheet.name} is dying from loss of hits. Restore hits to stop it."
        )
    if command.bleeding is not None:
        slow_bleeding(play, who, command.bleeding, only=command.wound)
    else:
        seen_by = play.onlookers(who) if command.wound in wounds else play.numbers(who)
        play.emit(WoundHealed(who=who, wound=command.wound, audience=seen_by))


def _set_condition(play: Play, combatant: Combatant, command: c.SetCondition) -> None:
    if command.status is not None and command.status != combatant.status:
        _set_status(play, combatant, command.status)
    change = ConditionChanged(
        who=combatant.id,
        posture=command.posture,
        surprised=command.surprised,
        stun=command.stun,
        no_parry=command.no_parry,
        must_parry=command.must_parry,
    )
    if change != ConditionChanged(who=combatant.id):
        play.emit(replace(change, audience=play.onlookers(combatant.id)))


def _set_status(play: Play, combatant: Combatant, status: Status) -> None:
    seen_by = play.onlookers(combatant.id)
    if combatant.status == "dead":
        for fatal in (w for w in combatant.wounds if w.dies_in == 0):
            play.emit(WoundHealed(who=combatant.id, wound=fatal.id, audience=seen_by))
    awake = replace(play[combatant.id], wounds=())
    natural, _ = natural_status(play, awake if status == "active" else play[combatant.id])
    held = status != natural and status not in ("dead", "fled", "surrendered")
    change = StatusChanged(who=combatant.id, status=status, cause="the GM's word", held=held)
    play.emit(replace(change, audience=seen_by))
