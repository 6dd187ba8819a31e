"""The app's addresses are for its own pages, and are not a public interface."""

from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import quote

from flask import abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from converter import InputError
from converter.analysis.balance.report import Balance
from converter.api import data
from converter.api.files import File, example_army
from converter.api.outline import Outline
from converter.common.names import some_of
from converter.web import backups, community, files, sharing, tasks
from converter.web.armies import Army, Reader
from converter.web.buttons import EDITS, Press
from converter.web.jobs import Download, Job, Jobs, announced
from converter.web.opponents import opponent_of
from converter.web.problems import MissingDataError, RefusalError, sentence
from converter.web.screens import table
from converter.web.screens.page import is_current, page_values
from converter.web.store import ListDraft, Sender, Store, Version
from converter.web.uploads import Upload, label_of, pasted_file
from converter.web.view import View, whole_number
from converter.writers import codes, shelf

_FORKED = "Another tab changed this list, so this tab has gone on in a copy. Both are kept."
_TYPED = ("text", "file", "house-rules")


@dataclass(frozen=True)
class Routes:
    store: Store
    reader: Reader
    jobs: Jobs

    def home(self) -> ResponseReturnValue:
        if "save" in request.args:
            return _attachment(backups.backup_of(self.store))
        view, status = View.of(request.args), 200
        if request.method == "POST":
            view.show(renaming="", deleted="")
            try:
                self._manage(view)
                if opened := not self._fetches_data("", view) and self._start(view):
                    return redirect(url_for("army_list", list_id=opened.list) + view.link, 303)
            except (RefusalError, InputError) as failure:
                view.notice, status = _reason(failure, view), 422
        entries = self.store.entries()
        page = render_template(
            "home.html",
            view=view,
            # A list that has just been deleted keeps its place, so no other slides into it.
            entries=[each for each in entries if not each.deleted or each.id == view["deleted"]],
            deleted=[each for each in entries if each.deleted and each.id != view["deleted"]],
            examples=shelf.armies(),
            on_offer=files.codexes_on_offer(self.store),
            sources=community.sources_to_add(),
            has_data=bool(data.installed()),
            pasted=request.form.get("pasted", ""),
            jobs=announced(self.jobs.all()),
        )
        return page, status

    def army_list(self, list_id: str) -> ResponseReturnValue:
        # A tab that made the last change may not have heard of it, as after a reload.
        sender, last = _sender(), self.store.last_sender(list_id)
        is_own = bool(sender.tab) and sender.tab == last.tab
        number = None if is_own else whole_number(request.args.get("version", "")) or None
        version = self._version(list_id, number)
        army, view = self.reader.army(version.draft), View.of(request.args)
        if "save" in request.args:
            return _attachment(backups.saved_list(army, self.store))
        if request.method == "POST" and not (is_own and sender.turn <= last.turn):
            try:
                version = self._press(version, Press(army, request.form, view, self.store))
            except (RefusalError, InputError) as failure:
                view.refuse(_reason(failure, view))
            army = self.reader.army(version.draft)
        if version.current:
            self._describe(version)
        jobs = self.jobs.all()
        job = _latest(jobs, version.list, view.screen)
        if job and not job.running and not job.is_download:
            self.jobs.note_seen(job.id)
            job.seen = True
        return render_template(
            "list.html",
            version=version,
            held=request.headers.get("Cards-Held", "").split(),
            jobs=announced(jobs),
            **page_values(army, version, view, self.store, job),
        )

    def share(self, list_id: str) -> ResponseReturnValue:
        army, site = self.reader.army(self._version(list_id).draft), sharing.site_address()
        link = sharing.link_to(army.saved_text(), site or request.url_root)
        code = site and codes.code_of(link)
        values = {"link": link, "is_published": site, "code": code, "too_long": codes.TOO_LONG}
        return self._beside("share.html", army, list_id, View.of(request.args), values)

    def at_the_table(self, list_id: str) -> ResponseReturnValue:
        army, view = self.reader.army(self._version(list_id).draft), View.of(request.args)
        if request.method == "POST":
            table.tap(request.form, army, list_id, self.store)
            view.show(clearing="")
        in_play = table.units_in_play(army, list_id, self.store)
        chosen = [each for each in in_play if each.card.reference == view["unit"]] or in_play
        view.reveal = f"to-{view['unit']}"
        values = {"in_play": in_play, "shown": next(iter(chosen), None)}
        return self._beside("table.html", army, list_id, view, values)

    def job_list(self) -> ResponseReturnValue:
        return render_template("jobs.html", jobs=announced(self.jobs.all()))

    def download(self, job_id: str) -> ResponseReturnValue:
        result = next((each.result for each in self.jobs.all() if each.id == job_id), None)
        if not isinstance(result, Download):
            abort(404, "That download is no longer here. Make it again under Print.")
        self.jobs.note_seen(job_id)
        return _attachment(result)

    def _version(self, list_id: str, number: int | None = None) -> Version:
        version = self.store.version(list_id, number)
        return version or abort(404, "That list has been deleted, or was never here.")

    def _beside(
        self, page: str, army: Army, list_id: str, view: View, values: Mapping[str, object]
    ) -> str:
        """Render one of the pages that show a list, but do not change it."""
        self.jobs.stop(request.form.get("job", ""))
        jobs = announced(self.jobs.all())
        return render_template(page, army=army, list_id=list_id, view=view, jobs=jobs, **values)

    def _fetches_data(self, list_id: str, view: View) -> bool:
        """Start fetching the community's data if the form asks for it. The rest of it waits."""
        if task := community.fetching(request.form):
            form = {name: value for name, value in request.form.items() if name != "job"}
            self.jobs.start(Job(task, list_id, task.title, view.query, _sender().tab, form))
        return bool(task)

    # The first page

    def _manage(self, view: View) -> None:
        form = request.form
        if "job" in form:
            self.jobs.stop(form["job"])
        if "delete" in form:
            self.store.delete(form["delete"])
            view.show(deleted=form["delete"])
            view.focus = f"restore-{form['delete']}"
        if "restore" in form:
            self.store.restore(form["restore"])
        if version := self.store.version(form.get("rename", "")):
            name = " ".join(form.get("name", "").split())
            if name:
                self._describe(
                    self._save(version, Outline(version.draft).with_setting("Army", name), view)
                )
        if version := self.store.version(form.get("duplicate", "")):
            title = self.store.free_title(f"{self.reader.army(version.draft).force.name} copy")
            self._create(Outline(version.draft).with_setting("Army", title))
            view.notice = f"{title} is now first among your lists."

    def _start(self, view: View) -> Version | None:
        """Give the list to go on to, if the form makes or updates one."""
        form = request.form
        if text := example_army(form.get("example", "")):
            return self._open([self._titled(ListDraft(text=text))], view)
        if text := sharing.list_in(form.get("pasted", "")):
            same = (key for key, each in self.store.drafts().items() if each.text == text)
            return self.store.version(next(same, "")) or self._open([ListDraft(text=text)], view)
        if "codex" in form:
            draft = files.with_codex(ListDraft(text=""), form["codex"], self.store, self.reader)
            codexes = self.reader.army(draft).codexes
            return self._open(
                [self._titled(draft, f"{codexes[0].name if codexes else 'New'} army")], view
            )
        if not ("pasted" in form or request.files):
            return None
        upload, updated = self._take_in(Upload(self.store, self.reader), _uploads(), view)
        if drafts := [*upload.lists, *([upload.draft] if upload.draft.text else [])]:
            return self._open(drafts, view)
        if updated:
            view.show(
                **(
                    {"changes": updated[0].number}
                    if self.reader.army(updated[0].draft).cards
                    else {"screen": "codex"}
                )
            )
        return next(iter(updated), None)

    def _titled(self, draft: ListDraft, title: str = "") -> ListDraft:
        outline = Outline(draft)
        return outline.with_setting("Army", self.store.free_title(title or outline.setting("Army")))

    def _take_in(
        self, upload: Upload, uploads: list[File], view: View
    ) -> tuple[Upload, list[Version]]:
        """Take in the request's files, and save the other lists that they update."""
        upload.take_in(uploads)
        view.notice = " ".join(dict.fromkeys(upload.remarks))
        stored = ((self.store.version(list_id), draft) for list_id, draft in upload.updated.items())
        return upload, [self.store.change(version, draft) for version, draft in stored if version]

    def _open(self, drafts: list[ListDraft], view: View) -> Version:
        """Store new lists, and turn the view to the first."""
        versions = [self._create(each) for each in reversed(drafts)]
        if len(drafts) > 1:
            view.notice += f" That made {len(drafts)} lists. The rest are on the first page."
        view.values, view.notice, army = {}, view.notice.strip(), self.reader.army(drafts[0])
        if not army.listing.members and army.codexes:
            view.show(screen="codex", front="" if drafts[0].files else "side")
        return versions[-1]

    def _create(self, draft: ListDraft) -> Version:
        self._try_out(draft)
        return self._describe(self.store.create(draft))

    def _describe(self, version: Version) -> Version:
        army = self.reader.army(version.draft)
        details = some_of(army.listing.unit_names or (each.name for each in army.codexes))
        self.store.describe(version.list, army.force.name, army.totals, details)
        return version

    # A list's page

    def _press(self, version: Version, press: Press) -> Version:
        action, view = press["action"], press.view
        self.jobs.stop(press["job"])
        if action == "stop" or self._fetches_data(version.list, view):
            return version
        if action in EDITS:
            draft = EDITS[action](press)
            return self._save(version, draft, view, _step(press, draft) if action in _TYPED else "")
        if action in ("undo", "redo"):
            number = version.earlier if action == "undo" else version.later
            return _noting_a_fork(
                version, self.store.go_to(version, number, _sender()) if number else version, view
            )
        if action == "upload":
            return self._upload(version, press, _uploads(), bool(press["updating"]))
        if action == "data":
            return self._use_data(version, press)
        if action == "advice":
            return self._follow_advice(version, press)
        if action == "start" and view.screen in tasks.TASKS:
            task = tasks.TASKS[view.screen](press.army, version.list, view, self.store)
            self.jobs.start(Job(task, version.list, view.screen, view.query, _sender().tab))
        else:
            abort(400, "The page asked for something that this app does not do. Reload it.")
        return version

    def _use_data(self, version: Version, press: Press) -> Version:
        """Bring a list up to date with the community's data."""
        draft = community.with_armies_it_names(press.army, self.store)
        newer = community.uploads_to_update(draft, files.held_by(draft, self.store))
        if draft == version.draft and newer:
            return self._upload(version, press, newer, is_update=True)
        return self._save(version, draft, press.view)

    def _upload(
        self, version: Version, press: Press, uploads: list[File], is_update: bool
    ) -> Version:
        view = press.view
        upload = Upload(self.store, self.reader, version.draft, is_update)
        self._take_in(upload, uploads, view)
        version = self._save(version, upload.draft, view)
        if upload.lists:
            self._describe(version)
            view.notice += f" {press.army.force.name} is kept on the first page."
            return self._open(upload.lists, view)
        if upload.screen:
            view.show(
                screen=upload.screen,
                front="",
                changes=upload.has_replaced and upload.draft != press.army.draft and version.number,
            )
            view.reveal = "top"
        return version

    def _follow_advice(self, version: Version, press: Press) -> Version:
        """Change the side that Balance advises changing. If it is the opponent, go on to that."""
        army, view, job = press.army, press.view, _latest(self.jobs.all(), version.list, "balance")
        advice = job.result.suggestion if job and isinstance(job.result, Balance) else None
        if advice is None or not is_current(job, army, version.list, view, self.store):
            raise RefusalError("That advice is out of date. Play the games again.")
        opponent = opponent_of(army, version.list, self.store, view, codexes=False)
        if advice.side:
            view.show(opponent=version.list)
            other = opponent.value != version.list and self.store.version(opponent.value)
            version = other or self._create(self._titled(opponent.army.draft))
        changed = self.reader.army(version.draft)
        view.notice = f"{changed.force.name} has been changed as advised. Undo takes that back."
        return self._save(version, tasks.cut_to(changed, advice.models), view)

    def _save(self, version: Version, draft: ListDraft, view: View, step: str = "") -> Version:
        if draft == version.draft:
            return version
        self._try_out(draft)
        return _noting_a_fork(version, self.store.change(version, draft, _sender(), step), view)

    def _try_out(self, draft: ListDraft) -> None:
        """A draft that makes sg40k fail must not be saved, or its page would never open again."""
        _ = self.reader.army(draft).cards


