"""Which profiles a choice really has. Old files list those of its options too, for reference."""

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.labels import split_mode
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.contents import has_stat_line
from converter.readers.battlescribe.catalogues.entries import Information
from converter.readers.battlescribe.catalogues.wording import is_additional, things_in
from converter.syntax.vocabulary import names_a_leader


def held_information(choice: Choice) -> list[Information]:
    """Its own profiles and rules, its share of its groups', and those of the options taken."""
    held = [each for each in choice.entry.information if not _is_for_an_option(each, choice)]
    choice.index.spend(len(held))
    for group in choice.groups():
        choice.index.spend(len(group.entry.information) * (1 + len(group.slots) / 5))
        held += [each for each in group.entry.information if _goes_with(each, choice, group)]
    if not choice.number and (owner := choice.owner):
        choice.index.spend(len(owner.entry.information) / 5)
        held += [each for each in owner.entry.information if _is_wanted_by(each, choice)]
    return held


def _is_for_an_option(information: Information, holder: Choice) -> bool:
    """A profile that stands for an option, which has not been taken and has none of its own."""
    if not information.table or not holder.entry.offered:
        return False
    if _key(information) in things_in(holder.entry.name):
        return False
    if information.table == "model":
        lines = list(holder.entry.profiles("model"))
        troopers = [each for each in lines if not names_a_leader(each.name)]
        if information.profile is (troopers or lines)[0]:
            return False
    offers = [offer for each in holder.tree() if not each.apart for offer in each.offers()]
    holder.index.spend(len(offers) / 5)
    wanting = [each for each in offers if _is_wanted_by(information, each)]
    return bool(wanting) and not any(each.number for each in wanting)


def _is_wanted_by(information: Information, offer: Choice) -> bool:
    if not information.table or _key(information) not in things_in(offer.entry.name):
        return False
    if information.table == "model" and is_additional(offer.entry.name):
        return False
    return not any(offer.entry.profiles(information.table))


def _goes_with(information: Information, member: Choice, group: Choice) -> bool:
    """A group's profile is for the members named after it or, if none is, for all of them."""
    if information.table and any(member.entry.profiles(information.table)):
        is_figure = member.entry.kind == "model" or has_stat_line(member.entry)
        if information.table == "model" or not is_figure:
            return False
    if not information.table or _key(information) in things_in(member.entry.name):
        return True
    return not any(_key(information) in things_in(each.entry.name) for each in group.offers())


def _key(information: Information) -> str:
    return name_key(split_mode(information.name)[0]).removeprefix("twinlinked")
