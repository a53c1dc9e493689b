"""Accounting for a frame's sides, and for brackets or quotes around each row."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sapper.engine.formats.text.cuts import is_spoilered
from sapper.engine.formats.text.doubts import FAR_FETCHED, SLIGHT, UNLIKELY
from sapper.engine.formats.text.draft import Draft

_PAIRS = ("[]", "()", "{}", "<>", '""', "''")
_SYMBOL_PAIRS = (*(2 * symbol for symbol in "#*+:!=~█▓▒░"), "▌▐", "▐▌")


def drafts(draft: Draft) -> Iterator[Draft]:
    """The draft as it is, and without the walls that all of its rows stand between."""
    texts = draft.texts
    left = _shared({text.lstrip()[:1] for text in texts})
    right = _shared({text.rstrip().removesuffix(",")[-1:] for text in texts})
    if "|" in (left, right) and not is_spoilered(texts):
        yield from _without_bars(draft, left == "|", right == "|")
        return
    yield draft
    if left + right in _PAIRS:
        yield from _inside(draft, True, True)
    elif left + right in _SYMBOL_PAIRS and not any(left in text.strip()[1:-1] for text in texts):
        has_top = any(note.endswith("a frame") for note in draft.notes)
        note = f"the {left!r} on each side is taken as a frame"
        yield from _inside(draft.then(0 if has_top else UNLIKELY, note), True, True)
    elif all(re.fullmatch(r"\s*#(?: .*)?", text) for text in texts):
        note = "the '#' before each row is taken as a comment mark"
        yield from _inside(draft.then(UNLIKELY + SLIGHT, note), True, False)


def _shared(marks: set[str]) -> str:
    return min(marks) if len(marks) == 1 else ""


def _without_bars(draft: Draft, left: bool, right: bool) -> Iterator[Draft]:
    """Where bars also divide the cells, an outer one may have a blank cell beyond it."""
    texts = draft.texts
    divides = any("|" in text.strip(" |") or text.count("|") > 2 for text in texts)
    if not divides or (left and not right and draft.numbered):
        for inner in _inside(draft, left, right):
            yield from drafts(inner) if "|" not in "".join(inner.texts) else [inner]
        before, first, *_ = f"{texts[0]}|".split("|")
        if divides and len(before) == len(first):  # as wide as a cell
            yield draft.then(SLIGHT)
    elif not (left and right):
        yield draft
    else:
        yield from _inside(draft, True, True)
        before, first, *_ = texts[0].split("|")
        after = texts[0].rpartition("|")[2]
        if "||" in texts[0] and all(text.count("||") == texts[0].count("||") > 1 for text in texts):
            return  # each cell has bars of its own
        if draft.numbered:
            yield from _inside(
                draft.then(SLIGHT if after or re.search(r"\| +\|", "".join(texts)) else UNLIKELY), True, False
            )
        else:
            is_past_an_indent = len(first) <= len(before) and len(before) % 2  # indents are even
            is_a_cell_wide = before and (is_past_an_indent or len(first) in (len(before), len(before) + 1, len(after)))
            yield draft.then(SLIGHT if is_a_cell_wide else FAR_FETCHED)


def _inside(draft: Draft, left: bool, right: bool) -> Iterator[Draft]:
    texts = draft.texts
    starts = [len(text) - len(text.lstrip()) + 1 if left else 0 for text in texts]
    stops = [len(text.rstrip().removesuffix(",")) - 1 if right else len(text) for text in texts]
    if all(start <= stop for start, stop in zip(starts, stops)):
        walled = draft.then(shift=draft.shift + starts[0], empty_above=0, empty_below=0)
        walled = walled.then(left_wall=left or draft.left_wall, right_wall=right or draft.right_wall)
        yield walled.with_texts([text[start:stop] for text, start, stop in zip(texts, starts, stops)])
