"""Make a first army list for any codex, and try it out before it is offered."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from converter.api.converting import convert
from converter.api.reading import read, read_as_list
from converter.common.diagnostics import InputError, Severity, error, errors_in
from converter.common.names import did_you_mean
from converter.readers.bundled import bundled_files, bundled_path
from converter.readers.shelves import MemoryShelf
from converter.syntax.source import Context, Source
from converter.wh40k import Reading
from converter.writers.starters import codex_line, starter_list


def start_list(codex: Reading, reference: str) -> str:
    """Write a list whose Codex line says `reference`. Raise `InputError` if it has no unit."""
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


def start_bundled(name: str, other_words: Iterable[str] = ()) -> str:
    """Give a bundled army's own text, or a first list for a bundled codex.

    The name may be a slip for one of `other_words`, which the error then suggests.
    """
    path = bundled_path(name) if Path(name).name == name else None
    if path is None:
        hint = (
            did_you_mean(name, [*bundled_files(), *other_words]) or "sg40k list shows the codexes"
        )
        raise InputError(
            error("not-found", f"no file or bundled codex is called {name}", hint=hint)
        )
    if path.suffix == ".army":
        return path.read_text(encoding="utf-8")
    reading = read(path)
    return start_list(reading, reading.forces[0].name)
