"""Rule sets by name or from files."""

import os
from pathlib import Path

from converter.readers.disk import is_file, load_file
from converter.rules.loading import RulesFile, build_rules, named_file
from converter.rules.ruleset import RuleSet


def load_rules(*names_or_files: str | os.PathLike[str]) -> RuleSet:
    """The default rules, with each named rule set or TOML file laid over them in turn.

    Raises `InputError` for an unknown name, or a file with a wrong key or value.
    """
    names = [os.fspath(name) for name in names_or_files if name != "default"]
    return build_rules(map(_rules_file, names))


def _rules_file(name: str) -> RulesFile:
    if not is_file(Path(name)):
        return named_file(name)
    from converter.readers.decoding import decode

    return RulesFile(name, decode(load_file(Path(name))))
