"""Damage, and what comes of it."""

from adjudge.kit import Play
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.numbers import Numbers


def is_crippled(piece: Craft, numbers: Numbers) -> bool:
    lost = piece.full_sr - piece.sr
    return piece.kind == "skyship" and 100 * lost >= numbers.structure.crippled * piece.full_sr


def harm(board: Board, play: Play, by: Craft | None, weapon: str, piece: Craft, damage: int) -> None:
    was_crippled, damage = is_crippled(piece, board.numbers), max(damage, 0)
    play.blow(by, weapon, piece, damage)
    piece.sr = max(piece.sr - damage, 0)
    play.tell(
        "{} takes {} damage, and has {} SR left.",
        piece,
        damage,
        piece.sr or "no",
        veiled="{} takes {} damage.",
    )
    if not piece.out:
        take_stock(board, play, piece, was_crippled)


def take_stock(board: Board, play: Play, piece: Craft, was_crippled: bool) -> None:
    if not piece.sr:
        fall(board, play, piece)
    elif not was_crippled and is_crippled(piece, board.numbers):
        play.tell("{} is crippled: hard to steer{}.", piece, "" if board.skies.vault else ", and sinking")


def fall(board: Board, play: Play, piece: Craft) -> None:
    piece.out, piece.hidden_from, piece.lying_low = "fallen", [], False
    play.tell("{} drifts away, lifeless." if board.skies.vault else "{} falls from the sky.", piece)


def founder(board: Board, play: Play, ship: Craft) -> None:
    """A crippled ship loses height each round, and is out of the fight when she has none left."""
    levels = board.numbers.structure.sinks
    if board.skies.vault or not levels or not is_crippled(ship, board.numbers):
        return
    if ship.level < levels:
        ship.out, ship.hidden_from, ship.lying_low = "grounded", [], False
        play.tell("{} sinks to the ground.", ship)
    else:
        ship.level -= levels
        play.tell("{} sinks to level {}.", ship, ship.level)
