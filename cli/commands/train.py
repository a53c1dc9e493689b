from __future__ import annotations

from itertools import chain, islice

import click

from sapper.cli import options, terminal
from sapper.engine.seeds import as_seed, fresh_seed
from sapper.solver.play.drills import PATTERNS


@click.command()
@click.argument("pattern", required=False, metavar="[PATTERN]", type=click.Choice([*PATTERNS, "mistakes"]))
@options.seed
@click.option("--count", type=click.IntRange(1, 10**9), metavar="N", help="Stop after this many drills.")
@options.time_limit
@options.as_json
def train(pattern: str | None, seed: str | None, count: int | None, time_limit: float, as_json: bool) -> None:
    """Drill the patterns: name a safe cell, and see why.

    PATTERN is 1-1, 1-2, 1-2-1, 1-2-2-1, chain or minecount; by default they are mixed. With mistakes, the
    positions are those where you went wrong in your finished games, newest first.

    \b
    Examples:
      sapper train
      sapper train 1-2-1 --count 10
      sapper train mistakes
    """
    from sapper.cli.game import training
    from sapper.cli.store.database import Store
    from sapper.solver.play import drill_search

    if pattern == "mistakes":
        drills = drill_search.mistakes(Store(terminal.note).finished(), time_limit)
        first = next(drills, None)
        if first is None:
            terminal.note("Your finished games have no mistake to go over. Try: sapper train")
            return
        drills, title = chain([first], drills), "your mistakes"
    else:
        picked = fresh_seed() if seed is None else as_seed(seed)
        drills, title = drill_search.seeded_drills(picked, pattern), f"{pattern or 'mixed'}  seed {picked}"
        if as_json and seed is None:
            terminal.note(f"Seed {picked}.")
    if as_json:
        training.run_as_json(islice(drills, count))
    else:
        training.run(islice(drills, count), title)
