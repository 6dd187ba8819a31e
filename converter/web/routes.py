"""The app's addresses. They are for its own pages, and are not a public interface."""

from dataclasses import dataclass
from io import BytesIO

from flask import abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from converter import InputError
from converter.common.files import safe_name
from converter.web.actions import importing
from converter.web.actions.edits import EDITS
from converter.web.actions.press import Press
from converter.web.actions.tasks import TASKS
from converter.web.armies import Reader
from converter.web.jobs import Download, Jobs
from converter.web.problems import RefusalError, sentence
from converter.web.rivals import example
from converter.web.saving import saved_text
from converter.web.screens.page import page_values, totals
from converter.web.store import Draft, Store, Version
from converter.web.text import codexes
from converter.web.uploads import label_of, pasted_name
from converter.web.view import View, whole_number
from converter.writers.browsing import shelf

_FORKED = "Another tab changed this list, so this tab has gone on in a copy. Both are kept."


@dataclass(frozen=True)
class Routes:
    store: Store
    reader: Reader
    jobs: Jobs

    def home(self) -> ResponseReturnValue:
        notice = ""
        if request.method == "POST":
            try:
                return self._start()
            except (RefusalError, InputError) as failure:
                notice = _reason(failure)
        page = render_template(
            "home.html",
            entries=self.store.entries(),
            examples=shelf.armies(),
            on_offer=codexes.on_offer(self.store),
            pasted=request.form.get("pasted", ""),
            notice=notice,
        )
        return page, 422 if notice else 200

    def army_list(self, list_id: str) -> ResponseReturnValue:
        number = whole_number(request.args.get("version", "")) or None
        version = self.store.version(list_id, number)
        if version is None:
            abort(404, "That list has been deleted, or was never here.")
        army = self.reader.army(version.draft)
        if "save" in request.args:
            text = saved_text(army).encode("utf-8", "replace")
            return _attachment(Download(f"{safe_name(army.force.name)}.army", text))
        view = View.of(request.args)
        if request.method == "POST":
            try:
                version = self._press(version, Press(army, request.form, view, self.store))
            except (RefusalError, InputError) as failure:
                view.refuse(_reason(failure))
            army = self.reader.army(version.draft)
        if version.current:
            self._describe(version)
        values = page_values(army, version.list, view, self.store, self.jobs)
        held = request.headers.get("Cards-Held", "").split()
        return render_template("list.html", version=version, held=held, **values)

    def download(self, job_id: str) -> ResponseReturnValue:
        job = self.jobs.find(job_id)
        if job is None or not isinstance(job.result, Download):
            abort(404, "That download is no longer here. Make it again under Print.")
        return _attachment(job.result)

    def _start(self) -> ResponseReturnValue:
        form = request.form
        if "delete" in form:
            self.store.delete(form["delete"])
            return redirect(url_for("home"), 303)
        remarks: list[str] = []
        if draft := example(form.get("example", "")):
            drafts = [draft]
        elif "codex" in form:
            blank = importing.new_draft()
            draft = blank.but(text=codexes.with_codex(self.reader.army(blank), form["codex"]).text)
            drafts = [codexes.with_files_for(draft, form["codex"], self.store)]
        else:
            draft, lists, remarks = importing.take_in(_uploads(), None, self.store, self.reader)
            has_codex = self.reader.army(draft).library.codexes
            drafts = [*lists, draft] if has_codex or not lists else lists
        version, view = self._open(drafts, remarks)
        return redirect(url_for("army_list", list_id=version.list) + view.link, 303)

    def _open(self, drafts: list[Draft], remarks: list[str]) -> tuple[Version, View]:
        versions = [self._describe(self.store.create(each)) for each in reversed(drafts)]
        if len(drafts) > 1:
            remarks = [*remarks, f"That made {len(drafts)} lists. The rest are on the first page."]
        view, army = View({}, notice=" ".join(remarks)), self.reader.army(drafts[0])
        if not army.outline.units and army.library.codexes:
            view.show(screen="codex", front="" if drafts[0].files else "side")
        return versions[-1], view

    def _describe(self, version: Version) -> Version:
        army = self.reader.army(version.draft)
        self.store.describe(version.list, army.force.name, totals(army))
        return version

    def _press(self, version: Version, press: Press) -> Version:
        action, view = press["action"], press.view
        if action in TASKS:
            job = self.jobs.start(TASKS[action](press, version.list))
            view.show(**{f"{action}-job": job.id})
            return version
        if action == "stop":
            self.jobs.stop(press["job"])
            return version
        if action == "upload":
            return self._upload(version, press)
        if action in ("undo", "redo"):
            number = version.earlier if action == "undo" else version.later
            after = self.store.go_to(version, number) if number else version
            press.follow_lines(after.draft.text)
            return _changed(version, after, view)
        if action not in EDITS:
            abort(400, "The page asked for something that this app does not do. Reload it.")
        return self._save(version, EDITS[action](press), view)

    def _upload(self, version: Version, press: Press) -> Version:
        draft, lists, remarks = importing.take_in(
            _uploads(), version.draft, self.store, self.reader
        )
        view = press.view
        if lists:
            if draft.text != version.draft.text:
                self._describe(self._save(version, draft, view))
            remarks.append(f"{press.army.force.name} is kept on the first page.")
            opened, fresh = self._open(lists, remarks)
            view.values, view.notice = fresh.values, fresh.notice
            return opened
        view.notice = " ".join(remarks) or "Added to this list."
        if self.reader.army(draft).house_rules != press.army.house_rules:
            view.show(screen="rules", front="")
        elif len(self.reader.army(draft).outline.units) == len(press.army.outline.units):
            view.show(screen="codex", front="")
        press.follow_lines(draft.text)
        return self._save(version, draft, view)

    def _save(self, version: Version, draft: Draft, view: View) -> Version:
        if draft == version.draft:
            return version
        # A draft that makes sg40k fail must not be saved, or its page would never open again.
        totals(self.reader.army(draft))
        return _changed(version, self.store.change(version, draft), view)


def _changed(before: Version, after: Version, view: View) -> Version:
    """Results for the list as it was would now mislead."""
    view.show(**{f"{name}-job": "" for name in TASKS})
    if after.list != before.list:
        view.notice = _FORKED
    return after


def _uploads() -> dict[str, bytes]:
    files = {label_of(f.filename): f.read() for f in request.files.getlist("files") if f.filename}
    if (pasted := request.form.get("pasted", "")).strip():
        data = pasted.encode("utf-8", "replace")
        files[pasted_name(data)] = data
    if not files:
        raise RefusalError("Choose a file, or paste some text first.")
    return files


def _attachment(file: Download) -> ResponseReturnValue:
    return send_file(BytesIO(file.data), as_attachment=True, download_name=file.name)


def _reason(failure: RefusalError | InputError) -> str:
    return sentence(failure.diagnostic) if isinstance(failure, InputError) else str(failure)
