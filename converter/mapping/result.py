"""The result of a conversion: what every writer takes."""

from converter import wh40k
from converter.common.diagnostics import Diagnostic
from converter.common.frozen import Frozen
from converter.rules.ruleset import RuleSet
from converter.stargrunt import Force


class Conversion(Frozen):
    forces: tuple[Force, ...]
    diagnostics: tuple[Diagnostic, ...]
    """Every problem, the units' own included."""
    rules: RuleSet
    reading: wh40k.Reading
    """The 40K forces as they were read, in the same order as `forces`."""

    @property
    def is_empty(self) -> bool:
        return not any(force.units or force.armoury for force in self.forces)
