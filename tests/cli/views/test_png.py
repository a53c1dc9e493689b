"""The answer on the player's own picture, and the landmark that places its move."""

import io
import json
import re
from itertools import combinations, count

import pytest
from hypothesis import given
from PIL import Image, ImageChops, ImageStat

from sapper.cli.views import landmark, png, scene
from sapper.cli.views.scene import Mark
from sapper.engine import Position
from sapper.engine.formats.observation import Screenshot
from sapper.solver import solve

import oracle
import painter
from conftest import example, run

ROWS = ["001?????", "002F????", "001?????", "111?????", "????????"]


def checked(rows, counter, *flags, change=lambda picture: picture):
    """Return the cells that --picture marked, and the answer."""
    before = Image.open(io.BytesIO(painter.saved(painter.window(rows, counter), 32))).convert("RGB")
    change(before).save("shot.png")
    [answer] = run("check", "shot.png", "--picture", "out.png", "--json", *flags).objects
    after, grid = Image.open("out.png"), Position(rows).grid
    side = png.LEAST_WIDTH // (grid.width + 2)

    def is_marked(cell):
        """Compare the cell with its tile, leaving out the rim, where the move's outline may reach."""
        left, top = (side * (each + 1) for each in grid.xy(cell))
        tile = painter.classic.tile(Position(rows).symbols[cell]).resize((side, side), Image.Resampling.BICUBIC)
        difference = ImageChops.difference(tile, after.crop((left, top, left + side, top + side)))
        rim = side // 4 + 1
        return max(most for _, most in difference.crop((rim, rim, side - rim, side - rim)).getextrema()) > 130

    return grid.names(cell for cell in range(grid.size) if is_marked(cell)), answer


def test_the_forced_cells_and_the_numbers_that_prove_the_move_are_marked_in_place():
    marked, answer = checked(ROWS, 6, "--size", "8x5")
    closed = {name for name in marked if Position(ROWS).symbols[Position(ROWS).grid.cell(name)] == "?"}
    assert closed == {*answer["safe"], *answer["mines"]} - {"D2"} != set()
    assert set() < set(marked) - closed <= {"C1", "C2", "C3", "D2"}


def test_a_picture_that_exif_turns_is_marked_upright():
    def turned(picture):
        picture = picture.rotate(90, expand=True)
        picture.getexif()[0x0112] = 6
        picture.info["exif"] = picture.getexif().tobytes()
        picture.save = lambda name, save=picture.save: save(name, exif=picture.info["exif"])
        return picture

    assert checked(ROWS, 6, change=turned)[0] == checked(ROWS, 6)[0]


def test_a_guess_has_the_odds_of_the_frontier():
    games = (solve("beginner", seed) for seed in count())
    position = next(each.position for each in games if each.result == "guess" and each.position.symbols.count("?") > 40)
    marked, answer = checked(position.rows, 10 - position.symbols.count("F"))
    grid = position.grid
    frontier = {near for number in position.cells("12345678") for near in grid.neighbours[number]}
    assert set(marked) == {*grid.names(frontier.intersection(position.cells("?"))), answer["best_guess"]["cell"]}


def test_a_hint_marks_only_numbers():
    marked, answer = checked(ROWS, 6, "--hint")
    assert marked == answer["clues"] != []


def test_the_marks_differ_without_colour():
    kinds = [*map(Mark, [scene.SAFE, scene.MINE, scene.SAFE_IF, scene.MINE_IF, scene.UNSURE]), png.MOVE]
    for ground in ("black", "white"):
        tiles = [Image.new("RGBA", (16, 16), ground)]
        tiles += [Image.alpha_composite(tiles[0], png._shape(kind, 16)) for kind in kinds]
        for one, other in combinations([tile.convert("L") for tile in tiles], 2):
            assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 15


def test_a_small_board_on_a_desktop_is_cropped_and_enlarged():
    desktop = Image.new("RGB", (1600, 900), "teal")
    desktop.paste(painter.window(ROWS, 6), (700, 300))
    desktop.save("desktop.png")
    result = run("check", "desktop.png", "--picture", "out.png")
    picture = Image.open("out.png")
    assert (picture.width, "Wrote out.png." in result.stderr) == (png.LEAST_WIDTH, True)
    assert (0, 128, 128) not in {colour for _, colour in picture.getcolors(1 << 24)}


