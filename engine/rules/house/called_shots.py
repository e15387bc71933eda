"""Called shots: risk the whole attack for a say in its critical."""

from msgspec.structs import replace

from ....events.actions import Action
from ....events.dice import D100
from ....events.parts import Part, Parts, nonzero, total
from ....events.sheets import AttackLine
from ...combat.attacks import terms_of
from ...combat.checks import Check, make_check
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field
from ...kernel.hooks import Blow, HouseRule, Setting, Strike
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Task

CHANCE = Setting("called_shot_chance", "Chance for each rank over the foe's, %", 5, 1, 100)
SHIFT = Setting("called_shot_shift", "How far each rank moves the critical roll", 2, 1, 100)
SAME_WEAPON = Setting(
    "called_shot_same_weapon", "The foe's ranks: in its own weapon (0) or the same (1)", 0, most=1
)
_CALLED = "called_shot"
_GOOD_ODDS, _RANKS_OF_A_STRANGER = 75, 5  # for the tactics


class CalledShots(HouseRule):
    name = "called_shots"
    title = "Called shots"
    systems = ("d100",)
    summary = (
        "A called attack that scores a critical tests the attacker's ranks against the foe's."
        " Success lets it move the critical roll, and failure is a miss."
    )
    settings = (CHANCE, SHIFT, SAME_WEAPON)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        rules = outlook.rules
        help_ = (
            f"On a critical: {CHANCE.of(rules)}% for each rank over the foe's to move it by up to"
            f" {SHIFT.of(rules)} a rank. If that fails, the attack misses."
        )
        toggle = Field(key=_CALLED, label="Called shot", kind="toggle", help=help_)
        return (replace(toggle, when={"kind": ("attack",)}),)

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        line = outlook.actor.line(action.attack)
        if action.kind != "attack" or line is None or action.target is None:
            return action
        rules, foe = outlook.rules, outlook.scene.combatants[action.target]
        known = outlook.knows_numbers(foe)
        ranks = _ranks_of(rules, foe.undeclared(), line) if known else _RANKS_OF_A_STRANGER
        if total(chance(rules, line.ranks, ranks)) < _GOOD_ODDS:
            return action
        return replace(action, options=action.options | {_CALLED: True})

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        for action in actions:
            line = outlook.actor.line(action.attack)
            if action.options.get(_CALLED) and line and not line.ranks:
                return f"a called shot needs ranks, and its sheet gives none for the {line.name}"
        return None

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        action = strike.order.action
        if action.kind != "attack" or not action.options.get(_CALLED):
            return strike
        return replace(strike, options=strike.options | {_CALLED: True})

    def after_roll(self, play: Play, task: Task, blow: Blow) -> Blow:
        begun, offence, _ = terms_of(task)
        if not (begun.who and offence.options.get(_CALLED) and blow.criticals):
            return blow
        rules, line = play.rules, offence.line
        test = Check(
            key="called shot",
            label="called shot",
            who=begun.who,
            against=begun.target,
            dice=D100,
            needs=chance(rules, line.ranks, _ranks_of(rules, play[begun.target], line)),
            under=True,
            audience=begun.audience,
        )
        if not make_check(play, test).passed:
            return replace(
                blow, result="miss", hits=0, criticals=(), spoiled="a failed called shot"
            )
        shift = Part("called shot", SHIFT.of(rules) * line.ranks)
        return replace(blow, shift=(*blow.shift, shift), shift_ceiling=D100.sides)


def chance(rules: Ruleset, own_ranks: int, foes_ranks: int) -> Parts:
    """The chance of a called shot in percent, as parts whose sum is within 0-100."""
    each = CHANCE.of(rules)
    parts = (
        Part(f"{own_ranks} ranks", each * own_ranks),
        *nonzero(Part(f"foe's {foes_ranks} ranks", -each * foes_ranks)),
    )
    return (*parts, *nonzero(Part("limit", max(0, min(total(parts), 100)) - total(parts))))


def _ranks_of(rules: Ruleset, foe: Combatant, blow: AttackLine) -> int:
    """The ranks that a foe sets against a called shot with this attack."""
    if not foe.standing:
        return 0
    if SAME_WEAPON.of(rules):
        return max((own.ranks for own in foe.sheet.attacks if own.weapon == blow.weapon), default=0)
    line = foe.line(foe.guard and foe.guard.attack) or foe.line(foe.in_hand)
    return line.ranks if line else 0
