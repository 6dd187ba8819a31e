import os
from pathlib import Path

import pytest

import converter
from tests.corpus import report
from tests.corpus.source_counts import catalogue_holdings
from tests.readers.battlescribe.catalogues.builders import (
    catalogue,
    gun,
    model,
    shared,
    squad,
    unit,
)

CORPUS = Path(os.environ.get("SG40K_CORPUS", "no corpus"))
FILES = report.catalogue_files(CORPUS) + report.pasted_files(CORPUS)


@pytest.mark.parametrize(
    "path", FILES or [None], ids=lambda path: path and f"{path.parent.name}/{path.name}"
)
def test_each_file_meets_the_thresholds(corpus, path):
    result = report.measure_file(corpus, path)
    assert result.card_share >= report.LEAST_CARDS, result.without_card
    assert result.weapon_share >= report.LEAST_WEAPONS, result.lost_weapons
    assert result.unaccounted == []


def test_every_roster_has_a_head_count_and_meets_it(corpus):
    assert (report.wrong_rosters(corpus), report.unlisted_rosters(corpus)) == ([], [])


def test_the_report_notices_what_is_lost(tmp_path):
    kept = [squad(), unit("Platoon", squad("Line Squad", least=2))]
    path = tmp_path / "wardens.cat"
    path.write_bytes(catalogue(kept, model("Marshal"), shared(gun("Cinder gun"))))
    conversion = converter.convert(converter.read_bytes(catalogue(kept)))
    result = report.measure(path.name, catalogue_holdings(path, tmp_path), conversion)
    assert (result.with_card, result.divided) == (["Warden Squad"], ["Platoon"])
    assert (result.unaccounted, result.lost_weapons) == (["Marshal"], ["Cinder gun"])
    assert (result.card_share, result.weapon_share) == (pytest.approx(2 / 3), 0.5)
