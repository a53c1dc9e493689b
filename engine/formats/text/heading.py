"""What the text around a grid says of it: its size, its count of mines, its first cell and its symbols."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Options
from sapper.engine.formats.source import SEARCHED, Line
from sapper.engine.formats.symbols import BLANK, ZERO, Meanings
from sapper.engine.formats.text.rows import Block
from sapper.engine.grid import Grid
from sapper.engine.labels import column_name
from sapper.engine.level import NAMED
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, SIDES, sides_of


@dataclass
class Heading:
    width: int | None = None
    height: int | None = None
    either_way: bool = False
    """The size was two numbers, with nothing to say which is the width."""
    line: int = 0
    """The size was stated on this line."""
    total: int | None = None
    may_be_mines_left: bool = False
    """Nothing says that `total` counts the flagged mines too."""
    preset_total: int | None = None
    first: str | None = None
    mines_left: int | None = None
    cropped: tuple[str, ...] = ()
    hints_at_part: bool = False
    """Some remark speaks of a part or a corner of a board."""
    is_part: bool = False
    """No size outweighs that remark."""
    legend: Meanings = field(default_factory=dict)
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


def take_remarks(heading: Heading, remarks: Sequence[Line]) -> None:
    has_own_total = heading.total is not None
    heading.legend = _legend([remark.text[:SEARCHED] for remark in remarks])
    texts = [(line.number, _simplified(line.text)) for line in remarks]
    for (_, before), (number, text) in pairwise([(0, ""), *texts]):
        if not re.search("[0-9]", text) or re.search(f"(?:{_EXAMPLE}).*:$", before):
            continue
        if first := re.fullmatch(rf"#? ?first_bloc {_NUMBER},{_NUMBER}", text):  # as sat-minesweeper writes it
            heading.first = f"{column_name(min(int(first[2]), 999))}{int(first[1]) + 1}"
            continue
        text = _take_sizes(heading, number, re.sub(r"\w+://\S+", "", text).replace("_", " "))
        if left := re.search(rf"{_COUNTER}[:= ]+{_NUMBER}|{_NUMBER} (?:mines )?{_COUNTER}(?![:=])", text):
            heading.mines_left = int(left[1] or left[2])
        is_only_a_count = re.fullmatch(r"\W*[a-z ]+\W+[0-9]+\W*|\W*[0-9]+ [a-z ]+\W*", text)
        if has_own_total and not is_only_a_count:
            continue  # only a line that says nothing else can contradict a size line
        for total in _counts_in(text):
            heading.take_total(number, total, may_be_mines_left=not re.search(_SAYS_TOTAL, text))
        if re.search(r"[0-9] (?:mine|bomb)|(?:mine|bomb)s\W[a-z :=]{0,12}[0-9]", text):
            why = "may be the counter" if re.search(f"{_COUNTER}|{_TIMER}", text) else "says more than a total"
            heading.notes.append(f"line {number} {why}, so it is not taken as the total")
    if heading.total is not None:
        heading.notes = []
    take_part(heading, [text for _, text in texts])


# A part of a board

_PART_OF = r"\b(?:part|section|portion|piece|fragment|snippet|excerpt|crop|corner|half|area|region) (?:of|from)"
_BOARD = rf"(?:\S+ ){{0,3}}?(?:board|grid|game|\w*field|puzzle|level|[0-9]+x[0-9]+|{'|'.join(NAMED)})\b"
_SAYS_PART = (
    rf"(?:{_PART_OF} (?!the (?:board|grid))|(?:top|bottom|left|right|middle|bit) of (?:my|an?) ){_BOARD}"
    r"|[0-9] ?x ?[0-9]+ (?:part|corner|section|crop)|(?:not|n't) the (?:whole|full|entire|complete)\b"
    r"|(?:only|just) (?:a )?(?:part|bit|piece)\b|showing (?:only )?(?:rows|columns)"
    r"|(?:board|grid|it) (?:goes on|continues)"
    r"|\b(?:partial|zoomed|truncated|excerpt|fragment|close-up|cut off|cut out|not shown)\b(?!\W+(?:no|false)\b)"
)
_HINTS_AT_PART = (
    r"(?m)^(?!.*(?:\b(?:rows?|columns?|coordinates?|[a-z]1 is)\b|\(0, ?0\)))"  # a corner is where coordinates start too
    rf".*(?:{_PART_OF} the|\bcorner\b|ausschnitt|\bteil (?:des|meines)|\bpart(?:e|ie) d|часть|一部|局部)"
)
_CROPPED = r"(?<!not )(?<!n't )(?<!nothing is )\bcropped\b(?!\W+(?:no|false)\b)(.*)"


def take_part(heading: Heading, texts: Iterable[str]) -> None:
    # A grid is the whole board unless something says otherwise. A size outweighs a loose remark. Only a size with its
    # total outweighs a plain one.
    remarks = "\n".join(text[:SEARCHED].lower() for text in texts)
    cropped = [side for said in re.findall(_CROPPED, remarks) for side in cut_sides(said)]
    heading.cropped = sides_of([*heading.cropped, *cropped])
    is_said, is_hinted = (bool(re.search(words, remarks)) for words in (_SAYS_PART, _HINTS_AT_PART))
    is_sized = None not in (heading.width, heading.height)
    has_level = is_sized and (heading.preset_total or (heading.total is not None and not heading.may_be_mines_left))
    heading.hints_at_part |= is_said or is_hinted or bool(cropped)
    heading.is_part |= (is_said and not has_level) or (is_hinted and not is_sized)


def cut_sides(text: str) -> tuple[str, ...]:
    """Return the sides that follow the word `cropped`. If anything else is said there, any side may be cut."""
    words = set(re.findall(r"\w+", text.lower())) - {"at", "on", "the", "and"}
    return sides_of(words) if words and words.issubset(SIDES) else SIDES


_THOUSANDS = (
    r"(?<![\d,.'_])[1-9][0-9]{0,2}(?:[,.'_][0-9]{3})+(?!\d)"
    # A space groups digits too, but not those of `game 2 100 mines` or of `9 x 9 100`.
    r"|(?<![\w#])(?<![0-9x×*] )(?<!by )(?<!game )(?<!puzzle )(?<!level )(?<!board )[1-9][0-9]{0,2} [0-9]{3}(?!\d)"
)


def _simplified(text: str) -> str:
    """Return the text in lower case, with single spaces, no Markdown emphasis and no separators inside numbers."""
    text = " ".join(re.sub(r'(?<![0-9 ])\*|\*(?![0-9 ])|"', "", text[:SEARCHED]).lower().split())
    text = re.sub(r"\bm ?= ?", "mines=", text).replace("💣", " mines ").replace("  ", " ").strip("* ")
    return re.sub(_THOUSANDS, lambda number: re.sub(r"\D", "", number[0]), text)


# The size

_NUMBER = "([0-9]{1,12})"
_SIDES = rf"{_NUMBER} ?(?:[x×*]|by) ?{_NUMBER}"
_SIZE_LINE = (
    rf"(?:{_SIDES}(?:(?: ?[/x×:*n] ?|[ ,;(]+){_NUMBER})?|({'|'.join(NAMED)}))"
    r"(?: ([a-z]{1,2}[0-9]{1,3}))?"  # a layout's first cell
    r"(?:\W+cropped\b(\D*))?"
)
_SIZE_AMONG_WORDS = (
    rf"(?<![\w.]){_SIDES}"
    rf"(?:(?:[/x×]| [/x×] ){_NUMBER}(?![0-9/]| (?:mines? |bombs? )?(?:left|remain)))?"
    r"(?![0-9]| (?:guess|corner|box|square|block|pattern|area|region|pocket|section|neighbo|fifty|50))"
)
_NAME_FIRST = {
    "width": r"(?:n |num |n)?(?:width|columns|cols) ?[:=, ]|[wc] ?[:=]",
    "height": r"(?:n |num |n)?(?:height|rows) ?[:=, ]|[hr] ?[:=]",
}
_NUMBER_FIRST = {"width": "columns|cols|wide|across", "height": "rows|high|tall"}
_SIDE_IN_WORDS = r"([0-9]+ )(?:rows|columns|cols|wide|high|tall)\b(?! ?[:=])|\b(?:rows|columns|cols)\W{1,3}[0-9]"
_NOT_SOME_OF_THEM = "(?<!top )(?<!bottom )(?<!first )(?<!last )(?<!the )(?<!these )(?<!those )"


class Size(NamedTuple):
    """The sides and the count of mines, as far as they are stated."""

    width: int | None = None
    height: int | None = None
    total: int | None = None
    may_be_mines_left: bool = False
    note: str = ""


def size_line(line: Line) -> Heading | None:
    """Return the heading, if the line is one and no more: `30x16/99`, `30x16x99`, `9x9/10 C3` or a preset's name."""
    text = line.text.strip("#/\"',;|()[]:* \t")
    if len(text) > 60 or not (match := re.fullmatch(_SIZE_LINE, _simplified(text))):
        return None
    width, height, total, preset, first, cropped = match.groups()
    sides = () if cropped is None else cut_sides(cropped)
    if preset:
        grid, mines = NAMED[preset].grid, NAMED[preset].mines
        return None if sides else Heading(grid.width, grid.height, True, line.number, preset_total=mines, first=first)
    try:
        grid = Grid(int(width), int(height))
    except InputError as error:
        if " " in text and "/" not in text:
            return None  # this is a row's label and its cells
        raise at_line(line.number, str(error)) from None
    stated = None if total is None else int(total)
    return Heading(grid.width, grid.height, True, line.number, stated, first=first, cropped=sides)


