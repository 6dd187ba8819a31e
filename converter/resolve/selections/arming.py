"""The figures of an entry are given its wargear, and what an old file leaves out is assumed.

Each figure is a `Rank` of one. Files count wargear under a squad in two ways: `20x Gauss Flayer`
is twenty, but `1x Bolters` is one each.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

from converter.common import limits
from converter.common.names import name_key, phrase
from converter.resolve.loadout import Loadout, Rank
from converter.resolve.selections.profiles import (
    UnitDraft,
    as_modes,
    invulnerable_save,
    prose,
    with_invulnerable,
)
from converter.resolve.selections.structure import ModelEntry, is_later
from converter.resolve.selections.wargear import (
    PLAIN_WEAPON,
    GearEntry,
    held_gear,
    is_ammunition,
    is_special,
    items_of,
    look_up,
)
from converter.syntax.armoury import standard_armoury
from converter.syntax.labels import (
    is_one_of,
    is_within,
    mentions,
    model_name,
    split_armament,
    split_count,
    split_list,
    word_set,
)
from converter.syntax.selections import RawProfile, Selection
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Gear, GearKind
from converter.wh40k.traits import Role, Slot, UnitType, keywords_in, role_named, slot_of


def arm(
    part: ModelEntry, own: list[Rank], below: list[Rank], is_inner: bool, draft: UnitDraft
) -> None:
    """Arm the model that an entry is, or else all the models that it holds."""
    if own:
        one = len(own) == 1 or any(each.profile.is_vehicle for each in own)
        is_model = one or is_inner or part.entry.kind == "model"
    else:
        is_model = part.entry.kind == "model" and _is_building(below)
    bearers = own if own and is_model else own + below
    if bearers:
        _hand_out(part, bearers, own, is_model, draft)
        _apply_saves(part, bearers)


def _hand_out(
    part: ModelEntry, bearers: list[Rank], own: list[Rank], is_model: bool, draft: UnitDraft
) -> None:
    chosen = items_of(part.wargear, draft, holders=part.entry.number)
    guns = [each for each in bearers if each.profile.is_vehicle]
    crew = [each for each in bearers if not each.profile.is_vehicle] if guns else []
    if is_model and guns:
        bearers = guns[:1] if part.entry.number == 1 and _is_building(guns) else guns
    squad = not is_model and len(bearers) > 1 and not all(each.is_machine for each in bearers)
    troops = [
        each for each in bearers if not (_is_artillery(each) or _is_attached(each, own))
    ] or bearers
    for gear in listed_gear(part.entry, chosen, squad, draft, bearers):
        if not is_model and is_special(gear) and is_within(gear.name, part.entry.name):
            # A gun that holds its crew.
            chosen.append(GearEntry(gear, part.count, gear.name, heading="one"))
        elif squad and gear.kind is GearKind.POWER:
            # The squad casts it once, and not once for each figure.
            rank_and_file(bearers)[0].take(gear)
        elif squad:
            give_to_all(GearEntry(gear), troops, draft)
        else:
            for figure in crew if crew and slot_of(gear) is Slot.PISTOL else bearers:
                figure.take(gear)
    if not bearers[0].is_machine:
        chosen = [each._replace(gear=unloaded(each.gear)) for each in chosen]
    share(chosen, bearers, draft)


def _is_building(figures: Sequence[Rank]) -> bool:
    """Tell a model that is made of several kinds of hull, and has each of its guns once."""
    hulls = {each.profile for each in figures}
    return len(hulls) > 1 and all(each.is_vehicle for each in hulls)


def _is_attached(figure: Rank, own: Sequence[Rank]) -> bool:
    """Tell an officer who joins a squad that has a leader already, and brings his own pistol."""
    is_led = bool(own) and own[-1].leads
    return is_led and bool(figure.holding(Slot.PISTOL)) and figure not in own


def _apply_saves(part: ModelEntry, figures: Sequence[Rank]) -> None:
    """Give figures their invulnerable saves. An ability that names some models is theirs alone."""
    abilities = [*part.entry.profiles, *(RawProfile(each, "", ()) for each in part.entry.rules)]
    for ability in abilities:
        if roll := invulnerable_save(ability):
            subject = prose(ability).partition("nvulnerable")[0]
            text = phrase(f"{ability.name.partition('nvulnerable')[2]} {subject}")
            named = [each for each in figures if phrase(each.name) in text]
            for figure in named or figures:
                figure.profile = with_invulnerable(figure.profile, roll)


# What a model has without choosing it

_EQUIPPED = re.compile(r"(?:^|\. )[^.]{0,60}? (?:is|are) (?:armed|equipped) with:? ([^.]{1,200})")
_CONDITIONAL = re.compile(r"\b(?:if|while|when|that|which)\b", re.IGNORECASE)
_MOST_GUNS_CARRIED = 2


def listed_gear(
    entry: Selection,
    chosen: Sequence[GearEntry],
    squad: bool,
    draft: UnitDraft,
    bearers: Sequence[Rank] = (),
) -> list[Gear]:
    """Give what a model's or unit's entry lists for each bearer, less what its choices replace."""
    gear = held_gear(entry.profiles, draft)
    known = [*gear, *(each.gear for each in chosen)]
    armament = split_armament(entry.name)[1]
    # `Ghost w/ claws` speaks of the Cruel claws that it holds, and not of some other unit's Claws.
    unlisted = [
        name
        for name in split_list(armament)
        if not any(word_set(split_count(name)[1]) < word_set(each.name) for each in known)
    ]
    gear += [each for each in _named_gear(entry, unlisted, draft) if not _among(each, known)]
    gear = _with_shots_joined(entry, [_as_named(each, armament) for each in gear])
    machine = any(each.is_machine for each in bearers[:1])
    if len(bearers) > entry.number and not (squad or machine):
        # `Gun Drones` lists the carbine twice, as it does the drone.
        gear = [each.but(count=max(each.count * entry.number // len(bearers), 1)) for each in gear]
    # A vehicle can buy a second of what it has, but then the choice brings its own profile.
    taken = [each.gear for each in chosen if not (machine and _is_a_second(each))]
    taken += [each for figure in bearers for each in figure.gear if slot_of(each) is Slot.GUN]
    gear = [each for each in gear if not _among(each, taken)]
    if not machine:
        gear = list(map(unloaded, gear))
    if not bearers:
        return gear
    if not squad:
        everyones = [each for each in chosen if each.number >= len(bearers)]
        return [each for each in gear if not _is_given_up(each, everyones, bearers[0])]
    guns = [each for each in gear if slot_of(each) is Slot.GUN]
    if len(guns) > _MOST_GUNS_CARRIED or len(set(map(is_special, guns))) > 1:
        return _without_reference(gear, draft)
    return gear


def _is_a_second(item: GearEntry) -> bool:
    is_mounted_apart = item.number * item.gear.count > 1 or mentions(item.entry, "mounting")
    return item.has_profile and (item.optional or is_mounted_apart)


def _is_given_up(gear: Gear, chosen: Sequence[GearEntry], figure: Rank) -> bool:
    """Tell whether a choice says that it replaces this, or is a trooper's gun for his rifle."""
    labels = [each.labels for each in chosen]
    if any(mentions(each, "replacement") and is_within(gear.name, each) for each in labels):
        return True
    wounds = figure.profile.wounds
    mounted = figure.is_machine or (wounds and wounds.value > 1) or "twin" in gear.name.lower()
    if mounted or is_later(figure.profile) or slot_of(gear) is not Slot.GUN or is_special(gear):
        return False
    picked = (each.gear for each in chosen if each.optional and not mentions(each.entry, "more"))
    return any(slot_of(each) is Slot.GUN and each.modes[0].strength.known for each in picked)


