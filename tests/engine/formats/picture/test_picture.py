import io
import pickle
import random
import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from sapper.engine import InputError, Position, read_position
from sapper.engine.formats import read
from sapper.engine.formats.legality import counts_fit
from sapper.engine.formats.observation import Condition, Observation, UnsureCells
from sapper.engine.formats.picture import is_damaged, open_picture
from sapper.engine.formats.picture.board import find_board
from sapper.engine.formats.picture.cells import SYMBOLS, read_cells
from sapper.engine.formats.picture.network import KINDS
from sapper.engine.formats.picture.sides import find_sides
from sapper.engine.formats.reading import Options
from sapper.engine.position import SIDES
from sapper.solver.analysis.answer import answers
from sapper.solver.analysis.verdict import Wanted

import oracle
from conftest import ROOT, run
from grading import Truth, graded, invented, pasted, random_crop, shown_cells
from painter import on_a_page, saved, wear, window
from painter.dice import Dice

CASES = {case["name"]: case["position"] for case in oracle.cases("positions")}
EVERY_KIND = ["00112F34?", "002?54??F", "014F??653", "02???????", "03??8?7?2", "02???FF21"]
GAME = CASES["chain-2"]
CELLS_AT = (12, 55, 16, 16)
FLAGS = "".join(EVERY_KIND).count("F")
BEGINNER = ["0001?????", "0001?????", "0112?????", "01???????", "012??????", *["001??????"] * 4]


def read_sized(data, rows=GAME):
    """Read a board of an unusual size. Its frame makes it whole only if that size is given."""
    return read_position(data, size=str(Position(rows).grid))


@pytest.mark.parametrize("quality", [None, 85])
@pytest.mark.parametrize("pitch", [12, 13.3, 16, 20, 27.5, 40, 64])
@pytest.mark.parametrize("rows", [EVERY_KIND, GAME, ["?" * 9] * 9], ids=["kinds", "game", "untouched"])
def test_any_zoom_on_a_page(rows, pitch, quality):
    flags = "".join(rows).count("F")
    assert read_sized(saved(on_a_page(window(rows, 23)), pitch, quality), rows) == Position(rows, 23 + flags)


@pytest.mark.parametrize("pitch", [12, 17, 24, 33, 41])
def test_four_closed_cells_are_not_taken_for_one(pitch):
    assert read_position(saved(window(["?" * 30] * 16, 99), pitch)) == Position(["?" * 30] * 16, 99)


def test_expert():
    assert read_position(saved(window(CASES["chain-1"], 99), 24)) == Position(CASES["chain-1"], 99)


@pytest.mark.parametrize("counter", [0, 11, 45, 67, 88, 109, -3, None])
def test_the_total_is_the_counter_and_the_flags(counter):
    assert read_sized(saved(window(EVERY_KIND, counter), 21), EVERY_KIND).total_mines == (
        None if counter is None else counter + FLAGS
    )


def test_a_lost_game_is_read_as_it_was_before_the_move():
    lost = ["001@*???", "0012X?*?", "0001FQ??", "0001?*??"]
    assert read_position(saved(window(lost, 3), 24)) == Position(["001?????", "0012F???", "0001F???", "0001????"], 5)


def test_the_board_as_read_is_always_printed(tmp_path):
    (tmp_path / "shot").write_bytes(saved(window(BEGINNER, 10)))
    for flags in ([], ["--quiet"]):
        assert read_position(run("check", "shot", *flags).stdout) == Position(BEGINNER, 10)


@pytest.mark.parametrize("colour", ["orange", "red", "white", "black", "#0a0", "#22f"])
def test_a_number_under_a_blot_is_asked_about(colour):
    image = window(EVERY_KIND, 5)
    ImageDraw.Draw(image).ellipse((12 + 16 * 7, 55 + 16 * 2, 27 + 16 * 7, 70 + 16 * 2), colour)
    with pytest.raises(UnsureCells, match="H3 cannot be read for certain") as caught:
        read_position(saved(image, 24))
    assert pickle.loads(pickle.dumps(caught.value)).observation.unsure == {25}


def test_a_pens_cross_is_no_flag():
    image = window(GAME, 30)
    for line in ((174, 57, 186, 69), (174, 69, 186, 57)):
        ImageDraw.Draw(image).line(line, "red", 2)
    with suppress(UnsureCells):
        assert read_sized(saved(image, 24)) == Position(GAME, 30)


