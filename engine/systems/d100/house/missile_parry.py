"""Missile parry: OB put against an arrow, the skill that makes it count, and the catch."""

from functools import partial

from msgspec.structs import replace

from .....events.actions import Guard
from .....events.combat import CheckSet
from .....events.errors import name_key
from .....events.parts import Part, Parts, nonzero, total
from .....events.systems.d100 import Reacted
from .....events.weapons import Weapon
from ....combat.checks import Check, make_check
from ....combat.open_ended import open_both
from ....combat.readiness import is_held
from ....kernel.audience import both
from ....kernel.combatant import Combatant
from ....kernel.forms.fields import Field, Option, choice_among, choice_of
from ....kernel.hooks import HouseRule, Setting, Strike
from ....kernel.outlook import Outlook
from ....kernel.play import Form, Play
from ....kernel.state import Roll, Scene
from .. import answering
from ..activity import activity_to_spare
from ..defence import can_parry_now, parry_against
from ..sheets import activity_budget

SKILL = "missile parry"
CATCH_ACTIVITY = Setting("catch_activity", "Activity that a catch takes, %", 50, least=1, most=200)
IGNORE, PARRY, CATCH = "ignore", "parry", "catch"
_UNARMED = "unarmed"
_OB_OF_A_STRANGER, _EVEN_ODDS = 100, 50  # for the tactics


class MissileParry(HouseRule):
    name = "missile_parry"
    title = "Missile parry"
    systems = ("d100",)
    summary = (
        "A parry counts against missiles, less a penalty that a skill can cancel. With that skill,"
        " bare hands may catch one."
    )
    settings = (CATCH_ACTIVITY,)

    def order_fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (
            choice_of("missile", "At a missile", (IGNORE, PARRY, CATCH), IGNORE),
            Field(key="missile_ob", label="OB against a missile", kind="number", min=0),
        )

    def guard(self, scene: Scene, actor: Combatant, declared: Guard | None) -> Guard | None:
        same_round = actor.holding or actor.orders
        return answering.with_answer_kept(actor, declared) if same_round else declared

    def defence(self, scene: Scene, strike: Strike) -> Parts:
        target, attacker = strike.target, strike.attacker
        guard = target.guard
        if strike.mode != "missile" or attacker is None or guard is None or guard.attack is None:
            return ()
        aware = not target.surprised and strike.order.action.position != "rear"
        if guard.against != attacker.id or not aware or not can_parry_now(target):
            return ()
        ob = parry_against(scene.rules, target, strike.weapon)
        lost = min(ob, -penalty(target, guard.attack, strike.weapon)) if ob else 0
        return nonzero(Part("parry", ob), Part("missile", -lost))

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        target = strike.target
        is_aimed = target.id == strike.order.action.target  # and not one more whom a volley catches
        if not (strike.mode == "missile" and is_aimed and answering.sees_it_coming(play, strike)):
            return strike
        attack = answering.weapon_to_answer_with(target)
        most = _most_worth_putting(play, strike, attack) if attack else 0
        may_catch = "catch set" in play.notes or _may_catch(play, target)
        if not most and not may_catch:
            return strike
        form = partial(_form, Outlook(play.fight, target), strike, attack, most, may_catch)
        answer = play.ask("missile", "meet a missile", form, target.id)
        if answer["missile"] == CATCH:
            return _after_a_catch(play, strike)
        ob = answer.get("missile_ob")
        if attack and isinstance(ob, int):
            return answering.answer_with(play, strike, attack, ob)
        return strike


def skill_of(combatant: Combatant, category: str) -> int:
    """A combatant's missile parry skill: that for this category, or else the plain one."""
    skills = {name_key(name): bonus for name, bonus in combatant.sheet.skills.items()}
    return max(0, skills.get(name_key(SKILL + category), skills.get(name_key(SKILL), 0)))


def penalty(defender: Combatant, attack: str, missile: Weapon) -> int:
    """The modifier, 0 at best, for parrying this missile with the weapon of this attack."""
    weapon = defender.weapons[attack]
    skill = skill_of(defender, weapon.category)
    return min(0, weapon.missile_parry + missile.parry_against + skill)