def unloaded(gear: Gear) -> Gear:
    """Turn special rounds for a trooper's gun into equipment, since they are not further guns."""
    is_round = slot_of(gear) is Slot.GUN and is_ammunition(gear.name)
    # In the editions that have a Damage column, a `Venom bolt` with a profile is the gun itself.
    is_round &= all(each.damage is None for each in gear.modes)
    return Gear(name=gear.name, kind=GearKind.EQUIPMENT) if is_round else gear


def _named_gear(entry: Selection, names: list[str], draft: UnitDraft) -> list[Gear]:
    """Look up wargear that is only named: among `names`, as a rule, or in a line of prose."""
    for raw in entry.profiles:
        if raw.table == "model":
            texts = [text for heading, text in raw.cells if is_one_of(heading, "prose_wargear")]
        elif is_one_of(raw.name, "prose_wargear"):
            texts = [prose(raw)]
        else:
            found = _EQUIPPED.match(prose(raw))
            texts = [found[1]] if found and not _CONDITIONAL.search(found[0]) else []
        for text in texts:
            names += [each for line in re.split(r"[;.\n]", text) for each in split_list(line)]
    gear = []
    for name in names:
        count, rest = split_count(name)
        if known := look_up(rest, draft):
            gear.append(known.but(count=count) if count else known)
    armoury = draft.library.armoury
    by_rule = (armoury.find(rule) for rule in entry.rules if mentions(rule, "weapon"))
    return gear + [each for each in by_rule if each and each.kind is GearKind.WEAPON]


