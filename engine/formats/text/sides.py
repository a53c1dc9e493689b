"""The third pass: accounting for what stands to the left and right of the rows, as labels or as walls."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sapper.engine.formats.reading import Line
from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, SLIGHT, UNLIKELY
from sapper.engine.formats.text.draft import Draft
from sapper.engine.grid import column_name

_LABEL = re.compile(r"[\s|\"'(\[]*(?:\*\*)?(?P<name>(?:row|line|r|y)[ _=]?(?=[0-9]))?(?P<label>[0-9]+|[a-z]+)", re.I)
_AFTER_LABEL = re.compile(
    r"(?:\*\*|,\]|[\"')\]])?(?:\.(?= |$)| {0,2}:(?!\w+:)| {0,2}[-=]?>(?= ))?(?: *[,;&\t](?=.)| *[,;]$)?"
)
_WALLS = {"|": "|", "[": "]", "(": ")", "{": "}", "<": ">", '"': '"', "'": "'"}
_SYMBOL_WALLS = "#*+:!=~█▓▒░▌▐"


def drafts(draft: Draft) -> Iterator[Draft]:
    for labelled in (draft, *_without_labels(draft)):
        if labelled.numbered or not (draft.columns and draft.columns.doubt >= UNLIKELY):
            yield from _without_walls(labelled)


def _without_labels(draft: Draft) -> Iterator[Draft]:
    lines = [line for line in draft.lines if line.text.strip()]
    texts = [line.text for line in lines]
    draft = draft.then(numbered=True, gap=None, empty_above=0, empty_below=0)
    for labels in _label_runs(texts):
        note = "" if labels[0].isalpha() or draft.columns else "the numbers down the side are taken as labels"
        ends = _label_ends(texts, labels)
        if ends is None:
            if (cut := _without_right_labels(texts, labels)) and len(texts) > 2:
                yield _with_texts(draft.then(0 if draft.columns else LIKELY, note, right_wall=True), lines, cut)
            continue
        doubt = _label_doubt(draft, texts, labels, ends)
        for starts in _row_starts(texts, ends):
            cut = [text[start:] for text, start in zip(texts, starts)]
            is_firm = texts[0][: starts[0]][-1:] in tuple(",;&\t")
            left = draft.then(doubt, note, shift=starts[0], left_wall=is_firm)
            if both := _without_right_labels(cut, labels):
                yield _with_texts(left.then(right_wall=True), lines, both)
            yield _with_texts(left.then(UNLIKELY if both and len(texts) > 2 else 0), lines, cut)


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
    rests = [text[end:] for text, end in zip(texts, ends)]
    is_marked = all(re.match(r"[:)\]]|\. | ?[:|](?!.*[|].*\S)| +\S\S+\s*$|  +\S( \S)+\s*$", rest) for rest in rests)
    is_glued = any(re.match(r"[^\s|,;:)\]\"'.]|\.\S", rest) for rest in rests if not rest.startswith("**"))
    if draft.columns or labels[0] == "A":
        return 0
    if is_glued:
        return LIKELY if len(texts) > 4 else FAR_FETCHED
    if is_marked or len(texts) > 3:
        return 0
    return SLIGHT if len(texts) == 3 and labels[0] in "01" else FAR_FETCHED


def _row_starts(texts: list[str], ends: list[int]) -> Iterator[list[int]]:
    """Where the rows start, past the marks after their labels. Short labels may or may not be padded."""
    marks = [_AFTER_LABEL.match(text, end) for text, end in zip(texts, ends)]
    starts = [mark.end() for mark in marks if mark]
    if len({text[end:start].strip() for text, end, start in zip(texts, ends, starts) if text[end:].strip()}) > 1:
        starts = ends
    widest = max(starts)
    lined_up = [widest] * len(texts)
    is_padded = lined_up != starts and all(not text[start:widest].strip() for text, start in zip(texts, starts))
    for each in (starts, lined_up) if is_padded else (starts,):
        is_spaced = all(text[start : start + 1] in ("", " ") for text, start in zip(texts, each))
        yield [start + is_spaced for start in each]


def _without_right_labels(texts: list[str], labels: list[str]) -> list[str] | None:
    cut = []
    for text, label in zip(texts, labels):
        found = re.search(
            rf"(?:[,;&\t] *| ?(?:[:<] ?)?)[\"'(\[]?(?:row ?|r)?0?{label},?[\"')\]]?[\s|]*$", text[-20:], re.IGNORECASE
        )
        if not found:
            return None
        cut.append(text[: len(text) - len(found[0])])
    shortest = min(map(len, cut))  # labels that are aligned to the right leave one more space on some rows
    is_padding = all(len(text) <= shortest + 2 and not text[shortest:].strip() for text in cut)
    return [text[:shortest] for text in cut] if is_padding else cut


def _without_walls(draft: Draft) -> Iterator[Draft]:
    """The draft as it is, and without each pair of walls that all of its rows stand between."""
    texts = [line.text for line in draft.lines]
    firsts = {text.lstrip()[:1] for text in texts}
    lasts = {text.rstrip().removesuffix(",")[-1:] for text in texts}
    left, right = (marks.pop() if len(marks) == 1 else "" for marks in (firsts, lasts))
    has_inner_bars = any("|" in text.strip(" |") for text in texts) or all(text.count("|") > 2 for text in texts)
    if left == "|" and any(re.search(r"\|\|[^|\s]+\|\|.*\|\|", text) and ":" in text for text in texts):
        yield draft  # these are spoiler bars
    elif left == right == "|":
        yield from _inside(draft, texts, True, True)
        is_padded = all(text != text.lstrip() and text != text.rstrip() for text in texts)
        if has_inner_bars and not draft.numbered:  # the first and last columns may be blank
            yield draft.then(SLIGHT if is_padded else FAR_FETCHED)
        elif has_inner_bars:
            yield from _inside(draft.then(SLIGHT if texts[0] != texts[0].rstrip() else UNLIKELY), texts, True, False)
    elif left == "|" and (draft.numbered or not has_inner_bars):
        yield from _inside(draft, texts, True, False)
    elif right == "|" and not has_inner_bars:
        yield from _inside(draft, texts, False, True)
    else:
        yield draft
        if left and _WALLS.get(left) == right:
            yield from _inside(draft, texts, True, True)
        elif left == "#" != right and all(re.match(r"\s*#(?: [^#]*)?$", text) for text in texts):
            yield from _inside(
                draft.then(UNLIKELY + SLIGHT, "the '#' before each row is taken as a comment mark"), texts, True, False
            )
        elif left and left in _SYMBOL_WALLS and right in _SYMBOL_WALLS and (left == right or left in "▌▐"):
            is_a_cell = any(left in text.strip()[1:-1] for text in texts)
            if not is_a_cell:
                note = f"the {left!r} on each side is taken as a frame"
                yield from _inside(
                    draft.then(0 if "a frame" in str(draft.notes) else UNLIKELY, note), texts, True, True
                )


def _inside(draft: Draft, texts: list[str], left: bool, right: bool) -> Iterator[Draft]:
    starts = [len(text) - len(text.lstrip()) + 1 if left else 0 for text in texts]
    stops = [len(text.rstrip().removesuffix(",")) - 1 if right else len(text) for text in texts]
    if all(start <= stop for start, stop in zip(starts, stops)):
        walled = draft.then(shift=draft.shift + starts[0], empty_above=0, empty_below=0)
        walled = walled.then(left_wall=left or draft.left_wall, right_wall=right or draft.right_wall)
        yield _with_texts(walled, draft.lines, [text[start:stop] for text, start, stop in zip(texts, starts, stops)])


def _with_texts(draft: Draft, lines: Sequence[Line], texts: list[str]) -> Draft:
    return draft.then(lines=tuple(Line(line.number, text) for line, text in zip(lines, texts)))
