"""Moving a piece over the map, and ending its move."""

from adjudge.kit import Plain, Play, Ruling
from adjudge.systems.calidar.battle import lookouts
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.helm import Step
from adjudge.systems.calidar.battle.pilot import STEPS
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.rules.flight import FLIGHT, Flier, Flying, Wind
from adjudge.systems.calidar.terms import FACINGS, HEXSIDE, hexes

_GOES = {"sails": "sails", "oars": "rows"}


def take(piece: Craft, step: Step) -> None:
    move, helm, side = piece.move, step.helm, HEXSIDE[piece.facing]
    if step.forward:
        _fly(piece, side, step.forward)
    piece.facing, piece.run, piece.turning = FACINGS[(side + helm.turned) % 6], helm.run, helm.turning
    piece.level += step.rise
    move.spent, move.shifted, move.tight_turns = helm.spent, helm.shifted, helm.tight_turns
    move.new_point = helm.new_point
    move.turns += helm.turned != 0
    move.rise += step.rise


def _fly(piece: Craft, side: int, count: int) -> None:
    trail, steps = piece.move.trail, STEPS[side]
    if count and not trail:
        trail.append(piece.at)
    for _ in range(count):
        column, row = piece.at
        across, down = steps[column % 2]
        piece.at = column + across, row + down
        trail.append(piece.at)


def end_move(turn: Turn, play: Play, text: str, *words: object) -> None:
    """End the acting piece's move, and tell the log. The text names that piece first."""
    turn.finish()
    play.tell(text, turn.piece, *words)
    lookouts.look_around(turn.board, turn.state, turn.piece, play)


def finish(turn: Turn, play: Play) -> None:
    """End a move that the piece made under its own power, and tell it in one sentence."""
    piece = turn.piece
    piece.speed = piece.move.flown
    if not piece.move.turns:  # a whole move without a turn steadies even a ship that lay still
        piece.turning = "none"
    end_move(turn, play, "{} {}.", _Told(piece))


class _Told:
    """A move in words, which are put together only if a log is kept."""

    def __init__(self, piece: Craft) -> None:
        self.piece = piece

    def __str__(self) -> str:
        piece, move = self.piece, self.piece.move
        goes = "powers through" if piece.powering else _GOES.get(piece.drive, "flies")
        parts = [
            f"{goes} {hexes(move.flown)} to {list(piece.at)}" if move.flown else f"stays at {list(piece.at)}"
        ]
        if move.turns:
            parts.append(f"turns {'tight ' if move.tight_turns else ''}to face {piece.facing.upper()}")
        if move.rise:
            parts.append(f"{'climbs' if move.rise > 0 else 'drops'} to level {piece.level}")
        return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def drift_back(turn: Turn, play: Play) -> bool:
    """End the move of a flier that the wind is too strong for, if it is one."""
    piece = turn.piece
    count = turn.pilot.blown_back() if piece.drive == "wings" else 0
    if count:
        _fly(piece, (HEXSIDE[piece.facing] + 3) % 6, count)
        piece.speed = -count
        end_move(turn, play, "{} is blown back {} to {}.", hexes(count), list(piece.at))
    return bool(count)


def flight_of(board: Board, state: Fight, piece: Craft, powering: bool) -> Ruling[Plain]:
    """The flight ruling for a winged monster as it stands."""
    flier = Flier(
        mv=piece.mv,
        facing=piece.facing,
        doubled=piece.doubled,
        powering=powering,
        winded=piece.winded,
        stamina=piece.stamina,
    )
    wind = Wind(strength=state.wind, from_=state.wind_from)
    return FLIGHT(Flying(flier, wind), board.tables).citing({"flier": piece})


def glide_path(turn: Turn) -> tuple[int, int]:
    """The hexside that a winded monster would glide across, and for how many hexes."""
    side, mv = turn.pilot.downwind(), flight_of(turn.board, turn.state, turn.piece, False).facts["mv"]
    return side, turn.pilot.drift(side, mv)


def glide(turn: Turn, play: Play) -> None:
    piece, (side, count) = turn.piece, glide_path(turn)
    _fly(piece, side, count)
    piece.facing, piece.speed = FACINGS[side], count
    piece.winded, piece.run, piece.turning = False, count, "none"
    end_move(turn, play, "{} glides {} with the wind to {}, and recovers.", hexes(count), list(piece.at))


def check_stamina(board: Board, state: Fight, piece: Craft, play: Play) -> None:
    ruling = flight_of(board, state, piece, True)
    if not ruling.refused:
        piece.winded = play.roll(ruling, "{} checks its stamina", piece).outcome == "winded"
    piece.powering = False
