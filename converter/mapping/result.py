"""Every writer takes the result of a conversion, which this module defines."""

from converter import wh40k
from converter.common.diagnostics import Diagnostic
from converter.common.frozen import Frozen
from converter.rules.ruleset import RuleSet
from converter.stargrunt import Force


class Conversion(Frozen):
    forces: tuple[Force, ...]
    diagnostics: tuple[Diagnostic, ...]
    """These include the units' own problems."""
    rules: RuleSet
    """The first force plays by these, and so does any that `force_rules` leaves out."""
    reading: wh40k.Reading
    """This has the 40K forces as they were read, in the same order as `forces`."""
    force_rules: tuple[RuleSet, ...] = ()
    """Each list may state its own rules. These are in the same order as `forces`."""

    def rules_of(self, force: Force) -> RuleSet:
        pairs = zip(self.forces, self.force_rules, strict=False)
        return next((rules for each, rules in pairs if each is force), self.rules)

    @property
    def is_empty(self) -> bool:
        return not any(force.units or force.armoury for force in self.forces)
