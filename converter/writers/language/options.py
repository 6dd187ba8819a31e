"""A unit's options are written as sentences."""

from collections.abc import Collection, Sequence
from itertools import count, groupby

from converter.common.names import counted
from converter.syntax.text import quote, quoted
from converter.wh40k import Option
from converter.writers.language.naming import UnitNames

_WIDTH = 96


def option_lines(options: Sequence[Option], rows: Collection[str], names: UnitNames) -> list[str]:
    """Alternatives that stand together share a sentence."""
    places = count()
    runs = [
        list(run)
        for _, run in groupby(
            options,
            key=lambda each: each.but(gear=(), points=None) if each.choice else next(places),
        )
    ]
    # The reader numbers the sentences that have alternatives; other numbering needs tags.
    numbers = count(1)
    is_plain = all(run[0].choice == (next(numbers) if len(run) > 1 else 0) for run in runs)
    lines = []
    for run in runs:
        lines += _sentence(run, rows, names)
        if run[0].choice and not is_plain:
            lines[-1] += f" [choice {run[0].choice}]"
    return lines


def row_name(name: str, rows: Collection[str]) -> str:
    """Quoted, a name is taken as it stands even though no row has it."""
    return quote(name) if name in rows else quoted(name)


def _sentence(run: list[Option], rows: Collection[str], names: UnitNames) -> list[str]:
    first = run[0]
    lost = names.replaced(first.replaces)
    if first.becomes is None:
        start = f"{_taker(first, rows)} may " + (f"replace {lost} with" if lost else "take")
        return _wrapped(start, [names.offered(each.gear) + _price(each) for each in run])
    plain = Option(bearer=first.becomes, becomes=first.becomes)
    is_extra = len(run) == 1 and first.but(gear=(), points=None, choice=0) == plain
    row = row_name(first.becomes, rows)
    start = f"Extra {row}" if is_extra else f"{_taker(first, rows)} may become {row}"
    if len(run) == 1 and not first.gear and not lost:
        return [start + _price(first)]
    instead = f" instead of {lost}" if lost else ""
    return _wrapped(f"{start} with", [names.offered(e.gear) + instead + _price(e) for e in run])


def _taker(option: Option, rows: Collection[str]) -> str:
    if option.bearer is None:
        who = "Any model" if option.most is None else counted(option.most, "model").replace(",", "")
    else:
        who = ("" if option.most is None else f"{option.most} ") + row_name(option.bearer, rows)
    return who if option.per is None else f"{who} per {option.per} models"


def _price(option: Option) -> str:
    if option.points is None:
        return ""
    return f" ({option.points} point{'s' * (option.points != 1)})" if option.points else " (free)"


def _wrapped(start: str, offers: list[str]) -> list[str]:
    """A line that ends in a comma goes on in the next."""
    lines = [f"{start} {offers[0]}"]
    for at, offer in enumerate(offers[1:], 2):
        if len(lines[-1]) + len(offer) > _WIDTH:
            lines[-1] += ","
            lines.append(f"  {offer}")
        else:
            lines[-1] += f" or {offer}" if at == len(offers) else f", {offer}"
    return lines
