"""What was assumed or went wrong while one unit was put together."""

from dataclasses import dataclass, field

from converter.common.diagnostics import Diagnostic, Span, note, warning
from converter.common.names import capitalised
from converter.readers.battlescribe.assembly.library import Library
from converter.readers.battlescribe.assembly.profiles import Fault

HOW_TO_EDIT = "convert with -o army.40k, mend that datasheet, and convert it"
EDIT_IT = f"if that is wrong, {HOW_TO_EDIT}"


@dataclass
class Findings:
    span: Span
    library: Library
    faults: list[Fault] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _diagnostics: list[Diagnostic] = field(default_factory=list)

    def assume(self, code: str, message: str, hint: str | None = None) -> None:
        """Say it on the card. With a `hint` the dice may be wrong, so it is a warning too."""
        self.notes.append(capitalised(message))
        self._diagnostics.append((warning if hint else note)(code, message, self.span, hint))

    def warn(self, code: str, message: str, hint: str, line: int | None = None) -> None:
        span = self.span.but(line=line) if line else self.span
        self._diagnostics.append(warning(code, message, span, hint))

    def diagnostics(self, unit: str) -> tuple[Diagnostic, ...]:
        for profile, message, line in self.faults:
            self.warn("bad-cell", f"{profile}: {message}; taken as blank", EDIT_IT, line)
        distinct = {each.message: each for each in self._diagnostics}
        return tuple(each.but(unit=unit) for each in distinct.values())
