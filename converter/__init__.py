"""Turn Warhammer 40,000 datasheets and army lists into Stargrunt II squad cards.

    import converter

    conversion = converter.convert(converter.read("ork-warband"))
    converter.write(conversion, "cards.pdf")

The names in `__all__` are the public API. The packages below this one may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from converter.api.converting import convert
    from converter.api.reading import read, read_bytes
    from converter.api.rule_sets import load_rules
    from converter.api.writing import write
    from converter.common.diagnostics import Diagnostic, InputError
    from converter.mapping.result import Conversion
    from converter.wh40k import Reading
    from converter.writers.formats import render
    from converter.writers.layout import Layout
    from converter.writers.printing.results import NoPrinterError

__all__ = [
    "Conversion",
    "Diagnostic",
    "InputError",
    "Layout",
    "NoPrinterError",
    "Reading",
    "convert",
    "load_rules",
    "read",
    "read_bytes",
    "render",
    "write",
]

# Each name is imported on first use, so that `sg40k --help` need not wait for the models.
_HOMES = {
    "Conversion": "mapping.result",
    "Diagnostic": "common.diagnostics",
    "InputError": "common.diagnostics",
    "Layout": "writers.layout",
    "NoPrinterError": "writers.printing.results",
    "Reading": "wh40k",
    "convert": "api.converting",
    "load_rules": "api.rule_sets",
    "read": "api.reading",
    "read_bytes": "api.reading",
    "render": "writers.formats",
    "write": "api.writing",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'converter' has no attribute {name!r}")
        return getattr(import_module(f"converter.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
