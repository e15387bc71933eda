"""The trait `follow_up`: a critical brings another attack, at once or with the next action."""

from msgspec.structs import replace

from ....events.actions import Action, Values
from ....events.combat import ActionBegun, AttackBegun
from ....events.event import Event
from ....events.fight import Marked
from ....events.limits import Label
from ....events.sheets import AttackLine
from ....events.systems import Sheet
from ....tables.editions import plain_name
from ....tables.library import Library
from ...combat.attacks import terms_of
from ...combat.further_blows import is_declared_attack, is_queued, once_ready, queue_blow
from ...combat.readiness import unusable
from ...kernel.forms.fields import Field, toggle
from ...kernel.hooks import Blow, Key, Strike, Trait
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.state import Task
from . import ROLEMASTER
from .chance import BY_CHANCE
from .named_attacks import attack_named_by, check_attacks_named_by
from .times import blows_of

_FIELD = Field(key="follow_up", label="A critical is followed by", kind="text", help="An attack.")
_LATER = toggle("follow_up_next_round", "The follow-up waits for its next action")
FOLLOW_UP = Key[str]("follow_up", Label, "", (_FIELD,), on="attack")
NEXT_ROUND = Key("follow_up_next_round", bool, False, (_LATER,), on="attack")
_CHAIN, _EARNED = "attacks so far", "follows up on"


class FollowUp(Trait):
    name = "follow_up"
    title = "Follow-ups"
    systems = ROLEMASTER
    keys = (FOLLOW_UP, NEXT_ROUND)

    def check_sheet(self, sheet: Sheet, tables: Library) -> None:
        check_attacks_named_by(FOLLOW_UP, sheet)

    def situation(self, outlook: Outlook) -> str:
        if (earned := _earned(outlook)) is None:
            return ""
        target = outlook.name(str(earned.target))
        return f"Its critical lets the {earned.attack} follow, at {target}."

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        if action.kind != "attack" or (earned := _earned(outlook)) is None:
            return action
        return replace(earned, options={BY_CHANCE: False})

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        if isinstance(event, Marked) and event.key.startswith(_EARNED):
            return (f"{event.key.partition(' with ')[2]} earned for its next action",)
        if isinstance(event, AttackBegun) and isinstance(task.begun, ActionBegun):
            return (f"{event.name} follows",) if _chain_in(task.begun.order.action.options) else ()
        return ()

    def before_attack(self, play: Play, strike: Strike) -> Strike:
        """Keeps with the attack what a follow-up will need of its order."""
        attacker, order = strike.attacker, strike.order
        if not (FOLLOW_UP.of(strike.line) and attacker and is_declared_attack(order)):
            return strike
        chain = (*_chain_in(order.action.options), strike.line.name)
        kept: Values = {_CHAIN: chain, "activity": once_ready(attacker, order).activity}
        return replace(strike, options=strike.options | kept)

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        begun, offence, _ = terms_of(task)
        if not (chain := _chain_in(offence.options)) or begun.who is None:
            return
        actor = play[begun.who]
        follower = attack_named_by(FOLLOW_UP, offence.line, actor.sheet)
        scored = any(plain_name(critical.table) != "tiny" for critical in blow.criticals)
        if not scored or follower is None or follower.name in chain:
            return
        if NEXT_ROUND.of(offence.line):
            key, seen_by = _mark_key(begun.target, follower), play.numbers(actor.id, begun.target)
            play.emit(Marked(who=actor.id, key=key, value=play.fight.seq, audience=seen_by))
        elif actor.begun and not is_queued(play, follower.name, "follow-up"):
            order, activity = actor.begun[-1], offence.options["activity"]
            options = order.action.options | {_CHAIN: chain}
            action = replace(order.action, target=begun.target, options=options)
            like = replace(order, action=action, activity=activity)
            for _ in range(blows_of(actor, follower)):
                queue_blow(play, actor, like, follower.name, "follow-up")


def _chain_in(options: Values) -> tuple[str, ...]:
    chain = options.get(_CHAIN)
    return chain if isinstance(chain, tuple) else ()


def _mark_key(target: str, follower: AttackLine) -> str:
    return f"{_EARNED} {target} with {follower.name}"


def _earned(outlook: Outlook) -> Action | None:
    """The follow-up that a critical has earned since the actor last declared, if it can be made."""
    actor = outlook.actor
    foe = actor.guard.against if actor.guard and actor.marks else None
    target = outlook.scene.combatants.get(foe or "")  # the odds leave all but two out
    if foe is None or target is None or not target.standing:
        return None
    if target.sheet.side == actor.sheet.side:
        return None
    for line in actor.sheet.attacks:
        is_fresh = actor.marks.get(_mark_key(foe, line), 0) > actor.declared_seq
        if is_fresh and not unusable(actor, line.name):
            return Action(kind="attack", attack=line.name, target=foe)
    return None
