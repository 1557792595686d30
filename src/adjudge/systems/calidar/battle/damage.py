"""Damage, and what comes of it."""

from adjudge.kit import Play
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.host import Scale, rate, sr_of
from adjudge.systems.calidar.terms import HELM


def is_crippled(piece: Craft, numbers: Numbers) -> bool:
    lost = piece.full_sr - piece.sr
    return piece.kind == "skyship" and 100 * lost >= numbers.structure.crippled * piece.full_sr


def harm(
    board: Board,
    play: Play,
    by: Craft | None,
    weapon: str,
    piece: Craft,
    damage: int,
    scale: Scale | None = None,
) -> None:
    """Deal damage that is counted in some `scale`, or else in the piece's own."""
    was_crippled, damage = is_crippled(piece, board.numbers), max(damage, 0)
    if scale and scale != piece.scale:
        damage = _converted(board, play, piece, damage, scale)
    play.blow(by, weapon, piece, damage, None if piece.hp is None else "hp")
    set_life(board, piece, max(life_of(piece) - damage, 0))
    text, left = "{} takes {} damage, and has {} {} left.", life_of(piece) or "no"
    play.tell(text, piece, damage, left, piece.scale, veiled="{} takes {} damage.")
    if not piece.out:
        fall_or_cripple(board, play, piece, was_crippled)


def _converted(board: Board, play: Play, piece: Craft, damage: int, scale: Scale) -> int:
    """The piece keeps what does not make a whole point, so that small blows add up."""
    times, per = rate(scale, piece.scale, board.skies.host, board.numbers)
    whole, piece.remainder = divmod(damage * times + piece.remainder, per)
    text = "For {}, {} {} of damage comes to {} {}{}."
    play.tell(
        text,
        piece,
        damage,
        scale,
        whole,
        piece.scale,
        ", and a fraction carries over" * bool(piece.remainder),
    )
    return whole


def life_of(piece: Craft) -> int:
    """What it has left, in its own scale."""
    return piece.sr if piece.hp is None else piece.hp


def set_life(board: Board, piece: Craft, left: int) -> None:
    if piece.hp is None:
        piece.sr = left
    else:
        piece.hp, piece.sr = left, sr_of(left, board.skies.host, board.numbers)


def fall_or_cripple(board: Board, play: Play, piece: Craft, was_crippled: bool) -> None:
    if not piece.sr:
        fall(board, play, piece)
    elif not was_crippled and is_crippled(piece, board.numbers):
        play.tell("{} is crippled: hard to steer{}.", piece, "" if board.skies.vault else ", and sinking")


def fall(board: Board, play: Play, piece: Craft) -> None:
    if piece.kind == "hero":
        piece.out = "down"
        play.tell(
            "{} is down{}.",
            piece,
            ", and the crew takes the station" * bool(piece.station and piece.station != HELM),
        )
        return
    piece.out, piece.hidden_from, piece.lying_low = "fallen", [], False
    play.tell("{} drifts away, lifeless." if board.skies.vault else "{} falls from the sky.", piece)


def founder(board: Board, state: Fight, play: Play, ship: Craft) -> None:
    """A crippled ship loses height each round, past any piece in her way, and is out when she has
    none left.
    """
    levels = board.numbers.structure.sinks
    if board.skies.vault or not levels or not is_crippled(ship, board.numbers):
        return
    below = {each.level for each in state.standing() if each.at == ship.at and not each.hidden_from}
    while ship.level - levels in below:
        levels += 1
    if ship.level < levels:
        ship.out, ship.hidden_from, ship.lying_low = "grounded", [], False
        play.tell("{} sinks to the ground.", ship)
    else:
        ship.level -= levels
        play.tell("{} sinks to level {}.", ship, ship.level)