def test_a_closed_cell_among_blanks_is_the_one_asked_about():
    with pytest.raises(UnsureCells, match="board, B3 cannot"):
        read_position(saved(window(["00001????", "00002????", "0?003????", "00002????", "00001????"], 5), 24))


def test_a_tinted_cell_is_no_flag():
    image = window(GAME, 30)
    column = GAME[0].index("?")
    ImageDraw.Draw(image, "RGBA").rectangle((12 + 16 * column, 55, 27 + 16 * column, 70), (255, 0, 0, 110))
    assert read_sized(saved(image, 24)) == Position(GAME, 30)


def test_a_blank_beside_a_closed_cell_is_asked_about():
    with pytest.raises(UnsureCells, match="F4 cannot"):
        read_position(saved(window(["001??????", "012??????", "01???????", "012??0???", "001??????"], 5), 24))


def test_more_blanks_beside_closed_cells_than_a_chord_explains_are_refused():
    with pytest.raises(InputError, match="cannot be told from its blanks"):
        read(saved(window(["??2000000???", *["??3000000???"] * 10, "??2000000???"], 5), 24))


def test_a_number_that_cannot_hold_is_asked_about_unless_it_is_beyond_doubt(monkeypatch):
    rows = ["001??????", "012??????", "02???????", "012??????", "001??????"]
    assert read_sized(saved(window(rows), 24), rows).rows == tuple(rows)
    monkeypatch.setattr("sapper.engine.formats.picture.cells.UNMISTAKABLE", 1)
    with pytest.raises(UnsureCells, match="B3"):
        read_position(saved(window(rows), 24))


@pytest.mark.parametrize("shown", [5, 8, 11])
def test_a_board_that_runs_off_the_picture_is_a_part(shown):
    image = window(GAME, 30)
    width, height = len(GAME[0]), len(GAME)
    right = read_position(saved(image.crop((0, 0, 12 + 16 * (width - 2) + shown, image.height)), 24))
    assert right == Position([row[:-2] for row in GAME], None, ["top", "right", "bottom"])
    corner = read_position(saved(image.crop((12 + 16 - shown, 0, image.width, 55 + 16 * (height - 1) + shown)), 24))
    assert corner == Position([row[1:] for row in GAME[:-1]], None, ["bottom", "left"])


@pytest.mark.parametrize("lost", [0, 2])
def test_the_pictures_edge_is_no_wall(lost):
    image = window(GAME, 30)
    data = saved(image.crop((0, 0, image.width, image.height - 12 - lost)), 24)
    position = read_position(data)
    assert (position.rows, position.total_mines, "bottom" in position.cropped) == (tuple(GAME), None, True)
    assert read_position(data, whole=True) == Position(GAME, 30)


@pytest.mark.parametrize(("margin", "colour"), [(0, "white"), (40, "white"), (8, "black"), (20, "#c0c0c0")])
@pytest.mark.parametrize("sliver", [0, 2])
def test_a_crop_along_the_lines_has_walls_only_where_the_frame_is(sliver, margin, colour):
    box = (0, 0, 12 + 16 * 7 + sliver, 55 + 16 * 5 + sliver)
    part = Position([row[:7] for row in GAME[:5]], None, ["right", "bottom"])
    assert read_position(pasted(window(GAME, 30), box, margin, colour)) == part


@pytest.mark.parametrize(("counter", "is_whole"), [(10, True), (11, False), (None, False)])
def test_a_usual_size_and_counter_make_up_for_a_missing_frame(counter, is_whole):
    image = window(BEGINNER, counter)
    position = read_position(saved(image.crop((0, 0, image.width - 12, image.height - 12)), 24))
    assert position == (Position(BEGINNER, 10) if is_whole else Position(BEGINNER, None, ["right", "bottom"]))


def test_random_crops_are_answered_soundly():
    image, grades = window(GAME, 30), []
    for seed in range(20):
        box, *margin = random_crop(seed, image.size, CELLS_AT, GAME)
        grades.append(graded(pasted(image, box, *margin), Truth(GAME, 30, shown=shown_cells(CELLS_AT, box))))
    assert [grade for grade in grades if grade.faults] == []
    assert sum(grade.outcome == "answered" for grade in grades) >= 15


def test_a_chats_bubble_and_the_sliver_of_a_line_make_no_frame():
    crop = window(GAME, 30).crop((12 + 16, 55 + 16, 12 + 16 * 7, 55 + 16 * 6))
    in_a_bubble = ImageOps.expand(ImageOps.expand(crop, (0, 0, 2, 0), "#333"), 3, "#dcf8c6")
    assert len(read_position(saved(ImageOps.expand(in_a_bubble, 30, "#36393f"), 32)).cropped) == 4


