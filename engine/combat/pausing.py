"""The GM's choice while a fight is paused: go on, skip the next step, or roll it anew."""

from msgspec.structs import replace

from ...events.combat import ActionBegun, AttackBegun, CriticalBegun, UpkeepBegun
from ...events.decoys import is_decoy
from ...events.event import Audience
from ...events.rulings import RerollOrdered, Resumed, Ruled, Skipped
from ...events.seats import GM
from ...tables.editions import plain_name
from ..kernel.forms.fields import Field, Option, choice_among, pick_any
from ..kernel.outlook import Sight
from ..kernel.play import Form, Play, Question, Response, Waiting
from ..kernel.state import Begun, Roll
from .declaring import owes_any
from .outcomes import announce_outcome
from .rolling import abandon_rolls
from .wounds import settle

GO_ON, SKIP, REROLL = "go on", "skip", "reroll"
_FURTHEST_LOOK = 200  # clock steps


def pause_question(play: Play) -> Question:
    """The question that asks the GM of a paused fight to go on, skip a step, or roll anew."""
    paused = play.trial()

    def accept(play: Play, response: Response) -> None:
        values = response.values(_form(play).fields)
        rolls = values.get("rolls")
        if isinstance(rolls, tuple) and rolls:
            order_new_dice(play, tuple(map(int, rolls)), response.by)
        play.emit(Resumed(by=response.by))
        if values["next"] == SKIP and _reach_next_task(play):
            skip(play, response.by)

    return Question(
        id=f"paused-{play.scene.paused_seq}",
        kind="choose",
        what="go on",
        form=lambda: _form(paused),
        accept=accept,
    )


def _form(play: Play) -> Form:
    ahead = play.trial()
    upcoming = ahead.scene.tasks[0].begun if _reach_next_task(ahead) else None
    spare = [roll for roll in reusable_rolls(play) if not is_decoy(roll.request)]
    options = [Option(GO_ON, "Go on", "Undone rolls keep their dice." if spare else "")]
    if upcoming:
        options.append(Option(SKIP, "Skip this step"))
    fields: list[Field] = []
    if spare:
        options.append(Option(REROLL, "Go on with new dice", "Everyone sees that you ordered it."))
        fields.append(_rolls_field(play, spare))
    detail = f"Next: {task_in_words(Sight(ahead.fight, GM), upcoming)}." if upcoming else ""
    choice = choice_among("next", "What now?", tuple(options))
    return Form("Paused", (choice, *fields), detail, verb="Continue")


def order_new_dice(play: Play, rolls: tuple[int, ...], by: str) -> None:
    """Keeps undone rolls from being used again, which settles any dispute of them."""
    play.emit(RerollOrdered(rolls=rolls, by=by))
    for seq, dispute in play.record.disputes.items():
        if dispute.roll in rolls:
            play.emit(Ruled(dispute=seq, roll=dispute.roll, verdict="reroll"))


def reusable_rolls(play: Play) -> list[Roll]:
    """The undone rolls that an action would take again if it were repeated now."""
    return [roll for roll in play.record.spare if roll.moment.round == play.scene.moment.round]


def _rolls_field(play: Play, spare: list[Roll]) -> Field:
    sight = Sight(play.fight, GM)

    def option(roll: Roll) -> Option:
        who = roll.request.who
        whose = f"{sight.name(who)}: " if who in play.scene.combatants and who else ""
        return Option(str(roll.number), f"#{roll.number} {whose}{roll.request.label}, {roll.value}")

    first = spare[0]
    same_step = (r for r in spare if (r.request.who, r.moment) == (first.request.who, first.moment))
    field = pick_any("rolls", "Roll anew", map(option, spare), when={"next": (REROLL,)})
    return replace(field, default=tuple(str(roll.number) for roll in same_step))


def _reach_next_task(play: Play) -> bool:
    """Lets the clock run up to its next task, unless it needs an answer first."""
    try:
        for _ in range(_FURTHEST_LOOK):
            scene = play.scene
            if scene.tasks or scene.open_rolls or scene.ended:
                break
            announce_outcome(play)
            if owes_any(play.scene):
                break
            play.rules.clock.advance(play)
    except Waiting:
        return False
    return bool(play.scene.tasks)


def skip(play: Play, by: str) -> None:
    """Closes the task in hand without carrying it out."""
    task = play.scene.tasks[0]
    abandon_rolls(play, "skipped")
    play.emit(Skipped(task=task.id, by=by, audience=who_sees_task(play, task.begun)))
    if isinstance(task.begun, CriticalBegun):
        settle(play, task.begun.target)


def who_sees_task(play: Play, begun: Begun) -> Audience:
    """Who sees a task carried out. Everyone sees a turn, even without knowing its declaration."""
    is_a_turn = isinstance(begun, ActionBegun) and not begun.order.free
    return play.onlookers(begun.who) if is_a_turn else begun.audience


def task_in_words(sight: Sight, begun: Begun) -> str:
    """A task in a few words, such as "broadsword against Orc", as the seat may know it."""
    match begun:
        case ActionBegun(who=who, order=order):
            kind = sight.rules.actions[order.action.kind]
            return f"{sight.name(who)}, {kind.describe(sight, order.action)}"
        case AttackBegun():
            return f"{begun.name} against {sight.name(begun.target)}"
        case CriticalBegun():
            return f"a roll on the {plain_name(begun.table)} table for {sight.name(begun.target)}"
        case UpkeepBegun():
            return f"bleeding and timers of {sight.name(begun.who)}"
