"""A draft is a unit on its way from an entry to the 40K model. Each pass adds to it."""

from dataclasses import dataclass, field

from converter.common.names import did_you_mean
from converter.resolve.findings import Findings
from converter.resolve.loadout import Loadout, Rank
from converter.syntax.armoury import Armoury
from converter.syntax.tree import Entry, Member, StatLine
from converter.wh40k import Option, Profile, SizeLimit


@dataclass(slots=True)
class Draft(Findings):
    entry: Entry
    armoury: Armoury
    is_pasted: bool = False
    joined: list[StatLine] = field(default_factory=list)
    """These stood below the unit on a pasted page, each in a block of its own."""
    rows: dict[str, Profile] = field(default_factory=dict)
    """These are its stat lines, by their labels."""
    loadout: Loadout = field(default_factory=lambda: Loadout(()))
    members: list[tuple[Member, Rank]] = field(default_factory=list)
    """Each part of the composition stands with the models that it brought."""
    sizes: list[SizeLimit] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.entry.name or next(iter(self.rows), "Unnamed unit")

    def row_hint(self, name: str) -> str:
        rows = list(self.rows)[:20]
        last_words = [row.rpartition(" ")[2] for row in rows]
        return did_you_mean(name, [*last_words, *rows]) or f"its rows are: {', '.join(rows)}"
