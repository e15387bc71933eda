import pytest

from critlog.bridge.recording.roster_repository import RosterRepository
from critlog.engine.campaign.view.characters import profile
from critlog.engine.commands.decide import decide
from critlog.engine.kernel.audience import sees
from critlog.events import commands as fight
from critlog.events.campaign import commands as c
from critlog.events.campaign.events import Returned
from critlog.events.combat import CarriedIn, WoundCarried
from critlog.events.condition import Condition
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.events.log import ROSTER
from critlog.events.seats import GM, player
from critlog.events.storage import StorageError
from critlog.replays.audit.lines import from_log
from critlog.replays.audit.report import audit, report_on
from critlog.replays.fold import fold
from critlog.replays.fork import fork_fight
from critlog.replays.narrator.narrator import narrate
from support.roster import KeptTable
from support.table import PACK, fighter

KNIGHT, MAGE, WARLORD = ({"character": name} for name in ("Knight", "Mage", "Warlord"))
ORC = fighter("Orc", "foes")


def hurt(table, who, hits=20):
    lasting = Effects(hits=hits, bleed=2, penalty=-15, stun=3, wound="cut", grade="moderate")
    table.do(fight.DealWound(who=who, effects=lasting, label="arm"))
    return table


def damage(repository, name="Knight"):
    return repository.roster.named(name).condition.damage


def test_wounds_hits_power_and_ammunition_carry_and_stun_does_not(repository):
    first = hurt(KeptTable(repository, KNIGHT, MAGE, ORC), "Knight")
    first.do(fight.DealWound(who="Mage", effects=Effects(penalty=-20, penalty_rounds=3)))
    first.do(fight.AdjustSupplies(who="Mage", change=-6))
    first.do(fight.AdjustSupplies(who="Knight", attack="short bow", change=-7))
    first.end()
    second = KeptTable(repository, KNIGHT, MAGE, ORC)
    knight, mage = second["Knight"], second["Mage"]
    assert (knight.hits, knight.ammo_used, knight.stunned) == (56, {"short bow": 7}, False)
    assert [(w.label, w.bleed, w.penalty) for w in knight.wounds] == [("cut (arm)", 2, -15)]
    assert (mage.power_used, sum(wound.penalty for wound in mage.wounds)) == (6, 0)


def test_a_beasts_wound_names_its_own_limb_on_the_roster_and_in_the_next_fight(repository):
    wolf = fighter("Fang", "party", attack=[{"weapon": "bite", "ob": 50}], kinds=["animal"])
    repository.act(c.AddCharacters(entries=(wolf,)), PACK)
    first = KeptTable(repository, {"character": "Fang"}, ORC)
    first.do(fight.DealWound(who="Fang", effects=Effects(useless="shield arm")))
    first.end()
    (wound,) = profile(repository.roster, repository.roster.named("Fang").id, GM).wounds
    assert wound.detail.startswith("serious, off forelimb useless;")
    for table in (first, KeptTable(repository, {"character": "Fang"}, ORC)):
        story = " ".join(entry.text for entry in narrate(enumerate(table.events, 1)))
        assert "off forelimb useless" in story


def test_the_next_fight_replays_and_audits_by_itself(repository, log):
    hurt(KeptTable(repository, KNIGHT, MAGE, ORC), "Knight", hits=200).end()
    second = KeptTable(repository, KNIGHT, MAGE, ORC).idle_round()
    assert second["Knight"].status == "dying"
    assert fold(log, second.id) == second.fight
    assert report_on(audit(from_log(log, second.id), PACK)).failed == []
    story = [entry.headline for entry in narrate(enumerate(second.events, 1))]
    assert "Knight has an old wound: cut (arm)" in story


@pytest.mark.parametrize(("hidden", "seen"), [(False, [WoundCarried]), (True, [])])
def test_players_see_a_foes_old_wounds_and_not_its_supplies(repository, hidden, seen):
    hurt(KeptTable(repository, KNIGHT, WARLORD), "Warlord").end()
    table = KeptTable(repository, KNIGHT, WARLORD | {"hidden": hidden})
    carried = [e for e in table.events if isinstance(e, CarriedIn | WoundCarried)][1:]
    known = [e for e in carried if sees(player("player 1"), e, 0, table.fight.record)]
    assert (len(carried), [*map(type, known)]) == (2, seen)


def test_rest_counts_towards_a_wound_across_fights(repository):
    hurt(KeptTable(repository, KNIGHT, ORC), "Knight").end()
    week = c.Rest(characters=(repository.roster.named("Knight").id,), days=7)
    repository.act(week, PACK)
    assert len(KeptTable(repository, KNIGHT, ORC).end()["Knight"].wounds) == 1
    repository.act(week, PACK)
    assert repository.roster.named("Knight").condition == Condition()


