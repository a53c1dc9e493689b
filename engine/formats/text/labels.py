"""Accounting for numbers or letters that label the rows, on either side or both."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, SLIGHT, UNLIKELY
from sapper.engine.formats.text.draft import Draft
from sapper.engine.labels import Numbering, column_name

_LABEL = re.compile(r"[\s|\"'(\[]*(?:\*\*)?(?:(?:row|line|r|y)[ _=]?(?=[0-9]))?(?P<label>[0-9]+|[a-z]+)", re.I)
_AFTER_LABEL = re.compile(
    r"(?:\*\*|,\]|[\"')\]])?"  # what closes it
    r"(?:\.(?= |$)| {0,2}:(?!\w+:)| {0,2}[-=]?>(?= ))?"  # a stop, a colon or an arrow
    r"(?: *[,;&\t](?=.)| *[,;]$)?"  # a separator
)
_SET_APART = (
    r"[:)\]]|\. "  # by a mark
    r"| ?[:|](?!.*[|].*\S)"  # by the only bar
    r"| +\S\S+\s*$|  +\S( \S)+\s*$"  # by a wider gap than the cells have
)
_RIGHT_LABEL = r"(?:[,;&\t] *| ?(?:[:<] ?)?)[\"'(\[]?(?:row ?|r)?0?{},?[\"')\]]?[\s|]*$"


def drafts(draft: Draft) -> Iterator[Draft]:
    """The draft as it is, and without each run of labels that its rows have."""
    # A few column numbers could be cells. They need row labels to bear them out, or enough rows to judge by.
    is_borne_out = (
        not draft.columns or draft.columns.doubt < UNLIKELY or min(draft.columns.number, len(draft.lines)) > 2
    )
    unlabelled = list(_unlabelled(draft))
    is_surely_labelled = draft.columns and any(each.shift and len(each.lines) > 2 for each in unlabelled)
    if is_borne_out and not is_surely_labelled:
        yield draft
    yield from unlabelled


def _unlabelled(draft: Draft) -> Iterator[Draft]:
    written = tuple(line for line in draft.lines if line.text.strip(" "))
    draft = draft.then(lines=written, numbered=True, gap=None, empty_above=0, empty_below=0)
    texts = draft.texts
    for labels in _label_runs(texts):
        draft = draft.then(row_numbering=Numbering.starting(*labels[:2]))
        note = "" if labels[0].isalpha() or draft.columns else "the numbers down the side are taken as labels"
        if ends := _label_ends(texts, labels):
            doubt = _label_doubt(draft, texts, labels, ends)
            for starts in _row_starts(texts, ends):
                yield from _past_left_labels(draft.then(doubt, note), starts, labels)
        elif len(texts) > 2 and (rows := _without_right_labels(texts, labels)):
            is_glued = any(len(text) - len(row) == len(label) for text, row, label in zip(texts, rows, labels))
            doubt = 0 if draft.columns else FAR_FETCHED if is_glued and len(texts) < 5 else LIKELY
            yield draft.then(doubt, note, right_wall=True).with_texts(rows)


def _past_left_labels(draft: Draft, starts: list[int], labels: list[str]) -> Iterator[Draft]:
    rows = [text[start:] for text, start in zip(draft.texts, starts)]
    first = next((index for index, row in enumerate(rows) if row), 0)  # an empty row may have lost its separator
    ends_in_a_separator = draft.texts[first][: starts[first]].endswith((",", ";", "&", "\t"))
    draft = draft.then(shift=starts[first], left_wall=ends_in_a_separator)
    inner = _without_right_labels(rows, labels)
    if inner:
        yield draft.then(right_wall=True).with_texts(inner)
    yield draft.then(UNLIKELY if inner and len(rows) > 2 else 0).with_texts(rows)


def _label_runs(texts: list[str]) -> list[list[str]]:
    """The ways that labels could count down these rows."""
    count = len(texts)
    first = _LABEL.match(texts[0])
    starts = {0, 1, int(first["label"])} if first and first["label"].isdigit() and len(first["label"]) < 4 else {0, 1}
    runs = [list(range(start, start + count)) for start in sorted(starts)]
    runs += [run[::-1] for run in runs[:2]] if count > 2 else []
    labels = [[str(number) for number in run] for run in runs]
    if count > 9:
        labels += [[str(number % 10) for number in run] for run in runs[:2]]
    letters = [column_name(y) for y in range(count)]
    return [*labels, letters, letters[::-1]] if count > 2 else [*labels, letters]


def _label_ends(texts: list[str], labels: list[str]) -> list[int] | None:
    """Where each row's label stops, if they all have theirs."""
    for width in (0, 2, 3):
        ends = []
        for text, label in zip(texts, labels):
            found = _LABEL.match(text)
            if not found or not found["label"].upper().startswith(label.zfill(width)):
                break
            ends.append(found.start("label") + len(label.zfill(width)))
        else:
            return ends
    return None


def _label_doubt(draft: Draft, texts: list[str], labels: list[str], ends: list[int]) -> int:
    """Three or more numbers that count down a whole edge are never real ones, since the last sits in a corner.

    Fewer than that are labels only if something else says so.
    """
    rests = [text[end:].removeprefix("**") for text, end in zip(texts, ends)]
    is_marked = all(re.match(_SET_APART, rest) for rest in rests)
    is_glued = any(re.match(r"[^\s|,;:)\]\"'.]|\.\S", rest) for rest in rests)
    if draft.columns or labels[0] == "A":
        return 0
    if is_glued:
        return LIKELY if len(texts) > 4 else FAR_FETCHED
    if is_marked or len(texts) > 3:
        return 0
    if len(texts) < 3 or labels[0] not in "01":
        return FAR_FETCHED
    return SLIGHT if re.search("[0-9]", "".join(rests)) else UNLIKELY  # nobody asks about a board with no number


def _row_starts(texts: list[str], ends: list[int]) -> Iterator[list[int]]:
    """Where the rows start, past the marks after their labels. Short labels may or may not be padded."""
    marks = [_AFTER_LABEL.match(text, end) for text, end in zip(texts, ends)]
    starts = [mark.end() for mark in marks if mark]
    if len({text[end:start].strip() for text, end, start in zip(texts, ends, starts) if text[end:].strip()}) > 1:
        starts = ends
    if len(set(ends)) > 1 and all(text[max(ends) : max(ends) + 2].rstrip() == "." for text in texts):
        starts = [max(ends) + 1] * len(texts)  # short labels are padded up to the stop
    widest = max(starts)
    lined_up = [widest] * len(texts)
    is_padded = lined_up != starts and all(not text[start:widest].strip() for text, start in zip(texts, starts))
    for each in (starts, lined_up) if is_padded else (starts,):
        is_tabbed = any(text[:start].endswith("\t") for text, start in zip(texts, each))
        is_spaced = not is_tabbed and all(text[start : start + 1] in ("", " ") for text, start in zip(texts, each))
        yield [start + is_spaced for start in each]


def _without_right_labels(texts: list[str], labels: list[str]) -> list[str] | None:
    cut = []
    for text, label in zip(texts, labels):
        found = re.search(_RIGHT_LABEL.format(label), text[-20:], re.IGNORECASE)
        if not found:
            return None
        cut.append(text[: len(text) - len(found[0])])
    shortest = min(map(len, cut))  # labels that are aligned to the right leave one more space on some rows
    is_padding = all(len(text) <= shortest + 2 and not text[shortest:].strip() for text in cut)
    return [text[:shortest] for text in cut] if is_padding else cut
