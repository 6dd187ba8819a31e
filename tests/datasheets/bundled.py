"""The bundled codexes, each read and converted once."""

from functools import cache

import converter

CODEXES = (
    "chaos-space-marines", "eldar", "imperial-guard", "necrons", "orks", "space-marines", "tau",
    "tyranids",
)  # fmt: skip


@cache
def reading(name):
    return converter.read(name)


@cache
def conversion(name):
    return converter.convert(reading(name))


def units(name):
    return reading(name).forces[0].units


def cards(name):
    return conversion(name).forces[0].units


def problems(result):
    return [each for each in result.diagnostics if each.severity != "note"]
