"""Take in whatever is dropped or pasted: as a new list, or as news for one that exists."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath, PureWindowsPath

import converter
from converter import Diagnostic, InputError, Reading, wh40k
from converter.api import datasheets
from converter.api.editing import Edit
from converter.api.files import File, FileIdentity, Files, check_picture, file_meant, is_picture
from converter.api.outline import Outline
from converter.api.overriding import is_override_file, with_override_file
from converter.api.rule_sets import check_rules
from converter.common.diagnostics import Severity, errors_in
from converter.common.names import name_key, some_of
from converter.web import backups, community, files
from converter.web.armies import Army, Reader
from converter.web.files import GUESSED, PASTED
from converter.web.problems import MissingDataError, RefusalError, sentence, weighty
from converter.web.store import Dropped, ListDraft, SourceRoster, Store

FEW_UNITS = 12
"""A file with no more than this is a few datasheets, and each goes straight into the list."""
_MOST_CATALOGUES = 4
_LONGEST_NAME = 120
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


def label_of(upload_name: str) -> str:
    """Give a file's name without its folders. It is a label, and is never opened."""
    name = "".join(each for each in PureWindowsPath(upload_name).name if each.isprintable())
    return name.strip()[-_LONGEST_NAME:] or "file"


def pasted_file(text: str) -> File:
    """Name a paste unlike any other, so that a saved list never finds the wrong one."""
    data = text.encode("utf-8", "replace")
    return File(f"{PASTED} {hashlib.sha256(data).hexdigest()[:6]}.txt", data)


