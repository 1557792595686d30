"""Buttons that give several of a piece's attacks at once."""

from collections.abc import Iterator

from adjudge.kit import Shortcut
from adjudge.systems.calidar.battle import routines
from adjudge.systems.calidar.battle.actions.shooting import legal_shots
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import Turn


def volleys(turn: Turn) -> Iterator[Shortcut]:
    """At each target: every weapon that bears, or what is left of each of a creature's routines."""
    piece, bearing = turn.piece, dict[str, list[str]]()
    for _, key, target in legal_shots(turn):
        if not piece.weapons[key].needs_no_hit:
            bearing.setdefault(target, []).append(key)
    for target, keys in bearing.items():
        name = turn.state.pieces[target].name
        for volley in filter(None, _volleys_of(piece, keys)):
            yield Shortcut(_label(piece, volley, name), tuple(("fire", key, target) for key in volley))


def _label(piece: Craft, volley: list[str], target: str) -> str:
    if piece.kind == "skyship":
        if len(volley) == 1:
            return f"Fire the {routines.called(volley[0], piece.weapons[volley[0]])} at {target} now"
        count = "both" if len(volley) == 2 else f"all {len(volley)}"
        return f"Fire {count} that bear at {target}"
    weapons = " + ".join(routines.called(key, piece.weapons[key]) for key in volley)
    return f"Attack {target} at once with {weapons}"


def _volleys_of(piece: Craft, bearing: list[str]) -> list[list[str]]:
    """The heaviest weapon comes first, since the rest are held if the target falls."""
    bearing = sorted(bearing, key=lambda key: -piece.weapons[key].damage.mean())
    if not routines.routines_of(piece):
        return [bearing]
    return [
        [key for key in bearing for _ in range(routine.get(key, 0) - piece.made.get(key, 0))]
        for routine in routines.open_routines(piece)
    ]
