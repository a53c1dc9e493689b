from __future__ import annotations

import sys
from pathlib import Path

import click

from sapper.cli import draw, exits, glyphs, inputs, options, report, terminal
from sapper.engine.errors import InputError
from sapper.engine.position import Position
from sapper.solver.analysis import Analysis, analyze

EXITS = {"guess": exits.GUESS, "impossible": exits.IMPOSSIBLE, "undecided": exits.UNDECIDED}
SECONDS_A_CELL = 6e-6


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@options.mines
@click.option("--trust-flags", is_flag=True, help="Take every flag as a known mine.")
@options.explain
@click.option("--odds", is_flag=True, help="Draw each closed cell's chance of a mine.")
@click.option("--why", metavar="CELL", help="Prove this cell, or show that it can go either way.")
@click.option("--quiet", is_flag=True, help="Say only whether a guess is needed, and spoil no cell.")
@click.option("--picture", type=click.Path(dir_okay=False, path_type=Path), help="Also draw the board to this .svg.")
@options.reading
@options.time_limit
@options.as_json
def check(
    files: tuple[str, ...],
    mines: int | None,
    trust_flags: bool,
    explain: bool,
    odds: bool,
    why: str | None,
    quiet: bool,
    picture: Path | None,
    form: str | None,
    closed: str | None,
    time_limit: float,
    as_json: bool,
) -> None:
    """Say whether a position needs a guess, and mark the forced cells.

    FILE is a screenshot, or text with one line a row: 0-8 open, ? closed, F flagged, * a known mine, under
    an optional line such as 30x16/99. Most other tools' files work too. With no FILE, or -, paste the board.

    Exit code: 0 no guess needed, 1 a true guess, 2 unreadable, 3 impossible, 4 out of time.

    \b
    Examples:
      sapper check examples/one-two-one.txt
      sapper check screenshot.png --odds
      sapper check position.txt --mines 99 --why D4
    """
    options.exclusive("quiet", "explain", "odds", "why", "picture")
    if picture and (picture.suffix.lower() != ".svg" or len(files) > 1):
        raise click.UsageError("--picture takes a name that ends in .svg, and one position")
    codes: list[int] = []
    for source in files or ("-",):
        try:
            found = inputs.positions(source, form, closed)
            if picture and len(found) > 1:
                raise inputs.placed(source, InputError(f"--picture draws one position, not {len(found)}"))
            for position, reading in found:
                if mines is not None:
                    position = Position(position.rows, mines)
                analysis = _analysis(source, position, trust_flags, odds, why, time_limit)
                name = terminal.visible(inputs.name_of(source)) if len(files) > 1 else None
                if as_json:
                    as_read = {"position": position.rows}  # with its flags, even if they were trusted
                    answer = {"verdict": analysis.verdict} if quiet else analysis.to_json() | as_read
                    terminal.show_json({"file": source} | answer)
                elif quiet:
                    _show_quietly(analysis, name, reading.pictured)
                else:
                    _show(analysis, name, bool(codes), odds, explain, why is not None)
                if picture:
                    _save_picture(picture, analysis, odds)
                codes.append(EXITS.get(analysis.verdict, exits.DONE))
        except InputError as error:
            codes.append(inputs.refused(source, error, as_json))
        sys.stdout.flush()
    sys.exit(max(codes))


def _analysis(
    source: str, position: Position, trust_flags: bool, odds: bool, why: str | None, time_limit: float
) -> Analysis:
    # Reading, wording and drawing a huge board take time too, which comes out of the limit.
    time_limit -= min(time_limit / 2, position.grid.size * SECONDS_A_CELL)
    try:
        return analyze(
            position.trusting_flags() if trust_flags else position, odds=odds, why=why, time_limit=time_limit
        )
    except InputError as error:
        raise inputs.placed(source, InputError(f"--why: {error}")) from None


def _show_quietly(analysis: Analysis, name: str | None, pictured: bool) -> None:
    position = analysis.position
    if pictured:  # a verdict on a picture is worth nothing until the reading has been seen
        terminal.show(draw.board(position.heading, position.grid, glyphs.plain(position)))
    headline = report.HEADLINES[analysis.verdict]
    if analysis.verdict == "guess" and position.total_mines is None:
        headline = f"{headline} {report.advice(analysis)[0]}"
    terminal.show(f"{name}: {headline}" if name else headline)


def _show(analysis: Analysis, name: str | None, follows: bool, odds: bool, explain: bool, why: bool) -> None:
    position = analysis.position
    if follows:
        terminal.show()
    if name:
        terminal.show(f"{name}:")
    terminal.show(draw.board(position.heading, position.grid, glyphs.analysed(analysis, odds)) + "\n")
    for line in _captions(analysis, odds):
        terminal.say(line)
    if explain and analysis.steps:
        terminal.show()
        report.show_steps(analysis.steps)
    if why and not analysis.conflict:
        terminal.show()
        if analysis.why:
            report.show_why(analysis, analysis.why)
        else:
            terminal.show("Time ran out before --why could be answered.")


def _captions(analysis: Analysis, odds: bool) -> list[str]:
    counted = [report.odds_note(analysis)] if odds and not analysis.conflict else []
    return [report.verdict(analysis), *report.advice(analysis), *counted]


def _save_picture(path: Path, analysis: Analysis, odds: bool) -> None:
    from sapper.cli import svg

    position = analysis.position
    drawn = svg.picture(position.grid, glyphs.analysed(analysis, odds), position.heading, _captions(analysis, odds))
    try:
        path.write_text(drawn, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
