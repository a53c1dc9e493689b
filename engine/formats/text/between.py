"""Accounting for rules and empty lines between the rows: as rows, as spacing after every row, or as they come."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, SLIGHT, UNLIKELY
from sapper.engine.formats.text.draft import Draft
from sapper.engine.formats.text.roles import Sorted


def drafts(draft: Draft, body: list[Sorted]) -> Iterator[Draft]:
    body = [each for each in body if each.could_be_row or each.role != "frame"]
    if spacers := _spacers(body):
        # Each spacer makes it less likely that they are all rows which happen to be alike.
        evidence = LIKELY * (len(spacers) - 1)
        is_spaces = len(spacers[0].line.text) == len(body[0].line.text) and spacers[0].role == "empty"
        is_like_a_row = spacers[0].doubt == FAR_FETCHED or is_spaces
        yield from drafts(draft.then(max(spacers[0].doubt - evidence, LIKELY * is_like_a_row)), body[::2])
        yield _keeping(draft, body, min(evidence, LIKELY) if is_like_a_row else len(spacers) - 1)
        return
    yield _keeping(draft, body)
    if _has_a_header_rule(body):
        yield _keeping(draft, [body[0], *body[2:]], LIKELY)
    rules = [each for each in body[1:-1] if _is_rule(each)]
    if rules:
        yield from _between_rules(draft.then(max(rule.doubt for rule in rules)), body, rules)
    gaps = [each for each in body if each.role == "empty"]
    if gaps and body[0] not in gaps and body[-1] not in gaps:
        written = [each for each in body if each.role != "empty" and each not in rules]
        steps = {below.line.number - above.line.number for above, below in pairwise(written)}
        yield _keeping(draft, written, UNLIKELY + SLIGHT).then(gap=gaps[0].line.number if len(steps) > 1 else None)


def _between_rules(draft: Draft, body: list[Sorted], rules: list[Sorted]) -> Iterator[Draft]:
    """Boxes that are several lines tall have their cells on one line, and padding on the others."""
    bands = [list(band) for is_rule, band in groupby(body, rules.__contains__) if not is_rule]
    written = [[index for index, each in enumerate(band) if each.line.text.strip("| ")] for band in bands]
    heights = {len(band) for band in bands}
    is_tall = len(bands[1]) > 1 and all(len(band) <= 1 for band in written) and max(heights) - min(heights) < 3
    if not is_tall:
        yield _keeping(draft, [each for band in bands for each in band])
    elif len(heights) == 1 and len(places := set(chain.from_iterable(written))) == 1:
        yield _keeping(draft, [band[min(places)] for band in bands])


def _has_a_header_rule(body: list[Sorted]) -> bool:
    """A Markdown table has its first row as a header, and the rule under that may look just like a row."""
    texts = [each.line.text.strip() for each in body]
    return len(texts) > 2 and bool(re.fullmatch(r"\|(?:-\|)+", texts[1])) and texts.count(texts[1]) == 1


def _spacers(body: list[Sorted]) -> list[Sorted]:
    """Every second line, if they are all the same rule or all empty."""
    spacers = body[1::2]
    are_no_cells = all(each.role in ("frame", "empty") for each in spacers)
    are_alike = len({each.line.text.strip().replace("=", "-") for each in spacers}) == 1
    return spacers if len(body) % 2 and are_no_cells and are_alike else []


def _is_rule(each: Sorted) -> bool:
    is_ruled = re.search("--|==|__|-[+:]|[+:]-|-[|]-", each.line.text)
    return each.role == "frame" and each.doubt < FAR_FETCHED and bool(is_ruled)


def _keeping(draft: Draft, rows: list[Sorted], doubt: int = 0) -> Draft:
    return draft.then(doubt, lines=tuple(each.line for each in rows))
