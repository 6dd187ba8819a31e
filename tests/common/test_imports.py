import sys

from converter.common.imports import postpone


def test_a_postponed_module_is_loaded_by_its_first_use(tmp_path, monkeypatch, capsys):
    (tmp_path / "seldom.py").write_text(
        "print('loaded')\nSIX = 6\ntwice = lambda n: 2 * n", "utf-8"
    )
    monkeypatch.syspath_prepend(tmp_path)
    postpone("seldom", "twice")
    try:
        import seldom
        from seldom import twice

        assert capsys.readouterr().out == ""
        assert (twice(2), twice(n=3), seldom.SIX) == (4, 6, 6)
        assert capsys.readouterr().out == "loaded\n"
    finally:
        del sys.modules["seldom"]
