"""Find the rules in force: those that a list states, and those that are laid over them."""

import os
from collections.abc import Sequence
from pathlib import Path

from converter.common.diagnostics import Diagnostic, InputError, warning
from converter.common.limits import COPIES
from converter.common.names import name_key
from converter.readers.disk import is_file, load_file
from converter.rules.loading import build_rules, named_file
from converter.rules.ruleset import RuleSet, RulesFile
from converter.wh40k import Force, Reading, StatedRules


def load_rules(*names_or_files: str | os.PathLike[str]) -> RuleSet:
    """Give the default rules, with each named rule set or TOML file laid over them in turn.

    Raises `InputError` for an unknown name, or a file with a wrong key or value.
    """
    names = [os.fspath(name) for name in names_or_files if name != "default"]
    return build_rules(map(_rules_file, names))


def check_rules(name: str, text: str) -> None:
    """Raise `InputError` if the text of a rules file has a fault."""
    build_rules([RulesFile(name, text)])


def _rules_file(name: str) -> RulesFile:
    if not is_file(Path(name)):
        return named_file(name)
    from converter.syntax.source import decode

    return RulesFile(name, decode(load_file(Path(name))))


def rules_for(force: Force, over: RuleSet) -> tuple[RuleSet, list[Diagnostic]]:
    """Lay `over` on the force's own rules. Any that are faulty are reported and left out.

    A list's rules are never looked for on the disk, since the list may be a stranger's.
    """
    if not force.rules:
        return over, []
    COPIES.check(len(force.rules), force.span)
    files: list[RulesFile] = []
    problems: list[Diagnostic] = []
    for stated in force.rules:
        try:
            if name_key(stated.name) != "default":
                file = _stated_file(stated)
                build_rules([*files, file])
                files.append(file)
        except InputError as failure:
            problems += [_in_the_list(each, stated) for each in failure.diagnostics]
    # Later ones win, so only the last mention of each counts.
    last = {(file.text, file.is_bundled): file for file in reversed([*files, *over.files])}
    return build_rules(reversed(last.values())), problems


def _stated_file(stated: StatedRules) -> RulesFile:
    if stated.text is None:
        return named_file(stated.name, stated.span)
    return RulesFile(stated.name, stated.text)


def _in_the_list(problem: Diagnostic, stated: StatedRules) -> Diagnostic:
    """Move a fault of house rules from its line in them to its line in the list."""
    if stated.text is None:
        is_file_name = stated.name.lower().endswith(".toml")
        hint = "put the file's text between the lines 'House rules:' and 'End of house rules'"
        message = f"no rule set is called {stated.name}"
        return problem.but(message=message, hint=hint if is_file_name else problem.hint)
    if not problem.span or not stated.span:
        return problem
    line = (stated.span.line or 0) + (problem.span.line or 0)
    return problem.but(span=problem.span.but(file=stated.span.file, line=line))


def for_one_game(readings: Sequence[Reading]) -> list[Reading]:
    """Give every force the rules that any of them states, since a game has one set for all."""
    shared = tuple(rules for each in readings for force in each.forces for rules in force.rules)

    def agreed(reading: Reading) -> Reading:
        problems = list(reading.diagnostics)
        for force in reading.forces:
            own = set(map(_identity, force.rules))
            if names := dict.fromkeys(e.name for e in shared if _identity(e) not in own):
                message = f"{force.name} plays by the other side's rules too: {', '.join(names)}"
                hint = "give both lists the same rules, so that their cards match this game"
                problems.append(warning("shared-rules", message, force.span, hint))
        forces = tuple(force.but(rules=shared) for force in reading.forces)
        return reading.but(forces=forces, diagnostics=tuple(problems))

    return [agreed(each) for each in readings]


def _identity(stated: StatedRules) -> tuple[str, str | None]:
    return name_key(stated.name), stated.text
