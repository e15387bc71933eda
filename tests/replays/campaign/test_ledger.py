import msgspec
import pytest

from critlog.engine.campaign.view.characters import overview, profile
from critlog.engine.campaign.view.ledgers import ledger_for
from critlog.events import commands as fight
from critlog.events.campaign import commands as c
from critlog.events.combat import AttackResolved, CriticalResolved, StatusChanged
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.events.log import Log
from critlog.events.seats import GM, player
from critlog.replays.campaign.keeper import Keeper
from support.roster import KeptTable, party
from support.table import PACK, fighter, rigged

KNIGHT, MAGE = {"character": "Knight"}, {"character": "Mage"}
PLAYER = player("player 1")
CUT = Effects(hits=4)


def orc(**sheet):
    return fighter("Orc", "foes", level=7) | sheet


def blow(keeper, foe, critical=CUT, by="Knight", at="Orc"):
    """Ten hits and a C critical."""
    table = KeptTable(keeper, KNIGHT, foe, tables=rigged(critical, cell="10CS"))
    return table.attack(by, at).begin().roll(90, 50)


def lines(keeper, table, seat=GM):
    account = ledger_for(keeper.roster, table.id, seat).accounts[0]
    return [(line.what, line.points) for line in account.lines]


def test_hits_a_critical_and_a_kill_each_lead_to_their_event(keeper):
    table = blow(keeper, orc(hits=12)).end()
    assert lines(keeper, table) == [
        ("Dealt 10 hits to Orc", 10),
        ("Dealt 4 extra hits to Orc", 4),
        ("Dealt a C critical to Orc", 5 * 3 * 7),
        ("Felled Orc", 200 + 50 * (7 - 3)),
    ]
    linked = [type(table.events[line.seq - 1]) for line in keeper.roster.ledger(1).lines]
    assert linked == [AttackResolved, CriticalResolved, CriticalResolved, StatusChanged]


def test_hits_and_criticals_taken(keeper):
    table = blow(keeper, orc(), by="Orc", at="Knight").end()
    assert [points for _, points in lines(keeper, table)] == [10, 4, 300]
    assert keeper.roster.named("Knight").used == {"body development"}


def test_bleeding_counts_for_the_blow_that_caused_it(keeper):
    table = blow(keeper, orc(hits=15), Effects(bleed=3)).idle_round().idle_round().end()
    assert lines(keeper, table)[-2:] == [("Made Orc bleed", 6), ("Felled Orc", 400)]


def test_undone_actions_are_left_out(keeper):
    table = blow(keeper, orc(hits=12))
    table.do(fight.Undo(seq=table.seq_of(table.last(AttackResolved))))
    assert (lines(keeper, table.end()), keeper.roster.named("Knight").used) == ([], set())


def test_a_foe_who_gets_up_again_is_no_kill_and_a_friend_earns_nothing(keeper):
    table = blow(keeper, orc(hits=12))
    table.do(fight.AdjustHits(who="Orc", change=10))
    assert len(lines(keeper, table.end())) == 3
    table = KeptTable(keeper, KNIGHT, orc(side="party"), fighter("Rat", "foes"), tables=rigged(CUT))
    table.attack("Knight", "Orc", force=True).begin().roll(90, 50)
    assert (table["Orc"].damage, lines(keeper, table.end())) == (14, [])


def test_spells_and_maneuvers_earn_and_count_as_practice(keeper):
    table = KeptTable(keeper, MAGE, KNIGHT, orc())
    table.answer("Mage", kind="cast", target="Orc").begin().roll(3)
    for face, difficulty in ((60, "medium"), (10, "absurd")):
        table.do(fight.CallManeuver(who="Knight", skill="Climbing", difficulty=difficulty))
        table.roll(face)
    table.end()
    earned = [(line.what, line.points) for line in keeper.roster.ledger(table.id).lines]
    assert earned == [("Cast Spark", 80), ("Succeeded at a climbing maneuver", 50)]
    assert keeper.roster.named("Mage").used == {"directed spells", "storm lore", "power points"}
    assert keeper.roster.named("Knight").used == {"climbing"}