def _take_sizes(heading: Heading, line: int, text: str) -> str:
    """Add each size among the words to the heading. Return the text with a comma in its place."""
    for size in re.finditer(_SIZE_AMONG_WORDS, text):
        width, height, total = size.groups()
        if max(int(width), int(height)) <= MAX_SIDE:  # a larger one is the size of a screen
            heading.take_size(line, int(width), int(height), either_way=True)
            text = text.replace(size[0], ",", 1)
            if total:
                heading.take_total(line, int(total))
    # In `9 rows 16 columns` each number comes first, and in `rows 9 columns 16` each comes last.
    start = re.search(_SIDE_IN_WORDS, text)
    for side in ("width", "height"):
        number_first = rf"{_NOT_SOME_OF_THEM}\b{_NUMBER} (?:{_NUMBER_FIRST[side]})\b"
        name_first = rf"\b(?:{_NAME_FIRST[side]}) ?{_NUMBER}(?![0-9]| and [0-9]|[-,][0-9])"
        if found := re.search(number_first if start and start[1] else name_first, text):
            cells = int(found[1])
            heading.take_size(line, cells if side == "width" else None, cells if side == "height" else None)
            text = text.replace(found[0], ",", 1)
    return text


def stated_sizes(heading: Heading, block: Block, options: Options) -> Iterator[Size]:
    """Yield each size on which the user, the heading, the bare numbers and the column labels all agree."""
    in_words = [Size(heading.width, heading.height, heading.total)]
    if options.size:
        in_words = [Size(options.size.width, options.size.height, heading.total)]
    elif heading.either_way and heading.width != heading.height:
        note = f"the size on line {heading.line} is taken as rows by columns"
        in_words.append(Size(heading.height, heading.width, heading.total, note=note))
    labelled = Size(block.columns.width if block.columns else None)
    for words, numbers in product(in_words, _sizes_in_bare_numbers(block)):
        values = [{each for each in stated if each is not None} for stated in zip(words[:3], numbers[:3], labelled[:3])]
        if all(len(stated) < 2 for stated in values):
            width, height, total = (min(stated, default=None) for stated in values)
            is_count = heading.may_be_mines_left if heading.total is not None else numbers.may_be_mines_left
            total = heading.preset_total if total is None else total
            yield Size(width, height, total, is_count, words.note or numbers.note)


