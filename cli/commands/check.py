from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from sapper.cli import exits, options, pictures, terminal
from sapper.cli.input import asking, inputs
from sapper.cli.input.facts import Facts, with_facts
from sapper.cli.input.inputs import CLIPBOARD, Input
from sapper.cli.views import conditions, details, text
from sapper.cli.views.answer import hint_json, picture_scene, quiet_scene, report
from sapper.cli.views.scene import Scene
from sapper.engine.errors import InputError, attempt, or_raise
from sapper.engine.formats.observation import NO_CONDITION, Condition, Observation, UnsureCells
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.grid import Cell
from sapper.engine.level import PRESETS
from sapper.engine.position import SIDES
from sapper.solver.analysis.answer import Answer, answer_for, answers
from sapper.solver.analysis.mine_odds import USUAL_DENSITY
from sapper.solver.analysis.verdict import Wanted, fits_as_part
from sapper.solver.core import clock

if TYPE_CHECKING:
    from sapper.solver.analysis.judgement import Judgement

EXITS = {"guess": exits.GUESS, "impossible": exits.IMPOSSIBLE, "undecided": exits.UNDECIDED}
SECONDS_A_CELL = 6e-6
"""Reading, wording and drawing a huge board take about this long, which comes out of the time limit."""
SECONDS_FOR_A_NOTE = 1.0


class Request(NamedTuple):
    """What the answer is to hold, and how it is shown."""

    explain: bool
    odds: bool
    density: Fraction | None
    guesses: int | None
    why: str | None
    move: str | None
    quiet: bool
    hint: bool
    picture: str | None
    watch: str | None
    time_limit: float
    as_json: bool

    def wanted(self, why: Cell | None = None) -> Wanted:
        return Wanted(self.odds, why, self.guesses or 0, self.density or USUAL_DENSITY)


def _density(context: click.Context, option: click.Parameter, text: str | None) -> Fraction | None:
    if text is None:
        return None
    with suppress(ValueError):
        if 0 < (percent := float(text.removesuffix("%"))) < 100:
            return Fraction(str(percent)) / 100
    raise click.BadParameter("give a percentage above 0 and below 100, such as 19")


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@options.paste
@click.option(
    "--watch",
    is_flag=False,
    flag_value=CLIPBOARD,
    metavar="[FOLDER]",
    help="Keep running, and answer each new picture or board on the clipboard, or each new file in FOLDER.",
)
@with_facts
@click.option("--explain", is_flag=True, help="Give every step.")
@click.option("--odds", is_flag=True, help="Draw each closed cell's chance of a mine.")
@click.option(
    "--density",
    metavar="PERCENT",
    callback=_density,
    help="With no total, estimate the odds as if this share of the cells were mines. The default is 19.",
)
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
    options.exclusive("quiet", "explain", "odds", "density", "guesses", "why", "picture")
    options.exclusive("hint", "quiet", "explain", "odds", "density", "guesses", "why", "move")
    options.exclusive("paste", "files")
    options.exclusive("watch", "files", "paste", "tui", "corrections", "why", "move")
    options.exclusive("tui", "hint", "quiet", "explain", "guesses", "why", "move", "picture", "as_json")
    request = Request(**wanted)
    files = (CLIPBOARD,) if paste else files
    if request.picture is not None:
        _check_picture_name(request.picture, files)
    if tui:
        _explore(files, facts, reading, request)
        return
    checker = _Checker(facts, reading, request, has_several=len(files) > 1 or request.watch is not None)
    if request.watch is not None:
        _watch(Input(request.watch), checker)
    for name in files or ("-",):
        checker.check(Input(name))
    sys.exit(max(checker.codes))


