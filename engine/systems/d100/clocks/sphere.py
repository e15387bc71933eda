"""OB is split three ways, between initiative, attack and parry, and the winner sets the reach."""

from bisect import bisect_left
from functools import partial
from operator import attrgetter
from typing import get_args

from msgspec.structs import replace

from .....events.actions import Action, Guard, Moment, Order, Values
from .....events.combat import GuardChanged, Readied
from .....events.dice import D100
from .....events.fight import Marked
from .....events.parts import Part, Parts, nonzero, total
from .....events.weapons import Reach
from .....tables.library import Library
from ....combat.changes import mark
from ....combat.looks import seen_in_hand
from ....combat.readiness import drawing, is_melee, unusable
from ....combat.targets import best_target
from ....combat.timing.timekeeping import due_now, roll_initiative, step_on
from ....combat.timing.turns import TakenInTurns, awaits_turn, owes_turn, take_turns
from ....combat.timing.upkeep import begin_upkeep_of_round
from ....kernel.combatant import Combatant
from ....kernel.display import Marker, Stop
from ....kernel.forms.fields import Field, Option, choice_among, choice_of, slider
from ....kernel.forms.filling import shown_when, with_defaults
from ....kernel.hooks import Setting, Strike
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Form, Play
from ....kernel.ruleset import Ruleset
from ....kernel.selection import Rows, contents
from ....kernel.state import Scene
from ....kernel.words import signed
from ....rules.traits.animal import is_animal
from ....rules.traits.chance import BY_CHANCE
from .. import answering
from ..activity import allot, overspending
from ..condition import ob_now
from ..defence import can_parry_now, free_ob
from ..fighting import melee_lines
from ..folds import Spent
from ..sheets import activity_budget, d100
from ..system import D100_SYSTEM

STEPS = ("initiative", "actions", "upkeep")
REACHES: tuple[Reach, ...] = get_args(Reach)
REACH_STEP = Setting("reach_step", "The loser's penalty for each step of reach", -20, -200, 0)
_STAKE = "stake"  # a mark: the OB that it put into this round's initiative


