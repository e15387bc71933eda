"""Each key that a rule adds has fields in the builder, and what they hold comes back whole."""

from functools import reduce

import msgspec
import pytest

from critlog.engine.commands.drafts.files import draft_text, open_draft
from critlog.engine.commands.drafts.review import review
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.kernel.sheet_entries import as_entry
from critlog.engine.registry import RULEBOOK
from critlog.engine.sheets.catalog import catalog
from support.table import PACK

CATALOG = catalog(PACK)
CLOCKS = {system: clock for clock, system in CATALOG.systems.items()}
KEYS = {
    f"{name}, {key.on}, {key.name}": (name, key)
    for name, system in RULEBOOK.systems.items()
    for key in RULEBOOK.keys_for(system)
}
TEXTS = {"extra_critical.table": "heat", "effects.heal": "2d10", "name": "Herb"}
SPELL = {"name": "Bolt", "level": 1, "weapon": "fire bolt", "ob": 5}


def fields_of(system, key):
    """The fields that the builder has for a key."""
    form = CATALOG.sheets[system]
    lists = {listing.key: listing.fields for listing in form.lists} | {"sheet": form.fields}
    if key.is_list:
        return lists[key.name]
    return [field for field in lists[key.on] if field.key.split(".")[0] == key.name]


def filled(fields):
    """A record with a value in each field, as the page writes it."""
    record = {}
    for field in fields:
        *tables, last = field.key.split(".")
        reduce(lambda inner, name: inner.setdefault(name, {}), tables, record)[last] = sample(field)
    return record


def sample(field):
    match field.kind:
        case "toggle":
            return True
        case "choice":
            return field.options[-1].value
        case "choices":
            return [field.options[-1].value]
        case "text":
            return TEXTS.get(field.key, "dagger")  # which names an attack, where one is wanted
    return -2 if field.max == 0 else max(2, field.min or 0)


def members_of(kind):
    """The keys of a table's type, or none for a plain value's."""
    info = msgspec.inspect.type_info(kind)
    info = getattr(info, "item_type", info)
    return {member.encode_name for member in getattr(info, "fields", ())}


def leaves(value, path=()):
    if isinstance(value, dict):
        return {leaf for key, inner in value.items() for leaf in leaves(inner, (*path, key))}
    if isinstance(value, list | tuple):
        return {leaf for inner in value for leaf in leaves(inner, path)}
    return {(path, value)}


@pytest.mark.parametrize(("system", "key"), KEYS.values(), ids=KEYS)
def test_a_key_has_fields_that_go_through_a_file_to_the_sheet(system, key):
    record = filled(f for f in fields_of(system, key) if f.key != "effects.speed")  # or haste
    assert record
    if members := members_of(key.type):
        assert members <= set(record if key.is_list else record[key.name])

    own = {"bonus": 5} if system == "d20" else {"ob": 5}
    attacks = [{"weapon": "club"} | own, {"weapon": "dagger"} | own]
    attacks[0] |= {"quality": "holy"} if key.name == "against" else {}
    given = {key.name: [record]} if key.is_list else record
    entry = {"name": "Orc", "side": "orcs", "hits": 9, "attack": attacks}
    entry |= {"pp": 5, "spell": [dict(SPELL)]} if key.on == "spell" else {}
    (entry if key.on == "sheet" else entry[key.on][0]).update(given)
    draft = {"rules": {"clock": CLOCKS[system]}, "combatant": [entry]}
    draft |= {"hazard": [attacks[0]]} if key.on_hazards else {}

    assert review(draft, PACK).problems == []
    opened = open_draft(draft_text(draft).encode(), CATALOG)
    assert leaves(opened) == leaves(draft)
    stored = as_entry(read_encounter(opened, PACK).sheets[0])
    assert leaves(given) <= leaves(stored if key.on == "sheet" else stored[key.on][0])
    if key.on == "attack":
        assert (key.name in filled(CATALOG.sheets[system].hazard)) == key.on_hazards
