import pytest

from converter.syntax.weapon_types import parse_types


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Heavy 2, Blast, Poisoned (4+)", "Heavy 2, Blast, Poisoned (4+)"),
        ("rapid-fire", "Rapid Fire"),
        ("Heavy3", "Heavy 3"),
        ("Ordinance 1, Large Blast", "Ordnance 1, Large Blast"),
        ("Ordnance 1/Blast", "Ordnance 1, Large Blast"),
        ("Ordnance Barrage D3", "Ordnance D3, Barrage"),
        ("Heavy 1/Blast", "Heavy 1, Blast"),
        ("Heavy 2/AA", "Heavy 2, AA"),
        ("Heavy 2 Blast Gets Hot!", "Heavy 2, Blast, Gets Hot!"),
        ("Twin-linked Assault 2", "Assault 2, Twin-linked"),
        ("Heavy 1 (Blast, Pinning)", "Heavy 1, Blast, Pinning"),
        ('Heavy 1, 5" Blast', "Heavy 1, Large Blast"),
        ('Assault 1, Blast (3")', "Assault 1, Blast"),
        ("Assault X", "Assault X"),
        ("Heavy *", "Heavy X"),
        ("Pistol, Assault Grenades", "Pistol, Assault Grenades"),
        ("Pesada 3, Envenenada (2+), Acoplada", "Heavy 3, Poisoned (2+), Twin-linked"),
        ("Melee, Unwieldy", "Melee, Unwieldy"),
        ("Heavy 1, Blast (this weapon cannot be fired on a Tuesday)", "Heavy 1, Blast, See codex"),
        ("Heavy 1, Slag (", "Heavy 1, Slag ()"),
        ("n/a", "-"),
    ],
)
def test_a_type_comes_out_in_the_usual_words(text, written):
    (kind,) = parse_types(text)
    assert kind.text == written
    assert parse_types(kind.text) == (kind,)


@pytest.mark.parametrize(
    ("text", "name", "shots"),
    [("Salvo 2/4", "Salvo", 2), ("Heavy D6", "Heavy", 3), ("Assault 2D6+1", "Assault", 8)],
)
def test_shots_are_the_first_number_or_the_mean(text, name, shots):
    (kind,) = parse_types(text)
    assert (kind.name, kind.shots.value, kind.rules) == (name, shots, ())


def test_alternatives_share_their_rules():
    types = parse_types("Assault 2 or Heavy 3*, Pinning")
    assert [each.text for each in types] == ["Assault 2, Pinning", "Heavy 3, Pinning"]
