import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.common.diagnostics import InputError
from converter.syntax.source import Source, decode, text_of

TYPED = "Gardiens d’élite\r\n24”\xa0ri\ufb02e\u200b\r"
PLAIN = "Gardiens d'élite\n24\" rifle\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_in_any_form_gives_plain_text(encoding):
    assert decode(Source("a.txt", TYPED.encode(encoding))) == PLAIN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('Codex: Space Marines\nTactical Squad x10 "Élite – Käfer": flamer\n', "cp1252"),
        ('Army: Первая рота\nTactical Squad x10 "Стражи": flamer\n', "cp1251"),
        ("Стражи", "cp1251"),
    ],
)
def test_windows_encodings_are_told_apart(text, encoding):
    assert decode(Source("a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7 stream", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Word or Excel"),
        (b"\x89PNG\r\n", "a picture"),
        (bytes(range(256)) * 4, "not a text file"),
        (b"a\n" * 50_001, "limit of 50,000 lines"),
        (b"a" * 20_001, "limit of 20,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_text_is_refused_by_name(data, words):
    with pytest.raises(InputError, match=words):
        decode(Source("a.txt", data))


@given(st.text(st.characters(min_codepoint=0x20, max_codepoint=0x3000, codec="utf-8")))
def test_valid_utf_8_is_never_taken_for_windows_text(text):
    assert text_of(f"2×Boyz {text}".encode()) == f"2×Boyz {text}"
