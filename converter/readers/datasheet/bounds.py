"""The two languages' own limits, beside those in `common.limits`."""

from converter.common.limits import Limit

TEXT_SIZE = Limit("characters in a datasheet or army list", 3_000_000)
ENTRY_LINES = Limit("lines in a unit's entry", 3_000)
WARGEAR = Limit("pieces of wargear in one list", 500)
OPTIONS = Limit("options of a unit", 5_000)
LISTED_UNITS = Limit("units in an army list", 2_000)
LISTED_FIGURES = Limit("figures in an army list", 20_000)
CHOICES = Limit("choices on a line", 100)
