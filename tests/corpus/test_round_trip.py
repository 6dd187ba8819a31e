"""Every import, saved as text to edit, converts to the same cards."""

import pytest

import converter
from converter.writers.army_list import write_army_list
from converter.writers.datasheet import write_datasheet
from tests.writers.forces import cards


def imports(folder):
    paths = (each for each in sorted(folder.rglob("*")) if each.is_file())
    readings = (
        (path, converter.read(path)) for path in paths if not path.suffix.startswith(".gst")
    )
    usable = [(path, each) for path, each in readings if any(force.units for force in each.forces)]
    assert usable
    return usable


@pytest.mark.parametrize("kind", ["catalogues", "rosters", "datasheets"])
def test_as_a_datasheet(corpus, kind):
    for path, reading in imports(corpus / kind):
        again = converter.read_bytes(write_datasheet(reading.forces).encode("utf-8"), "x.40k")
        assert cards(again) == cards(reading), path.name


def test_a_roster_as_an_army_list(corpus):
    for path, reading in imports(corpus / "rosters"):
        text = "\n".join(map(write_army_list, reading.forces))
        assert cards(converter.read_bytes(text.encode("utf-8"), "x.army")) == cards(reading), (
            path.name
        )
