"""The odds of a declaration: its own blows, and those that come back against its parry."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ...events.actions import Action, Values
from ...events.errors import InputError
from ...events.seats import Seat
from ...tables.library import Library
from ..declaring import action_from, suggestion, values_of
from ..errors import RuleBroken
from ..filling import fill
from ..folds.registry import with_combatant, with_record
from ..outlook import Outlook, Sight
from ..play import Play
from ..registry import rules_in_play
from ..running import open_questions
from ..state import Combatant, Fight
from .blows import Odds, Reckoning
from .rehearsal import Opened, attacks_of, declare, duel

MOST_BLOWS = 4  # of one full attack


class Exchange(Struct, frozen=True, kw_only=True):
    actor: str
    foe: str
    blows: tuple[Odds, ...]
    blows_back: tuple[Odds, ...]
    notes: tuple[str, ...]  # what is assumed or left out


def odds_for_prompt(
    fight: Fight, tables: Library, seat: Seat, prompt: str, rows: tuple[Values, ...]
) -> Exchange | None:
    """For a declaration being filled in. None if it has no foe, or the seat may not know the odds.

    Raises InputError for rows that do not fit the form.
    """
    as_gm = seat.role == "gm"
    questions = (q for q in open_questions(fight, tables) if as_gm or q.seat == seat.name)
    question = next((q for q in questions if q.id == prompt and q.kind == "declare"), None)
    if question is None or question.who is None:
        return None
    form, sight, everyone = question.form(), Sight(fight, seat), fight.scene.combatants
    if len(rows) > form.most_rows:
        raise InputError(f"A declaration holds at most {form.most_rows} actions.")
    actor = everyone[question.who]
    actions = [action_from(fill(form.fields, row, as_gm)) for row in rows or ({},)]
    # A spell's or an attack's target comes before that of first aid.
    named = sorted((a for a in actions if a.target), key=lambda action: action.attack is None)
    foe = everyone.get((named[0].target if named else actor.attacked_by) or "")
    if foe is None or foe is actor or foe.gone:
        return None
    if not (sight.knows_of(foe) and sight.knows_numbers(foe) and sight.knows_numbers(actor)):
        return None
    return exchange(sight, tables, actor, foe, actions, change=question.optional or actor.holding)


def exchange(
    sight: Sight,
    tables: Library,
    actor: Combatant,
    foe: Combatant,
    actions: Iterable[Action],
    change: bool = False,
) -> Exchange | None:
    """None if the actions break a rule. The caller sees to it that `sight` knows both sheets."""
    play = Play(duel(sight, actor, foe), tables)
    try:
        declare(play, actor.id, tuple(values_of(_at(foe, action)) for action in actions), change)
    except RuleBroken:
        return None
    notes = _Notes(sight)
    blows = notes.reckon(attacks_of(play, actor.id), foe)
    if blows and foe.standing and not sight.knows_plans(foe):
        notes.add(f"Any parry that {sight.name(foe.id)} has not shown yet is left out.")
    elif blows and foe.standing and not (play[foe.id].guard or play[foe.id].orders):
        notes.add(f"{sight.name(foe.id)} has no parry up yet.")
    is_foe = foe.standing and foe.sheet.side != actor.sheet.side
    back = _blows_back(play, notes, actor, foe) if is_foe else ()
    return Exchange(
        actor=sight.name(actor.id),
        foe=sight.name(foe.id),
        blows=blows,
        blows_back=back,
        notes=tuple(notes.said),
    )


class _Notes:
    """Works out odds, and words what they assume."""

    def __init__(self, sight: Sight) -> None:
        self.said: dict[str, None] = {}
        self.name = sight.name

    def add(self, note: str) -> None:
        self.said[note] = None

    def reckon(self, attacks: Iterable[Opened], target: Combatant) -> tuple[Odds, ...]:
        first = list(islice(attacks, MOST_BLOWS + 1))
        if len(first) > MOST_BLOWS:
            self.add(f"Only the first {MOST_BLOWS} attacks are shown.")
        return tuple(self._odds(opened, self.name(target.id)) for opened in first[:MOST_BLOWS])

    def _odds(self, opened: Opened, target: str) -> Odds:
        reckoning = Reckoning(opened.play, opened.task)
        odds = reckoning.odds()
        for what in opened.declined:
            self.add(f"{target} may still {what}, which is left out.")
        for rule in rules_in_play(opened.play.rules):
            if not rule.foreseeable:
                self.add(f'What "{rule.title}" does after the roll is left out.')
        if guessed := sorted(reckoning.guessed_gear.items()):
            gear = ", ".join(item if worn else f"no {item}" for item, worn in guessed)
            self.add(f"The sheet of {target} lists no gear. Assumed: {gear}.")
        return odds


def _at(foe: Combatant, action: Action) -> Action:
    """The action with nobody else in it."""
    return replace(action, target=action.target if action.target == foe.id else None, others=())


def _blows_back(play: Play, notes: _Notes, actor: Combatant, foe: Combatant) -> tuple[Odds, ...]:
    """As declared if that is known, and otherwise the tactics' attack with nothing held back."""
    names = {c.id: c.sheet.name for c in (actor, foe)}
    play = Play(with_record(play.fight, shown=play.record.shown | names), play.tables)
    if orders := play[foe.id].orders:
        if not any(order.action.target == actor.id for order in orders):
            notes.add(f"{notes.name(foe.id)} has declared no blow at {notes.name(actor.id)}.")
        kept = tuple(
            replace(order, action=_at(actor, order.action))
            for order in orders
            if order.action.target in (None, actor.id)
        )
        play = Play(with_combatant(play.fight, foe.id, orders=kept), play.tables)
        return notes.reckon(attacks_of(play, foe.id), actor)
    play = Play(with_combatant(play.fight, foe.id, begun=()), play.tables)
    action = replace(suggestion(Outlook(play.fight, play[foe.id])), parry=0)
    declare(play, foe.id, (values_of(action),))
    if blows := notes.reckon(attacks_of(play, foe.id), actor):
        notes.add("The blow back is its best attack, with nothing kept for a parry.")
    return blows
