"""Keeping a board apart from the text around it.

What could be part of the board is never dropped, since that would call the wrong cells safe. What cannot be is ignored.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from sapper.engine.errors import at_line
from sapper.engine.formats.source import FENCE, LETTERS, SEARCHED, Line, has_words
from sapper.engine.formats.symbols import BLANK, usual_meanings
from sapper.engine.formats.text.boards import MARK
from sapper.engine.formats.text.labels import column_labels
from sapper.engine.formats.text.meanings import Interpretation
from sapper.engine.formats.text.rows import BARE_NUMBERS, is_comment
from sapper.engine.position import CLOSED, NUMBERS

_VALUES = r"\b(?i:mines|bombs|flags|left|remaining|time|score|seed|moves|level|game|id)\b"
_SIDE_NOTE = re.compile(r"(?<=\S)\s+(?:<-+|<=+|←|//|(?<=  )# (?=[a-z]*[aeiou])) ?(?=[A-Za-z]{3})")
_AROUND_A_ROW = rf"(?:<-+|[(:,.])?(?:{LETTERS})[:)!]?|[|,\[\]\"']|\*\*"
_A_NUMBER = (
    rf"(?:{_VALUES}\W+[0-9]+|(?:[a-z] |=)#?[0-9]{{1,4}}|: [0-9]{{1,2}})(?:[ ,./-][0-9]+)*%?(?=[,.:)]?(?:\s|$))"
    r"|[0-9]+(?:[ ,.][0-9]{3})* (?:mine|bomb)|50/50"
)
"""Digits run together in a number too, as in `Seed: 12345` or `100 mines`."""
_PIECE = rf""":\w+:|(?:{LETTERS}):?|[^\s,;|"'\[]+?(?=\.?(?:{LETTERS})|[\s,;|"'\[]|$)"""
"""A word is a piece by itself, even where it touches a cell."""
_USUAL_CELLS = set("#.-_*!FXx⬜⬛🟦🚩")
_COORDINATES = r"[\s(\[-]*[0-9]+, ?[0-9]+[\s,)\]]*"


def divided(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines in which to look for the rows, and all the other text.

    Remarks divide the lines into runs. If only one run is a grid, the others are blanked out, but for a size or labels.
    """
    parts = [(number, _SIDE_NOTE.split(text, 1)) for number, text in _with_values_joined(lines)]
    lines = [Line(number, texts[0]) for number, texts in parts]
    others = [line for line in lines if _is_remark(line)]
    runs = groupby(lines, lambda line: _is_remark(line) and not is_comment(line.text))
    grids = [run for run in (list(each) for is_remark, each in runs if not is_remark) if is_grid(run)]
    if len(grids) == 1:
        first, last = grids[0][0].number, grids[0][-1].number
        kept = {*others, *(line for line in lines if line.number < first and _could_be_heading(line.text))}
        apart = {line for line in lines if not first <= line.number <= last and line.text.strip()} - kept
        lines, others = [Line(line.number, FENCE) if line in apart else line for line in lines], [*others, *apart]
    return lines, sorted(others + [Line(number, note) for number, texts in parts for note in texts[1:]])


def is_grid(lines: Iterable[Line]) -> bool:
    """Tell whether two of these lines have several cells, with some number among them."""
    texts = [line.text for line in lines if not has_words(line.text) and not re.fullmatch(_COORDINATES, line.text)]
    rows = [text for text in texts if len(re.findall(MARK, text[:SEARCHED])) > 1]
    return len(rows) > 1 and any(re.search("[0-9]|:(?:one|two):", row) for row in rows)


def _is_remark(line: Line) -> bool:
    return has_words(line.text) and not column_labels(line.text)


def _could_be_heading(text: str) -> bool:
    return bool(BARE_NUMBERS.fullmatch(text) or column_labels(text))


def _with_values_joined(lines: list[Line]) -> list[Line]:
    """Join a number to the word above it, as with `Mines:` or `Time`, so that it is not taken for a total by itself."""
    joined, name = lines[:1], rf"[A-Za-z ]{{0,20}}{_VALUES}:? *"
    for line in lines[1:]:
        if re.fullmatch(r"\s*[1-9][0-9]{0,2}\s*", line.text) and re.fullmatch(name, joined[-1].text):
            joined[-1] = Line(line.number, f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def check_no_row_among(others: list[Line], board: Interpretation) -> None:
    """Refuse a line with about as many cells as a row. One with words in it must stand next to the rows."""
    first, last = (board.table.block.lines[end].number for end in (0, -1))
    remarks = [line.number for line in others if has_words(line.text)]
    top = max((number for number in remarks if number < first), default=0)
    bottom = min((number for number in remarks if number > last), default=last)
    for number, text in others:
        if board.table.block.is_exact and has_words(text) and "[" not in text:
            continue  # it is no row of a list
        if (top <= number <= bottom or not has_words(text)) and _could_be_row(text[:SEARCHED], board):
            why = "it has words in it" if has_words(text) else "other text divides it from the rest"
            raise at_line(number, f"this looks like a row, but {why}. Leave only its cells, or take the line out")


def _could_be_row(text: str, board: Interpretation) -> bool:
    """Tell whether the line holds three quarters of a row's cells together, or a row in which one cell is bad."""
    width, symbols, taken = board.board.grid.width, {*board.counts, *NUMBERS, CLOSED}, set(board.meanings.values())
    enough = max(width - width // 4, 2)

    def is_cell(piece: str) -> bool:
        # A symbol that the board lacks could be a cell only for a meaning that the board lacks.
        return piece in symbols or (piece in _USUAL_CELLS and not taken >= set(usual_meanings(piece)))

    text = re.sub(r"[0-9]+ ?[x×] ?[0-9]+(?:[x/][0-9]+)?(?=[ ,:]|$)", "size", text)
    if (title := re.fullmatch(r"\s*(\W)\1+ \w.*", text)) and title[1] not in symbols:  # as in `### Title`
        return False
    if BLANK in symbols:  # such a row can be of any length
        pieces = re.split(LETTERS, text)
        for end in (pieces[0], pieces[-1].removeprefix(":").rstrip(".?!") if ":" in text else ""):
            marks = re.findall(r"[^\s,;|]", end)
            is_a_number = re.fullmatch(r" ?[0-9][0-9.%]* ?", end)
            if marks and all(map(is_cell, marks)) and not is_a_number and (len(end) > width or len(marks) > 1):
                return True
    if all(len(row.rstrip()) <= width for row in board.table.block.texts):  # the cells run together
        words = re.sub(_A_NUMBER, " ", text).split()
        stretches = [re.sub(_AROUND_A_ROW, lambda m: m[0] if set(m[0]) <= symbols else "", word) for word in words]
        enough = width // 3 + 1 if words == [text] and len(text) == width else enough  # a word stands for some cells
        return any(len(stretch) >= enough and all(map(is_cell, stretch)) for stretch in stretches)
    text = re.sub(r"\[(\S{1,2})\]|\*\*", r" \1 ", text).replace("]", " ] ").rstrip("] ,")
    are_cells = list(map(is_cell, re.findall(_PIECE, text)))
    longest = max((len(list(run)) for is_run, run in groupby(are_cells) if is_run), default=0)
    return longest >= enough or (3 * sum(are_cells) >= 2 * len(are_cells) and sum(are_cells) + 1 >= width > 2)
