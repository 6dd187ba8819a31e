"""A rule set holds every table and threshold."""

from typing import NamedTuple

from pydantic import Field

from converter.common.frozen import Frozen
from converter.rules.conversion import EditionRules, HullRules, MeleeRules, TroopRules, WeaponRules
from converter.rules.game import GameRules
from converter.rules.special import SpecialRule


class RulesFile(NamedTuple):
    name: str
    text: str
    is_bundled: bool = False


class RuleSet(Frozen):
    files: tuple[RulesFile, ...] = ()
    """These rule sets and files were applied, in order. They can be laid over a list's own."""
    troops: TroopRules = Field(default_factory=TroopRules.model_construct)
    weapons: WeaponRules = Field(default_factory=WeaponRules.model_construct)
    melee: MeleeRules = Field(default_factory=MeleeRules.model_construct)
    vehicles: HullRules = Field(default_factory=HullRules.model_construct)
    editions: EditionRules = Field(default_factory=EditionRules.model_construct)
    game: GameRules = Field(default_factory=GameRules.model_construct)
    special_rules: tuple[SpecialRule, ...] = ()
    """Rules files add or change these."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(file.name for file in self.files)
