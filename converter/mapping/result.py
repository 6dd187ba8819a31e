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
    """The first force plays by these, and so does any that `force_rules` leaves out."""
    reading: wh40k.Reading
    """The 40K forces as they were read, in the same order as `forces`."""
    force_rules: tuple[RuleSet, ...] = ()
    """Each list may state its own rules. These are in the same order as `forces`."""

    def rules_of(self, force: Force) -> RuleSet:
        pairs = zip(self.forces, self.force_rules, strict=False)
        return next((rules for each, rules in pairs if each is force), self.rules)

    @property
    def is_empty(self) -> bool:
        return not any(force.units or force.armoury for force in self.forces)
