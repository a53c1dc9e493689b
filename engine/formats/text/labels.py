"""Recognising the numbers or letters that label the columns and the rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count, islice, pairwise
from typing import NamedTuple

from sapper.engine.labels import Numbering

_CORNER = r"^[\s|,;\"']*(?:[a-z]{1,3} ?[\\/] ?[a-z]{1,3}|row|index|idx|[xy#\\/+*.])(?=[\s|,;\"'])"
_COLUMN_PREFIX = r"(?<![a-z])(?:column|col|c|v)[ _]?(?=[0-9])|\*\*"

_LEFT_LABEL = re.compile(r"[\s|\"'(\[]*(?:\*\*)?(?:(?:row|line|r|y)[ _=]?(?=[0-9]))?(?P<label>[0-9]+|[a-z]+)", re.I)
_CLOSING = r"(?:\*\*|,\]|[\"')\]])?"
_STOP = r"(?:(?<=\w) {0,2}\.(?= |$)| {0,2}:(?!\w+:)| {0,2}[-=]?>(?= |$))?"
_SEPARATOR = r"(?: *[,;&\t])?"
_RIGHT_LABEL = r"(?:[,;&\t] *| ?(?:[:<] ?)?)[\"'(\[]?(?:row ?|r)?\[?0?{},?[\"')\]]?[\s|]*$"


class ColumnLabels(NamedTuple):
    numbering: Numbering
    width: int
    first_at: int
    """Where the first label stands in its line."""
    pitch: int
    """The number of characters from one label to the next, or 0 if they cannot line up with the cells."""
    could_be_cells: bool
    """They are uneven, or have a mark such as `#` before them. So they are labels only if the rows have labels too."""


class RowLabels(NamedTuple):
    numbering: Numbering
    rows: list[str]
    """The lines without their labels."""
    cut: int | None
    """So many characters were taken off the left of each line. It is None if they differ."""
    on_the_right: bool
    is_set_apart: bool
    """A mark or a wider gap divides the labels from the cells."""
    is_joined: bool
    """Nothing at all divides them."""


def column_labels(text: str) -> ColumnLabels | None:
    """Return the labels, if the line counts along and holds nothing else."""
    text = _blanked(_COLUMN_PREFIX, text.lower())
    rest = _blanked(_CORNER, text)
    if not re.fullmatch(r"[\s|,;:&\"'()\[\]a-z0-9]+", rest):
        return None
    labels = list(re.finditer("[a-z0-9]+", rest))
    if len(labels) > 3 and labels[0][0] == labels[1][0] == "0":  # the corner has a 0
        del labels[0]
    if not labels or re.search(r"^a:\s*$|[0-9] *([,;\t]) *\1.*[0-9]", rest):  # `A:` starts an answer; no label is empty
        return None
    # Long labels may touch, as in `8 91011`, so they are compared without their gaps.
    is_spaced = len(labels) > 1 and len(labels[0][0]) <= 3
    first = labels[0][0] if is_spaced else labels[0][0][: 1 + labels[0][0].startswith(("0001", "0102"))]
    written = "".join(label[0] for label in labels)
    width = max(_names_in(written, series) for series in _series(first)) if first.isdigit() or first.isalpha() else 0
    steps = (
        [after.end() - before.end() for before, after in pairwise(labels[:8])]
        if is_spaced
        else [1 if len(first) == 1 else 0]
    )
    is_uneven = len(set(steps)) > 1 and first.isdigit() and width < 9 and not re.search("[,;|\t]", text)
    if width < (1 if first == "a" else 2 if first.isdigit() else 3 if is_spaced else 4):
        return None
    could_be_cells = is_uneven or (rest != text and width < 5)
    return ColumnLabels(Numbering.starting(first), width, labels[0].start() + len(first) - 1, steps[0], could_be_cells)


def is_tens(text: str, labels: ColumnLabels) -> bool:
    """Tell whether the line has the first characters of long labels that are written downward."""
    names = [labels.numbering.label(x).lower() for x in range(labels.width)]
    tens = "".join(name[-2] for name in names if len(name) > 1)
    written = re.sub(r"[\s|]", "", text.lower())
    if written.startswith("0"):
        return labels.width > 2 and written == tens.zfill(labels.width)
    return bool(tens) and written in (tens, "".join(dict.fromkeys(tens)))


def _series(first: str) -> list[Iterator[str]]:
    """Return each way to count on from this label: in full, by the last character alone, or with 10 as `a`."""
    numbering = Numbering.starting(first)
    series: list[Iterator[str]] = [
        (numbering.label(x).lower().zfill(len(first)) for x in count()),
        (numbering.label(x).lower()[-1] for x in count()),
    ]
    if first in ("0", "1"):
        series += [(f"{x:x}" for x in count(int(first))), iter("0123456789abcdefghijklmnopqrstuvwxyz"[int(first) :])]
    return series


def _names_in(written: str, series: Iterator[str]) -> int:
    """Return how many names of the series make up just this text, or 0 if they do not."""
    at = 0
    for number, name in enumerate(series, 1):
        if not written.startswith(name, at):
            break
        at += len(name)
        if at == len(written):
            return number
    return 0


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: " " * len(found[0]), text)


def row_labels(texts: list[str]) -> Iterator[RowLabels]:
    """Yield each way to take a run of labels off these lines, from the left, the right or both."""
    starts = [_LEFT_LABEL.match(text) for text in texts]
    lefts = [start for start in starts if start]
    runs = list(_runs(len(texts), lefts[0]["label"].upper() if lefts else ""))
    for names in runs if len(lefts) == len(texts) else ():
        if all(left["label"].upper().startswith(name) for left, name in zip(lefts, names)):
            ends = [left.start("label") + len(name) for left, name in zip(lefts, names)]
            yield from _without_left_labels(texts, ends, names)
            return
    for names in runs if len(texts) > 2 else ():
        if rows := _without_right_labels(texts, names):
            is_joined = any(len(text.rstrip()) - len(row) <= len(name) for text, row, name in zip(texts, rows, names))
            yield RowLabels(Numbering.starting(*names[:2]), rows, 0, True, False, is_joined)
            return


def _runs(height: int, first: str) -> Iterator[list[str]]:
    """Yield the runs of labels that this many rows could have, in upper case."""
    for start in dict.fromkeys(["0", "1", "00", "01", "A", *([first] if first.isdigit() and len(first) < 4 else [])]):
        for series in _series(start):
            names = [name.upper() for name in islice(series, height)]
            if len(names) == height:
                yield names
                if height > 2 and start in "01A":
                    yield names[::-1]


def _without_left_labels(texts: list[str], ends: list[int], names: list[str]) -> Iterator[RowLabels]:
    """Cut each line after its label. Short labels may or may not be padded, so both are tried."""
    for pattern in map(re.compile, (_CLOSING + _STOP + _SEPARATOR, _CLOSING + _SEPARATOR, _CLOSING, "")):
        marks = [match[0] if (match := pattern.match(text, end)) else "" for text, end in zip(texts, ends)]
        if len({mark.strip() for mark, text, end in zip(marks, texts, ends) if text[end:].strip()}) < 2:
            break  # every label has these marks after it, so they are no cells
    starts = [end + len(mark) for end, mark in zip(ends, marks)]
    rests = [text[end:].removeprefix("**") for text, end in zip(texts, ends)]
    is_set_apart = all(re.match(r"[:)\]]|\. | ?[:|](?!.*[|].*\S)| +\S\S+\s*$|  +\S( \S)+\s*$", rest) for rest in rests)
    is_joined = any(re.match(r"[^\s|,;:)\]\"'.]|\.\S", rest) for rest in rests)

    choices = [starts]
    if len(set(starts)) > 1 and not any(text[start : max(starts)].strip() for text, start in zip(texts, starts)):
        choices.append([max(starts)] * len(texts))
    if all(mark in (" .", "  .", " >", "  >") for mark in marks):  # either could be a first column of cells
        choices.append(ends)
    for cuts in choices:
        gap = "\t" not in "".join(marks) and all(text[cut : cut + 1] in ("", " ") for text, cut in zip(texts, cuts))
        rows = [text[cut + gap :] for text, cut in zip(texts, cuts)]
        inner = _without_right_labels(rows, names)
        cut = cuts[0] + gap if len(set(cuts)) == 1 else None
        labels = RowLabels(Numbering.starting(*names[:2]), rows, cut, False, is_set_apart, is_joined)
        if inner:
            yield labels._replace(rows=inner, on_the_right=True)
        if not inner or len(rows) < 3:
            yield labels


def _without_right_labels(texts: list[str], names: list[str]) -> list[str] | None:
    rows = []
    for text, name in zip(texts, names):
        if name not in text[-20:].upper() or not (found := re.search(_RIGHT_LABEL.format(name), text[-20:], re.I)):
            return None
        rows.append(text[: len(text) - len(found[0])])
    shortest = min(map(len, rows))  # labels that are aligned to the right leave one more space on some rows
    is_padding = all(len(row) <= shortest + 2 and not row[shortest:].strip() for row in rows)
    return [row[:shortest] for row in rows] if is_padding else rows
