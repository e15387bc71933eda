"""The module's files, and the ways in which they reach Foundry."""

import io
import json
import posixpath
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from critlog.bridge.cli import foundry
from critlog.bridge.foundry_package import module_files, module_version
from critlog.events.errors import InputError
from support.server import Server, critlog

REFERENCE = re.compile(r'^(?:import .*?from |\} from |@import url\()"(\.[^"]+)"', re.MULTILINE)


@pytest.fixture
def data(tmp_path):
    (tmp_path / "FoundryVTT" / "Data").mkdir(parents=True)
    return tmp_path / "FoundryVTT"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """No test may find a real Foundry."""
    monkeypatch.setattr(foundry, "_usual_places", lambda: [tmp_path / "none", tmp_path / "usual"])
    return tmp_path / "usual"


def installed(data):
    folder = data / "Data" / "modules" / "critlog"
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_all_that_the_manifest_and_the_scripts_name_is_there():
    files = module_files()
    manifest = json.loads(files["module.json"])
    named = {*manifest["esmodules"], *manifest["styles"], manifest["languages"][0]["path"]}
    for name, content in files.items():
        for reference in REFERENCE.findall(content.decode()):
            named.add(posixpath.normpath(posixpath.join(posixpath.dirname(name), reference)))
    assert "web/session.js" in named
    assert named <= files.keys()
    assert (manifest["version"], manifest["socket"]) == (module_version(), True)
    assert manifest["compatibility"] == {"minimum": "13"}


def test_the_language_file_loses_no_phrase():
    files = module_files()
    sources = [json.loads(body) for name, body in files.items() if "/lang/" in name]
    assert len(json.loads(files["lang/en.json"])["critlog"]) == sum(map(len, sources))


def test_installing_again_leaves_no_old_file(data):
    done = critlog("foundry", "install", data)
    assert (done.returncode, installed(data)) == (0, module_files())
    (data / "Data/modules/critlog/old.js").write_text("")
    foundry.install(data)
    assert installed(data) == module_files()
    assert [path.name for path in (data / "Data/modules").iterdir()] == ["critlog"]


@pytest.mark.parametrize("inside", ["Data", "Data/modules"])
def test_a_folder_inside_the_data_folder_will_do(data, inside):
    (data / "Data/modules").mkdir()
    foundry.install(data / inside)
    assert "module.json" in installed(data)


def test_a_wrong_folder_is_refused(data):
    with pytest.raises(InputError, match="There is no folder"):
        foundry.install(data / "typo")
    with pytest.raises(InputError, match="is not Foundry's data folder"):
        foundry.install(data.parent)


def test_a_folder_that_is_not_ours_is_kept(data):
    (data / "Data/modules/critlog").mkdir(parents=True)
    (data / "Data/modules/critlog/notes.txt").write_bytes(b"mine")
    with pytest.raises(InputError, match="is in the way"):
        foundry.install(data)
    assert installed(data) == {"notes.txt": b"mine"}


def test_the_data_folder_is_found_in_a_usual_place_or_where_that_points(home, data):
    with pytest.raises(InputError, match="none of the usual places"):
        foundry.install()
    (home / "Data").mkdir(parents=True)
    foundry.install()
    assert "module.json" in installed(home)
    (home / "Config").mkdir()
    (home / "Config/options.json").write_text(json.dumps({"dataPath": str(data), "port": 30000}))
    foundry.install()
    assert "module.json" in installed(data)


def test_the_server_offers_a_manifest_and_its_zip(tmp_path):
    def get(url):
        connection = HTTPConnection(urlsplit(url).netloc)
        connection.request("GET", urlsplit(url).path)
        return connection.getresponse().read()

    with Server(tmp_path / "campaign.db") as server:
        url = f"{server.url}foundry/module.json"
        manifest = json.loads(get(url))
        zipped = ZipFile(io.BytesIO(get(manifest["download"])))
    assert manifest["manifest"] == url
    assert json.loads(zipped.read("module.json")) == manifest
    assert set(zipped.namelist()) == module_files().keys()
