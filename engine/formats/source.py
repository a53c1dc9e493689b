"""A file's content as bytes, as text and as lines, without what editors, terminals and chat programs add."""

from __future__ import annotations

import re
import unicodedata
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.symbols import BLANK, CELL_LETTERS, is_cell
from sapper.engine.limits import MAX_BOARD_LINES, MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES, MAX_TEXT_LENGTH


class Line(NamedTuple):
    number: int
    text: str


ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""A board is too short to tell one code page from another, so the first of these that fits is taken.

The last takes any byte, as a player's name in a RAWVF replay needs."""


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
    def lines(self) -> list[Line]:
        return tidy_lines(self.text)


def check_size(data: bytes | str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the input is too large: the limit is {MAX_FILE_BYTES >> 20} MB")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100.0)
    if not matches:
        raise InputError("this is not text, a picture, an MBF board, or a replay with a sound header")
    # The library's own `best` looks for prose, and so takes some boards of UTF-8 symbols for Windows-1252.
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))


FENCE = "```"
"""Each fence or quote around code is replaced by this line. It is no row, but it shows where the rows end."""

_INVISIBLE = "\x1b\\[[0-9;]{0,40}[mK]|[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3\x1a]"
_LOOKALIKES = str.maketrans(
    dict.fromkeys("│┃║¦┆┊╎", "|")
    | dict.fromkeys("–—−", "-")  # noqa: RUF001
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")  # noqa: RUF001
    | dict(zip("⓿❶❷❸❹❺❻❼❽➀➁➂➃➄➅➆➇➊➋➌➍➎➏➐➑", "0" + "12345678" * 3))
)
_PREFIX = r""" {0,8}(?:>(?: ?>){0,9}|//+(?![^\s|+\u2500-\u257f])|\.\.\.(?= |$)|- (?=["'[]))"""
"""A mail's quote marks, a comment mark, Python's prompt, or the dash before an item of a YAML list."""
_TAG = r"""[^a-zA-Z"']{0,30}[a-zA-Z]{3}[^"']{0,40}?[:\]>$](?= )"""
"""A prompt or a log's tag, such as `INFO:`, but no quoted key. It counts only if several lines share it."""
_FENCE = (
    r"\s*(?:```+ ?[\w+-]{0,12}|~~~+(?=.*[ilnrst])[a-z]{2,12}|\[/?code\]|</?pre>"  # in Markdown and in forums
    r"""|(?:"{3}|'{3})(?:[,;)][^"']*)?"""  # around a long string
    r"""|`(?:[,;)]{0,2}|, ?\w+\);?)|r#"|"#?[,;)]*|/\*\*?|\*/)\s*"""  # around a string or a comment
)
_LONG_QUOTE = "\"\"\"|'''|`"
_MARKUP = (
    r"""\\([][*_#.!+?|~>-])|`|\[/?code\]"""  # Markdown's escapes, and the marks around code
    r"""| ?\\\\ *$|\\n(?=["'][ ,+;]*$)"""  # the end of a row in LaTeX or in a string
    r"""|^ *\[ *(?=[Rr]ow ?[0-9])|(?<=[^ []\]) \] *$"""  # the brackets around labelled rows
)

SEARCHED = 400
"""Only this many characters of a line are searched for words. A remark shows itself well before that."""

LETTERS = r"[^\W\d_]{3,}|[\u4e00-\u9fff]{2}"
_NOT_WORDS = (
    r"\b(?:row|line) ?[0-9]+\b"  # a row's label
    r"|:\w{1,40}:|\b(?:none|null|nan|nil)\b|&nbsp;"  # a cell
    r"|#(?:div/0|value|ref|num|null)!|#name\?"  # a spreadsheet's error, which stands in place of a cell
)
_SHORT_REMARK = (
    r"\W*(?:3BV|ID|No\.|Hi|OK|PS|Hmm|50[/-]50)\b"
    r"|\W*[A-Za-z] ?= ?[0-9]+\W+[A-Za-z] ?="  # W=9 H=9
    r"|[\s\[]*(?:\([0-9]+, ?[0-9]+\)[, ]*){2,}\]?$"  # a list of cells
    r"|[QA]:\s*$|[A-Ea-e][).] [A-Z][0-9]+\s*$"  # a question, and answers to choose from
    r"|\W*[A-Za-z] =\s*$|In \[[0-9]+\]"  # code
    r"|\s*💣:? [1-9][0-9,.' _]*$"
    r"|\W*[0-9]{3}\W+(?::[)(]|[\U0001f600-\U0001f64f])\W+[0-9]{3}\W*$"  # a counter, a face and a timer
)


def tidy_lines(text: str) -> list[Line]:
    """Return the lines in plain characters, without prefixes and markup."""
    lines = _without_prefixes([Line(line.number, plain(line.text)) for line in _lines_of(text)])
    lines = [part for line in lines for part in _parted_at_a_quote(line)]
    fence, markup = re.compile(_FENCE), re.compile(_MARKUP)
    return [Line(number, FENCE if fence.fullmatch(each) else markup.sub(r"\1", each)) for number, each in lines]


