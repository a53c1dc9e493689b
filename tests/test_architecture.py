import ast
import dataclasses
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

from sapper.engine import Position

from conftest import ROOT

SOURCES = [path.relative_to(ROOT) for part in ("engine", "solver", "cli") for path in (ROOT / part).rglob("*.py")]
BUILT_ON_PLAY = ["boards", "benching", "clicks", "reviewing", "course"]
# These play games, and so hold a layout. Everything else in the solver is reasoning.
GO_BETWEENS = (
    "solver/__init__",
    "solver/gym",
    "solver/autoplay",
    "solver/solving",
    "solver/assists",
    *(f"solver/{name}/" for name in BUILT_ON_PLAY),
)
VISIBLE = {
    f"sapper.engine.{name}"
    for name in ["errors", "grid", "labels", "formats.legality", "level", "formats.observation", "position"]
}
THE_EXCEPTION = "sapper.solver.boards.lay_mines"
NOT_ON_WINDOWS = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}


def imports(path, unguarded_only=False):
    tree = ast.parse((ROOT / path).read_text(encoding="utf-8"))
    guarded = {
        id(inner) for node in ast.walk(tree) if isinstance(node, (ast.Try, ast.With)) for inner in ast.walk(node)
    }
    for_types = [node for node in tree.body if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"]
    never_run = {id(inner) for node in for_types for inner in ast.walk(node)}
    for node in ast.walk(tree):
        if (unguarded_only and id(node) in guarded) or id(node) in never_run:
            continue
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports_of(part, above):
    return [
        (path.as_posix(), name)
        for path in SOURCES
        if path.parts[0] == part
        for name in imports(path)
        if name.startswith(above)
    ]


def test_imports_run_one_way_but_for_the_one_by_which_a_game_gets_a_no_guess_board():
    assert imports_of("engine", ("sapper.solver", "sapper.cli", "click")) == [("engine/game.py", THE_EXCEPTION)]
    assert not imports_of("solver", ("sapper.cli", "click"))
    code = "import sys, sapper.engine as e; e.Game().open('C3'); sys.exit('sapper.solver.boards' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_no_view_prints():
    for path in (ROOT / "cli/views").glob("*.py"):
        assert not re.search(
            r"\b(?:print|echo|terminal\.(?:show|say|note|error))\w*\(", path.read_text(encoding="utf-8")
        )


def test_a_class_name_means_one_thing():
    trees = (ast.parse((ROOT / path).read_text(encoding="utf-8")) for path in SOURCES)
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert not [name for name, count in names.items() if count > 1]


def module_name(path):
    return ".".join(("sapper", *path.with_suffix("").parts)).removesuffix(".__init__")


def modules_run_by(path):
    """What its imports run, lazy ones too. That includes the packages on the way, but for those that it lies in."""
    modules, own = set(map(module_name, SOURCES)), module_name(path)
    for name in imports(path):
        parts = name.split(".")
        on_the_way = [".".join(parts[:length]) for length in range(1, len(parts) + 1)]
        if ours := [module for module in on_the_way if module in modules]:
            *packages, target = ours
            yield target
            yield from (package for package in packages if not f"{own}.".startswith(f"{package}."))


def test_no_imports_form_a_cycle():
    graph = {module_name(path): set(modules_run_by(path)) for path in SOURCES}
    assert "sapper.solver.counting.sweep" in graph["sapper.cli.main"]  # a lazy import
    graph["sapper.engine.game"] -= {"sapper.solver", "sapper.solver.boards"}
    TopologicalSorter(graph).prepare()  # its CycleError names the modules


def test_each_folder_of_the_solver_imports_only_those_below_it():
    lowest_first = ["core", "counting", "proof", "words", "tiers", "guessing", "analysis", *BUILT_ON_PLAY]
    inside = [path for path in SOURCES if path.parts[0] == "solver" and len(path.parts) > 2]
    assert {path.parts[1] for path in inside} == set(lowest_first)
    for path in inside:
        allowed = [*lowest_first[: lowest_first.index(path.parts[1]) + 1], "autoplay"]
        for name in imports(path):
            assert not name.startswith("sapper.solver") or name.split(".")[2] in allowed, (path, name)


def test_reasoning_cannot_reach_a_layout():
    reasoning = [path for path in SOURCES if path.parts[0] == "solver" and not path.as_posix().startswith(GO_BETWEENS)]
    assert len(reasoning) > 20
    for path in [*reasoning, *(f"{name[7:].replace('.', '/')}.py" for name in VISIBLE)]:
        for name in imports(path):
            if name.startswith("sapper.engine"):
                assert name.rpartition(".")[0] in VISIBLE | {"sapper.engine.limits"}, (path, name)
            assert not (name[7:].replace(".", "/") + "/").startswith(GO_BETWEENS), (path, name)
    assert {field.name for field in dataclasses.fields(Position)} == {
        "rows",
        "total_mines",
        "cropped",
        "grid",
        "symbols",
    }


def test_nothing_needs_a_module_that_windows_lacks():
    assert not {name.split(".")[0] for path in SOURCES for name in imports(path, unguarded_only=True)} & NOT_ON_WINDOWS


def test_every_folder_is_in_the_package():
    project = (ROOT / "pyproject.toml").read_text()
    folders = {".".join(path.parent.parts) for path in SOURCES} - {"engine.package"}  # which is `sapper` itself
    assert not [folder for folder in folders if f'"sapper.{folder}",' not in project]


def test_a_plain_check_loads_no_other_reader_and_no_way_to_guess():
    command = [sys.executable, "-X", "importtime", "-m", "sapper.cli", "check"]
    loaded = subprocess.run(command, input="3x2/2\n???\n121\n", capture_output=True, text=True).stderr
    assert "sapper.solver.tiers" in loaded
    assert not re.findall(r"formats\.(?:text|json_grid|links|records|replay)|solver\.guessing|numpy|textual", loaded)
