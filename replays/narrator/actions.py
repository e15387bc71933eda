"""Declarations, actions that are not attacks, and checks."""

from ...engine.combat.distance import OUT_OF_REACH
from ...engine.kernel.words import counted, rounds, signed
from ...events.actions import Action, Guard, Value
from ...events.combat import (
    ActionBegun,
    ActionLost,
    ActionTaken,
    AmmoChanged,
    Checked,
    CheckSet,
    Declared,
    GuardChanged,
    Moved,
    PowerChanged,
    Readied,
    SpellPrepared,
)
from ...events.fight import Answered
from ...events.parts import Part, total
from ..story import Entry, ShownSum
from .clock import step_heading
from .memory import Memory, Wording
from .phrases import aside, listed, quoted, rolled, sentences, terms
from .tellers import Tellers, noted, untold

tellers = Tellers()
tellers.on(CheckSet)(noted)

# What they lead to is told instead: the action that draws or reloads, the target that was chosen.
tellers.on(Readied, Answered)(untold)

# The words before an action's weapon and before its target, where "cast X on Y" is no model.
_PHRASING = {"attack": ("with", ""), "parry": ("with", "against"), "move": ("", "toward")}
_VERBS = {"stand": "get up"}  # where the kind's own name would mislead
_USUAL = ("normal", "plain", "passive", "run", "toward")
_SELF_EXPLAINING = ("phase", "style", "skill", "difficulty", "table", "pace", "way", "cover")


@tellers.on(Declared)
def tell_declared(event: Declared, memory: Memory) -> Entry:
    plan = "; then ".join(listed(_action_in_words(o.action, memory), o.lands) for o in event.orders)
    if any(order.forced for order in event.orders):
        plan += ", by the GM's leave"
    verb = "now declares" if event.change else "declares"
    line = f"{memory.name(event.who)} {verb}: {plan or _guard(event.guard, memory) or 'nothing'}"
    return memory.entry("declaration", line, who=event.who)


def _action_in_words(action: Action, memory: Memory) -> str:
    kind = "attack" if action.kind in memory.wording.attack_kinds else action.kind
    means, aim = _PHRASING.get(kind, ("", "on"))
    targets = listed(*map(memory.name, action.aimed_at))
    what = (
        f"{means} {action.attack}" if action.attack else "",
        f"{aim} {targets}" if targets else "",
    )
    verb = _VERBS.get(action.kind) or action.kind.replace("_", " ")
    words = " ".join([verb, *(reversed(what) if means else what)])
    details = listed(
        *(_option(key, value, memory.wording) for key, value in action.options.items()),
        f"parry {action.parry}" if action.parry else "",
        f"from the {action.position}" if action.position != "front" else "",
        "" if action.range is None else f"{action.range} ft",
        "" if action.activity is None else f"{action.activity}% activity",
        f"modifier {signed(action.modifier)}" if action.modifier else "",
        quoted(action.note),
    )
    return " ".join(words.split()) + aside(details)


def _option(key: str, value: Value, wording: Wording) -> str:
    """Words for a field that a rule added, or "" if it was left as it usually is."""
    if not value or value in _USUAL:
        return ""
    if key in wording.option_words:
        return wording.option_words[key].format(value)
    label = key.replace("_", " ")
    if value is True:
        return label
    words = listed(*value) if isinstance(value, tuple) else str(value)
    return words if label in _SELF_EXPLAINING else f"{label} {words}"


def _guard(guard: Guard | None, memory: Memory) -> str:
    if guard is None or not guard.parry:
        return ""
    against = f" against {memory.name(guard.against)}" if guard.against else ""
    return ("full parry" if guard.full else f"parry {guard.parry}") + against


@tellers.on(GuardChanged)
def tell_guard_changed(event: GuardChanged, memory: Memory) -> Entry | None:
    if not (guard := _guard(event.guard, memory)):
        return None
    return memory.entry("declaration", f"{memory.name(event.who)}: {guard}", who=event.who)


