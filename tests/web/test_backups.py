"""All the lists are saved as one file, and restored from it."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.web.files import codex_files
from tests.web.tabs import Tab


@pytest.fixture
def backup(tab):
    tab.paste("Army: Raid\nCodex: Orks\nBoyz x10  # da ladz\n")
    tab.another().drop(codex_files()).add("Cohort A")
    return tab.client.get(tab.open("/").page.get_element_by_id("save-all").get("href")).data


def changed(backup, change):
    with ZipFile(BytesIO(backup)) as old, ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return data.getvalue()


def test_lists_are_restored_elsewhere_with_their_whole_codexes(tab, backup, tmp_path):
    elsewhere = Tab.of(tmp_path).drop({"lists.zip": backup})
    assert elsewhere.tiles == tab.tiles
    assert len(elsewhere.add("Cohort B").cards) == 2
    raid = elsewhere.open("/").page.xpath("//a[b='Raid']/@href")[0]
    assert elsewhere.open(raid).text == "Army: Raid\nCodex: Orks\nBoyz x10  # da ladz\n"


def test_restoring_adds_only_what_is_lacking_and_replaces_nothing(tab, backup):
    assert "here already" in tab.drop({"lists.zip": backup}).notice
    raid = tab.open("/").page.xpath("//a[b='Raid']/@href")[0]
    tab.open(raid).add("Lootas")
    tab.another().drop({"lists.zip": backup})
    assert (tab.tiles.count("Raid"), len(tab.tiles)) == (2, 3)
    assert len(tab.open(raid).cards) == 2


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda name, data: data.replace(b'"format":1', b'"format":2'), "a later release"),
        (lambda name, data: data + b" " * name.startswith("files/"), "is damaged"),
        (lambda name, data: bytes(40_000_000), "past the limit"),
    ],
)
def test_a_bad_backup_restores_nothing(backup, tmp_path, change, said):
    elsewhere = Tab.of(tmp_path).drop({"lists.zip": changed(backup, change)})
    assert said in elsewhere.notice
    assert elsewhere.tiles == []
