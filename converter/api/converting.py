"""40K forces are converted to Stargrunt forces here, and validated."""

from collections.abc import Iterable

from converter import stargrunt, wh40k
from converter.api.rule_sets import rules_for
from converter.api.selecting import select
from converter.common.diagnostics import Diagnostic, InputError, error, errors_in
from converter.editions.restate import restate
from converter.mapping.forces import convert_force
from converter.mapping.result import Conversion
from converter.mapping.special_rules import note_on_abilities
from converter.rules.ruleset import RuleSet
from converter.validation.checks import validate


def convert(
    reading: wh40k.Reading, rules: RuleSet | None = None, *, units: str | Iterable[str] = ()
) -> Conversion:
    """Convert and validate every force that was read. Problems are in the result's `diagnostics`.

    `rules` are laid over those that a list states. `units` keeps only the cards with those
    names, callsigns or IDs, and raises `InputError` if one matches no card.
    """
    rules = rules or RuleSet()
    sources: list[wh40k.Force] = []
    forces: list[stargrunt.Force] = []
    problems = list(reading.diagnostics)
    for source in reading.forces:
        try:
            own, faults = rules_for(source, rules)
            force, found = _convert_force(source, own)
        except InputError as failure:
            problems += failure.diagnostics
        else:
            sources.append(source)
            forces.append(force)
            problems += [*faults, *found]
    wanted = [units] if isinstance(units, str) and units else list(units)
    if wanted and any(force.units for force in forces):
        sources, forces = select(sources, forces, wanted)
        kept = {unit.name for force in forces for unit in force.units}
        problems = [each for each in problems if each.unit is None or each.unit in kept]
    problems += [each for force in forces for unit in force.units for each in unit.diagnostics]
    problems += note_on_abilities(unit for force in forces for unit in force.units)
    force_rules = tuple(rules_for(source, rules)[0] for source in sources)
    # Its parts are valid, and the validator for the whole is slow to build.
    conversion = Conversion.model_construct(
        forces=tuple(forces),
        diagnostics=_in_file_order(problems),
        rules=force_rules[0] if force_rules else rules,
        force_rules=force_rules,
        reading=reading.but(forces=tuple(sources)),
    )
    return _explained(conversion)


def _convert_force(source: wh40k.Force, rules: RuleSet) -> tuple[stargrunt.Force, list[Diagnostic]]:
    restated, ambiguities = restate(source, rules.editions)
    force, problems = convert_force(restated, rules)
    force, findings = validate(force, rules.game)
    return force, [*ambiguities, *problems, *findings]


def _in_file_order(problems: list[Diagnostic]) -> tuple[Diagnostic, ...]:
    files: dict[str, int] = {}

    def place(problem: Diagnostic) -> tuple[int, int]:
        file, line = (problem.span.file, problem.span.line) if problem.span else ("", 0)
        return files.setdefault(file, len(files)), line or 0

    return tuple(sorted(dict.fromkeys(problems), key=place))


def _explained(conversion: Conversion) -> Conversion:
    """Nothing at all is an error, even where no reader said so."""
    if not conversion.is_empty or errors_in(conversion.diagnostics):
        return conversion
    span = conversion.forces[0].span if conversion.forces else None
    nothing = error("no-units", "there is no unit or weapon here to convert", span)
    return conversion.but(diagnostics=(*conversion.diagnostics, nothing))
