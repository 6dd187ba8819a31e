"""The numbers on a unit's line are told apart here: its copies, its figures and its price."""

from dataclasses import replace

from converter.common.diagnostics import InputError, Span, error
from converter.common.limits import COPIES
from converter.resolve.lists.gathering import last_price
from converter.resolve.lists.purchases import models_added, models_implied
from converter.resolve.lists.shorthand import SortedChoices
from converter.syntax.tree import Amount, Measure
from converter.syntax.vocabulary import LARGEST_MOB, copies_may_be_figures, is_collective, is_plural

_SMALLEST_PRICE = 10
_UNSTATED = (Measure.BRACKETED, Measure.AFTER_NAME, Measure.APART)


class LineNumbers:
    """This says what a line's numbers count. It raises `InputError` if they make no unit."""

    def __init__(self, choices: SortedChoices, rides: int) -> None:
        self._line, self._fielded, self._orders = choices.line, choices.fielded, choices.orders
        line, fielded, count = self._line, self._fielded, self._line.name.count
        self._amounts = [
            *line.amounts,
            *(e.says for e in line.choices if isinstance(e.says, Amount)),
        ]
        self._prices = self._stated(Measure.POINTS)
        self.parts = [None, *self._stated(Measure.PARTS)][-1]
        self.callsign: str | None = None
        self.size, times = self._size_after_name(rides + models_added(fielded, self._orders))
        self.copies = times.value if times else 1
        if count and count > max(fielded.most, LARGEST_MOB) and fielded.unit.points:
            self._prices.append(Amount(count, Measure.POINTS, line.place))  # 100 Librarian
        elif count is not None:
            self._count_before_name(count, has_copies=times is not None)
        elif times and times.measure is Measure.TIMES and self.size is None:
            self._times_before_name(times)
        elif self.size and self._are_copies(self.size):
            self.copies, self.size = self.copies * self.size, None
        if choices.copies > self.copies == 1:
            self.copies = choices.copies
            message = f"took x{self.copies} to be that many units, each with its vehicle"
            self._guess(message, f"write '{self.copies} units of' before its name")
        team = fielded.trooper.figures
        if self.size and (line.is_posted or count) and self.size * team <= fielded.most:
            self.size *= team  # A poster counts guns, and not their crew.
        COPIES.check(self.copies, line.place.span)
        if 0 in (self.copies, self.size):
            hint = "give at least 1, or start the line with # to leave it out"
            place = next((each.place for each in line.amounts if each.value == 0), line.place)
            raise InputError(error("no-figures", "it has no figures", place.span, hint))

    def _stated(self, measure: Measure) -> list[Amount]:
        return [each for each in self._amounts if each.measure is measure]

    def _guess(self, message: str, hint: str, span: Span | None = None, sure: bool = False) -> None:
        record = self._fielded.remark if sure else self._fielded.guess
        record("assumed-size", message, span or self._line.place.span, hint)

    def _size_after_name(self, others: int) -> tuple[int | None, Amount | None]:
        """Sort the numbers that follow a name, and give the size and any `2x` before the name.

        `others` counts the vehicles and drones on its line.
        """
        name, least, most = self._line.name, self._fielded.least, self._fielded.most
        sizes = self._stated(Measure.FIGURES) + [
            replace(each, value=most if least == most else max(each.value - others, 1))
            for each in self._stated(Measure.MODELS)
        ]
        times = next(iter(self._stated(Measure.TIMES) + self._stated(Measure.COPIES)), None)
        is_counted = bool(name.count or (times and self._are_figures(times)))
        for at, each in enumerate(self._amounts):
            if each.measure not in _UNSTATED:
                continue
            is_open = all(
                e.value < least <= each.value and e not in self._amounts[:at] for e in sizes
            )
            if is_open and self._is_a_size(each, is_counted):
                sizes.append(each)
            elif each.measure is Measure.AFTER_NAME and each.value < _SMALLEST_PRICE:
                self.callsign = name.place.through(each.place).text
            else:
                self._prices.append(each)
        if len({each.value for each in sizes}) < 2:
            return sizes[0].value if sizes else None, times
        fewer, size, *more = sorted(sizes, key=lambda each: each.value)
        if times or name.count or more or fewer.value >= least:
            raise InputError(error("syntax", "a second size", sizes[1].place.span, "give just one"))
        return size.value, replace(fewer, measure=Measure.COPIES)  # Boyz (20) x2

    def _is_a_size(self, number: Amount, is_counted: bool) -> bool:
        """Tell the size of `Boyz (20)`, `Wraiths 3` or `Boyz - 20` from a price or an ordinal."""
        line, fielded, value = self._line, self._fielded, number.value
        price, most = fielded.unit.points or 0, fielded.most
        if value > max(most, LARGEST_MOB) or value >= price > most:
            return False
        if number.measure is Measure.BRACKETED:
            return True
        if is_counted or not (number in line.amounts or number is line.choices[0].says):
            return False
        if number.measure is Measure.AFTER_NAME and value < _SMALLEST_PRICE:
            return is_plural(line.name.name) or 1 < fielded.unit.figures <= value
        if number.measure is Measure.APART and value >= _SMALLEST_PRICE:
            if value > most and fielded.is_bound:
                return False
            message, hint = f"took {value} to be its figures", f"write x{value} or '{value} points'"
            self._guess(message, hint, number.place.span, sure=2 * value < price)
        return True

    def _are_copies(self, size: int) -> bool:
        """Tell whether the number of `Rhino x2`, or of a posted `Veterans x2 - 310`, is units."""
        line, fielded = self._line, self._fielded
        is_priced = any(each.measure is not Measure.POINTS for each in self._prices)
        is_posted = line.is_loose or is_priced or len(line.used) > 1
        if fielded.most == 1 and fielded.is_vehicle:
            return is_posted or not self._orders
        if not (is_posted and size > 1 and (2 * size < fielded.least or fielded.most == 1)):
            return False
        hint = f"write '{size} units of' before its name or, for figures, 'x{size}:' after it"
        self._guess(f"took x{size} to be {size} units", hint)
        return True

    def _are_figures(self, times: Amount) -> bool:
        """`10x Boyz` is ten figures, as a mob has no more to start with. `2x Boyz` is two mobs."""
        is_enough = times.measure is Measure.TIMES and 2 < self._fielded.unit.figures <= times.value
        return is_enough and not is_collective(self._line.name.name)

    def _count_before_name(self, count: int, has_copies: bool) -> None:
        """Decide what the number counts in `12 Boyz`, `2 Rhinos` and `2 Infantry Squads`."""
        fielded, name = self._fielded, self._line.name.name
        least, most, is_team = fielded.least, fielded.most, fielded.trooper.figures > 1
        hint = f"write '{count} units of' before its name, or x{count} after it"
        if self.size is not None and self.size < least <= count:
            self.copies, self.size = self.size, count  # 10 Boyz x2
            self._guess(f"took it as {self.copies} units of {count}", hint)
        elif self.size is not None:
            self.copies = count
        elif has_copies or (is_team and fielded.row_named(self._line.name) == fielded.trooper):
            self.size = count  # 3 Heavy Weapon Teams
        elif is_collective(name) and not is_plural(name) and 2 < least <= count <= most:
            self.size = count
            self._guess(f"took it as one unit of {count}", hint)
        elif fielded.is_vehicle and count <= most and self._is_one_squadron(count):
            self.size = count
        elif most == 1 or fielded.is_vehicle or is_collective(name):
            self.copies = count
        elif count > 1 or least == 1 or is_team:
            self.size = count

    def _is_one_squadron(self, count: int) -> bool:
        """Tell wargear that is counted for all the vehicles: `2 Speeders (1 MM, 1 Typhoon)`."""
        named = [e.bearer or e.gains[0].phrase for e in self._orders if e.bearer or e.gains]
        is_shared_out = len(named) > 1 and sum(each.count or count for each in named) == count
        return is_shared_out or models_implied(self._fielded, self._orders) > 1

    def _times_before_name(self, times: Amount) -> None:
        line, fielded, count = self._line, self._fielded, times.value
        unit, name, span = fielded.unit, line.name.name, times.place.span
        is_in_doubt = max(unit.figures, 2) <= count <= fielded.most and not fielded.is_vehicle
        price = max([last_price(line), *(each.value for each in self._prices)])
        is_too_cheap = unit.figures > 1 and 0 < 4 * price < 3 * count * (unit.points or 0)
        is_sure = self._are_figures(times) or (is_in_doubt and is_too_cheap and count > 2)
        if is_sure or (is_in_doubt and (price or line.is_loose) and not is_collective(name)):
            self.copies, self.size = 1, count
            hint = f"for that many units, write '{count} units of {name}'"
            self._guess(
                f"took '{count}x' to be {count} figures", hint, span, is_sure or is_plural(name)
            )
        elif is_in_doubt and copies_may_be_figures(count, name):
            hint = f"write '{count} units of {name}' or, for one unit, '{name} x{count}'"
            self._guess(f"took '{count}x' to be {count} units", hint, span)

    def points(self, beside: int) -> int | None:
        """Give the price that the list states for one such unit, or else the sum of the codex's.

        The unit must be armed by now. `beside` is the cost of the transport on its line.
        """
        line, fielded, entry = self._line, self._fielded, self._fielded.unit
        usual = fielded.points or entry.points or 0
        of_choices = [p.points for e in line.choices for p in e.phrases if p.points is not None]
        # A small number is an option's price, unless it says `points` and stands alone.
        stated = [
            e.value for e in self._prices if e.measure is Measure.POINTS or 2 * e.value > usual
        ]
        stated += [each for each in of_choices[-1:] if 5 * each >= 4 * (usual + beside) > 0]
        if not stated or max(stated) + sum(of_choices) == fielded.points:
            return fielded.points
        total = max(stated)
        if total == entry.points and len(line.used) > 1:
            return fielded.points  # The lines below it have their own prices.
        # It may be for all the copies, and for their transports too.
        if usual and 4 * total > 3 * self.copies * usual > 3 * usual:
            total //= self.copies
        total -= beside if total > max(usual + beside // 2, beside) else 0
        may_grow = self.size is None and 2 < fielded.loadout.figures == entry.figures < fielded.most
        if may_grow and 2 * total > 3 * usual > 0:
            message = f"no size is given: took {entry.figures} figures, though it costs {total}"
            self._guess(message, "give its size, as in x10")
        return total
