from tests.readers.battlescribe.catalogues.builders import Shelf, figures, read_file

SYSTEM = b"""<gameSystem id="system" name="Warhammer 40,000 6th Edition"><forceTypes><forceType>
  <categories><category id="t" name="Troops"/></categories></forceType></forceTypes></gameSystem>"""


def line(name, cells, modifiers=""):
    pairs = (each.split("=") for each in cells.split())
    values = "".join(
        f'<characteristic characteristicId="{k}" name="{k}" value="{v}"/>' for k, v in pairs
    )
    return f"""<profile id="{name}" name="{name}"><characteristics>{values}</characteristics>
      <modifiers>{modifiers}</modifiers></profile>"""


TOUGHER = """<modifier type="increment" field="T" value="1" repeat="false"><conditions>
  <condition parentId="squad" childId="warden" field="selections" type="at least" value="8.0"/>
</conditions></modifier>"""
CODEX = f"""<catalogue id="c" gameSystemId="system" battleScribeVersion="1.14b" name="Ash Wardens">
<entries><entry id="squad" name="Squad" type="unit" categoryId="t" points="5.0" maxSelections="-1">
  <entries>
    <entry id="herder" name="Herder" type="model" minSelections="0" maxSelections="-1">
      <modifiers><modifier type="increment" field="minSelections" value="1.0" repeat="true"
        numRepeats="1" incrementParentId="squad" incrementChildId="warden"
        incrementField="selections" incrementValue="4.0"/></modifiers>
      <profiles>{line("Herder", "WS=4 BS=3 S=3 T=3 W=1 I=2 A=1 Ld=8 Save=4+")}</profiles>
    </entry>
    <entry id="relic" name="Relic" type="upgrade" points="50" minSelections="1" maxSelections="1">
      <modifiers><modifier type="hide"/></modifiers>
    </entry>
  </entries>
  <entryGroups><entryGroup id="g" name="Mob" defaultEntryId="warden" minSelections="8">
    <entries><entry id="warden" name="Warden" type="model" points="10.0" maxSelections="-1">
      <profiles>{line("Warden", "WS=4 BS=3 S=3 T=3 W=1 I=2 A=1 Ld=8 Save=4+", TOUGHER)}</profiles>
      <links><link id="l" targetId="rifle" linkType="entry"/></links>
    </entry></entries>
  </entryGroup></entryGroups>
</entry></entries>
<sharedEntries><entry id="rifle" name="Ash rifle" type="upgrade" minSelections="1">
  <links><link id="m" targetId="Ash rifle" linkType="profile"/></links>
</entry></sharedEntries>
<sharedProfiles>{line("Ash rifle", "Range=24 Strength=4 AP=6 Type=Assault")}</sharedProfiles>
</catalogue>"""


def test_format_one_reads_like_format_two():
    (force,) = read_file(CODEX.encode(), Shelf({"a.gst": SYSTEM})).forces
    (card,) = force.units
    assert figures(card) == [(2, "Herder", []), (8, "Warden", ["Ash rifle"])]
    assert (card.role, card.points, force.edition) == ("Troops", 85, "6")
    assert [each.profile.toughness.value for each in card.groups] == [3, 4]


def test_a_standard_role_is_known_without_the_game_system():
    elites = b"Elites###DATA###".hex()
    codex = CODEX.replace('categoryId="t"', f'categoryId="{elites}"')
    assert read_file(codex.encode()).forces[0].units[0].role == "Elites"
