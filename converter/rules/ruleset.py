"""The whole rule set."""

from converter.common.frozen import Frozen
from converter.rules.editions import EditionRules
from converter.rules.game import GameRules


class RuleSet(Frozen):
    names: tuple[str, ...] = ()
    """The named rule sets and files that were applied, in order."""
    game: GameRules = GameRules()
    editions: EditionRules = EditionRules()
