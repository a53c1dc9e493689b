import random

import pytest
from PIL import Image, ImageDraw, ImageFont

from sapper.engine import Position, read_position
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.picture import open_picture
from sapper.engine.formats.picture.counter import Counters, counters_in, read_display
from sapper.engine.formats.picture.lattice import Axis, Lattice

from painter import classic, saved

UNFLAGGED = ["001??????", "012??????", "01???????", "012??????", "001??????"] + ["001??????"] * 3
FLAGGED = [*UNFLAGGED[:2], "01F??????", "012F????F", *UNFLAGGED[4:]]


def under_a_header(paper):
    picture = Image.new("RGB", (330, 340), paper)
    for y, row in enumerate(FLAGGED):
        for x, symbol in enumerate(row):
            picture.paste(classic.tile(symbol).resize((32, 32)), (20 + 32 * x, 64 + 32 * y))
    return picture


def total(rows, *phrases, uncovered=None):
    seen = tuple(counter for phrase in phrases for counter in counters_in(phrase))
    return Counters(seen, uncovered).counted(Observation.of(Position(rows)))[0].position.total_mines


@pytest.mark.parametrize(
    ("phrase", "unflagged", "with_three_flags"),
    [
        ("⚑ 12 ◷ 011", 12, 15),
        ("◷ 011 ⚑ 12", 12, 15),
        ("011 ◷ 12 ⚑", None, None),  # the clock may be the 12's
        ("⚑ 3", None, None),  # too few for a total, and then just the flags placed
        ("⚑ 0", None, None),
        ("◷ 00:17 ✹ 12", 12, None),  # the mines left, or all of them
        ("12 ✹", 12, None),
        ("17 ✹ 12", None, None),
        ("9 10 11 12 ✹", None, None),  # these are the labels of the columns
        ("mines:12 time:45", 12, None),
        ("mines left: 12", 12, 15),
        ("minesweeper 12", None, None),
        ("marked:3/12", None, 12),
        ("ma¿ked:3/12", None, 12),
        ("lines:3/12", None, None),
        ("9 / 12", None, 12),
        ("0/12", None, None),
        ("⚑ 0/12", 12, None),
        ("level3/20", None, None),
        ("wins: 0/12", None, None),
        ("3/12 solved", None, None),
        ("3/12¿", None, None),
        ("03/12/2026", None, None),
        ("⚑ 1¿", None, None),
        ("⚑ ¿ 12", None, None),
        ("◷ 12", None, None),
        ("12", None, None),
        ("⚑ 71", None, None),
    ],
)
def test_a_total_needs_one_meaning(phrase, unflagged, with_three_flags):
    assert (total(UNFLAGGED, phrase), total(FLAGGED, phrase)) == (unflagged, with_three_flags)


def test_a_usual_level_does_not_tell_the_mines_left_from_all_of_them():
    rows = [*FLAGGED, FLAGGED[-1]]
    assert (total(rows, "✹ 7"), total(rows, "✹ 10"), total(rows, "✹ 12")) == (None, None, None)


@pytest.mark.parametrize(
    ("phrases", "totals"),
    [
        (["40"], (40,)),
        (["40 ☺", "◷ 25"], (40,)),
        (["40", "25"], (25, 40)),  # either may be the timer
        (["41"], ()),
        (["17 ✹ 40"], (17, 40)),  # the mine may label either number
        (["◷ 40"], ()),
        (["score 40"], ()),
        (["40", "✹ 35"], (35,)),
    ],
)
def test_a_bare_number_counts_only_if_it_makes_a_usual_level(phrases, totals):
    seen = tuple(counter for phrase in phrases for counter in counters_in(phrase))
    assert Counters(seen).counted(Observation(("?" * 16,) * 16))[0].possible_totals == totals


@pytest.mark.parametrize(("ink", "left", "expected"), [("red", 30, 20), ("red", 250, None), ("white", 30, None)])
def test_three_red_digits_on_the_left_are_the_mines_left_in_any_font(ink, left, expected):
    picture = under_a_header("#111")
    ImageDraw.Draw(picture).text((left, 20), "017", ink, ImageFont.load_default(24))
    assert read_position(saved(picture), whole=True).total_mines == expected


def test_a_compressed_display_is_read_rightly_or_not_at_all():
    board = Lattice(Axis(12, 16, 9), Axis(55, 16, 8))
    read = 0
    for seed in range(300):
        draw = random.Random(seed)
        number, pitch = draw.randint(0, 130), draw.uniform(12, 20)
        picture, _ = open_picture(saved(classic.window(UNFLAGGED, number), pitch, draw.randint(15, 85)))
        scaled = Lattice(*(Axis(axis.start * pitch / 16, pitch, axis.cells) for axis in board))
        shown = read_display(picture, scaled)
        assert shown in (number, None), seed
        read += shown == number
    assert read >= 150


def test_counters_must_agree():
    assert (total(FLAGGED, "⚑ 9", "3/12"), total(FLAGGED, "⚑ 10", "3/12")) == (12, None)


def test_a_lost_game_must_show_the_mines_that_are_left():
    assert (total(FLAGGED, "⚑ 9", uncovered=9), total(FLAGGED, "⚑ 9", uncovered=11)) == (12, None)


@pytest.mark.parametrize(("text", "expected"), [("Marked: 3 / 14", 14), ("Flags: 17", 20), ("Time: 17", None)])
@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("#eee", "#234")])
def test_plain_digits_are_read(text, expected, ink, paper):
    picture = under_a_header(paper)
    ImageDraw.Draw(picture).text((60, 20), text, ink, ImageFont.load_default(20))
    assert read_position(saved(picture), whole=True) == Position(FLAGGED, expected)


@pytest.mark.parametrize("step", range(12, 28, 2))
def test_widely_spaced_digits_are_not_read_as_the_first_alone(step):
    picture = under_a_header("white")
    for text, left in (("Mines left:", 40), ("2", 150), ("7", 150 + step)):
        ImageDraw.Draw(picture).text((left, 20), text, "black", ImageFont.load_default(20))
    assert read_position(saved(picture), whole=True).total_mines in (30, None)
