"""The form for a declaration: its fields, its defaults, and its rows as actions."""

from itertools import chain

import msgspec
from msgspec.structs import replace

from ...events.actions import Action, Values
from ...events.errors import InputError
from ...tables.library import Library
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field, Option, choice_among
from ..kernel.forms.filling import fill, shown_when, with_defaults
from ..kernel.hooks import Rule
from ..kernel.outlook import Outlook
from ..kernel.play import Form
from ..kernel.state import Scene
from .tempo import tempo

TARGET_KEYS = ("target", "others")
_OF_ONE_ACTION = (*TARGET_KEYS, "pace", "phase")
_UNFLANKED: Values = {"position": "front", "flanking": False}
_Defaults = dict[str, tuple[Combatant, tuple[Action, ...]]]  # by id: for whom, and what
_FEW = 30  # in a larger fight, to list everyone in each form would square the size of a view
_ACTION_KEYS = frozenset(Action.__struct_fields__) - {"options"}


def declaration_form(outlook: Outlook, tables: Library, change: bool) -> Form:
    """The form of one who declares, or with `change` reopens what it has declared."""
    actor, fields = outlook.actor, declaration_fields(outlook)
    most_rows = outlook.rules.clock.most_actions
    standing = _standing_rows(actor)[:most_rows] if change and not actor.holding else ()
    row, *further = map(values_of, default_actions(outlook, tables))
    declared = tuple(_defaults_of(_opening_with(fields, row)) for row in standing or further)
    suggested = _flanking_only_the_target(outlook, _opening_with(fields, row), row)
    situation = (rule.situation(outlook) for rule in outlook.rules.using(Rule.situation))
    return Form(
        title=f"{actor.sheet.name}: {'change the declaration' if standing else 'declare'}",
        fields=_opening_with(fields, standing[0]) if standing else suggested,
        detail=" ".join(filter(None, situation)),
        most_rows=most_rows,
        previous=_repeatable(outlook, suggested),
        declared=({}, *declared) if further and not standing else declared,
        group=actor.sheet.group,
    )


def suggestion(outlook: Outlook, tables: Library) -> Action:
    """The main action that the built-in tactics choose, whatever small one may go with it."""
    return _as_rules_amend(outlook, outlook.rules.system.suggest(outlook, tables)[0])


def default_actions(outlook: Outlook, tables: Library) -> tuple[Action, ...]:
    """The `suggestions`, worked out once for a form and its answer. They read no declaration."""
    actor, scene = outlook.actor, outlook.scene
    other_events = outlook.fight.seq - scene.declarations
    made = scene.combatants.once(default_actions, (other_events, tables), _Defaults)
    if (known := made.get(actor.id)) is None or known[0] != actor:
        known = made[actor.id] = actor, suggestions(outlook, tables)
    return known[1]


def suggestions(outlook: Outlook, tables: Library) -> tuple[Action, ...]:
    """What the built-in tactics would declare: their main action, a small one, or both."""
    chosen, *small = outlook.rules.system.suggest(outlook, tables)
    main = _as_rules_amend(outlook, chosen)
    if not small or main.kind not in (chosen.kind, "wait"):
        return (main,)
    if (early := outlook.rules.clock.early(small[0])) is None or main.kind == "wait":
        return (early or small[0],)
    together = (*amended(outlook.scene, outlook.actor, (main,)), early)
    return (main,) if objection_to(outlook, together) else together


def _as_rules_amend(outlook: Outlook, action: Action) -> Action:
    """A suggested action after each rule's `suggest`, or a wait if too little activity is left."""
    for rule in outlook.rules.using(Rule.suggest):
        action = rule.suggest(outlook, action)
    is_short_of_activity = outlook.actor.begun or tempo(outlook.actor) < 100
    if is_short_of_activity and objection_to(outlook, (action,)):
        return Action(kind="wait")
    return action


def action_from(values: Values) -> Action:
    """The action that a row of a declaration's form stands for. Unknown keys become options."""
    known = {key: value for key, value in values.items() if key in _ACTION_KEYS}
    options = {key: value for key, value in values.items() if key not in _ACTION_KEYS}
    return replace(msgspec.convert(known, Action), options=options)


def values_of(action: Action) -> Values:
    """The row of a declaration's form that stands for an action: `action_from` in reverse."""
    values: Values = {key: getattr(action, key) for key in sorted(_ACTION_KEYS)}
    blank = Action(kind="")
    given = {key: value for key, value in values.items() if value != getattr(blank, key)}
    return {"parry": 0} | given | action.options


def declaration_fields(outlook: Outlook) -> tuple[Field, ...]:
    """The fields of an actor's declaration form, for every action that is open to it."""
    kinds = [kind for kind in outlook.rules.actions.values() if kind.offered(outlook)]
    bars = outlook.rules.system.bars
    options = (Option(k.name, k.label, objection=bars(k, outlook.actor) or "") for k in kinds)
    fields = [choice_among("kind", "Action", options)]
    for kind in kinds:
        fields += shown_when(kind.fields(outlook), "kind", kind.name)
    for rule in outlook.rules.in_play:
        fields = [*rule.amend_fields(outlook, tuple(fields)), *rule.fields(outlook)]
    return tuple(fields)


