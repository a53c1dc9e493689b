"""The group of commands. A command's module is imported only when it is wanted."""

from __future__ import annotations

from importlib import import_module
from typing import Any

import click

from sapper import __version__
from sapper.cli import exits, terminal
from sapper.engine.errors import quoted

COMMANDS = ("play", "solve", "check", "generate", "review", "train", "history", "stats", "convert", "bench")


def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"sapper.cli.commands.{name}"), name)
    return command


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return _command(name) if name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args and not ctx.resilient_parsing and terminal.is_interactive():
            from sapper.cli.tui.home import run

            run()
            ctx.exit()
        try:
            return super().parse_args(ctx, list(args))  # a copy, since Click uses the list up
        except click.NoSuchOption as error:
            from sapper.cli.suggest import for_misplaced_options

            if meant := for_misplaced_options(args, {name: _command(name) for name in COMMANDS}):
                raise click.UsageError(f"{error.option_name} goes after a command. Try: {meant}") from None
            raise

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from sapper.cli.suggest import for_unknown_command

            if meant := for_unknown_command(args, COMMANDS):
                raise click.UsageError(f"{quoted(args[0])} is not a command. Try: {meant}")
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        terminal.prepare()
        with exits.reported():  # shell completion runs here, outside the two methods below
            # Left to itself, Click on Windows expands `*`, `~` and `%NAME%` in every argument, seeds included.
            kwargs["windows_expand_args"] = False
            return super().main(*args, **kwargs)

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with exits.reported():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with exits.reported():
            return super().invoke(ctx)


def _version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from sapper.solver.counting import sweep

        build = "pure Python" if sweep.__file__.endswith(".py") else "compiled"
        terminal.show(f"sapper {__version__} ({build})")
        ctx.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, is_eager=True, expose_value=False, callback=_version, help="Show the version.")
def sapper() -> None:
    """Minesweeper, with a solver that explains itself.

    With no command, it opens the home screen.

    \b
    Examples:
      sapper play beginner --seed 42
      sapper solve expert --seed 2 --explain
      sapper check screenshot.png
    """