class _Checker:
    """Answers for one input after another, with their exit codes."""

    def __init__(self, facts: Facts, reading: Options, request: Request, has_several: bool) -> None:
        self.facts, self.reading, self.request, self.has_several = facts, reading, request, has_several
        self.codes: set[int] = set()

    def check(self, source: Input) -> None:
        """Answer each board of the input. A program's lines of JSON are answered one by one."""
        request = self.request
        is_sent = not terminal.is_terminal(sys.stdin) if source.name == "-" else os.path.isfile(source.name)
        only_one = "--picture draws" if request.picture else "--set corrects" if self.facts.corrections else None
        by_line = request.as_json and is_sent and not only_one
        found = inputs.each_board(source, self.reading._replace(want="position"), self.facts, by_line)
        if only_one:
            boards = list(found)
            found = iter([InputError(f"{only_one} one position, not {len(boards)}")] if len(boards) > 1 else boards)
        for each in found:
            if error := each if isinstance(each, InputError) else attempt(self._check_board, source, each):
                if isinstance(each, Reading) and each.sent:
                    error.details = each.sent.copied
                self.codes.add(source.refuse(error, request.as_json))
            if isinstance(error, UnsureCells) and request.picture:
                caption = "The marked cells could not be read, and the answer depends on them."
                pictures.save(
                    Scene.as_read(error.observation).saying(caption), error.observation.screenshot, request.picture
                )
            sys.stdout.flush()

    def _check_board(self, source: Input, reading: Reading) -> None:
        """Apply the options, analyse, ask if that would help, and show the answer."""
        request, sent = self.request, reading.sent
        move, place = (sent.move, sent.place) if sent and sent.move is not None else (request.move, "--move")
        observation = self.facts.applied(inputs.observation_in(source, reading), own_names=request.as_json)
        answer = self._after_questions(self._analysed(observation), judges=move is not None)
        judged = {} if move is None else or_raise(attempt(answer.judged, move, request.time_limit, place=place))
        if request.as_json:
            terminal.show_json(
                {"file": source.name} | self._json(answer) | (sent.copied if sent else {}) | _move_json(answer, judged)
            )
        else:
            self._print(source, answer, judged)
        for note in self._notes(answer):
            source.note(note)
        if request.picture:
            pictures.save(self._picture(answer), answer.observation.screenshot, request.picture)
        self.codes.add(EXITS.get(answer.reported.verdict, exits.DONE))

    def _analysed(self, observation: Observation) -> Answer:
        request = self.request
        seconds = request.time_limit - min(request.time_limit / 2, observation.grid.size * SECONDS_A_CELL)
        self._deadline = monotonic() + seconds
        try:
            with clock.limit(seconds), clock.without_garbage_collection():
                if request.quiet or request.hint:
                    return answer_for(observation, Wanted(explains_mines=False))
                *_, answer = answers(observation, request.wanted(self._why(observation)))
        except InputError as error:
            raise InputError(f"--why: {error}") from None
        return answer

    def _why(self, observation: Observation) -> Cell | None:
        return None if self.request.why is None else observation.grid.cell(self.request.why)

    def _after_questions(self, answer: Answer, judges: bool) -> Answer:
        """Ask only about what the answer depends on. The first reply may make the second question needless."""
        request = self.request
        is_unattended = request.as_json or request.watch is not None
        if answer.observation.unsure and (judges or self._depends_on_unsure_cells(answer)):
            answer = self._again(answer, asking.with_sure_cells(answer.observation, is_unattended))
        if judges or request.odds or not answer.has_certain_move:
            answer = self._again(answer, asking.about_total(answer, is_unattended))
        return answer

    def _again(self, answer: Answer, narrowed: Observation) -> Answer:
        return answer if narrowed == answer.observation else self._analysed(narrowed)

    def _depends_on_unsure_cells(self, answer: Answer) -> bool:
        request = self.request
        if self._why(answer.observation) in answer.observation.unsure:
            return True
        if answer.has_certain_move:
            return request.odds and answer.reported.estimate is None
        # Only words can give a guess along with the cells that might change it.
        return request.as_json or request.quiet or request.hint or conditions.recommended(answer) is None

    def _json(self, answer: Answer) -> dict[str, Any]:
        if self.request.hint:
            return answer.verdict_json() | hint_json(answer)
        return answer.verdict_json() if self.request.quiet else answer.to_json()

    def _print(self, source: Input, answer: Answer, judged: dict[Condition, Judgement]) -> None:
        request, observation = self.request, answer.observation
        name = [f"{terminal.visible(source.title)}:"] if self.has_several else []
        shows_picture = observation.screenshot is not None and not request.quiet and pictures.can_show()
        if self.codes and not request.quiet:
            terminal.show()
        if request.quiet or request.hint:
            scene = quiet_scene(answer, request.hint)
            if observation.is_picture or request.hint:  # the user must be able to see what the verdict is about
                terminal.show(text.board(scene))
            terminal.say(" ".join([*name, *scene.paragraphs]))
        else:
            offers_picture = observation.is_picture and not (shows_picture or request.picture or self.codes)
            terminal.show(*name, *report(answer, request.odds, request.explain, self._why(observation), offers_picture))
        if judged:
            terminal.show(*map(terminal.wrapped, details.judged_move(answer, judged, request.quiet or request.hint)))
        if shows_picture and observation.screenshot:
            pictures.show(self._picture(answer), observation.screenshot)

    def _picture(self, answer: Answer) -> Scene:
        return quiet_scene(answer, hint=True) if self.request.hint else picture_scene(answer, self.request.odds)

    def _notes(self, answer: Answer) -> list[str]:
        analysis, notes = answer.reported, []
        if self.request.as_json and analysis.possible is None:
            notes.append("time ran out before any layout was found to fit, so the position may be impossible")
        if self.request.guesses and not answer.has_total and analysis.verdict in ("guess", "unstarted"):
            notes.append("--guesses needs the whole board and its mine total")
        if self.request.density and analysis.estimate is None and answer.has_total:
            notes.append("--density was not needed, since the mine total is known")
        if analysis.verdict == "impossible" and analysis.position.cropped != SIDES:
            fits = fits_as_part(analysis.position, min(self._deadline - monotonic(), SECONDS_FOR_A_NOTE))
            if fits is not False:
                would = "would" if fits else "might"
                notes.append(
                    f"the numbers {would} fit as part of a larger board. If that is what this is, use --cropped"
                )
        return notes


