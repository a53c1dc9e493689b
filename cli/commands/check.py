from __future__ import annotations

import sys
from time import monotonic

import click

from sapper.cli import asking, exits, inputs, options, parts, terminal
from sapper.cli.corrections import corrected
from sapper.cli.render import close_up, draw, glyphs, guess_table, report
from sapper.engine.errors import InputError
from sapper.engine.formats import Options, Reading
from sapper.engine.grid import Cell
from sapper.engine.level import PRESETS
from sapper.engine.position import Position
from sapper.solver.analysis.verdict import Analysis, analyze
from sapper.solver.teaching.lesson import Lesson

EXITS = {"guess": exits.GUESS, "impossible": exits.IMPOSSIBLE, "undecided": exits.UNDECIDED}
SECONDS_A_CELL = 6e-6


@click.command()
@click.argument("sources", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@options.paste
@options.corrections
@options.mines
@click.option("--trust-flags", is_flag=True, help="Take every flag as a known mine.")
@click.option("--cropped", is_flag=True, help="The grid is part of a board, which may go on past every side.")
@click.option(
    "--walls",
    metavar="SIDES",
    multiple=True,
    help="The same, but these sides are the board's real edges: any of top,right,bottom,left.",
)
@options.explain
@click.option("--odds", is_flag=True, help="Draw each closed cell's chance of a mine.")
@click.option(
    "--guesses", type=click.IntRange(min=1), metavar="N", help="On a guess, list the N best cells with their chances."
)
@click.option("--why", metavar="CELL", help="Prove this cell, or show that it can go either way.")
@click.option("--quiet", is_flag=True, help="Say only whether a guess is needed, and spoil no cell.")
@click.option("--picture", type=click.Path(dir_okay=False), help="Also draw the board to this .svg.")
@click.option("--tui", is_flag=True, help="Open the position in the explorer; with no FILE, a blank board.")
@options.reading
@options.time_limit
@options.as_json
def check(
    sources: tuple[str, ...],
    paste: bool,
    corrections: tuple[str, ...],
    mines: int | None,
    trust_flags: bool,
    cropped: bool,
    walls: tuple[str, ...],
    explain: bool,
    odds: bool,
    guesses: int | None,
    why: str | None,
    quiet: bool,
    picture: str | None,
    tui: bool,
    reading: Options,
    time_limit: float,
    as_json: bool,
) -> None:
    """Say whether a position needs a guess, and mark the forced cells.

    FILE is a screenshot, or text with one line a row: 0-8 open, ? closed, F flagged, * a known mine, under
    an optional line such as 30x16/99. Most other tools' files work too. With no FILE, or -, paste the board.

    Exit code: 0 no guess needed, 1 no safe cell, 2 unreadable, 3 impossible, 4 out of time.

    \b
    Examples:
      sapper check examples/one-two-one.txt
      sapper check screenshot.png --odds
      sapper check position.txt --mines 99 --why D4
      sapper check position.txt --guesses 5
      sapper check --paste --set D4=2
      sapper check corner.txt --walls top,left
      sapper check screenshot.png --tui
    """
    options.exclusive("quiet", "explain", "odds", "guesses", "why", "picture")
    options.exclusive("paste", "sources")
    options.exclusive("tui", "quiet", "explain", "guesses", "why", "picture", "as_json")
    sides = parts.open_sides(cropped, walls, mines)
    if picture is not None and (not picture.lower().endswith(".svg") or len(sources) > 1):
        raise click.UsageError("--picture takes a name that ends in .svg, and one position")
    reading = reading._replace(total=mines, cropped=sides or ())
    if tui:
        _explore((inputs.CLIPBOARD,) if paste else sources, reading, corrections, sides, trust_flags, time_limit)
        return
    codes: list[int] = []
    for source in sources or (inputs.CLIPBOARD if paste else "-",):
        try:
            found = inputs.positions(source, reading, corrections)
            if picture and len(found) > 1:
                raise inputs.placed(source, InputError(f"--picture draws one position, not {len(found)}"))
            for position, read in found:
                position = _as_meant(source, position, sides, mines)
                edges_stated = sides is not None or read.sized
                deadline = monotonic() + _thinking_time(position, time_limit)
                analysis = _analysis(source, position, trust_flags, odds, why, guesses, deadline - monotonic())
                wants_total = read.pictured and analysis.settling_totals and asking.can_ask(as_json)
                if wants_total and (total := asking.total(position)) is not None:
                    position = Position(position.rows, total)
                    deadline = monotonic() + _thinking_time(position, time_limit)
                    analysis = _analysis(source, position, trust_flags, odds, why, guesses, deadline - monotonic())
                doubt = parts.doubt(analysis, edges_stated, quiet, deadline - monotonic())
                name = terminal.visible(inputs.name_of(source)) if len(sources) > 1 else None
                if as_json:
                    _show_json(source, position, analysis, quiet)
                elif quiet:
                    _show_quietly(analysis, name, read.pictured)
                else:
                    _show(analysis, name, bool(codes), odds, explain, why is not None)
                if guesses and position.total_mines is None and analysis.verdict in ("guess", "unstarted"):
                    _note(source, "--guesses needs the whole board and its mine total")
                if doubt:
                    _note(source, doubt)
                if picture:
                    _save_picture(picture, analysis, odds, doubt)
                codes.append(EXITS.get(analysis.verdict, exits.DONE))
        except InputError as error:
            codes.append(inputs.refused(source, error, as_json))
        sys.stdout.flush()
    sys.exit(max(codes))


def _explore(
    sources: tuple[str, ...],
    reading: Options,
    corrections: tuple[str, ...],
    sides: tuple[str, ...] | None,
    trust_flags: bool,
    time_limit: float,
) -> None:
    from sapper.cli.tui import launch
    from sapper.cli.tui.sketch import Sketch, blank

    if len(sources) > 1:
        raise click.UsageError("--tui opens one position at a time")
    if not terminal.is_terminal(sys.stdout):  # standard input may yet be a pipe with the position
        terminal.must_be_interactive()
    source = sources[0] if sources else "-"
    unsure: list[Cell] = []
    is_blank = not sources and terminal.is_terminal(sys.stdin)
    if is_blank:
        read = corrected(Reading(blank(reading.size or PRESETS["beginner"].grid)), corrections)
    else:
        read, unsure = inputs.one_position_with_doubts(source, reading, corrections)
    assert isinstance(read.board, Position)
    position = _as_meant(source, read.board, sides, reading.total)
    terminal.take_back_the_keyboard()
    terminal.must_be_interactive()
    total_is_counted = read.pictured and reading.total is None
    edges_stated = sides is not None or (read.sized and not is_blank)
    position = position.trusting_flags() if trust_flags else position
    sketch = Sketch(position, unsure, total_is_counted, edges_stated, read.notes)
    is_described = reading.size or corrections or sides is not None or reading.total is not None
    launch.explore(sketch, time_limit, asks_size=is_blank and not is_described)


def _note(source: str, text: str) -> None:
    terminal.note(f"{inputs.name_of(source)}: {text}.")


def _as_meant(source: str, position: Position, sides: tuple[str, ...] | None, mines: int | None) -> Position:
    """The position with what the options say of it, which counts for more than what the file says."""
    if sides is not None:
        if position.total_mines is not None:
            _note(source, f"the total of {position.total_mines} is set aside, since a part of a board has none")
        return Position(position.rows, None, sides)
    if mines is None:
        return position
    if position.cropped:
        raise inputs.placed(source, InputError("this is part of a board, which has no total: leave out --mines"))
    return Position(position.rows, mines)


def _thinking_time(position: Position, time_limit: float) -> float:
    """Reading, wording and drawing a huge board take time too, which comes out of the limit."""
    return time_limit - min(time_limit / 2, position.grid.size * SECONDS_A_CELL)


def _analysis(
    source: str,
    position: Position,
    trust_flags: bool,
    odds: bool,
    why: str | None,
    guesses: int | None,
    time_limit: float,
) -> Analysis:
    position = position.trusting_flags() if trust_flags else position
    try:
        return analyze(position, odds=odds, why=why, guesses=guesses, time_limit=time_limit)
    except InputError as error:
        raise inputs.placed(source, InputError(f"--why: {error}")) from None


def _show_json(source: str, as_read: Position, analysis: Analysis, quiet: bool) -> None:
    if quiet:
        terminal.show_json({"file": source, "verdict": analysis.verdict, "complete": analysis.complete})
    else:  # the position keeps its flags, even if they were trusted
        terminal.show_json({"file": source} | analysis.to_json() | {"position": as_read.rows})
    if analysis.possible is None:
        _note(source, "time ran out before any layout was found to fit, so the position may be impossible")


def _show_quietly(analysis: Analysis, name: str | None, pictured: bool) -> None:
    position = analysis.position
    if pictured:  # a verdict on a picture is worth nothing until the reading has been seen
        terminal.show(draw.board(position.heading, position.grid, glyphs.plain(position)))
    answer = " ".join(filter(None, [report.headline(analysis), report.what_is_missing(analysis)]))
    terminal.say(f"{name}: {answer}" if name else answer)


def _show(analysis: Analysis, name: str | None, follows: bool, odds: bool, explain: bool, why: bool) -> None:
    position = analysis.position
    if follows:
        terminal.show()
    if name:
        terminal.show(f"{name}:")
    terminal.show(draw.board(position.heading, position.grid, glyphs.analysed(analysis, odds)) + "\n")
    lesson = report.next_move(analysis)
    for line in _captions(analysis, lesson, odds):
        terminal.say(line)
    if lesson and lesson.marks.has_teams and not why:  # --why draws its own
        close_up.show(lesson)
    if analysis.guesses:
        terminal.show()
        guess_table.show(analysis.guesses)
    if explain and analysis.steps:
        terminal.show()
        report.show_steps(analysis.steps)
    if why and not analysis.conflict:
        terminal.show()
        if analysis.why:
            report.show_why(analysis, analysis.why)
        else:
            terminal.show("Time ran out before --why could be answered.")


def _captions(analysis: Analysis, lesson: Lesson | None, odds: bool) -> list[str]:
    counted = [report.odds_note(analysis)] if odds and not analysis.conflict else []
    return [report.verdict(analysis), *report.advice(analysis, lesson), *counted]


def _save_picture(path: str, analysis: Analysis, odds: bool, doubt: str | None) -> None:
    from sapper.cli import files
    from sapper.cli.render import svg

    position, lesson = analysis.position, report.next_move(analysis)
    captions = _captions(analysis, lesson, odds) + ([f"Note: {doubt}."] if doubt else [])
    board = glyphs.analysed(analysis, odds)
    if lesson:
        board = glyphs.teamed(board, lesson.marks)
    files.replace(path, svg.picture(position.grid, board, position.heading, captions))
