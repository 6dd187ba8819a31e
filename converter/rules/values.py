"""Several tables of a rules file have these kinds of value."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from converter.stargrunt import Die

DieName = Annotated[Die, BeforeValidator(lambda value: Die.parse(str(value)))]
Stat = Annotated[int, Field(ge=0, le=99)]
