"""Players see a secret foe's weapon in its hand, and nothing of an attack that it has not made."""

import pytest

from critlog.engine.combat.next_step import open_questions
from critlog.engine.combat.rolling import rolls_to_deal
from critlog.engine.kernel.audience import sees
from critlog.events.seats import GM, SPECTATOR, player
from support.clocks import D100_CLOCKS
from support.table import Table

P1 = player("player 1")
BITE = {"weapon": "bite", "ob": 50}
VENOM = {"weapon": "sting", "name": "venom", "ob": 50}
BREATH = {"weapon": "cold ball", "name": "breath", "ob": 50}


def facing(*attacks, **rules):
    knight = {"name": "Knight", "player": P1.name, "hits": 90, "weapon": "spear", "ob": 100}
    knight |= {"qu": 25}  # first on any clock, since the order of acting tells a weapon's speed
    return Table(knight, {"name": "Foe", "hits": 90, "attack": list(attacks)}, **rules)


def wielding(table, seat=P1):
    return table.view(seat).board["c2"].wielding


def shown_while_the_foe_waits(table):
    """Each view of the player's as the Knight attacks and misses, and then its events."""
    for _ in range(10):
        yield table.view(P1)
        if rolls := rolls_to_deal(table.fight):
            table.roll(*[9] * rolls[0].request.dice.count)
            continue
        asked = next(q for q in open_questions(table.fight, table.tables) if not q.optional)
        if asked.who == "c1":
            table.answer("Knight", seat=P1)
        elif "stake" in asked.id:
            table.answer("Foe", initiative=0)
        else:
            table.answer(
                asked.who and "Foe", **({"kind": "wait"} if asked.kind == "declare" else {})
            )
    yield [e for seq, e in enumerate(table.events, 1) if sees(P1, e, seq, table.fight.record)]


@pytest.mark.parametrize("clock", [*D100_CLOCKS, "rmu"])
@pytest.mark.parametrize("first", [VENOM, BREATH], ids=["venom", "breath"])
def test_an_unused_natural_or_special_attack_changes_nothing_that_a_player_sees(clock, first):
    plain, special = (facing(*attacks, clock=clock) for attacks in ((BITE,), (first, BITE)))
    assert [wielding(special, seat) for seat in (P1, SPECTATOR, GM)] == ["", "", first["name"]]
    assert list(shown_while_the_foe_waits(special)) == list(shown_while_the_foe_waits(plain))


def test_a_weapon_in_hand_goes_by_its_kind():
    table = facing({"weapon": "dagger", "name": "poisoned dagger", "ob": 50})
    assert (wielding(table), wielding(table, GM)) == ("dagger", "poisoned dagger")
