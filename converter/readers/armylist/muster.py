"""A codex's unit while a list changes it: its models, their number and its points."""

from collections import Counter
from dataclasses import dataclass, field

from converter.common.diagnostics import Diagnostic, Span, note, warning
from converter.common.limits import FIGURES
from converter.common.names import counted
from converter.resolve.loadout import Loadout, Rank
from converter.resolve.names import is_leader, rows_of
from converter.wh40k import Gear, Option, Profile, SizeLimit, Unit


@dataclass(slots=True)
class Muster:
    unit: Unit
    is_bound: bool
    """Whether a codex's limits hold for it. Those typed in the list itself may have none."""
    loadout: Loadout = field(init=False)
    rows: dict[str, Profile] = field(init=False)
    points: int | None = field(init=False)
    taken: Counter[object] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.loadout = Loadout.of(self.unit.groups)
        self.rows = rows_of(self.unit)
        self.points = self.unit.points

    def count(self, name: str) -> int:
        return sum(rank.count for rank in self.loadout.ranks if rank.profile.name == name)

    def limit(self, name: str) -> SizeLimit:
        """A row with no limit of its own is fixed at the number that the codex gives."""
        usual = sum(each.count for each in self.unit.groups if each.profile.name == name)
        fixed = SizeLimit(profile=name, least=usual, most=usual)
        return next((each for each in self.unit.sizes if each.profile == name), fixed)

    def rank_and_file(self) -> Profile:
        """The row that grows and shrinks with the unit."""

        def weight(profile: Profile) -> tuple[bool, int, bool]:
            limit = self.limit(profile.name)
            return limit.most > limit.least, limit.most, not is_leader(profile)

        return max((each.profile for each in self.unit.groups), key=weight)

    def size_range(self) -> tuple[int, int]:
        """The fewest and the most figures that the codex allows, without optional rows."""
        names = {each.profile.name: each.profile.figures for each in self.unit.groups}
        limits = [(self.limit(name), figures) for name, figures in names.items()]
        return (
            sum(limit.least * figures for limit, figures in limits),
            sum(limit.most * figures for limit, figures in limits),
        )

    def resize(self, figures: int, span: Span) -> None:
        FIGURES.check(figures, span)
        profile = self.rank_and_file()
        change, odd = divmod(figures - self.loadout.figures, profile.figures)
        if odd:
            change = figures - self.loadout.models
            message = f"took x{figures} as {counted(figures, 'team')} of two figures"
            self.diagnostics.append(warning("assumed-size", message, span, "count the figures"))
        if change > 0:
            self.add(profile, change, span)
        while change < 0:
            ranks = [each for each in self.loadout.ranks if each.count]
            rank = max(ranks, key=lambda each: (each.profile == profile, each.count))
            rank.count, change = rank.count - 1, change + 1
            self._pay_for(rank.profile, -1, span)
        least, most = self.size_range()
        if self.is_bound and not least <= self.loadout.figures <= most:
            allowed = counted(most, "figure") if least == most else f"{least} to {most} figures"
            few = 1 < figures < least / 2
            hint = (
                f"x{figures} is figures: for that many units, put {figures}x first" if few else None
            )
            self.not_allowed("size-not-allowed", f"the codex allows {allowed}", span, hint)

    def add(self, profile: Profile, count: int, span: Span) -> None:
        """More models of a row, with its standard wargear."""
        FIGURES.check(self.loadout.figures + count * profile.figures, span)
        gear = self._standard_wargear(profile)
        plain = (
            rank
            for rank in self.loadout.ranks
            if rank.profile == profile and rank.gear == gear and not rank.given
        )
        if rank := next(plain, None):
            rank.count += count
        else:
            self.loadout.ranks.append(Rank(profile, count, gear))
        self._pay_for(profile, count, span)

    def allows(self, option: Option) -> bool:
        """Whether one more model may take the option."""
        if option.most is None:
            return True
        times = self.loadout.figures // option.per if option.per else 1
        return self.taken[option.choice or option] < option.most * times

    def pay(self, option: Option) -> None:
        self.taken[option.choice or option] += 1
        if self.points is not None:
            self.points += option.points or 0

    def not_allowed(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        hint = hint or "it is used all the same, since Stargrunt does not forbid it"
        self.diagnostics.append(warning(code, message, span, hint))

    def _extra(self, profile: Profile) -> Option | None:
        extras = (each for each in self.unit.options if each.bearer == each.becomes == profile.name)
        return next(extras, None)

    def _standard_wargear(self, profile: Profile) -> list[Gear]:
        groups = [each for each in self.unit.groups if each.profile == profile]
        extra = self._extra(profile)
        if not groups and extra and extra.gear:
            return list(extra.gear)
        return list(max(groups or self.unit.groups, key=lambda each: each.count).wargear)

    def _pay_for(self, profile: Profile, count: int, span: Span) -> None:
        if self.points is None:
            return
        extra, groups = self._extra(profile), self.unit.groups
        if extra and extra.points is not None:
            self.points = max(self.points + count * extra.points, 0)
        elif len(groups) == 1 and groups[0].profile == profile and self.unit.points:
            self.points += count * (self.unit.points // groups[0].count)
        else:
            self.points = None
            message = f"the codex gives no price for a {profile.name}, so the points are left out"
            hint = "add them as a choice, such as '120 points'"
            self.diagnostics.append(note("points-unknown", message, span, hint))
