"""What the words around a grid say of it: its size, its mine total, its first cell and its symbols."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text import legend, totals
from sapper.engine.formats.text.prose import LOOKED_AT
from sapper.engine.grid import Grid
from sapper.engine.labels import column_name
from sapper.engine.level import NAMED
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import SIDES, sides_of

_NUMBER = "([0-9]{1,12})"
_SIDES = rf"{_NUMBER} ?(?:[x×*]|by) ?{_NUMBER}"
_SIZE_LINE = (
    rf"(?:{_SIDES}(?:(?: ?[/x×:*] ?|[ ,;(]+){_NUMBER})?|({'|'.join(NAMED)}))"
    r"(?: ([a-z]{1,2}[0-9]{1,3}))?"  # a layout's first cell
    rf"(?: cropped ((?:{'|'.join(SIDES)})(?:,[a-z]+)*))?"
)
_SIZE_IN_WORDS = (
    rf"(?<![\w.]){_SIDES}"
    rf"(?:(?:[/x×]| [/x×] ){_NUMBER}(?![0-9/]| (?:mines? |bombs? )?(?:left|remain)))?"
    r"(?![0-9]| (?:guess|corner|box|square|block|pattern|area|region|pocket|section|fifty|50))"  # not the board's
)
_THOUSANDS = (
    r"(?<![\d,.'_])[1-9][0-9]{0,2}(?:[,.'_][0-9]{3})+(?!\d)"
    # A space groups digits too, but not those of `game 2 100 mines` or of `9 x 9 100`.
    r"|(?<![\w#])(?<![0-9x×*] )(?<!by )(?<!game )(?<!puzzle )(?<!level )(?<!board )[1-9][0-9]{0,2} [0-9]{3}(?!\d)"
)
_NAME_FIRST = {
    "width": r"(?:n |num |n)?(?:width|columns|cols) ?[:=, ]|[wc] ?[:=]",
    "height": r"(?:n |num |n)?(?:height|rows) ?[:=, ]|[hr] ?[:=]",
}
_NUMBER_FIRST = {"width": "columns|cols|wide|across", "height": "rows|high|tall"}
_SOME_OF_THEM = "(?<!top )(?<!bottom )(?<!first )(?<!last )(?<!the )(?<!these )(?<!those )"


@dataclass
class Heading:
    width: int | None = None
    height: int | None = None
    either_way: bool = False
    """The size was two numbers with nothing to say which is the width."""
    line: int = 0
    """Where the size was stated."""
    total: int | None = None
    may_be_mines_left: bool = False
    """Nothing says that `total` counts the flagged mines too."""
    preset_total: int | None = None
    first: str | None = None
    cropped: tuple[str, ...] = ()
    legend: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def take_size(self, line: int, width: int | None, height: int | None, either_way: bool = False) -> None:
        known = (self.width, self.height)
        if (either_way or self.either_way) and known == (height, width):
            return
        if any(None not in pair and pair[0] != pair[1] for pair in zip(known, (width, height))):
            raise at_line(line, f"this gives another size than line {self.line}")
        self.width, self.height = width or self.width, height or self.height
        self.line, self.either_way = line, either_way

    def take_total(self, line: int, total: int, may_be_mines_left: bool = False) -> None:
        if self.total not in (None, total):
            raise at_line(line, f"this says {total} mines, but another line says {self.total}")
        self.may_be_mines_left = may_be_mines_left and (self.total is None or self.may_be_mines_left)
        self.total = total


def size_line(line: Line) -> Heading | None:
    """The heading, if this line is one and no more: `30x16/99`, `30x16x99`, `9x9/10 C3` or a preset's name."""
    if not re.search(r"[0-9] ?(?:[xX×*]|by) ?[0-9]|^\W*[A-Za-z]{4,12}\b", line.text[:LOOKED_AT]):
        return None  # this is only quicker than the test below
    match = re.fullmatch(_SIZE_LINE, _plain(line.text).strip("#/\"',;|()[]: "))
    if not match:
        return None
    width, height, total, preset, first, cropped = match.groups()
    if preset:
        level = NAMED[preset]
        return Heading(level.grid.width, level.grid.height, True, line.number, preset_total=level.mines, first=first)
    try:
        grid, sides = Grid(int(width), int(height)), sides_of(cropped.split(",") if cropped else ())
    except InputError as error:
        if " " in line.text.strip() and "/" not in line.text:
            return None  # a row's label and its cells
        raise at_line(line.number, str(error)) from None
    mines = None if total is None else int(total)
    return Heading(grid.width, grid.height, True, line.number, mines, first=first, cropped=sides)


