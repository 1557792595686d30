"""A view in the terminal: a small map, and a line for each piece."""

from adjudge.cli.drawing.terminal import Part, say, show_table
from adjudge.core.battle.views.sketch import COLUMNS, ROWS, View, legend, sketch, token, whereabouts


def show_map(view: View) -> None:
    for line in sketch(view, (COLUMNS, 12 if view["map"]["grid"] == "hexes" else ROWS)):
        say(*line)
    for text in legend(view):
        say(text, indent=5)


def show_pieces(view: View) -> None:
    rows: list[list[Part]] = []
    for piece in view["pieces"]:
        gauges = [f"{each['label']} {each['value']}/{each['most']}" for each in piece["gauges"]]
        gauges = gauges or [piece["health"]] * piece["concealed"]
        state = [piece["out"]] if piece["out"] else [*gauges, *piece["badges"], *["hidden"] * piece["hidden"]]
        state += [] if piece["out"] else [each["label"] for each in piece["conditions"]]
        place = whereabouts(view, piece) if piece["aboard"] else str(piece["at"])
        rows.append([token(view, piece), piece["name"], piece["side"], place, ", ".join(state)])
    show_table([""] * 5, rows, 2)
