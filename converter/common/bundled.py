"""Find the grammars, datasheets and templates, whether installed or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
DATASHEETS = _ROOT / "datasheets"
TEMPLATES = _ROOT / "templates"
CODEXES = DATASHEETS / "codexes"
ARMIES = DATASHEETS / "armies"
MISSIONS = DATASHEETS / "missions"
RULE_SETS = DATASHEETS / "rules"
MADE_AHEAD = _ROOT / "made-ahead"
"""Only the static site has this folder. It holds parsers, templates and codexes, ready made."""
