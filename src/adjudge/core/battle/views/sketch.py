"""A view drawn in characters: a small map, for the terminal and for reports."""

from collections.abc import Iterator, Mapping
from math import ceil, dist
from string import ascii_letters
from typing import Any

View = Mapping[str, Any]
Ink = tuple[str, str]
"""Some characters, and their style in a terminal."""
COLUMNS, ROWS = 24, 16  # what open ground is scaled to
ARROWS = "↑↗→↘↓↙←↖"
SIDE_STYLES = ["bold cyan", "bold red", "bold green", "bold magenta", "bold yellow", "bold blue"]
GROUND = {
    "cloud": "░░",
    "storm": "▓▓",
    "cover": "##",
    "height": "^^",
    "planet": "██",
    "pull": ": ",
    "goal": "**",
    "wall": "██",
    "wood": "▓▓",
}
TEXTURES = {
    "bush": "##",
    "reeds": '""',
    "boulder": "oo",
    "rubble": "::",
    "ditch": "~~",
    "timber": "==",
    "tent": "/\\",
}


def arrow(bearing: int | None) -> str:
    return " " if bearing is None else ARROWS[round(bearing / 45) % 8]


def token(view: View, piece: Mapping[str, Any]) -> Ink:
    side = [each["name"] for each in view["sides"]].index(piece["side"])
    letter = ascii_letters.swapcase()[view["pieces"].index(piece) % len(ascii_letters)]
    style = "dim" if piece["out"] else SIDE_STYLES[side % len(SIDE_STYLES)]
    return letter + ("×" if piece["out"] else arrow(piece["facing"])), style


def whereabouts(view: View, piece: Mapping[str, Any]) -> str:
    """As in "at 4, 5" or "aboard Ark"."""
    carrier = next((each["name"] for each in view["pieces"] if each["id"] == piece["aboard"]), None)
    return f"aboard {carrier}" if carrier else "at {}, {}".format(*piece["at"])


def sketch(view: View, most: tuple[int, int]) -> Iterator[list[Ink]]:
    """Draw a view in characters.

    The `most` columns and rows of a grid, around the pieces. Open ground is scaled to fit.
    """
    board = view["map"]
    hexes, (width, height) = board["grid"] == "hexes", board["size"]
    scale = 5 * ceil(max(width / COLUMNS, height / ROWS) / 5) if board["grid"] == "none" else 1
    columns = _window(view, 0, ceil(width / scale), most[0], scale)
    rows = _window(view, 1, ceil(height / scale), most[1], scale)
    cells: dict[tuple[int, int], Ink] = {}
    for area in sorted(_ground(view), key=lambda area: area["kind"] != "pull"):
        cells |= dict.fromkeys(_covered(area, columns, rows, scale), (_letters(area), "dim"))
    for line in board["lines"]:
        if line["kind"] in ("course", "danger"):
            end = (int(line["points"][-1][0] // scale), int(line["points"][-1][1] // scale))
            cells[end] = ("+ ", "red" if line["kind"] == "danger" else "yellow")
    placed = [piece for piece in view["pieces"] if not piece["aboard"]]
    for piece in sorted(placed, key=lambda piece: not piece["out"]):
        cells[piece["at"][0] // scale, piece["at"][1] // scale] = token(view, piece)
    every = 1 if (columns[-1] * scale) < 100 else 2
    yield [("     " + "".join(f"{column * scale:<{3 * every}}" for column in columns[::every]), "dim")]
    for row in rows:
        # Odd columns of hexes sit half a hex higher than even ones.
        for half in (1, 0) if hexes else (None,):
            parts: list[Ink] = [(f"{'' if half == 0 else row * scale:>4} ", "dim")]
            for column in columns:
                parts += [
                    cells.get((column, row), ("· ", "dim")) if half in (None, column % 2) else ("  ", ""),
                    (" ", ""),
                ]
            yield parts


def legend(view: View) -> Iterator[str]:
    """The wind and the like with what the ground's letters mean, and then the map's notes."""
    board = view["map"]
    alike: dict[str, list[Mapping[str, Any]]] = {}
    for area in _ground(view):
        alike.setdefault(_letters(area), []).append(area)
    notes = [f"{each['label']} {arrow(each['bearing'])}".strip() for each in board["pointers"]]
    if key := [*notes, *(f"{letters.strip()} {_meaning(areas)}" for letters, areas in alike.items())]:
        yield "   ".join(key)
    for note in board["notes"]:
        yield f"At {note['at']}: {note['text']}"


def _meaning(areas: list[Mapping[str, Any]]) -> str:
    """The one name that they have, since a bog may be drawn as reeds. Else it is what they look like."""
    names = {area["label"].lower() for area in areas} - {"", areas[0]["kind"]}
    is_plain = len(names) == 1 and all(name.replace(" ", "").isalpha() for name in names)
    return str(names.pop() if is_plain else areas[0]["texture"] or areas[0]["kind"])


def _ground(view: View) -> list[Mapping[str, Any]]:
    return [area for area in view["map"]["areas"] if area["kind"] in GROUND and not area["piece"]]


def _letters(area: Mapping[str, Any]) -> str:
    return TEXTURES.get(area["texture"], GROUND[area["kind"]])


def _window(view: View, axis: int, length: int, most: int, scale: int) -> range:
    places = [piece["at"][axis] // scale for piece in view["pieces"] if not piece["out"]] or [0]
    acting = [
        p["at"][axis] // scale for p in view["pieces"] if p["id"] == (view["acting"] or {}).get("piece")
    ]
    middle = (
        acting[0] if acting and max(places) - min(places) >= most else (min(places) + max(places) + 1) // 2
    )
    first = max(0, min(middle - most // 2, length - most))
    return range(first, min(first + most, length))


def _covered(area: Mapping[str, Any], columns: range, rows: range, scale: int) -> list[tuple[int, int]]:
    if area["at"] is None:
        return [(column // scale, row // scale) for column, row in area["cells"]]
    x, y = area["at"]
    if area["to"]:
        (to_x, to_y), steps = area["to"], ceil(4 * dist(area["at"], area["to"]) / scale) or 1
        shares = [step / steps for step in range(steps + 1)]
        return [
            (int((x + (to_x - x) * each) // scale), int((y + (to_y - y) * each) // scale)) for each in shares
        ]
    middle = (scale - 1) / 2
    inside = [
        (column, row)
        for column in columns
        for row in rows
        if dist((column * scale + middle, row * scale + middle), (x, y)) <= area["radius"]
    ]
    return [*inside, (int(x // scale), int(y // scale))]