def test_the_grading_finds_a_cut_that_is_taken_for_a_wall():
    """The painted frame closes a board that in truth has two more columns."""
    shown = ["?" * 8, "1" * 8, *["0" * 8] * 6]
    data = saved(window(shown), 24)
    assert graded(data, Truth(shown)).faults == {}
    faults = graded(data, Truth([row[:2] + row for row in shown], shown=(1, 0, 9, 8))).faults
    assert faults == {"unsound": ["C1", "F1"], "false wall": ["right", "left"]}


def test_the_grading_finds_an_open_cell_that_is_named_as_a_move():
    data, rest = saved(window(["?????", "11211", "00000"]), 24), ["11211", "00000"]
    assert graded(data, Truth(["??2??", *rest])).faults["unsound"] == ["C1"]
    assert graded(data, Truth(["??H??", *rest], hidden_open={(2, 0)})).faults == {"unsound": ["C1"]}


def test_the_grading_takes_a_conditional_answer_under_its_condition():
    """C1 and F1 are safe if the board is whole. That is sound of a part, but not if its numbers are misread."""
    data = saved(window(["?" * 8, "1" * 8, "0" * 8]), 24)
    assert graded(data, Truth(["?" * 9, "1" * 9, "0" * 9], shown=(0, 0, 8, 3))).faults == {}
    assert graded(data, Truth(["?" * 8, "01111110", "0" * 8])).faults["unsound"] == ["C1", "F1"]


@pytest.mark.parametrize(
    ("rows", "counter", "is_whole"),
    [(BEGINNER, 10, True), (BEGINNER, None, True), (BEGINNER, 17, False), (GAME, 30, False), (GAME, None, False)],
)
def test_a_frame_may_hold_a_scrolled_view_unless_the_level_is_usual(rows, counter, is_whole):
    observation = read(saved(window(rows, counter), 24))[0].found
    assert observation.position.cropped == (() if is_whole else SIDES)
    assert observation.given(Condition(True)) == Position(rows, counter)


def test_a_frame_is_a_wall_only_opposite_a_crop():
    image = window(BEGINNER, 17)
    assert read_position(saved(image.crop((0, 0, 12 + 16 * 7, image.height)), 24)).cropped == ("top", "right", "bottom")
    page = Image.new("RGB", (image.width + 16, image.height), "#246")
    page.paste(image.crop((0, 0, 12 + 16 * 7 + 8, image.height)))  # the cells are cut, but the picture goes on
    page.paste(image.crop((12 + 16 * 8, 55, 12 + 16 * 8 + 8, 55 + 16 * 9)), (page.width - 8, 55))  # to a ruled table
    assert read_position(saved(page, 24)).cropped == SIDES


def found(image):
    """Return a picture and its board, whose chances a test may change to stand for the network's mistakes."""
    picture, _ = open_picture(saved(image, 24))
    return picture, find_board(picture)


def chances(by_symbol):
    return [by_symbol.get(symbol, 0) for symbol in SYMBOLS.ljust(KINDS)]


def test_a_margin_that_passes_for_closed_cells_is_left_out():
    rows = ["001F1000", "00111000", "00000011", "0000001F"]
    cells = window(rows).crop((12, 55, 12 + 16 * 8, 55 + 16 * 4))
    picture, board = found(ImageOps.expand(ImageOps.expand(cells, 40, "#c36"), 8, "black"))
    with_margin = board._replace(rows=slice(board.rows.start, board.rows.stop + 1))
    with_margin.cells.chances[-1] = chances({"?": 1})
    assert find_sides(picture, with_margin)[0].rows == board.rows


def test_doubt_spreads_over_an_opening_that_is_read_as_closed():
    """Column D is blank. Read as closed, it is legal and safe."""
    picture, board = found(window(["??202????", "??303????", "??202????"]))
    board.cells.chances[:, 3] = chances({"?": 0.995, "0": 0.005})
    assert read_cells(*find_sides(picture, board), Options()).unsure == set()
    board.cells.chances[0, 3] = chances({"?": 0.96, "0": 0.04})
    assert read_cells(*find_sides(picture, board), Options()).unsure == {3, 12, 21}


def test_a_lookalike_does_not_settle_a_number_that_has_a_rival():
    picture, board = found(window(GAME, 30))
    board.cells.chances[8, 0] = chances({"2": 0.9, "3": 0.1})
    assert read_cells(*find_sides(picture, board), Options()).unsure == {8 * 12}


