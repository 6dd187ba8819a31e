"""Every name that a player can supply stays text, through every command and format."""

import csv
import io
import json
import os
import re
import sys
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from pypdf import PdfReader

from tests import pages
from tests.cli.running import process, run
from tests.limits import inputs

MARKUP = "</title></style><blink>{{7*7}}{%x%}[/bold][red]:bomb:&amp;"
CONTROLS = "\x1b]0;t\x07\x9b\u202e\u2066"
COMMANDING = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Windows allows no control character in a file's name; only Linux allows bytes that are no text.
ODD_STEM = "=" + {"linux": "<blink>\x1b]0;t\x07\udcff\u202e", "win32": ""}.get(sys.platform, "\x9b")
LASGUN = """<selectionEntries><selectionEntry name="Lasgun" type="upgrade"><constraints>
<constraint type="min" value="1"/></constraints></selectionEntry></selectionEntries>"""


def name(what, start="="):
    return f"{start}{what}{MARKUP}{CONTROLS}\ud800 Стража"


def quoted(what, start="="):
    return json.dumps(name(what, start))


def army_list():
    unit, model, gun = quoted("Unit", "+"), quoted("Model", "-"), quoted("Gun", "@")
    return f"""Army: {quoted("Force")}
Company: {quoted("Company")}
Platoon: {quoted("Platoon")}
{unit} x5 {quoted("Callsign")}
Tank

Datasheets:
Unit: {unit}
Model  WS BS S T W I A Ld Sv
{model}  3 3 3 3 1 3 1 7 5+
Role: {quoted("Role")}
Composition: 5 {model}
Wargear: {gun}, {quoted("Kit")}
Special Rules: {quoted("Rule")}, {quoted("Unknown")}
Psychic Powers: {quoted("Power")}
Note: {quoted("Note")}

Unit: Tank
      BS Front Side Rear
Tank   3   11   11   10
Wargear: {quoted("Cannon")}

Weapon  Range  S  AP  Type
{gun}  24"  4  5  Rapid Fire, {MARKUP}
{quoted("Cannon")}  48"  9  2  Heavy 1
"""


def named_xml(text):
    """With the characters that XML can hold."""
    for old, what in (("Host", "Force"), ("Wardens", "Force"), ("Warden", "Model")):
        new = quoteattr(re.sub("[\x1b\x07\ud800]", "", name(what)))
        text = text.replace(f'"{old}"', new)
    return text


def json_roster():
    def profile(what, kind, cells):
        cells = [{"name": heading, "$text": value} for heading, value in cells]
        return {"name": name(what), "typeName": kind, "characteristics": cells}

    line = profile("Model", "Unit", zip(inputs.HEADINGS, inputs.VALUES, strict=True))
    cells = (("Range", '24"'), ("S", "4"), ("AP", "5"), ("Type", f"Assault 1, {name('Type')}"))
    gun = {"name": name("Gun"), "number": 5, "profiles": [profile("Gun", "Weapon", cells)]}
    model = {"name": name("Model"), "type": "model", "number": 5, "profiles": [line]}
    unit = {"name": name("Unit"), "type": "unit", "customName": name("Callsign")}
    unit |= {"rules": [{"name": name("Rule")}], "selections": [model | {"selections": [gun]}]}
    lost = {"name": name("Lost"), "type": "unit"}
    return json.dumps({"roster": {"name": name("Force"), "forces": [{"selections": [unit, lost]}]}})


