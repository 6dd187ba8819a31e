"""Write an action's odds or its rolls, as text or as JSON."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction

from converter.analysis.actions.plan import Answer, Distribution, Plan, RangeOdds, key_of
from converter.analysis.actions.words import dice_words
from converter.common.terminal import printable
from converter.writers.choices import JSON_FORMAT
from converter.writers.reports.chances import RARE, bar, percent


def odds_text(plan: Plan, answer: Answer, blocks: bool = True) -> str:
    lines = _heading(plan)
    for each in answer.distributions:
        mean = "" if each.mean is None else f" (mean {float(each.mean):.2f})"
        rows = _without_rare_tails(each)
        width = max(9, *(len(label) for label, _ in rows))
        lines += ["", f"{each.heading}{mean}"]
        lines += [
            f"  {label:<{width}} {percent(chance):>7}  {bar(chance, blocks)}".rstrip()
            for label, chance in rows
        ]
    if answer.by_range:
        lines += ["", "By range", *_range_table(answer.by_range)]
    return "\n".join(map(printable, lines))


def _heading(plan: Plan) -> list[str]:
    return [plan.title, *(f"  {line}" for line in plan.setup)]


def _without_rare_tails(distribution: Distribution) -> list[tuple[str, Fraction]]:
    """Gather each rare end of a count into one row. Of many named results, keep the possible."""
    rows = list(distribution.rows)
    if distribution.mean is None:
        return [row for row in rows if row[1] or len(rows) <= 3]
    common = [index for index, (_, chance) in enumerate(rows) if chance >= RARE]
    first, last = common[0], common[-1]
    if last < len(rows) - 2:
        rows[last + 1 :] = [
            (f"{last + 1} or more", sum((c for _, c in rows[last + 1 :]), Fraction()))
        ]
    if first > 1:
        rows[:first] = [(f"0 to {first - 1}", sum((c for _, c in rows[:first]), Fraction()))]
    return rows


def _range_table(stretches: Sequence[RangeOdds]) -> Iterator[str]:
    infantry = stretches[0].casualties is not None
    rows = [
        (
            "Range",
            "Dice",
            "Against",
            *(("Suppress", "Casualties") if infantry else ("Hit", "Knock out")),
            "",
        )
    ]
    several = len({each.weapon for each in stretches}) > 1
    rows += [
        (
            f'{each.near}-{each.far}"',
            dice_words(each.dice),
            str(each.range_die or "-"),
            percent(each.chance),
            f"{each.casualties:.2f}" if infantry else percent(each.knocked_out or 0),
            each.weapon if several else "",
        )
        for each in stretches
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "<<<>><", widths, strict=True)
        yield "  " + "  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip()


def odds_json(action: str, plan: Plan, answer: Answer) -> str:
    by_range = [
        each._asdict()
        | {"dice": [*map(str, each.dice)], "range_die": each.range_die and str(each.range_die)}
        for each in answer.by_range
    ]
    record = {
        **_record(action, plan),
        **{key: float(number) for key, number in answer.numbers.items()},
        "exact": {key: str(number) for key, number in answer.numbers.items()},
        "distributions": {
            each.key: {key_of(label): float(chance) for label, chance in each.rows}
            for each in answer.distributions
        },
        "by_range": by_range or None,
    }
    return json.dumps(record, indent=1)


def _record(action: str, plan: Plan) -> dict[str, object]:
    return {"format": JSON_FORMAT, "action": action, "title": plan.title, "setup": plan.setup}


def roll_text(plan: Plan, story: Sequence[str], result: str, seed: int) -> str:
    ending = ["", f"Result: {result}.", f"To roll the same again, add --seed {seed}"]
    return "\n".join(map(printable, [*_heading(plan), *[""] * bool(story), *story, *ending]))


def roll_json(action: str, plan: Plan, story: Sequence[str], result: str, seed: int) -> str:
    steps = [line.strip() for line in story]
    record = _record(action, plan) | {"seed": seed, "steps": steps, "result": result}
    return json.dumps(record, indent=1)
