"""The solver's own error, apart from the generator so that a command can catch it without importing that."""

from sapper.engine.errors import SapperError


class NoBoardError(SapperError):
    """No such board exists, or none was made in time."""
