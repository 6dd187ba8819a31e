"""Write what is read from each input as text, so that `diff -r` shows what a change did.

    python tests/snapshot.py before/ datasheets/ tests/cases/ "$SG40K_CORPUS"

A snapshot of the corpus holds the community's data, so keep it out of the repository.
"""

import sys
from pathlib import Path

from pydantic import BaseModel

import converter

_PLACES = {"span", "files"}


def brief(value):
    """Give a model's fields on one line, without those that have their default."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(brief, value))}]"
    if not isinstance(value, BaseModel):
        return str(value)
    if isinstance(getattr(value, "text", None), str):
        return value.text
    return f"({' '.join(f'{name}={brief(each)}' for name, each in _stated(value))})"


def _stated(model):
    fields = type(model).model_fields
    return [(k, each) for k, each in model if k not in _PLACES and each != fields[k].default]


def _problems(diagnostics, indent):
    found = (
        f"{indent}{each.severity} {each.code} line {each.span and each.span.line}: {each.message}"
        for each in diagnostics
    )
    return sorted(found)


def describe(reading):
    """Give a reading's forces, units, groups and problems, each on a line."""
    lines, weapons = _problems(reading.diagnostics, ""), set()
    for force in reading.forces:
        lines.append(f"force {brief(force.but(units=(), armoury=(), skipped=()))}")
        lines += [f"  skipped {each.name}: {each.reason}" for each in force.skipped]
        weapons.update(force.armoury)
        for unit in force.units:
            lines.append(f"  unit {brief(unit.but(groups=(), options=(), diagnostics=()))}")
            for group in unit.groups:
                held = ", ".join(f"{each.name} x{each.count}" for each in group.wargear)
                lines.append(f"    {group.count} with {held}: {brief(group.profile)}")
            for option in unit.options:
                offered = tuple(f"{each.name} x{each.count}" for each in option.gear)
                lines.append(f"    option {brief(option.but(gear=offered))}")
            lines += _problems(unit.diagnostics, "    ")
            weapons.update(each.but(count=1) for each in unit.held_or_offered)
    return "\n".join([*lines, *sorted(f"gear {brief(each)}" for each in weapons), ""])


def main(out, *folders):
    for folder in map(Path, folders):
        for path in sorted(each for each in folder.rglob("*") if each.is_file()):
            target = Path(out, folder.name, f"{path.relative_to(folder)}.txt")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(describe(converter.read(path)), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
