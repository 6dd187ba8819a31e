"""How later editions are restated: the `[editions]` table of a rules file."""

from converter.common.frozen import Frozen


class EditionRules(Frozen):
    pass
