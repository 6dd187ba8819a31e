"""All that a tab has on show is in its address, so a reload keeps it and no other tab shares it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar
from urllib.parse import urlencode

from converter.web.problems import MissingDataError

SIDES = {"build": "List", "text": "Text"}
SCREENS = {
    "cards": "Cards",
    "codex": "Codex",
    "odds": "Odds",
    "balance": "Balance",
    "game": "Game",
    "rules": "Rules",
    "print": "Print",
}
_LONGEST_VALUE = 300

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass
class View:
    values: dict[str, str]
    focus: str = ""
    """This, `reveal` and `notice` are for the next page only: two elements' ids, and a sentence."""
    reveal: str = ""
    notice: str = ""
    refused: str = ""
    """This says why the dialog's value was not taken. A notice would be hidden behind it."""
    missing: MissingDataError | None = None
    """The next page offers to fetch this data, and then to read the text that needs it."""

    @classmethod
    def of(cls, arguments: Mapping[str, str]) -> "View":
        values = {name: value[:_LONGEST_VALUE] for name, value in arguments.items()}
        for name in ("version", "notice", "token", "save"):
            values.pop(name, None)
        return cls(values, reveal=values.pop("reveal", ""), notice=arguments.get("notice", ""))

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def number(self, name: str, usual: int = 0) -> int:
        return whole_number(self[name], usual)

    def choice(self, name: str, usual: Choice) -> Choice:
        """Give a member of `usual`'s own enum, whatever the address says."""
        return next((each for each in type(usual) if each == self[name]), usual)

    def show(self, **changes: object) -> None:
        self.values |= {name: str(value or "") for name, value in changes.items()}

    def refuse(self, reason: str) -> None:
        if self["card"]:
            self.refused = reason
        else:
            self.notice = reason

    @property
    def side(self) -> str:
        return self["side"] if self["side"] in SIDES else "build"

    @property
    def screen(self) -> str:
        return self["screen"] if self["screen"] in SCREENS else "cards"

    @property
    def link(self) -> str:
        """Give the query for a page that has yet to show the notice."""
        return View(self.values | {"notice": self.notice}).query

    @property
    def query(self) -> str:
        query = urlencode({name: value for name, value in self.values.items() if value})
        return f"?{query}" if query else ""


def whole_number(text: str, usual: int = 0) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 16 else usual