class Sphere(TakenInTurns):
    name = "sphere"
    title = "Three-way split"
    summary = "OB goes to initiative, attack and parry. The winner sets the distance."
    system = D100_SYSTEM
    settings = (REACH_STEP,)
    ranks_by_initiative = True

    def amend_fields(self, outlook: Outlook, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        return tuple(
            f for f in fields if not (f.key == "parry" and _parry_in_answer(outlook.actor))
        )

    def order_fields(self, outlook: Outlook) -> tuple[Field, ...]:
        lines = outlook.actor.sheet.attacks
        wield = choice_of("wield", "Weapon", (line.name for line in lines))
        return (
            replace(wield, default=max(lines, key=lambda line: line.ob).name if lines else None),
            Field(key="initiative", label="OB in initiative", kind="number", default=0, min=0),
            Field(key="parry", label="Parry", kind="number", default=0, min=0),
        )

    def situation(self, outlook: Outlook) -> str:
        actor, held = outlook.actor, _weapon_of(outlook.actor)
        reaches = ((foe, _reach_penalty(outlook.rules, actor, held, foe)) for foe in outlook.foes)
        outreached = ", ".join(f"{outlook.name(foe.id)} {n}" for foe, n in reaches if n)
        draws = ((line.name, _draw(actor, line.name)) for line in actor.sheet.attacks)
        sheathed = ", ".join(f"{name} {n}" for name, n in draws if n)
        facts = (
            f"{parried} OB has gone to a parry." if (parried := _parry_in_answer(actor)) else "",
            f"Reach with the {held}, against {outreached}." if outreached else "",
            f"To draw: {sheathed}." if sheathed else "",
        )
        return " ".join(filter(None, facts))

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        """Draws another weapon where that costs less than the reach."""
        actor, rules = outlook.actor, outlook.rules
        is_its_choice = action.kind == "attack" and BY_CHANCE not in action.options
        if is_its_choice and action.target and is_melee(actor, action.attack):
            foe = outlook.scene.combatants[action.target]
            penalty = partial(_reach_and_draw_penalty, rules, actor, foe=foe)
            usable = (line for line in melee_lines(actor) if not unusable(actor, line.name))
            best = max(usable, key=lambda line: line.ob + penalty(line.name))
            if penalty(best.name) <= penalty(action.attack):
                best = actor.line(action.attack) or best
            parry = min(action.parry, _ob_left(rules, actor, best.name, foe) // 2)
            action = replace(action, attack=best.name, parry=parry)
        return Action(kind="wait") if self.objection(outlook, (action,)) else action

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        budget = _budget(outlook.actor, actions[0])
        return overspending(outlook.scene, outlook.actor, actions, budget)

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        action = actions[0]  # any other is its repeat, under haste
        if action.kind == "attack" and action.target:
            left = _ob_left(scene.rules, actor, action.attack, scene.combatants[action.target])
            action = replace(action, parry=_parry_in_answer(actor) or min(action.parry, left))
        actions, now = (action,) * len(actions), [scene.moment.tick] * len(actions)
        return allot(scene, actor, actions, now, _budget(actor, action))

    def once_more(self, attack: Action) -> Action:
        return attack

    def guard(self, scene: Scene, actor: Combatant, declared: Guard | None) -> Guard | None:
        guard = answering.with_answer_kept(actor, declared)
        if guard is None:
            return Guard(attack=_weapon_of(actor))
        foe = scene.combatants.get(guard.against or "")
        if guard.full and foe and _reach_and_draw_penalty(scene.rules, actor, guard.attack, foe):
            left = _ob_left(scene.rules, actor, guard.attack, foe)
            return replace(guard, full=False, parry=max(guard.parry, left))
        return guard

    def cost_to_ready(self, rules: Ruleset, actor: Combatant, attack: str) -> str:
        draw, reload = _draw(actor, attack), actor.unloaded.get(attack)
        costs = (f"{draw} OB to draw" if draw else "", f"{reload}% to reload" if reload else "")
        return ", ".join(filter(None, costs))

    def ob_spent(self, combatant: Combatant) -> int:
        return combatant.marks.get(_STAKE, 0)

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        if (attacker := strike.attacker) is None:
            return ()
        name, in_melee = strike.line.name, strike.mode == "melee"
        # A parry that has been made stays spent, even if that leaves the attack below 0.
        paid = -total(part for part in strike.offence if part.label == "parry")
        return nonzero(
            Part("initiative", -self.ob_spent(attacker)),
            Part("earlier parry", min(0, paid - _parry_in_answer(attacker))),
            Part(
                "reach",
                _reach_penalty(scene.rules, attacker, name, strike.target) if in_melee else 0,
            ),
            Part("draw", _draw(attacker, name)),
        )

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        """Asks a target who has yet to spend its OB for a parry, once it knows the blow's split."""
        attacker, target = strike.attacker, strike.target
        if attacker is None or strike.mode != "melee" or not answering.sees_it_coming(play, strike):
            return strike
        if (attack := answering.weapon_to_answer_with(target)) is None:
            return strike
        most = answering.most_parry(play.rules, target, attack, strike.weapon)
        if not (most := min(most, _ob_left(play.rules, target, attack, attacker))):
            return strike
        form = partial(_parry_form, Outlook(play.fight, target), strike, most)
        answer = play.ask("answer", "answer with a parry", form, target.id)
        return answering.answer_with(play, strike, attack, _number(answer, "parry"))

    def advance(self, play: Play) -> None:
        scene, now = play.scene, play.scene.moment
        if now.step == "upkeep":
            if begin_upkeep_of_round(play):
                return None
            _free_the_ob(play)
        elif now.round and (late := scene.combatants.where(_has_to_roll, now)):
            return _stake_and_roll(play, list(late))
        if now.step == "actions":
            up = scene.combatants.where(awaits_turn, now.tick, by=_rank)
            if take_turns(play, due_now(scene, by=_rank), up):
                return None
        return step_on(play, STEPS)

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return sorted(scene.combatants.values(), key=_rank)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        """The round's stops: once the dice are in, one for each combatant."""
        scene = sight.scene
        if scene.moment.step not in ("actions", "upkeep"):
            return Stop("Initiative", "now"), Stop("Actions", "future"), Stop("Upkeep", "future")
        rows = sight.select(_stop, scene.moment)
        turns: list[Stop] = list(contents(rows))
        for busy in _under_way(sight):
            place = bisect_left(rows, (_rank(busy), busy.place))
            turns[place] = replace(turns[place], when="future")
        if "future" not in (times := list(map(attrgetter("when"), turns))):
            return Stop("Initiative", "past"), *turns, Stop("Upkeep", "now")
        up = times.index("future")
        turns[up] = replace(turns[up], when="now")
        return Stop("Initiative", "past"), *turns, Stop("Upkeep", "future")


def _rank(c: Combatant) -> tuple[bool, int, int]:
    return (True, 0, 0) if c.initiative is None else (False, -c.initiative, -d100(c).qu)


def _has_rolled(combatant: Combatant, now: Moment) -> bool:
    return combatant.rolled is not None and combatant.rolled.round == now.round


def _has_to_roll(combatant: Combatant, now: Moment) -> bool:
    return combatant.standing and not _has_rolled(combatant, now)


def _stop(sight: Sight, c: Combatant, now: Moment) -> Rows:
    """The row of a combatant's stop on the track, or none if the seat is not to see one."""
    if not (_has_rolled(c, now) and sight.knows_of(c)):
        return ()
    has_more = awaits_turn(c, now.tick) or owes_turn(sight.scene, c) or c.orders or c.holding
    stop = Stop(
        str(c.initiative) if sight.knows_numbers(c) else "?",
        "future" if now.step == "actions" and c.standing and has_more else "past",
        (Marker(c.id, _weapon_of(c) or "" if sight.knows_plans(c) else ""),),
    )
    return ((_rank(c), c.place, stop),)


def _under_way(sight: Sight) -> list[Combatant]:
    """Those on the track whose deed is still being worked out."""
    scene = sight.scene
    tasks = scene.tasks if scene.moment.step == "actions" else ()
    busy = (scene.combatants[task.begun.who] for task in tasks if task.begun.who)
    return [c for c in busy if c.standing and _has_rolled(c, scene.moment) and sight.knows_of(c)]


def _weapon_of(combatant: Combatant) -> str | None:
    """The attack that a combatant fights with now."""
    guard = combatant.guard
    return guard.attack if guard and can_parry_now(combatant) else combatant.in_hand


def _parry_in_answer(combatant: Combatant) -> int:
    return combatant.guard.parry if combatant.guard and combatant.guard.answered else 0


def _steps_of_reach(actor: Combatant, attack: str | None, foe: Combatant, held: str | None) -> int:
    if attack is None or held is None or not (is_melee(actor, attack) and is_melee(foe, held)):
        return 0
    return abs(REACHES.index(actor.weapons[attack].reach) - REACHES.index(foe.weapons[held].reach))


def _steps_in_view(actor: Combatant, attack: str, foe: Combatant) -> int:
    """The steps of reach as they look. A foe with no weapon in hand seems to have the shortest."""
    if held := seen_in_hand(foe):
        return _steps_of_reach(actor, attack, foe, held)
    return REACHES.index(actor.weapons[attack].reach) if is_melee(actor, attack) else 0


def _reach_penalty(rules: Ruleset, actor: Combatant, attack: str | None, foe: Combatant) -> int:
    """The penalty against a foe who has won, and so has set the distance."""
    if foe.initiative is None or actor.initiative is None or foe.initiative <= actor.initiative:
        return 0
    steps = _steps_of_reach(actor, attack, foe, _weapon_of(foe)) if foe.standing else 0
    return REACH_STEP.of(rules) * steps


def _draw(actor: Combatant, attack: str | None) -> int:
    return actor.weapons[attack].draw_penalty if attack and drawing(actor, attack) else 0


def _reach_and_draw_penalty(
    rules: Ruleset, actor: Combatant, attack: str | None, foe: Combatant
) -> int:
    return _reach_penalty(rules, actor, attack, foe) + _draw(actor, attack)


def _ob_left(rules: Ruleset, actor: Combatant, attack: str | None, foe: Combatant) -> int:
    return max(
        0, free_ob(rules, actor, attack) + _reach_and_draw_penalty(rules, actor, attack, foe)
    )


def _budget(actor: Combatant, action: Action) -> int:
    """The activity that a combatant has for an action.

    A draw costs OB here, and no activity. A reaction before its turn does cost some.
    """
    reacted = 0 if actor.begun else actor.slot(Spent).reacted
    return activity_budget(actor) + drawing(actor, action.attack) - reacted


def _stake_and_roll(play: Play, combatants: list[Combatant]) -> None:
    able = (c for c in combatants if _at_hand(c) and not c.reeling)
    asked = () if play.scene.announced else able
    forms = {c.id: partial(_stake_form, Outlook(play.fight, c), play.tables) for c in asked}
    answers = play.ask_each(_STAKE, "put OB into initiative", forms)
    stakes = {c.id: _number(answers.get(c.id, {}), "initiative") for c in combatants}
    wields = {c.id: _wielded(c, answers.get(c.id, {})) for c in combatants}

    def parts_of(c: Combatant) -> Parts:
        speed = c.weapons[attack].speed if (attack := wields[c.id]) else 0
        stake = Part("OB", stakes[c.id])
        return nonzero(stake, Part("weapon speed", speed), Part("Quickness", d100(c).qu))

    roll_initiative(play, combatants, D100, parts_of)
    for c in combatants:
        attack, known_to = wields[c.id], play.numbers(c.id)
        if stakes[c.id]:
            play.emit(Marked(who=c.id, key=_STAKE, value=stakes[c.id], audience=known_to))
        if attack and c.wielding is None:
            play.emit(Readied(who=c.id, attack=attack, audience=known_to))
        play.emit(GuardChanged(who=c.id, guard=Guard(attack=attack), audience=known_to))


def _free_the_ob(play: Play) -> None:
    """Clears everyone's stake and guard, so that all of its OB is free in the new round."""
    for c in play.scene.combatants.values():
        mark(play, c.id, _STAKE, None, play.numbers(c.id))
        if c.guard or c.begun:
            play.emit(GuardChanged(who=c.id, guard=None, anew=True, audience=play.numbers(c.id)))


def _at_hand(combatant: Combatant) -> list[str]:
    """The attacks that need no draw, best first."""
    names = (line.name for line in sorted(combatant.sheet.attacks, key=lambda line: -line.ob))
    return [name for name in names if not (unusable(combatant, name) or drawing(combatant, name))]


def _wielded(combatant: Combatant, answer: Values) -> str | None:
    """The attack that an answer chooses to wield, or else the best at hand."""
    at_hand = _at_hand(combatant)
    chosen = (name for name in at_hand if name == answer.get("wield"))
    return next(chosen, at_hand[0] if at_hand else None)


def _stake_form(outlook: Outlook, tables: Library) -> Form:
    actor, foe = outlook.actor, best_target(outlook)
    options: list[Option] = []
    sliders: list[Field] = []
    for name in _at_hand(actor):
        weapon, line = actor.weapons[name], actor.line(name)
        ob = ob_now(outlook.rules, actor, line) if line else 0
        detail = f"OB {signed(ob)}, speed {weapon.speed}, {weapon.reach} reach"
        options.append(Option(name, name, detail))
        # The tactics stake a tenth of their OB for each step of reach that hangs on the roll.
        steps = _steps_in_view(actor, name, foe) if foe else 0
        stake = slider("initiative", "OB in initiative", max(0, ob), max(0, ob * steps // 10))
        sliders += shown_when([stake], "wield", name)
    wield = (choice_among("wield", "With", tuple(options)),)
    if len(options) > 1 and actor.wielding is None:  # any other would then have to be drawn
        main, *_ = D100_SYSTEM.suggest(outlook, tables)
        wield = with_defaults(wield, {"wield": main.attack})
    return Form(
        f"{actor.sheet.name}: put OB into initiative",
        (*wield, *sliders),
        "Nobody else sees this before the dice. It is spent for the round.",
        group=actor.sheet.group,
    )


def _parry_form(outlook: Outlook, strike: Strike, most: int) -> Form:
    actor, attacker = outlook.actor, strike.attacker
    assert attacker is not None
    split = f" at {signed(total(strike.offence))}" if outlook.knows_numbers(attacker) else ""
    share = most // (2 if actor.badly_hurt else 3)
    suggested = 0 if is_animal(actor) else most if actor.reeling else share - share % 5
    return Form(
        f"{actor.sheet.name}: answer with a parry",
        (slider("parry", "Parry", most, max(0, suggested)),),
        f"{outlook.name(attacker.id)} attacks with the {strike.line.name}{split}."
        " What you parry with comes off your own attack. With 0 you may parry a later foe.",
    )


def _number(values: Values, key: str) -> int:
    return value if isinstance(value := values.get(key), int) else 0
