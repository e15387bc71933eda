"""The built-in tactics against a plain baseline, with the same combatants on both sides."""

import tomllib
from contextlib import contextmanager
from time import process_time
from unittest.mock import patch

from critlog.engine.combat import declaration_form
from critlog.engine.combat.distance import nearest_foe, within_reach
from critlog.engine.combat.first_aid import first_aid_to_give
from critlog.engine.combat.mobility import cannot_move
from critlog.engine.combat.readiness import drawing, unusable
from critlog.engine.combat.targets import best_target
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.kernel.hooks import Rule
from critlog.engine.rules.traits.morale import Morale
from critlog.events.actions import Action
from critlog.replays.headless import play
from support.server import KUKIAV
from support.table import PACK

from . import report

FIGHTS = ("kukiav", "barrow", "gate")
NEW, PLAIN = "new", "plain"
_WAIT = Action(kind="wait")


def measure(runs):
    """Prints a row for each reference fight, from so many runs of each side's mirror match."""
    rows = []
    for name in FIGHTS:
        raw = tomllib.loads(KUKIAV.with_stem(name).read_text(encoding="utf-8"))
        party, foes = (wins(side, raw["rules"], runs) for side in sides_of(raw))
        new, plain = seconds_a_run(raw, runs)
        shares = (party / runs, foes / runs, (party + foes) / (2 * runs))
        percents = [f"{share:.0%}" for share in shares]
        rows.append([name, *percents, 1000 * new, 1000 * plain, f"{new / plain:.2f}"])
    wins_of = [f"Party's wins in {runs}", f"Foes' wins in {runs}", "Both"]
    report.table(["Mirror match", *wins_of, "CPU ms a run", "Baseline's", "Ratio"], rows)


def sides_of(raw):
    """The entries of the party, and those of its foes."""
    entries = raw["combatant"]
    return [e for e in entries if "player" in e], [e for e in entries if "player" not in e]


def wins(entries, rules, runs):
    """How many runs these combatants win with the built-in tactics, against their plain twins."""
    won = 0
    for seed in range(runs):
        order = (NEW, PLAIN) if seed % 2 else (PLAIN, NEW)  # joining first settles ties
        twins = [_twin(entry, side) for side in order for entry in entries]
        encounter = read_encounter({"rules": rules, "combatant": twins}, PACK)
        with _baseline_for(lambda side: side == PLAIN):
            won += play(encounter, PACK, seed=seed).scene.winner == NEW
    return won


def seconds_a_run(raw, runs):
    """The CPU time of a run of the fight itself: with the built-in tactics, and with the plain."""
    encounter, spent = read_encounter(raw, PACK), {NEW: 0.0, PLAIN: 0.0}
    play(encounter, PACK, seed=runs)  # which loads the tables
    for seed in range(runs):
        for tactics in spent:
            with _baseline_for(lambda _, tactics=tactics: tactics == PLAIN):
                start = process_time()
                play(encounter, PACK, seed=seed)
                spent[tactics] += process_time() - start
    return spent[NEW] / runs, spent[PLAIN] / runs


def _twin(entry, side):
    twin = entry | {"name": f"{entry['name']} ({side})", "side": side}
    return twin | ({"player": f"{entry['player']} {side}"} if "player" in entry else {})


@contextmanager
def _baseline_for(is_plain):
    built_in = declaration_form.suggestions

    def suggestions(outlook, tables):
        is_baseline = is_plain(outlook.actor.sheet.side)
        return (_plain(outlook),) if is_baseline else built_in(outlook, tables)

    with patch.object(declaration_form, "suggestions", suggestions):
        yield


def _plain(outlook):
    """The baseline's action, as the clock and the traits amend it. It never breaks."""
    action = _plain_choice(outlook)
    for rule in outlook.rules.using(Rule.suggest):
        action = action if isinstance(rule, Morale) else rule.suggest(outlook, action)
    return action


def _plain_choice(outlook):
    """The highest OB, at its own foe or the one opposite, with a parry if that foe hits back."""
    actor, rules, foe = outlook.actor, outlook.rules, best_target(outlook)
    if foe and not within_reach(rules, actor, foe):
        nearest = nearest_foe(outlook)
        foe = nearest if nearest and within_reach(rules, actor, nearest) else foe
    lines = [line for line in actor.sheet.attacks if not unusable(actor, line.name)]
    melee = [line for line in lines if actor.weapons[line.name].kind == "melee"]
    if actor.reeling and rules.system.stun_stops_actions:
        if not (foe and melee) or actor.no_parry:
            return _WAIT
        return Action(kind="parry", attack=max(melee, key=lambda a: a.ob).name, target=foe.id)
    escape = Action(kind="escape")
    if rules.system.bars(rules.actions["attack"], actor) and "escape" in rules.actions:
        return escape if not declaration_form.hindrance_to(outlook, escape) else _WAIT
    if actor.posture != "standing" and not cannot_move(actor):
        return Action(kind="stand")
    if foe is None:
        return first_aid_to_give(outlook) or _WAIT
    line = max(lines, key=lambda line: line.ob - drawing(actor, line.name), default=None)
    for spell in sorted(actor.sheet.spells, key=lambda spell: -spell.ob):
        cast = Action(kind="cast", attack=spell.name, target=foe.id)
        is_better = spell.weapon and (line is None or spell.ob > line.ob)
        if is_better and not declaration_form.hindrance_to(outlook, cast):
            return cast
    if line is None:
        return Action(kind="surrender")
    ob = line.ob + sum(wound.penalty for wound in actor.wounds)
    parries = line in melee and ob >= 40 and actor.attacked_by == foe.id and not foe.stunned
    share = ob // (2 if actor.badly_hurt else 4) if parries else 0
    return Action(kind="attack", attack=line.name, target=foe.id, parry=share - share % 5)