def _move_json(answer: Answer, judged: dict[Condition, Judgement]) -> dict[str, Any]:
    if move := judged.get(answer.observation.reported_condition):
        return {"move": move.to_json() | {"assumes_whole": move.kind != judged[NO_CONDITION].kind}}
    return {}


def _check_picture_name(name: str, files: tuple[str, ...]) -> None:
    from sapper.cli.files import check_not_input, check_writable

    if not name.lower().endswith((".png", ".svg")) or len(files) > 1:
        raise click.UsageError("--picture takes a name that ends in .png or .svg, and one position")
    check_writable(name)
    check_not_input(name, files[0] if files else "-")


def _watch(place: Input, checker: _Checker) -> None:
    """Answer each new position on the clipboard or in a folder, until Ctrl-C."""
    from sapper.cli.input import watch
    from sapper.cli.views import png

    ready = partial(terminal.note, f"Watching {place.title} for screenshots and boards. Ctrl-C stops.")
    if place.name == CLIPBOARD:
        arrivals: Iterator[tuple[str, bytes]] = (
            (CLIPBOARD, data) for data in watch.on_clipboard(checker.reading, ready)
        )
    else:
        arrivals = watch.in_folder(place.name, checker.request.picture, ready)
    with place.naming_errors():
        for name, data in arrivals:
            if not png.is_own(data):
                checker.check(Input(name, data))


def _explore(files: tuple[str, ...], facts: Facts, reading: Options, request: Request) -> None:
    from sapper.cli.tui import launch
    from sapper.cli.tui.edits import Edits, blank

    if len(files) > 1:
        raise click.UsageError("--tui opens one position at a time")
    if not terminal.is_terminal(sys.stdout):  # standard input may yet be a pipe with the position
        terminal.must_be_interactive()
    source = Input(files[0] if files else "-")
    is_blank = not files and terminal.is_terminal(sys.stdin)
    if is_blank:
        options.exclusive("tui", "form", "closed", "reading")
        found = [Reading(blank(reading.size or PRESETS["beginner"].grid))]
    else:
        found = inputs.all_boards(source, reading._replace(want="position"), facts)
    with source.naming_errors():
        if len(found) > 1:
            raise InputError(f"--tui opens one position, not {len(found)}")
        edits = Edits(facts.applied(inputs.observation_in(source, found[0]), own_names=False), list(found[0].notes))
    terminal.take_back_the_keyboard()
    terminal.must_be_interactive()
    launch.explore(edits, request.time_limit, is_blank and not reading.size and facts == Facts(), request.wanted())
