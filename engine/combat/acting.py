"""An action comes up: it is checked again, and then carried out or lost."""

from ...events.actions import Action, Order
from ...events.combat import ActionBegun, ActionLost, ActionTaken
from ...events.event import EVERYONE, GM_ONLY, Audience
from ..kernel.audience import both
from ..kernel.combatant import Combatant
from ..kernel.hooks import ActionKind, Rule
from ..kernel.hooks.actions import STUNNED
from ..kernel.outlook import Outlook
from ..kernel.play import Play
from .changes import change_guard, prepare_spell


class CalledAction(ActionKind):
    """A kind of action that a rule or the GM calls for, and that nobody declares."""

    def offered(self, outlook: Outlook) -> bool:
        return False


def begin_action(
    play: Play,
    actor: Combatant,
    order: Order,
    seen_by: Audience = EVERYONE,
    interrupts: bool = False,
) -> None:
    """Opens an action. One that `interrupts` goes before the action in hand, which then reruns."""
    known = both(seen_by, both(play.numbers(actor.id), play.onlookers(*order.action.aimed_at)))
    play.emit(ActionBegun(who=actor.id, order=order, interrupts=interrupts, audience=known))


def begin_called_action(play: Play, actor: Combatant, action: Action) -> None:
    """Begins an action that the GM calls for, outside the clock."""
    order = Order(action=action, due=play.scene.moment.tick, activity=0, free=True)
    begin_action(play, actor, order, audience_of(action))


def audience_of(action: Action) -> Audience:
    """Who may see an action's results: the GM alone if it is secret, and else everyone."""
    return GM_ONLY if action.options.get("secret") else EVERYONE


def carry_out(play: Play, begun: ActionBegun) -> None:
    """Performs an action that has come up, or has its actor lose it if it can't be done now."""
    system, actor, order = play.rules.system, play[begun.who], begun.order
    kind = play.rules.actions[order.action.kind]
    if order.free:
        return kind.perform(play, actor, order)
    if not actor.standing:
        return lose(play, actor, actor.status)
    if not order.forced and (reason := system.bars(kind, actor)):
        pressed = None if actor.stunned else system.when_pressed(actor, order)
        if pressed is None:
            return lose(play, actor, reason, hampered=True)
        order, kind = pressed, play.rules.actions[pressed.action.kind]
        if (guard := system.guard(actor, (order,))) != actor.guard:
            change_guard(play, actor.id, guard, order.action.target)
    for rule in play.rules.using(Rule.before_action):
        if (amended := rule.before_action(play, actor, order)) is None:
            return None
        order, kind = amended, play.rules.actions[amended.action.kind]
    # The GM's leave does not outlast the weapon or the spell being taken off the sheet.
    on_sheet = (None, *actor.weapons, *(spell.name for spell in actor.sheet.spells))
    excused = order.forced and order.action.attack in on_sheet
    if not excused and (reason := kind.hindrance(play[actor.id], order.action)):
        return lose(play, actor, reason, hampered=reason == STUNNED)
    if actor.preparing and kind.once_a_round == "attack":
        prepare_spell(play, actor.id, None)
    return kind.perform(play, play[actor.id], order)


def take(
    play: Play,
    actor: Combatant,
    order: Order,
    told: str = "",
    *,
    target: str | None = None,
    reopens: bool = False,
    hampered: bool = False,
    seen_by: Audience = EVERYONE,
) -> None:
    """Closes the action in hand. `told` follows the actor's name in the story."""
    play.emit(
        ActionTaken(
            task=play.task,
            who=actor.id,
            kind=order.action.kind,
            told=told,
            note=order.action.note,
            target=target,
            reopens=reopens,
            hampered=hampered,
            audience=both(seen_by, play.onlookers(actor.id, target)),
        )
    )
    for rule in play.rules.using(Rule.after_action):
        rule.after_action(play, play[actor.id], order)


def lose(play: Play, actor: Combatant, reason: str, hampered: bool = False) -> None:
    """Closes the action in hand without carrying it out."""
    seen_by = play.onlookers(actor.id)
    play.emit(
        ActionLost(task=play.task, who=actor.id, reason=reason, hampered=hampered, audience=seen_by)
    )
