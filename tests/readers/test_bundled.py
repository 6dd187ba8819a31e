import pytest

from converter.readers.bundled import bundled_path


@pytest.mark.parametrize("name", ["tau", "TAU.40k", "Tau Empire", "Codex: Tau Empire"])
def test_a_codex_is_found_by_its_files_name_or_its_title(name):
    assert bundled_path(name).name == "tau.40k"


@pytest.mark.parametrize("name", ["Ork Empire", "", "../armoury"])
def test_other_names_find_nothing(name):
    assert bundled_path(name) is None
