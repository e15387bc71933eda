"""Sample table files, and ways to make more."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter

from critlog.tables.importing.files import import_file
from critlog.tables.importing.options import ImportOptions, SavedChoices
from critlog.tables.words import combine, effect_values

SAMPLES = Path(__file__).parents[1] / "tables" / "samples"
SHAPES = SAMPLES.with_name("shapes")
BLADE = (SAMPLES / "blade.csv").read_text(encoding="utf-8")
GASH = (SAMPLES / "gash-symbols.csv").read_text(encoding="utf-8")


def report_on(data, filename="blade.csv", words=None, **options):
    data = data.encode() if isinstance(data, str) else data
    (report,) = import_file(
        filename, data, ImportOptions(**options), SavedChoices(words=words or {})
    )
    return report


def imported(data, filename="blade.csv", **options):
    report = report_on(data, filename, **options)
    assert report.status == "read", report.notes
    return report.table


def refusal(data, filename="blade.csv", **options):
    report = report_on(data, filename, **options)
    assert (report.status, report.table) == ("refused", None)
    return "\n".join(map(str, report.faults))


def sample(filename):
    return imported((SAMPLES / filename).read_bytes(), filename)


def cells_of(text):
    return [line.split(",") for line in text.splitlines()]


def joined(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def xlsx(sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "d-mmm"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for y, row in enumerate(rows):
                sheet.write_row(y, 0, [int(c) if str(c).isdecimal() else c for c in row])
    return file.getvalue()


def ods(rows, row_attributes=""):
    """As LibreOffice writes it, with a vast run of empty cells after the filled ones."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(
        f"<table:table-row {row_attributes}>{''.join(cell.format(escape(c)) for c in row)}"
        f"{padding}</table:table-row>"
        for row in rows
    )
    body += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def parse_effects(text, edition="d100"):
    """The effects that an export's column of effects gives. Raises InputError."""
    return combine([effect_values(text, edition)])[0]
