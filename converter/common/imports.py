"""Spares a process the time of importing modules that a library names but seldom uses."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any


def postpone(name: str, *functions: str) -> None:
    """Let a module, and these of its functions, be imported now and loaded only when used.

    This changes the whole process, so it is for the command line and its workers alone.
    """
    if name in sys.modules:
        return
    stand_in = ModuleType(name)

    def real(attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules[name] is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    def call(function: str, /, *arguments: object, **options: object) -> Any:
        return real(function)(*arguments, **options)

    vars(stand_in).update({each: partial(call, each) for each in functions}, __getattr__=real)
    sys.modules[name] = stand_in
    package, _, last = name.rpartition(".")
    if package in sys.modules:
        setattr(sys.modules[package], last, stand_in)
