"""The trait `item`: herbs, potions and the like, which have doses and work as spells do."""

from typing import Annotated

from ....events.actions import Action, Order
from ....events.combat import DoseUsed
from ....events.errors import InputError, name_key
from ....events.limits import SHORT_LIST
from ....events.sheets import Item
from ....events.systems import Sheet, TableSheet
from ....tables.library import Library
from ....tables.places import at_place
from ...combat.acting import lose, take
from ...combat.casting import spell_named
from ...combat.readiness import needs_both_hands
from ...combat.spellwork import Means, is_hostile, target_fields, targets_of, too_many_targets, work
from ...kernel.combatant import Combatant
from ...kernel.display import Badge
from ...kernel.forms.effect_fields import NESTED_EFFECT_FIELDS
from ...kernel.forms.fields import Field, Option, advanced, choice_among, number
from ...kernel.forms.spell_fields import NESTED_HELP_FIELDS, REACH_FIELDS
from ...kernel.hooks import ActionKind, Key, Need, Trait
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.words import counted, help_in_words
from . import ROLEMASTER
from .pair import in_off_hand

_FIELDS = (
    Field(key="name", label="Item", kind="text", required=True),
    number("doses", "Doses", 0),
    *NESTED_HELP_FIELDS,
    *REACH_FIELDS,
    *advanced(*(f for f in NESTED_EFFECT_FIELDS if not f.advanced or "penalty_" in f.key)),
)
ITEMS = Key[tuple[Item, ...]](
    "item", Annotated[tuple[Item, ...], SHORT_LIST], (), _FIELDS, is_list=True
)
_WITH_A_FREE_HAND, _WITH_FULL_HANDS = 20, 30


def item_named(owner: Combatant, name: str | None) -> Item | None:
    """The combatant's item of this name, or None if it has none."""
    return next((item for item in ITEMS.of(owner) if item.name == name), None)


def means_of(actor: Combatant, action: Action) -> Means | None:
    """The item, or the spell that is no bolt or ball, that an action uses. None if it has none."""
    if action.kind == Use.name:
        return item_named(actor, action.attack)
    spell = spell_named(actor, action.attack)
    return None if spell is None or spell.weapon else spell


def doses_left(item: Item, doses_used: dict[str, int]) -> int:
    """What is left of an item, given the doses that its owner has used of each."""
    return max(0, item.doses - doses_used.get(item.name, 0))


class Use(ActionKind):
    """Takes one dose of an item, or gives it to another."""

    name = "use"
    label = "Use an item"
    allowed_stunned = True
    once_a_round = "item"

    def offered(self, outlook: Outlook) -> bool:
        return bool(ITEMS.of(outlook.actor))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        items = ITEMS.of(outlook.actor)
        options = tuple(_option(outlook.actor, item) for item in items)
        return (choice_among("attack", "Item", options), *target_fields(outlook, items))

    def means_harm(self, actor: Combatant, action: Action) -> bool:
        item = item_named(actor, action.attack)
        return item is not None and is_hostile(item)

    def need(self, actor: Combatant, action: Action) -> Need:
        activity = _WITH_FULL_HANDS if _has_full_hands(actor) else _WITH_A_FREE_HAND
        return Need(activity, activity)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        if (item := item_named(actor, action.attack)) is None:
            return "no such item"
        if not doses_left(item, actor.doses_used):
            return f"no {item.name} is left"
        return too_many_targets(actor, action, item)

    def describe(self, sight: Sight, action: Action) -> str:
        return str(action.attack) + (f" on {sight.name(action.target)}" if action.target else "")

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        item = item_named(actor, order.action.attack)
        assert item is not None
        if (targets := targets_of(play, actor, order.action, item)) is None:
            return lose(play, actor, "the target is gone")

        def close(target: Combatant | None) -> None:
            told = f"uses {item.name} on {{target}}" if target else f"uses {item.name}"
            take(play, actor, order, told, target=target and target.id)
            left, known_to = doses_left(item, actor.doses_used) - 1, play.numbers(actor.id)
            play.emit(DoseUsed(who=actor.id, item=item.name, left=left, audience=known_to))

        return work(play, actor, item, targets, close)


class Items(Trait):
    name = "items"
    title = "Herbs and items"
    systems = ROLEMASTER
    keys = (ITEMS,)
    actions = (Use(),)
    badges_are_local = True

    def check_sheet(self, sheet: Sheet, tables: Library) -> None:
        taken = {name_key(each.name) or each.name for each in (*sheet.attacks, *sheet.spells)}
        for item in ITEMS.of(sheet):
            if (key := name_key(item.name) or item.name) in taken:
                raise InputError(f'The item "{item.name}" needs a name of its own.')
            taken.add(key)
            with at_place(item.name):
                item.effects.check()

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        if ITEMS.name not in combatant.sheet.traits:
            return ()
        stock = ((item, doses_left(item, combatant.doses_used)) for item in ITEMS.of(combatant))
        return tuple(Badge("info", f"{item.name}: {counted(n, 'dose')}") for item, n in stock if n)


def _has_full_hands(actor: Combatant) -> bool:
    held = actor.in_hand
    has_shield = isinstance(actor.sheet, TableSheet) and actor.sheet.shield is not None
    return held is not None and (
        has_shield or needs_both_hands(actor, held) or bool(in_off_hand(actor, held))
    )


def _option(owner: Combatant, item: Item) -> Option:
    left = doses_left(item, owner.doses_used)
    detail = ", ".join((f"{left} left", *help_in_words(item.effects)))
    return Option(item.name, item.name, detail, "" if left else "none left")
