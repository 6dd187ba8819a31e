"""A small edition of community data, laid out as the 10th's is, with armies of our own."""

from tests.archives import zipped
from tests.readers.battlescribe.catalogues.builders import (
    catalogue,
    entry,
    group,
    link,
    part,
    profile,
    shared,
    unit,
    upgrade,
)

BARE = "Close combat weapon"


def stats(name, toughness=4, wounds=1, save="4+"):
    cells = {"M": '6"', "T": toughness, "SV": save, "W": wounds, "LD": "7+", "OC": 2}
    return profile(name, "Unit", {key: str(value) for key, value in cells.items()})


def shots(name, strength=4, keywords="-", inches=24):
    cells = {"Range": f'{inches}"', "A": "1", "BS": "3+", "S": str(strength), "AP": "0", "D": "1"}
    return profile(name, "Ranged Weapons", cells | {"Keywords": keywords})


def blows(name, strength=4):
    cells = {"Range": "Melee", "A": "2", "WS": "3+", "S": str(strength), "AP": "-1", "D": "1"}
    return profile(name, "Melee Weapons", cells | {"Keywords": "-"})


def ability(name, text="It does something of its own."):
    return profile(name, "Abilities", {"Description": text})


def rule(name):
    return part("rule", id=name, name=name)


def gun(name, strength=4, keywords="-", number=None, inches=24):
    return upgrade(name, shots(name, strength, keywords, inches), least=number, most=number)


def pistol(name, number=None):
    return gun(name, keywords="Pistol", number=number, inches=12)


def blade(name, number=None):
    return upgrade(name, blows(name), least=number, most=number)


def figure(name, *children, **options):
    return entry("model", name, *children, **options)


def keywords(role, *others):
    links = [part("categoryLink", name=each, targetId=each) for each in others]
    return [part("categoryLink", name=role, targetId=role, primary=True), *links]


def wardens(marshal_points=70, rifle_strength=4):
    drone = upgrade("Gun Moth", gun("Moth stinger", number=1), most=2)
    marshal = figure(
        "Ash Marshal",
        stats("Ash Marshal", wounds=4),
        keywords("Character", "Infantry"),
        ability("Steady Hand"),
        rule("Leader"),
        upgrade("Warlord", most=1),
        group(
            "Enhancements",
            group("Host Enhancements", upgrade("Ember Crown", points=15), hidden=True),
        ),
        pistol("Cinder pistol", 1),
        blade("Soot blade", 1),
        points=marshal_points,
    )
    squad = unit(
        "Warden Squad",
        stats("Warden Squad"),
        keywords("Battleline", "Infantry"),
        ability("Hold the Gate"),
        rule('Scouts 6"'),
        upgrade("Tame Raven", ability("Tame Raven"), most=1),
        figure(
            "Warden Chief",
            pistol("Cinder pistol", 1),
            blade("Soot blade", 1),
            drone,
            least=1,
            most=1,
        ),
        group(
            "Wardens",
            figure(
                "Warden",
                gun("Ash rifle", rifle_strength, number=1),
                blade("Knife", 1),
                upgrade("Banner"),
            ),
            figure("Warden w/ slag gun", gun("Slag gun", 8, number=1), blade("Knife", 1), most=2),
            figure("Warden w/ maul", pistol("Cinder pistol", 1), blade("Maul", 1), most=2),
            least=4,
            most=9,
            default="Warden",
        ),
        points=50,
    )
    hounds = unit(
        "Pyre Hounds",
        stats("Pyre Hounds", wounds=2),
        keywords("Beast"),
        figure("Pyre Hound", blade("Fangs", 1), least=3, most=6),
        points=40,
    )
    tank = figure(
        "Kiln Tank",
        stats("Kiln Tank", 10, 12, "3+"),
        keywords("Vehicle"),
        gun("Kiln cannon", 10, number=1),
        upgrade("2 slag guns", gun("Slag gun", 8, number=2), most=1),
        upgrade("Smoke, mirrors and shot", shots("Smoke, mirrors and shot"), most=1),
        points=120,
    )
    return [marshal, squad, hounds, tank]


def files(edition="10th", **changes):
    system = {"gameSystemId": f"system {edition}"}
    game = f"Warhammer 40,000 {edition} Edition"
    allies = part("catalogueLink", targetId="hirelings", importRootEntries=True)
    units = wardens(**changes)
    sellsword = figure("Sellsword", stats("Sellsword"), keywords("Character"), blade("Sabre", 1))
    drifter = figure(
        "Drifter", stats("Drifter"), keywords("Character"), gun("Long rifle", number=1)
    )
    return {
        "Game.gst": catalogue(tag="gameSystem", id=system["gameSystemId"], name=game),
        "Realm - Ash Wardens.cat": catalogue(
            [shared(each) for each in units],
            [
                link(each, name=each)
                for each in ("Ash Marshal", "Warden Squad", "Pyre Hounds", "Kiln Tank")
            ],
            allies,
            name="Realm - Ash Wardens",
            **system,
        ),
        "Hirelings.cat": catalogue(
            sellsword, id="hirelings", name="Hirelings", library=True, **system
        ),
        "Drifters.cat": catalogue(drifter, id="drifters", name="Outlands - Drifters", **system),
    }


def necrons():
    """The misread exports name these. Their values here are ours."""

    def troops(name, model, *guns):
        kinds = [figure(f"{model} w/ {e}", gun(e, number=1), blade(BARE, 1)) for e in guns]
        return unit(name, stats(name), group("Models", *kinds, least=5, most=20))

    warden = figure(
        "Royal Warden", stats("Royal Warden", wounds=4), keywords("Character"),
        gun("Relic gauss blaster", number=1), blade(BARE, 1),
    )  # fmt: skip
    units = [
        warden,
        troops("Necron Warriors", "Warrior", "Gauss flayer", "Gauss reaper"),
        troops("Immortals", "Immortal", "Gauss blaster", "Tesla carbine"),
    ]
    data = catalogue(units, id="necrons", name="Xenos - Necrons", gameSystemId="system 10th")
    return {"Game.gst": files()["Game.gst"], "Necrons.cat": data}


def archive(contents):
    """It has one top folder and some paperwork, as a repository's zip does."""
    return zipped(
        {f"data-main/{name}": data for name, data in (contents | {"README.md": b"Hi"}).items()}
    )


def written(folder, contents):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return folder
