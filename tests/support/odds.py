"""Asks for the odds at a scripted table."""

from critlog.engine.odds.exchange import odds_for_prompt
from critlog.events.seats import GM


def odds_at(table, who, target=None, seat=GM, **values):
    """Those of an attack with no parry, unless the values say otherwise."""
    row = {"kind": "attack", "parry": 0} | values | ({"target": table[target].id} if target else {})
    prompt = table.question(who, "declare").id
    return odds_for_prompt(table.fight, table.tables, seat, prompt, (row,))


def duel(rules=None, **orc):
    """An encounter that is over in a few rounds."""
    sword = {"hits": 30, "at": 1, "attack": [{"weapon": "broadsword", "ob": 70, "ranks": 20}]}
    knight = sword | {"name": "Knight", "side": "party", "player": "player 1"}
    foe = sword | {"name": "Orc", "side": "orcs", "attack": [{"weapon": "mace", "ob": 60}]} | orc
    return {"name": "Duel", "rules": rules or {}, "combatant": [knight, foe]}
