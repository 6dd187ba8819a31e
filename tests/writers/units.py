"""Stargrunt units written out in full, so that the writers' tests need no reader or mapping."""

from converter import wh40k
from converter.common.diagnostics import error
from converter.mapping.result import Conversion
from converter.rules.ruleset import RuleSet
from converter.stargrunt import (
    ArmourClass,
    Die,
    Equipment,
    Figure,
    Force,
    Formation,
    Impact,
    Melee,
    Origin,
    Rule,
    SpecialMelee,
    Strike,
    Unit,
    Vehicle,
    Weapon,
    Working,
)

D4, D6, D8, D10, D12 = Die
RAPID_FIRE = Rule(name="Rapid Fire", text="Both actions on one shot: its die is a step up.")
BOLTGUN = Weapon(
    name="Boltgun",
    category="small-arm",
    count=8,
    firing=8,
    firepower=2,
    impact=D8,
    light=True,
    rules=(RAPID_FIRE,),
)
PLASMA_GUN = Weapon(
    name="Plasma gun",
    category="support",
    firing=1,
    firepower_die=D6,
    impact=D10,
    impact_vs_armour=Impact(D12),
)
KRAK = Weapon(
    name="Missile launcher",
    mode="krak",
    category="heavy",
    firing=1,
    weapon_class=2,
    firepower_die=D10,
    impact=D6,
    impact_vs_armour=Impact(D12),
)
FRAG = KRAK.but(mode="frag", weapon_class=1, firepower_die=D12, impact_vs_armour=Impact(D8))
CANNON = KRAK.but(name="Siege cannon", mode="", weapon_class=3, impact_vs_armour=Impact(D12, 2))


def overridden(key):
    return (Working(key=key, steps="set", value="", origins=(Origin.OVERRIDE,)),)


def squad(**changes):
    marine = Figure(name="Marine", count=7, armour=D10, power_armour="light", fires="Boltgun")
    unit = Unit(
        name="Tactical Squad",
        kind="squad",
        role="Troops",
        points=190,
        quality="elite",
        leadership=2,
        armour=D10,
        power_armour="light",
        roster=(
            marine.but(name="Sergeant", count=1, leader=True),
            marine,
            marine.but(count=1, fires="Plasma gun"),
            marine.but(count=1, fires="Missile launcher"),
        ),
        firepower=16,
        firepower_die=D12,
        far_firepower=16,
        far_firepower_die=D12,
        impact=D8,
        far_impact=D8,
        weapons=(BOLTGUN, PLASMA_GUN, FRAG, KRAK),
        equipment=(Equipment(name="Frag grenades", count=10),),
        melee=Melee(
            quality=D12,
            value=9,
            dice=(D10,),
            damage=D8,
            specials=(SpecialMelee(name="Sergeant", die=D8, damage=D12),),
            against_vehicles=(Strike(name="Krak grenades", count=9, impact=Impact(D10)),),
        ),
        rules=(Rule(name="Stubborn", text="High motivation."),),
    )
    return unit.but(**changes)


def mob(figures=30):
    boy = Figure(name="Boy", count=figures - 1, armour=D4, fires="Boltgun")
    return squad(
        name="Boyz",
        armour=D4,
        power_armour=None,
        roster=(boy.but(name="Nob", count=1, wounds=2, armour=D8, leader=True), boy),
        weapons=(BOLTGUN.but(count=figures, firing=figures),),
        firepower=2 * figures,
        far_firepower=2 * figures,
    )


def tank(guns=1, **changes):
    unit = Unit(
        name="Battle Tank",
        kind="vehicle",
        role="Heavy Support",
        points=150,
        quality="regular",
        leadership=2,
        armour=D6,
        move=12,
        move_die=D12,
        vehicle=Vehicle(
            size=3,
            armour_class=ArmourClass(front=3, side=2, rear=1),
            mobility="tracked",
            driver=True,
            gunners=guns,
            capacity=12,
        ),
        weapons=tuple(CANNON.but(name=f"Cannon mark {number}") for number in range(guns)),
    )
    return unit.but(**changes)


def wordy(rules=40):
    text = "It does something that takes a whole line of a card to say, and then {} words more."
    own = (Rule(name=f"Rule{n}x", text=text.format(n)) for n in range(rules))
    return squad(name="Wordy", rules=tuple(own))


def awkward():
    """Each is hard to fit, or to keep as text, in its own way."""
    long = "Most Venerable and Ancient Brotherhood of the Everlasting Flame " * 3 + "Lastword"
    cyrillic = "Штурмовое отделение Железных Шершней имени Щербакова"
    return (
        mob(30),
        mob(500),
        tank(10),
        wordy(),
        squad(name=long, callsign="Ærøskøbing Señor Čapek"),
        squad(name=cyrillic, weapons=(BOLTGUN, PLASMA_GUN.but(name=cyrillic.upper()))),
        squad(name="W" * 200, weapons=(BOLTGUN, KRAK.but(name="M" * 1500)), notes=("ж" * 900,)),
        squad(
            name="<b>{{7*7}}</b> [red]",
            working=overridden("quality"),
            approximate=True,
            equipment=(Equipment(name="Zap gun", unknown=True),),
            diagnostics=(error("no-crew", "the heavy weapon has no crew"),),
            notes=("the size was assumed",),
        ),
    )


def army(**changes):
    units = (
        squad(id="A0", name="Command Squad", callsign="Lantern"),
        squad(id="A1", rides_in="A2"),
        tank(id="A2"),
        squad(id="H1", name="Champion"),
    )
    platoon = Formation(level="platoon", name="First Platoon", commander="A0", units=("A1", "A2"))
    return Force(name="Patrol", kind="army", units=units, formations=(platoon,)).but(**changes)


def codex(*units, **changes):
    return Force(name="Sample", units=units).but(**changes)


def conversion(*forces, diagnostics=(), rules=None):
    own = tuple(each for force in forces for unit in force.units for each in unit.diagnostics)
    return Conversion(
        forces=forces,
        diagnostics=(*diagnostics, *own),
        rules=rules or RuleSet(),
        reading=wh40k.Reading(),
    )
