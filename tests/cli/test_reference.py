from converter.rules.loading import named_rule_sets
from tests.cli.running import run
from tests.writers.pdfs import needs_pango, opened, text_in


@needs_pango
def test_two_pages_with_every_rule_set_on(tmp_path):
    rules = [word for name in named_rule_sets() for word in ("--rules", name)]
    assert run("reference", "-o", tmp_path / "all.pdf", "--paper", "letter", *rules).exit_code == 0
    pdf = (tmp_path / "all.pdf").read_bytes()
    assert len(opened(pdf).pages) == 2
    assert "explosion" in text_in(pdf).lower()


def test_it_follows_the_rules_in_force():
    assert "explosion" not in run("reference").stdout.lower()
    assert "explosion" in run("reference", "--rules", "industrial-accidents").stdout.lower()


def test_html_and_a_wrong_ending(tmp_path):
    assert run("reference", "-o", tmp_path / "sheet.html").exit_code == 0
    assert (tmp_path / "sheet.html").read_text(encoding="utf-8").count("<section") == 2
    assert run("reference", "-o", tmp_path / "sheet.csv").exit_code == 2
