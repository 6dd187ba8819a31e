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
