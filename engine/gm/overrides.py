"""Changes by the GM's word. Each is one step on the record, which can be undone like any other."""

from msgspec.structs import replace

from ...events import commands as c
from ...events.combat import (
    AmmoChanged,
    Boosted,
    ConditionChanged,
    CriticalBegun,
    HitsChanged,
    PowerChanged,
    Status,
    StatusChanged,
    WoundHealed,
)
from ...events.effects import Critical, Effects
from ...events.errors import InputError, did_you_mean
from ...events.event import EVERYONE, GM_ONLY, Audience, Event
from ...events.fight import HazardSprung, InitiativeSet
from ...events.reading import one_of
from ...events.rulings import Overridden, ReasonGiven
from ...events.sheets import D100Sheet
from .. import audience
from ..combat.criticals import begin_critical, critical_on
from ..combat.readiness import ammo_left
from ..combat.wounds import natural_status, settle, settle_now, slow_bleeding, wound
from ..combatant import Combatant
from ..play import Play
from ..registry import system_of
from ..setup.entries import Entrants
from ..setup.joining import find, join
from .editing import edit_sheet

_WHAT: dict[type[c.Override], str] = {
    c.AddCombatants: "brought in arrivals",
    c.EditSheet: "changed the sheet",
    c.AdjustHits: "changed the hits",
    c.AdjustSupplies: "changed the supplies",
    c.DealWound: "dealt a wound",
    c.Heal: "healed a wound",
    c.GiveBoost: "gave a modifier",
    c.SetCondition: "set the condition",
    c.SetInitiative: "set the initiative",
    c.Hazard: "sprang a hazard",
    c.DealCritical: "dealt a critical",
    c.Cure: "gave healing",
    c.CallManeuver: "called for a roll",
    c.CallResistance: "called for a roll",
    c.CallCheck: "called for a roll",
    c.Tend: "called for a roll",
}


def override(play: Play, command: c.Override, by: str) -> None:
    """Tries the change out first, since its heading says how many events it takes."""
    subject = find(play, name) if (name := getattr(command, "who", None)) else None
    who = subject.id if subject else None
    command = replace(command, who=who) if who else command
    heading = Overridden(what=_WHAT[type(command)], by=by, who=who)
    trial = play.trial()
    trial.emit(heading)
    if command.why:
        trial.emit(ReasonGiven(why=command.why, audience=play.numbers(who)))
    first = len(trial.events)
    if subject:
        _change(trial, trial[subject.id], command)
        settle(trial, subject.id)
    else:
        _change_the_scene(trial, command)
    if len(trial.events) == first:
        raise InputError("That changes nothing.")
    seen_by = _who_learns_of(trial.events[first:], play, who)
    play.emit(replace(heading, events=len(trial.events) - 1, audience=seen_by))
    for event in trial.events[1:]:
        is_reason = isinstance(event, ReasonGiven)
        play.emit(
            replace(event, audience=audience.both(event.audience, seen_by)) if is_reason else event
        )


def cut_criticals_short(play: Play, by: str) -> None:
    """A victim falls only once the blow's criticals are in, and at the end they never will be."""
    trial = play.trial()
    for task in play.scene.tasks:
        if isinstance(task.begun, CriticalBegun):
            settle_now(trial, task.begun.target)
    if trial.events:
        what, seen_by = "left a critical unresolved", _who_learns_of(trial.events, play, None)
        play.emit(Overridden(what=what, by=by, events=len(trial.events), audience=seen_by))
    for event in trial.events:
        play.emit(event)


def _who_learns_of(events: list[Event], play: Play, who: str | None) -> Audience:
    """Players learn that the GM stepped in if they see any of what came of it.

    Two who each see only their own part are not told, as the audience would name one to the other.
    """
    audiences = [event.audience for event in events]
    if EVERYONE in audiences and play.onlookers(who) is EVERYONE:
        return EVERYONE
    players = {player for players in audiences for player in players or ()}
    return tuple(players) if len(players) == 1 else GM_ONLY


def _change_the_scene(play: Play, command: c.Override) -> None:
    system = system_of(play.rules)
    match command:
        case c.AddCombatants():
            sheets = (body.sheet for body in play.scene.combatants.values())
            join(
                play,
                tuple(Entrants(system, play.tables, sheets).add(command.entry, "The combatant")),
            )
        case c.Hazard():
            attack = command.attack
            if command.prepared:
                name = one_of(command.prepared, list(play.scene.hazards), "The hazard")
                attack = play.scene.hazards[name]
                play.emit(HazardSprung(name=name, audience=GM_ONLY))
            for target in dict.fromkeys(command.targets):
                system.begin_hazard(play, _still_there(find(play, target)), attack)
        case _:
            raise InputError("Say whom this is for.")


