"""The examples in the docs are run, and their links are followed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from yaml_files import read_yaml

import adjudge
from adjudge import battle
from adjudge.core.dice import notation
from adjudge.core.rules import api
from adjudge.web import manual

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(language):
    return [
        pytest.param(text, id=f"{page.name}-{number}")
        for page in PAGES
        for number, text in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        )
    ]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```pycon" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_python_examples(page):
    text = page.read_text("utf-8").replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(examples).failed == 0


@pytest.mark.parametrize("module", [api, battle, notation])
def test_docstring_examples(module):
    failed, tried = doctest.testmod(module)
    assert tried > failed == 0


@pytest.mark.parametrize("text", blocks("console"))
def test_commands_print_what_is_shown(text, run):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        printed = ""
        for part in command.replace("\\\n", " ").split(" | "):
            ran = run(*shlex.split(part, comments=True)[1:], typed=printed)
            printed = ran.out + ran.err * bool(ran.status)
        pattern = "".join(
            "(?:.*\n)*" if line.strip() == "..." else re.escape(line) + "\n"
            for line in shown.strip("\n").splitlines()
        )
        assert re.fullmatch(pattern, printed.strip("\n") + "\n") if shown else ran.status == 0, (
            f"$ {command}\n{printed}"
        )


@pytest.mark.parametrize(
    "text", [each for each in blocks("yaml") if re.search("^(rule|system):", each.values[0], re.M)]
)
def test_situations_and_scenarios_load(text):
    data = read_yaml(text)
    assert adjudge.rule(data).verdict if "rule" in data else adjudge.Battle(data, seed=1).legal_orders()


@pytest.mark.parametrize("file", sorted(ROOT.glob("examples/*/*.yaml")), ids=lambda file: file.name)
def test_example_files_load(file, run):
    data = read_yaml(file)
    words = ["rule", file] if "rule" in data else ["tables", file.parent.name, "--house", file]
    assert run(*(["play", file, "--bots"] if "system" in data else words)).status == 0


@pytest.mark.parametrize("game", ["calidar", "eclipse", "intercept"])
def test_the_tables_pages_come_from_the_data(game, run):
    page = (ROOT / "docs" / "tables" / f"{game}.md").read_text("utf-8")
    assert page == run("tables", game, "--markdown").out, "run `make tables`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link, heading in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / link if link else page
        assert target.exists(), link
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in map(manual.anchor, headings), f"{link}#{heading}"


def test_the_contents_list_every_page():
    listed = re.findall(r"^\| \[[^]]*\]\(([^)]*)\)", (ROOT / "docs" / "README.md").read_text("utf-8"), re.M)
    assert sorted([*listed, "README.md"]) == sorted(page.name for page in ROOT.glob("docs/*.md"))


@pytest.mark.parametrize(
    "text", [each for each in blocks("(?:python|toml)") if each.id.startswith("plugins")]
)
def test_the_tutorial_quotes_the_example_game(text):
    files = [file for kind in ("py", "toml") for file in ROOT.glob(f"examples/snowballs/**/*.{kind}")]
    assert any(text in file.read_text("utf-8") for file in files)
