"""One combatant as one seat sees it."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from ...events.actions import Order
from ..combat.looks import weapon_as_seen
from ..combat.tempo import HASTES, SLOWED
from ..kernel import audience
from ..kernel.combatant import Boost, Combatant, Wound
from ..kernel.display import Ailment, Badge, Figure, Spot
from ..kernel.hooks import Rule
from ..kernel.outlook import Sight
from ..kernel.sheet_entries import as_entry
from ..kernel.words import boost_in_words, for_shape, rounds, signed, wound_in_words
from .types import Card

_SOON = 10  # rounds


class SharedCardData:
    """What one combatant's cards have in common, whoever looks."""

    def __init__(self, sight: Sight, combatant: Combatant, from_rules: tuple[Badge, ...]) -> None:
        self.in_plain_sight = _in_plain_sight(sight, combatant, from_rules)
        self._figures: dict[bool, tuple[Figure, ...]] = {}

    def figures(self, sight: Sight, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        with_plans = with_plans and bool(combatant.guard or combatant.orders)
        if with_plans not in self._figures:
            system = sight.rules.system
            self._figures[with_plans] = system.figures(sight.scene, combatant, with_plans)
        return self._figures[with_plans]


def card_of(
    sight: Sight, combatant: Combatant, shared: SharedCardData, earlier: Card | None = None
) -> Card:
    """A combatant's card: what anyone could see, and what this seat may know besides.

    `earlier` is this seat's last card of it, if the sheet has not changed since.
    """
    record, sheet = sight.fight.record, combatant.sheet
    card = replace(shared.in_plain_sight, name=audience.name_for(sight.seat, record, combatant))
    if not sight.knows_numbers(combatant):
        return card
    system = sight.rules.system
    with_plans = sight.knows_plans(combatant) and not _guard_is_spent(sight, combatant)
    plans = (order_in_words(sight, order) for order in combatant.orders)
    from_rules = _badges_of_rules(sight, combatant)
    visible = {badge.text for badge in card.badges}
    private = (badge for badge in _private_badges(combatant) if badge.text not in visible)
    card = replace(
        card,
        hits=combatant.hits,
        max_hits=sheet.hits,
        description=sheet.description if sight.knows_name(combatant) else "",
        wielding=combatant.undeclared().in_hand or "",
        initiative=combatant.initiative,
        plan="; ".join(plans) if with_plans else "",
        figures=shared.figures(sight, combatant, with_plans),
        badges=(*card.badges, *system.badges(combatant), *private, *from_rules),
        ailments=(*card.ailments, *map(_boost_as_ailment, combatant.boosts)),
    )
    if sight.seat.role != "gm":
        return card
    shown_as = record.shown.get(combatant.id, sheet.alias or sheet.name)
    return replace(
        card,
        alias="" if shown_as == sheet.name else shown_as,
        secret=audience.numbers(record, combatant) is not None,
        auto=combatant.id in record.autopilot,
        sheet=earlier.sheet if earlier else as_entry(sheet),
    )


def card_cache_key(gm: Sight, combatant: Combatant, sides: audience.Sides) -> object:
    """A value that changes whenever any seat's card does, but for rules' visible badges."""
    record, combatants, who = gm.fight.record, gm.scene.combatants, combatant.id
    known = record.shown.get(who), who in record.numbers_known, record.all_revealed
    own = combatant, gm.rules, known, who in record.autopilot, _badges_of_rules(gm, combatant)
    if not (combatant.guard or combatant.orders):
        return own
    named = [combatants[one] for order in combatant.orders for one in order.action.aimed_at]
    foe = combatants.get(combatant.guard.against or "") if combatant.guard else None
    return (
        own,
        sides.get(combatant.sheet.side),
        [(one.sheet, record.shown.get(one.id)) for one in named],
        foe and (foe.sheet, foe.wielding),
        _guard_is_spent(gm, combatant),
    )


def moment_cache_key(gm: Sight, combatant: Combatant) -> object:
    """The part of `card_cache_key` that the passing of time alone can change."""
    return gm.rules.clock.badges(gm, combatant), _guard_is_spent(gm, combatant)


def order_in_words(sight: Sight, order: Order) -> str:
    """An action that is to come, and when it lands if that is not plain."""
    action = order.action
    kind = sight.rules.actions.get(action.kind)  # None if its plug-in is missing
    return ", ".join(
        filter(None, (kind.describe(sight, action) if kind else action.kind, order.lands))
    )


def _guard_is_spent(sight: Sight, combatant: Combatant) -> bool:
    """Whether a guard is last round's, which meets no more blows and would only mislead."""
    clock = sight.rules.clock
    return (
        bool(combatant.guard)
        and clock.declares_at_rest
        and clock.owes_declaration(sight.scene, combatant)
    )


def _in_plain_sight(sight: Sight, combatant: Combatant, from_rules: tuple[Badge, ...]) -> Card:
    sheet, record = combatant.sheet, sight.fight.record
    return Card(
        id=combatant.id,
        name="",
        side=sheet.side,
        status=combatant.status,
        damage=combatant.damage,
        player=sheet.player,
        wielding=weapon_as_seen(combatant),
        badges=(
            *sight.rules.system.visible_badges(combatant, (*_visible_badges(combatant),)),
            *from_rules,
        ),
        ailments=tuple(map(_wound_as_ailment, combatant.wounds)),
        link=sheet.link,
        hidden=combatant.id not in record.shown,
    )


def _badges_of_rules(sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
    badges: tuple[Badge, ...] = ()
    for rule in sight.rules.using(Rule.badges) if combatant.standing else ():
        badges += rule.badges(sight, combatant)
    return badges


def visible_badges_of_rules(sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
    """The badges that rules give a combatant for anyone to see."""
    rules = () if combatant.gone else sight.rules.using(Rule.visible_badges)
    return tuple(badge for rule in rules for badge in rule.visible_badges(sight, combatant))


def _visible_badges(combatant: Combatant) -> Iterator[Badge]:
    if combatant.gone:
        return
    wounds, up = combatant.wounds, combatant.standing
    if wounds and (dies_in := combatant.dies_in):
        yield Badge("doom", f"dies in {rounds(dies_in)}")
    if up and (stunned := combatant.stun + combatant.no_parry):
        no_parry = f", no parry {combatant.no_parry}" if combatant.no_parry else ""
        yield Badge("stun", f"stunned {stunned}{no_parry}")
    if up and combatant.must_parry:
        yield Badge("stun", f"must parry {combatant.must_parry}")
    if wounds and (bleeding := combatant.bleeding):
        yield Badge("bleeding", f"bleeding {bleeding}")
    if not up:
        return
    if wounds and (penalty := sum(wound.penalty for wound in wounds)):
        yield Badge("penalty", f"{penalty} from wounds")
    if wounds and (limbs := {for_shape(w.useless, w.shape) for w in wounds if w.useless}):
        yield Badge("penalty", f"{' and '.join(sorted(limbs))} useless")
    yield from _badges_of_readiness(combatant)


def _badges_of_readiness(combatant: Combatant) -> Iterator[Badge]:
    if combatant.posture != "standing":
        yield Badge("prone", combatant.posture)
    if combatant.surprised:
        yield Badge("info", "surprised", "surprised")
    if combatant.wielding == "":
        yield Badge("info", "empty-handed")
    if combatant.unloaded.get(combatant.wielding or ""):
        yield Badge("info", "reloading")


def _private_badges(combatant: Combatant) -> tuple[Badge, ...]:
    if not combatant.standing:
        return ()
    badges = list(map(_boost_as_badge, combatant.boosts))
    if combatant.bleeding and combatant.hits > 0:
        left = ceil(combatant.hits / combatant.bleeding)
        badges.append(Badge("doom" if left <= _SOON else "info", f"out in {rounds(left)}"))
    if combatant.preparing:
        badges.append(
            Badge("info", f"preparing {combatant.preparing}, {rounds(combatant.prepared_rounds)}")
        )
    return tuple(badges)


def _wound_as_ailment(wound: Wound) -> Ailment:
    spot = wound.location and Spot(wound.location, wound.side, wound.grade)
    return Ailment(wound.id, wound.label, wound_in_words(wound), spot)


def _boost_as_ailment(boost: Boost) -> Ailment:
    return Ailment(boost.id, boost.label, boost_in_words(boost))


def _boost_as_badge(boost: Boost) -> Badge:
    words = f"{signed(boost.value)} {boost.label}" if boost.value else boost.label
    icon = "hasted" if HASTES & boost.traits.keys() else None
    return Badge("penalty" if boost.value < 0 or SLOWED in boost.traits else "bonus", words, icon)
