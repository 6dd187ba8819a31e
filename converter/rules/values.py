"""Kinds of value that several tables of a rules file have."""

from typing import Annotated

from pydantic import BeforeValidator

from converter.stargrunt import Die

DieName = Annotated[Die, BeforeValidator(lambda value: Die.parse(str(value)))]