def test_printed_zeros_are_open_although_their_neighbours_are_closed():
    rows = ["????????", "0???????", "?0?1??2?", "00?1????", "0?0??1??", "??00????", "?1??????", "????????"]
    image = Image.new("RGB", (400, 400))
    draw = ImageDraw.Draw(image)
    for (y, x), symbol in np.ndenumerate([list(row) for row in rows]):
        draw.rectangle((40 + 40 * x, 40 + 40 * y, 79 + 40 * x, 79 + 40 * y), "#9ab", "white", 2)
        draw.text((60 + 40 * x, 60 + 40 * y), symbol.strip("?"), "black", ImageFont.load_default(24), "mm")
    assert read_position(saved(image)).rows == tuple(rows)


def test_colours_do_not_name_a_digit():
    red, green, blue = window(EVERY_KIND).split()
    assert read_sized(saved(Image.merge("RGB", (green, blue, red)), 24), EVERY_KIND) == Position(EVERY_KIND)


def test_a_dark_skin_and_its_counter():
    assert read_sized(saved(window(GAME, 30).point(lambda level: level * 0.4), 24)) == Position(GAME, 30)


@pytest.mark.parametrize("stretch", [(1.6, 1), (1, 1.6)])
def test_cells_need_not_be_square(stretch):
    image = window(GAME, 30)
    image = image.resize((round(image.width * stretch[0]), round(image.height * stretch[1])))
    assert read_sized(saved(image)) == Position(GAME, 30)


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "GIF", "AVIF"])
def test_kinds_of_file(kind):
    assert read_sized(encoded(ImageOps.scale(window(GAME, 30), 1.5), kind)) == Position(GAME, 30)


def test_a_picture_is_turned_as_its_exif_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    lying = ImageOps.scale(window(GAME, 30), 1.5).transpose(Image.Transpose.ROTATE_90)
    assert read_sized(encoded(lying, "JPEG", exif=exif, quality=90)) == Position(GAME, 30)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_malformed_exif_does_not_damage_a_picture(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "a camera", 0x011A: 72.0})
    for seed in range(100):
        draw, data = random.Random(seed), bytearray(exif.tobytes())
        for place in draw.sample(range(6, len(data)), 2):
            data[place] = draw.randrange(12)
        assert not is_damaged(encoded(Image.new("RGB", (8, 8)), kind, exif=bytes(data))), seed


def test_what_is_transparent_is_not_seen():
    image = Image.new("RGBA", (600, 400))
    image.paste(window(CASES["chain-1"], 99), (0, 0))
    image.putalpha(0)
    image.paste(window(GAME, 30), (40, 30))
    assert read_sized(encoded(image, "PNG")) == Position(GAME, 30)


def test_an_animation_is_read_at_its_last_frame():
    first = window(["?" * 9] * 9, 10)
    [reading] = read(encoded(first, "GIF", save_all=True, append_images=[window(BEGINNER, 10)]))
    assert reading.board == Position(BEGINNER, 10)
    assert "read the last of the animation's 2 frames" in reading.notes


def test_other_kinds_of_picture_are_refused_as_pictures():
    with pytest.raises(InputError, match="not a PNG, JPEG, WebP, AVIF, BMP or GIF: save"):
        read_position(encoded(window(GAME), "TIFF"))
    for brands in (b"heic\0\0\0\0mif1heic", b"mif1\0\0\0\0mif1heix"):
        with pytest.raises(InputError, match="is a HEIC"):
            read_position(b"\0\0\0\x18ftyp" + brands + bytes(100))


def test_an_avif_may_have_the_general_brand():
    data = encoded(ImageOps.scale(window(GAME, 30), 1.5), "AVIF")
    assert read_sized(data.replace(b"ftypavif", b"ftypmif1", 1)) == Position(GAME, 30)


def test_cropped_is_advised_only_where_it_helps():
    with pytest.raises(InputError, match=r"or is misread\. Type the position"):
        read(saved(window(["22222222", "11111111", "????????", "????????"], 9), 24))
    edges = saved(window(["22?4?3?", "0112122", "1110001", "1?10000", "2231223"], 9), 24)
    with pytest.raises(InputError, match="add --cropped"):
        read(edges)
    assert read(edges, Options(cropped=SIDES))


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (lambda: ImageOps.scale(window(GAME, 30), 0.4), "its cells are under 12 pixels wide. Zoom in"),
        (lambda: wear.photographed(Dice(1), window(GAME, 30).rotate(20, fillcolor="#456")), "like a photograph"),
        (lambda: on_a_page(Image.new("RGB", (400, 300), "white")).crop((0, 0, 400, 300)), "no upright grid"),
        (lambda: Image.fromarray(np.indices((300, 300)).sum(axis=0) // 10 % 2 > 0), "another game, a table"),
    ],
    ids=["small cells", "photograph", "no grid", "a pattern"],
)
def test_a_refusal_names_its_cause_in_one_line(picture, cause):
    with pytest.raises(InputError, match=f"^[^\n]*{cause}[^\n]*$"):
        read(saved(picture()))


