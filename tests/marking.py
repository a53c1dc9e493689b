"""Marking the text reader on what the scribe writes, with the judge that the commands use."""

import re
import shlex
from random import Random

from sapper.cli.inputs import is_legal
from sapper.engine import InputError, Position
from sapper.engine.formats import Options, read

import scribe


def written(seed):
    return scribe.written(Random(seed))


def is_right(rows, total, truth):
    """A marked mine may be read as a flag or as a known mine."""
    return [row.replace("*", "F") for row in rows] == list(truth.rows) and total == truth.total


def mark(seed):
    """`read`, `asked` or `misread`."""
    truth = written(seed)
    try:
        boards = [reading.board for reading in read(truth.text, Options("position", legal=is_legal))]
    except InputError:
        return "asked"
    if not all(isinstance(board, Position) for board in boards):
        return "asked"  # check refuses a layout
    return "read" if len(boards) == 1 and is_right(boards[0].rows, boards[0].total_mines, truth) else "misread"


def offered_flags(message):
    """Each flag that a question names, as arguments."""
    return [shlex.split(flag) for flag in re.findall(r"--closed '[^']*'|--size [0-9x]+|--reading [0-9]+", message)]
