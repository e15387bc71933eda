"""Declarations: who owes one, and turning an answer into orders."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from ...events.actions import Action, Guard, Order, Values
from ...events.combat import Declared
from ...events.errors import InputError
from ...events.rulings import AGAINST_THE_RULES, Overridden
from ...events.seats import HOST
from ...tables.library import Library
from ..kernel import audience
from ..kernel.combatant import Combatant
from ..kernel.errors import RuleBroken
from ..kernel.forms.filling import fill
from ..kernel.hooks import Rule
from ..kernel.outlook import Outlook
from ..kernel.play import Play, Question, Response
from ..kernel.state import Fight, Scene
from .declaration_form import (
    action_from,
    amended,
    declaration_form,
    default_actions,
    hindrance_to,
    objection_to,
    values_of,
)


def owes_any(scene: Scene) -> bool:
    """Whether any combatant has yet to declare, or holds an action that is now due."""
    return any(owing(scene)) or bool(scene.combatants.where(_holds_its_action))


def gm_owes_any(scene: Scene) -> bool:
    """Whether a combatant that has no player must still declare."""
    return any(not combatant.sheet.player for combatant in owing(scene))


def owed_declarations(play: Play) -> Iterator[Question]:
    """A question for each combatant who must declare now, in order of joining."""
    asked = {
        c.place: c for c in chain(owing(play.scene), play.scene.combatants.where(_holds_its_action))
    }
    for _, actor in sorted(asked.items()):
        yield declaration_of(play, actor, actor.holding)


def owing(scene: Scene) -> Iterator[Combatant]:
    """The combatants who have yet to declare."""
    clock = scene.rules.clock
    asked = clock.may_owe(scene) if clock.takes_declarations(scene) else ()
    return (c for c in asked if c.standing and clock.owes_declaration(scene, c))


def _holds_its_action(combatant: Combatant) -> bool:
    return combatant.holding and combatant.standing


def changeable_declarations(play: Play) -> list[Question]:
    """An optional question for each declaration that may still be changed."""
    return [
        replace(declaration_of(play, play[who], True), optional=True, seat=seat)
        for who, seat in who_may_change(play.scene).items()
    ]


def who_may_change(scene: Scene) -> dict[str, str | None]:
    """Those with an action to come, which the GM may change, and the player who may too."""
    clock, combatants = scene.rules.clock, scene.combatants
    changers: dict[str, str | None] = dict.fromkeys(combatants.where(_has_action_to_come).ids())
    for played in combatants.where(_is_played_and_has_action_to_come):
        if clock.may_change(scene, played):
            changers[played.id] = played.sheet.player
    for undeclared in owing(scene):
        changers.pop(undeclared.id, None)
    return changers


def _has_action_to_come(combatant: Combatant) -> bool:
    return bool(combatant.orders) and combatant.standing and not combatant.holding


def _is_played_and_has_action_to_come(combatant: Combatant) -> bool:
    return bool(combatant.sheet.player) and _has_action_to_come(combatant)


def declaration_of(play: Play, actor: Combatant, change: bool) -> Question:
    """The question that asks for an actor's declaration, or with `change` for a new one."""
    fight, tables = play.fight, play.tables

    def accept(play: Play, response: Response) -> None:
        outlook = _outlook(play.fight, actor.id, change)
        rows, actions = _read(outlook, play.tables, response, change)
        _declare(play, outlook, replace(response, rows=rows), actions, change)

    return Question(
        # Unlike other prompts it outlasts tasks, so that a half-filled form is not lost to one.
        id=f"{play.record.last_undo}-{actor.declared_seq}-declare-{actor.id}",
        kind="declare",
        what="declare",
        form=lambda: declaration_form(_outlook(fight, actor.id, change), tables, change),
        accept=accept,
        who=actor.id,
        seat=actor.sheet.player,
        automatic=True,
    )


def _outlook(fight: Fight, who: str, change: bool) -> Outlook:
    """The outlook of one who declares. Only a change is bound by the actions that it has begun."""
    actor = fight.scene.combatants[who]
    return Outlook(fight, actor if change else replace(actor, begun=()))


def _declare(
    play: Play, outlook: Outlook, response: Response, actions: tuple[Action, ...], change: bool
) -> None:
    actor = outlook.actor
    hindrances = [hindrance_to(outlook, action) for action in actions]
    # A script cannot foresee a stun: its action stands, and is lost when it comes up.
    scripted = response.by == HOST.name
    broken = objection_to(outlook, actions) or (
        None if scripted else next(filter(None, hindrances), None)
    )
    if broken and not (response.force and response.as_gm):
        raise RuleBroken(f"{actor.sheet.name}: {broken}.")
    orders, guard = _orders_and_guard(play.scene, actor, actions)
    if broken:
        forced = [action.kind for action, why in zip(actions, hindrances, strict=True) if why]
        orders = tuple(replace(order, forced=order.action.kind in forced) for order in orders)
    seen_by = audience.plans(play.fight, replace(actor, orders=orders))
    if broken:
        what = f"{AGAINST_THE_RULES} ({broken})"
        play.emit(Overridden(what=what, by=response.by, who=actor.id, events=1, audience=seen_by))
    play.emit(
        Declared(
            who=actor.id,
            orders=orders,
            by=response.by,
            guard=guard,
            rows=response.rows,
            change=change,
            hampered=not change and actor.reeling,
            audience=seen_by,
        )
    )


def _orders_and_guard(
    scene: Scene, actor: Combatant, actions: tuple[Action, ...]
) -> tuple[tuple[Order, ...], Guard | None]:
    orders = scene.rules.clock.plan(scene, actor, amended(scene, actor, actions))
    guard = scene.rules.system.guard(actor, orders)
    for rule in scene.rules.using(Rule.guard):
        guard = rule.guard(scene, actor, guard)
    return orders, guard if guard or not actor.begun else actor.guard


def declare_again(play: Play, declared: Declared, force: bool) -> None:
    """Logs a declaration anew from its rows, for an audit. Raises InputError if it is refused."""
    scene, actor = play.scene, play[declared.who]
    may_change = actor.orders or actor.holding
    if not (may_change if declared.change else scene.rules.clock.owes_declaration(scene, actor)):
        raise InputError(f"{actor.sheet.name} has nothing to declare now.")
    outlook = _outlook(play.fight, actor.id, declared.change)
    response = Response(declared.by, declared.rows, as_gm=True, force=force)
    _declare(play, outlook, response, tuple(map(action_from, declared.rows)), declared.change)


def _read(
    outlook: Outlook, tables: Library, response: Response, change: bool
) -> tuple[tuple[Values, ...], tuple[Action, ...]]:
    """The rows of an answer to a declaration, and the actions that they stand for."""
    if not response.rows and not change:
        actions = default_actions(outlook, tables)
        return tuple(map(values_of, actions)), actions
    if response.by == HOST.name:
        return response.rows, tuple(map(action_from, response.rows))
    form = declaration_form(outlook, tables, change)
    if len(response.rows) > form.most_rows:
        raise InputError(f"A declaration holds at most {form.most_rows} actions.")
    rows = tuple(
        fill(form.fields, row, response.as_gm or not response.rows)
        for row in response.rows or form.declared or ({},)
    )
    return rows, tuple(map(action_from, rows))
