from __future__ import annotations

from functools import partial
from itertools import chain, islice

import click

from sapper.cli import options, terminal
from sapper.engine.deal import as_seed, fresh_seed
from sapper.solver.course.drills import PATTERNS


@click.command()
@click.argument("pattern", required=False, metavar="[PATTERN]", type=click.Choice([*PATTERNS, "mistakes"]))
@options.seed
@click.option("--count", type=click.IntRange(1, 10**9), metavar="N", help="Stop after this many drills.")
@click.option("--tui", is_flag=True, help="Full screen: answer with a click.")
@options.time_limit
@options.as_json
def train(
    pattern: str | None, seed: str | None, count: int | None, tui: bool, time_limit: float, as_json: bool
) -> None:
    """Learn the patterns: see a rule, then name safe cells.

    With no PATTERN, this is a course from the basic rules to counting mines. It goes on where you left off, and brings
    back what you missed. With --seed or --json it is a mix of patterns instead.

    PATTERN is basic, 1-1, 1-2, 1-2-1, 1-2-2-1, chain or minecount. With mistakes, the positions are those where you
    went wrong in your finished games, newest first. One that you get right comes back after a day, then after a week.

    \b
    Examples:
      sapper train
      sapper train 1-2-1 --count 10
      sapper train mistakes --tui
    """
    from sapper.cli.store.drill_log import DrillLog
    from sapper.cli.typed import train as typed
    from sapper.solver import course

    options.exclusive("tui", "as_json")
    if pattern == "mistakes" and seed is not None:
        raise click.UsageError("--seed cannot be used with mistakes, which come from your own games")
    if pattern != "mistakes" and "time_limit" in options.given():
        raise click.UsageError("--time-limit goes with mistakes: other drills need none")
    if tui:
        terminal.must_be_interactive()
    warn = partial(_note_on_leaving, click.get_current_context()) if tui else terminal.note
    log = DrillLog(warn)
    if pattern == "mistakes":
        drills = log.due_mistakes(time_limit)
        first = next(drills, None)
        if first is None:
            terminal.note("Your finished games have no mistake to go over just now. Try: sapper train")
            return
        drills, title = chain([first], drills), "your mistakes"
    elif pattern is None and seed is None and not as_json:
        drills, title = course.course(fresh_seed(), log.resume()), "the course"
    else:
        picked = fresh_seed() if seed is None else as_seed(seed)
        drills, title = course.seeded_drills(picked, pattern), f"{pattern or 'mixed'}  seed {picked}"
        if as_json and seed is None:
            terminal.note(f"Seed {picked}.")
    if as_json:
        typed.run_as_json(islice(drills, count), log)
    elif tui:
        from sapper.cli.tui import launch

        launch.train(islice(drills, count), title, log)
    else:
        typed.run(islice(drills, count), title, log)


def _note_on_leaving(ctx: click.Context, text: str) -> None:
    # A note would be lost under the full screen, so it waits until the command ends.
    ctx.call_on_close(partial(terminal.note, text))
