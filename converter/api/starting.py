"""A first army list for any codex, tried out before it is offered."""

from pathlib import PurePath

from converter.api.converting import convert
from converter.api.reading import read_as_list
from converter.common.diagnostics import InputError, Severity, error, errors_in
from converter.readers.shelves import MemoryShelf
from converter.syntax.source import Context, Source
from converter.wh40k import Reading
from converter.writers.starters import codex_line, starter_list


def start_list(codex: Reading, reference: str) -> str:
    """`reference` is what its Codex line says. Raises `InputError` if there is no unit to list."""
    force = next((each for each in codex.forces if each.units), None)
    if force is None:
        errors = errors_in(codex.diagnostics)
        span = codex.forces[0].span if codex.forces else None
        raise InputError(*errors or [error("no-units", "there is no unit here to list", span)])
    shelf = MemoryShelf({PurePath(reference).name: b""})
    context = Context(shelf, lambda _: codex.but(diagnostics=()))

    def faults(line: str) -> int | None:
        trial = Source("trial.army", f"{codex_line(reference)}\n{line}\n".encode(errors="replace"))
        try:
            diagnostics = convert(read_as_list(trial, context)).diagnostics
        except InputError:
            return None
        if errors_in(diagnostics):
            return None
        # A unit on its own is no platoon, so what is said of the force does not count against it.
        return sum(each.severity is Severity.WARNING for each in diagnostics if each.unit)

    return starter_list(force, reference, faults)