def _as_named(gear: Gear, armament: str) -> Gear:
    """Count a weapon as its bearer's name does: `Drone w/ 2x Pulse carbine` holds one profile."""
    for count, name in map(split_count, split_list(armament)):
        if count and is_within(gear.name, name):
            return gear.but(count=count)
    return gear


def _with_shots_joined(entry: Selection, gear: list[Gear]) -> list[Gear]:
    """Join the kinds of shot, such as `Airburst`, that a unit named for its gun lists."""
    if standard_armoury().find(model_name(entry.name)) is None:
        return gear
    shots = [each for each in gear if is_special(each) and not mentions(each.name, "weapon")]
    if len(shots) < 2:
        return gear
    return [as_modes(model_name(entry.name), shots), *(each for each in gear if each not in shots)]


def _without_reference(gear: list[Gear], draft: UnitDraft) -> list[Gear]:
    """Keep the plainest weapons of a unit that lists the profile of each that it may take."""
    kept: dict[Slot, Gear] = {}
    for each in sorted(
        gear, key=lambda each: max((m.strength.value for m in each.modes), default=0)
    ):
        if not is_special(each):
            kept.setdefault(slot_of(each), each)
    carried = [e for e in gear if slot_of(e) is Slot.NONE or kept.get(slot_of(e)) is e]
    left = ", ".join(model_name(each.name) for each in gear if each not in carried)
    draft.assume("reference-profiles", f"listed, but taken as not carried: {left}")
    return carried


def _among(gear: Gear, others: Sequence[Gear]) -> bool:
    key = name_key(gear.name).removeprefix("twinlinked")
    return any(key == name_key(each.name).removeprefix("twinlinked") for each in others)


# Who carries what is given to a group


