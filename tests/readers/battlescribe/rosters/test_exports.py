import pytest

from converter.common.diagnostics import InputError
from tests.readers.battlescribe.selections import carried, figures, read

PAGE = """<!DOCTYPE html><html><body class="battlescribe"><div class="battlescribe">
<h1>Ash Host (Warhammer 40,000 9th Edition) [5 PL, 1,095pts]</h1>
<ul><li class="force"><h2>Patrol</h2><ul><li class="category"><h3>Troops [1,095pts]</h3><ul>
<li class="rootselection"><h4>Warden Squad [5 PL, 1,095pts]</h4>
<p class="category-names"><span>Categories:</span> <span>Infantry, Faction: Ash</span></p>
<p class="rule-names"><span>Rules:</span> <span>Stubborn</span></p>
<p class="profile-names"><span>Unit:</span> <span>Warden, Warden Sergeant</span></p>
<ul>
<li><h4>4x Warden [72pts]</h4>
<p class="profile-names"><span>Weapon:</span> <span>Boltgun</span></p></li>
<li><h4>Warden Sergeant [23pts]</h4>
<p><span>Selections:</span> Combi-melta [1 PL, 5pts], 2x Sidearm</p>
<p class="profile-names"><span>Weapon:</span> <span>Boltgun, Meltagun, Sidearm</span></p></li>
</ul>
<table><tr><th>Unit<th>M<th>WS<th>BS<th>S<th>T<th>W<th>A<th>Ld<th>Save<th>Ref
<tr><td>Warden<td>6"<td>3+<td>3+<td>4<td>4<td>2<td>1<td>7<td>3+<td>
<tr><td>Warden Sergeant<td>6"<td>3+<td>3+<td>4<td>4<td>2<td>2<td>8<td>3+<td></table>
<table><tr><th>Weapon<th>Range<th>Type<th>S<th>AP<th>D<th>Abilities<th>Ref
<tr><td>Boltgun<td>24"<td>Rapid Fire 1<td>4<td>0<td>1<td>-<td>
<tr><td>Meltagun<td>12"<td>Assault 1<td>8<td>-4<td>D6<td>-<td>
<tr><td>Sidearm<td>12"<td>Pistol 1<td>4<td>0<td>1<td>-<td></table>
</li></ul></li></ul></li></ul></div></body></html>"""


def test_an_export():
    (force,) = read(PAGE).forces
    (squad,) = force.units
    assert (force.name, force.edition) == ("Ash Host", "9")
    assert (squad.role, squad.points, squad.types) == ("Troops", 1095, ("Infantry",))
    assert squad.special_rules == ("Stubborn",)
    assert figures(squad) == {"Warden": 4, "Warden Sergeant": 1}
    assert carried(squad) == {"Boltgun": 4, "Combi-melta": 1, "Sidearm": 2}


@pytest.mark.parametrize(
    ("page", "code"),
    [
        (PAGE.partition("<table>")[0], "no-stat-line"),
        ("<html><body><p>Hello</p></body></html>", "unknown-format"),
    ],
)
def test_refusals(page, code):
    with pytest.raises(InputError) as raised:
        read(page)
    assert raised.value.diagnostic.code == code
