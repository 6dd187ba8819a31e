"""Build an army's chain of command, and give each of its cards a short ID."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, product

from converter import wh40k
from converter.common.names import stems
from converter.stargrunt import Formation, Kind, Leaders, Unit
from converter.wh40k.traits import Role, role_named

# H is for heroes and X for units outside any platoon; I and O look like digits.
_LETTERS = "ABCDEFGJKLMNPQRSTUVWYZ"


@dataclass
class _Node:
    """This is a formation while it is being built. Its members are indexes of cards."""

    formation: wh40k.Posting | None
    members: list[int] = field(default_factory=list)
    children: dict[wh40k.Posting, "_Node"] = field(default_factory=dict)
    commander: int | None = None

    def child(self, formation: wh40k.Posting) -> "_Node":
        return self.children.setdefault(formation, _Node(formation))

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


def organise(
    cards: Sequence[Unit], sources: Sequence[wh40k.Unit], platoon_size: int
) -> tuple[tuple[Unit, ...], tuple[Formation, ...]]:
    """Follow the list's own platoons or, where it has none, form some."""
    root = _Node(None)
    in_chain = [index for index, card in enumerate(cards) if card.leaders is not Leaders.HERO]
    if any(source.formation for source in sources):
        _follow_list(root, in_chain, cards, sources)
    elif in_chain:
        _form_platoons(root, in_chain, cards, sources, platoon_size)
    ids = _ids(root, cards)
    by_key = {sources[card.source].key: ids[i] for i, card in reversed(list(enumerate(cards)))}
    by_key.pop(None, None)
    units = tuple(
        card.but(
            id=ids[index],
            attached_to=by_key.get(sources[card.source].attached_to),
            rides_in=by_key.get(sources[card.source].rides_in),
        )
        for index, card in enumerate(cards)
    )
    return units, _formations(root, ids)


def _is_command(card: Unit) -> bool:
    if card.kind is Kind.CHARACTER:
        return card.leaders is Leaders.COMMANDER
    named_so = not {"command", "hq"}.isdisjoint(stems(card.name))
    return card.kind is not Kind.VEHICLE and (named_so or role_named(card.role) is Role.HQ)


def _follow_list(
    root: _Node, in_chain: list[int], cards: Sequence[Unit], sources: Sequence[wh40k.Unit]
) -> None:
    for index in in_chain:
        node = root
        for formation in sources[cards[index].source].formation:
            node = node.child(formation)
        node.members.append(index)
    for node in list(root.walk())[1:]:
        named = [index for index in node.members if sources[cards[index].source].commands]
        likely = [index for index in node.members if _is_command(cards[index])]
        node.commander = next(iter(named + likely), None)


def _form_platoons(
    root: _Node,
    in_chain: list[int],
    cards: Sequence[Unit],
    sources: Sequence[wh40k.Unit],
    size: int,
) -> None:
    leaders = [i for i in in_chain if sources[cards[i].source].commands or _is_command(cards[i])]
    leaders.sort(
        key=lambda i: (
            not sources[cards[i].source].commands,
            role_named(cards[i].role) is not Role.HQ,
        )
    )
    teams = _teams([index for index in in_chain if index not in leaders], cards, sources)
    platoons = max(1, math.ceil(len(teams) / size))
    parent = root
    if platoons > 1 and leaders:
        parent = root.child(wh40k.Posting(level="company", name="Company"))
        parent.commander = leaders.pop(0)
        parent.members.append(parent.commander)
    for number in range(platoons):
        node = parent.child(wh40k.Posting(level="platoon", name=f"Platoon {number + 1}"))
        share = teams[number * len(teams) // platoons : (number + 1) * len(teams) // platoons]
        node.members = leaders[number::platoons] + [index for team in share for index in team]
        # With no command unit to spare, the best-led squad leads, as a platoon sergeant's would.
        node.commander = min(node.members, key=lambda i: (i not in leaders, *_juniority(cards[i])))


def _juniority(card: Unit) -> tuple[int, ...]:
    """Rank the cards for command: troops before vehicles, and a tank before a scout walker."""
    hull = card.vehicle
    weight = (-hull.size, -hull.armour_class.best) if hull else ()
    return (hull is not None, card.leadership, *weight)


def _teams(
    members: list[int], cards: Sequence[Unit], sources: Sequence[wh40k.Unit]
) -> list[list[int]]:
    """Group the cards that stay in one platoon: a squadron, or a squad and its transport."""
    teams: dict[object, list[int]] = {}
    for index in members:
        source = sources[cards[index].source]
        key = source.rides_in or source.key or cards[index].source
        teams.setdefault(key, []).append(index)
    return list(teams.values())


def _ids(root: _Node, cards: Sequence[Unit]) -> list[str]:
    letters = ("".join(each) for length in count(1) for each in product(_LETTERS, repeat=length))
    numbers = {prefix: count(1) for prefix in ("HQ", "H", "X")}
    prefixes: dict[int, str] = {}
    for node in root.walk():
        if node.formation:
            prefix = "HQ" if node.formation.level == "company" else next(letters)
            numbers.setdefault(prefix, count(1))
            ordered = sorted(node.members, key=lambda index: index != node.commander)
            prefixes |= dict.fromkeys(ordered, prefix)
    for index, card in enumerate(cards):
        prefixes.setdefault(index, "H" if card.leaders is Leaders.HERO else "X")
    ids = {index: f"{prefix}{next(numbers[prefix])}" for index, prefix in prefixes.items()}
    return [ids[index] for index in range(len(cards))]


def _formations(parent: _Node, ids: Sequence[str]) -> tuple[Formation, ...]:
    return tuple(
        Formation(
            level=formation.level,
            name=formation.name,
            commander=None if node.commander is None else ids[node.commander],
            units=tuple(ids[index] for index in node.members if index != node.commander),
            formations=_formations(node, ids),
        )
        for formation, node in parent.children.items()
    )