def share(items: Sequence[GearEntry], figures: Sequence[Rank], draft: UnitDraft) -> None:
    limits.SHARES.check(len(items) * len(figures), draft.span)
    bearers: dict[tuple[object, ...], Sequence[Rank]] = {}
    items = [_spread(each, figures) for each in items]
    # What everyone has comes first, so that a special weapon finds the gun that it replaces.
    for item in sorted(items, key=lambda each: _turn(each, len(figures))):
        limits.COPIES.check(item.number * item.gear.count // len(figures), draft.span)
        # The things that one entry gives stay together: `Hammer and shield`.
        entry = (item.bundle or item.entry or item.gear.name, item.heading, item.number)
        slot = (*entry, slot_of(item.gear))
        if item.number >= len(figures):
            _deal(item, items, figures, draft)
        elif together := bearers.get(slot):
            for figure in together:
                _give(figure, item)
        elif entry not in bearers and item.number == 1 and is_for_all(item, items, figures, draft):
            bearers[slot] = give_to_all(item, figures, draft)
        else:
            few = bearers.get(entry) or likeliest_first(item, figures)[: item.number]
            bearers[entry] = bearers[slot] = few
            for figure in few:
                _make_room(figure, item)
                _give(figure, item)


def _spread(item: GearEntry, figures: Sequence[Rank]) -> GearEntry:
    """Make one entry for `2x Meltagun`, given to a squad, arm two of its figures."""
    count = item.gear.count
    if item.number > 1 or not 1 < count <= len(figures) or any(each.is_machine for each in figures):
        return item
    is_a_gun = slot_of(item.gear) is Slot.GUN and not mentions(item.entry, "pair")
    return item._replace(gear=item.gear.but(count=1), number=count) if is_a_gun else item


def _deal(
    item: GearEntry, items: Sequence[GearEntry], figures: Sequence[Rank], draft: UnitDraft
) -> None:
    """Deal out an item of which there is at least one each. The likeliest get the odd ones."""
    each, odd = divmod(item.number, len(figures))
    for index, figure in enumerate(likeliest_first(item, figures) if odd else figures):
        given = _as_pair(item, items, figure, draft) if item.number == len(figures) else item
        _give(figure, given, each + (index < odd))


def give_to_all(item: GearEntry, figures: Sequence[Rank], draft: UnitDraft) -> list[Rank]:
    """Arm all who have chosen nothing else for that hand, and give those who took the item."""
    slot = slot_of(item.gear)
    troopers = rank_and_file(figures)
    instead = mentions(item.labels, "replacement")
    # Where the rank and file have that hand full too, the item is an addition.
    additional = all(each.holding(slot) for each in troopers)
    takers = []
    for figure in figures:
        if figure.has(item.gear.name):
            continue
        if instead and figure in troopers:
            _make_room(figure, item)
        free = slot is Slot.NONE or figure.is_machine or _has_room(figure, slot, troopers[0])
        if free or (figure in troopers and (additional or instead)):
            _give(figure, item)
            takers.append(figure)
        elif not figure.holding(slot):
            message = f"{figure.profile.name} has both hands full, so no {item.gear.name}"
            draft.assume("assumed-bearer", message)
    return takers


def _turn(item: GearEntry, figures: int) -> tuple[bool, ...]:
    whole = item.number >= figures or item.plural or mentions(item.heading, "whole_squad")
    return not whole, is_special(item.gear) or item.optional, item.paid


def _has_room(figure: Rank, slot: Slot, trooper: Rank) -> bool:
    if figure.holding(slot):
        return False
    if slot is not Slot.GUN or figure.profile.name == trooper.profile.name:
        return True
    blades = sum(each.count for each in figure.holding(Slot.MELEE))
    return blades < 2 or blades <= sum(each.count for each in trooper.holding(Slot.MELEE))


def _make_room(figure: Rank, item: GearEntry) -> None:
    """A weapon for a few of the squad takes the place of the one that the rest have."""
    # From the 8th edition on, each model's own entry already shows what it gave up.
    later = any(mode.damage is not None for mode in item.gear.modes)
    if later or figure.profile.figures > 1 or figure.is_machine or mentions(item.entry, "more"):
        return

    def unlikeliness(held: Gear) -> int:
        """The one that the heading names goes first, and then the last that was listed."""
        return -figure.gear.index(held) - len(figure.gear) * is_within(held.name, item.heading)

    figure.change((), figure.like_for_like(item.gear, unlikeliness))


def _as_pair(
    item: GearEntry, items: Sequence[GearEntry], figure: Rank, draft: UnitDraft
) -> GearEntry:
    """On a vehicle, one entry for `Heavy bolters` or for sponsons is a gun on each side.

    On anyone, `Lightning claws` are one for each hand.
    """
    if item.plural and slot_of(item.gear) is Slot.MELEE and mentions(item.gear.name, "in_pairs"):
        return item._replace(gear=item.gear.but(count=2))
    if not figure.is_machine or item.gear.count > 1 or slot_of(item.gear) is not Slot.GUN:
        return item
    if mentions(item.labels, "sponson"):
        sides = sum(e.number for e in items if mentions(e.labels, "sponson"))
        paired = not mentions(item.labels, "one_side") and sides == item.number
    else:
        one_mount = "twin" in item.entry.lower() or mentions(item.entry, "salvo")
        paired = item.plural and not one_mount and is_within(item.gear.name, item.entry)
    if not paired:
        return item
    draft.assume("assumed-pair", f"{item.entry} taken as two weapons")
    return GearEntry(item.gear.but(count=2), entry=item.entry)


def _give(figure: Rank, item: GearEntry, times: int = 1) -> None:
    figure.take(item.gear if times == 1 else item.gear.but(count=item.gear.count * times))
    figure.profile = with_invulnerable(figure.profile, item.invulnerable)


def is_for_all(
    item: GearEntry, items: Sequence[GearEntry], figures: Sequence[Rank], draft: UnitDraft
) -> bool:
    """Tell whether an item numbered 1 is one for each figure."""
    slot, troopers = slot_of(item.gear), rank_and_file(figures)
    is_said = item.plural or mentions(item.labels, "whole_squad")
    if is_said or all(each.has(item.gear.name) for each in troopers):
        return True
    if slot is Slot.NONE:
        return _is_common_equipment(item)
    if all(each.is_machine for each in figures):
        return not item.optional or not any(each.holding(slot) for each in figures)
    if slot is Slot.ONE_SHOT or mentions(item.labels, "one_figure"):
        return False
    if any(each.holding(slot) for each in troopers):
        return False
    if not item.optional and _is_leaders_own(item, items, figures):
        draft.assume("assumed-bearer", f"{item.gear.name} taken as for the leader alone")
        return False
    if not item.optional or any(each.has(item.gear.name) for each in figures):
        return True
    others = (each for each in items if each.entry != item.entry and each.paid <= item.paid)
    rivals = any(each.optional and slot_of(each.gear) is slot for each in others)
    trooper = troopers[0]
    if slot is Slot.GUN and is_special(item.gear):
        # Only a sidearm is listed, so this is what the squad is there to carry.
        unarmed = not (trooper.holding(Slot.PISTOL) or is_later(trooper.profile))
        bare = unarmed and draft.defaults.weapons_of(trooper.profile, model=trooper.name)
        for_all = not (rivals or bare or trooper.holding(Slot.MELEE))
    elif slot is not Slot.GUN and (trooper.holding(Slot.GUN) or rivals):
        return False
    else:
        for_all = True
    bearers = "every figure" if for_all else "one figure"
    draft.assume("assumed-bearer", f"{item.gear.name} taken as for {bearers}")
    return for_all


def _is_leaders_own(item: GearEntry, items: Sequence[GearEntry], figures: Sequence[Rank]) -> bool:
    """Tell a lone pistol that is listed beside a lone blade for which no trooper has a hand."""
    troopers = rank_and_file(figures)
    if slot_of(item.gear) is not Slot.PISTOL or len(troopers) == len(figures):
        return False
    lone = (each for each in items if each.number == 1 and not (each.optional or each.plural))
    return any(
        all(
            trooper.holding(Slot.MELEE) and not trooper.has(blade.gear.name) for trooper in troopers
        )
        for blade in lone
        if slot_of(blade.gear) is Slot.MELEE
    )


def _is_common_equipment(item: GearEntry) -> bool:
    if mentions(item.entry, "one_figure") or mentions(item.entry, "one_a_squad"):
        return False
    return item.gear.kind is not GearKind.POWER


def likeliest_first(item: GearEntry, figures: Sequence[Rank]) -> list[Rank]:
    """Sort figures by how likely each is to carry an item, with a roster's own clues first."""
    slot, troopers = slot_of(item.gear), set(rank_and_file(figures))
    labels = phrase(item.labels)
    personal = slot in (Slot.MELEE, Slot.PISTOL) or item.gear.kind is GearKind.POWER
    senior = (personal and item.number == 1) or names_a_leader(labels)

    def clues(figure: Rank) -> tuple[bool, ...]:
        guns = figure.holding(Slot.GUN) if slot is Slot.GUN else []
        is_mount = (figure.is_machine or _is_artillery(figure)) and slot is Slot.GUN and not guns
        is_named = figure not in troopers and phrase(figure.name) in labels
        is_laden = figure.has(item.gear.name) or any(map(is_special, guns))
        return not (is_mount or is_named), is_laden, (figure in troopers) == senior

    lightest_first = sorted(figures, key=lambda each: len(each.gear))
    return Loadout(figures).likeliest(lightest_first, slot, senior, clues)


def rank_and_file(figures: Sequence[Rank]) -> list[Rank]:
    """Give the figures of the most numerous kind that is no leader."""
    followers = [each for each in figures if not each.leads] or figures
    commonest = Counter(each.profile.name for each in followers).most_common(1)[0][0]
    return [each for each in followers if each.profile.name == commonest]


def _is_artillery(figure: Rank) -> bool:
    """An artillery piece is told from its crew by its lack of WS."""
    return figure.profile.ws is not None and not figure.profile.ws.value and not figure.is_machine


# What an old file leaves out


def assume_missing(figures: Sequence[Rank], entry: Selection, draft: UnitDraft) -> None:
    """Arm those who have nothing to shoot. From the 8th edition on, files list every weapon."""
    troopers, unit = rank_and_file(figures), entry.name
    # Troops of the line who have only pistols have had their rifles left out. Others may have none.
    are_troops = role_named(entry.primary_category) is Role.TROOPS
    kin = [e for e in figures if e.leads and word_set(e.name) & word_set(troopers[0].name)]
    leaders_guns = [gun for each in kin for gun in each.holding(Slot.GUN)]
    shooters = {e.name for e in figures if e.holding(Slot.GUN) or e.holding(Slot.PISTOL)}
    blades = {each.name for each in figures if each.holding(Slot.MELEE)}
    # Whoever leads pistols and blades has no rifle either.
    no_rifles = all(
        each.holding(Slot.PISTOL) and each.holding(Slot.MELEE) and not each.holding(Slot.GUN)
        for each in troopers
    )
    usual_weapons = cache(partial(draft.defaults.weapons_of, unit=unit))
    for figure in figures:
        profile = figure.profile
        if profile.is_vehicle and not _is_armed(figure):
            _assume(figure, usual_weapons(profile), draft)
        if figure.is_machine or is_later(profile) or figure.holding(Slot.GUN):
            continue
        # A bike has guns of its own, whatever its rider holds.
        is_mounted = UnitType.BIKE in keywords_in(f"{unit} {figure.name} {profile.name}".split())
        has_sidearm = bool(figure.holding(Slot.PISTOL)) and not are_troops
        has_chosen = figure.name in blades or figure not in troopers or has_sidearm
        melee = figure.holding(Slot.MELEE)
        full = sum(e.count for e in melee) > 1 or any(mentions(e.name, "both_hands") for e in melee)
        if full or (figure.name in shooters and has_chosen and not is_mounted):
            continue
        if no_rifles and figure.leads and not is_mounted:
            usual = [*troopers[0].holding(Slot.PISTOL), *troopers[0].holding(Slot.MELEE)]
        else:
            usual = _standard_issue(usual_weapons(profile, model=figure.name))
        if not usual and figure in kin and not _is_armed(figure):
            usual = [e for e in troopers[0].gear if slot_of(e).fills_a_hand and not is_special(e)]
        if not usual and figure in troopers and figure.holding(Slot.NONE) == figure.gear:
            usual = leaders_guns[:1]
        _assume(figure, [each for each in usual if not figure.holding(slot_of(each))], draft)


def _standard_issue(weapons: list[Gear]) -> list[Gear]:
    """Keep those of a codex's weapons that a file could have left out as too plain to mention.

    Files need not list claws and teeth or a rifleman's knife, and a suit's two guns are a choice.
    """
    slots = list(map(slot_of, weapons))
    if Slot.GUN not in slots:
        return weapons if Slot.PISTOL in slots else []
    kept = [each for each in weapons if name_key(each.name) != name_key(PLAIN_WEAPON)]
    return kept if slots.count(Slot.GUN) == 1 else []


def _assume(figure: Rank, wargear: Sequence[Gear], draft: UnitDraft) -> None:
    names = []
    for usual in wargear:
        # The file's own profile is that of its edition, unless it comes with special shells.
        own = look_up(usual.name, draft)
        gear = own.but(count=usual.count) if own and len(own.modes) == len(usual.modes) else usual
        figure.take(gear)
        names.append(gear.name)
    if names:
        message = f"the file leaves out the weapons of {figure.profile.name}: {', '.join(names)}"
        draft.assume("assumed-wargear", f"{message} assumed")


def _is_armed(figure: Rank) -> bool:
    return any(each.kind is not GearKind.EQUIPMENT for each in figure.gear)
