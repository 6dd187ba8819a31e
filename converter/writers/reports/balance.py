"""Write the result of a series of games, as text or as JSON."""

import json
from textwrap import wrap

from converter.analysis.balance.report import Balance
from converter.common.names import counted
from converter.common.terminal import printable
from converter.writers.choices import JSON_FORMAT
from converter.writers.reports.chances import bar, percent

_WIDTH = 80


def balance_text(result: Balance, blocks: bool = True) -> str:
    first, second = result.sides
    shares = [(first.name, first.wins), (second.name, second.wins), ("Draws", result.draws)]
    width = max(len(name) for name, _ in shares)
    low, high = map(percent, result.interval)
    broke = (
        f" The first unit breaks in turn {result.first_break:.1f}." if result.first_break else ""
    )
    lines = [
        f"{first.name} against {second.name}: {counted(result.games, 'game')}, seed {result.seed}",
        "",
        *(
            f"  {name:<{width}} {percent(share):>7}  {bar(share, blocks)}"
            for name, share in ((name, games / result.games) for name, games in shares)
        ),
        "",
        *_wrapped(result.verdict),
        *_wrapped(
            f"The win rate of {first.name}, with a draw as half, is {percent(result.win_rate)}"
            f" (95% interval: {low} to {high})."
        ),
        *_wrapped(result.advice or ""),
        *_wrapped("sg40k game evens them with the figures that you have." * bool(result.advice)),
        "",
        *_wrapped(f"A typical game lasts {counted(result.turns, 'turn')}.{broke} Mean losses:"),
    ]
    for side in result.sides:
        losses = (
            (side.figures_lost, side.figures, "figure"),
            (side.vehicles_lost, side.vehicles, "vehicle"),
        )
        lost = "".join(f"{n:.1f} of {counted(had, noun)}, " for n, had, noun in losses if had)
        broken = f"{side.units_broken:.1f} of {counted(side.units, 'unit')} broken"
        lines.append(f"  {side.name:<{width}}  {lost}{broken}")
    lines += ["", *_wrapped(f"{result.battlefield} This is a guide only. It leaves out:")]
    lines += [line for each in result.left_out for line in _wrapped(each, "  - ")]
    return "\n".join(printable(line).rstrip() for line in lines)


def _wrapped(text: str, bullet: str = "") -> list[str]:
    return wrap(text, _WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def balance_json(result: Balance) -> str:
    record = {
        "format": JSON_FORMAT,
        **result._asdict(),
        "sides": [side._asdict() for side in result.sides],
        "battlefield": result.battlefield._asdict(),
        "suggestion": result.suggestion
        and {key: getattr(result.suggestion, key) for key in ("change", "win_rate", "games")},
        "verdict": result.verdict,
    }
    return json.dumps(record, indent=1)
