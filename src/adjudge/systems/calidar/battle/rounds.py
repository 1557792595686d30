"""The sequence of a round: wind, sails, storms, lookouts, initiative, shooting, boarding, movement."""

from operator import attrgetter

from adjudge.kit import Play
from adjudge.systems.calidar.battle import damage, lookouts, movement, routines
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import helm_check
from adjudge.systems.calidar.battle.helm import mv_of
from adjudge.systems.calidar.battle.state import Craft, Fight, Move
from adjudge.systems.calidar.rules.commander import COMMANDER, Stranger
from adjudge.systems.calidar.terms import DEGREES, POINTS, SKILLS, compass

_id, _initiative = attrgetter("id"), attrgetter("initiative")


def next_phase(board: Board, state: Fight, play: Play) -> None:
    match state.phase:
        case "wind":
            _shift_wind(board, state, play)
            ships = [ship for ship in state.pieces.values() if _tends_sails(board, state, ship)]
            _begin(state, "sails", _fastest_first(board, state, ships))
        case "sails":
            for piece in state.standing():
                if piece.kind == "skyship":
                    _weather(board, state, piece, play)
            lookouts.keep_watch(board, state, play)
            _begin(state, "initiative", [])
        case "initiative":
            _begin(state, "shooting", _roll_initiative(board, state, state.standing(), play))
        case "shooting":
            _begin(state, "boarding", _in_order(board, state, state.standing()))
        case "boarding":
            for piece in state.pieces.values():
                piece.move, piece.heel = Move(), "even"
            _begin(state, "movement", _in_order(board, state, state.standing()))
        case _:
            _end_round(board, state, play)


def join(board: Board, state: Fight, piece: Craft, play: Play) -> None:
    """A newcomer rolls its initiative, and takes its place among those that are still to act."""
    if state.phase in ("shooting", "boarding", "movement"):
        _roll_initiative(board, state, [piece], play)
        waiting = [*(state.pieces[key] for key in state.queue[1:]), piece]
        state.queue[1:] = [each.id for each in _in_order(board, state, waiting)]


def _begin(state: Fight, phase: str, pieces: list[Craft]) -> None:
    state.phase, state.queue = phase, list(map(_id, pieces))


def _in_order(board: Board, state: Fight, pieces: list[Craft]) -> list[Craft]:
    """The lowest initiative first, and of equals the fastest."""
    if len(set(map(_initiative, pieces))) < len(pieces):
        pieces = _fastest_first(board, state, pieces)
    return sorted(pieces, key=_initiative)


def _fastest_first(board: Board, state: Fight, pieces: list[Craft]) -> list[Craft]:
    return sorted(pieces, key=lambda piece: -mv_of(board, state, piece)) if len(pieces) > 1 else pieces


def _shift_wind(board: Board, state: Fight, play: Play) -> None:
    if state.round == 1 or board.skies.steady:
        return
    table = board.numbers.weather
    shift = board.numbers.wind_shift.of(play.dice("The wind-shift check").total(table.shift))
    if shift in ("backs", "veers"):
        state.wind_from = POINTS[(DEGREES[state.wind_from] // 30 + (1 if shift == "veers" else -1)) % 12]
        play.tell("The wind {}, and now blows from {}.", shift, compass(state.wind_from))
    elif (shift == "drops" and state.wind > table.least) or (shift == "rises" and state.wind < table.most):
        state.wind += 1 if shift == "rises" else -1
        play.tell("The wind {} to strength {}.", shift, state.wind)


def in_heavy_weather(board: Board, state: Fight, piece: Craft) -> bool:
    return state.wind >= board.numbers.winds["gale"] or piece.at in board.storm


def _tends_sails(board: Board, state: Fight, ship: Craft) -> bool:
    if ship.out:
        return False
    return ship.reefed or ship.furled or (ship.drive == "sails" and in_heavy_weather(board, state, ship))


def _weather(board: Board, state: Fight, ship: Craft, play: Play) -> None:
    damage.founder(board, state, play, ship)
    if not ship.out and in_heavy_weather(board, state, ship):
        ruling = helm_check(board, state, ship, "storm")
        if play.roll(ruling, "{} tries to ride out the storm", ship).outcome == "failure":
            amount = play.dice("The storm's damage to {}", ship).total(board.numbers.weather.damage)
            damage.harm(board, play, None, "storm", ship, amount)


def _roll_initiative(board: Board, state: Fight, pieces: list[Craft], play: Play) -> list[Craft]:
    """Each keeps its roll, not its place in the order, which would count the hidden pieces before it."""
    for piece in pieces:
        piece.initiative = play.dice("Initiative for {}", piece).die(20)
        if piece.kind == "skyship":
            if piece.commander == "unknown":
                _roll_commander(board, state, piece, play)
            piece.initiative += board.numbers.initiative[piece.command]
    pieces = _in_order(board, state, pieces)
    _tell_initiative(state, pieces, play)
    return pieces


def _roll_commander(board: Board, state: Fight, ship: Craft, play: Play) -> None:
    """The outcome is itself a figure, so a concealed ship's is rolled in secret."""
    ruling, secret = COMMANDER(Stranger(), board.tables), ship.id in state.concealed_pieces
    rolled = play.roll(ruling, "The commander of {} is rolled for", ship, secret=secret)
    ship.commander = SKILLS[rolled.outcome]


def _tell_initiative(state: Fight, pieces: list[Craft], play: Play) -> None:
    """A total holds the commander's modifier, so a concealed piece's is told apart."""
    concealed, shown = state.concealed_pieces, []
    seen = [piece for piece in pieces if not piece.hidden_from]
    form = _initiative_form(seen)
    for piece in seen:
        shown.append(piece.name if piece.id in concealed else form.format(piece.name, piece.initiative))
    if shown:
        play.tell("Initiative, lowest first: {}." if shown[1:] else "Initiative: {}.", ", ".join(shown))
    for piece in pieces:
        if piece.hidden_from or piece.id in concealed:
            how = "unseen" if piece.hidden_from else "concealed"
            play.tell(f"Initiative, {how}: {_initiative_form([piece])}.", piece, piece.initiative, veiled="")


def _initiative_form(pieces: list[Craft]) -> str:
    """Brackets keep a total apart from the number in a name such as "Wyvern 2"."""
    return "{} ({})" if any(piece.name[-1:].isdigit() for piece in pieces) else "{} {}"


def _end_round(board: Board, state: Fight, play: Play) -> None:
    for piece in state.pieces.values():
        if piece.aboard:
            routines.begin_round(piece)
    for piece in state.standing():
        piece.swaying = False
        if piece.powering:
            movement.check_stamina(board, state, piece, play)
        if piece.rowers:
            piece.rowers = "spent" if piece.rowers in ("racing", "straining") else "fresh"
        if piece.reloading or piece.made:
            routines.begin_round(piece)
        if not piece.sr:  # a record of rules version 1 can hold such a piece
            damage.fall(board, play, piece)
    state.round += 1
    _begin(state, "wind", [])
