"""Rows of cells as lines of text: separators, frames, tables and where the labels go."""

from typing import NamedTuple

from . import labels, symbols
from .choices import NoTrace, pick, pick_name


class Ruling(NamedTuple):
    """How cells are set apart. A rule is four pieces: its left end, its fill, a crossing and its right end."""

    between: str = ""
    cell: str = "{}"
    left: str = ""
    right: str = ""
    top: str = ""
    middle: str = ""
    bottom: str = ""
    under_header: str = ""
    width: int = 1  # the least that a cell takes; 0 if columns are not lined up
    is_table: bool = False  # labels are cells like any other, and no frame goes round it


def boxes(bar, top, middle, bottom, cell=" {} ", **more):
    return Ruling(bar, cell, bar, bar, top, middle, bottom, **more)


def delimited(between, cell="{}"):
    return Ruling(between, cell, width=0, is_table=True)


def markdown(rule, cell=" {} ", **more):
    return boxes("|", "", "", "", cell, under_header=rule, is_table=True, **more)


RULINGS = {
    "none": (22, Ruling()),
    "spaces": (27, Ruling(" ")),
    "two spaces": (4, Ruling("  ")),
    "columns of 2": (2, Ruling(width=2)),
    "columns of 3": (4, Ruling(width=3)),
    "columns of 4": (1.5, Ruling(width=4)),
    "columns of 6": (0.3, Ruling(width=6)),
    "tabs": (6, delimited("\t")),
    "commas": (5, delimited(",")),
    "commas and spaces": (1.5, delimited(", ")),
    "semicolons": (1.5, delimited(";")),
    "quoted csv": (1, delimited(",", '"{}"')),
    "quoted semicolons": (0.2, delimited(";", '"{}"')),
    "latex": (0.2, Ruling(" & ", right=" \\\\", is_table=True)),
    "bars": (1.5, Ruling("|")),
    "spaced bars": (1.5, Ruling(" | ")),
    "bars all round": (2, boxes("|", "", "", "", "{}")),
    "spaced bars all round": (2, boxes("|", "", "", "")),
    "noughts and crosses": (0.6, Ruling("|", " {} ", middle="+-++")),
    "brackets": (2.5, Ruling(cell="[{}]")),
    "spaced brackets": (1, Ruling(" ", "[{}]")),
    "roomy brackets": (0.4, Ruling(cell="[ {} ]")),
    "parentheses": (0.3, Ruling(cell="({})")),
    "bars for each cell": (0.3, Ruling(cell="|{}|")),
    "ascii boxes": (3, boxes("|", "+-++", "+-++", "+-++")),
    "tight ascii boxes": (0.8, boxes("|", "+-++", "+-++", "+-++", "{}")),
    "dashed boxes": (1.5, boxes("|", "----", "----", "----")),
    "underscored boxes": (0.3, boxes("|", " _  ", "|_||", "|_||")),
    "drawn boxes": (1.8, boxes("│", "┌─┬┐", "├─┼┤", "└─┴┘")),
    "heavy boxes": (0.2, boxes("┃", "┏━┳┓", "┣━╋┫", "┗━┻┛")),
    "double boxes": (0.4, boxes("║", "╔═╦╗", "╠═╬╣", "╚═╩╝")),
    "drawn table": (0.5, boxes("│", "┌─┬┐", "", "└─┴┘", under_header="├─┼┤", is_table=True)),
    "sql table": (0.6, boxes("|", "+-++", "", "+-++", under_header="+-++", is_table=True)),
    "markdown": (1.5, markdown("|-||")),
    "markdown centred": (0.5, markdown(("|", ":-:", "|", "|"), width=0)),
    "markdown tight": (0.4, markdown("|-||", "{}", width=0)),
    "markdown open": (0.3, Ruling(" | ", under_header=" -| ", is_table=True)),
    "org": (0.4, boxes("|", "", "", "", under_header="|-+|", is_table=True)),
    "rest grid": (0.4, boxes("|", "+-++", "+-++", "+-++", under_header="+=++", is_table=True)),
    "rest simple": (0.3, Ruling("  ", top=" =  ", bottom=" =  ", under_header=" =  ", width=2, is_table=True)),
}
# The side, the top and the bottom.
FRAMES = {
    "ascii": (30, "|", "+--+", "+--+"),
    "dashes": (10, "|", "----", "----"),
    "underscores": (3, "|", " __ ", " ‾‾ "),
    "drawn": (16, "│", "┌──┐", "└──┘"),
    "rounded": (3, "│", "╭──╮", "╰──╯"),
    "double": (5, "║", "╔══╗", "╚══╝"),
    "sides": (10, "|", "", ""),
    "hashes": (3, "#", "####", "####"),
    "stars": (1.5, "*", "****", "****"),
    "dashed rules": (10, "", "----", "----"),
    "spaced rules": (1.5, "", " -  ", " -  "),
    "equals rules": (6, "", "====", "===="),
    "tilde rules": (1, "", "~~~~", "~~~~"),
    "rule below": (2, "", "", "----"),
}
ALIGN = {"right": str.rjust, "left": str.ljust, "centre": str.center, "ragged": lambda text, width: text}