def test_a_character_is_in_one_fight_at_a_time(repository, log):
    first = hurt(KeptTable(repository, KNIGHT, ORC), "Knight")
    with pytest.raises(InputError, match="Knight is in fight 1"):
        KeptTable(repository, KNIGHT, ORC)
    other = KeptTable(repository, MAGE, ORC)
    for entry, refusal in ((KNIGHT, "in fight 1"), (MAGE | {"name": "Twin"}, "this fight already")):
        with pytest.raises(InputError, match=refusal):
            other.do(fight.AddCombatants(entry=entry))
    with pytest.raises(InputError, match="in fight 1"):
        repository.act(c.Rest(characters=(repository.roster.named("Knight").id,), hours=1), PACK)
    assert (len(log.fights()), log.head(other.id)[0]) == (2, other.fight.seq)

    repository.act(c.Recall(character=repository.roster.named("Knight").id), PACK)
    other.do(fight.AddCombatants(entry=KNIGHT))
    hurt(first, "Knight").end()
    assert (other["Knight"].damage, repository.roster.named("Knight").fight) == (20, other.id)
    hurt(other, "Knight", hits=1).end()
    assert damage(repository) == 21


def test_an_undone_ending_comes_back_once(repository):
    table = hurt(KeptTable(repository, KNIGHT, ORC), "Knight").end()
    table.do(fight.Undo())
    assert repository.roster.named("Knight").fight == table.id
    with pytest.raises(InputError, match="no ledger until it ends"):
        repository.act(c.ConfirmLedger(fight=table.id), PACK)
    hurt(table, "Knight", hits=5).end()
    table.do(fight.AddNote(text="A hard day."))
    assert (damage(repository), len(repository.roster.named("Knight").condition.wounds)) == (25, 2)


@pytest.mark.parametrize("since", ["rest", "ledger", "fight"])
def test_an_ending_that_the_roster_has_built_on_stands(repository, log, since):
    table = hurt(KeptTable(repository, KNIGHT, ORC), "Knight").end()
    if since == "fight":
        KeptTable(repository, KNIGHT, ORC)
    elif since == "rest":
        repository.act(c.Rest(characters=(repository.roster.named("Knight").id,), hours=1), PACK)
    else:
        repository.act(c.ConfirmLedger(fight=table.id), PACK)
    with pytest.raises(InputError, match="can't be reopened"):
        table.do(fight.Undo())
    assert fold(log, table.id).scene.ended
    assert log.fight(table.id).ended


def test_an_undone_arrival_leaves_no_mark(repository):
    table = KeptTable(repository, MAGE, ORC)
    table.do(fight.AddCombatants(entry=KNIGHT))
    arrival = table.seq_of(table.last(CarriedIn))
    hurt(table, "Knight").do(fight.Undo(seq=arrival))
    assert (repository.roster.named("Knight").fight, damage(repository)) == (None, 0)
    table.do(fight.AddCombatants(entry=KNIGHT))
    hurt(table, "Knight", hits=3).end()
    assert damage(repository) == 3


@pytest.mark.parametrize("status", ["unconscious", "dead"])
def test_an_undone_ending_gives_back_the_figures_from_before_the_fight(repository, status):
    hurt(KeptTable(repository, KNIGHT, ORC), "Knight", hits=7).end()
    before = repository.roster.named("Knight").condition
    table = KeptTable(repository, MAGE, ORC)
    table.do(fight.AddCombatants(entry=KNIGHT))
    arrival = table.seq_of(table.last(CarriedIn))
    hurt(table, "Knight").do(fight.SetCondition(who="Knight", status=status))
    table.end().do(fight.Undo())
    assert repository.roster.named("Knight").condition == before
    table.end().do(fight.Undo(seq=arrival))
    knight = repository.roster.named("Knight")
    assert (knight.condition, knight.fight) == (before, None)
    table.do(fight.AddCombatants(entry=KNIGHT))
    hurt(table, "Knight").end()
    assert damage(repository) == 7 + 20


def test_an_undone_arrival_frees_the_fight_before_it_to_be_reopened(repository):
    first = hurt(KeptTable(repository, KNIGHT, ORC), "Knight").end()
    second = KeptTable(repository, MAGE, ORC)
    second.do(fight.AddCombatants(entry=KNIGHT))
    second.do(fight.Undo())
    first.do(fight.Undo())
    assert (repository.roster.named("Knight").fight, damage(repository)) == (first.id, 0)


def recalled_with_a_wound(repository):
    table = KeptTable(repository, MAGE, ORC)
    table.do(fight.AddCombatants(entry=KNIGHT))
    hurt(table, "Knight")
    repository.act(c.Recall(character=repository.roster.named("Knight").id), PACK)
    return table


