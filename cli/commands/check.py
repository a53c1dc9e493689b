from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from time import monotonic
from typing import Any, NamedTuple

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input import asking, sources
from sapper.cli.input.facts import Facts, with_facts
from sapper.cli.render import answer as printing
from sapper.cli.render import answer_picture, nudge, summary
from sapper.engine.errors import InputError, attempt, or_raise
from sapper.engine.formats import Options, Reading
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.level import PRESETS
from sapper.engine.observation import Observation, UnsureCells
from sapper.engine.position import SIDES
from sapper.solver.analysis.answer import Answer, answers
from sapper.solver.analysis.partial_board import fits_as_part
from sapper.solver.core import clock

EXITS = {"guess": exits.GUESS, "impossible": exits.IMPOSSIBLE, "undecided": exits.UNDECIDED}
SECONDS_A_CELL = 6e-6
"""Reading, wording and drawing a huge board take about this long, which comes out of the time limit."""
SECONDS_FOR_A_NOTE = 1.0


class Request(NamedTuple):
    """These options say what the answer is to hold, and how it is shown."""

    explain: bool
    odds: bool
    guesses: int | None
    why: str | None
    move: str | None
    quiet: bool
    hint: bool
    picture: str | None
    watch: str | None
    time_limit: float
    as_json: bool


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@options.paste
@click.option(
    "--watch",
    is_flag=False,
    flag_value=sources.CLIPBOARD,
    metavar="[FOLDER]",
    help="Keep running, and answer each new picture or board on the clipboard, or each new file in FOLDER.",
)
@with_facts
@options.explain
@click.option("--odds", is_flag=True, help="Draw each closed cell's chance of a mine.")
@click.option(
    "--guesses", type=click.IntRange(min=1), metavar="N", help="On a guess, list the N best cells with their chances."
)
@click.option("--why", metavar="CELL", help="Prove this cell, or show that it can go either way.")
@click.option(
    "--move", metavar="CELL", help="Judge opening this cell: safe, a guess that is needed or not, or a blunder."
)
@click.option("--quiet", is_flag=True, help="Say only whether a guess is needed, and spoil no cell.")
@click.option("--hint", is_flag=True, help="Say where to look and name the pattern, but spoil no cell.")
@click.option("--picture", type=click.Path(dir_okay=False), help="Also draw the answer to this .png or .svg.")
@click.option("--tui", is_flag=True, help="Open the position in the explorer; with no FILE, a blank board.")
@options.reading
@options.time_limit
@options.as_json
def check(files: tuple[str, ...], paste: bool, tui: bool, facts: Facts, reading: Options, **wanted: Any) -> None:
    """Say whether a position needs a guess, and mark the forced cells.

    FILE is a screenshot, or text with one line a row: 0-8 open, ? closed, F flagged, * a known mine, under
    an optional line such as 30x16/99. Most other tools' files work too. With no FILE, or -, paste the board.

    Exit code: 0 no guess needed, 1 no safe cell, 2 unreadable, 3 impossible, 4 out of time. For the
    exit code and --json, a typed grid counts as the whole board.

    \b
    Examples:
      sapper check examples/one-two-one.txt
      sapper check screenshot.png --picture answer.png
      sapper check --watch --hint
      sapper check position.txt --mines 99 --why D4
      sapper check position.txt --guesses 5
      sapper check position.txt --move D4 --json
      sapper check --paste --set D4=2
      sapper check corner.txt --walls top,left
      sapper check screenshot.png --tui
    """
    options.exclusive("quiet", "explain", "odds", "guesses", "why", "picture")
    options.exclusive("hint", "quiet", "explain", "odds", "guesses", "why", "move")
    options.exclusive("paste", "files")
    options.exclusive("watch", "files", "paste", "tui", "corrections", "why", "move")
    options.exclusive("tui", "hint", "quiet", "explain", "guesses", "why", "move", "picture", "as_json")
    request = Request(**wanted)
    files = (sources.CLIPBOARD,) if paste else files
    if request.picture is not None:
        _check_picture_name(request.picture, files)
    if tui:
        _explore(files, facts, reading, request)
        return
    checker = _Checker(facts, reading, request, has_several=len(files) > 1 or request.watch is not None)
    if request.watch is not None:
        _watch(request.watch, checker)
    for source in files or ("-",):
        checker.check(source)
    sys.exit(max(checker.codes))


