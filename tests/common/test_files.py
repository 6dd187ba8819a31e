import errno
import os

import pytest

from converter import InputError
from converter.common.files import safe_name, write_whole


@pytest.mark.parametrize(
    ("step", "failure", "raised"),
    [
        ("fsync", OSError(errno.ENOSPC, "No space left on device"), InputError),
        ("replace", PermissionError(errno.EACCES, "Access is denied"), InputError),
        ("fsync", KeyboardInterrupt(), KeyboardInterrupt),
    ],
    ids=["full disk", "held open by a viewer", "Ctrl-C"],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(
    tmp_path, monkeypatch, step, failure, raised
):
    path = tmp_path / "cards.pdf"
    path.write_bytes(b"old")

    def fail(*_):
        raise failure

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(raised):
        write_whole(path, b"new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [
        ("cards.pdf", b"old")
    ]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        write_whole(tmp_path / "file" / "cards.pdf", b"new")


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../etc/passwd", "etc-passwd"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("Orks: Codex?", "Orks- Codex"),
        ("..", "cards"),
        ("Стража", "Стража"),
        ("Conscripts", "Conscripts"),
    ],
)
def test_file_names_are_plain_everywhere(name, safe):
    assert safe_name(name) == safe


def test_the_old_file_gets_its_name_back_if_the_new_one_cannot_take_it(tmp_path, monkeypatch):
    path = tmp_path / "mine.army"
    path.write_bytes(b"typed")

    def interrupt(*_):
        assert (tmp_path / "mine.old.army").read_bytes() == b"typed"
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, b"new")
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"mine.army": b"typed"}


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_a_link_is_followed_and_is_never_taken_for_a_kept_copy(tmp_path):
    real = tmp_path / "real.army"
    real.write_bytes(b"typed")
    for name in ("link.army", "real.old.army"):
        (tmp_path / name).symlink_to(real)
    kept = write_whole(tmp_path / "link.army", b"new")
    assert (kept.name, kept.read_bytes(), real.read_bytes()) == ("real.old2.army", b"typed", b"new")
