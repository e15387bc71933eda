"""Cover: what a combatant has got behind, and what lying low or a melee gives against shots."""

from typing import Literal, get_args

from msgspec.structs import replace

from .....events.actions import Action, Order
from .....events.combat import Mode
from .....events.parts import Part, Parts
from ....combat.acting import lose, take
from ....combat.attacks import terms_of
from ....combat.changes import mark
from ....combat.distance import DISTANCE, within_reach
from ....combat.readiness import mode_of
from ....kernel.combatant import Combatant
from ....kernel.display import Badge
from ....kernel.forms.fields import Field, Option, choice_among, choice_of
from ....kernel.hooks import ActionKind, Blow, Key, Strike, Trait
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Play
from ....kernel.state import Scene, Task

CoverKind = Literal[
    "none", "partial soft", "partial hard", "half soft", "half hard", "full soft", "full hard"
]
_KINDS: tuple[CoverKind, ...] = get_args(CoverKind)
_USUAL: CoverKind = "half soft"
_IN_MELEE = {"partial soft": 10, "partial hard": 15, "half soft": 20, "half hard": 30}
_AT_RANGE = {kind: 2 * bonus for kind, bonus in _IN_MELEE.items()}
_LOOKING_OUT: dict[CoverKind, CoverKind] = {"full soft": "half soft", "full hard": "half hard"}
_LYING_LOW = {"downed": "partial soft", "prone": "half soft"}
COVER = Key[CoverKind]("cover", CoverKind, "none", (choice_of("cover", "Starts in cover", _KINDS),))
_AT_HAND_FIELD = choice_of(
    "cover_at_hand",
    "Cover that it could take",
    _KINDS,
    help="The tactics take it against shots. Empty: half soft.",
)
AT_HAND = Key[CoverKind]("cover_at_hand", CoverKind, _USUAL, (_AT_HAND_FIELD,))
_TAKEN = "cover"  # a mark: a place in `_KINDS`
_LAST_MELEE = "last melee"  # a mark: the round in which it last gave or took a blow where it is


def _worth(kind: CoverKind) -> str:
    if kind in _LOOKING_OUT:
        return "safe until you attack"
    return "" if kind == "none" else f"+{_IN_MELEE[kind]}, and +{_AT_RANGE[kind]} against shots"


_OPTIONS = tuple(Option(kind, kind.capitalize(), _worth(kind)) for kind in _KINDS)


def cover_of(combatant: Combatant) -> CoverKind:
    """The cover that a combatant is behind now."""
    taken = combatant.marks.get(_TAKEN)
    return COVER.of(combatant.sheet) if taken is None else _KINDS[taken]


def is_in_full_cover(combatant: Combatant) -> bool:
    """Whether nobody can attack a combatant where it is."""
    return cover_of(combatant) in _LOOKING_OUT


def cover_against(scene: Scene, attacker: Combatant | None, target: Combatant, mode: Mode) -> Parts:
    """The best cover of a target against an attack. A ball bursts round all but full cover."""
    kind = _fighting_from(cover_of(target))
    if mode == "melee":
        is_blow = kind != "none" and attacker is not None
        return (Part(f"{kind} cover", _IN_MELEE[kind]),) if is_blow else ()
    is_screened = attacker is not None and _is_screened(scene, attacker, target)
    covers = (
        Part(f"{kind} cover", _AT_RANGE.get(kind, 0)),
        Part(target.posture, _AT_RANGE.get(_LYING_LOW.get(target.posture, ""), 0)),
        Part("in a melee", _AT_RANGE["partial soft"] * is_screened),
    )
    best = max(covers, key=lambda part: part.value)
    return (best,) if best.value and mode != "ball" else ()


def better_cover(combatant: Combatant) -> tuple[CoverKind, int] | None:
    """Better cover that a combatant could fight from, with its gain against shots, or None."""
    at_hand, now = _fighting_from(AT_HAND.of(combatant)), _fighting_from(cover_of(combatant))
    gain = _AT_RANGE.get(at_hand, 0) - _AT_RANGE.get(now, 0)
    return (at_hand, gain) if gain > 0 else None


def leave_the_spot(play: Play, mover: Combatant) -> None:
    """Takes from one who moves the cover of its place, and of any melee there."""
    _set_cover(play, mover, "none")
    mark(play, mover.id, _LAST_MELEE, None, play.onlookers(mover.id))


class TakeCover(ActionKind):
    name = "take cover"
    label = "Take cover"
    activity = 20
    allowed_stunned = True

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        field = choice_among("cover", "Cover", _OPTIONS)
        return (replace(field, default=AT_HAND.of(outlook.actor), help="It lasts until you move."),)

    def describe(self, sight: Sight, action: Action) -> str:
        return f"Cover: {_cover_asked_for(action)}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        kind = _cover_asked_for(order.action)
        take(play, actor, order, "leaves cover" if kind == "none" else f"takes {kind} cover")
        _set_cover(play, actor, kind)


class Cover(Trait):
    name = "cover"
    title = "Cover"
    systems = ("d100",)
    keys = (COVER, AT_HAND)

    def defence(self, scene: Scene, strike: Strike) -> Parts:
        return cover_against(scene, strike.attacker, strike.target, strike.mode)

    def before_action(self, play: Play, actor: Combatant, order: Order) -> Order | None:
        """Loses a shot at one in full cover, and spends a melee attack on getting round it."""
        action = order.action
        target, weapon = play.scene.combatants.get(action.target or ""), action.attack or ""
        if target is None or not is_in_full_cover(target) or weapon not in actor.weapons:
            return order
        if action.kind == "attack" and mode_of(actor.weapons[weapon], action) == "melee":
            flushing = replace(order, action=replace(action, kind="other"))
            take(play, actor, flushing, "gets round the cover of {target}", target=target.id)
            return _set_cover(play, target, _LOOKING_OUT[cover_of(target)])
        if action.kind == "attack":
            return lose(play, actor, "the target is in full cover")
        return order

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        is_safe = strike.attacker is not None and is_in_full_cover(strike.target)
        return None if is_safe else strike

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        """Brings an attacker half out of full cover, and marks both sides of a melee."""
        begun, _, _ = terms_of(task)
        if begun.who is None:
            return
        attacker = play[begun.who]
        if half := _LOOKING_OUT.get(cover_of(attacker)):
            _set_cover(play, attacker, half)
        if begun.mode == "melee" and DISTANCE.of(play.rules) and begun.audience is None:
            for who in (begun.who, begun.target):
                mark(play, who, _LAST_MELEE, play.scene.moment.round, begun.audience)

    def visible_badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        kind = cover_of(combatant)
        return () if kind == "none" else (Badge("bonus", f"{kind} cover", "cover"),)


def _fighting_from(kind: CoverKind) -> CoverKind:
    """The cover that is left to one who looks out of this kind to fight."""
    return _LOOKING_OUT.get(kind, kind)


def _is_screened(scene: Scene, shooter: Combatant, target: Combatant) -> bool:
    """Whether the target has traded blows in this round or the last, away from the shooter."""
    last = target.marks.get(_LAST_MELEE)
    if last is None or last < scene.moment.round - 1:
        return False
    return not within_reach(scene.rules, shooter, target)


def _cover_asked_for(action: Action) -> CoverKind:
    asked = action.options.get("cover", _USUAL)
    return _KINDS[_KINDS.index(asked)]


def _set_cover(play: Play, combatant: Combatant, kind: CoverKind) -> None:
    if kind != cover_of(combatant):
        mark(play, combatant.id, _TAKEN, _KINDS.index(kind), play.onlookers(combatant.id))
