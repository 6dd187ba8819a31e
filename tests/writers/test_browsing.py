from converter.writers.browsing import by_role
from tests.writers.units import squad


def test_roles_come_in_codex_order_however_they_are_spelt():
    roles = [None, "Heavy Support", "Troops", "Lord of War", "HQ", "troop"]
    grouped = by_role([squad(role=role) for role in roles])
    assert list(grouped.items()) == [
        ("HQ", [4]),
        ("Troops", [2, 5]),
        ("Heavy Support", [1]),
        ("Lord of War", [3]),
        ("Other units", [0]),
    ]