def hindrance_to(outlook: Outlook, action: Action) -> str | None:
    """What would keep the actor from this action if it came up now."""
    kind = outlook.rules.actions[action.kind]
    actor = replace(outlook.actor, disarmed_seq=0)  # it knows, and may pick the weapon up
    return outlook.rules.system.bars(kind, actor) or kind.hindrance(actor, action)


def amended(scene: Scene, actor: Combatant, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """The actions that a declaration's rows stand for, after each rule's `amend_actions`."""
    for rule in scene.rules.using(Rule.amend_actions):
        actions = rule.amend_actions(scene, actor, actions)
    return actions


def objection_to(outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
    """Why the rules forbid declaring these actions together."""
    if all(action.kind == "wait" for action in actions):
        return None  # so that every prompt has a legal answer
    kinds, actions = outlook.rules.actions, amended(outlook.scene, outlook.actor, actions)
    objections = chain(
        (kinds[action.kind].objection(outlook.actor, action) for action in actions),
        (rule.objection(outlook, actions) for rule in outlook.rules.using(Rule.objection)),
    )
    return next(filter(None, objections), None)


def _standing_rows(actor: Combatant) -> tuple[Values, ...]:
    """The actor's actions to come as rows: those sent if possible, since a clock may drop keys."""
    if not actor.begun and len(actor.last_rows) == len(actor.orders):
        return actor.last_rows
    return tuple(values_of(order.action) for order in actor.orders)


def _opening_with(fields: tuple[Field, ...], row: Values) -> tuple[Field, ...]:
    """The fields with a row's values as defaults. A patient or a sprint is none for an attack."""
    filled = zip(fields, with_defaults(fields, row), strict=True)
    return tuple(
        old if old.key in _OF_ONE_ACTION and not old.shows(row) else new for old, new in filled
    )


def _flanking_only_the_target(
    outlook: Outlook, fields: tuple[Field, ...], row: Values
) -> tuple[Field, ...]:
    """The fields, with a suggested flank as the default against the suggested target alone."""
    if row.keys().isdisjoint(_UNFLANKED) or len(outlook.known) > _FEW:
        return fields
    others = [who for who in outlook.known if who != row["target"]]
    split: list[Field] = []
    for field in fields:
        if field.key in _UNFLANKED and field.key in row:
            unflanked = replace(field, default=_UNFLANKED[field.key])
            if field.shows(row):
                split += shown_when([field], "target", row["target"])
                split += shown_when([unflanked], "target", *others)
            else:
                split.append(unflanked)
        else:
            split.append(field)
    return tuple(split)


def _defaults_of(fields: tuple[Field, ...]) -> Values:
    row: Values = {}
    for field in fields:
        if field.shows(row):
            row[field.key] = field.default
    return row


def _repeatable(outlook: Outlook, suggested: tuple[Field, ...]) -> tuple[Values, ...]:
    """The last declaration, turned on a new foe if need be, or nothing if it can't be made now."""
    last = outlook.actor.last_rows
    try:
        rows = tuple(fill(suggested, _still_apt(outlook, row, suggested), False) for row in last)
    except InputError:
        return ()
    actions = tuple(map(action_from, rows))
    unaimed = any(
        old.get("target") and not new.target for old, new in zip(last, actions, strict=True)
    )
    hindered = any(hindrance_to(outlook, action) for action in actions)
    return () if not rows or unaimed or hindered or objection_to(outlook, actions) else rows


def _still_apt(outlook: Outlook, row: Values, fields: tuple[Field, ...]) -> Values:
    """A row without the GM's one-off modifier or an unfit target, and with its parry in reach."""
    open_keys = {field.key for field in fields if not field.gm_only}
    apt = {key: value for key, value in row.items() if key in open_keys}
    action = action_from(apt)
    if action.target and not _is_fit_target(outlook, action, action.target):
        apt = {key: value for key, value in apt.items() if key not in ("target", "position")}
    if action.others:
        apt["others"] = tuple(who for who in action.others if _is_fit_target(outlook, action, who))
    for field in fields:
        value = apt.get(field.key)
        is_slider = field.kind == "slider" and field.shows(apt)
        if is_slider and isinstance(value, int) and field.max is not None:
            apt[field.key] = min(value, field.max)
    return apt


def _is_fit_target(outlook: Outlook, action: Action, who: str) -> bool:
    actor, target = outlook.actor, outlook.scene.combatants[who]
    if outlook.rules.actions[action.kind].means_harm(actor, action):
        return target.standing and target.sheet.side != actor.sheet.side
    return not target.gone