def _noting_a_fork(before: Version, after: Version, view: View) -> Version:
    if after.list != before.list:
        view.notice = _FORKED
    return after


def _step(press: Press, draft: ListDraft) -> str:
    """Name what is being typed in, so that Undo takes back the typing of a line all at once."""
    old, new = press.army.draft.text.split("\n")[::-1], draft.text.split("\n")[::-1]
    below = next(
        (at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), 0
    )
    return f"{press['action']} {press['file']} {len(new)} {below}"


def _latest(jobs: list[Job], list_id: str, screen: str) -> Job | None:
    return next((e for e in reversed(jobs) if (e.list, e.screen) == (list_id, screen)), None)


def _sender() -> Sender:
    return Sender(
        request.headers.get("Tab", "")[:40], whole_number(request.headers.get("Turn", ""))
    )


def _uploads() -> list[File]:
    uploads = request.files.getlist("files")
    found = [File(label_of(each.filename), each.read()) for each in uploads if each.filename]
    if (pasted := request.form.get("pasted", "")).strip():
        found.append(pasted_file(pasted))
    if not found:
        raise RefusalError("Choose a file, or paste some text first.")
    return found


def _attachment(file: Download) -> ResponseReturnValue:
    response = send_file(BytesIO(file.data), as_attachment=True, download_name=file.name)
    response.headers["File-Name"] = quote(file.name)
    if file.is_for_printing:
        response.headers["For-Printing"] = "yes"
    return response


def _reason(failure: RefusalError | InputError, view: View) -> str:
    if isinstance(failure, MissingDataError):
        view.missing = failure
    return sentence(failure.diagnostic) if isinstance(failure, InputError) else str(failure)