class _Checker:
    """This answers one input after another, and keeps their exit codes."""

    def __init__(self, facts: Facts, reading: Options, request: Request, has_several: bool) -> None:
        self.facts, self.reading, self.request, self.has_several = facts, reading, request, has_several
        self.codes: set[int] = set()

    def check(self, source: str, data: bytes | None = None) -> None:
        """Answer each board of the source. A program's lines of JSON are answered one by one."""
        request = self.request
        is_sent = not terminal.is_terminal(sys.stdin) if source == "-" else os.path.isfile(source)
        only_one = "--picture draws" if request.picture else "--set corrects" if self.facts.corrections else None
        by_line = request.as_json and is_sent and not only_one
        found = sources.each_board(source, self.reading._replace(want="position"), self.facts, data, by_line)
        if only_one and len(boards := list(found)) > 1:
            found = iter([InputError(f"{only_one} one position, not {len(boards)}")])
        elif only_one:
            found = iter(boards)
        for each in found:
            error = each if isinstance(each, InputError) else attempt(self._check_board, source, each)
            if error:
                if isinstance(each, Reading) and each.request:
                    error.details = each.request.copied
                self.codes.add(sources.report_refusal(source, sources.with_source(source, error), request.as_json))
            if isinstance(error, UnsureCells) and request.picture:
                answer_picture.save(answer_picture.of_unsure_cells(error.observation), request.picture)
            sys.stdout.flush()

    def _check_board(self, source: str, reading: Reading) -> None:
        """Apply the options, analyse, ask if that would help, and show the answer."""
        sent, move, place = reading.request, self.request.move, "--move"
        if sent and sent.move is not None:
            move, place = sent.move, sent.place
        observation = self.facts.applied(sources.as_position(source, reading), own_names=self.request.as_json)
        answer = self._after_questions(self._analysed(observation), self.request.odds or move is not None)
        judged = {} if move is None else {"move": or_raise(attempt(self._judged, answer, move, place=place))}
        self._show(source, answer, (sent.copied if sent else {}) | judged)

    def _judged(self, answer: Answer, move: AnyCell) -> dict[str, Any] | list[str]:
        """Return the judgement of the move as JSON, or in words."""
        from sapper.cli.render import move_text

        judged = move_text.judged(answer, move, self.request.time_limit)
        if self.request.as_json:
            return move_text.to_json(answer, judged)
        return move_text.paragraphs(answer, judged, self.request.quiet or self.request.hint)

    def _analysed(self, observation: Observation) -> Answer:
        request = self.request
        seconds = request.time_limit - min(request.time_limit / 2, observation.grid.size * SECONDS_A_CELL)
        self._deadline = monotonic() + seconds
        try:
            with clock.limit(seconds):
                *_, answer = answers(observation, request.odds, self._why(observation), request.guesses or 0)
        except InputError as error:
            raise InputError(f"--why: {error}") from None
        return answer

    def _why(self, observation: Observation) -> Cell | None:
        return None if self.request.why is None else observation.grid.cell(self.request.why)

    def _after_questions(self, answer: Answer, needs_everything: bool) -> Answer:
        """Ask only about what the answer depends on. Each reply may make the next question needless."""
        request = self.request
        for question in (asking.about_cells, asking.about_sides, asking.about_total):
            is_about_unsure_cell = self._why(answer.observation) in answer.observation.unsure
            if answer.has_certain_move and not needs_everything and not is_about_unsure_cell:
                break
            narrowed = question(answer, request.as_json or request.watch is not None)
            if narrowed != answer.observation:
                answer = self._analysed(narrowed)
        return answer

    def _show(self, source: str, answer: Answer, more: dict[str, Any]) -> None:
        request = self.request
        suits_picture = not (request.as_json or request.quiet) and answer.observation.is_picture
        is_shown = suits_picture and answer_picture.can_show()
        if request.as_json:
            terminal.show_json({"file": source} | self._json(answer) | more)
        else:
            self._print(source, answer, suits_picture and not (is_shown or request.picture or self.codes))
            for paragraph in more.get("move", ()):
                terminal.show(terminal.wrapped(paragraph))
        if is_shown:
            answer_picture.show(self._drawing(answer))
        for note in self._notes(answer):
            terminal.note(f"{sources.name_of(source)}: {note}.")
        if request.picture:
            answer_picture.save(self._drawing(answer), request.picture)
        self.codes.add(EXITS.get(answer.reported.verdict, exits.DONE))

    def _json(self, answer: Answer) -> dict[str, Any]:
        if self.request.hint:
            return answer.verdict_json() | nudge.to_json(answer)
        return answer.verdict_json() if self.request.quiet else answer.to_json()

    def _print(self, source: str, answer: Answer, offers_picture: bool) -> None:
        request = self.request
        name = terminal.visible(sources.name_of(source)) if self.has_several else None
        if self.codes and not request.quiet:
            terminal.show()
        if request.quiet or request.hint:
            printing.show_quietly(answer, name, request.hint)
            return
        if name:
            terminal.show(f"{name}:")
        printing.show(answer, request.odds, request.explain, self._why(answer.observation), offers_picture)

    def _drawing(self, answer: Answer) -> answer_picture.Drawing:
        if self.request.hint:
            return answer_picture.of_hint(answer, [printing.quiet_text(answer, hint=True)])
        return answer_picture.of_answer(answer, self.request.odds, summary.caption(answer, self.request.odds))

    def _notes(self, answer: Answer) -> list[str]:
        analysis, notes = answer.reported, []
        if self.request.as_json and analysis.possible is None:
            notes.append("time ran out before any layout was found to fit, so the position may be impossible")
        has_total = any(each.position.total_mines is not None for each in (analysis, *answer.conditional.values()))
        if self.request.guesses and not has_total and analysis.verdict in ("guess", "unstarted"):
            notes.append("--guesses needs the whole board and its mine total")
        if analysis.verdict == "impossible" and analysis.position.cropped != SIDES:
            fits = fits_as_part(analysis.position, min(self._deadline - monotonic(), SECONDS_FOR_A_NOTE))
            if fits is not False:
                would = "would" if fits else "might"
                notes.append(
                    f"the numbers {would} fit as part of a larger board. If that is what this is, use --cropped"
                )
        return notes