def chosen(random, style):
    name = pick_name(random, RULINGS)
    if style["numerals"] != "plain" and random.random() < 0.85:
        name = pick(random, {"none": 4, "spaces": 1})
    ruling = RULINGS[name][1]
    has_blank = symbols.has_blank(style)
    longest = max(map(len, symbols.in_use(style))) if style["numerals"] == "plain" else 1
    if runs_together(ruling) and longest > 1 and longest >= ruling.width:
        raise NoTrace

    choices = {"separator": name, "align": pick(random, {"right": 6, "left": 3, "centre": 1}), "frame": None}
    if name == "spaces" and longest > 1 and not has_blank and random.random() < 0.5:
        choices["align"] = "ragged"
    if not (ruling.is_table or ruling.left or ruling.middle) and random.random() < 0.2:
        choices["frame"] = pick_name(random, FRAMES)
        choices["frame_padding"] = random.random() < 0.6 and not (has_blank and runs_together(ruling))
    elif name == "spaces" or (name in ("tabs", "commas", "semicolons", "bars") and not has_blank):
        choices["separator_after_last"] = random.random() < (0.35 if name == "spaces" else 0.08)
    if name.startswith("markdown"):
        choices["unlabelled_header"] = pick(random, {"first row": 6, "empty": 4})
    return choices | labels.chosen(random)


def runs_together(ruling):
    return not ruling.between and ruling.cell == "{}"


def ruling_of(style):
    ruling = RULINGS[style["separator"]][1]
    if style.get("separator_after_last"):
        return ruling._replace(right=ruling.between)
    if not style["frame"]:
        return ruling
    _, side, top, bottom = FRAMES[style["frame"]]
    if side in symbols.in_use(style):
        raise NoTrace
    padding = " " if side and style["frame_padding"] else ""
    return ruling._replace(left=side + padding, right=padding + side, top=top, bottom=bottom)


class Pen:
    """Draws the lines of one grid, whose columns have these widths."""

    def __init__(self, ruling, widths, style):
        self.ruling, self.widths, self.style = ruling, widths, style

    def row(self, cells, ruling=None):
        ruling, align = ruling or self.ruling, ALIGN[self.style["align"]]
        drawn = [ruling.cell.format(align(cell.strip(" "), width)) for cell, width in zip(cells, self.widths)]
        return ruling.left + ruling.between.join(drawn) + ruling.right

    def bare_row(self, cells):
        """Lined up with the rows, but with spaces for their bars and brackets."""
        before, after = self.ruling.cell.split("{}")
        cell = " " * len(before) + "{}" + " " * len(after)
        return self.row(cells, Ruling(" " * len(self.ruling.between), cell, " " * len(self.ruling.left)))

    def rule(self, pieces):
        """A list of one line, or of none if there are no pieces."""
        if not pieces:
            return []
        left, fill, crossing, right = pieces

        def joint(bar, piece):
            return "".join(fill if character == " " != piece else piece for character in bar)

        spans = [max(width, 1) + len(self.ruling.cell.format("")) for width in self.widths]
        runs = [fill * span if len(fill) == 1 else fill for span in spans]
        line = joint(self.ruling.left, left) + joint(self.ruling.between, crossing).join(runs)
        return [self.decoration(line + joint(self.ruling.right, right))]

    def decoration(self, line):
        if not self.style["row_labels"]:
            for symbol in symbols.in_use(self.style):
                if line.split() == self.row([symbol] * len(self.widths)).split():
                    raise NoTrace
        return line


