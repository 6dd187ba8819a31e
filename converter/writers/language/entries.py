"""This writes a unit's entry, and the armoury that ends a force."""

from collections.abc import Sequence
from itertools import takewhile

from converter.resolve.wargear import MOST_GUNS_EACH
from converter.syntax.keys import Key, key_of, targeted_key
from converter.syntax.rows import OWN_WEAPON
from converter.syntax.text import quote, quote_listed, quoted
from converter.syntax.vocabulary import usual_role
from converter.syntax.weapon_types import split_unit_types
from converter.wh40k import Gear, Group, Profile, Unit
from converter.writers.language.naming import ForceNames, UnitNames, numbered
from converter.writers.language.options import option_lines, row_name
from converter.writers.language.settings import field, listed, override_line
from converter.writers.language.tables import stat_tables, tagged, weapon_table

_TITLE_WIDTH = 70
_SHORT_LINE = 80


def entry_lines(unit: Unit, force: ForceNames) -> list[str]:
    names = UnitNames(unit, force)
    rows = numbered([*dict.fromkeys(each.profile for each in unit.groups), *unit.spare_profiles])
    labels = [tagged(quote(profile.name), number) for profile, number in rows]
    row_names = {profile.name for profile, _ in rows}
    sizes = (f"{each.least}-{each.most} {row_name(each.profile, row_names)}" for each in unit.sizes)
    options = option_lines(unit.options, row_names, names)
    by_profile = dict(reversed([(row[0], label) for row, label in zip(rows, labels, strict=True)]))
    return [
        *_title(unit),
        *stat_tables(rows),
        *_role(unit.role),
        *listed(Key.TYPE, map(_type, unit.types)),
        *(
            line
            for (profile, _), label in zip(rows, labels, strict=True)
            for line in listed(f"{Key.TYPE} of {label}", map(_type, profile.types))
        ),
        *field(Key.EDITION, unit.edition),
        *field(Key.TRANSPORT, unit.capacity),
        *_models(unit.groups, by_profile, names),
        *listed(Key.SIZE_LIMITS, sizes),
        *listed(Key.SPECIAL_RULES, map(quote_listed, unit.special_rules)),
        *listed(Key.ALSO_CALLED, map(quote_listed, unit.aliases)),
        *field(Key.CALLSIGN, unit.callsign),
        *field(Key.COMMANDER, "yes" if unit.commands else None),
        *field(Key.KEY, unit.key),
        *field(Key.ATTACHED_TO, unit.attached_to),
        *field(Key.RIDES_IN, unit.rides_in),
        *(line for note in unit.notes for line in field(Key.NOTE, note)),
        *(override_line(each, unit) for each in unit.overrides),
        *([f"{Key.OPTIONS}:", *(f"  {line}" for line in options)] if options else []),
        *weapon_table(OWN_WEAPON, names.own),
    ]


def armoury_lines(force: ForceNames) -> list[str]:
    lines = weapon_table("Weapon", force.weapons)
    lines += listed(Key.NOT_WEAPONS, map(quote_listed, force.equipment))
    return ["Armoury", *lines] if lines else []


def _title(unit: Unit) -> list[str]:
    name = quote(unit.name)
    if unit.points is None or unit.points < 0 or key_of(name) or targeted_key(name):
        return [f"{Key.UNIT}: {name}", *field(Key.POINTS, unit.points)]
    price = f"{unit.points} points"
    return [f"{name} {'.' * max(_TITLE_WIDTH - len(name) - len(price), 3)} {price}"]


def _role(role: str | None) -> list[str]:
    if role is not None and usual_role(role) not in (None, role):
        return [f"{Key.ROLE}: {quoted(role)}"]
    return field(Key.ROLE, role)


def _type(name: str) -> str:
    return quote_listed(name) if split_unit_types(name) == (name,) else quoted(name)


def _models(groups: Sequence[Group], labels: dict[Profile, str], names: UnitNames) -> list[str]:
    common = _common_wargear(groups)
    members = []
    for group in groups:
        own = ", ".join(map(names.wargear, group.wargear[len(common) :]))
        members.append(f"{group.count} {labels[group.profile]}" + (f" with {own}" if own else ""))
    if len(members) == 1 or len("; ".join(members)) < _SHORT_LINE:
        divider = "; " if any(each.wargear != common for each in groups) else ", "
        lines = [f"{Key.COMPOSITION}: {divider.join(members)}"]
    else:
        lines = [f"{Key.COMPOSITION}:", *(f"  {each}" for each in members)]
    return lines + listed(Key.WARGEAR, map(names.wargear, common))


def _common_wargear(groups: Sequence[Group]) -> tuple[Gear, ...]:
    """Give what every model's list starts with. The reader would add up a name given twice."""
    if any(len({each.name for each in group.wargear}) < len(group.wargear) for group in groups):
        return ()
    columns = zip(*(group.wargear for group in groups), strict=False)
    common = (each[0] for each in takewhile(lambda each: len(set(each)) == 1, columns))
    # On a Wargear line, `boltgun x8` would be read as eight in the squad.
    models = sum(group.count for group in groups)
    return tuple(takewhile(lambda gear: not MOST_GUNS_EACH < gear.count <= models, common))