def _sizes_in_bare_numbers(block: Block) -> list[Size]:
    # The numbers are two sides and perhaps a total, or one count. They may stand on several lines.
    if not block.numbers:
        return [Size()]
    written = " ".join(line.text for line in block.numbers)
    written = re.sub(r"(?<![0-9,])([1-9][0-9]?),([0-9]{3})\s*$", r"\1\2", written)  # a total such as 1,000
    as_size, as_total = (f"line {block.numbers[0].number} is taken as the {each}" for each in ("size", "mine total"))
    as_both = f"{as_size} and the mine total"
    match [int(number) for number in re.findall("[0-9]+", written)]:
        case [count]:
            as_height = [Size(height=count, note=as_size)] if count == len(block.lines) else []
            return [Size(total=count, may_be_mines_left=True, note=as_total), *as_height]
        case [one, other]:
            square = [Size(one, one, other, note=as_both)] if one == len(block.lines) != other else []
            return [Size(other, one, note=as_size), Size(one, other, note=as_size), *square]
        case [one, other, total]:
            return [
                Size(other, one, total, note=as_both),
                Size(one, other, total, note=as_both),
            ]
    return []


# The count of mines

_MINES = r"(?:n|num)?(?:mine|bomb)s?(?:count|total)?|total(?:mine|bomb)s"
_FILLERS = f"""a an the this my of on in is are there has have with contains and all total count number no num n
    altogether overall exactly hidden board game puzzle grid field minefield minesweeper size level difficulty custom
    cells it's it stuck here mode find {" ".join(NAMED)}""".split()
_SAYS_TOTAL = r"total(?! (?:flags|time|moves))|\bin all\b|altogether|^#mines [0-9]"
"""Words that rule out a count of the mines left. `#mines 10` is how sat-minesweeper gives the total."""
_COUNTER = r"\b(?:left|remaining|remain|to go|found|counter|unflagged)\b"
_HEDGE = rf"{_COUNTER}|\b(?:so far|not counting|besides|excluding|apart from|maybe|probably|i think|at least|at most)\b"
_EXAMPLE = "example|answer|format|output"
_TIMER = r"\b(?:time|timer|elapsed)\b"
_PLACE = r"\b(?:[a-z]{1,2}[0-9]{1,2}|corner|row|column|edge|wall|near|around|next to|area|region|pocket|those|these)\b"
_CLAUSE_BREAKS = (
    r"\.(?: |$)| -+ | / "
    r"|(?<=[0-9]) (?=[a-z ]+[:=])(?!(?:mine|bomb)s? [a-z])"  # between two `key: value` pairs
)


