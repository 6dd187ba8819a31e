from converter.readers.layouts.matching import match_row

MEANINGS = [*[None] * 20, "ws"]


def test_many_columns_of_words_are_not_tried_in_every_way():
    # There are some 8 ** 20 ways to divide these words, and none ends in a value.
    assert match_row(["word"] * 300, MEANINGS) is None


def test_the_one_way_that_fits_is_still_found():
    found = match_row([*["word"] * 160, "4"], MEANINGS)
    assert found.cells == [*[" ".join(["word"] * 8)] * 20, "4"]
