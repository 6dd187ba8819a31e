"""Every model derives from `Frozen`."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """This is an immutable, hashable record that refuses unknown fields."""

    __slots__ = ("_hash",)

    # Validators are built on first use, so a command pays only for the models that it needs.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __hash__(self) -> int:
        """Work it out once, since a weapon is a dozen records deep and is a key many times."""
        try:
            known: int = object.__getattribute__(self, "_hash")
        except AttributeError:
            known = hash(tuple(map(self.__dict__.get, self.__pydantic_fields__)))
            object.__setattr__(self, "_hash", known)
        return known

    def but(self, **changes: Any) -> Self:
        """Give a copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)
