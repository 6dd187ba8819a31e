"""Convert to a folder, with one file for each input, on every core."""

import gc
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from converter import Layout
from converter.api.reading import expand
from converter.cli.options import Loader
from converter.cli.progress import progress_bar
from converter.cli.report import diagnose, report, say, tally
from converter.cli.saving import Saved, save
from converter.common.diagnostics import Diagnostic, Severity, Span
from converter.common.files import is_among, is_unedited_output, safe_name
from converter.common.names import counted
from converter.common.workers import in_parallel

# In a folder of codexes, a game system or a library with no units is no failure.
_NOTHING_TO_PRINT = ("no-units", "unknown-unit")


class Outcome(NamedTuple):
    name: str
    saved: Saved | None
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True)
class Batch:
    folder: Path
    format: str
    loader: Loader
    layout: Layout
    units: tuple[str, ...]

    def run(self, inputs: Sequence[str], verbose: bool) -> list[Diagnostic]:
        names, found = expand(inputs)
        names = self._without_earlier_output(list(dict.fromkeys(names)), inputs)
        jobs = list(zip(names, self._paths(names), strict=True))
        outcomes: list[Outcome] = []
        # Only this process can read standard input.
        results = in_parallel(self._convert, jobs, workers=1 if "-" in names else None)
        with progress_bar("Converting") as progress, closing(results):
            progress(0, len(jobs))
            for outcome in results:
                outcomes.append(outcome)
                progress(len(outcomes), len(jobs))
        if any(outcome.saved for outcome in outcomes):
            outcomes = [_excused(outcome) for outcome in outcomes]
        report(found.diagnostics, verbose)
        _summarise(outcomes, verbose)
        return [*found.diagnostics, *(each for o in outcomes for each in o.diagnostics)]

    def _without_earlier_output(self, names: list[str], inputs: Sequence[str]) -> list[str]:
        """Leave out what an earlier run wrote in an input folder, unless it is named."""
        if is_among(self.folder, inputs):
            alike = (Path(name) for name in names if name.endswith(f".{self.format}"))
            earlier = {str(path) for path in alike if is_unedited_output(path)}
            if len(earlier) == len(names):
                return names
        else:
            folder = self.folder.resolve()
            earlier = {name for name in names if Path(name).resolve().is_relative_to(folder)}
        return [name for name in names if name in inputs or name not in earlier]

    def _paths(self, names: Sequence[str]) -> Iterator[Path]:
        """Give each input its own output, even where the disk ignores letter case."""
        stems = [safe_name(Path(name).stem) for name in names]
        shared = Counter(stem.casefold() for stem in stems)
        taken = set()
        for name, stem in zip(names, stems, strict=True):
            if shared[stem.casefold()] > 1:
                stem = safe_name(f"{stem} ({Path(name).resolve().parent.name})")
            path, number = self.folder / f"{stem}.{self.format}", 1
            while path.name.casefold() in taken or is_among(path, names):
                number += 1
                path = self.folder / f"{stem} {number}.{self.format}"
            taken.add(path.name.casefold())
            yield path

    def _convert(self, job: tuple[str, Path]) -> Outcome:
        name, path = job
        diagnostics: tuple[Diagnostic, ...] = ()
        # The last catalogue's entries refer to each other, and would stay for many more jobs.
        gc.collect()
        try:
            conversion = self.loader.load(name, units=self.units)
            diagnostics = conversion.diagnostics
            if conversion.is_empty:
                return Outcome(name, None, diagnostics)
            saved = save(conversion, path, self.format, self.layout)
        except Exception as failure:  # One bad file does not stop the rest.
            return Outcome(name, None, diagnostics + diagnose(failure, Span(file=name)))
        return Outcome(name, saved, diagnostics + saved.diagnostics)


def _excused(outcome: Outcome) -> Outcome:
    diagnostics = tuple(
        each.but(severity=Severity.NOTE)
        if each.code in _NOTHING_TO_PRINT and not each.unit and not (each.span and each.span.line)
        else each
        for each in outcome.diagnostics
    )
    return outcome if outcome.saved else outcome._replace(diagnostics=diagnostics)


def _summarise(outcomes: Sequence[Outcome], verbose: bool) -> None:
    for outcome in outcomes:
        # Warnings from many files would bury the summary; it counts them.
        brief = [each for each in outcome.diagnostics if _must_be_seen(each)]
        report(outcome.diagnostics if verbose or len(outcomes) == 1 else brief, verbose)
    for outcome in outcomes:
        problems = tally([d for d in outcome.diagnostics if d.severity is not Severity.NOTE])
        line = str(outcome.saved) if outcome.saved else f"Nothing written for {outcome.name}"
        say(line + (f" ({problems})" if problems else ""))
    written = [outcome.saved for outcome in outcomes if outcome.saved]
    total = f"{len(written)} of {counted(len(outcomes), 'file')} converted"
    more = "" if verbose or len(outcomes) == 1 else "; --verbose shows the warnings"
    say(f"{total}, {counted(sum(each.cards for each in written), 'unit')}{more}")


def _must_be_seen(diagnostic: Diagnostic) -> bool:
    whole_file = diagnostic.unit is None and diagnostic.severity is Severity.WARNING
    return diagnostic.severity is Severity.ERROR or whole_file