@pytest.mark.parametrize("colour", ["yellow", png.MAGENTA, "white", "black"])
def test_the_move_and_its_labels_stand_out_on_any_colour(colour):
    position, side = Position(["???"] * 3), png.LARGEST_CELL
    shot = Screenshot(Image.new("RGB", (30, 30), colour), (0, 0, 30, 30))
    plain, marked = (png.picture(scene.Scene(position, cell=cell), shot).convert("L") for cell in (None, 4))

    def differs(x, y):
        box = (x * side, y * side, (x + 1) * side, (y + 1) * side)
        return ImageChops.difference(plain.crop(box), marked.crop(box)).getextrema()[1] > 120

    assert differs(2, 1) and differs(1, 2)  # the outline lies on the cells beside the move
    for labels in ([(x, 0) for x in (1, 2, 3)], [(4, y) for y in (1, 2, 3)]):
        assert [differs(x, y) for x, y in labels] == [False, True, False]
        assert all(plain.crop((x * side, y * side, (x + 1) * side, (y + 1) * side)).entropy() for x, y in labels)


def test_a_text_is_drawn_as_a_board():
    assert run("check", example("one-two-one.txt"), "--picture", "board.PNG").exit_code == 0
    picture, side = Image.open("board.PNG"), png.LARGEST_CELL
    colours = [picture.getpixel((side * x + side // 2, side + side * 7 // 10)) for x in range(1, 6)]
    assert [green > red + 50 for red, green, _ in colours] == [True, False, True, False, True]


def test_a_screenshots_answer_says_how_to_get_the_picture(tmp_path):
    (tmp_path / "shot.png").write_bytes(painter.saved(painter.window(ROWS, 6)))
    printed = run("check", "shot.png").stdout
    assert ("--picture answer.png" in printed, " row" in printed) == (True, True)
    assert "--picture" not in run("check", "shot.png", "--picture", "out.png").stdout
    assert "--picture" not in run("check", example("basic.txt")).stdout
    assert json.loads(run("check", "shot.png", "--json").stdout)


def followed(words, rows):
    """Find a cell from the words alone, as a player would."""
    width, height = len(rows[0]), len(rows)

    def line(kind, length):
        found = re.search(rf"the (\w+) {kind}|{kind} ([0-9]+) from the (\w+)", words)
        count = int(found[2] or 1)
        return count - 1 if (found[1] or found[3]) in ("top", "left") else length - count

    if words.endswith("corner"):
        return (width - 1) * ("right" in words), (height - 1) * ("bottom" in words)
    y = line("row", height)
    if "column" in words:
        return line("column", width), y
    way, which, digit, end = re.match(r"(.*)the (\w+) ([1-8])(?: from the (\w+))? in", words).groups()
    places = [x for x in range(width) if rows[y][x] == digit]
    assert which != "only" or len(places) == 1
    places = places[::-1] if "right" in (end or which) else places
    x = places[{"second": 1, "third": 2, "fourth": 3}.get(which, 0)]
    for distance, direction in re.findall(r"(just|one|two)(?: cells?)? (?:to the )?(\w+)", way):
        dx, dy = {"above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0)}[direction]
        x, y = (x + 2 * dx, y + 2 * dy) if distance == "two" else (x + dx, y + dy)
    return x, y


@given(oracle.positions())
def test_a_landmark_leads_to_its_cell(drawn):
    position = Position(drawn[0])
    for cell in range(position.grid.size):
        assert followed(landmark.place(position, cell), position.rows) == position.grid.xy(cell)


@pytest.mark.parametrize("rows", [["1" * 30, "?" * 30, "?" * 30], ["2" + "?" * 8] + ["?" * 9] * 8])
def test_a_landmark_leads_to_its_cell_among_many_like_numbers_or_none(rows):
    position = Position(rows)
    for cell in range(position.grid.size):
        assert followed(landmark.place(position, cell), rows) == position.grid.xy(cell)
