"""The manual stays true: its `console` blocks are run, with `...` for any text, and its Python is doctested."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sapper.cli.main import COMMANDS, sapper
from sapper.engine.formats import read
from sapper.engine.formats.reading import Options
from sapper.engine.formats.registry import FORMATS

from conftest import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)


def transcripts(page):
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        for transcript in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield transcript.partition("\n")[::2]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("page", [page for page in PAGES if any(transcripts(page))], ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, shown in transcripts(page):
        result = subprocess.run(["bash", "-c", f"({command}) 2>&1"], env=environment, capture_output=True, text=True)
        pattern = ".*".join(
            re.escape(part.strip()) for part in re.split(r"(?<!\S)\.\.\.(?= |$)(?! ?\.)", _words(shown))
        )
        assert re.fullmatch(pattern, _words(result.stdout)), f"$ {command}\n{result.stdout}"


def _words(text):
    """Prose is wrapped to fit the page, so only the words are compared."""
    return " ".join(text.split())


@pytest.mark.parametrize("page", ["api.md", "programs.md"])
def test_the_python_examples(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted >= 10
    assert not result.failed


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_examples_and_every_flag_is_documented(name):
    assert re.search(rf"Examples:\n +.*sapper {name}", run(name, "--help").stdout, re.DOTALL)
    flags = [flag for param in sapper.get_command(None, name).params for flag in param.opts if flag.startswith("--")]
    assert [flag for flag in flags if flag not in MANUAL] == []


def test_every_format_is_documented():
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    assert [name for name in FORMATS if f"`{name}`" not in page] == []


def test_each_example_in_the_table_of_positions_is_the_same_game():
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\| `([a-z-]+)` \|[^|]*\| `(.*)` \|$", page.partition("## Layouts")[0], re.MULTILINE)
    assert len(examples) > 12
    for name, example in examples:
        for options in (Options(), Options(format=name)):
            (reading,) = read(example.replace(" / ", "\n"), options)
            assert re.sub("[F*]", "?", "/".join(reading.board.rows)) == "?100/?200/?100", name


def test_links_lead_somewhere():
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", prose):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                assert anchor in [each.lower().replace(" ", "-") for each in headings], (page.name, name, anchor)


def test_the_readme_has_no_figure_that_the_benchmarks_lack():
    readme, benchmarks = ((ROOT / page).read_text(encoding="utf-8") for page in ("README.md", "docs/benchmarks.md"))
    number = r"[0-9]+(?:[.,][0-9]+)*(?:%| ms)?"
    figures = re.findall(number, readme.partition("## Figures")[2].partition("## Limits")[0])
    assert len(figures) > 8
    assert set(figures) <= set(re.findall(number, benchmarks))
