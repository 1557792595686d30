from importlib import import_module
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["accuracy", "methods", "landings"])
def test_a_studys_tables_are_what_the_rules_give_today(name, monkeypatch):
    """If not, run `python -m studies`, and see whether the page's findings still follow."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    pages = import_module("studies.pages")
    page = (pages.PAGES / f"{name}.md").read_text("utf-8")
    assert pages.with_tables(page, import_module(f"studies.{name}").study()) == page