def _counts_in(text: str) -> Iterator[int]:
    """Yield the count of mines in each clause that says nothing else, as in `stuck here, 10 mines`."""
    if re.search(_TIMER, text) and not re.search("total|flags", text):
        return  # beside a clock this is a game's counter, unless the flags are counted apart
    text = re.sub(r"^(\W*[a-z ]+)[,;] ?([0-9]+)[,; ]*$", r"\1 \2", text)  # two cells of a spreadsheet
    text = re.sub(_CLAUSE_BREAKS, ",", text)
    if any(re.search(_HEDGE, clause) for clause in re.split(r"[,;()|]", text) if not re.search("[0-9]", clause)):
        return  # `1 mine (remaining)`
    for clause in re.finditer(r"[^,;()|!?\[\]]+\??", text):
        if re.search(r"\b(?:there|it|has)\b", clause[0]) and re.search(_PLACE, text[: clause.start()]):
            continue  # `in the corner, there are 2 mines`
        count = _count_in(clause[0])
        topic, _, said = clause[0].rpartition(":")
        if count is None and topic and not re.search(rf"{_PLACE}|{_HEDGE}|{_EXAMPLE}|guess|flag|mark|^\W*\d$", topic):
            count = _count_in(said)
        if count is not None:
            yield count


def _count_in(clause: str) -> int | None:
    words = re.findall(r"-?[0-9]+(?:[./-][0-9]+)*|[^\W\d][\w']*", clause.strip("- "))
    numbers = [word for word in words if word.isascii() and word.isdigit() and len(word) <= 12]
    others = [word for word in words if word not in numbers and word not in _FILLERS]
    is_about_mines = all(re.fullmatch(_MINES, word) for word in others) and (others or words[:1] == ["total"])
    is_hedged = re.search(r"\bit (?:has|is|have)|[~<>≈%?]", clause)
    return int(numbers[0]) if len(numbers) == 1 and is_about_mines and not is_hedged else None


# The legend

_EMPTY = "empty"
_WORDS_FOR = {
    CLOSED: "closed|unknown|hidden|covered|unopened|unrevealed|unclicked|unexplored",
    ZERO: "zero|open 0|no mines? (?:around|nearby|adjacent)",
    _EMPTY: "empty|blank|clear",
    KNOWN_MINE: "known mine",
    FLAG: "flag|flagged",
}
_SYMBOL = r"(?P<symbol>['\"][^\w]?['\"]|['\"]\w['\"]|[^\s,;1-8]|'?blank'?|space)"
_MEANS = r"(?:=|(?<= )(?:is|are|means|for))"
_KEY = r"^\W*(?:legend|key):"


def _legend(remarks: list[str]) -> Meanings:
    """Return each symbol that a whole clause explains, as in `# = closed, F = flag`."""
    legend: Meanings = {}
    for text in remarks:
        if re.search("|".join(_WORDS_FOR.values()), text.lower()):
            clauses = re.split(rf"[,;] |\s{{2,}}|[()]|{_KEY}|\band\b", text, flags=re.IGNORECASE)
            is_a_key = bool(re.match(_KEY, text, re.IGNORECASE))
            legend.update(entry for clause in clauses if (entry := _legend_entry(clause.strip(), is_a_key)))
    # "Empty" is said of closed cells too, so it is a 0 only beside another symbol for those.
    if CLOSED in legend.values():
        return {symbol: ZERO if meaning == _EMPTY else meaning for symbol, meaning in legend.items()}
    return {symbol: meaning for symbol, meaning in legend.items() if meaning != _EMPTY}


def _legend_entry(clause: str, is_a_key: bool) -> tuple[str, str] | None:
    # After the word `Key`, a space is enough between a symbol and its meaning.
    link = rf"(?:{_MEANS}|:|(?<= ))" if is_a_key else rf"(?:{_MEANS}|:)"
    for meaning, words in _WORDS_FOR.items():
        meant = rf"(?:an? )?(?:{words})s?(?: (?:cell|square|tile)s?)?"
        match = re.fullmatch(rf"{_SYMBOL} ?{link} ?{meant}\.?", clause, re.IGNORECASE)
        if match := match or re.fullmatch(rf"{meant} ?{_MEANS} ?{_SYMBOL}", clause, re.IGNORECASE):
            symbol = match["symbol"] if len(match["symbol"]) == 1 else match["symbol"].strip("'\"")
            return BLANK if symbol.lower() in ("", "blank", "space") else symbol, meaning
    return None
