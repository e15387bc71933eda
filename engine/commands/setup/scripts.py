"""Reads the `[[order]]` entries of a scripted fight. Their keys are the declaration form's."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.actions import Value, Values
from ....events.errors import InputError
from ....events.reading import as_list, one_of, tidy_keys, whole_number
from ....tables.places import at_place
from ...combat.declaration_form import TARGET_KEYS, declaration_fields
from ...combat.joining import find
from ...kernel.combatant import Combatant, Wound
from ...kernel.forms.fields import Field
from ...kernel.forms.filling import fill
from ...kernel.lineup import Lineup
from ...kernel.outlook import Outlook
from ...kernel.play import Form, Play
from ...kernel.state import Fight

MOST_ORDERS = 10_000


class ScriptedOrder(Struct, frozen=True):
    place: int  # in the file, from 1
    round: int
    who: str
    values: Values
    answers: Values = {}  # for the prompts of a clock or a house rule


def read_orders(raw: object, stage: Play) -> tuple[ScriptedOrder, ...]:
    """A script's orders, checked against `stage`, the fight as it starts. Raises InputError."""
    entries = as_list(raw)
    if not entries:
        return ()
    if len(entries) > MOST_ORDERS:
        raise InputError(f"An encounter holds at most {MOST_ORDERS:,} orders.")
    forms = _forms_for_any_moment(stage)
    prompts = {who: _order_fields(stage.fight, who) for who in forms}
    every_form = (*forms.values(), *prompts.values())
    keys = ["round", "who", *dict.fromkeys(f.key for fields in every_form for f in fields)]
    orders: list[ScriptedOrder] = []
    for place, entry in enumerate(entries, start=1):
        where = f"Order {place}"
        given = tidy_keys(entry, keys, where)
        round_ = whole_number(given.pop("round", 1), f"{where}, round", 1, 1000)
        with at_place(where):
            if "who" not in given:
                raise InputError('The key "who" is missing.')
            actor = find(stage, str(given.pop("who")))
            values, answers = _values(stage, actor, forms[actor.id], prompts[actor.id], given)
            orders.append(ScriptedOrder(place, round_, actor.id, values, answers))
    return tuple(orders)


def scripted_answer(fight: Fight, who: str, form: Form, order: ScriptedOrder | None) -> Values:
    """The nearest to `order` that a rule's prompt allows, since a script cannot foresee dice."""
    wanted = order.answers if order else fill(_order_fields(fight, who), {}, as_gm=True)
    values: Values = {}
    for field in form.fields:
        if field.shows(values):
            values[field.key] = _nearest_allowed(field, wanted.get(field.key, field.default))
    return values


def _nearest_allowed(field: Field, value: Value) -> Value:
    if field.kind == "choice" and value not in (None, *(o.value for o in field.options)):
        return field.options[0].value
    return min(value, field.max) if isinstance(value, int) and field.max is not None else value


def _order_fields(fight: Fight, who: str) -> tuple[Field, ...]:
    outlook = Outlook(fight, fight.scene.combatants[who])
    return tuple(f for rule in outlook.rules.in_play for f in rule.order_fields(outlook))


def _forms_for_any_moment(stage: Play) -> dict[str, tuple[Field, ...]]:
    """Each combatant's form as if all were bleeding, prone and unready, and the GM played them."""
    scene = stage.scene
    cut = Wound(id=0, label="", dealt=scene.moment, grade="light", bleed=1)
    combatants = Lineup.of(
        replace(
            c,
            sheet=replace(c.sheet, player=None),
            wounds=(cut,),
            posture="prone",
            wielding="",
            unloaded=dict.fromkeys(c.weapons, 1),
        )
        for c in scene.combatants.values()
    )
    fight = replace(stage.fight, scene=replace(scene, combatants=combatants))
    return {
        who: declaration_fields(Outlook(fight, combatant)) for who, combatant in combatants.items()
    }


def _values(
    stage: Play,
    actor: Combatant,
    fields: tuple[Field, ...],
    prompts: tuple[Field, ...],
    given: dict[str, Any],
) -> tuple[Values, Values]:
    """The declaration, and the answers to a rule's prompts. One key may serve both."""
    row: Values = {k: _value(stage, actor, fields + prompts, k, raw) for k, raw in given.items()}
    answers = fill(prompts, {f.key: row[f.key] for f in prompts if f.key in row}, as_gm=True)
    declared = {field.key for field in fields}
    if "kind" not in row:
        row["kind"] = _kind_that_uses(fields, row["attack"]) if "attack" in row else "attack"
    # A target left out must be missed, and not guessed.
    fields = tuple(replace(f, default=None) if f.key in TARGET_KEYS else f for f in fields)
    if row.get("target") == actor.id and row["kind"] in ("attack", "parry"):
        raise InputError(f"{actor.sheet.name} can't be its own target.")
    values = fill(fields, {key: row[key] for key in row if key in declared}, as_gm=True)
    if unused := next((key for key in row if key not in values | answers and row[key]), None):
        raise InputError(f'"{unused}" does not apply to this action.')
    return values, answers


def _kind_that_uses(fields: tuple[Field, ...], name: Value) -> Value:
    """The first kind of action that has a weapon, a spell or an item of this name to choose."""
    choices = (f for f in fields if f.key == "attack" and any(o.value == name for o in f.options))
    return next((field.when["kind"][0] for field in choices), "attack")


def _value(
    stage: Play, actor: Combatant, fields: tuple[Field, ...], key: str, raw: object
) -> Value:
    if key in TARGET_KEYS:
        ids = tuple(find(stage, str(name)).id for name in as_list(raw))
        return ids[0] if key == "target" and len(ids) == 1 else ids
    words = [str(option.value) for field in fields if field.key == key for option in field.options]
    if key == "attack":
        by_weapon = {
            w.name: name for name, w in reversed(actor.weapons.items()) if w.name not in words
        }
        chosen = one_of(raw, list(dict.fromkeys([*words, *by_weapon])), key)
        return by_weapon.get(chosen, chosen)
    if words:
        return one_of(str(raw), list(dict.fromkeys(words)), key)
    if not isinstance(raw, str | int):
        raise InputError(f"{key}: expected a whole number or text.")
    return raw