@tellers.on(ActionBegun)
def tell_action_begun(event: ActionBegun, memory: Memory) -> Entry | None:
    return None if event.order.free else step_heading(memory)


@tellers.on(ActionTaken)
def tell_action_taken(event: ActionTaken, memory: Memory) -> Entry | None:
    if not (event.told or event.note):
        return None
    memory.last_deed = memory.seq, event.who
    deed = event.told.replace("{target}", memory.name(event.target)) or "acts"
    line = f"{memory.name(event.who)} {deed}" + (f": {quoted(event.note)}" if event.note else "")
    return memory.entry("action", line, who=event.who, target=event.target)


@tellers.on(Moved)
def tell_moved(event: Moved, memory: Memory) -> Entry:
    way = " back" if event.forward < 0 else ""
    if event.toward:
        way = f" toward {memory.name(event.toward)}"
    if event.feet_left is not None:
        is_near = event.feet_left < OUT_OF_REACH
        way += ", and is within reach" if is_near else f", and is {event.feet_left} ft away"
    line = f"{memory.name(event.who)} {event.gait} {event.feet} ft{way}"
    return memory.entry("action", line, who=event.who, target=event.toward)


@tellers.on(ActionLost)
def tell_action_lost(event: ActionLost, memory: Memory) -> Entry:
    line = f"{memory.name(event.who)} loses the action: {event.reason}"
    return memory.entry("action", line, who=event.who)


@tellers.on(SpellPrepared)
def tell_spell_prepared(event: SpellPrepared, memory: Memory) -> Entry | None:
    if event.cast:
        return None
    name = memory.name(event.who)
    prepared = f"{name} has prepared {event.spell} for {rounds(event.rounds)}"
    line = prepared if event.spell else f"{name} loses the prepared spell"
    return memory.entry("action", line, who=event.who)


@tellers.on(PowerChanged)
def tell_power_changed(event: PowerChanged, memory: Memory) -> Entry | None:
    if not event.change:
        return None
    verb = "gains" if event.change > 0 else "spends" if event.spell else "loses"
    points = counted(abs(event.change), "power point")
    line = f"{memory.name(event.who)} {verb} {points}{f' on {event.spell}' if event.spell else ''}"
    return memory.entry("action", line, who=event.who)


@tellers.on(AmmoChanged)
def tell_ammo_changed(event: AmmoChanged, memory: Memory) -> Entry:
    line = f"{memory.name(event.who)}: ammunition {signed(event.change)}{aside(event.attack)}"
    return memory.entry("action", line, who=event.who)


@tellers.on(Checked)
def tell_checked(event: Checked, memory: Memory) -> Entry:
    roll = memory.shown_roll(event.roll)
    mine = [c for c in memory.notes(event.task, CheckSet) if c.key == event.key]
    check = next((c for c in reversed(mine) if c.who == event.who), None)
    working, sums = listed(rolled(event.roll, roll), "" if check else "modifiers sealed"), ()
    if check and roll:
        parts = (Part("roll", roll.value), *check.parts)
        is_a_sum = check.parts or len(roll.faces) > 1
        working = listed(working, terms(check.parts)) + (f" = {total(parts)}" if is_a_sum else "")
        working += _needs(check, event.verdict)
        sums = (ShownSum("Total", total(parts), parts),)
        if check.needs:
            sums += (ShownSum("Needs", total(check.needs), check.needs),)
    subject = f"{memory.name(event.who)}, {event.label}"
    return memory.entry(
        "check",
        f"{subject}: {event.verdict}",
        sentences(f"{subject}: {working}: {event.verdict}"),
        task=event.task,
        roll=event.roll,
        who=event.who,
        sums=sums,
    )


def _needs(check: CheckSet, verdict: str) -> str:
    if not check.needs:
        return ""
    bound = f"{total(check.needs)}{' or less' if check.under else ''}"
    bound += " for 100%" if verdict.endswith("%") else ""
    return f", needs {bound}{aside(terms(check.needs) if len(check.needs) > 1 else '')}"