def _check_picture_name(name: str, files: tuple[str, ...]) -> None:
    from sapper.cli.files import check_not_input, check_writable

    if not name.lower().endswith((".png", ".svg")) or len(files) > 1:
        raise click.UsageError("--picture takes a name that ends in .png or .svg, and one position")
    check_writable(name)
    check_not_input(name, files[0] if files else "-")


def _watch(place: str, checker: _Checker) -> None:
    """Answer each new position on the clipboard or in a folder, until Ctrl-C."""
    from sapper.cli.input import watch
    from sapper.cli.render import png

    def say_ready() -> None:
        terminal.note(f"Watching {sources.name_of(place)} for screenshots and boards. Ctrl-C stops.")

    inputs: Iterator[tuple[str, bytes]]
    if place == sources.CLIPBOARD:
        inputs = ((place, data) for data in watch.on_clipboard(checker.reading, say_ready))
    else:
        inputs = watch.in_folder(place, checker.request.picture, say_ready)
    with sources.naming_source(place):
        for source, data in inputs:
            if not png.is_own(data):
                checker.check(source, data)


def _explore(files: tuple[str, ...], facts: Facts, reading: Options, request: Request) -> None:
    from sapper.cli.tui import launch
    from sapper.cli.tui.edits import Edits, blank

    if len(files) > 1:
        raise click.UsageError("--tui opens one position at a time")
    if not terminal.is_terminal(sys.stdout):  # standard input may yet be a pipe with the position
        terminal.must_be_interactive()
    source = files[0] if files else "-"
    is_blank = not files and terminal.is_terminal(sys.stdin)
    if is_blank:
        options.exclusive("tui", "form", "closed", "reading")
        found = [Reading(blank(reading.size or PRESETS["beginner"].grid))]
    else:
        found = sources.all_boards(source, reading._replace(want="position"), facts)
    with sources.naming_source(source):
        if len(found) > 1:
            raise InputError(f"--tui opens one position, not {len(found)}")
        edits = Edits(facts.applied(sources.as_position(source, found[0]), own_names=False), list(found[0].notes))
    terminal.take_back_the_keyboard()
    terminal.must_be_interactive()
    launch.explore(edits, request.time_limit, is_blank and not reading.size and facts == Facts(), request.odds)
