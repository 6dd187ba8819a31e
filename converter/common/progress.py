"""A long job tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""It is called with how much is done, and how much there is in all."""
