"""From bytes to lines, without what editors, terminals and chat programs add."""

from __future__ import annotations

import codecs
import re
import unicodedata

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Line
from sapper.engine.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES, MAX_TEXT_LENGTH

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNSEEN = re.compile("\x1b\\[[0-9;]{0,40}[mK]|[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3\x1a]")
_QUOTE_MARKS = re.compile(r"^(?: {0,8}>)+ ?")
_FENCE = re.compile(r"\s*(?:```+|~~~+)(?:[A-Za-z]{2,12})?\s*")
_PLAIN = str.maketrans(
    dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("–—−", "-")  # noqa: RUF001
    | dict.fromkeys("·•", ".")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")  # noqa: RUF001
    | {"×": "x"}  # noqa: RUF001
)


def check_size(data: bytes | str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the input is too large: the limit is {MAX_FILE_BYTES >> 20} MB")


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2] and data[:2] != b"\0\0":
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    for attempt in [encoding] if encoding else ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InputError("this is not text, a PNG or JPEG picture, or an MBF board")


def lines_of(text: str) -> list[Line]:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text is too long: the limit is {MAX_TEXT_LENGTH:,} characters")
    raw = re.split("\r?\r?\n|[\r\x85\u2028\u2029]", text, maxsplit=MAX_LINES)
    if len(raw) > MAX_LINES:
        raise InputError(f"there are too many lines: the limit is {MAX_LINES:,}")
    lines = []
    for number, line in enumerate(raw, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise at_line(number, f"the line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
        lines.append(Line(number, line))
    return lines


def tidied(line: Line) -> Line:
    """The line in plain characters, without Markdown's fences, quote marks and code marks."""
    text = _UNSEEN.sub("", line.text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = _QUOTE_MARKS.sub("", text)
    return Line(line.number, "" if _FENCE.fullmatch(text) else text.replace("`", ""))
