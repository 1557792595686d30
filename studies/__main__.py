"""Remake the tables and charts of the studies in docs/studies."""

from argparse import ArgumentParser
from importlib import import_module

from studies.pages import PAGES, Study, with_tables

NAMES = ("accuracy", "methods", "landings")


def main() -> None:
    parser = ArgumentParser("python -m studies", description=__doc__)
    parser.add_argument("name", nargs="?", choices=NAMES, help="one study; else all")
    chosen = parser.parse_args().name
    for name in [chosen] if chosen else NAMES:
        study: Study = import_module(f"studies.{name}").study()
        page = PAGES / f"{name}.md"
        page.write_text(with_tables(page.read_text("utf-8"), study), "utf-8", newline="\n")
        page.with_suffix(".png").write_bytes(study.chart())
        print(f"Remade {page} and its chart.")


if __name__ == "__main__":
    main()