@dataclass
class Upload:
    """An upload takes in the files that were dropped together, and holds what came of them."""

    store: Store
    reader: Reader
    onto: ListDraft | None = None
    """They were dropped on this list's page, or else on the first page."""
    is_update: bool = False
    """The player says that a roster among them is this list's, whatever its id."""
    draft: ListDraft = field(init=False)
    """This is that list, or a new one, with its new codexes and rules."""
    lists: list[ListDraft] = field(default_factory=list)
    """Each roster or army list that is new makes one of these."""
    updated: dict[str, ListDraft] = field(default_factory=dict)
    """These are stored lists, by their ids, that the files update or complete."""
    remarks: list[str] = field(default_factory=list)
    screen: str = ""
    """This screen shows what happened to `draft`."""
    has_replaced: bool = False

    def __post_init__(self) -> None:
        self.draft = self.onto or ListDraft(text="")
        self._refused = 0
        self._catalogues = 0

    def take_in(self, uploads: Sequence[File]) -> None:
        """Raise `RefusalError` if nothing in them can be used."""
        if saved := [each for each in uploads if backups.is_backup(each)]:
            self._restore(saved, is_alone=len(saved) == len(uploads))
            return
        rules = [each for each in uploads if each.name.lower().endswith(".toml")]
        pictures = [each for each in uploads if is_picture(each.name)]
        others = [each for each in dict.fromkeys(uploads) if each not in (*rules, *pictures)]
        overrides = [each for each in others if self._is_overrides(each, others)]
        texts = {e: text for e in others if e not in overrides and (text := e.army_list())}
        identities = {e: e.identity() for e in others if e not in overrides and e not in texts}
        kept = {each: self.store.keep(each, identity) for each, identity in identities.items()}
        companions = Files({**self.reader.files(self.draft).contents, **dict(kept.keys())})
        exports = [each for each in kept if each.export()]
        for file, dropped in kept.items():
            if file in exports:
                self._add_export(file, dropped, companions, is_alone=not others[1:])
            elif dropped.identity and dropped.identity.kind != "roster":
                is_companion = bool(texts or (exports and not self.is_update))
                self._add_data(dropped, [*kept.values()], is_companion=is_companion)
            else:
                self._add_other(file, dropped, companions.read(file), is_companion=bool(texts))
        self._complete([e for e in kept.values() if e.identity and e.identity.kind != "roster"])
        for file, text in texts.items():
            self._add_list(file, text)
        if texts and self.onto:
            self.draft = self.draft if self.screen else self.onto
        for file in pictures:
            self._add_picture(file)
        for file in (*overrides, *rules):
            self._add_settings(file, is_rules=file in rules)
        if self._refused >= len(rules) + len(others) + len(pictures):
            raise RefusalError(" ".join(self.remarks))

    def _restore(self, saved: Sequence[File], *, is_alone: bool) -> None:
        if not is_alone:
            raise RefusalError(f"{saved[0].name} holds all your lists. Drop it by itself.")
        drafts = (draft for each in saved for draft in backups.restored(each, self.store))
        self.lists += dict.fromkeys(drafts)
        if not self.lists:
            raise RefusalError("Every list in that file is here already.")

    def _refuse(self, reason: str) -> None:
        self.remarks.append(reason)
        self._refused += 1

    def _army(self) -> Army:
        return self.reader.army(self.draft)

    # Catalogues, libraries and game systems

    def _add_data(self, file: Dropped, together: Sequence[Dropped], *, is_companion: bool) -> None:
        identity, held = file.identity, files.held_by(self.draft, self.store)
        assert identity
        guessed = {
            each.span.file for each in self.draft.imported if each.code == GUESSED and each.span
        }
        same = [each for each in held if each.identity and each.identity.key == identity.key]
        same = same or [each for each in held if each.name in guessed and each.name == file.name]
        is_needed = identity.key in files.needs_of([*held, *together])
        if same and not is_companion:
            self._replace(same[0], file)
            if _is_named(self._army(), same[0].name):
                return
        if is_companion:
            self.draft, _ = files.pinned(self.draft, file, file.name)
        elif not (identity.is_support or is_needed or self._is_awaited(identity)):
            self._add_catalogue(
                file, is_namesake=any(e.name == file.name and e not in same for e in held)
            )

    def _is_awaited(self, identity: FileIdentity) -> bool:
        """Tell whether a stored list lacks a catalogue that was dropped on the first page."""
        drafts = () if self.onto else self.store.drafts().values()
        return any(identity.key in files.lacked_by(each, self.store) for each in drafts)

    def _add_catalogue(self, file: Dropped, *, is_namesake: bool) -> None:
        self._catalogues += 1
        with_file, name = files.pinned(self.draft, file)
        if self._catalogues > _MOST_CATALOGUES:
            self.draft = with_file
            self.remarks.append("That is a lot of catalogues. The rest are under Army and codex.")
            return
        with_file = files.completed(with_file, self.store)
        reading = self.reader.read(with_file, name)
        if not reading.forces:
            self._refuse(sentence(reading.diagnostics[0]))
            return
        self._add_codex(with_file, name, reading)
        if is_namesake:
            self.remarks.append(
                f"That is not the same catalogue as this list's {file.name}, so it was added "
                f"beside it as {name}. Your units keep their cards."
            )

    def _complete(self, dropped: Sequence[Dropped]) -> None:
        """Give every list that lacks them the game systems and libraries that have just come."""
        if not dropped:
            return
        before, self.draft = self.draft, files.completed(self.draft, self.store)
        if self.draft != before and self.onto:
            added = [name for name, _ in self.draft.files if name not in dict(before.files)]
            self.remarks.append(f"The list now has {some_of(added)}.")
            self.screen = self.screen or ("cards" if self._army().listing.members else "codex")
        for list_id, draft in self.store.drafts().items():
            if draft != self.onto and (whole := files.completed(draft, self.store)) != draft:
                self.updated[list_id] = whole
                self.remarks.append(
                    f"{Outline(draft).setting('Army') or 'A list'} has the files that it lacked."
                )
        used = {digest for each in (self.draft, *self.updated.values()) for _, digest in each.files}
        if idle := [
            e.identity.title or e.name
            for e in dropped
            if e.digest not in used and e.identity and e.identity.is_support
        ]:
            self.remarks.append(
                f"{some_of(idle)} is kept for the catalogues that need it. "
                "It has no army of its own: drop an army's catalogue next."
            )

    def _replace(self, old: Dropped, new: Dropped) -> None:
        sure = [
            e
            for e in self.draft.imported
            if not (e.code == GUESSED and e.span and e.span.file == old.name)
        ]
        self.draft, _ = files.pinned(self.draft.but(imported=tuple(sure)), new, old.name)
        if old.digest != new.digest:
            self.remarks.append(f"{old.name} has been updated.")
            self.has_replaced, self.screen = True, "cards"
        elif old.name in dict(self.onto.files if self.onto else ()):
            self.remarks.append(f"This list has {old.name} already.")

    # Rosters, spreadsheets and datasheets

    def _add_other(
        self, file: File, dropped: Dropped, reading: Reading, *, is_companion: bool
    ) -> None:
        if not any(each.units or each.armoury for each in reading.forces):
            faults = errors_in(converter.convert(reading).diagnostics)
            self._refuse(sentence(_placed(faults[0], file)))
        elif all(force.kind == "army" for force in reading.forces):
            for force in reading.forces:
                self._add_roster(force, reading, dropped)
        elif is_companion:
            self.draft, _ = files.pinned(self.draft, dropped, file.name)
        else:
            self._add_datasheets(file, dropped, reading)

    def _add_export(self, file: File, dropped: Dropped, beside: Files, *, is_alone: bool) -> None:
        reading = beside.read_export(file)
        for force in reading.forces:
            self._add_roster(force, reading, dropped, export=file.decoded())
        for problem in () if reading.forces else errors_in(reading.diagnostics)[:1]:
            reason = sentence(problem.but(span=None) if is_alone else _placed(problem, file))
            if problem.missing_data and is_alone:
                raise MissingDataError(reason, problem.missing_data, file.decoded())
            self._refuse(reason)

    def _add_roster(
        self, force: wh40k.Force, reading: Reading, file: Dropped, export: str = ""
    ) -> None:
        original = converter.convert(reading.but(forces=(force,)))
        roster = SourceRoster(
            id=file.identity.id if file.identity else "",
            name=force.name,
            file=file.name,
            digest=file.digest,
            export=export,
            edition=force.edition,
            data=community.state_of(force.edition) if export else "",
        )
        if (
            self.onto
            and not self.has_replaced
            and (self.is_update or self._is_its_roster(roster, force))
        ):
            self.draft = self._updated(self.draft, original, roster)
            self.has_replaced, self.screen = True, "cards"
            return
        for list_id, draft in ({} if self.onto else self.store.drafts()).items():
            was = draft.roster
            is_newer = (
                was
                and roster.id
                and was.id == roster.id
                and (was.name == roster.name or _is_same_file(was.file, roster.file))
                and was.digest != roster.digest
            )
            if is_newer and list_id not in self.updated:
                self.updated[list_id] = self._updated(draft, original, roster)
                return
        draft = ListDraft(text=converter.render(original, "army").decode("utf-8"))
        units = datasheets.roster_units(self.reader.army(draft).listing)
        self.lists.append(self._from(draft, original, roster.but(units=tuple(units.items()))))
        if self.onto and self.onto.roster and self.onto.roster.name == roster.name:
            self.remarks.append(
                "That is another roster of the same name. To update a list from it all the same, "
                "use Update from a newer roster, under that list's Army and codex."
            )

    def _is_its_roster(self, roster: SourceRoster, force: wh40k.Force) -> bool:
        """Go by its id. Where either has none, go by a name and a unit that they share."""
        was, army = self.draft.roster, self._army()
        if was and was.id and roster.id:
            return was.id == roster.id
        is_called_so = roster.name in (army.force.name, was and was.name) or (
            was and _is_same_file(was.file, roster.file)
        )
        return bool(is_called_so and _names(army.listing.own_datasheets) & _names([force]))

    def _updated(
        self, draft: ListDraft, original: converter.Conversion, roster: SourceRoster
    ) -> ListDraft:
        listing = self.reader.army(draft).listing
        known = (
            dict(draft.roster.units)
            if draft.roster
            else dict.fromkeys(datasheets.roster_units(listing), "")
        )
        draft, units = datasheets.updated(listing, original.reading.forces[0], known)
        name = self.reader.army(draft).force.name
        self.remarks.append(
            f"{name} has been updated from {_called(roster.file)}. "
            "Your callsigns, overrides and platoons are kept."
        )
        return self._from(draft, original, roster.but(units=tuple(units.items())))

    def _from(
        self, draft: ListDraft, original: converter.Conversion, roster: SourceRoster
    ) -> ListDraft:
        """Keep the roster's problems that the list's text no longer shows."""
        still_said = {(each.unit, each.code) for each in self.reader.army(draft).problems}
        lost = (
            each
            for each in original.diagnostics
            if each.severity is not Severity.NOTE and (each.unit, each.code) not in still_said
        )
        guesses = (each for each in draft.imported if each.code == GUESSED)
        return draft.but(roster=roster, imported=(*guesses, *lost))

    def _add_datasheets(self, file: File, dropped: Dropped, reading: Reading) -> None:
        """Its units take the place of those of the same names from any file but a catalogue."""
        army, names = self._army(), _names(reading.forces)
        held = [each for each in files.held_by(self.draft, self.store) if not each.identity]
        older = {
            each: _names(self.reader.read(self.draft, each.name).forces)
            for each in held
            if _is_named(army, each.name)
        }
        same = next(
            (
                each
                for each in older
                if _is_same_file(each.name, file.name) or each.digest == dropped.digest
            ),
            None,
        )
        known = _names(army.listing.own_datasheets).union(*older.values())
        if same:
            edit = Edit(army.listing)
            for member in army.listing.members:
                if member.unit and name_key(member.unit.name) in older[same] - names:
                    edit.remove(member.id)
            self.draft = edit.finished()
            self._replace(same, dropped)
            self._list_units(same.name, known)
        elif self.onto and known & names:
            if _names(army.listing.own_datasheets) & names:
                self.draft = datasheets.without_datasheets(
                    army.listing, [u.name for f in reading.forces for u in f.units]
                )
            for each in (each for each in older if older[each] <= names):
                self.draft = Outline(self.draft).without_codex(each.name, dict(self.draft.files))
                self.draft = self.draft.but(
                    files=tuple(e for e in self.draft.files if e[0] != each.name)
                )
            self.draft, name = files.pinned(self.draft, dropped)
            guessed = army.listing.guessed_codexes
            self.draft = Outline(self.draft).with_codexes([name, *guessed], first=True)
            self._list_units(name, known)
            self.remarks.append(f"The datasheets have been updated from {_called(file.name)}.")
            self.has_replaced, self.screen = True, "cards"
        else:
            is_alone = not self.draft.text
            self._add_codex(*files.pinned(self.draft, dropped), reading)
            if is_alone and not self.onto and file.name.startswith(PASTED):
                self._keep_inside(file)

    def _add_codex(self, with_file: ListDraft, name: str, reading: Reading) -> None:
        if not self.draft.text and not self.onto:
            force = reading.forces[0]
            title = force.name
            if title.startswith(PASTED):
                title = force.units[0].name if force.units else "Weapons"
            self.draft = Outline(self.draft).with_setting("Army", self.store.free_title(title))
        self.draft = self._army().listing.with_codex(name).but(files=with_file.files)
        self.screen = "cards" if self._list_units(name) else "codex"
        if self.onto:
            self.remarks.append(f"{_called(name, 'The pasted text')} has been added to this list.")

    def _list_units(self, name: str, known: Iterable[str] = ()) -> bool:
        """Put a file's new units into the list, if it has only a few."""
        listing = self._army().listing
        units = [
            unit for force in self.reader.read(self.draft, name).forces for unit in force.units
        ]
        edit, listed = Edit(listing), {name_key(each) for each in listing.unit_names}.union(known)
        new = (
            [e for e in units if name_key(e.name) not in listed] if len(units) <= FEW_UNITS else []
        )
        for unit in new:
            edit.add(listing.line_for(unit))
        self.draft = edit.finished()
        return bool(new)

    def _keep_inside(self, file: File) -> None:
        """Put a paste below `Datasheets:`, if it reads the same there."""
        army, text = self._army(), file.editable_text()
        if text and army.listing.members:
            alone = army.listing.without_codex(file.name).but(files=())
            joined = datasheets.with_text_as_datasheets(alone, text)
            if _essence(self.reader.army(joined)) == _essence(army):
                self.draft = joined

    # Army lists

    def _add_list(self, file: File, text: str) -> None:
        own = (
            self.draft.files if self.draft.files != (self.onto or ListDraft(text="")).files else ()
        )
        for each in Outline(ListDraft(text=text)).each_army():
            draft = files.with_files_it_names(
                ListDraft(text=each, files=own), self.store, self.reader
            )
            army = self.reader.army(draft)
            faults, is_named = errors_in(army.problems), army.listing.setting("Army")
            is_framed = is_named or army.listing.codex_names
            is_junk = not army.cards or (
                not file.name.startswith(PASTED) and len(army.force.skipped) > len(army.cards)
            )
            if not is_framed and weighty(army.problems) and is_override_file(file):
                self._refuse(
                    f"{_called(file.name, 'That')} holds overrides. Drop it on a list's page."
                )
            elif is_junk and not is_framed:
                reason = f" {sentence(faults[0].but(span=None))}" if faults else ""
                first = f" “{faults[0].unit}”:" if faults and faults[0].unit else ""
                called = _called(file.name, "That text")
                self._refuse(f"{called} does not read as a list of units.{first}{reason}")
            elif is_named:
                self.lists.append(draft)
            else:
                title = (
                    f"{army.codexes[-1].name} army"
                    if file.name.startswith(PASTED) and army.codexes
                    else _called(PurePath(file.name).stem, "My army")
                )
                self.lists.append(army.listing.with_setting("Army", self.store.free_title(title)))

    # Photos and badges

    def _add_picture(self, file: File) -> None:
        """Give a picture to the lists that came with it, or else to this one."""
        try:
            check_picture(file)
        except InputError as failure:
            self._refuse(f"{file.name} was not used. {sentence(failure.diagnostic)}")
            return
        if self.lists:
            self.lists = [self._with_picture(each, file) for each in self.lists]
        elif self.onto or self.draft.text:
            self.draft, self.screen = self._with_picture(self.draft, file), "cards"
        else:
            self._refuse(f"{file.name} is a picture. Open a list, and drop it there for its cards.")

    def _with_picture(self, draft: ListDraft, file: File) -> ListDraft:
        """Make it the photo of the unit that its file is named after, or else the army's badge."""
        army = self.reader.army(draft)
        draft, _ = files.pinned(draft, self.store.keep(file), file.name)
        if any(label_of(each.file) == file.name for each in army.listing.force.pictures):
            return draft
        names = (name for unit in army.listing.force.units for name in (unit.callsign, unit.name))
        stem = name_key(_COPY_NUMBER.sub("", PurePath(file.name).stem))
        unit = next((each for each in names if each and name_key(each) == stem), None)
        self.remarks.append(
            f"{file.name} is now on the card of {unit}."
            if unit
            else f"{file.name} is now the army's badge. For a unit's photo, give the file the "
            "unit's name or callsign."
        )
        return Outline(draft).with_picture(file.name, unit)

    # House rules and overrides

    def _is_overrides(self, file: File, together: Sequence[File]) -> bool:
        """Tell a file of overrides.

        By itself on the first page, `Boyz: quality = elite` is a list.
        """
        return bool(self.onto or together[1:]) and is_override_file(file)

    def _add_settings(self, file: File, *, is_rules: bool) -> None:
        """Give rules or overrides to the lists that came with them, or else to this one."""
        change = self._with_rules if is_rules else self._with_overrides
        try:
            if is_rules:
                check_rules(file.name, file.decoded())
            if self.lists or (self.updated and not self.onto):
                self.lists = [change(each, file) for each in self.lists]
                self.updated = {
                    key: change(each, file) for key, each in self.updated.items() if not self.onto
                } or self.updated
            elif self.onto or self.draft.text:
                self.draft = change(self.draft, file)
                self.screen = self.screen or ("rules" if is_rules else "cards")
                self.has_replaced |= not is_rules
            else:
                self._refuse(f"{file.name} is for a list. Open one, and drop the file there.")
        except InputError as failure:
            self._refuse(f"{sentence(failure.diagnostic)} That file was not used.")

    def _with_rules(self, draft: ListDraft, file: File) -> ListDraft:
        outline = Outline(draft)
        if outline.house_rules:
            self.remarks.append(
                f"{file.name} has replaced the list's house rules. Undo brings them back."
            )
        else:
            self.remarks.append(f"{file.name} is now the list's house rules.")
        return outline.with_house_rules(file.decoded().strip())

    def _with_overrides(self, draft: ListDraft, file: File) -> ListDraft:
        draft, problems = with_override_file(self.reader.army(draft).listing, file)
        self.remarks.append(f"The overrides in {file.name} have been written into the list.")
        self.remarks += map(sentence, problems[:3])
        return draft


def _is_named(army: Army, name: str) -> bool:
    return any(file_meant(each, [name]) for each in army.listing.codex_names)


def _is_same_file(one: str, other: str) -> bool:
    """Compare names, knowing that a browser saves a second download as `wardens (1).csv`."""
    stems = {name_key(_COPY_NUMBER.sub("", PurePath(each).stem)) for each in (one, other)}
    return len(stems) == 1 and PurePath(one).suffix == PurePath(other).suffix


def _called(name: str, paste: str = "the pasted text") -> str:
    return paste if name.startswith(PASTED) else name


def _names(forces: Iterable[wh40k.Force]) -> set[str]:
    return {name_key(unit.name) for force in forces for unit in force.units}


def _placed(problem: Diagnostic, file: File) -> Diagnostic:
    """A paste's name means nothing to the player."""
    return problem.but(span=problem.span and problem.span.but(file=_called(file.name, PASTED)))


def _essence(army: Army) -> object:
    return army.faces, sorted(e.code for e in army.problems if e.severity is not Severity.NOTE)
