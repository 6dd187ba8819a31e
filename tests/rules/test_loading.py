import pytest

import converter
from converter.rules.loading import build_rules, named_rule_sets
from converter.rules.ruleset import RulesFile
from converter.rules.special import Glossary, SpecialRule, bundled_entries
from tests.mapping.sheets import squad, working


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "club.toml"
        path.write_text(text, encoding=encoding)
        return converter.load_rules(path)

    return load


def test_a_file_changes_one_rung_and_leaves_the_rest():
    card = squad(WS=4, BS=4, rules="[troops.quality_from]\nelite = 9")
    assert working(card, "quality") == "WS 4 + BS 4 = 8: veteran (rules)"
    assert working(card, "leadership") == "Ld 7: 2 (article)"


def test_the_last_of_very_many_included_sets_counts_too(load):
    rules = load(f"include = {['bail-out'] * 500 + ['harsh-morale']}")
    assert rules.game == converter.load_rules("bail-out", "harsh-morale").game


@pytest.mark.parametrize("format", ["1", '"1"'])
def test_the_format_may_be_stated(load, format):
    assert load(f"format = {format}\n[troops]\nmove = 8").troops.move == 8


def test_rule_sets_combine_in_order(load):
    rules = load("include = ['fire-summary']\n[troops]\nmove = 8")
    assert rules.game == converter.load_rules("fire-summary").game != converter.load_rules().game
    assert rules.troops.move == 8


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_a_word_processor(load, encoding):
    assert load("[troops]\r\nmotivation = “high”\r\n", encoding).troops.motivation == "high"


def test_every_wrong_key_and_value_is_reported_on_its_line(load):
    text = "[troops]\n# toughnes\ntoughnes = false\nfire_control = true\n"
    text += "[wepons]\n[melee]\nunarmed = -1"
    with pytest.raises(converter.InputError) as failure:
        load(text)
    assert {(each.span.line, each.code, each.hint) for each in failure.value.diagnostics} == {
        (3, "unknown-setting", "did you mean toughness?"),
        (4, "unknown-setting", "put it under [weapons]"),
        (5, "unknown-setting", "did you mean weapons?"),
        (7, "bad-setting", None),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[troops\n", "not TOML"),
        ("troops = 3", "must be a table"),
        ("format = 2", "reads format 1"),
        ("include = 3", "list of rule sets"),
        ("[troops.quality_from]\nelite = 3", "at least the one before"),
        ("[troops.armour]\nsave_3 = 'd7'", "not a Stargrunt die"),
    ],
)
def test_a_bad_file_is_refused_in_plain_words(load, text, words):
    with pytest.raises(converter.InputError, match=words):
        load(text)


def test_a_misspelt_rule_set_gets_a_suggestion():
    with pytest.raises(converter.InputError) as failure:
        converter.load_rules("harsh-moral")
    assert failure.value.diagnostic.hint == "did you mean harsh-morale?"


@pytest.mark.parametrize("name", named_rule_sets())
def test_each_named_rule_set_loads_and_changes_something(name):
    assert converter.load_rules(name).but(files=()) != converter.load_rules()


def test_a_file_can_change_a_special_rule_or_add_one():
    rules = '[special_rules]\n"Dig In" = "Starts in position."\n[special_rules.Fleet]\nmove = 10'
    card = squad("Special Rules: Fleet of Foot, Dig in", rules=rules)
    assert card.move == 10
    assert [rule.text for rule in card.rules] == ['Moves 10".', "Starts in position."]


def test_every_bundled_special_rule_is_valid_and_found_by_each_spelling():
    glossary = Glossary()
    for name, entry in bundled_entries().items():
        for spelling in (name, *SpecialRule(name=name, **entry).spellings):
            assert [rule.name for rule in glossary.find(spelling)] == [name]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("FEEL NO PAIN (5+)", ["Feel No Pain"]),
        ("Melta 2", ["Melta"]),
        ("Twin linked Blast", ["Twin-linked", "Blast"]),
        ("Blast Shield Protocol", []),
    ],
)
def test_rules_as_books_print_them(written, names):
    assert [rule.name for rule in Glossary().find(written)] == names


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("[troops]\nmove = 8\nplatoon_size =", 3, "this is not TOML"),
        ('[troops] # how they move\nleaders = "hero"  # move it\nmove = "8in"', 3, "whole number"),
        ('description = "troops move"\n[vehicles]\n[troops]\nmove = -1', 4, "it must be at least"),
        ("\ntroops = { move = true, moev = 1 }", 2, "troops.mo"),
    ],
)
def test_a_fault_is_at_its_own_line_and_in_plain_words(text, line, said):
    with pytest.raises(converter.InputError, match=said) as failure:
        build_rules([RulesFile("club.toml", text)])
    assert failure.value.diagnostic.span.line == line