def _most_worth_putting(play: Play, strike: Strike, attack: str) -> int:
    """All the OB that the target can parry with, or 0 if even that would gain nothing."""
    most = answering.most_parry(play.rules, strike.target, attack, strike.weapon)
    return most if most + penalty(strike.target, attack, strike.weapon) > 0 else 0


def _may_catch(play: Play, defender: Combatant) -> bool:
    hands_are_free = not is_held(defender, defender.in_hand)
    able = hands_are_free and not defender.reeling
    spare = activity_to_spare(defender, activity_budget(defender))
    return able and skill_of(defender, _UNARMED) > 0 and spare >= CATCH_ACTIVITY.of(play.rules)


def _needed_to_catch(strike: Strike, ob: int) -> Parts:
    return (
        Part("attack's OB", ob),
        Part("missile", abs(strike.weapon.parry_against)),
        Part("skill", -skill_of(strike.target, _UNARMED)),
    )


def _after_a_catch(play: Play, strike: Strike) -> Strike | None:
    who, attacker = strike.target.id, strike.attacker
    assert attacker is not None
    if play.note("catch set", CheckSet) is None:
        activity = CATCH_ACTIVITY.of(play.rules)
        play.emit(Reacted(who=who, activity=activity, audience=play.numbers(who)))
    check = Check(
        key=CATCH,
        label=f"catch against the {strike.line.name}",
        who=who,
        against=attacker.id,
        dice=open_both(play.rules),
        needs=(*_needed_to_catch(strike, total(strike.offence)), Part("to beat it", 1)),
        audience=play.onlookers(attacker.id),
        verdicts=("caught", "not caught"),
    )
    if make_check(play, check).passed:
        return None
    terms, roll = play.note("catch set", CheckSet), play.notes[CATCH]
    assert terms is not None
    assert isinstance(roll, Roll)
    shortfall = total(terms.needs) - 1 - roll.value
    # It is made of both sides' numbers, so it joins the side that fewer may see.
    of_attacker = play.numbers(attacker.id)
    if both(of_attacker, play.numbers(who)) == of_attacker:
        return replace(strike, offence=strike.offence + nonzero(Part("failed catch", shortfall)))
    defence = strike.defence + nonzero(Part("failed catch", -shortfall))
    return replace(strike, defence=defence, defence_known_to=of_attacker)


def _form(outlook: Outlook, strike: Strike, attack: str | None, most: int, may_catch: bool) -> Form:
    actor, attacker = outlook.actor, strike.attacker
    assert attacker is not None
    known = outlook.knows_numbers(attacker)
    to_beat = total(_needed_to_catch(strike, total(strike.offence) if known else _OB_OF_A_STRANGER))
    options = [Option(IGNORE, "Trust to DB")]
    fields: list[Field] = []
    if attack and most:
        lost = penalty(actor, attack, strike.weapon)
        detail = f"DB gains the OB put in{f', {lost}' if lost else ''}. Your own attack loses it."
        options.append(Option(PARRY, f"Parry with {attack}", detail))
        slider = Field(key="missile_ob", label="OB", kind="slider", default=most, min=0, max=most)
        fields.append(replace(slider, when={"missile": (PARRY,)}))
    if may_catch:
        aim = f"Beat {to_beat}." if known else "Beat the attack's OB, less your skill."
        options.append(Option(CATCH, "Catch it", f"{aim} A shortfall is added to the attack."))
    means_to_strike = any(order.action.kind == "attack" for order in actor.orders)
    pick = PARRY if fields and (actor.badly_hurt or not means_to_strike) else IGNORE
    pick = CATCH if may_catch and to_beat <= _EVEN_ODDS else pick
    choice = replace(choice_among("missile", "What now?", tuple(options)), default=pick)
    detail = f"{outlook.name(attacker.id)} lets fly with the {strike.line.name}."
    return Form(f"{actor.sheet.name}: meet the missile", (choice, *fields), detail)