def take_remarks(heading: Heading, remarks: list[Line]) -> None:
    """A size counts wherever it stands. A total counts only in a clause that says nothing else."""
    is_stated = heading.total is not None
    heading.legend = legend.read(remark.text for remark in remarks)
    for line in remarks:
        if not re.search("[0-9]", line.text):
            continue
        text = _plain(line.text)
        if first := re.fullmatch(rf"#? ?first_bloc {_NUMBER},{_NUMBER}", text):
            heading.first = f"{column_name(min(int(first[2]), 999))}{int(first[1]) + 1}"
            continue
        text = _without_sizes(heading, line.number, re.sub(r"\w+://\S+", "", text).replace("_", " "))
        is_only_a_count = re.fullmatch(r"\W*[a-z ]+\W+[0-9]+\W*|\W*[0-9]+ [a-z ]+\W*", text)
        if is_stated and not is_only_a_count:
            continue  # only a line that says nothing else can contradict a heading's own total
        for total in totals.totals_in(text):
            heading.take_total(line.number, total, may_be_mines_left=not totals.says_total(text))
        if why := totals.why_not_a_total(text):
            heading.notes.append(f"line {line.number} {why}, so it is not taken as the total")
    if heading.total is not None:
        heading.notes = []


def _plain(text: str) -> str:
    """In lower case, with single spaces, no Markdown emphasis, and no separators inside its numbers."""
    text = " ".join(re.sub(r'(?<![0-9 ])\*|\*(?![0-9 ])|"', "", text[:LOOKED_AT]).lower().split())
    text = re.sub(r"\bm ?= ?", "mines=", text).replace("💣", " mines ").replace("  ", " ").strip("* ")
    return re.sub(_THOUSANDS, lambda number: re.sub(r"\D", "", number[0]), text)


def _without_sizes(heading: Heading, line: int, text: str) -> str:
    """Take in each size that the text states, and leave a comma in its place."""
    for size in re.finditer(_SIZE_IN_WORDS, text):
        width, height, total = size.groups()
        if max(int(width), int(height)) <= MAX_SIDE:  # or it is a screen's size
            heading.take_size(line, int(width), int(height), either_way=True)
            text = text.replace(size[0], ",", 1)
            if total:
                heading.take_total(line, int(total))
    numbers_lead = _numbers_lead(text)
    for side in ("width", "height"):
        number_first = rf"{_SOME_OF_THEM}\b{_NUMBER} (?:{_NUMBER_FIRST[side]})\b"
        name_first = rf"\b(?:{_NAME_FIRST[side]}) ?{_NUMBER}(?![0-9]| and [0-9]|[-,][0-9])"
        if found := re.search(number_first if numbers_lead else name_first, text):
            cells = int(found[1])
            heading.take_size(line, cells if side == "width" else None, cells if side == "height" else None)
            text = text.replace(found[0], ",", 1)
    return text


def _numbers_lead(text: str) -> bool:
    """In `9 rows 16 columns` each number comes first, and in `rows 9 columns 16` each comes last."""
    number_first = re.search(r"[0-9]+ (?:rows|columns|cols|wide|high|tall)\b(?! ?[:=])", text)
    name_first = re.search(r"\b(?:rows|columns|cols|width|height)\W{1,3}[0-9]", text)
    return number_first is not None and (name_first is None or number_first.start() < name_first.start())
