from tests.corpus.calibration import MEASURES, agreement, pairs


def test_later_editions_agree_with_the_old_within_one_step(corpus):
    found = pairs(corpus)
    near = {measure: share for measure, (_, _, share) in agreement(found).items()}
    assert all(near[measure] >= 0.9 for measure in MEASURES), near
    rank_and_file = [each for each in found if each.name in ("Necron Warriors", "Infantry Squad")]
    assert {each.edition for each in rank_and_file} >= {"8", "9", "10", "11"}
    assert [each for each in rank_and_file if each.steps > 1] == []
