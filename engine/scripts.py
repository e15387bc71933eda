"""Reads the `[[order]]` entries of a scripted fight. Their keys are the declaration form's."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..events.actions import Value, Values
from ..events.errors import InputError
from ..events.reading import as_list, one_of, tidy_keys, whole_number
from ..tables.places import at_place
from .declaring import declaration_fields
from .filling import fill
from .forms import Field
from .outlook import Outlook
from .play import Play
from .roster import find
from .state import Combatant, Wound

MOST_ORDERS = 10_000
_TARGET_KEYS = ("target", "others")


class ScriptedOrder(Struct, frozen=True):
    place: int  # in the file, from 1
    round: int
    who: str
    values: Values


def read_orders(raw: object, stage: Play) -> tuple[ScriptedOrder, ...]:
    """`stage` is the fight as it starts. Raises InputError."""
    entries = as_list(raw)
    if not entries:
        return ()
    if len(entries) > MOST_ORDERS:
        raise InputError(f"An encounter holds at most {MOST_ORDERS:,} orders.")
    forms = _forms_for_any_moment(stage)
    keys = ["round", "who", *dict.fromkeys(f.key for fields in forms.values() for f in fields)]
    orders: list[ScriptedOrder] = []
    for place, entry in enumerate(entries, start=1):
        where = f"Order {place}"
        given = tidy_keys(entry, keys, where)
        round_ = whole_number(given.pop("round", 1), f"{where}, round", 1, 1000)
        with at_place(where):
            if "who" not in given:
                raise InputError('The key "who" is missing.')
            actor = find(stage, str(given.pop("who")))
            orders.append(
                ScriptedOrder(
                    place, round_, actor.id, _values(stage, actor, forms[actor.id], given)
                )
            )
    return tuple(orders)


def _forms_for_any_moment(stage: Play) -> dict[str, tuple[Field, ...]]:
    """Each combatant's form as if all were bleeding, prone and unready, and the GM played them."""
    scene = stage.scene
    cut = Wound(id=0, label="", dealt=scene.moment, grade="light", bleed=1)
    bodies = {
        who: replace(
            c,
            sheet=replace(c.sheet, player=None),
            wounds=(cut,),
            posture="prone",
            wielding="",
            unloaded=dict.fromkeys(c.weapons, 1),
        )
        for who, c in scene.combatants.items()
    }
    fight = replace(stage.fight, scene=replace(scene, combatants=bodies))
    return {who: declaration_fields(Outlook(fight, body)) for who, body in bodies.items()}


def _values(
    stage: Play, actor: Combatant, fields: tuple[Field, ...], given: dict[str, Any]
) -> Values:
    row: Values = {key: _value(stage, actor, fields, key, value) for key, value in given.items()}
    if "kind" not in row:
        is_attack = "attack" not in row or actor.line(str(row["attack"])) is not None
        row["kind"] = "attack" if is_attack else "cast"
    # A target left out must be missed, and not guessed.
    fields = tuple(replace(f, default=None) if f.key == "target" else f for f in fields)
    values = fill(fields, row, as_gm=True)
    if unused := next((key for key in row if key not in values and row[key]), None):
        raise InputError(f'"{unused}" does not apply to this action.')
    return values


def _value(
    stage: Play, actor: Combatant, fields: tuple[Field, ...], key: str, raw: object
) -> Value:
    if key in _TARGET_KEYS:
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
