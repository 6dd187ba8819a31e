import pytest

from tests.readers.pasted.pasting import WARDEN, models, only_unit

PAIRS = list(
    zip(["WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv"], [*"43341219", "4+"], strict=True)
)


@pytest.mark.parametrize(
    "form", ["{}{} ", "{}: {}, ", "{}={} / ", "{} {}\n", "{}\n{}\n", "| {} | {} |\n"]
)
def test_each_value_may_have_its_own_label(form):
    line = "".join(form.format(*pair) for pair in PAIRS)
    unit = only_unit(f"Ash Wardens (5 models)\n{line}\nWargear: boltgun")
    assert (unit.name, models(unit)) == ("Ash Wardens", [(5, "4 3 3 4 1 2 1 9 4+", ["Boltgun"])])


def test_a_unit_told_in_sentences():
    unit = only_unit(
        "Ash Wardens, 75 points. WS4, BS3, S3, T4, W1, I2, A1, Ld9, 4+ save. "
        "Six models with boltguns."
    )
    assert (unit.points, models(unit)) == (75, [(6, "4 3 3 4 1 2 1 9 4+", ["Boltgun"])])


def test_a_type_after_the_values_is_that_models_own():
    line = " ".join(map("".join, PAIRS))
    unit = only_unit(
        f"Gate Squad\nWarden {line} Infantry\nSergeant {line} Character\nComposition: 5"
    )
    assert unit.types == ()
    assert [group.profile.types for group in unit.groups] == [("Infantry",), ("Character",)]


def test_values_mentioned_in_prose_make_no_unit():
    prose = (
        "Their champion used to have WS5, S4, T5, W2 and A3, which we all thought was far too much."
    )
    assert only_unit(f"{WARDEN}Composition: 5\n\n{prose}").name == "Ash Wardens"
