import pytest

import converter
from converter.api import data
from converter.common import limits
from converter.common.cache import remembered
from converter.syntax.community import short_name, source_with
from tests.archives import zipped
from tests.cli.running import run
from tests.community.editions import archive, files, written
from tests.readers.battlescribe.catalogues.builders import catalogue, squad


def on_disk(home):
    return {path: path.read_bytes() for path in (home / "data").rglob("*") if path.is_file()}


def marshal_points(codex="Ash Wardens", **options):
    (force,) = converter.read(codex, **options).forces
    return force.units[0].points


def test_an_edition_is_added_listed_updated_and_removed(server, home):
    server.body = archive(files())
    assert "Added 10: Warhammer 40,000 10th Edition, 2 armies" in run("data", "add", "10th").stderr
    assert "10  Warhammer 40,000 10th Edition, 2 armies" in run("data", "list").stdout
    assert "(10th)  Ash Wardens, Drifters" in run("list").stdout
    assert "Warden Squad" in run("list", "ash", "wardens").stdout
    assert "10 is up to date" in run("data", "update").stderr
    server.body = archive(files(marshal_points=80))
    assert "Added 10" in run("data", "update", "10").stderr
    assert marshal_points() == 80
    assert len(on_disk(home)) == len(files()) + 1
    assert run("data", "remove", "10").exit_code == 0
    assert list((home / "data").iterdir()) == []


def test_progress_rises_to_the_end_even_if_the_server_states_no_size(server):
    server.body, server.stated_size, steps = archive(files()), False, []
    data.add("10", lambda done, total: steps.append(done / total))
    assert steps == sorted(steps)
    assert steps[0] < 0.5
    assert steps[-1] == 1


@pytest.mark.parametrize("kind", ["zip", "folder", "url"])
def test_a_zip_a_folder_or_a_url_is_named_by_its_edition_and_updated_from_there(
    kind, server, tmp_path
):
    def publish(contents):
        server.body = archive(contents)
        (tmp_path / "10.zip").write_bytes(server.body)
        written(tmp_path / "folder", contents)

    publish(files("11th"))
    origin = {"zip": tmp_path / "10.zip", "folder": tmp_path / "folder", "url": server.url}[kind]
    assert "Added 11:" in run("data", "add", origin).stderr
    publish(files("11th", marshal_points=80))
    assert run("data", "update", "11").exit_code == 0
    assert marshal_points() == 80
    assert bool(server.requests) == (kind == "url")


WHOLE = archive(files(marshal_points=80))
OTHER_GAME = {"Game.gst": catalogue(tag="gameSystem", id="system 10th", name="Age of Sail")}
FAILURES = {
    "cut": ({"body": WHOLE[:900], "stated_size": len(WHOLE)}, "the download was cut short"),
    "cut unseen": ({"body": WHOLE[:900], "stated_size": False}, "damaged, cut short"),
    "too big": ({"stated_size": limits.FILE_SIZE.most + 1}, "past the limit"),
    "not found": ({"status": 404}, "answered with error 404"),
    "a web page": ({"body": b"<html>Log in to the hotel's network</html>"}, "no game system"),
    "no catalogue": ({"body": archive({"Game.gst": files()["Game.gst"]})}, "no catalogue"),
    "another edition": ({"body": archive(files("9th"))}, "and not the 10th edition"),
    "another game": ({"body": archive(files() | OTHER_GAME)}, "Age of Sail"),
    "a way out": ({"body": zipped(files() | {"../evil.cat": b"x"})}, "leads out of its folder"),
    "a way out on Windows": ({"body": zipped(files() | {"a\\..\\..\\b": b""})}, "leads out"),
    "a damaged file": (
        {"body": archive(files() | {"Drifters.cat": files()["Drifters.cat"][:200]})},
        "Drifters.cat is damaged",
    ),
}


@pytest.mark.parametrize(("changes", "message"), FAILURES.values(), ids=FAILURES)
def test_a_bad_download_gets_one_message_and_leaves_the_old_data(server, home, changes, message):
    server.body = archive(files())
    data.add("10")
    before = on_disk(home)
    vars(server).update(changes)
    result = run("data", "update")
    assert (result.exit_code, result.stderr.count("error:")) == (1, 1)
    assert message in result.stderr
    assert on_disk(home) == before
    assert not list(home.parent.rglob("evil.cat"))


