"""The odds of a declaration: its own blows, and those that come back against its parry."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ...events.actions import Action, Values
from ...events.combat import ActionBegun
from ...events.errors import InputError
from ...events.seats import Seat
from ...tables.library import Library
from ..combat.declaration_form import action_from, suggestion, values_of
from ..combat.next_step import open_questions
from ..kernel.combatant import Combatant
from ..kernel.errors import RuleBroken
from ..kernel.folds.updates import with_combatant, with_record, with_scene
from ..kernel.forms.filling import fill
from ..kernel.outlook import Outlook, Sight
from ..kernel.play import Play, Question, Response
from ..kernel.state import Fight
from .blows import Odds, odds_of_blow
from .rehearsal import OpenAttack, attacks_in_hand, attacks_of, declare, duel, only_at
from .tolls import Tolls
from .totals import MOST_BLOWS_IN_ALL, Total, Totaller

MOST_BLOWS = 4  # of one full attack


class Exchange(Struct, frozen=True):
    actor: str
    foe: str
    blows: tuple[Odds, ...]
    blows_back: tuple[Odds, ...]
    notes: tuple[str, ...]  # what is assumed or left out
    total: Total | None = None  # of the whole declaration, if it is more than one plain blow
    total_back: Total | None = None
    on_self: bool = False  # the actor is its own target, as with a herb


class _OneWay(Struct, frozen=True):
    blows: tuple[Odds, ...] = ()
    total: Total | None = None


def odds_for_prompt(
    fight: Fight, tables: Library, seat: Seat, prompt: str, rows: tuple[Values, ...]
) -> Exchange | None:
    """The odds of a form being filled in, or None if it has no blow that the seat may know of.

    Raises InputError for rows that do not fit the form.
    """
    as_gm = seat.role == "gm"
    questions = (q for q in open_questions(fight, tables) if as_gm or q.seat == seat.name)
    question = next((q for q in questions if q.id == prompt and q.kind != "roll"), None)
    if question is None or question.who is None:
        return None
    form, sight, everyone = question.form(), Sight(fight, seat), fight.scene.combatants
    if len(rows) > form.most_rows:
        raise InputError(f"This form holds at most {form.most_rows} actions.")
    actor, filled = everyone[question.who], [fill(form.fields, r, as_gm) for r in rows or ({},)]
    if question.kind == "choose":
        return _against_an_answer(sight, tables, actor, question, filled[0])
    actions = [action_from(row) for row in filled]
    harmless = [a for a in actions if not fight.scene.rules.actions[a.kind].means_harm(actor, a)]
    # A foe comes before a spell's or a herb's patient, and that before one of first aid.
    named = sorted((a for a in actions if a.target), key=lambda a: (a in harmless, not a.attack))
    others = (everyone.get(who or "") for who in [a.target for a in named] or [actor.attacked_by])
    if (foe := next((c for c in others if c and _may_know(sight, actor, c)), None)) is None:
        return None
    if foe.sheet.side == actor.sheet.side:  # a blow at another must not turn on the patient
        actions = [action for action in actions if action in harmless or action.target == foe.id]
    return exchange(sight, tables, actor, foe, actions, change=question.optional or actor.holding)


def exchange(
    sight: Sight,
    tables: Library,
    actor: Combatant,
    foe: Combatant,
    actions: Iterable[Action],
    change: bool = False,
) -> Exchange | None:
    """The odds of these actions, or None if they break a rule. `sight` must know both sheets."""
    play = Play(duel(sight, actor, foe), tables)
    try:
        declare(
            play, actor.id, tuple(values_of(only_at(foe, action)) for action in actions), change
        )
    except RuleBroken:
        return None
    report = _OddsWithNotes(sight)
    out = report.odds_of(play, actor, foe)
    if out.blows and foe.standing and not sight.knows_plans(foe):
        report.note(f"Any parry that {sight.name(foe.id)} has not shown yet is left out.")
    elif out.blows and foe.standing and not (play[foe.id].guard or play[foe.id].orders):
        report.note(f"{sight.name(foe.id)} has no parry up yet.")
    is_foe = foe.standing and foe.sheet.side != actor.sheet.side
    back = _blows_back(play, report, actor, foe) if is_foe else _OneWay()
    return report.sum_up(actor, foe, out, back)


class _OddsWithNotes:
    """Works out odds, and words what they assume."""

    def __init__(self, sight: Sight) -> None:
        self.said: dict[str, None] = {}
        self.name = sight.name

    def note(self, words: str) -> None:
        self.said[words] = None

    def odds_of(self, play: Play, attacker: Combatant, target: Combatant) -> _OneWay:
        """The odds of the action in hand, or with none of the attacker's orders."""
        in_hand = play.scene.tasks
        attacks = attacks_in_hand(play.trial()) if in_hand else attacks_of(play, attacker.id)
        first, name = list(islice(attacks, MOST_BLOWS_IN_ALL + 1)), self.name(target.id)
        if len(first) > MOST_BLOWS:
            self.note(f"Only the first {MOST_BLOWS} attacks are shown.")
        tolls = Tolls(Play(with_scene(play.fight, tasks=()), play.tables), target.id)
        blows = tuple(self._odds(opened, tolls, name) for opened in first[:MOST_BLOWS])
        totaller, is_too_long = Totaller(play, attacker.id, tolls), len(first) > MOST_BLOWS_IN_ALL
        total = None if is_too_long else totaller.total()
        if is_too_long or totaller.is_too_long:
            self.note(f"There are no odds in all for more than {MOST_BLOWS_IN_ALL} blows.")
        if guessed := sorted(tolls.guessed_gear.items()):
            gear = ", ".join(item if worn else f"no {item}" for item, worn in guessed)
            self.note(f"The sheet of {name} lists no gear. Assumed: {gear}.")
        return _OneWay(blows, total)

    def sum_up(self, actor: Combatant, foe: Combatant, out: _OneWay, back: _OneWay) -> Exchange:
        names, notes = (self.name(actor.id), self.name(foe.id)), tuple(self.said)
        on_self = actor.id == foe.id
        return Exchange(*names, out.blows, back.blows, notes, out.total, back.total, on_self)

    def _odds(self, opened: OpenAttack, tolls: Tolls, target: str) -> Odds:
        odds, left_out = odds_of_blow(opened.play, opened.task, tolls)
        for words in opened.notes:
            self.note(words)
        for what in opened.declined:
            self.note(f"{target} may still {what}, which is left out.")
        for label in opened.assumed:
            self.note(f'The {odds.attack} is shown as if the {label} succeeds. "In all" rolls it.')
        for title in sorted(left_out):
            self.note(f'What "{title}" does after the roll is left out.')
        return odds


