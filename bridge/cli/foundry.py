"""`critlog foundry install`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from platformdirs import user_data_path

from ...events.errors import InputError
from ...events.storage import explained
from ..foundry_package import MODULE_ID, module_files, module_version
from .staging import staging_folder
from .terminal import say

app = typer.Typer(help="The module for Foundry VTT.", no_args_is_help=True)

_WHERE_IT_IS = "Foundry shows it under Setup, Configure, as the User Data Path."

DataDir = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FOUNDRY_DATA_DIR]",
        help="Foundry's User Data Path. Default: looked for in the usual places.",
    ),
]


class _Options(msgspec.Struct, rename="camel"):
    data_path: str


class _Manifest(msgspec.Struct):
    id: str


@app.command()
def install(data_dir: DataDir = None) -> None:
    """Put the module into Foundry's data folder, or bring it up to date."""
    modules = _named(data_dir) if data_dir else _usual_modules_folder()
    target = modules / MODULE_ID
    with explained(target):
        _check_replaceable(target)
        modules.mkdir(exist_ok=True)
        _replace(target, module_files())
    say(f"Installed critlog {module_version()} in {target}")
    say("Restart Foundry, enable critlog under Manage Modules, and paste the GM's link into it.")


def _named(folder: Path) -> Path:
    """Foundry's `modules` folder, from its data folder or `Data` or `Data/modules` in that."""
    with explained(folder):
        folder = folder.expanduser().absolute()
        if not folder.is_dir():
            raise InputError(f"There is no folder {folder}.")
        inside = (folder / "Data", folder, folder.parent)
        if data := next((path for path in inside if path.name == "Data" and path.is_dir()), None):
            return data / "modules"
    raise InputError(f"{folder} is not Foundry's data folder: it has no Data. {_WHERE_IT_IS}")


def _usual_modules_folder() -> Path:
    for folder in (each for place in _usual_places() for each in _moved_or_not(place)):
        with suppress(OSError):
            if (folder / "Data").is_dir():
                return folder / "Data" / "modules"
    raise InputError(
        "Foundry's data folder is in none of the usual places. "
        f"Name it: critlog foundry install FOLDER. {_WHERE_IT_IS}"
    )


def _usual_places() -> list[Path]:
    own = user_data_path("FoundryVTT", appauthor=False)
    return [own, Path.home() / "FoundryVTT", Path("/local/FoundryVTT")]


def _moved_or_not(folder: Path) -> Iterator[Path]:
    """Yields where a data folder's options say that it has moved, and then the folder."""
    with suppress(OSError, msgspec.DecodeError):
        options = (folder / "Config" / "options.json").read_bytes()
        yield folder / msgspec.json.decode(options, type=_Options).data_path
    yield folder


def _check_replaceable(target: Path) -> None:
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    with suppress(OSError, msgspec.DecodeError):
        found = msgspec.json.decode((target / "module.json").read_bytes(), type=_Manifest)
        if found.id == MODULE_ID:
            return
    raise InputError(f"{target} is in the way, and is not the critlog module. Move it elsewhere.")


def _replace(target: Path, files: dict[str, bytes]) -> None:
    """Puts these files in a module's place. The old one stays until the new one is whole."""
    with staging_folder(target.parent) as scratch:
        fresh = Path(scratch, "new")
        for name, content in files.items():
            (fresh / name).parent.mkdir(parents=True, exist_ok=True)
            (fresh / name).write_bytes(content)
        if target.exists():
            target.rename(Path(scratch, "old"))
        fresh.rename(target)