def test_what_the_log_shows_as_used_qualifies(keeper):
    keeper.act(c.SetOptions(changes={"qualification": True}), PACK)
    blow(keeper, orc()).end()
    level = {"character": keeper.roster.named("Knight").id, "level": 4, "early": True}
    with pytest.raises(InputError, match="neither used nor trained"):
        keeper.act(c.LevelUp(ranks={"short bow": 1}, **level), PACK)
    assert keeper.act(c.LevelUp(ranks={"broadsword": 2}, **level), PACK)[0].bought


def test_the_houses_roll_to_improve_is_on_the_record(keeper, log):
    keeper.act(c.SetOptions(changes={"levelless": True}), PACK)
    blow(keeper, orc()).end()
    _, roll = keeper.act(c.Rest(characters=(keeper.roster.named("Knight").id,), hours=8), PACK)
    assert (roll.skill, roll.source, roll.gained) == ("broadsword", "house", roll.face > 83)
    assert Keeper(log).roster.named("Knight").lately[-1] == roll


def test_the_gm_edits_awards_and_confirms_once(keeper):
    table, knight = blow(keeper, orc()).end(), keeper.roster.named("Knight").id
    first = keeper.roster.ledger(1).lines[0]
    keeper.act(c.AmendLine(fight=1, line=first.id, points=0), PACK)
    keeper.act(award := c.Award(fight=1, characters=(knight,), what="A ruse", points=500), PACK)
    table.do(fight.Undo())
    table.end()
    assert keeper.roster.named("Knight").experience == 30_000
    keeper.act(c.ConfirmLedger(fight=1), PACK)
    for command in (c.ConfirmLedger(fight=1), award, c.AmendLine(fight=1, line=first.id, points=9)):
        with pytest.raises(InputError, match="is confirmed"):
            keeper.act(command, PACK)
    assert keeper.roster.named("Knight").experience == 30_000 + 4 + 105 + 500


def all_that_a_player_gets(path, level):
    with Log.create_or_open(path) as log:
        keeper = Keeper(log)
        keeper.act(c.AddCharacters(entries=tuple(party())), PACK)
        blow(keeper, orc(hits=12, level=level)).end()
        keeper.act(c.ConfirmLedger(fight=1), PACK)
        roster = keeper.roster
        own = profile(roster, roster.named("Knight").id, PLAYER)
        return msgspec.json.encode((overview(roster, PLAYER), own, ledger_for(roster, 1, PLAYER)))


def test_nothing_that_a_player_gets_depends_on_a_secret_foes_level(tmp_path):
    low, high = (all_that_a_player_gets(tmp_path / f"{n}.db", n) for n in (0, 12))
    assert low == high
    assert b"Felled Orc" in low
    assert not any(name in low for name in (b"Warlord", b"Mage"))


@pytest.mark.parametrize("how", ["confirming", "later", "a reveal", "an open sheet"])
def test_sealed_points_open(keeper, how):
    table = blow(keeper, orc(secret=how != "an open sheet")).end()
    with pytest.raises(InputError, match="no ledger"):
        lines(keeper, table, PLAYER)
    keeper.act(c.ConfirmLedger(fight=1, unseal=how == "confirming"), PACK)
    if how == "later":
        assert lines(keeper, table, PLAYER)[2] == ("Dealt a C critical to Orc", None)
        keeper.act(c.UnsealLedger(fight=1), PACK)
    elif how == "a reveal":
        table.do(fight.Reveal(what="everything"))
    assert lines(keeper, table, PLAYER)[2] == ("Dealt a C critical to Orc", 105)
    (card,) = overview(keeper.roster, PLAYER).characters
    assert (card.experience, card.sealed) == (30_119, False)


def test_a_disguise_and_a_secret_roll_hold_in_the_ledger(keeper):
    table = blow(keeper, orc(alias="Pilgrim"))
    table.do(fight.CallManeuver(who="Knight", skill="climbing", secret=True))
    table.roll(90).end()
    keeper.act(c.ConfirmLedger(fight=1), PACK)
    assert len(lines(keeper, table)) == 4
    assert [what.split()[-1] for what, _ in lines(keeper, table, PLAYER)] == ["Pilgrim"] * 3