def _may_know(sight: Sight, actor: Combatant, foe: Combatant) -> bool:
    is_there = not foe.gone and sight.knows_of(foe)
    return is_there and sight.knows_numbers(foe) and sight.knows_numbers(actor)


def _against_an_answer(
    sight: Sight, tables: Library, actor: Combatant, question: Question, answer: Values
) -> Exchange | None:
    """The odds of a blow that is on its way, and that its target is asked to meet."""
    task = sight.scene.tasks[0] if sight.scene.tasks else None
    if task is None or not isinstance(begun := task.begun, ActionBegun):
        return None
    foe, order = sight.scene.combatants[begun.who], begun.order
    if not _may_know(sight, actor, foe):
        return None
    order = replace(order, action=replace(order.action, target=actor.id, others=()))
    tasks = (replace(task, begun=replace(begun, order=order)),)
    play = Play(with_scene(duel(sight, actor, foe), tasks=tasks), tables)
    question.accept(play, Response(sight.seat.name, (answer,), as_gm=True))
    report = _OddsWithNotes(sight)
    play = Play(with_combatant(play.fight, foe.id, orders=()), tables)
    return report.sum_up(actor, foe, _OneWay(), report.odds_of(play, foe, actor))


def _blows_back(play: Play, report: _OddsWithNotes, actor: Combatant, foe: Combatant) -> _OneWay:
    """The odds of the foe's blows: as declared if that is known, or else its best attack."""
    names = {c.id: c.sheet.name for c in (actor, foe)}
    play = Play(with_record(play.fight, shown=play.record.shown | names), play.tables)
    if orders := play[foe.id].orders:
        if not any(order.action.target == actor.id for order in orders):
            report.note(f"{report.name(foe.id)} has declared no blow at {report.name(actor.id)}.")
        kept = tuple(
            replace(order, action=only_at(actor, order.action))
            for order in orders
            if order.action.target in (None, actor.id)
        )
        play = Play(with_combatant(play.fight, foe.id, orders=kept), play.tables)
        return _if_hostile(play, report, foe, actor)
    play = Play(with_combatant(play.fight, foe.id, begun=()), play.tables)
    action = replace(suggestion(Outlook(play.fight, play[foe.id]), play.tables), parry=0)
    try:
        declare(play, foe.id, (values_of(action),))
    except RuleBroken:
        report.note(f"{report.name(foe.id)} can't strike back in this round.")
        return _OneWay()
    if (back := _if_hostile(play, report, foe, actor)).blows:
        report.note("The blow back is its best attack, with nothing kept for a parry.")
    return back


def _if_hostile(play: Play, report: _OddsWithNotes, foe: Combatant, actor: Combatant) -> _OneWay:
    """The odds of the foe's orders, or none if it only heals itself, say."""
    actions = (order.action for order in play[foe.id].orders)
    is_hostile = any(play.rules.actions[each.kind].means_harm(foe, each) for each in actions)
    return report.odds_of(play, foe, actor) if is_hostile else _OneWay()
