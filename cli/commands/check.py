from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from time import monotonic
from typing import Any, NamedTuple

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input import asking, json_lines, sources
from sapper.cli.input.facts import Facts, with_facts
from sapper.cli.input.json_lines import JsonLine
from sapper.cli.render import answer as printing
from sapper.cli.render import answer_picture, nudge, summary
from sapper.engine.errors import InputError
from sapper.engine.formats import Options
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
        _explore(files, facts, reading, request.time_limit)
        return
    checker = _Checker(facts, reading, request, has_several=len(files) > 1 or request.watch is not None)
    if request.watch is not None:
        _watch(request.watch, checker)
    for source in files or ("-",):
        checker.check_source(source)
    sys.exit(max(checker.codes))


class _Checker:
    """This answers one input after another, and keeps their exit codes."""

    def __init__(self, facts: Facts, reading: Options, request: Request, has_several: bool) -> None:
        self.facts, self.reading, self.request, self.has_several = facts, reading, request, has_several
        self.codes: set[int] = set()
        self._said: set[str] = set()
        """Lines of JSON get each note once, or a program that never reads the notes would be blocked by them."""

    def check_source(self, source: str) -> None:
        """Answer all that the source holds. A program's lines of JSON are answered one by one."""
        takes_one_position = self.request.picture or self.facts.corrections
        is_sent = not terminal.is_terminal(sys.stdin) if source == "-" else os.path.isfile(source)
        if not self.request.as_json or takes_one_position or not is_sent:
            self.check(source)
            return
        try:
            with sources.naming_source(source):
                found = json_lines.lines_or_content(source)
        except InputError as error:
            self.codes.add(sources.report_refusal(source, error, as_json=True))
            return
        if isinstance(found, bytes):
            self.check(source, found)
        else:
            self._said.clear()
            for line in found:
                self.check(source, line)

    def check(self, source: str, data: bytes | JsonLine | None = None) -> None:
        """Read the input, apply the options, analyse, ask if that would help, and show the answer."""
        line = data if isinstance(data, JsonLine) else None
        move = self.request.move if line is None or line.move is None else line.move
        copied = line.id if line else {}
        try:
            observations = self._observations(source, data)
            if self.request.picture and len(observations) > 1:
                raise sources.with_source(source, InputError(f"--picture draws one position, not {len(observations)}"))
            for observation in observations:
                with sources.naming_source(source):
                    observation = self.facts.applied(observation, own_names=self.request.as_json)
                    answer = self._analysed(observation)
                    answer = self._after_questions(answer, needs_everything=self.request.odds or move is not None)
                    judged = (
                        {} if move is None else {"move": self._judged(answer, move, line.place if line else "--move")}
                    )
                self._show(source, answer, copied | judged)
        except InputError as error:
            self.codes.add(sources.report_refusal(source, error, self.request.as_json, **copied))
            if isinstance(error, UnsureCells) and self.request.picture:
                answer_picture.save(answer_picture.of_unsure_cells(error.observation), self.request.picture)
        sys.stdout.flush()

    def _observations(self, source: str, data: bytes | JsonLine | None) -> list[Observation]:
        if isinstance(data, JsonLine):
            return sources.observations(source, self.reading, self.facts, self._said.add, data.read, self._said)
        return sources.observations(source, self.reading, self.facts, data=data)

    def _judged(self, answer: Answer, move: AnyCell, place: str) -> dict[str, Any] | list[str]:
        """Return the judgement of the move as JSON, or in words."""
        from sapper.cli.render import move_text
        from sapper.solver.teaching.referee import judge

        try:
            if self.request.as_json:
                return judge(answer.reported.position, move, self.request.time_limit).to_json()
            return move_text.paragraphs(answer, move, self.request.time_limit)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None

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


def _explore(files: tuple[str, ...], facts: Facts, reading: Options, time_limit: float) -> None:
    from sapper.cli.tui import launch
    from sapper.cli.tui.edits import Edits, blank

    if len(files) > 1:
        raise click.UsageError("--tui opens one position at a time")
    if not terminal.is_terminal(sys.stdout):  # standard input may yet be a pipe with the position
        terminal.must_be_interactive()
    source, notes = files[0] if files else "-", list[str]()
    is_blank = not files and terminal.is_terminal(sys.stdin)
    if is_blank:
        observations = [blank(reading.size or PRESETS["beginner"].grid)]
    else:
        observations = sources.observations(source, reading, facts, notes.append)
    with sources.naming_source(source):
        if len(observations) > 1:
            raise InputError(f"--tui opens one position, not {len(observations)}")
        edits = Edits(facts.applied(observations[0], own_names=False), notes)
    terminal.take_back_the_keyboard()
    terminal.must_be_interactive()
    launch.explore(edits, time_limit, asks_size=is_blank and not reading.size and facts == Facts())
