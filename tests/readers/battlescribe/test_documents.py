import json
from xml.etree import ElementTree

import pytest

from converter.common.diagnostics import InputError
from converter.readers.battlescribe.documents import line_of, load, unpack
from converter.syntax.source import Source
from tests.archives import zipped
from tests.readers.battlescribe.selections import read, roster, wardens

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
XML = DECLARATION + '\n<roster name="Cañón" xmlns="urn:a">\n<forces/></roster>'
PREFIXED = '\n<r:roster name="Cañón" xmlns:r="urn:a">\n<r:forces/></r:roster>'


@pytest.mark.parametrize(
    "data",
    [
        *(
            XML.encode(each)
            for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
        ),
        PREFIXED.encode(),
        zipped({"a.ros": XML}),
        zipped({"__MACOSX/._a.rosz": "x", "folder/a.rosz": zipped({"a.ros": XML})}),
    ],
)
def test_however_it_is_saved(data):
    root = load(*unpack(Source("a", data)))
    assert (root.tag, root.get("name"), line_of(root.find("forces"))) == ("roster", "Cañón", 3)


def test_json_has_the_shape_of_the_xml():
    entry = {"hidden": False, "comment": "a", "characteristics": [{"$text": "4", "value": 2.5}]}
    data = json.dumps({"catalogue": {"xmlns": "urn:a", "sharedSelectionEntries": [entry]}})
    assert ElementTree.tostring(load(Source("a", data.encode())), encoding="unicode") == (
        '<catalogue><sharedSelectionEntries><selectionEntry hidden="false"><comment>a</comment>'
        '<characteristics><characteristic value="2.5">4</characteristic></characteristics>'
        "</selectionEntry></sharedSelectionEntries></catalogue>"
    )


def nested_archive(levels):
    return zipped({"a": nested_archive(levels - 1)}) if levels else XML


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        ('\n<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "doctype", 2),
        (XML[:-5], "bad-xml", 3),
        ('{"roster":\n {"name": ', "bad-json", 2),
        ('{"name": "a"}', "unknown-format", None),
        ("<recipe/>", "unknown-format", None),
        ("<a>" * 101 + "</a>" * 101, "limit", 1),
        ("<a>" * 999 + "</a>" * 999, "limit", 1),
        ("[" * 100_000, "limit", None),
        (zipped({"a.ros": XML})[:-30], "bad-archive", None),
        (zipped({}), "unknown-format", None),
        (zipped({"a.ros": bytes(50_000_001)}), "limit", None),
        (nested_archive(5), "limit", None),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_refusals(data, code, line):
    with pytest.raises(InputError) as raised:
        read(data)
    problem = raised.value.diagnostic
    assert (problem.code, problem.span.file, problem.span.line) == (code, "army.ros", line)


def test_one_bad_file_in_an_archive_costs_no_other():
    reading = read(zipped({"a.ros": roster(), "b.ros": roster(wardens()), "c.txt": "x"}), "all.zip")
    assert [each.units[0].figures for each in reading.forces] == [5]
    assert [(d.code, d.span.file) for d in reading.diagnostics] == [
        ("empty-roster", "all.zip/a.ros")
    ]


def test_the_index_of_a_bundle_is_passed_over():
    index = '<dataIndex><dataIndexEntry dataType="catalogue"/></dataIndex>'
    reading = read(zipped({"index.xml": index, "a.rosz": zipped({"a.ros": roster(wardens())})}))
    assert (len(reading.forces), reading.diagnostics) == (1, ())


def test_no_wrong_line_is_given_far_down_a_file():
    root = load(Source("big.cat", b"<catalogue>" + b"\n<a/>" * 70_000 + b"</catalogue>"))
    assert line_of(root[60_000]) == 60_002
    assert line_of(root[69_000]) == 69_002


def test_a_few_accents_in_a_long_file_are_read_as_utf_8():
    rules = [{"name": "Stubborn", "description": "They hold the line, and do not run."}] * 3000
    rules[1234] = {"name": "Death’s head"}
    data = json.dumps({"catalogue": {"rules": rules}}, ensure_ascii=False).encode()
    assert load(Source("a", data))[0][1234].get("name") == "Death’s head"
