"""The fields that the clock adds to a declaration: points, with when each choice would land."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from ....events.actions import Action, Values
from ...combat.common_actions import IDLE
from ...kernel.forms.fields import Field, Option
from ...kernel.hooks import ActionKind
from ...kernel.outlook import Outlook
from ...rules.traits.items import Use
from .condition import has_shield
from .folds import PREPARE
from .rounds import Rounds
from .schedule import (
    ABANDON,
    DEFENCE,
    PARTIAL_BLOCK,
    PARTIAL_DODGE,
    carried_in,
    is_choosing_defence,
    landing,
    plan,
)
from .timed import AP, Timed, When, cost_of

_PASSIVE = "passive"
_HALF = "Takes concentration, so AP count half"


def round_fields(outlook: Outlook) -> tuple[Field, ...]:
    """What is chosen once for the round: the defence, and whether to give up a carried action."""
    fields: list[Field] = []
    if is_choosing_defence(outlook.scene.moment):
        options = (
            Option(_PASSIVE, "Passive", "Ranks in Running, or the shield and ranks in Shield"),
            Option(PARTIAL_DODGE, "Partial dodge", _HALF),
            *[Option(PARTIAL_BLOCK, "Partial block", _HALF)] * has_shield(outlook.actor),
        )
        defence = Field(key=DEFENCE, label="Defence", kind="choice", options=options)
        fields.append(replace(defence, default=_PASSIVE, advanced=True, row="first"))
    if carried_in(outlook.scene, outlook.actor):
        label = "Give up the unfinished action"
        fields.append(Field(key=ABANDON, label=label, kind="toggle", advanced=True, row="first"))
    return tuple(fields)


def point_fields(outlook: Outlook, kinds: list[ActionKind]) -> Iterator[Field]:
    """The `ap` fields of these kinds. Only for a first action is it known when it would land."""
    circumstances = list(_circumstances(outlook))
    for kind in kinds:
        for when, action in _variants(outlook, kind):
            when = {"kind": (kind.name,)} | when
            choices, usual = _choices(outlook, kind, action)
            field = Field(key=AP, label="Action points", kind="choice", default=usual, when=when)
            if len(choices) > 1:
                plain = tuple(_option(outlook, kind, each, lands=False) for each in choices)
                yield replace(field, options=plain, row="later")
            for shown, chosen in circumstances:
                actions = (replace(each, options=each.options | chosen) for each in choices)
                options = tuple(_option(outlook, kind, each, lands=True) for each in actions)
                yield replace(field, options=options, when=when | shown, row="first")


def _variants(outlook: Outlook, kind: ActionKind) -> Iterator[tuple[When, Action]]:
    """Each way to declare a kind of action that has a cost of its own, with an example action."""
    if isinstance(kind, Timed):
        yield from kind.variants(outlook) if kind.name != PREPARE else ()
    elif kind.name == Use.name or (kind.name not in IDLE and type(kind).need is ActionKind.need):
        yield {}, Action(kind=kind.name)


def _circumstances(outlook: Outlook) -> Iterator[tuple[When, Values]]:
    """Each choice for the round that moves an action: when it holds, and an example of it."""
    ways: dict[str, list[tuple[When, Values]]] = {
        DEFENCE: [
            ({DEFENCE: (_PASSIVE, None)}, {}),
            ({DEFENCE: (PARTIAL_DODGE, PARTIAL_BLOCK)}, {DEFENCE: PARTIAL_DODGE}),
        ],
        ABANDON: [({ABANDON: (False, None)}, {}), ({ABANDON: (True,)}, {ABANDON: True})],
    }
    for chosen in product(*(ways[field.key] for field in round_fields(outlook))):
        yield (
            {key: shown for when, _ in chosen for key, shown in when.items()},
            {key: value for _, values in chosen for key, value in values.items()},
        )


def _choices(outlook: Outlook, kind: ActionKind, action: Action) -> tuple[list[Action], int]:
    """The action with each number of points that it may have, and the usual number."""
    actor = outlook.actor
    if isinstance(kind, Timed):
        (least, most), usual = kind.span(actor, action), kind.usual_points(actor, action)
    else:
        least = most = usual = cost_of(kind, actor, action)
    choices = [replace(action, options=action.options | {AP: n}) for n in range(least, most + 1)]
    return choices, usual


def _option(outlook: Outlook, kind: ActionKind, action: Action, lands: bool) -> Option:
    actor, scene, points = outlook.actor, outlook.scene, action.number(AP)
    early = kind.early(actor, action) if isinstance(kind, Timed) else 0
    first = kind.readying(actor, action) if isinstance(kind, Timed) else 0
    detail = f"After {first} AP to get it ready" if first else ""
    if lands:
        rounds = Rounds.of(scene.rules)
        order = next(order for order in plan(scene, actor, (action,)) if order.action is action)
        when = landing(rounds, order.due, rounds.now(scene.moment))
        verb = "Declares again" if action.kind in IDLE else "Lands"
        detail = f"{verb} {when}" + (f" at {early}" if early else "")
        detail += f", after {first} AP to get it ready" if first else ""
    return Option(points, f"{points} ({early})" if early else str(points), detail)
