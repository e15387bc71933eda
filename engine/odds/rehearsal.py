"""Plays a declaration on a copy of the fight, as far as the dice of its attacks."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ...events.actions import Action, Guard, Value, Values
from ...events.combat import ActionBegun, AttackBegun, Checked, GuardChanged
from ...events.seats import HOST
from ..combat.acting import begin_action, carry_out
from ..combat.declaring import declaration_of
from ..kernel.combatant import Combatant
from ..kernel.evolve import evolve
from ..kernel.folds.updates import with_scene
from ..kernel.forms.fields import Field
from ..kernel.hooks import Rule
from ..kernel.lineup import Lineup
from ..kernel.outlook import Sight
from ..kernel.play import Play, Question, Response, Waiting
from ..kernel.state import Fight, Record, Task
from .branching import check_in_hand


class OpenAttack(Struct, frozen=True):
    """An attack whose terms are fixed. `play` has no task open."""

    play: Play
    task: Task
    declined: tuple[str, ...]  # what its target was asked before the dice
    assumed: tuple[str, ...] = ()  # the label of each check that is taken as passed
    notes: tuple[str, ...] = ()  # what the rules say of the attack that was tried


def duel(sight: Sight, actor: Combatant, foe: Combatant) -> Fight:
    """A fight of the two alone, as `sight` knows them, so that nothing else bears on the odds."""
    fight = sight.fight
    pair = Lineup.of([actor] if foe.id == actor.id else [actor, _as_known(sight, foe)])
    record = Record(shown=fight.record.shown, pins_seen=fight.record.pins_seen)
    scene = replace(fight.scene, combatants=pair, tasks=(), open_rolls={}, paused=False)
    return Fight(fight.seq, scene, record)


def has_yet_to_declare(fight: Fight, combatant: Combatant) -> bool:
    """Whether the clock still waits for this combatant's declaration."""
    return fight.scene.rules.clock.owes_declaration(fight.scene, combatant)


def declare(play: Play, who: str, rows: tuple[Values, ...], change: bool = False) -> None:
    """Declares these rows as a script would, hindered or not. Raises RuleBroken."""
    declaration_of(play, play[who], change).accept(play, Response(HOST.name, rows))


def attacks_of(play: Play, who: str) -> Iterator[OpenAttack]:
    """The attacks of a combatant's orders. None lands, so each meets the target as it is now."""
    while begin_next_order(play := play.trial(), who):
        notes = _without_dice(play)
        yield from (replace(opened, notes=notes) for opened in attacks_in_hand(play))
        play = _without_tasks(play)


def begin_next_order(play: Play, who: str) -> bool:
    """Begins the next order that is for nobody who is left out, and says whether there was one."""
    present, actor = play.scene.combatants, play[who]
    orders = (o for o in actor.orders if all(target in present for target in o.action.aimed_at))
    if (order := next(orders, None) if actor.standing else None) is not None:
        begin_action(play, actor, order)
    return order is not None


def _without_dice(play: Play) -> tuple[str, ...]:
    """Changes the action in hand by each rule's `rehearse`, and gives their notes."""
    task, notes = play.scene.tasks[0], list[str]()
    begun = task.begun
    assert isinstance(begun, ActionBegun)
    for rule in play.rules.using(Rule.rehearse):
        order, note = rule.rehearse(play[begun.who], begun.order)
        begun, notes = replace(begun, order=order), [*notes, note]
    play.fight = with_scene(play.fight, tasks=(replace(task, begun=begun),))
    return tuple(filter(None, notes))


def attacks_in_hand(play: Play) -> list[OpenAttack]:
    """Carries out the action in hand, and then the further blows that it brings."""
    attacks: list[OpenAttack] = []
    while play.scene.tasks and (opened := _opened_by_action(play)):
        attacks += opened
        queued = tuple(task for task in play.scene.tasks if isinstance(task.begun, ActionBegun))
        play.fight = with_scene(play.fight, tasks=queued)
    return attacks


def _opened_by_action(play: Play) -> list[OpenAttack]:
    """Carries out the action in hand. A check before its attacks is taken as passed.

    An action that needs other dice or the GM is left open, and has none.
    """
    action, assumed, declined = play.task, list[str](), act_until_dice(play)
    while play.task == action:
        if (check := check_in_hand(play)) is None:
            return []
        request, terms = check
        play.fight = with_scene(play.fight, open_rolls={})
        play.emit(
            Checked(
                task=action, key=terms.key, who=terms.who, label="", roll=0, passed=True, verdict=""
            )
        )
        assumed.append(request.label)
        declined += act_until_dice(play)
    attacks = (task for task in play.scene.tasks if isinstance(task.begun, AttackBegun))
    return [
        OpenAttack(_without_tasks(play), task, tuple(declined), tuple(assumed)) for task in attacks
    ]


def act_until_dice(play: Play) -> list[str]:
    """Carries out the action in hand until it needs dice or the GM, or is done.

    Gives what its target was asked, and is taken to have declined.
    """
    action, declined = play.scene.tasks[0], list[str]()
    assert isinstance(action.begun, ActionBegun)
    while play.task == action.id:
        try:
            carry_out(play, action.begun)
        except Waiting as waiting:
            if not waiting.questions or any(q.who is None for q in waiting.questions):
                break
            for question in waiting.questions:
                question.accept(play, Response(HOST.name, _answer(question, action.begun.who)))
                if question.who != action.begun.who:
                    declined.append(question.what)
    return declined


def only_at(foe: Combatant, action: Action) -> Action:
    """The action without any target other than this foe."""
    return replace(action, target=action.target if action.target == foe.id else None, others=())


def _without_tasks(play: Play) -> Play:
    return Play(with_scene(play.fight, tasks=(), open_rolls={}), play.tables)


def _as_known(sight: Sight, foe: Combatant) -> Combatant:
    """The foe with only those plans and that guard which the seat knows of."""
    if has_yet_to_declare(sight.fight, foe):
        anew = evolve(sight.fight, GuardChanged(who=foe.id, guard=None, anew=True))
        return replace(anew.scene.combatants[foe.id], orders=(), last_rows=())
    if sight.knows_plans(foe):
        return foe
    return replace(foe, orders=(), guard=_guard_shown(sight, foe), last_rows=())


def _guard_shown(sight: Sight, foe: Combatant) -> Guard | None:
    """The guard that follows from what a foe has been seen to do since it last declared."""
    everyone = sight.scene.combatants
    aimed_at = (everyone[who] for order in foe.begun for who in order.action.aimed_at)
    if not foe.begun or not all(map(sight.knows_of, aimed_at)):
        return None
    return sight.rules.system.guard(foe, foe.begun)


def _answer(question: Question, actor: str) -> tuple[Values, ...]:
    """The rows for a rule's question: the actor takes the defaults, and its target does nothing."""
    if question.who == actor:
        return ()
    return ({field.key: _least_answer(field) for field in question.form().fields},)


def _least_answer(field: Field) -> Value:
    if field.options:
        return field.options[0].value
    return field.default if field.min is None else field.min