def test_an_undo_to_before_a_recall_reaches_the_roster(repository):
    table = recalled_with_a_wound(repository)
    hurt(table, "Knight").do(fight.Undo())
    assert damage(repository) == 20
    table.do(fight.Undo())
    assert (damage(repository), repository.roster.named("Knight").fight) == (0, None)
    table.do(fight.Undo())
    table.do(fight.AddCombatants(entry=KNIGHT))
    assert repository.roster.named("Knight").fight == table.id


def test_a_recall_that_the_roster_has_built_on_stands(repository):
    table = recalled_with_a_wound(repository)
    repository.act(c.Rest(characters=(repository.roster.named("Knight").id,), hours=1), PACK)
    with pytest.raises(InputError, match="Knight was recalled, and has since rested"):
        table.do(fight.Undo())
    assert damage(repository) == 19


def test_a_fork_never_carries_back(repository, log):
    original = KeptTable(repository, KNIGHT, ORC)
    fork, before = fork_fight(log, original.id), repository.roster
    arrival = repository.with_roster(fight.AddCombatants(entry=MAGE), fold(log, fork), GM)
    for command in (arrival, fight.AdjustHits(who="Knight", change=-30), fight.EndFight()):
        repository.commit(fork, decide(fold(log, fork), command, PACK), PACK)
    with pytest.raises(InputError, match="is a fork"):
        repository.act(c.Enlist(fight=fork, who=("Orc",)), PACK)
    assert repository.roster == before


def test_a_fight_does_not_end_unless_the_roster_is_written_too(repository, log, monkeypatch):
    table, append = hurt(KeptTable(repository, KNIGHT, ORC), "Knight"), log.append

    def full_disk(chain, *arguments, **options):
        if chain == ROSTER:
            raise StorageError("The disk is full.")
        return append(chain, *arguments, **options)

    with monkeypatch.context() as patched:
        patched.setattr(log, "append", full_disk)
        with pytest.raises(StorageError):
            table.end()
    assert (log.fight(table.id).ended, damage(repository)) == (False, 0)
    table.end()
    assert sum(isinstance(event, Returned) for event in log.events(ROSTER)) == 1


def test_the_dead_stay_dead(repository):
    table = KeptTable(repository, KNIGHT, ORC)
    table.do(fight.SetCondition(who="Knight", status="dead"))
    table.end()
    with pytest.raises(InputError, match="Knight is dead"):
        KeptTable(repository, KNIGHT, ORC)


def test_a_fights_combatants_can_be_enlisted_afterwards(repository):
    table = KeptTable(repository, fighter("Scout", "party", player="player 3"), ORC)
    hurt(table, "Scout").end()
    repository.act(c.Enlist(fight=table.id), PACK)
    repository.act(c.ConfirmLedger(fight=table.id), PACK)
    repository.act(c.Enlist(fight=table.id, who=("orc",)), PACK)
    assert (damage(repository, "Scout"), repository.roster.named("Orc").fight) == (20, None)
    assert [line.points for line in repository.roster.ledger(table.id).lines] == [20]


def test_a_d20_character_keeps_its_spent_spells(repository):
    cleric = {"system": "d20", "name": "Cleric", "hits": 20, "spell": "heal", "player": "player 3"}
    repository.act(c.AddCharacters(entries=(cleric,)), PACK)
    cast = ({"character": "Cleric", "hits_lost": 5}, {"name": "Orc", "hits": 9})
    first = KeptTable(repository, *cast, clock="d20").answer().roll(20, 1)
    first.answer("Cleric", kind="cast", target="Cleric").end()
    second = KeptTable(repository, {"character": "Cleric"}, cast[1], clock="d20")
    assert (second["Cleric"].damage, second["Cleric"].marks) == (0, {"cast heal": 1})


def test_a_repeated_id_has_no_second_effect_even_after_a_restart(repository, log):
    award = c.Award(characters=(repository.roster.named("Knight").id,), what="travel", points=70)
    for each in (repository, repository, RosterRepository(log)):
        each.act(award, PACK, id="once")
    assert repository.roster.named("Knight").experience == 30_070


def test_opening_the_roster_reads_no_fight(repository, log, monkeypatch):
    hurt(KeptTable(repository, KNIGHT, ORC), "Knight").end()
    chains, read_raw = [], log.read_raw
    monkeypatch.setattr(log, "events", None)
    monkeypatch.setattr(log, "read_raw", lambda *a: chains.append(a[0]) or read_raw(*a))
    assert (damage(RosterRepository(log)), set(chains)) == (20, {ROSTER})
