"""A unit while its entry is being read."""

from dataclasses import dataclass, field

from converter.common.diagnostics import Diagnostic, Span, warning
from converter.common.names import capitalised, did_you_mean
from converter.resolve.loadout import Outfit
from converter.syntax.armoury import Armoury
from converter.wh40k import Option, Profile, SizeLimit


@dataclass(slots=True)
class Draft:
    name: str
    span: Span
    armoury: Armoury
    rows: dict[str, Profile] = field(default_factory=dict)
    """Stat lines by their labels."""
    outfit: Outfit = field(default_factory=lambda: Outfit(()))
    sizes: list[SizeLimit] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def assume(self, code: str, assumption: str, span: Span, hint: str) -> None:
        """Say on the card, and in a warning, what was taken for granted."""
        self.notes.append(capitalised(assumption))
        self.diagnostics.append(warning(code, assumption, span, hint))

    def row_hint(self, name: str) -> str:
        rows = list(self.rows)[:20]
        last_words = [row.rpartition(" ")[2] for row in rows]
        return did_you_mean(name, [*last_words, *rows]) or f"its rows are: {', '.join(rows)}"
