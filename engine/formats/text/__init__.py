"""Grids of text, however they are written. No pass decides anything: each hands on every way that could apply,
with its doubt, and the rules of the game choose at the end.

    sections, lists   the boards in a file, or the rows of a printed list
    ends, between     the lines that are not rows (roles): words (heading), column labels (ruler), rules, numbers
    labels, walls     what stands to the left and right of the rows
    cuts              cells, by separators, brackets or fixed columns
    tables            blank cells (margins) around the core, to the size that is stated (sizes)
    meanings          closed, 0, flag or mine for each symbol (habits, dialects, legend)
    candidates        the game's judgement of each (likeness, and the judge of legality)
    questions         the one reading that is left, or a question
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sapper.engine.errors import at_line
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.reading import Line, Options, Reading
from sapper.engine.formats.text import candidates, cuts, ends, labels, questions, roles, walls
from sapper.engine.formats.text.draft import Draft, Faults
from sapper.engine.formats.text.heading import Heading, size_line, take_remarks
from sapper.engine.formats.text.lists import Listed, lists_in
from sapper.engine.formats.text.prose import check_no_rows
from sapper.engine.formats.text.sections import sections
from sapper.engine.formats.text.tables import tables

_NAMES_A_VALUE = r"[a-z ]{0,20}\b(?:mines|bombs|flags|left|remaining|time|score|seed|moves|level)\b:? *"
_SIDE_NOTE = re.compile(r"\s+(?:<-+|<=+|←|//) ?(?=[A-Za-z]{3}).*")


def read(source: Source, options: Options) -> Iterator[Reading]:
    if listed := lists_in(source.lines):
        yield from (_read_list(each, options) for each in listed)
    else:
        yield from (read_lines(lines, heading, options) for heading, lines in sections(source.lines))


def read_lines(lines: list[Line], heading: Heading, options: Options) -> Reading:
    """The one board that these lines hold, with whatever stands around it."""
    found = roles.sort(_with_values_joined([_without_side_note(line) for line in lines]))
    remarks = [each.line for each in found if each.role == "words"]
    take_remarks(heading, remarks)
    faults = Faults()
    drafts = list(ends.drafts(found, faults))
    drafts = [unlabelled for draft in drafts for unlabelled in labels.drafts(draft)]
    drafts = [inner for draft in drafts for inner in walls.drafts(draft)]
    return _read(drafts, remarks, heading, options, faults)


def read_rows(rows: Sequence[Line], heading: Heading, options: Options) -> Reading:
    """The board whose rows these are for certain. Each is a string of cells, or cells with tabs between."""
    return _read([Draft(tuple(rows), exact=True)], [], heading, options, Faults())


def _read_list(listed: Listed, options: Options) -> Reading:
    heading, remarks, bare = Heading(), [], []
    for line, role, *_ in roles.sort(listed.around):
        if size := size_line(line):
            heading = size
        elif role == "numbers" and line.number < listed.rows[0].number:
            bare.append(line)
        elif role == "words" or not re.search("[0-9]", line.text) or line.text.rstrip().endswith("="):
            remarks.append(line)
        else:
            raise at_line(line.number, "this is outside the list, but could be cells")
    take_remarks(heading, remarks)
    return _read([Draft(tuple(listed.rows), bare=tuple(bare), exact=True)], [], heading, options, Faults())


def _read(drafts: list[Draft], remarks: list[Line], heading: Heading, options: Options, faults: Faults) -> Reading:
    all_cuts = [(draft, cut) for draft in drafts for cut in cuts.cuts(draft)]

    def judge(options: Options) -> list[candidates.Candidate]:
        options = options._replace(want="layout") if heading.first else options
        made = (table for draft, cut in all_cuts for table in tables(draft, cut, heading, options, faults))
        if rivals := candidates.rivals(made, heading, options, faults):
            return rivals
        raise faults.likeliest()

    chosen, reading = questions.settle(judge, heading, options)
    check_no_rows(remarks, chosen.census.symbols, reading.board.grid.width)
    return reading


def _with_values_joined(lines: list[Line]) -> list[Line]:
    """A number on the line under `Mines:` or `Time` is that word's, and no heading of its own."""
    joined = lines[:1]
    for line in lines[1:]:
        if re.fullmatch(r"\s*[1-9][0-9]{0,2}\s*", line.text) and re.fullmatch(_NAMES_A_VALUE, joined[-1].text, re.I):
            joined[-1] = Line(line.number, f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def _without_side_note(line: Line) -> Line:
    """A row may have an arrow and a few words after it."""
    note = _SIDE_NOTE.search(line.text) if "<" in line.text or "←" in line.text or "//" in line.text else None
    return Line(line.number, line.text[: note.start()]) if note and line.text[: note.start()].strip() else line
