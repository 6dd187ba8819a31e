"""Battlefield roles, by the spellings in layout-words.toml."""

from functools import cache

from converter.common.names import name_key
from converter.readers.word_lists import load_words


def usual_role(text: str) -> str | None:
    """`Elites`, for `ELITE`."""
    role = role_meant(text)
    return role if role and name_key(role) == name_key(text) else None


def role_meant(text: str) -> str | None:
    """As `usual_role`, and `Troops` for `Battleline` too."""
    return _roles().get(name_key(text))


@cache
def _roles() -> dict[str, str]:
    roles: dict[str, list[str]] = load_words("layout-words")["roles"]
    return {name_key(each): role for role, others in roles.items() for each in (role, *others)}
