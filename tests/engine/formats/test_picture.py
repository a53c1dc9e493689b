import random
import struct
import zlib
from contextlib import suppress

import pytest
from PIL import Image, ImageDraw, ImageOps

from sapper.engine import InputError, Position, read_position

import oracle
from conftest import run
from painter import on_a_page, saved, window

CASES = {case["name"]: case["position"] for case in oracle.cases("positions")}
EVERY_KIND = ["001?F?F??", "0013?8?6?", "112?F?F5?", "?F4?7?3??", "?2?F?F???", "?????12F?"]
FLAGS = "".join(EVERY_KIND).count("F")


@pytest.mark.parametrize("quality", [None, 85])
@pytest.mark.parametrize("pitch", [12, 13.3, 16, 20, 27.5, 40, 64])
@pytest.mark.parametrize("rows", [EVERY_KIND, CASES["chain-2"], ["?" * 9] * 9], ids=["kinds", "game", "untouched"])
def test_any_zoom_on_a_page(rows, pitch, quality):
    flags = "".join(rows).count("F")
    assert read_position(saved(on_a_page(window(rows, 23)), pitch, quality)) == Position(rows, 23 + flags)


@pytest.mark.parametrize("pitch", [12, 17, 24, 33, 41])
def test_four_closed_cells_are_not_taken_for_one(pitch):
    assert read_position(saved(window(["?" * 30] * 16, 99), pitch)) == Position(["?" * 30] * 16, 99)


def test_expert():
    assert read_position(saved(window(CASES["chain-1"], 99), 24)) == Position(CASES["chain-1"], 99)


@pytest.mark.parametrize("counter", [0, 11, 45, 67, 88, 109, -3, None])
def test_the_total_is_the_counter_and_the_flags(counter):
    assert read_position(saved(window(EVERY_KIND, counter), 21)).total_mines == (
        None if counter is None else counter + FLAGS
    )


def test_a_lost_game_is_read_as_it_was_before_the_move():
    lost = ["001@*???", "0012X?*?", "0001FQ??", "0001?*??"]
    assert read_position(saved(window(lost, 3), 24)) == Position(["001?????", "0012F???", "0001F???", "0001????"], 5)


def test_the_board_as_read_is_always_printed(tmp_path):
    (tmp_path / "shot").write_bytes(saved(window(CASES["chain-2"], 30)))
    for flags in ([], ["--quiet"]):
        assert read_position(run("check", "shot", *flags).stdout) == Position(CASES["chain-2"], 30)


def test_a_covered_cell_is_named():
    image = window(EVERY_KIND, 5)
    ImageDraw.Draw(image).ellipse((12 + 32, 55 + 16, 12 + 47, 55 + 31), "orange")
    with pytest.raises(InputError, match="C2 cannot be read for certain"):
        read_position(saved(image, 24))


def test_a_board_cut_through_its_cells_is_refused():
    image = window(CASES["chain-2"], 30)
    with pytest.raises(InputError, match=r"I1 I2|right"):
        read_position(saved(image.crop((0, 0, 12 + 16 * 8 + 8, image.height)), 24))


def test_other_looks_are_refused():
    for image in (
        ImageOps.invert(window(EVERY_KIND, 5)),
        Image.new("RGB", (300, 200), "#c0c0c0"),
        Image.new("RGB", (1, 1)),
    ):
        with pytest.raises(InputError, match="classic"):
            read_position(saved(image))


def test_digits_in_other_colours_are_not_misread():
    red, green, blue = window(EVERY_KIND).split()
    with pytest.raises(InputError, match="cannot be read for certain"):
        read_position(saved(Image.merge("RGB", (green, blue, red)), 24))


def test_a_poor_picture_is_right_or_refused_and_many_are_read():
    read = 0
    for seed in range(20):
        draw = random.Random(seed)
        rows = CASES[draw.choice(["chain-2", "total-7", "hard-pair-53", "beginner-opening-16"])]
        data = saved(on_a_page(window(rows, 38)), draw.uniform(11, 18), draw.randint(15, 60), draw.choice([0, 1, 2]))
        with suppress(InputError):
            assert read_position(data) in (Position(rows, 38), Position(rows)), seed
            read += 1
    assert read >= 9  # 11 are read; the slack is for other JPEG encoders


@pytest.mark.parametrize("side", [7000, 100_000])
def test_a_picture_that_would_unpack_to_gigabytes_is_refused(side):
    data = saved(Image.new("RGB", (8, 8)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(InputError, match="too large"):
        read_position(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_cut_off_file_is_refused():
    with pytest.raises(InputError, match="damaged"):
        read_position(saved(window(EVERY_KIND))[:300])
