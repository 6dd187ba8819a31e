"""Show the list as rows and buttons, with a row for every card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from converter import wh40k
from converter.api.choices import MenuOption, is_part, offers_of
from converter.api.editing import next_place, whole_squad
from converter.api.lists import ListMember, ListSection, Ties, choices_of
from converter.common.names import counted
from converter.stargrunt import Kind, Totals
from converter.web.armies import Army, ShownCard
from converter.web.problems import Problem, weighty
from converter.wh40k.traits import Role, role_named
from converter.writers.browsing import by_role, main_weapons, search, size_range

NEW_RIDE = "new-"
"""A menu's value for a vehicle that the list lacks is this, and its place among the picks."""
_MOST_FOUND = 400


class BuilderRow(NamedTuple):
    member: ListMember
    cards: list[ShownCard]
    problems: list[Problem]
    ties: list[str]

    @property
    def value(self) -> int:
        return Totals.of([each.unit for each in self.cards]).value

    def summary(self, card: ShownCard) -> str:
        unit, part = card.unit, self.member.part
        size = counted(unit.figures, "figure") if unit.figures > 1 else unit.model
        own = (*choices_of(self.member), *self.ties) if card is self.cards[0] else ()
        return ", ".join(filter(None, (size, part and f"part {part[0]} of {part[1]}", *own)))


class Menu(NamedTuple):
    action: str
    label: str
    titles: dict[str, str]
    chosen: str


class Details(NamedTuple):
    """The open row shows these fields and offers."""

    can_rise: bool
    can_fall: bool
    sections: dict[str, str]
    size: int = 0
    sizes: str = ""
    weapons: Sequence[str] = ()
    choices: Sequence[str] = ()
    ties: Sequence[Menu] = ()
    offers: dict[str, list[MenuOption]] | None = None
    splitting: str = ""
    """This is the label of the button that splits it or rejoins it, if it has one."""


class Pick(NamedTuple):
    """A pick is a unit of the list's codexes. `place` is its number among all of them."""

    place: int
    codex: wh40k.Force
    unit: wh40k.Unit
    reason: str = ""


def rows_of(army: Army) -> list[tuple[ListSection, list[BuilderRow]]]:
    listing = army.listing
    called = {each.member.id: each.unit.id for each in reversed(army.cards) if each.member}

    def row(member: ListMember) -> BuilderRow:
        cards = army.cards_of(member)
        found = [
            *listing.problems_at(member),
            *(p for each in cards for p in army.problems_of(each)),
        ]
        ties = zip(("joins", "rides in"), listing.ties.get(member.id, Ties()), strict=True)
        return BuilderRow(
            member,
            cards,
            weighty(found),
            [f"{words} {called[e]}" for words, e in ties if e in called],
        )

    return [(each, [*map(row, each.members)]) for each in listing.sections]


def details_of(row: BuilderRow, army: Army) -> Details:
    listing, member = army.listing, row.member
    rises, falls = (next_place(listing, member, step) is not None for step in (-1, 1))
    details = Details(rises, falls, {each.id: each.name for each in listing.sections})
    record = listing.record_if_any(member)
    choices = record.choices if record else choices_of(member)
    details = details._replace(choices=[each for each in choices if not is_part(each)])
    if not (member.unit and member.datasheet and row.cards):
        return details
    squad = record and member.part and whole_squad(record)
    whole = listing.fielded(squad, member) if squad else [member.unit]
    commander = MenuOption("Commander", "commander", is_taken=member.unit.commands)
    can_split = member.unit.models > 1
    return details._replace(
        size=listing.size_of(member),
        sizes=size_range(member.datasheet),
        weapons=main_weapons(member.unit),
        ties=[each for each in _ties(row, army) if len(each.titles) > 1],
        offers=offers_of(member.datasheet, whole) | {"Command": [commander]},
        splitting="Rejoin the parts" if member.part else "Split in two" * can_split,
    )


def _ties(row: BuilderRow, army: Army) -> Iterator[Menu]:
    """Offer a ride to figures on foot, and a squad to join to a character."""
    kind, ties = row.cards[0].unit.kind, army.listing.ties[row.member.id]
    firsts = {each.member.id: each for each in reversed(army.cards) if each.member}
    others = {key: card for key, card in reversed(firsts.items()) if key != row.member.id}

    def titles(keys: Sequence[str], chosen: str | None) -> dict[str, str]:
        return {k: f"{c.unit.id} {c.title}" for k, c in others.items() if k in keys or k == chosen}

    squads = [k for k, c in others.items() if kind is Kind.CHARACTER and c.unit.kind is Kind.SQUAD]
    yield Menu("joins", "Joins", {"": "No one", **titles(squads, ties.joins)}, ties.joins or "")
    is_on_foot = kind in (Kind.SQUAD, Kind.CHARACTER)
    rides = [
        k for k, c in others.items() if is_on_foot and c.unit.vehicle and c.unit.vehicle.capacity
    ]
    new = {
        f"{NEW_RIDE}{each.place}": f"A new {each.unit.name}"
        for each in (picks(army.codexes) if is_on_foot else ())
        if each.unit.capacity and role_named(each.unit.role) is Role.TRANSPORT
    }
    yield Menu(
        "rides", "Rides in", {"": "Nothing", **titles(rides, ties.rides), **new}, ties.rides or ""
    )


def picks(forces: Sequence[wh40k.Force], words: str = "") -> list[Pick]:
    """Give every unit, or those that the words find by name, wargear or rule."""
    every = [(force, unit) for force in forces for unit in force.units]
    if not words.strip():
        return [Pick(place, *each) for place, each in enumerate(every)]
    places = {id(unit): place for place, (_, unit) in enumerate(every)}
    hits = {places[id(hit.unit)]: hit.reason for hit in search(forces, words)}
    # While a name is half typed, any part of it will do.
    typed = {p: "" for p, (_, unit) in enumerate(every) if words.lower() in unit.name.lower()}
    found = [Pick(place, *every[place], reason) for place, reason in (hits | typed).items()]
    return sorted(
        found,
        key=lambda e: (bool(e.reason), not e.unit.name.lower().startswith(words.lower()), e.place),
    )


def found_by_role(army: Army, words: str) -> dict[str, list[Pick]]:
    """Fill the search box. Units that the words name come before those that merely have them."""
    found = picks(army.codexes, words)[:_MOST_FOUND]
    if words.strip():
        return {"": found} if found else {}
    several = len({id(each.codex) for each in found}) > 1
    groups: dict[str, list[Pick]] = {}
    for codex in army.codexes:
        own = [each for each in found if each.codex is codex]
        for role, places in by_role([each.unit for each in own]).items():
            title = f"{codex.name}: {role}" if several else role
            groups.setdefault(title, []).extend(own[place] for place in places)
    return groups
