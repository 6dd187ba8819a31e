"""These records say how each value was reached."""

from enum import StrEnum

from converter.common.frozen import Frozen


class Origin(StrEnum):
    ARTICLE = "article"  # the conversion article states it
    AUTHOR = "author"  # its author's force lists and house rules
    DEFAULT = "default"  # this project's choice
    RULES = "rules"  # a rule set changed it
    OVERRIDE = "override"  # the player set it


class Working(Frozen):
    """A working says how one value was reached, as in `WS 4 + BS 4 = 8: elite (article)`."""

    key: str
    """This names the field that it explains."""
    steps: str
    value: str
    origins: tuple[Origin, ...]
    lost_steps: int = 0
    """This many steps were thrown away at d12 (positive) or d4 (negative)."""

    def __str__(self) -> str:
        return f"{self.steps}: {self.value} ({', '.join(self.origins)})"


class Traced(Frozen):
    """The values of such a record keep their working."""

    working: tuple[Working, ...] = ()

    @property
    def overridden(self) -> frozenset[str]:
        """Name the fields that the player set."""
        return frozenset(each.key for each in self.working if Origin.OVERRIDE in each.origins)
