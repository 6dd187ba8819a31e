from tests.mapping.sheets import conversion, sheet


def army(*units):
    return conversion("Army: Test\n\n" + "\n".join(units)).forces[0]


def called(name, *lines, **stats):
    return sheet(*lines, **stats).replace("Squad", name, 1)


def test_a_small_army_is_one_platoon_under_its_command_squad():
    force = army(called("Riflemen"), called("Command Section"), called("Scouts"))
    (platoon,) = force.formations
    assert [unit.id for unit in force.units] == ["A2", "A1", "A3"]
    assert (platoon.level, platoon.commander, platoon.units) == ("platoon", "A1", ("A2", "A3"))


def test_with_no_command_unit_the_best_led_squad_leads_and_a_hero_stays_outside():
    force = army(called("Champion", "Role: HQ", size=1), called("Levy"), called("Guard", Ld=9))
    assert [unit.id for unit in force.units] == ["H1", "A2", "A1"]
    assert force.formations[0].commander == "A1"


def test_a_big_army_is_a_company_of_even_platoons():
    force = army(called("Staff", "Role: HQ"), *[called("Riflemen")] * 8)
    (company,) = force.formations
    assert (company.level, company.commander) == ("company", "HQ1")
    assert [1 + len(platoon.units) for platoon in company.formations] == [4, 4]
    assert len({unit.id for unit in force.units}) == 9


def test_the_lists_own_platoons_are_followed():
    force = army(
        "Platoon: Red",
        called("Riflemen"),
        called("Veterans", "Commander: yes"),
        "Platoon: Blue",
        called("Levy"),
    )
    assert [(p.name, p.commander, p.units) for p in force.formations] == [
        ("Red", "A1", ("A2",)),
        ("Blue", None, ("B1",)),
    ]


def test_a_codex_has_no_chain_of_command():
    (force,) = conversion(sheet()).forces
    assert (force.formations, force.units[0].id) == ((), "")
