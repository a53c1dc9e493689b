"""The generator's error is defined here, so that a command can catch it without importing the generator."""

from sapper.engine.errors import SapperError


class NoBoardError(SapperError):
    """No such board exists, or none was made in time."""
