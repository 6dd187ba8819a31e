"""Compare 40K with its conversion, in fire and in close combat."""

from typing import NamedTuple

from converter.analysis.fidelity.combat_40k import DRIFT_ALLOWED, FIGURES_UNDER
from converter.analysis.fidelity.compared_units import compared_units
from converter.analysis.fidelity.outliers import Outlier, outliers
from converter.analysis.fidelity.trials import LEAST_ANTI_TANK_STRENGTH, Attacker, Trial, run_trials
from converter.common.limits import CARDS_COMPARED
from converter.common.progress import Progress
from converter.mapping.result import Conversion
from converter.mapping.weapons import TEMPLATE_INCHES

ASSUMPTIONS = (
    "Each unit fires for one turn, standing still, at a target in the open, at each range that it "
    "reaches in 40K. Grenades, psychic powers and one-shot weapons are left out.",
    "Every figure of a target counts as its commonest kind, and a wound is that share of a figure.",
    f"A blast covers {FIGURES_UNDER['blast']} figures if it scatters no more than "
    f'{DRIFT_ALLOWED["blast"]}", and a large blast {FIGURES_UNDER["large blast"]} within '
    f'{DRIFT_ALLOWED["large blast"]}". A template covers {FIGURES_UNDER["template"]}, and reaches '
    f'{TEMPLATE_INCHES}". A number rolled on dice is its mean, rounded down.',
    f"Vehicles are hit from the front, by units with a gun of S {LEAST_ANTI_TANK_STRENGTH} or "
    "more. One is stopped if it is immobilised, disabled or destroyed. Monstrous creatures and "
    "lone characters fire and fight, but are not targets, and nor are aircraft.",
    "In close combat each unit strikes at each squad for one round, at full strength. The bonus "
    "for charging is left out, as are Initiative, rerolls and a codex's own rules.",
)


class Comparison(NamedTuple):
    title: str
    measure: str
    trial: Trial
    outliers: list[Outlier]


class Fidelity(NamedTuple):
    forces: list[str]
    rules: tuple[str, ...]
    infantry: Comparison
    vehicles: Comparison
    close_combat: Comparison
    left_out: list[str]
    """These units do not attack, since they would roll more dice than the limit."""

    @property
    def comparisons(self) -> tuple[Comparison, ...]:
        return self.infantry, self.vehicles, self.close_combat


def fidelity(conversion: Conversion, progress: Progress | None = None) -> Fidelity:
    rules, units = conversion.rules, compared_units(conversion)
    CARDS_COMPARED.check(len(units))
    infantry, vehicles, melee = run_trials(units, rules.game, progress)
    return Fidelity(
        forces=[force.name for force in conversion.forces if force.units],
        rules=rules.names,
        infantry=Comparison(
            "Against infantry", "expected casualties", infantry, outliers(infantry, rules)
        ),
        vehicles=Comparison(
            "Against vehicles", "chance to stop it", vehicles, outliers(vehicles, rules)
        ),
        close_combat=Comparison(
            "In close combat", "expected casualties", melee, outliers(melee, rules)
        ),
        left_out=[each.name for each in units if not Attacker(each.card, rules.game).within_limit],
    )
