"""Every model derives from `Frozen`."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """This is an immutable, hashable record that refuses unknown fields."""

    # Validators are built on first use, so a command pays only for the models that it needs.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """Give a copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)
