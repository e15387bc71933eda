"""Building an encounter in the page: its forms, its problems, and its file."""

from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ....engine.commands.drafts.files import draft_text, open_draft
from ....engine.commands.drafts.review import Review, review
from ....engine.commands.setup.encounters import LARGEST_FILE, encounter_document, read_rules
from ....engine.registry import RULEBOOK
from ....engine.sheets.catalog import Catalog, catalog
from ....events.limits import Label, Text
from ....events.reading import one_of
from ....tables.importing.saving import file_stem
from ....tables.places import at_place
from .topic import Arguments, Asking, Slow, TextFile, Topic

_EXAMPLES = Path(__file__).parents[3] / "replays" / "examples"


class OpenArguments(Arguments, frozen=True):
    example: Label = ""
    name: Text = "The file"
    data: bytes = b""


class DraftArguments(Arguments, frozen=True):
    encounter: dict[str, Any]  # with the keys of an encounter file


class Example(Struct, frozen=True):
    """A shipped encounter's name, and the titles of its clock and house rules."""

    name: str
    rules: str


class BuilderCatalog(Catalog, frozen=True):
    """The forms of an encounter, with what else the builder needs to begin."""

    playing: str | None  # the system of the connection's fight
    examples: dict[str, Example]  # by file name
    largest_file: int  # in bytes


def forms(asking: Asking, _: Arguments) -> BuilderCatalog:
    """The catalog's forms, the examples, and the system of the fight in view."""
    examples = {file: _example_in(file, data) for file, data in _examples()}
    return BuilderCatalog(
        **asdict(catalog(asking.campaign.tables)),
        playing=asking.fight and asking.fight.state.scene.rules.system.name,
        examples=examples,
        largest_file=LARGEST_FILE,
    )


def open_encounter(asking: Asking, arguments: OpenArguments) -> Slow:
    """A shipped example or an uploaded file, as a draft."""
    tables, name, data = asking.campaign.tables, arguments.name, arguments.data
    if arguments.example:
        examples = dict(_examples())
        name = one_of(arguments.example, list(examples), "The example")
        data = examples[name]

    def read() -> dict[str, Any]:
        with at_place(name):
            return open_draft(data, catalog(tables))

    return Slow(read)


def check_encounter(asking: Asking, arguments: DraftArguments) -> Slow:
    """The draft's `Review`."""
    tables, roster = asking.campaign.tables, asking.campaign.repository.roster
    return Slow(lambda: review(arguments.encounter, tables, roster))


def write_encounter(_: Asking, arguments: DraftArguments) -> Slow:
    """The name and text of the draft's encounter file."""
    stem = file_stem(str(arguments.encounter.get("name", ""))) or "encounter"
    return Slow(lambda: TextFile(f"{stem}.toml", draft_text(arguments.encounter)))


def _example_in(file: str, data: bytes) -> Example:
    document = encounter_document(data)
    rules = read_rules(document.get("rules", {}))
    shown = RULEBOOK.clocks[rules.clock], *(RULEBOOK.house_rules[name] for name in rules.house)
    return Example(document.get("name", file), ", ".join(rule.title for rule in shown))


def _examples() -> list[tuple[str, bytes]]:
    return sorted((file.name, file.read_bytes()) for file in _EXAMPLES.glob("*.toml"))


TOPICS = (
    Topic("catalog", Arguments, BuilderCatalog, forms),
    Topic("open_encounter", OpenArguments, dict[str, Any], open_encounter),
    Topic("check_encounter", DraftArguments, Review, check_encounter),
    Topic("write_encounter", DraftArguments, TextFile, write_encounter),
)
