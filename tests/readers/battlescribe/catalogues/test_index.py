import pytest

from converter.common.diagnostics import InputError
from tests.readers.battlescribe.catalogues.builders import (
    catalogue,
    figures,
    gun,
    info_link,
    link,
    model,
    names,
    only_unit,
    part,
    read,
    read_file,
    shared,
    squad,
    unit,
    upgrade,
)


def test_a_cycle_of_required_links_ends():
    force = read(
        model("Marshal", link("Maul", least=1)),
        shared(gun("Maul", link("Shield", least=1))),
        shared(gun("Shield", link("Maul", least=1))),
    )
    assert figures(force.units[0]) == [(1, "Marshal", ["Maul", "Shield"])]


def test_links_that_lead_to_themselves_are_passed_over():
    loop = shared(part("infoGroup", info_link("loop"), id="loop"))
    card = only_unit(model("Marshal", link("me", id="me", least=1), info_link("loop")), loop)
    assert figures(card) == [(1, "Marshal", [])]


def levels(count, width):
    return [
        shared(upgrade(f"L{at}", [link(f"L{at + 1}", least=1) for _ in range(width)]))
        for at in range(count)
    ]


@pytest.mark.parametrize(
    ("count", "width", "named"), [(30, 40, "reached through links"), (2000, 1, "nesting")]
)
def test_links_that_multiply_or_run_deep_are_refused_by_name(count, width, named):
    with pytest.raises(InputError, match=named):
        read(model("Marshal", link("L0", least=1)), levels(count, width))


@pytest.mark.parametrize("least", ["1e999", "99999999999999999999"])
def test_one_absurd_unit_does_not_cost_the_others(least):
    force = read(unit("Horde", model("Thrall", least=least)), squad())
    assert force.units[-1].figures == 5
    assert all(each.figures <= 500 for each in force.units)
    assert "Horde" in names(force) + [each.name for each in force.skipped]


@pytest.mark.parametrize("least", ["nan", "many", ""])
def test_a_minimum_that_is_no_number_is_left_out_with_a_warning(least):
    reading = read_file(catalogue(squad("Warden Squad", model("Thrall", least=least))))
    assert reading.forces[0].units[0].figures == 5
    assert [(each.code, "Thrall" in each.message) for each in reading.diagnostics] == [
        ("bad-number", True)
    ]
