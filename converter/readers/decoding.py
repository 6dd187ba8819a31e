"""Bytes to text, however the file was saved."""

import codecs
import re

from converter.common import limits
from converter.common.diagnostics import InputError, Span, error
from converter.syntax.source import Source
from converter.syntax.text import CONTROL, plain_characters

# The UTF-32 marks come first, because one of them starts like a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COPY_THE_TEXT = "copy its text into a plain text file, and convert that"
_TYPE_IT = "type the stat lines into a text file; `sg40k new` writes one to start from"
_SIGNATURES = (
    (b"%PDF-", "a PDF", _COPY_THE_TEXT),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
    (b"\xd0\xcf\x11\xe0", "an old Word or Excel file", "save it as plain text, CSV or xlsx"),
    (b"PK\x03\x04", "a zip archive or an office document", _COPY_THE_TEXT),
    (b"\x89PNG", "a picture", _TYPE_IT),
    (b"\xff\xd8\xff", "a picture", _TYPE_IT),
    (b"GIF8", "a picture", _TYPE_IT),
)
_SAMPLE = 4096
_LINE_END = re.compile("\r{0,3}\n|[\r\v\f\x85\u2028\u2029]")
_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")
_MISREAD_UTF8 = re.compile("â€|Ã[\xa0-\xbf]|Â[\xa0-\xbf]|ï»¿")
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{4}")


def decode(source: Source) -> str:
    """The text, with `\\n` line ends, plain spaces and straight quotes.

    Raises `InputError` for a file that is empty, is not text, or is past a limit.
    """
    limits.FILE_SIZE.check(len(source.data), source.span)
    for signature, what, hint in _SIGNATURES:
        if source.data.startswith(signature):
            message = f"this is {what}, which cannot be read"
            raise InputError(error("not-text", message, source.span, hint))
    # Of a file that is too big, only enough is decoded to tell whether it is text at all.
    fits = len(source.data) <= limits.TEXT_SIZE.most
    data = source.data if fits else source.data[: 4 * _SAMPLE]
    text = _LINE_END.sub("\n", _COLOUR.sub("", _text(data))).rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    if len(CONTROL.findall(sample)) + sample.count("\ufffd") > 2 + len(sample) // 20:
        hint = "give a datasheet, an army list, a spreadsheet, or a roster or catalogue"
        raise InputError(error("not-text", "this is not a text file", source.span, hint))
    limits.TEXT_SIZE.check(len(source.data), source.span)
    _check_size(text, source.name)
    text = plain_characters(text)
    if not text.strip():
        raise InputError(error("empty-file", "the file is empty", source.span))
    return text


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or else by its zero bytes."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:2000]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) * 0.6:
            return encoding
    return None


def _text(data: bytes) -> str:
    if encoding := wide_encoding(data):
        return data.decode(encoding, errors="replace")
    try:
        return _mended(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return "".join(map(_line_of_unknown_encoding, data.splitlines(keepends=True)))


def _line_of_unknown_encoding(line: bytes) -> str:
    """Line by line, because a file may be pasted together from several."""
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        # No western word has four accented letters in a row.
        encoding = "cp1251" if _CYRILLIC_WORD.search(line) else "cp1252"
        return line.decode(encoding, errors="replace")


def _mended(text: str) -> str:
    """Undo UTF-8 that was opened as Windows text and saved again."""
    if not _MISREAD_UTF8.search(text):
        return text
    try:
        raw = b"".join(each.encode("latin-1" if each <= "\xff" else "cp1252") for each in text)
        return raw.decode("utf-8-sig")
    except UnicodeError:
        return text


def _check_size(text: str, file: str) -> None:
    limits.TEXT_LINES.check(text.count("\n"), Span(file=file))
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > limits.LINE_LENGTH.most:
            limits.LINE_LENGTH.check(len(line), Span(file=file, line=number))
