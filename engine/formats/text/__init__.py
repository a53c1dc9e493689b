"""Reading a grid of text, however it is written. The shape is decided first, and the meanings second.

    boards, lists     divide the text into boards, or find the lists of rows that a program printed
    remarks           sets aside the text that cannot be part of the board
    rows, labels      find the board's rows, and take off the frame and the labels
    heading           reads a size, a count of mines and a legend from the other lines
    cells             splits the rows into cells
    margins           decides which blanks at the edges are cells
    meanings          tries the meanings of the symbols, from the tables in `formats.symbols`
    habits            rules out what is impossible or unusual
    questions         takes the one reading that is left, or asks

A step that has no evidence to decide by hands on each way that is left.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from sapper.engine.errors import InputError, at_line, attempt
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Line, Source, has_words
from sapper.engine.formats.text.boards import boards_in
from sapper.engine.formats.text.cells import splits
from sapper.engine.formats.text.habits import likeliest
from sapper.engine.formats.text.heading import Heading, size_line, take_remarks
from sapper.engine.formats.text.lists import ListText, lists_in
from sapper.engine.formats.text.margins import WrongSize, tables
from sapper.engine.formats.text.meanings import Interpretation, candidates
from sapper.engine.formats.text.questions import settle
from sapper.engine.formats.text.remarks import check_no_row_among, divided, is_grid
from sapper.engine.formats.text.rows import BARE_NUMBERS, Block, blocks_in


def read(source: Source, options: Options) -> Iterator[Reading | InputError]:
    """Yield every board in the text, or the error in its place."""
    if lists := lists_in(source.lines):
        for each in lists:
            yield attempt(_read_list, each, options, place=f"line {each.rows[0].number}" if len(lists) > 1 else "")
        return
    boards = boards_in(source.lines)
    for heading, lines in boards:
        yield attempt(read_lines, lines, heading, options, place=f"line {heading.line or 1}" if len(boards) > 1 else "")


def read_lines(lines: list[Line], heading: Heading, options: Options) -> Reading:
    """Read the one board that these lines hold, with whatever stands around it."""
    lines, others = divided(lines)
    blocks = blocks_in(lines)
    if not blocks:
        raise _no_board()
    return _settled(blocks, heading, others, options)


def read_rows(rows: Sequence[Line], heading: Heading, options: Options) -> Reading:
    """Read the board whose rows these are for certain. Each is a string of cells, or cells with tabs between."""
    return settle(partial(_candidates_left, [Block(tuple(rows), is_exact=True)], heading), options)[1]


def _read_list(listed: ListText, options: Options) -> Reading:
    heading, others, numbers = Heading(), [], []
    for line in listed.around:
        if size := size_line(line):
            heading = size
        elif BARE_NUMBERS.fullmatch(line.text) and line.number < listed.rows[0].number:
            numbers.append(line)
        else:
            others.append(line)
    if is_grid(others):
        raise at_line(listed.rows[0].number, "there is a grid beside this list: leave only the board that you mean")
    return _settled([Block(tuple(listed.rows), tuple(numbers), is_exact=True)], heading, others, options)


def _settled(blocks: list[Block], heading: Heading, others: list[Line], options: Options) -> Reading:
    take_remarks(heading, [line for line in others if has_words(line.text)])
    chosen, reading = settle(partial(_candidates_left, blocks, heading), options)
    check_no_row_among(others, chosen)
    return reading


def _candidates_left(blocks: list[Block], heading: Heading, options: Options) -> list[Interpretation]:
    """Take each block through the remaining steps. If no way gets through, raise the error of one that got furthest."""
    options = options._replace(want="layout") if heading.first else options
    found: list[Interpretation] = []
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
    if wrong_sizes and heading.line and (heading.hints_at_part or options.cropped):  # that was the whole board's size
        return _candidates_left(blocks, Heading(is_part=heading.hints_at_part, legend=heading.legend), options)
    faults = [each.table.fault for each in found if each.table.fault]
    raise [*symbol_errors, *wrong_sizes, *split_errors, *faults, _no_board()][0]


def _no_board() -> InputError:
    return InputError("no board found: expected rows such as 12?F, with 0-8 open, ? closed and F flagged")
