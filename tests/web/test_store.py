import os
import time

import pytest

from converter import InputError
from converter.api.files import File
from converter.web.store import UNDO_STEPS, ListDraft, Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def test_a_list_and_its_undo_steps_outlast_the_store(store, tmp_path):
    latest = store.change(store.create(ListDraft(text="one")), ListDraft(text="two"))
    again = Store(tmp_path)
    version = again.version(latest.list)
    assert version.draft.text == "two"
    assert again.go_to(version, version.earlier).draft.text == "one"


def test_an_edit_after_an_undo_leaves_nothing_to_redo(store):
    two = store.change(store.create(ListDraft(text="one")), ListDraft(text="two"))
    three = store.change(store.go_to(two, two.earlier), ListDraft(text="three"))
    back = store.go_to(three, three.earlier)
    assert (three.later, back.draft.text, back.later) == (None, "one", three.number)


def test_only_so_many_steps_are_kept(store):
    version = first = store.create(ListDraft(text="0"))
    for number in range(1, UNDO_STEPS + 2):
        version = store.change(version, ListDraft(text=str(number)))
    assert store.version(first.list, first.number).draft == version.draft
    assert store.version(first.list, first.number + 1).earlier is None
    assert store.version(first.list, first.number + 1).draft.text == "1"


def test_the_second_of_two_edits_to_one_version_goes_into_a_copy(store):
    base = store.create(ListDraft(text="base"))
    first, second = (store.change(base, ListDraft(text=text)) for text in ("first", "second"))
    assert first.list == base.list != second.list
    assert [store.version(each.list).draft.text for each in (first, second)] == ["first", "second"]


def test_an_edit_that_is_sent_twice_makes_no_copy(store):
    base = store.create(ListDraft(text="base"))
    assert store.change(base, ListDraft(text="new")) == store.change(base, ListDraft(text="new"))


def test_a_deleted_list_can_come_back_for_a_month_and_then_goes_with_its_files(
    store, tmp_path, monkeypatch
):
    file = store.keep(File("a.cat", b"data"))
    lists = [
        store.create(ListDraft(text="", files=(("a.cat", file.digest),))).list for _ in range(2)
    ]
    now = time.time()

    def after(days):
        monkeypatch.setattr(time, "time", lambda: now + days * 24 * 3600)
        return Store(tmp_path)

    store.delete(lists[0])
    assert after(29).version(lists[0]) is None
    store.restore(lists[0])
    assert store.version(lists[0])
    store.delete(lists[0])
    assert [each.id for each in after(60).entries()] == [lists[1]]
    assert store.content(file.digest) == b"data"
    store.delete(lists[1])
    assert after(91).content(file.digest) == b""


@pytest.mark.parametrize("spoilt", ["data", "data/lists.sqlite3"])
def test_a_folder_that_cannot_keep_lists_gets_a_plain_message(tmp_path, spoilt):
    (tmp_path / spoilt).parent.mkdir(exist_ok=True)
    (tmp_path / spoilt).write_bytes(b"something else" * 100)
    with pytest.raises(InputError, match="lists cannot be kept here"):
        Store(tmp_path / "data")


def test_an_edit_to_an_undone_version_goes_into_a_copy_of_that_version(store):
    shared = store.change(store.create(ListDraft(text="one")), ListDraft(text="two"))
    first = store.change(store.go_to(shared, shared.earlier), ListDraft(text="one, A"))
    stale = store.version(shared.list, shared.number)
    assert (stale.draft.text, stale.current) == ("two", False)
    second = store.change(stale, ListDraft(text="two, B"))
    assert [store.version(each.list).draft.text for each in (first, second)] == ["one, A", "two, B"]


def test_a_tab_whose_version_is_long_gone_replaces_nothing(store):
    version = first = store.create(ListDraft(text="0"))
    for number in range(1, UNDO_STEPS + 2):
        version = store.change(version, ListDraft(text=str(number)))
    late = store.change(store.version(first.list, first.number), ListDraft(text="late"))
    assert late.list != first.list
    assert store.version(first.list).draft == version.draft


def mode_of(path):
    return path.stat().st_mode & 0o7777


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o755, 0o700), (0o1777, 0o1777)])
def test_the_folder_and_its_files_are_private(tmp_path, before, after):
    folder = tmp_path / "data"
    if before:
        folder.mkdir()
        folder.chmod(before)
        (folder / "lists.sqlite3").touch(mode=0o644)
    Store(folder).secret()
    assert mode_of(folder) == after
    assert {each.name: mode_of(each) for each in folder.iterdir()} == {
        "lists.sqlite3": 0o600,
        "secret": 0o600,
    }


def test_a_folder_keeps_its_own_secret_and_an_empty_one_is_replaced(tmp_path):
    secret = Store(tmp_path).secret()
    assert Store(tmp_path).secret() == secret != Store(tmp_path / "other").secret()
    (tmp_path / "secret").write_bytes(b"")
    assert Store(tmp_path).secret() not in ("", secret)
