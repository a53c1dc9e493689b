"""The limits on time and on input. Input that is larger is refused before work is spent on it."""

from sapper.engine.errors import InputError

DEFAULT_TIME_LIMIT = 10.0
"""The seconds for each position that is met, or board that is made."""
MAX_SIDE = 500
MAX_FILE_BYTES = 64 * 2**20
MAX_PACKED_FILES = 100_000
"""The files in one zip file, or the games in one EVFS set."""
MAX_TEXT_LENGTH = 4_000_000
"""The characters of any text but JSON."""
MAX_LINES = 200_000
MAX_LINE_LENGTH = 100_000
MAX_BOARD_LINES = 5000
"""The lines of one board: its rows, the boxes around them, and its remarks."""
MAX_BOARDS = 10_000
MAX_FILE_CELLS = 4_000_000
"""The cells of all the boards in one file."""
MAX_JSON_DEPTH = 20
MAX_JSON_VALUES = 4_000_000
MAX_PIXELS = 36_000_000
MAX_ANIMATION_PIXELS = 400_000_000
"""The pixels of all the frames, since each must be unpacked to reach the last."""
MAX_EVENTS = 1_000_000
"""The events of one replay, the pointer's travel included. An expert game has about 10,000."""


def too_many_boards() -> InputError:
    return InputError(f"too many boards: the limit is {MAX_FILE_CELLS:,} cells, or {MAX_BOARDS:,} boards")