def lines(cells, style):
    ruling = ruling_of(style)
    row_names = labels.names(style["row_labels"], len(cells))
    column_names = labels.names(style["column_labels"], len(cells[0]))
    return (table if ruling.is_table else picture)(cells, row_names, column_names, ruling, style)


def table(cells, row_names, column_names, ruling, style):
    """As a spreadsheet or a table printer has it: labels in a first row and column."""
    rows = [[name, *row] for name, row in zip(row_names, cells)] or cells
    if column_names:
        rows = [[style["corner"], *column_names] if row_names else column_names, *rows]
    widths = [ruling.width and max(ruling.width, *map(len, column)) for column in zip(*rows)]
    pen = Pen(ruling, widths, style)

    body = [pen.row(row) for row in rows]
    header = []
    if column_names or style.get("unlabelled_header") == "first row":
        header = [body.pop(0), *pen.rule(ruling.under_header)]
    elif style.get("unlabelled_header") == "empty":
        header = [pen.decoration(pen.row([""] * len(widths))), *pen.rule(ruling.under_header)]
    return [*pen.rule(ruling.top), *header, *interleaved(body, pen.rule(ruling.middle)), *pen.rule(ruling.bottom)]


def picture(cells, row_names, column_names, ruling, style):
    """As a game prints it: labels in the margins."""
    header_rows = labels.header_rows(column_names, style)
    width = ruling.width
    if style["numerals"] == "plain":
        width = max(width, *map(len, symbols.in_use(style)))
    if header_rows and style["long_labels"] == "widen" and style["separator"] != "none":
        width = max(width, len(column_names[-1]) + runs_together(ruling))
    pen = Pen(ruling, [width] * len(cells[0]), style)

    body, margin, corner = [pen.row(row) for row in cells], "", ""
    if row_names:
        body, margin, corner = with_row_names(body, row_names, style)

    def rule(pieces):
        return [margin + line for line in pen.rule(pieces)]

    drawn = [*rule(ruling.top), *interleaved(body, rule(ruling.middle)), *rule(ruling.bottom)]
    if not header_rows:
        return drawn
    header = [margin + pen.bare_row(row) for row in header_rows[:-1]] + [corner + pen.bare_row(header_rows[-1])]
    fill, apart = style["label_rule"], []
    if fill == "blank line":
        apart = [""]
    elif fill and not ruling.top:
        apart = rule(" -  " if fill == "dashes" else fill * 4)
    above = [] if style["column_sides"] == "bottom" else header + apart
    below = [] if style["column_sides"] == "top" else apart + header
    return above + drawn + below


def with_row_names(body, names, style):
    """The named lines, and what begins a rule and the header so that they line up with them."""
    _, before, after = labels.GAPS[style["label_gap"]]
    if body[0][0] in "|│║┃":
        before = after = " "
    corner = style.get("corner", "")
    width = max(map(len, [*names, corner]))
    if style["row_sides"] != "left":
        body = [line + after + name for line, name in zip(body, names)]
    if style["row_sides"] == "right":
        return body, "", ""
    align = ALIGN[style["label_align"]]
    gap = before if before == "\t" else " " * len(before)
    named = [align(name, width) + before + line for name, line in zip(names, body)]
    return named, " " * width + gap, corner.rjust(width) + (before if before.strip() == "│" else gap)


def interleaved(body, rule):
    return [body[0]] + [line for row in body[1:] for line in (*rule, row)]


def loses_edges_unseen(cells, style):
    """Whether trimming takes whole rows or columns of blanks, and leaves what looks like a grid with none."""
    if not symbols.has_blank(style):
        return False
    shown = [(x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if not cell.isspace()]
    right, top, bottom = max(shown)[0], shown[0][1], shown[-1][1]
    rest = [row[: right + 1] for row in cells[top : bottom + 1]]
    if any(cell.isspace() for row in rest for cell in row):
        return False
    return "\n".join(lines(rest, style)).split() == "\n".join(lines(cells, style)).split()