def test_a_clash_that_counting_neighbours_misses_gives_no_safe_cell():
    """The reader lets such a misreading through, so the solver must find it, even on a part of a board."""
    rows = ("?????", "?????", "?15??", "?????", "?????", "???1?", "????0")  # the 5 has room for only 1 + 3 mines
    for cut_sides in ((), ("top",)):
        observation = Observation(rows, cut_sides, is_picture=True)
        assert counts_fit(observation.position)
        for answer in answers(observation, Wanted()):
            assert (answer.reported.verdict, answer.reported.safe) == ("impossible", [])


def test_two_boards_are_refused():
    one = window(GAME, 30)
    both = Image.new("RGB", (2 * one.width + 90, one.height + 40), "white")
    both.paste(one, (20, 20))
    both.paste(one, (one.width + 67, 20))
    with pytest.raises(InputError, match="more than one board"):
        read_position(saved(both, 20))


def test_a_stated_size_must_match():
    with pytest.raises(InputError, match=r"--size 9x6 was given, but .* is 12x12"):
        read(saved(window(GAME, 30)), Options(size=Position(EVERY_KIND).grid))


@pytest.mark.parametrize("size", [(300, 200), (1, 1), (3000, 2), (45, 23)])
def test_a_picture_of_nothing_is_refused(size):
    for image in (Image.new("RGB", size, "#c0c0c0"), Image.effect_noise(size, 60)):
        with pytest.raises(InputError, match="no Minesweeper board"):
            read_position(saved(image))


@pytest.mark.parametrize(
    ("kind", "seeds", "floor"),
    [("whole", range(20), 17), ("whole", range(20, 40), 16), ("part", range(12), 9), ("decoy", range(12), 12)],
)
def test_invented_skins_are_answered_and_never_misread(kind, seeds, floor):
    """The floors leave some slack for other versions of Pillow, whose paintings differ a little."""
    grades = {seed: graded(*invented(f"test {seed}", "built-in", kind)[:2]) for seed in seeds}
    assert {seed: grade for seed, grade in grades.items() if grade.faults} == {}
    wanted = "refused" if kind == "decoy" else "answered"
    assert sum(grade.outcome == wanted for grade in grades.values()) >= floor


def test_a_skin_whose_blanks_look_closed_and_closed_cells_blank_is_refused():
    """The painter invented it. Taken as it looks, one number breaks the rules, and open cells would be called mines."""
    with pytest.raises(InputError, match="cannot be told from its blanks"):
        read_position((ROOT / "tests/cases/raised-blanks.png").read_bytes())


def test_a_blurred_3_is_not_taken_for_the_2_that_it_looks_like():
    """The painter invented it. With a 2 at B12, the mine at A13 would be called safe."""
    observation = read((ROOT / "tests/cases/blurred-three.png").read_bytes())[0].found
    b12 = observation.grid.cell("B12")
    assert b12 in observation.unsure or observation.position.symbols[b12] == "3"


def test_a_poor_picture_is_never_misread_and_many_are_read():
    read = 0
    for seed in range(20):
        draw = random.Random(seed)
        rows = CASES[draw.choice(["chain-2", "total-7", "hard-pair-53", "beginner-opening-16"])]
        data = saved(on_a_page(window(rows, 38)), draw.uniform(11, 18), draw.randint(15, 60), draw.choice([0, 1, 2]))
        with suppress(InputError):
            position = read_sized(data, rows)
            assert (list(position.rows), position.total_mines) in ((rows, 38), (rows, None)), seed
            read += 1
    assert read >= 9  # the slack is for other JPEG encoders


@pytest.mark.parametrize("side", [7000, 100_000])
def test_a_picture_that_would_unpack_to_gigabytes_is_refused(side):
    data = saved(Image.new("RGB", (8, 8)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(InputError, match="too large"):
        read_position(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_cut_off_file_is_refused():
    with pytest.raises(InputError, match="damaged"):
        read_position(saved(window(EVERY_KIND))[:300])