def check_length(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text is too long: the limit is {MAX_TEXT_LENGTH:,} characters")
    return text


@lru_cache(maxsize=2 * MAX_BOARD_LINES)
def has_words(text: str) -> bool:
    """Tell whether the line is a remark. Cells that happen to be letters, as in `xxFxx`, do not make a word."""
    if text == FENCE or re.match(_SHORT_REMARK, text):
        return True
    if not re.search(LETTERS, text[:SEARCHED]):
        return False
    if len(text) > SEARCHED:  # half of `:one:` or of `None` must not pass for a word
        text = re.sub(r"\w{1,40}$", "", text[:SEARCHED])
    pieces = re.split("[,;|\t]", text)
    if len(pieces) > 2 and all(is_cell(piece.strip(" \"'[]()") or BLANK) for piece in pieces[:-1]):
        return False
    return any(map(_is_word, re.findall(LETTERS, re.sub(_NOT_WORDS, "", text.lower()))))


def _is_word(letters: str) -> bool:
    # A row has few kinds of letter, and at most one that is not usual for a cell.
    kinds = set(letters)
    unusual = len(kinds - CELL_LETTERS)
    return unusual > 1 or len(kinds) > (2 if unusual else 4) or letters == "bomb"


def plain(text: str) -> str:
    """Take out colours and invisible characters, and replace wide, circled and curly ones by plain ones."""
    if text.isascii() and text.isprintable():
        return text
    text = re.sub(_INVISIBLE, "", text)
    if "#" in text:  # a full-width one beside it is another symbol, so it must not become the same
        text = text.replace("\uff03", "▩")
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def _lines_of(text: str) -> list[Line]:
    texts = re.split("\r?\r?\n|[\r\x85\u2028\u2029]", check_length(text), maxsplit=MAX_LINES)
    if len(texts) > MAX_LINES:
        raise InputError(f"there are too many lines: the limit is {MAX_LINES:,}")
    lines = [Line(number, each) for number, each in enumerate(texts, 1)]
    for line in lines:
        if control := re.search("[\0-\x08]", line.text):
            raise at_line(line.number, f"this is not text: it holds {control[0]!r}. Save text as UTF-8")
        if len(line.text) > MAX_LINE_LENGTH:
            raise at_line(line.number, f"the line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
    return lines if texts[-1] else lines[:-1]  # the last line's end starts no other line


def _without_prefixes(lines: list[Line]) -> list[Line]:
    """Take the prefix off each run of lines that share one. A space after it stays, since it may be a blank cell.

    Some marks are also drawn for cells. So a run keeps its prefix if a line beside it has none and could be a row.
    """
    has_prompts = any(line.text.startswith(">>> ") for line in lines)
    mark, tag = re.compile(_PREFIX), re.compile(_TAG)

    def kind_of_prefix(line: Line) -> str:
        if (match := mark.match(line.text)) and (has_prompts or "." not in match[0]):
            return "mark"
        match = tag.match(line.text)
        return re.sub("[0-9]", "", match[0]) if match and has_words(match[0]) else ""

    runs = [(kind, list(run)) for kind, run in groupby(lines, kind_of_prefix)]
    result: list[Line] = []
    for index, (kind, run) in enumerate(runs):
        beside = [*result[-1:], *(later[0] for _, later in runs[index + 1 : index + 2])]
        is_shared = kind == "mark" or (kind and len(run) > 2)
        if is_shared and not any(_could_be_row(line.text, run) for line in beside):
            run = [Line(number, (mark if kind == "mark" else tag).sub("", text, count=1)) for number, text in run]
        result += run
    return result


def _could_be_row(text: str, run: list[Line]) -> bool:
    is_long_enough = len(run) < 3 or 2 * len(text) > min(len(line.text) for line in run)
    return bool(text.strip()) and is_long_enough and not re.fullmatch(_FENCE, text) and not has_words(text)


def _parted_at_a_quote(line: Line) -> list[Line]:
    # A string of several lines may open on its first row and close on its last. Give the quote a line of its own.
    if not any(mark in line.text for mark in ('"""', "'''", "`")) or re.fullmatch(_FENCE, line.text):
        return [line]
    before, *afters = re.split(_LONG_QUOTE, line.text)
    if len(afters) != 1:
        return [line]
    if re.search(r"(?:[=:(]|^)\s*[rf]?$", before) and not re.search(r"[0-9?#]\W*$", before):
        return [Line(line.number, FENCE), *([Line(line.number, afters[0])] if afters[0].strip(" \\") else [])]
    if re.match(r"\s*(?:[,;)]|$)", afters[0]):
        return [Line(line.number, before), Line(line.number, FENCE)]
    return [line]
