"""Any input gives a right answer or an InputError, and never another exception."""

import random
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from critlog.events.effects import BodySide, Breakable, Effects, Grade, Limb, Location, WoundKind
from critlog.events.errors import InputError
from critlog.tables.cells import parse_cell
from critlog.tables.export import export_table
from critlog.tables.importing.files import import_file
from critlog.tables.importing.prose import read_cell
from critlog.tables.library import table_from_content
from critlog.tables.spans import parse_span
from critlog.tables.words import describe_effects
from support.tables import BLADE, SAMPLES, SHAPES, cells_of, ods, parse_effects, sample, xlsx

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
small = st.integers(0, 30)
effects = st.builds(
    Effects,
    **dict.fromkeys(
        ("hits", "stun", "no_parry", "must_parry", "bleed", "bonus", "bonus_rounds"), small
    ),
    **dict.fromkeys(("penalty", "must_parry_penalty"), st.integers(-100, 0)),
    **dict.fromkeys(("penalty_rounds", "dies_in"), st.none() | small),
    **dict.fromkeys(("downed", "prone", "disarmed", "unconscious"), st.booleans()),
    **dict.fromkeys(("stun_25", "stun_50", "stun_75", "knockback"), small),
    **dict.fromkeys(("stagger", "grapple"), st.integers(0, 100)),
    fatigue=st.integers(-100, 0),
    breakage=st.none() | st.integers(-100, 100),
    location=st.sampled_from([None, *get_args(Location)]),
    side=st.sampled_from([None, *get_args(BodySide)]),
    useless=st.sampled_from([None, *get_args(Limb)]),
    breaks=st.sampled_from([None, *get_args(Breakable)]),
    wound=st.sampled_from([None, *get_args(WoundKind)]),
    grade=st.sampled_from([None, *get_args(Grade)]),
)
PIECES = [
    *"0125 -+.,:()<>∑∏∫HAEKF²\0",
    "00",
    "99999999",
    "UM",
    " hits",
    "stunned ",
    " rounds",
    "dies in ",
    "with helm:",
    "w/o helm:",
    "\u017f",
    "\u0665",
]


def scrambles(count, longest):
    dice = random.Random(count)
    return ["".join(dice.choices(PIECES, k=dice.randint(0, longest))) for _ in range(count)]


@seeded
@given(effects)
def test_described_effects_read_back(given_effects):
    assert parse_effects(describe_effects(given_effects)) == given_effects


@pytest.mark.parametrize(
    ("parse", "write"), [(parse_cell, str), (parse_span, str), (parse_effects, describe_effects)]
)
def test_what_a_parser_accepts_it_writes_and_reads_the_same(parse, write):
    accepted = []
    for text in scrambles(12_000, longest=4):
        with suppress(InputError):
            accepted.append(parse(text))
    assert len(set(accepted)) > 30
    assert [parse(write(value)) for value in accepted] == accepted


def test_prose_never_invents_a_death():
    for text in scrambles(2000, longest=14):
        with suppress(InputError):
            assert read_cell(text).outcome.effects.dies_in is None or "dies" in text


def originals():
    yield from ((path.name, path.read_bytes()) for path in sorted(SAMPLES.glob("[!.]*")))
    shapes = sorted(path for path in SHAPES.iterdir() if path.suffix != ".xlsx")
    yield from ((path.name, path.read_bytes()) for path in shapes)
    yield "blade.xlsx", xlsx({"blade": cells_of(BLADE)})
    yield "blade.ods", ods(cells_of(BLADE)[:2])
    for name in ("gash-symbols.csv", "bolt-foundry.json"):
        yield "own.toml", export_table(sample(name), "toml")
        yield "exported.csv", export_table(sample(name), "csv")


@pytest.mark.parametrize(("filename", "data"), list(originals()), ids=lambda value: str(value)[:20])
def test_a_damaged_file_gives_a_sound_table_or_a_reason(filename, data):
    dice = random.Random(filename)
    for _ in range(40):
        damaged = bytearray(data)
        for _ in range(dice.randint(1, 3)):
            start = dice.randrange(len(damaged) + 1)
            piece = dice.choice([*PIECES, "\n", '"', ""]).encode()
            damaged[start : start + dice.choice([0, 1, 2, 30])] = piece
        for report in import_file(filename, bytes(damaged)):
            if report.table:
                assert table_from_content(report.table.content) == report.table
            else:
                assert report.notes
