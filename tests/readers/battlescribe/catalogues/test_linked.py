import json

from tests.archives import zipped
from tests.readers.battlescribe.catalogues.builders import (
    Shelf,
    catalogue,
    figures,
    info_link,
    link,
    model,
    names,
    part,
    read_file,
    shared,
    squad,
    weapon,
)

SYSTEM = catalogue(
    shared(weapon("Ash rifle")), model("Bunker crew"),
    tag="gameSystem", id="system", name="Warhammer 40,000 5th Edition",
)  # fmt: skip
MARSHAL = model("Marshal", info_link("Ash rifle profile"))


def draws_on(target, imports=False):
    return part("catalogueLink", targetId=target, name=target.title(), importRootEntries=imports)


def test_the_game_system_is_found_by_id_and_the_search_stops_there():
    other = catalogue(tag="gameSystem", id="other")
    shelf = Shelf(
        {"a.gst": other, "junk": b"PK\x03\x04", "b.gstz": zipped({"b": SYSTEM}), "c": other}
    )
    reading = read_file(catalogue(MARSHAL, gameSystemId="system"), shelf)
    (force,) = reading.forces
    assert [figures(each) for each in force.units] == [[(1, "Marshal", ["Ash rifle"])]]
    assert (force.edition, reading.diagnostics, shelf.offered) == ("5", (), 3)
    assert "b.gstz" in reading.files


def test_whatever_is_missing_is_named_in_one_warning():
    reading = read_file(catalogue(squad(), draws_on("allies"), gameSystemId="system"))
    (warning,) = reading.diagnostics
    assert warning.code == "missing-catalogue"
    assert "game system" in warning.message
    assert "Allies" in warning.message
    assert names(reading.forces[0]) == ["Warden Squad"]


def test_root_entries_are_imported_only_on_request_and_catalogues_may_link_each_other():
    files = {
        "allies.cat": catalogue(model("Ally"), draws_on("wardens", True), id="allies"),
        "stores.cat": catalogue(model("Storeman"), shared(model("Clerk")), id="stores"),
    }
    data = catalogue(draws_on("allies", True), draws_on("stores"), link("Clerk"))
    assert names(read_file(data, Shelf(files)).forces[0]) == ["Clerk", "Ally"]


def test_a_bundle_holds_its_own_game_system():
    bundle = zipped(
        {"system": SYSTEM, "codex": zipped({"a": catalogue(MARSHAL, gameSystemId="system")})}
    )
    reading = read_file(bundle)
    assert figures(reading.forces[0].units[0]) == [(1, "Marshal", ["Ash rifle"])]


def test_json_files_find_each_other_although_the_id_comes_last():
    cells = {"M": '6"', "T": 4, "Sv": "4+", "W": 3, "LD": "6+", "OC": 1}
    line = {
        "name": "Marshal",
        "characteristics": [{"name": k, "$text": v} for k, v in cells.items()],
    }
    marshal = {"id": "m", "name": "Marshal", "type": "model", "profiles": [line]}
    system = {"gameSystem": {"sharedSelectionEntries": [marshal], "id": "system"}}
    codex = {"catalogue": {"entryLinks": [{"targetId": "m"}], "gameSystemId": "system"}}
    files = {"other.json": json.dumps(codex).encode(), "system.json": json.dumps(system).encode()}
    (force,) = read_file(json.dumps(codex).encode(), Shelf(files)).forces
    assert force.units[0].groups[0].profile.wounds.value == 3


def test_hidden_entries_of_an_imported_catalogue_are_counted_but_get_no_card():
    allies = catalogue(model("Ally"), model("Titan", hidden=True), id="allies", name="Allies")
    (force,) = read_file(catalogue(draws_on("allies", True)), Shelf({"a.cat": allies})).forces
    assert (names(force), [each.name for each in force.skipped]) == (
        ["Ally"],
        ["1 entry of Allies"],
    )
