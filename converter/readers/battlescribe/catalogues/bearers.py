"""Ties the entries of a catalogue to the figures of the finished unit."""

from collections import Counter

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.labels import is_plural, model_name, word_set
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.catalogues.bounds import NO_LIMIT, bounds
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.contents import has_stat_line
from converter.readers.battlescribe.catalogues.wording import replacement_of
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Gear, Unit


class Bearers:
    """Figures are known by the name of their profile."""

    def __init__(self, unit: Unit, top: Choice) -> None:
        self._top = top
        self._groups = sorted(unit.groups, key=lambda each: -each.count)
        self._counts: Counter[str] = Counter()
        for group in self._groups:
            self._counts[group.profile.name] += group.count
        self.commonest = max(self._counts, key=lambda n: (not names_a_leader(n), self.count(n)))

    def count(self, name: str) -> int:
        return self._counts[name]

    def wargear(self, name: str | None) -> tuple[Gear, ...]:
        """What most figures of that name carry."""
        wanted = name or self.commonest
        return next((each.wargear for each in self._groups if each.profile.name == wanted), ())

    def is_figure(self, choice: Choice) -> bool:
        entry = choice.entry
        if has_stat_line(entry) or entry.kind == "model":
            return True
        key = name_key(model_name(entry.name))
        return choice.owner is self._top and any(name_key(each) == key for each in self._counts)

    def name_of(self, figure: Choice) -> str:
        """The figures that an entry stands for."""
        entry = figure.entry
        for name in (model_name(entry.name), *(each.name for each in entry.profiles("model"))):
            if found := next((e for e in self._counts if name_key(e) == name_key(name)), None):
                return found
        return self.named_in(entry.name) or self.commonest

    def named_in(self, words: str) -> str | None:
        wanted = word_set(words)

        def likeness(name: str) -> tuple[int, int]:
            return len(word_set(name) & wanted), -len(word_set(name))

        best = max(self._counts, key=likeness)
        return best if likeness(best)[0] else None

    def muster(self, offer: Choice) -> Counter[str]:
        """The figures in an entry that is the whole squad at another size. Else empty."""
        counts: Counter[str] = Counter()
        if not self.is_figure(offer):
            for figure in filter(self.is_figure, offer.tree()):
                counts[self.name_of(figure)] += figure.total
        sibling = next((each for group in offer.groups() for each in group.picks()), None)
        is_alternative = sibling is not None and any(map(self.is_figure, sibling.tree()))
        return counts if is_alternative and counts.total() > self._counts.total() else Counter()

    def counted_by(self, additional: Choice) -> str | None:
        """The figures that an entry such as `Additional Wardens` adds to."""
        entry = additional.entry
        lines = [name_key(each.name) for each in entry.profiles("model")]
        if lines:
            return next((each for each in self._counts if name_key(each) in lines), None)
        is_figure = entry.kind == "model" or "model" in word_set(entry.name)
        return self.named_in(entry.name) or (self.commonest if is_figure else None)

    def name_for(self, offer: Choice) -> str | None:
        """Who may take a piece of wargear. None is anyone."""
        if figure := self._figure_above(offer):
            return self.name_of(figure)
        if len(self._counts) == 1:
            return self.commonest
        replacement = replacement_of(offer)
        labels = [each.entry.name for each in (offer, *offer.groups())]
        words = replacement.bearer if replacement else " ".join(labels)
        return self.named_in(words)

    def how_many_may_take(self, offer: Choice, bearer: str | None, most: int) -> int | None:
        """None is all of them."""
        if figure := self._figure_above(offer):
            limits = [bounds(each).most_in_unit for each in (offer, *offer.groups())]
            is_one_of_many = figure.total < self.count(bearer or "")
            most = min(*limits, figure.total if is_one_of_many else NO_LIMIT)
            return None if most == NO_LIMIT else max(most, 1)
        labels = " ".join(each.entry.name for each in (offer, *offer.groups()))
        for_all = is_plural(offer.entry.name) or mentions(labels, "whole_squad")
        return None if most == NO_LIMIT or (most == 1 and for_all) else most

    def sharing_the_price(self, offer: Choice, bearer: str | None) -> int:
        """An entry that equips everyone is priced for the lot, unless it is taken once for each."""
        if self._figure_above(offer) or bounds(offer).most > 1:
            return 1
        return max(self.count(bearer) if bearer else self._counts.total(), 1)

    def sibling_of(self, offer: Choice) -> Choice | None:
        """The commonest figure in a group whose size it shares."""
        for group in offer.groups():
            figures = [each for each in group.picks() if self.is_figure(each) and not each.apart]
            if figures and (group.entry.may_be_required or bounds(group).most < NO_LIMIT):
                return max(figures, key=lambda each: each.number)
        return None

    def replaced_by(self, offer: Choice, name: str | None) -> str | None:
        """Whose place an optional figure takes. None if it comes in addition."""
        if sibling := self.sibling_of(offer):
            return self.name_of(sibling)
        if name and self.count(name):
            return name
        labels = " ".join(each.entry.name for each in (offer, *offer.groups()))
        if mentions(labels, "replacement") or mentions(labels, "promotion"):
            return self.name_for(offer) or self.commonest
        holder = self._figure_above(offer) or self._top
        former = self.name_of(holder) if self.is_figure(holder) else None
        is_promotion = former and offer.entry.kind == "upgrade" and self.named_in(name or "")
        return former if is_promotion else None

    def _figure_above(self, offer: Choice) -> Choice | None:
        above = [each for each in offer.lineage() if not each.is_group][1:-1]
        return next((each for each in above if self.is_figure(each)), None)