def test_a_download_with_no_stated_size_stops_at_the_limit(server, monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", limits.Limit("bytes in a file", 100))
    server.body, server.stated_size = WHOLE, False
    with pytest.raises(converter.InputError, match="past the limit of 100 bytes"):
        data.download(server.url, lambda done, total: None)


def test_no_network_gets_a_plain_message(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(converter.InputError, match="the server cannot be reached"):
        data.add("10")


def test_nothing_is_downloaded_unasked(server):
    assert "sg40k data add 5" in run("list", "dark", "eldar").stderr
    assert "sg40k data add 10" in run("convert", "World Eaters").stderr
    assert (
        "there is no source or file called wh40k-10e.zip"
        in run("data", "add", "wh40k-10e.zip").stderr
    )
    assert "No data has been added" in run("data", "update").stderr
    assert "no data called 10" in run("data", "remove", "10").stderr
    assert server.requests == []


def test_another_game_system_of_the_same_edition_is_kept_beside_the_first(tmp_path):
    data.add(str(written(tmp_path / "first", files())))
    other = {n: d.replace(b"system 10th", b"ours") for n, d in files(marshal_points=80).items()}
    assert data.add(str(written(tmp_path / "second", other))).collection.name == "10-2"
    assert (marshal_points(), marshal_points("Ash Wardens (10-2)")) == (70, 80)


def test_a_name_means_the_2008_edition_then_the_newest_unless_one_is_asked_for(tmp_path):
    for edition in (10, 11):
        data.add(
            str(written(tmp_path / str(edition), files(f"{edition}th", marshal_points=edition)))
        )
    assert marshal_points() == 11
    data.add(str(written(tmp_path / "5", files("5th", marshal_points=5))))
    assert marshal_points() == 5
    for name in ("Ash Wardens (10th)", "ash wardens 10", "Realm - Ash Wardens 10th edition"):
        assert marshal_points(name) == 10
    assert marshal_points(edition="10") == 10
    assert marshal_points(search=written(tmp_path / "mine", files(marshal_points=1))) == 1


def armies(*names):
    cats = {f"{n}.cat": catalogue(squad(), id=n, name=n, gameSystemId="system 10th") for n in names}
    return files() | cats


def listed(tmp_path, codex, unit, **options):
    (tmp_path / "mine.army").write_text(f"Codex: {codex}\n{unit}\n")
    return converter.read(tmp_path / "mine.army", **options)


@pytest.mark.parametrize("way", ["added", "folder", "zip"])
def test_a_list_finds_an_army_by_its_name_or_an_older_one(tmp_path, way):
    folder = written(tmp_path / "data", armies("Xenos - Drukhari"))
    (folder / "all.zip").write_bytes(archive(armies("Xenos - Drukhari")))
    if way == "added":
        data.add(str(folder))
    search = {"added": (), "folder": folder, "zip": folder / "all.zip"}[way]
    for name in ("Drukhari", "Dark Eldar"):
        reading = listed(tmp_path, name, "Warden Squad", search=search)
        assert (reading.diagnostics, reading.forces[0].units[0].models) == ((), 5)


@pytest.mark.parametrize("name", ["Imperial Guard", "Astra Militarum", "Guard"])
def test_bundled_names_keep_their_meaning(tmp_path, name):
    data.add(str(written(tmp_path / "data", armies("Imperium - Astra Militarum"))))
    assert listed(tmp_path, name, "Infantry Squad").forces[0].units[0].models == 10
    assert listed(tmp_path, "Astra Militarum (10th)", "Warden Squad").forces[0].units[0].models == 5


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Imperium - Adeptus Astartes - Dark Angels", "Dark Angels"),
        ("Space Marines - Codex (2015)", "Space Marines"),
        ("Orks: Codex (2014)", "Orks"),
        ("Tau Empire (4E)", "Tau Empire"),
    ],
)
def test_an_army_is_named_without_its_alliance_or_year(title, name):
    assert short_name(title) == name


def test_the_source_of_a_missing_army_follows_its_name():
    names = ("dark eldar", "Drukhari", "Imperial Agents", "Necrons (9th)", "Ash Wardens")
    assert [source_with(each) for each in names] == ["5", "10", "10", "9", None]


def test_the_cache_is_keyed_by_content_and_survives_damage_and_deletion(home):
    runs = []

    def length_of(content):
        return remembered("test", [content], lambda: runs.append(content) or len(content))

    assert [length_of(b"ab"), length_of(b"ab"), length_of(b"abc")] == [2, 2, 3]
    assert len(runs) == 2
    for path in (home / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-1] + b"7")
    assert length_of(b"ab") == 2
    for path in (home / "cache").iterdir():
        path.unlink()
    (home / "cache").rmdir()
    (home / "cache").write_text("in the way")
    assert length_of(b"ab") == 2
