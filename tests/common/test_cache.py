import sys
from itertools import count

import pytest

from converter.common.cache import made_ahead


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """Each call says how many times the work has been done."""
    monkeypatch.setenv("SG40K_HOME", str(tmp_path / "home"))
    (tmp_path / "source").write_text("one", encoding="utf-8")
    times = count(1)
    return lambda: made_ahead("thing", lambda: next(times), sources=[tmp_path / "source"])


def test_work_is_done_again_only_when_its_source_changes(kept, tmp_path):
    assert [kept(), kept()] == [1, 1]
    (tmp_path / "source").write_text("other", encoding="utf-8")
    assert [kept(), kept()] == [2, 2]


def test_a_damaged_file_is_made_again(kept, tmp_path):
    kept()
    (file,) = (tmp_path / "home/cache").iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert [kept(), kept()] == [2, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="files have no modes there")
def test_a_file_that_others_could_write_is_not_loaded(kept, tmp_path):
    kept()
    (file,) = (tmp_path / "home/cache").iterdir()
    file.chmod(0o666)
    assert [kept(), kept()] == [2, 2]


def test_a_home_that_cannot_be_written_costs_only_time(kept, tmp_path):
    (tmp_path / "home").touch()
    assert [kept(), kept()] == [1, 2]
