"""Whatever the input, a reader gives a result or a clear error. benchmarks/fuzz.py runs these for longer."""

import io
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from sapper.cli.session import Session
from sapper.cli.typed import play
from sapper.engine import InputError
from sapper.engine.deal import Deal
from sapper.engine.formats import read, read_game
from sapper.engine.formats.reading import Options
from sapper.engine.formats.records import read_record, write_record
from sapper.engine.formats.registry import FORMATS
from sapper.solver import NoBoardError
from sapper.solver.reviewing import review

import painter
import recorder

EXAMPLES = Path(__file__).parent.parent / "examples"
PICTURE = painter.window(["01?F", "02??", "01*?"], 7)


def reader(*formats):
    def target(data):
        for options in (Options(), Options("layout"), Options(closed="-"), *(Options(None, name) for name in formats)):
            with suppress(InputError):
                assert read(data, options)

    return target


def screenshot(data):
    """Most damage to a file stops at the decoder, so the bytes also crop, scale and paint over a good picture."""
    picture = PICTURE.copy()
    left, top, right, bottom, pitch, *marks = data.ljust(5, b"\0")[:65]
    for x, y, width, height, red, rest in zip(*[iter(marks)] * 6):
        picture.paste((red, rest, rest), (x % 90, y % 120, x % 90 + width % 40, y % 120 + height % 40))
    picture = picture.crop((left % 40, top % 70, picture.width - right % 40, picture.height - bottom % 40))
    for attempt in (data, painter.saved(picture, 8 + pitch % 30, resample=Image.Resampling.BILINEAR)):
        with suppress(InputError):
            assert read(attempt, Options(format="screenshot"))


def record(data):
    with suppress(InputError):
        found = read_game(data)
        if found.deal.level.grid.size < 2000:
            assert review(found, time_limit=1).to_json()


def replay(name):
    """The target, and a won and a lost game in each of the format's forms."""

    def target(data):
        with suppress(InputError):
            assert read(data, Options(format=name))
        try:
            found = read_game(data)
        except InputError:
            return
        assert found.played().moves == list(found.moves)
        assert read_record(write_record(found)).layout == found.layout
        assert min(found.clicks) >= 0

    scripts = (recorder.WIN, "open D4, flag A1, middle B2")
    tapes = [recorder.tape(recorder.LAYOUT.grid, script) for script in scripts]
    writers = [write for form, write in recorder.WRITERS.items() if form.startswith(name)]
    return target, [write(recorder.LAYOUT, tape) for write in writers for tape in tapes]


def prompt(data):
    session = Session(1)
    session.autosave.save = lambda ending=None: None
    session.start(Deal.seeded("beginner", "42"))
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), suppress(NoBoardError):
        for line in data.decode(errors="replace").split("\n")[:30]:
            if session.game.grid.size < 2000 and (reply := play.answer(session, line)):
                play.Printer(session).show(reply)


TARGETS = {
    "text": (
        reader("minesweepr"),
        [
            b"4x3/2\nF100\n?200\n?100",
            b"mines: 2\n,1,2,3\n1,x,2,0\n2,x,2,0",
            b"```\n> | |A|B|\n> |--|\n> |1|?|1|\n> |2|?|1|",
            b"2x2/1 B2\n*.\n..",
            b"9,1\n11,2",
            b"2 3 1\n   0 1 2\n  -------\n0 | x 1   |\n1 | x 1   |",
            b"||:one:||||:bomb:||\n:one::one:",
        ],
    ),
    "drawing": (reader(), [b"3x2/2  seed 1\n   A B C\n1  ! o 50\n2  1 2 @\n"]),
    "json": (
        reader("json"),
        [
            b'{"position": ["?1", "F1"], "total_mines": 1}',
            b'{"layout": ["*."], "first": "B1", "width": 2}',
            b"[[10,1],[null,1.0]]",
        ],
    ),
    "metasweeper": (reader(), [b"rows: 1\ncolumns: 2\nmines: 1\n[real]\n*1\n[view]\nU1"]),
    "mbf": (reader("mbf", "mbf-hex"), [bytes([4, 3, 0, 2, 0, 0, 0, 2]), b"04 03 00 02 00 00 00 02"]),
    "link": (reader("link"), [b"https://example.com/#/?b=43&m=g20"]),
    "share-link": (reader("share-link"), [b"?analysis=aeadaaac2dSlcSlc"]),
    "puzz-link": (reader("puzz-link"), [b"https://example.com/p?mines/4/3/g100g200g100"]),
    "lists": (reader(), [b"b = [[1, 'F'],\n [1, None]]", b"vec![vec![10, 1], vec![11, 1]]", b"['?1' '?1']"]),
    "tatham": (reader("tatham"), [b"4x3n2:3,0,ma84", b"SAVEFILE\nPARAMS:3:4x3\nDESC:8:3,0,u808"]),
    "screenshot": (screenshot, [painter.saved(PICTURE), painter.saved(PICTURE, 16, 80), bytes(range(65))]),
    "record": (record, [(EXAMPLES / "lost-game.txt").read_bytes()]),
    "prompt": (prompt, [b"c3\nf e2 4f\nhint\nodds\nmode\nd 1\nmode\nf1\nnew 5x5/3\n3 3\nhelp\n"]),
} | {name: replay(name) for name, each in FORMATS.items() if each.is_replay}


@pytest.mark.parametrize("name", [name for name in TARGETS if name not in ("screenshot", "record", "prompt")])
def test_the_fuzzing_starts_from_boards_that_are_read(name):
    assert all(read(seed) for seed in TARGETS[name][1])


@pytest.mark.parametrize("name", TARGETS)
@given(data=st.data())
def test_no_traceback(name, data):
    target, seeds = TARGETS[name]
    content = data.draw(st.sampled_from(seeds))
    pieces = st.binary(max_size=3) | st.text('0189?*.x-|,:/ \n"[{²٣é', max_size=4).map(str.encode)
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(content)))
        content = content[:start] + data.draw(pieces) + content[start + data.draw(st.integers(0, 3)) :]
    target(content)