def _change(play: Play, body: Combatant, command: c.Override) -> None:
    who, known_to = body.id, play.numbers(body.id)
    match command:
        case c.EditSheet():
            edit_sheet(play, body, command.changes)
        case c.AdjustHits():
            _adjust_hits(play, body, command.change)
        case c.AdjustSupplies():
            _adjust_supplies(play, body, command)
        case c.DealWound():
            _deal_wound(play, _still_there(body), command)
        case c.Heal():
            _heal(play, body, command)
        case c.GiveBoost(label=label, value=value, to=to, rounds=rounds):
            play.emit(
                Boosted(who=who, label=label, value=value, to=to, rounds=rounds, audience=known_to)
            )
        case c.SetCondition():
            _set_condition(play, body, command)
        case c.SetInitiative():
            play.emit(InitiativeSet(who=who, total=command.initiative, audience=known_to))
        case c.DealCritical():
            _deal_critical(play, _still_there(body), command)
        case _:
            _leave_to_the_system(play, _still_there(body), command)


def _leave_to_the_system(play: Play, body: Combatant, command: c.Override) -> None:
    system = system_of(play.rules)
    if not system.override(play, body, command):
        raise InputError(f"The {system.name} system has no such roll.")


def _deal_wound(play: Play, body: Combatant, command: c.DealWound) -> None:
    if command.effects == Effects() and not command.label:
        raise InputError("Give the wound an effect, or a name.")
    wound(play, body.id, command.effects, command.label or "wound")


def _deal_critical(play: Play, body: Combatant, command: c.DealCritical) -> None:
    table = play.tables.critical(command.table)
    column = one_of(command.severity, list(dict.fromkeys((*table.columns, *"ABCDE"))), "Severity")
    begin_critical(play, critical_on(play.rules, body.id, Critical(column, table.name)))


def _still_there(body: Combatant) -> Combatant:
    if body.gone:
        raise InputError(f"{body.sheet.name} is out of reach: {body.status}.")
    return body


def _adjust_hits(play: Play, body: Combatant, wanted: int) -> None:
    if not (change := min(wanted, body.damage)):
        raise InputError(f"That changes nothing: {body.sheet.name} has {body.hits} hits.")
    seen_by = play.onlookers(body.id)
    play.emit(HitsChanged(who=body.id, change=change, cause="the GM's word", audience=seen_by))
    if change > 0:
        system_of(play.rules).after_healing(play, play[body.id], wanted)


def _adjust_supplies(play: Play, body: Combatant, command: c.AdjustSupplies) -> None:
    known_to = play.numbers(body.id)
    if not command.attack:
        if not isinstance(body.sheet, D100Sheet):
            raise InputError(f"{body.sheet.name} has no power points. Name a weapon.")
        if change := max(command.change, min(0, body.power_used - body.sheet.pp)):
            play.emit(PowerChanged(who=body.id, change=change, audience=known_to))
        return
    counted = {line.name: line for line in body.sheet.attacks if line.ammo is not None}
    if not counted:
        raise InputError(f"{body.sheet.name} has no weapon with ammunition.")
    attack = one_of(command.attack, list(counted), "The weapon with ammunition")
    if change := max(command.change, -(ammo_left(body, counted[attack]) or 0)):
        play.emit(AmmoChanged(who=body.id, attack=attack, change=change, audience=known_to))


def _heal(play: Play, body: Combatant, command: c.Heal) -> None:
    wounds = [w.id for w in body.wounds]
    ids = [*wounds, *(boost.id for boost in body.boosts)]
    if command.wound not in ids:
        hint = did_you_mean("", map(str, ids))
        raise InputError(f"{body.sheet.name} has no wound {command.wound}.{hint}")
    if any(w.from_hits and w.id == command.wound for w in body.wounds):
        raise InputError(f"{body.sheet.name} is dying from loss of hits. Restore hits to stop it.")
    if command.bleeding is not None:
        slow_bleeding(play, body.id, command.bleeding, only=command.wound)
    else:
        seen_by = play.onlookers(body.id) if command.wound in wounds else play.numbers(body.id)
        play.emit(WoundHealed(who=body.id, wound=command.wound, audience=seen_by))


def _set_condition(play: Play, body: Combatant, command: c.SetCondition) -> None:
    if command.status is not None and command.status != body.status:
        _set_status(play, body, command.status)
    change = ConditionChanged(
        who=body.id,
        posture=command.posture,
        surprised=command.surprised,
        stun=command.stun,
        no_parry=command.no_parry,
        must_parry=command.must_parry,
    )
    if change != ConditionChanged(who=body.id):
        play.emit(replace(change, audience=play.onlookers(body.id)))


def _set_status(play: Play, body: Combatant, status: Status) -> None:
    seen_by = play.onlookers(body.id)
    if body.status == "dead":
        for fatal in (w for w in body.wounds if w.dies_in == 0):
            play.emit(WoundHealed(who=body.id, wound=fatal.id, audience=seen_by))
    awake = replace(play[body.id], wounds=())
    natural, _ = natural_status(play, awake if status == "active" else play[body.id])
    held = status != natural and status not in ("dead", "fled", "surrendered")
    play.emit(
        StatusChanged(
            who=body.id, status=status, cause="the GM's word", held=held, audience=seen_by
        )
    )
