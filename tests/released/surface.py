"""Lists what the user docs let a program rely on, one line for each thing.

python -m tests.released.surface > tests/released/VERSION/surface.txt
"""

import inspect
import json
from pathlib import Path

import click

import converter
from converter.cli import COMMANDS, sg40k
from tests.cli.running import run

CASES = Path(__file__).parents[1] / "cases"
_FIRE = ("-u", "Tactical Squad x10: lascannon", "-t", "Boyz x10")
JSON_RUNS = (
    ("convert", CASES / "sample.40k", "author-guard", "ork-warband", "--rules", "faithful"),
    ("check", CASES / "missing.40k", CASES / "sample.army"),
    ("odds", *_FIRE),
    ("roll", *_FIRE, "--seed", 1),
    ("balance", CASES / "sample.army", "ork-warband", "--games", 4),
    ("fidelity", CASES / "sample.40k", CASES / "sample.army", "--results"),
)


def python_names():
    for name in converter.__all__:
        thing = getattr(converter, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            for place, each in enumerate(inspect.signature(thing).parameters.values()):
                # A parameter may gain a default, or a second way to be given.
                ways = [f"at {place}"] * (each.kind is not each.KEYWORD_ONLY)
                ways += ["by name"] * (each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD))
                for way in ways:
                    yield f"python {name}({each.name}) {way}"
                    if each.default is not each.empty:
                        yield f"python {name}({each.name}) {way} optional"
    yield from (f"python Layout({field})" for field in converter.Layout.model_fields)


def flags():
    for name in COMMANDS:
        yield f"sg40k {name}"
        for option in sg40k.get_command(None, name).params:
            for flag in option.opts if isinstance(option, click.Option) else ():
                choices = getattr(option.type, "choices", ())
                yield from (f"sg40k {name} {flag} {each}".rstrip() for each in ("", *choices))


def _keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            if not key.isdigit():  # A count or a range is data.
                yield f"{path}.{key}"
                yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, path)


def written_keys():
    for command, *arguments in JSON_RUNS:
        yield from _keys(
            json.loads(run(command, *arguments, "-f", "json").stdout), f"json {command}"
        )
    heading = run("convert", CASES / "sample.40k", "-f", "csv").stdout.splitlines()[0]
    yield from (f"csv {place} {name}" for place, name in enumerate(heading.split(",")))


def surface():
    return {*python_names(), *flags(), *written_keys()}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
