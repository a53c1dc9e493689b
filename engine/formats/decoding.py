"""From bytes to lines, without what editors, terminals and chat programs add."""

from __future__ import annotations

import codecs
import re
import unicodedata
from functools import cached_property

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
_ESCAPED = re.compile(r"\\([][*_#.!+?|~>-])|`|\[/?code\]| ?\\\\ *$")
"""Markdown's escapes, the marks around code, and the end of a row in LaTeX."""
_QUOTE_MARK = re.compile(r""" {0,8}(?:>|//(?= |$)|- (?=["'[]))""")
"""A mail's quote mark, a program's comment mark, or the dash before an item of a YAML list.
A space after the first two is left as an indent, since it may be a blank cell."""
_FENCE = re.compile(
    r"""\s*(?:```+ ?[\w+-]{0,12}|~~~+(?=.*[ilnrst])[a-z]{2,12}|"{3}[;)]*|'{3}[;)]*|\[/?code\]|</?pre>)\s*"""
)
_PLAIN = str.maketrans(
    dict.fromkeys("│┃║¦┆┊╎", "|")
    | dict.fromkeys("–—−", "-")  # noqa: RUF001
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")  # noqa: RUF001
    | dict(zip("⓿❶❷❸❹❺❻❼❽➀➁➂➃➄➅➆➇➊➋➌➍➎➏➐➑", "0" + "12345678" * 3))
)
FENCE = "```"
"""What is left of a fence around code: a line that is no row, but shows where the rows end."""
MOST_QUOTED = 10
"""Levels of quote marks that are taken off."""


class Source:
    """A file's content, in each form that a format may want it."""

    def __init__(self, data: bytes | str) -> None:
        check_size(data)
        self.data = data

    @property
    def binary(self) -> bytes:
        return self.data.encode("utf-8", "replace") if isinstance(self.data, str) else self.data

    @cached_property
    def text(self) -> str:
        return self.data if isinstance(self.data, str) else decode(self.data)

    @cached_property
    def rough_text(self) -> str:
        """The text, or where no encoding fits, a character for each byte. Words in ASCII are right either way."""
        try:
            return self.text
        except InputError:
            return self.binary.decode("latin-1")

    @cached_property
    def lines(self) -> list[Line]:
        return tidied(lines_of(self.text))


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
    raise InputError("this is not text, a PNG or JPEG picture, an MBF board, or a replay with a sound header")


def check_length(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text is too long: the limit is {MAX_TEXT_LENGTH:,} characters")
    return text


def lines_of(text: str) -> list[Line]:
    check_length(text)
    raw = re.split("\r?\r?\n|[\r\x85\u2028\u2029]", text, maxsplit=MAX_LINES)
    if len(raw) > MAX_LINES:
        raise InputError(f"there are too many lines: the limit is {MAX_LINES:,}")
    lines = []
    for number, line in enumerate(raw, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise at_line(number, f"the line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
        lines.append(Line(number, line))
    return lines


def tidied(lines: list[Line]) -> list[Line]:
    """The lines in plain characters, without Markdown's quote marks, code marks and escapes."""
    texts = [plain(line.text) for line in lines]
    if texts[-1] == "":  # the last line's end starts no other line
        texts.pop()
    for _ in range(MOST_QUOTED):
        if not _quoted(texts):
            break
        texts = [text[mark.end() :] if (mark := _QUOTE_MARK.match(text)) else text for text in texts]
    texts = [FENCE if _FENCE.fullmatch(text) else _ESCAPED.sub(r"\1", text) for text in texts]
    return [Line(line.number, text) for line, text in zip(lines, texts)]


def plain(text: str) -> str:
    text = _UNSEEN.sub("", text)
    if text.isascii():
        return text
    if "#" in text:  # a full-width one beside it is another symbol, so it must not become the same
        text = text.replace("\uff03", "▩")
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def _quoted(texts: list[str]) -> bool:
    """`>` is also drawn for a flag, and `/` for a 0. They are marks if no line beside the marked ones is a row."""
    marked = [bool(_QUOTE_MARK.match(text)) for text in texts]
    for index in range(len(texts) - 1):
        if marked[index] != marked[index + 1]:
            unmarked = texts[index + marked[index]]
            if unmarked.strip() and not _FENCE.fullmatch(unmarked) and len(set(re.findall("[A-Za-z:]", unmarked))) < 3:
                return False
    return any(marked)
