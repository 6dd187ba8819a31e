"""Every line reaches a card or gets a warning, and every guess that could change one is said."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.resolve.passes import resolve_datasheets
from converter.syntax.text import fragments, split_lines
from converter.syntax.tree import Document
from tests.readers.datasheet.pages import SQUAD, TEN, TROOPS, codes, kit, problems, read, unit_of


@pytest.mark.parametrize(
    ("composition", "marines"),
    [
        ("nine Space Marines led by a Sergeant", 9),
        ("a dozen Marines, commanded by their Sergeant", 12),
        ("half a dozen Marines accompanied by one Sergeant", 6),
        ("a Sergeant and twenty-four Marines", 24),
    ],
)
def test_a_leader_named_in_a_sentence_is_one_more_figure(composition, marines):
    unit = unit_of(f"{SQUAD}Composition: {composition}")
    assert kit(unit) == ["1 Space Marine Sergeant: ", f"{marines} Space Marine: "]
    assert codes(unit) == []


@pytest.mark.parametrize(
    "composition", ["nine Marines following a Sergeant", "2 x 5 Marines", "two squads of 5"]
)
def test_a_composition_that_may_mean_something_else_is_a_warning(composition):
    unit = unit_of(f"{SQUAD}Composition: {composition}")
    assert codes(unit) == ["assumed-size"]
    assert unit.notes


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "below", ["Wargear: storm bolter", "Transport: 10", "11 11 10 4\nSpecial Rules: Repair"]
)
def test_what_follows_an_unread_title_stays_with_it(gap, below):
    clean = f"{TEN}Wargear: boltgun\n"
    reading = read(f"{clean}{gap}Rhino\n{below}")
    assert reading.forces[0].units == (unit_of(clean),)
    assert [each.name for each in reading.forces[0].skipped] == ["Rhino"]
    assert "no-stat-line" in codes(reading)


@pytest.mark.parametrize(
    ("line", "warnings"),
    [
        ("Fire Points: 2", []),
        ("Description: they hold the gate", []),
        ("Description: one has a plasma gun", ["unused-line"]),
        ("Crew: 2 loaders", ["unused-line"]),
        ("Datasheets: x", ["unused-line"]),
    ],
)
def test_a_key_with_no_place_on_a_card_warns_if_it_may_hide_a_figure_or_a_gun(line, warnings):
    assert codes(read(f"{TEN}{line}")) == warnings


def test_a_line_that_a_reader_forgets_is_reported_all_the_same():
    lines = fragments(split_lines("They are proud.\nTwo have meltaguns.\nPage 12"), "page.txt")
    reading = resolve_datasheets(Document("page.txt", lines=lines, is_pasted=True))
    found = [(each.severity, each.code, each.span.line) for each in problems(reading)]
    assert found == [("note", "prose", None), *(("warning", "unused-line", n) for n in (2, 3))]


WORDS = {4: "four", 9: "nine", 12: "a dozen"}


@st.composite
def pages(draw):
    """Give a squad's entry in some way of writing it, and who carries what in that squad."""
    size, flamers = draw(st.sampled_from(list(WORDS))), draw(st.integers(2, 3))
    gun = draw(st.sampled_from(["Boltgun", "Lasgun"]))
    stats = " ".join(map(str, draw(st.lists(st.integers(1, 5), min_size=8, max_size=8))))
    compositions = [
        f"Composition: {size} Wardens, 1 Sergeant",
        f"Squad: a Sergeant and {WORDS[size]} Wardens",
        f"Size: {size + 1}",
        f"Models: {size + 1} including a Sergeant",
        f"Unit Composition: The squad consists of {WORDS[size]} Wardens led by a Sergeant.",
    ]
    arms = [
        [f"Wargear: {gun}", f"{flamers} Wardens: flamer instead of {gun}"],
        [f"Weapons: {gun}s, {flamers} flamers"],
        [f"Wargear: {gun}", f"{flamers} models replace their {gun} with a flamer"],
    ]
    lines = ["Gate Squad", TROOPS, f"Warden {stats} 4+", f"Sergeant {stats} 3+"]
    lines += [draw(st.sampled_from(compositions)), *draw(st.sampled_from(arms))]
    kits = [f"1 Sergeant: {gun}", f"{flamers} Warden: Flamer", f"{size - flamers} Warden: {gun}"]
    return lines, sorted(kits)


@given(pages())
def test_a_random_squad_reads_back_however_it_is_written(page):
    lines, kits = page
    unit = unit_of("\n".join(lines))
    assert (kit(unit), codes(unit)) == (kits, [])


@given(pages(), st.data())
def test_a_dropped_or_garbled_line_never_changes_a_card_in_silence(page, data):
    lines, _ = page
    before = unit_of("\n".join(lines)).groups
    at = data.draw(st.integers(1, len(lines) - 1))
    words = lines[at].split()
    # A row may have any name, and a page without its wargear is still a whole page.
    word = data.draw(st.integers(at in (2, 3), len(words) - 1))
    garbled = " ".join([*words[:word], "qzx", *words[word + 1 :]])
    dropped = at in (1, 4) and data.draw(st.booleans())
    reading = read("\n".join([*lines[:at], *([] if dropped else [garbled]), *lines[at + 1 :]]))
    assert codes(reading) or [each.groups for each in reading.forces[0].units] == [before]
