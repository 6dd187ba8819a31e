"""The whole rule set."""

from pydantic import Field

from converter.common.frozen import Frozen
from converter.rules.conversion import MeleeRules, TroopRules, VehicleRules, WeaponRules
from converter.rules.editions import EditionRules
from converter.rules.game import GameRules
from converter.rules.special import SpecialRule


class RuleSet(Frozen):
    names: tuple[str, ...] = ()
    """The named rule sets and files that were applied, in order."""
    troops: TroopRules = Field(default_factory=TroopRules.model_construct)
    weapons: WeaponRules = Field(default_factory=WeaponRules.model_construct)
    melee: MeleeRules = Field(default_factory=MeleeRules.model_construct)
    vehicles: VehicleRules = Field(default_factory=VehicleRules.model_construct)
    editions: EditionRules = Field(default_factory=EditionRules.model_construct)
    game: GameRules = Field(default_factory=GameRules.model_construct)
    special_rules: tuple[SpecialRule, ...] = ()
    """Those that rules files add or change."""
