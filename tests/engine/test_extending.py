"""The examples of the guide to extending load and play as plug-ins, and only when asked for."""

import json
import re
from pathlib import Path

import pytest

from critlog.engine import plugin
from critlog.engine.kernel.hooks import Clock, Rule
from critlog.engine.registry import RULEBOOK
from critlog.engine.sheets.catalog import catalog
from critlog.replays.plugins import load_plugins
from support.cli import invoke, output
from support.plugins import unloading
from support.random_fights import RandomFight
from support.table import PACK

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "extending.md").read_text(encoding="utf-8")
REFERENCE = (DOCS / "plugin-reference.md").read_text(encoding="utf-8")
(JOUST,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
HEAT = """
from msgspec.structs import replace
from critlog.engine.plugin import Critical, HouseRule

class Heat(HouseRule):
    name, title = "heat", "Flaming blades"

    def after_roll(self, play, task, blow):
        return replace(blow, result="hit", criticals=(*blow.criticals, Critical("A", "heat")))

RULE = Heat()
"""


@pytest.fixture(autouse=True)
def _with_the_manuals_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my-rules").mkdir()
    for name, source in re.findall(r"`(my-rules/\w+\.py)`:\n\n```python\n(.*?)```", MANUAL, re.S):
        Path(name).write_text(source, encoding="utf-8")
    Path("joust.toml").write_text(JOUST, encoding="utf-8")
    with unloading():
        yield


def with_plugins(*arguments):
    with unloading():
        return output(*arguments, "--plugins", "my-rules")


def joust(dice, edit=("", "")):
    Path("joust.toml").write_text(JOUST.replace(*edit), encoding="utf-8")
    return with_plugins("run", "joust.toml", "--db", "joust.db", "--dice", dice)


def test_the_joust_plays_as_the_manual_says():
    assert "OB +60, charge +25" in joust("40,30")
    assert "attacks" not in joust("10")


@pytest.mark.parametrize(
    "command",
    [
        "demo",
        "serve",
        "run",
        "odds",
        "simulate",
        "fights",
        "replay",
        "export",
        "fork",
        "audit",
        "witness",
    ],
)
def test_each_command_that_plays_or_reads_fights_takes_plug_ins(command):
    assert "--plugins DIR" in output(command, "--help")


def test_a_plug_in_beside_the_campaign_is_not_loaded():
    ran = invoke("run", "joust.toml", "--db", "my-rules/joust.db")
    assert (ran.status, '"charge"' in ran.err) == (2, True)


def test_a_transcript_reads_without_its_plug_ins_and_the_audit_says_what_it_lacks():
    played = joust("40,95,50", ("at = 17", "at = 17\nthorns = 3"))
    assert "Knight (thorns): +3 hits" in played
    assert output("replay", "joust.db") == played
    assert "PARTLY CHECKED" in output("audit", "joust.db")
    assert "PASSED" in with_plugins("audit", "joust.db")


@pytest.mark.parametrize(
    ("line", "words"),
    [("thorns = 'many'", "thorns: expected a whole number"), ("thorn = 3", 'mean "thorns"')],
)
def test_a_traits_key_is_checked_like_any_other(line, words):
    Path("joust.toml").write_text(JOUST.replace("at = 17", line), encoding="utf-8")
    assert words in invoke("run", "joust.toml", "--db", "j.db", "--plugins", "my-rules").err


@pytest.mark.parametrize("first_die", [1, 30, 95])
@pytest.mark.parametrize("seat", ["GM", "spectator"])
def test_a_rule_that_adds_a_critical_accuses_nobody(first_die, seat):
    Path("my-rules/heat.py").write_text(HEAT, encoding="utf-8")
    assert "A heat critical" in joust(f"40,{first_die},50,50", ("[rules]", "[rules]\nheat = true"))
    assert "PASSED" in with_plugins("audit", "joust.db", "--as", seat)


def test_the_odds_and_a_simulation_use_a_rule_that_has_only_after_roll():
    Path("my-rules/heat.py").write_text(HEAT, encoding="utf-8")
    Path("joust.toml").write_text(JOUST.replace("[rules]", "[rules]\nheat = true"), "utf-8")
    odds = json.loads(with_plugins("odds", "joust.toml", "Knight", "Orc", "--json"))
    assert odds["by_parry"][0]["blows"][0]["critical"] == pytest.approx(1)
    assert json.loads(with_plugins("simulate", "joust.toml", "--runs", 2, "--json"))["runs"] == 2


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\n1 / 0", "Line 2: ZeroDivisionError"),
        ("def (", "SyntaxError"),
        ("from ..play import Play", "imports from critlog.engine.plugin"),
        ("x = 1", "names no CLOCK, RULE or TRAIT"),
        (HEAT.replace("Heat()", "Heat"), "Give an instance"),
        (HEAT.replace('"heat", "F', '"phases", "F'), 'called "phases" already'),
    ],
)
def test_a_faulty_plug_in_is_named_with_the_cause(source, words):
    Path("my-rules/bad.py").write_text(source, encoding="utf-8")
    ran = invoke("run", "joust.toml", "--db", "joust.db", "--plugins", "my-rules")
    assert (ran.status, "bad.py" in ran.err, words in ran.err) == (2, True, True), ran.err


def test_the_new_rules_are_offered_in_the_page_and_stand_up_to_random_play():
    load_plugins(Path("my-rules"))
    clock, *others = (forms := catalog(PACK)).rules
    assert "quickest" in [option.value for option in clock.options]
    assert {"charge", "charge_bonus"} <= {field.key for field in others}
    assert "thorns" in [field.key for field in forms.sheets["d100"].fields]
    for seed in range(3):
        assert RandomFight(seed, {"clock": "quickest", "charge": True}).fight.scene.ended


def test_the_manual_names_every_hook():
    hooks = (name for base in (Rule, Clock) for name, it in vars(base).items() if callable(it))
    assert [name for name in hooks if name[0] != "_" and f"`{name}`" not in MANUAL] == []


def test_the_reference_names_all_that_a_plug_in_can_import():
    assert [name for name in plugin.__all__ if not re.search(rf"`{name}[`(]", REFERENCE)] == []


def test_the_references_rule_changes_a_blow_and_is_named_for_it():
    (source,) = re.findall(r"```python\n(.*?)```", REFERENCE, re.DOTALL)
    Path("my-rules/sixty_six.py").write_text(source, encoding="utf-8")
    switched_on = ("[rules]", "[rules]\nsixty_six = true")
    usual, doubled = (joust("40,66,50,50", edit) for edit in (("", ""), switched_on))
    hits = int(re.search(r"gives \w+: (\d+) hits", usual)[1])
    assert f'(changed by "Sixty-six"): {2 * hits} hits' in doubled
    assert "PASSED" in with_plugins("audit", "joust.db")


def test_the_gms_manual_names_every_setting():
    manual = (DOCS / "clocks.md").read_text(encoding="utf-8")
    rules = [RULEBOOK.clocks[name] for name in ("points", "segments", "sphere")]
    rules += [RULEBOOK.house_rules[name] for name in ("called_shots", "missile_parry")]
    assert [s.key for rule in rules for s in rule.settings if f"`{s.key}`" not in manual] == []
