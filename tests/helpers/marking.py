"""Marking the text reader on what the scribe writes."""

import re
import shlex
from random import Random

from sapper.engine import InputError
from sapper.engine.formats import read
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Options

import scribe


def written(seed):
    return scribe.written(Random(seed))


def is_right(rows, totals, truth):
    """A marked mine may be read as a flag or as a known mine. A count may also stand for a larger total."""
    has_the_total = truth.total in totals if totals else truth.total is None
    return [row.replace("*", "F") for row in rows] == list(truth.rows) and has_the_total


def totals_in(answer):
    return answer["possible_totals"] if answer["total_mines"] is None else [answer["total_mines"]]


def mark(seed):
    return mark_of(written(seed))


def mark_of(truth):
    """Return `read`, `asked` or `misread`."""
    try:
        boards = [reading.found for reading in read(truth.text, Options("position"))]
    except InputError:
        return "asked"
    if not all(isinstance(board, Observation) for board in boards):
        return "asked"  # check refuses a layout
    return "read" if len(boards) == 1 and is_right(boards[0].rows, boards[0].possible_totals, truth) else "misread"


def offered_flags(message):
    """Each flag that a question names, as arguments."""
    return [shlex.split(flag) for flag in re.findall(r"--closed '[^']*'|--size [0-9x]+|--reading [0-9]+", message)]
