"""Writing to the terminal. Text is never read as markup, and its control characters never get through."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

WIDTH = 80
MARK_STYLES = {"published": "green", "reading": "cyan", "stand-in": "yellow", "yours": "magenta"}
Part = str | tuple[str, str]
"""Text, or text with a rich style."""


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    made.width = min(made.width, WIDTH)
    if made.no_color:
        made = Console(
            stderr=stderr, markup=False, highlight=False, emoji=False, width=made.width, color_system=None
        )
    made.on_broken_pipe = hang_up  # type: ignore[method-assign]  # rich's own exits with 1
    return made


def hang_up() -> None:
    """Stop printing quietly, since the reader, such as `head`, has seen enough."""
    with Path(os.devnull).open("r+b") as nowhere:
        for descriptor in (0, 1):  # nobody can answer a prompt that nobody sees
            os.dup2(nowhere.fileno(), descriptor)


def _safe(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: repr(found[0])[1:-1], text)


def _text(*parts: Part) -> "Text":
    from rich.text import Text

    return Text.assemble(*[_safe(p) if isinstance(p, str) else (_safe(p[0]), p[1]) for p in parts])


def say(*parts: Part, indent: int = 0, hang: int = 0) -> None:
    """One paragraph, wrapped to the screen. Lines after the first `hang` further in."""
    out = console()
    for number, line in enumerate(_text(*parts).wrap(out, out.width - indent - hang)):
        line.pad_left(indent + hang * bool(number))
        line.rstrip()
        out.print(line, soft_wrap=True)


def complain(message: str, kind: str = "error") -> None:
    with suppress(BrokenPipeError):
        for line in _safe(message).splitlines():
            print(f"{kind}: {line}", file=sys.stderr)


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def show_table(headings: Sequence[str], rows: Iterable[Sequence[Part]], indent: int = 0) -> None:
    """Print a table.

    Columns of numbers are set to the right. With blank headings, there is no line of them.
    """
    from rich.padding import Padding
    from rich.table import Table

    cells = [[_text(cell) for cell in row] for row in rows]
    table = Table(box=None, pad_edge=False, show_header=any(headings), header_style="bold")
    for at, heading in enumerate(headings):
        numbers = all(re.fullmatch(r"[-+<>]?[\d.,/]*%? ?[PRHY]?", row[at].plain) for row in cells)
        table.add_column(_text(heading), justify="right" if numbers else "left", overflow="fold")
    for row in cells:
        table.add_row(*row)
    out = console()
    with out.capture() as captured:
        out.print(Padding(table, (0, 0, 0, indent), expand=False))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def show_wide_table(
    headings: Sequence[str], rows: Sequence[Sequence[Part]], before: int = 1, after: int = 0
) -> None:
    """Columns that do not fit the screen go on in another table, with those `before` and `after` them."""
    widths = [
        max(_text(cell).cell_len for cell in column) + 2 for column in zip(headings, *rows, strict=True)
    ]
    places = list(range(len(headings)))
    first, last = places[:before], places[len(places) - after :]
    groups: list[list[int]] = [[]]
    for place in places[before : len(places) - after]:
        if groups[-1] and sum(widths[at] for at in [*first, *groups[-1], place, *last]) > console().width + 2:
            groups.append([])
        groups[-1].append(place)
    for group in groups:
        if group is not groups[0]:
            say()
        shown = [*first, *group, *last]
        show_table([headings[at] for at in shown], [[row[at] for at in shown] for row in rows])


def bar(fraction: Fraction | float, width: int = 30) -> str:
    """Draw a bar for a share. Any share above nothing gets a visible one."""
    whole, eighths = divmod(max(round(fraction * width * 8), fraction > 0), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
