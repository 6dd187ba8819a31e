"""Restate a force on the 2008 scale, so that there is only one conversion."""

from collections import Counter
from functools import lru_cache

from converter.common.diagnostics import Diagnostic, InputError, note, warning
from converter.editions.models import Keywords, is_swift, restate_move, restate_profile
from converter.editions.scales import Scale, edition_of, profile_scale
from converter.editions.weapons import is_bare_hands, is_bodywork, restate_gear
from converter.rules.conversion import EditionRules
from converter.wh40k import Force, Gear, Profile, Unit
from converter.wh40k.traits import UnitType

# A codex offers the same few weapons hundreds of times.
_gear = lru_cache(maxsize=4096)(restate_gear)


def restate(force: Force, rules: EditionRules) -> tuple[Force, list[Diagnostic]]:
    """Restate a force.

    Units on the old scale pass through. One that could be read two ways loses its models.
    """
    units = []
    found: dict[Scale, Unit] = {}
    counts: Counter[Scale] = Counter()
    for unit in force.units:
        try:
            scales = _scales(unit, force)
        except InputError as failure:
            problem = failure.diagnostic.but(span=unit.span)
            units.append(unit.but(groups=(), diagnostics=(problem, *unit.diagnostics)))
            continue
        units.append(_with_heresy_moves(_unit(unit, scales, rules), rules))
        for scale in dict.fromkeys(scales.values()):
            found.setdefault(scale, unit)
            counts[scale] += 1
    usual = counts.most_common(1)[0][0] if counts else Scale.of(force.edition or "5")
    profiles = (group.profile for unit in force.units for group in unit.groups)
    restated = force.but(
        units=tuple(units),
        armoury=tuple(_gear(gear, usual, False, rules) for gear in force.armoury),
        edition=edition_of(force, usual, profiles),
    )
    return restated, _disagreements(force, usual, found)


def _scales(unit: Unit, force: Force) -> dict[Profile, Scale]:
    stated = unit.edition or force.edition
    return {group.profile: profile_scale(group.profile, stated) for group in unit.groups}


def _unit(unit: Unit, scales: dict[Profile, Scale], rules: EditionRules) -> Unit:
    later = next((scale for scale in scales.values() if scale is not Scale.OLD), Scale.OLD)
    profiles, assumed = {}, []
    for profile in (*scales, *unit.spare_profiles):
        if (scale := scales.get(profile, later)) is not Scale.OLD:
            profiles[profile], more = restate_profile(unit, profile, scale, rules)
            assumed += more

    def wargear(gear: tuple[Gear, ...], bearer: Profile) -> tuple[Gear, ...]:
        keywords = Keywords(unit, bearer) if bearer in profiles else None
        mounted = keywords is not None and (keywords.vehicle or keywords.monster)
        if keywords and keywords.vehicle and UnitType.WALKER not in profiles[bearer].types:
            gear = tuple(each for each in gear if not is_bodywork(each))
        if scales[bearer] is Scale.TENTH:
            gear = tuple(each for each in gear if not is_bare_hands(each))
        return tuple(_gear(each, scales[bearer], mounted, rules) for each in gear)

    groups = tuple(
        g.but(profile=profiles.get(g.profile, g.profile), wargear=wargear(g.wargear, g.profile))
        for g in unit.groups
    )
    if groups == unit.groups:
        return unit
    warnings = [
        warning("assumed-profile", each[0].lower() + each[1:], unit.span) for each in assumed
    ]
    return unit.but(
        groups=groups,
        # Keywords have become each model's own types.
        types=() if profiles else unit.types,
        spare_profiles=tuple(profiles.get(each, each) for each in unit.spare_profiles),
        options=tuple(o.but(gear=wargear(o.gear, unit.groups[0].profile)) for o in unit.options),
        restated=True,
        notes=(*unit.notes, *assumed),
        diagnostics=(*unit.diagnostics, *warnings),
    )


def _with_heresy_moves(unit: Unit, rules: EditionRules) -> Unit:
    """The later Heresy editions keep the old scale, but show a jump pack or a bike only in M."""
    if unit.restated or not any(is_swift(group.profile, rules) for group in unit.groups):
        return unit
    groups = (
        g.but(profile=g.profile.but(move=restate_move(g.profile.move, rules)))
        if is_swift(g.profile, rules)
        else g
        for g in unit.groups
    )
    return unit.but(groups=tuple(groups))


def _disagreements(force: Force, usual: Scale, found: dict[Scale, Unit]) -> list[Diagnostic]:
    if force.edition and found and Scale.of(force.edition) is not usual:
        message = f"the edition is given as {force.edition}, but its skills are those of {usual}"
        hint = "a skill such as 3+ is always restated, and never read as 3"
        return [warning("mixed-editions", message, force.span, hint)]
    # A list may well draw on codexes of two editions; in one codex it is more likely a slip.
    say = note if force.kind == "army" else warning
    hint = "each unit is converted from its own scale; check that this is meant"
    return [
        say("mixed-editions", f"it is of {scale}, among units of {usual}", unit.span, hint).but(
            unit=unit.name
        )
        for scale, unit in found.items()
        if scale is not usual
    ]
