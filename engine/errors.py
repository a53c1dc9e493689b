"""The errors that a caller can cause. Each message names the cause and, where there is one, the place."""


class SapperError(ValueError):
    """The base of every error that sapper raises on purpose."""


class InputError(SapperError):
    """A cell name, a level or a file cannot be read."""


class MoveError(SapperError):
    """The game takes no such move."""


def at_line(number: int, cause: str) -> InputError:
    return InputError(f"line {number}: {cause}")


def quoted(text: str) -> str:
    """A user's text, cut short and escaped, for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
