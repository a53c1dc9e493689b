"""Reading a grid of text, however it is written. The shape is decided first, and the meanings second.

    boards, lists     divide the text into boards, or find the lists of rows that a program printed
    rows              finds one board's rows, and takes off the frame and the labels (labels, remarks)
    heading           reads a size, a count of mines and a legend from the other lines
    cells             splits the rows into cells
    margins           decides which blanks at the edges are cells
    meanings          tries the meanings of the symbols, from the tables in `formats.symbols`
    habits            rules out what is impossible or unusual
    questions         takes the one reading that is left, or asks

A step that has no evidence to decide by hands on each way that is left.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.lines import has_words
from sapper.engine.formats.reading import Line, Options, Reading
from sapper.engine.formats.text.boards import boards_in
from sapper.engine.formats.text.cells import splits
from sapper.engine.formats.text.habits import likeliest
from sapper.engine.formats.text.heading import Heading, size_line, take_remarks
from sapper.engine.formats.text.labels import column_labels
from sapper.engine.formats.text.lists import ListText, lists_in
from sapper.engine.formats.text.margins import WrongSize, tables
from sapper.engine.formats.text.meanings import Candidate, candidates
from sapper.engine.formats.text.questions import settle
from sapper.engine.formats.text.remarks import check_no_row_among, with_values_joined, without_side_notes
from sapper.engine.formats.text.rows import Block, blocks_in


def read(source: Source, options: Options) -> Iterator[Reading]:
    """Yield every board in the text."""
    if lists := lists_in(source.lines):
        yield from (_read_list(each, options) for each in lists)
    else:
        yield from (read_lines(lines, heading, options) for heading, lines in boards_in(source.lines))


def read_lines(lines: list[Line], heading: Heading, options: Options) -> Reading:
    """Read the one board that these lines hold, with whatever stands around it."""
    lines = with_values_joined(without_side_notes(lines))
    blocks = blocks_in(lines)
    if not blocks:
        raise _no_board()
    remarks = [line for line in lines if has_words(line.text) and not column_labels(line.text)]
    take_remarks(heading, remarks)
    chosen = settle(partial(_candidates_left, blocks, heading), options)
    check_no_row_among(remarks, chosen.counts, chosen.board.grid.width)
    return chosen.reading()


def read_rows(rows: Sequence[Line], heading: Heading, options: Options, numbers: Sequence[Line] = ()) -> Reading:
    """Read the board whose rows these are for certain. Each is a string of cells, or cells with tabs between."""
    block = Block(tuple(rows), tuple(numbers), is_exact=True)
    return settle(partial(_candidates_left, [block], heading), options).reading()


def _read_list(listed: ListText, options: Options) -> Reading:
    heading, remarks, numbers = Heading(), [], []
    for line in listed.around:
        if size := size_line(line):
            heading = size
        elif re.fullmatch(r"[0-9\s,]*[0-9]\s*", line.text) and line.number < listed.rows[0].number:
            numbers.append(line)
        elif has_words(line.text) or not re.search("[0-9]", line.text) or re.search(r"^\W*(#|//)|=\s*$", line.text):
            remarks.append(line)
        else:
            raise at_line(line.number, "this is outside the list, but could be cells")
    take_remarks(heading, remarks)
    return read_rows(listed.rows, heading, options, numbers)


def _candidates_left(blocks: list[Block], heading: Heading, options: Options) -> list[Candidate]:
    """Take each block through the remaining steps. If no way gets through, raise the error of one that got furthest."""
    options = options._replace(want="layout") if heading.first else options
    found: list[Candidate] = []
    split_errors: list[InputError] = []
    symbol_errors: list[InputError] = []
    for block in blocks:
        for split in splits(block):
            try:
                made = tables(block, split, heading, options)
            except InputError as error:
                split_errors.append(error)
                continue
            for table in made:
                try:
                    found += candidates(table, heading, options)
                except InputError as error:
                    (split_errors if table.fault else symbol_errors).append(error)
    if left := likeliest(found, options):
        return left
    wrong_sizes = [error for error in split_errors if isinstance(error, WrongSize)]
    faults = [each.table.fault for each in found if each.table.fault]
    raise [*symbol_errors, *wrong_sizes, *split_errors, *faults, _no_board()][0]


def _no_board() -> InputError:
    return InputError("no board found: expected rows such as 12?F, with 0-8 open, ? closed and F flagged")
