"""The command says what it lacks, and leaves a person's files alone. No test here fetches."""

import re
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest

from converter import InputError
from converter.site import building, gathering

ROOT = Path(__file__).parents[2]
# The fonts depend on fontpkg, but do not import it.
ONLY_BESIDE_THE_SITE = {"fontpkg", "pillow", "pypdf", "rich", "waitress", "weasyprint"}


@pytest.fixture
def write(monkeypatch, tmp_path):
    """Write a site whose Python is a stand-in, with the given content."""
    monkeypatch.setattr(building, "program", str)
    monkeypatch.setattr(building, "gathered", Path)
    monkeypatch.setattr(building, "_borrowed", lambda parts: {})

    def write(content=b"one"):
        monkeypatch.setattr(building, "_packed", lambda parts: {"app.bin": content})
        return building.write_site(tmp_path, lambda done, total: None)

    return write


def files_in(folder):
    paths = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in paths}


def test_every_link_of_the_first_page_is_relative_and_leads_to_a_file(write):
    files = write()
    links = re.findall(r'(?:href|src)="([^"#]+)"', files["index.html"].decode())
    assert len(links) > 5
    assert set(links) - {"./"} <= files.keys()


def test_a_new_version_replaces_the_old_and_leaves_other_files(write, tmp_path):
    old = next(name for name in write() if name.endswith("app.bin"))
    own = {"CNAME": b"club.example", old.replace("app.bin", "notes.txt"): b"mine"}
    for name, data in own.items():
        (tmp_path / name).write_bytes(data)
    assert write(b"two") | own == files_in(tmp_path)


@pytest.mark.parametrize("name", ["index.html", "manifest.json"])
def test_a_persons_file_stops_it_before_anything_is_written(write, tmp_path, name):
    (tmp_path / name).write_bytes(b"my own")
    with pytest.raises(InputError, match="would replace this file"):
        write()
    assert files_in(tmp_path) == {name: b"my own"}


def test_it_says_that_node_is_lacking(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="without node"):
        building.write_site(tmp_path / "site", lambda done, total: None)
    assert files_in(tmp_path) == {}


def test_every_dependency_that_the_app_uses_is_pinned():
    def name_of(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    direct = {*map(name_of, project["dependencies"])} - ONLY_BESIDE_THE_SITE
    theirs = {name_of(e) for name in direct for e in requires(name) or () if ";" not in e}
    lines = gathering.WHEELS.read_text(encoding="utf-8").splitlines()
    assert (direct | theirs) - ONLY_BESIDE_THE_SITE <= {
        name_of(each) for each in lines if "==" in each
    }
