import csv
import io
import zipfile

import pytest

from critlog.tables.export import export_table
from critlog.tables.library import load_library
from support.tables import BLADE, GASH, imported, sample

LIBRARY = load_library()
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "'=quoted", "'Tis but a scratch"]


def tables():
    yield from (LIBRARY.attack(name) for name in ("broadsword", "lightning bolt"))
    yield from (LIBRARY.critical(name) for name in ("slash", "large", "melee fumble"))
    yield from map(sample, ("bolt-foundry.json", "frost-foundry.json", "gash-symbols.csv"))
    yield imported(BLADE.replace("39ES", "39EH"), types={"H": "heat"})


def with_text(text):
    toml = export_table(imported(GASH, "gash.csv"), "toml").decode()
    return imported(toml.replace("A nick.", text), "gash.toml")


@pytest.mark.parametrize("file_format", ["xlsx", "csv", "toml"])
@pytest.mark.parametrize("table", list(tables()), ids=lambda table: table.name)
def test_an_export_imports_back_to_the_same_table(table, file_format):
    again = imported(export_table(table, file_format), f"{table.name}.{file_format}")
    assert again.digest == table.digest


@pytest.mark.parametrize("text", FORMULAS)
def test_text_is_never_a_formula(text):
    table = with_text(text)
    as_csv, as_xlsx = export_table(table, "csv"), export_table(table, "xlsx")
    cells = [cell for row in csv.reader(io.StringIO(as_csv.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(as_xlsx)).read("xl/worksheets/sheet1.xml")
    assert imported(as_csv, "gash.csv").lookup(1, "B").text == text
    assert imported(as_xlsx, "gash.xlsx").lookup(1, "B").text == text
