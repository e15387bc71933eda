"""The odds between two combatants of an encounter before it starts, for several parries."""

from msgspec import Struct
from msgspec.structs import replace

from ...events.actions import Action, Values
from ...events.errors import InputError
from ...events.reading import one_of, whole_number
from ...events.seats import GM
from ...tables.library import Library
from ..combat.casting import spells_of
from ..combat.declaration_form import action_from, declaration_fields, suggestion, values_of
from ..combat.distance import DISTANCE, feet_between
from ..combat.joining import find, start
from ..combat.spellwork import is_hostile
from ..combat.tempo import TWICE
from ..kernel.combatant import Combatant
from ..kernel.folds.updates import with_combatant, with_record, with_scene
from ..kernel.forms.fields import Field
from ..kernel.forms.filling import fill, with_defaults
from ..kernel.lineup import Lineup
from ..kernel.outlook import Outlook, Sight
from ..kernel.play import Play
from ..odds.blows import Odds
from ..odds.exchange import Exchange, exchange
from ..odds.rehearsal import declare, duel
from ..odds.totals import Total
from ..registry import RULEBOOK, initial_state
from ..rules.traits.chance import BY_CHANCE
from .setup.encounters import Encounter

_STEPS = (1, 2, 5, 10, 20, 25, 50)
_MOST_STEPS = 8
_LONG_ENOUGH = 3  # rounds of preparation, for any spell


class Split(Struct, frozen=True):
    parry: int
    blows: tuple[Odds, ...]
    blows_back: tuple[Odds, ...]
    total: Total | None
    total_back: Total | None


class Matchup(Struct, frozen=True, kw_only=True):
    attacker: str
    target: str
    by_parry: tuple[Split, ...]
    notes: tuple[str, ...]


def matchup(
    encounter: Encounter,
    tables: Library,
    attacker: str,
    target: str,
    *,
    given: Values,
    parry: int | None = None,
    target_parry: int = 0,
) -> Matchup:
    """The odds of one combatant's attack on another, and of the blow back, by parry.

    `given` has further fields of the attacker's declaration. Raises InputError.

    The target has declared its best attack in return, with `target_parry`.
    """
    play = Play(initial_state, tables)
    start(play, encounter.start)
    actor, foe = find(play, attacker), find(play, target)
    if actor.id == foe.id:
        raise InputError(f"{actor.sheet.name} can't be both the attacker and the target.")
    feet = feet_between(play.rules, actor, foe) or None
    # Each is the other's foe, in the open and within reach, whatever the encounter says.
    pinned = replace(encounter.rules, settings=encounter.rules.settings | {DISTANCE.key: 0})
    rules = RULEBOOK.ruleset(pinned)
    fight = with_scene(play.fight, combatants=Lineup.of([actor, foe]), rules=rules)
    fight = with_record(fight, shown={c.id: c.sheet.name for c in (actor, foe)})
    fight = with_combatant(fight, foe.id, sheet=replace(foe.sheet, side=f"not {actor.sheet.side}"))
    play = Play(duel(Sight(fight, GM), actor, fight.scene.combatants[foe.id]), tables)
    _declare_back(play, play[foe.id], target_parry)
    row, most = _attack_row(Outlook(play.fight, actor), tables, given, feet)
    parries = _parries_up_to(most) if parry is None else [whole_number(parry, "The parry", 0, most)]
    splits, notes = list[Split](), dict[str, None]()
    for each in parries:
        odds = _once_ready(play, actor, play[foe.id], action_from(row | {"parry": each}))
        if odds is None:
            raise InputError(f"{actor.sheet.name} can't make that attack on {foe.sheet.name}.")
        splits.append(Split(each, odds.blows, odds.blows_back, odds.total, odds.total_back))
        notes |= dict.fromkeys(odds.notes)
    return Matchup(
        attacker=actor.sheet.name, target=foe.sheet.name, by_parry=tuple(splits), notes=tuple(notes)
    )


def _once_ready(play: Play, actor: Combatant, foe: Combatant, action: Action) -> Exchange | None:
    """The odds of an action, and of a spell in the first round in which it can be cast."""
    for rounds in range(_LONG_ENOUGH if action.kind == "cast" else 1):
        if rounds:
            actor = replace(actor, preparing=action.attack, prepared_rounds=rounds)
        odds = exchange(Sight(play.fight, GM), play.tables, actor, foe, [action])
        if odds and (odds.blows or odds.total):
            return odds
    return None


def _declare_back(play: Play, foe: Combatant, parry: int) -> None:
    outlook = Outlook(play.fight, foe)
    row = values_of(suggestion(outlook, play.tables))
    most = _most_parry(declaration_fields(outlook), row)
    row["parry"] = whole_number(parry, f"The parry of {foe.sheet.name}", 0, most)
    if foe.standing:
        declare(play, foe.id, (row,))


def _attack_row(
    outlook: Outlook, tables: Library, given: Values, feet: int | None
) -> tuple[Values, int]:
    """The declaration, with `feet` as a shot's range, and the most that it can parry with."""
    actor, suggested = outlook.actor, suggestion(outlook, tables)
    lines = [line.name for line in actor.sheet.attacks]
    spells = spells_of(actor.sheet)
    if not (attacks := [*lines, *(spell.name for spell in spells if is_hostile(spell))]):
        raise InputError(f"{actor.sheet.name} has no attack.")
    best = suggested.attack if suggested.attack in attacks else attacks[0]
    attack = one_of(given.get("attack") or best, attacks, f"The attack of {actor.sheet.name}")
    row: Values = {"kind": "attack" if attack in lines else "cast", "attack": attack}
    usual: Values = {"range": feet, TWICE: True, BY_CHANCE: not given.get("attack")}
    fields = with_defaults(declaration_fields(outlook), row | usual)
    row = fill(fields, row | given | {"attack": attack}, as_gm=True)
    return row, _most_parry(fields, row)


def _most_parry(fields: tuple[Field, ...], row: Values) -> int:
    return next((f.max or 0 for f in fields if f.key == "parry" and f.shows(row)), 0)


def _parries_up_to(most: int) -> list[int]:
    step = next((step for step in _STEPS if most <= step * _MOST_STEPS), most // _MOST_STEPS)
    return [*range(0, most, step), most]