FILES = {
    "list.army": army_list,
    "roster.json": json_roster,
    "catalogue.cat": lambda: named_xml(inputs.catalogue(2, LASGUN)),
    f"{ODD_STEM}.40k": lambda: inputs.entry() + inputs.entry("Others") + "Nonsense: \u202e",
}
COMMANDS = [
    *(f"convert FILE -f {format}" for format in ("json", "csv", "40k", "army", "html")),
    *(f"fidelity FILE -f {format}" for format in ("text", "json", "html")),
    *("convert FILE -v", "convert FILE -u NAME", "convert NAME", "convert FILE -f csv -o out/"),
    *("check FILE -v", "check FILE -f json", "explain FILE", "odds FILE -u NAME -t NAME"),
    *("balance FILE FILE --games 2 --no-suggestion", "balance FILE FILE --games 2 -f json"),
    *("list FILE", "list FILE NAME", "list FILE FIRST", "new FILE", "new NAME", "reference"),
    *(
        f"{command} FILE -u FIRST -t FIRST --range 6 -a {action}"
        for command in ("odds", "roll --seed 1", "odds -f json")
        for action in ("fire", "close-combat")
    ),
    *("convert FILE --rules NAME", "convert FILE --edition NAME", "convert FILE -o NAME", "NAME"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, text in FILES.items():
        Path(file).write_text(text(), encoding="utf-8")
    rule = json.dumps(name("Rule").replace("\ud800", "?"), ensure_ascii=False)
    Path(f"{ODD_STEM}.toml").write_text(f"[special_rules]\n{rule} = {rule}\n", encoding="utf-8")


def answer(command, file):
    first = "Wardens" if file.endswith(".40k") else "Squad 0" if file.endswith(".cat") else "Unit"
    values = {"FILE": file, "NAME": name("Typed").replace("\ud800", "\udcff"), "FIRST": first}
    words = [values.get(word, word) for word in command.split()]
    rules = [] if words[0] in ("list", "new") else ["--rules", f"{ODD_STEM}.toml"]
    return run(*words, *rules)


@pytest.mark.parametrize("file", FILES, ids=lambda file: Path(file).suffix)
@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_drives_the_terminal(command, file):
    result = answer(command, file)
    assert result.stdout or "NAME" in command or "out/" in command, result.stderr
    assert not COMMANDING.search((result.stdout_bytes + result.stderr_bytes).decode("utf-8"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: Path(file).suffix)
@pytest.mark.parametrize("command", ["convert FILE -f html", "fidelity FILE -f html"])
def test_a_page_has_no_markup_of_the_players(command, file):
    page = pages.parse(answer(command, file).stdout)
    assert page.xpath("//blink | //script") == []
    assert "<blink>" in page.text_content() or sys.platform != "linux" or "fidelity" in command


def test_markup_comes_out_as_it_was_typed():
    answer("convert FILE -o cards.pdf", "list.army")
    printed = "".join(page.extract_text() for page in PdfReader("cards.pdf").pages)
    page = pages.parse(answer("convert FILE -f html", "list.army").stdout).text_content()
    for text in (printed, page):
        for what in ("Force", "Platoon", "Unit", "Callsign", "Gun", "Rule", "Unknown", "Note"):
            assert f"{what}{MARKUP}".lower() in re.sub(r"[\s\u200b]", "", text).lower()
    assert f"Force{MARKUP}" in "".join(answer("convert FILE", "list.army").stdout.split())


@pytest.mark.parametrize("file", FILES, ids=lambda file: Path(file).suffix)
def test_no_cell_is_a_formula(file):
    text = answer("convert FILE -f csv", file).stdout
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert any(cell.startswith("'=") for cell in cells)
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize("force", ["../../outside", "CON", "/tmp/x", "..\\x"])
def test_a_forces_name_never_chooses_a_file(force):
    Path("mine.40k").write_text(f"Codex: {json.dumps(force)}\n{inputs.entry()}", encoding="utf-8")
    before = set(Path().rglob("*"))
    assert run("convert", "mine.40k", "-f", "json", "-o", "a/b/").exit_code == 0
    assert set(Path().rglob("*")) - before == {Path("a"), Path("a/b"), Path("a/b/mine.json")}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such locale")
@pytest.mark.parametrize("format", ["html", "json", "csv", "army"])
def test_output_is_the_same_in_any_locale_and_order_of_hashing(format):
    arguments = ("convert", "list.army", "roster.json", "catalogue.cat", "-f", format)
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONHASHSEED": "1"}
    assert process(*arguments, **plain).stdout == run(*arguments).stdout_bytes != b""
