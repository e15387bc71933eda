"""One combatant as one seat sees it."""

from math import ceil

from msgspec.structs import replace

from .. import audience
from ..combatant import Boost, Combatant
from ..outlook import Sight
from ..registry import clock_of, rules_in_play, system_of
from ..seams import Rule
from ..setup.joining import as_entry
from ..state import Record
from ..words import rounds, signed, wound_in_words
from .types import Ailment, Badge, Card, Figure

_SOON = 10  # rounds


class Likeness:
    """What one combatant's cards have in common, whoever looks."""

    def __init__(self, sight: Sight, body: Combatant) -> None:
        self.in_plain_sight = _in_plain_sight(sight.fight.record, body)
        self._figures: dict[bool, tuple[Figure, ...]] = {}

    def figures(self, sight: Sight, body: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        if with_plans not in self._figures:
            system = system_of(sight.rules)
            self._figures[with_plans] = system.figures(sight.scene, body, with_plans)
        return self._figures[with_plans]


def card_of(sight: Sight, body: Combatant, likeness: Likeness) -> Card:
    """Starts from what anyone could see, and adds what the seat may know."""
    record, sheet = sight.fight.record, body.sheet
    card = replace(likeness.in_plain_sight, name=sight.name(body.id))
    if not sight.knows_numbers(body):
        return card
    system = system_of(sight.rules)
    with_plans = sight.knows_plans(body) and not _guard_is_spent(sight, body)
    plans = (
        ", ".join(filter(None, (system.actions[o.action.kind].describe(sight, o.action), o.lands)))
        for o in body.orders
    )
    from_rules = _badges_of_rules(sight, body, rules_in_play(sight.rules))
    card = replace(
        card,
        hits=body.hits,
        max_hits=sheet.hits,
        initiative=body.initiative,
        plan="; ".join(plans) if with_plans else "",
        figures=likeness.figures(sight, body, with_plans),
        badges=(*card.badges, *system.badges(body), *_private_badges(body), *from_rules),
        ailments=(*card.ailments, *map(_boost_in_words, body.boosts)),
    )
    if sight.seat.role != "gm":
        return card
    shown_as = record.shown.get(body.id, sheet.alias or sheet.name)
    return replace(
        card,
        alias="" if shown_as == sheet.name else shown_as,
        secret=audience.numbers(record, body) is not None,
        auto=body.id in record.autopilot,
        sheet=as_entry(sheet),
    )


def basis_of(gm: Sight, body: Combatant, rules: tuple[Rule, ...], sides: audience.Sides) -> object:
    """While this stays the same, so does its card for each seat."""
    record, bodies, who = gm.fight.record, gm.scene.combatants, body.id
    known = record.shown.get(who), who in record.numbers_known, record.all_revealed
    own = body, gm.rules, known, who in record.autopilot, _badges_of_rules(gm, body, rules)
    if not (body.guard or body.orders):
        return own
    named = [bodies[one] for order in body.orders for one in order.action.aimed_at]
    foe = bodies.get(body.guard.against or "") if body.guard else None
    return (
        own,
        sides.get(body.sheet.side),
        [(one.sheet, record.shown.get(one.id)) for one in named],
        foe and (foe.sheet, foe.wielding),
        _guard_is_spent(gm, body),
    )


def _guard_is_spent(sight: Sight, body: Combatant) -> bool:
    """Last round's parry will meet no more blows, and would mislead one who declares."""
    clock = clock_of(sight.rules)
    return bool(body.guard) and clock.declares_at_rest and clock.owes_declaration(sight.scene, body)


def _in_plain_sight(record: Record, body: Combatant) -> Card:
    sheet = body.sheet
    return Card(
        id=body.id,
        name="",
        side=sheet.side,
        status=body.status,
        damage=body.damage,
        player=sheet.player,
        wielding=body.undeclared().in_hand or "",
        badges=_visible_badges(body),
        ailments=tuple(Ailment(w.id, w.label, wound_in_words(w)) for w in body.wounds),
        link=sheet.link,
        hidden=body.id not in record.shown,
    )


def _badges_of_rules(sight: Sight, body: Combatant, rules: tuple[Rule, ...]) -> tuple[Badge, ...]:
    badges: tuple[Badge, ...] = ()
    for rule in rules if body.standing else ():
        badges += rule.badges(sight, body)
    return badges


def _visible_badges(body: Combatant) -> tuple[Badge, ...]:
    if body.gone:
        return ()
    stunned, up = body.stun + body.no_parry, body.standing
    no_parry = f", no parry {body.no_parry}" if body.no_parry else ""
    penalty = sum(wound.penalty for wound in body.wounds)
    limbs = sorted({wound.useless for wound in body.wounds if wound.useless})
    shown = (
        (body.dies_in, Badge("doom", f"dies in {rounds(body.dies_in or 0)}")),
        (up and stunned, Badge("stun", f"stunned {stunned}{no_parry}")),
        (up and body.must_parry, Badge("stun", f"must parry {body.must_parry}")),
        (body.bleeding, Badge("bleeding", f"bleeding {body.bleeding}")),
        (up and penalty, Badge("penalty", f"{penalty} from wounds")),
        (up and limbs, Badge("penalty", f"{' and '.join(limbs)} useless")),
        (up and body.posture != "standing", Badge("prone", body.posture)),
        (up and body.surprised, Badge("info", "surprised")),
        (up and body.wielding == "", Badge("info", "empty-handed")),
        (up and body.unloaded.get(body.wielding or ""), Badge("info", "reloading")),
    )
    return tuple(badge for applies, badge in shown if applies)


def _private_badges(body: Combatant) -> tuple[Badge, ...]:
    if not body.standing:
        return ()
    badges = [
        Badge("bonus" if boost.value > 0 else "penalty", f"{signed(boost.value)} {boost.label}")
        for boost in body.boosts
    ]
    if body.bleeding and body.hits > 0:
        left = ceil(body.hits / body.bleeding)
        badges.append(Badge("doom" if left <= _SOON else "info", f"out in {rounds(left)}"))
    if body.preparing:
        badges.append(Badge("info", f"preparing {body.preparing}, {rounds(body.prepared_rounds)}"))
    return tuple(badges)


def _boost_in_words(boost: Boost) -> Ailment:
    lasting = f" for {rounds(boost.rounds)}" if boost.rounds else ""
    what = "defence" if boost.to == "db" else "rolls"
    return Ailment(boost.id, boost.label, f"{signed(boost.value)} to {what}{lasting}")
