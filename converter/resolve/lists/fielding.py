"""A codex's unit is fielded here as a list asks: at its size, with the models that it names."""

from collections import Counter

from converter.common.diagnostics import Span
from converter.common.limits import FIGURES
from converter.common.names import counted
from converter.resolve.findings import Findings
from converter.resolve.loadout import Loadout, Rank, amount
from converter.resolve.names import is_leader, rows_of
from converter.wh40k import Gear, Option, Profile, SizeLimit, Unit


class Fielded(Findings):
    """This is a codex's unit while a list changes its models, their number and its points."""

    def __init__(self, unit: Unit, *, is_bound: bool = True, is_posted: bool = False) -> None:
        super().__init__()
        self.unit, self.rows = unit, rows_of(unit)
        self.loadout, self.points = Loadout.of(unit.groups), unit.points
        self.is_bound = is_bound
        """A codex's limits hold for it. A unit that is typed in the list itself may have none."""
        self.is_posted = is_posted
        """Its line is as on a forum, so a name may mean the nearest thing that it may take."""
        self.is_vehicle = unit.groups[0].profile.is_vehicle
        rows = {each.profile.name: each.profile for each in reversed(unit.groups)}
        limits = {rows[each.profile.name]: self.limit(each.profile.name) for each in unit.groups}

        def weight(row: Profile) -> tuple[bool, int, bool]:
            return limits[row].most > limits[row].least, limits[row].most, not is_leader(row)

        self.trooper = max(limits, key=weight)
        """This row grows and shrinks with the unit."""
        self.least = sum(limit.least * row.figures for row, limit in limits.items())
        self.most = sum(limit.most * row.figures for row, limit in limits.items())
        """The codex allows from `least` to `most` figures, without its optional rows."""
        held = {each.name for each in unit.held}
        gear = {e.name: e if e.count == 1 else e.but(count=1) for e in unit.held_or_offered}
        self.own_gear = sorted(
            gear.values(), key=lambda each: (each.name in held, each.name.startswith("Twin-linked"))
        )
        """This has one of each thing that the unit may take, and then of each that it has."""
        self._taken = Counter[object]()

    # What the codex allows

    def count(self, name: str) -> int:
        return sum(rank.count for rank in self.loadout.ranks if rank.profile.name == name)

    def limit(self, name: str) -> SizeLimit:
        """A row with no limit of its own is fixed at the number that the codex gives."""
        usual = sum(each.count for each in self.unit.groups if each.profile.name == name)
        fixed = SizeLimit(profile=name, least=usual, most=usual)
        return next((each for each in self.unit.sizes if each.profile == name), fixed)

    def offering(self, gear: Gear) -> list[Option]:
        """Give the options that offer this. A power sword is on offer where a power weapon is."""
        options = [o for o in self.unit.options if o.becomes is None or o.becomes != o.bearer]
        return [each for each in options if amount(each.gear, gear.name)] or [
            each.but(gear=(gear.but(count=each.gear[0].count),))
            for each in options
            if gear.modes and [other.modes for other in each.gear] == [gear.modes]
        ]

    def bearers_of(self, gear: Gear) -> set[str | None]:
        """Name the rows that may take this. `None` is any model."""
        return {each.bearer for each in self.offering(gear)}

    def has_or_offers(self, gear: Gear) -> bool:
        return bool(amount(self.own_gear, gear.name) or self.offering(gear))

    def is_addition(self, profile: Profile) -> bool:
        """Tell a row whose models are added to the unit, as drones are and a Nob is not."""
        return any(e.profile == profile.name for e in self.unit.sizes) or bool(self._extra(profile))

    def promotions(self, profile: Profile) -> list[Option]:
        return [each for each in self.unit.options if each.becomes == profile.name != each.bearer]

    def allows(self, option: Option) -> bool:
        """Tell whether one more model may take the option."""
        if option.most is None:
            return True
        times = self.loadout.figures // option.per if option.per else 1
        return self._taken[option.choice or option] < option.most * times

    def not_allowed(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        hint = hint or "it is used all the same, since Stargrunt does not forbid it"
        self.warn(code, message, span, hint)

    # Its size and its points

    def resize(self, figures: int, span: Span) -> None:
        FIGURES.check(figures, span)
        profile = self.trooper
        change, odd = divmod(figures - self.loadout.figures, profile.figures)
        if odd:
            change = figures - self.loadout.models
            message = f"took x{figures} as {counted(figures, 'team')} of two figures"
            self.guess("assumed-size", message, span, "count the figures")
        if change > 0:
            self.add(profile, change, span)
        for _ in range(-change):
            ranks = [each for each in self.loadout.ranks if each.count]
            rank = max(ranks, key=lambda each: (each.profile == profile, each.count))
            rank.count -= 1
            self._pay_for(rank.profile, -1, span)
        least, most = self.least, self.most
        if self.is_bound and not least <= self.loadout.figures <= most:
            allowed = counted(most, "figure") if least == most else f"{least} to {most} figures"
            hint = f"x{figures} is figures: for that many units, write '{figures} units of' first"
            is_few = 1 < figures < least
            message = f"the codex allows {allowed}"
            self.not_allowed("size-not-allowed", message, span, hint if is_few else None)

    def add(self, profile: Profile, count: int, span: Span) -> None:
        """Add models of a row, with its standard wargear."""
        FIGURES.check(self.loadout.figures + count * profile.figures, span)
        groups, extra = [e for e in self.unit.groups if e.profile == profile], self._extra(profile)
        usual = max(groups or self.unit.groups, key=lambda each: each.count).wargear
        gear = list(extra.gear if extra and extra.gear and not groups else usual)
        self.loadout.ranks.append(Rank(profile, count, gear))
        self.loadout.rejoin(self.loadout.ranks[-1])
        self._pay_for(profile, count, span)

    def pay(self, option: Option) -> None:
        self._taken[option.choice or option] += 1
        if self.points is not None:
            self.points += option.points or 0

    def _extra(self, profile: Profile) -> Option | None:
        extras = (each for each in self.unit.options if each.bearer == each.becomes == profile.name)
        return next(extras, None)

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
            self.remark("points-unknown", message, span, "add them as a choice: '120 points'")
