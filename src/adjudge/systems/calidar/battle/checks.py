"""A piece's skill checks."""

from functools import lru_cache
from typing import Any

from adjudge.kit import Modifier, Plain, Ruling, Tables
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.check import CHECK, Check, Task
from adjudge.systems.calidar.rules.defense import DEFENSE, Defense
from adjudge.systems.calidar.rules.save import SAVE, Throw, check_save
from adjudge.systems.calidar.terms import HELM, Crew
from adjudge.systems.calidar.weapons import tidy_save

_AT_THE_HELM = ("piloting", "storm", "emergency")


def check_of(
    board: Board,
    piece: Craft,
    task: Task,
    modifiers: tuple[Modifier, ...] = (),
    *,
    levels: int = 0,
    prize: Craft | None = None,
    hands: Crew | None = None,
) -> Ruling[Plain]:
    crew = hands or (piece.pilot if task in _AT_THE_HELM else None) or piece.crew
    ruling = _ruled(
        board.tables,
        task=task,
        crew=crew if piece.kind == "skyship" else None,
        reefed=piece.reefed or piece.furled,
        class_=piece.class_,
        levels=levels,
        marines=piece.marines,
        defenders=prize.marines if prize else 0,
        commander=piece.command,
        enemy_commander=prize.command if prize else "average",
        modifiers=modifiers,
    )
    sources = {"marines": (piece, "marines")} | ({"defenders": (prize, "marines")} if prize else {})
    return ruling.citing(sources)


def helm_check(
    board: Board, state: Fight, ship: Craft, task: Task, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Plain]:
    """A check of whoever steers. A hero at the helm uses their own skill as a pilot, if they have one."""
    hero = state.hero_at(ship, HELM)
    return check_of(board, ship, task, modifiers, hands=hero.pilot if hero else None)


@lru_cache(1024)
def _ruled(tables: Tables[Numbers], **facts: Any) -> Ruling[Plain]:
    return CHECK(Check(**facts), tables)


def defense_of(board: Board, piece: Craft) -> Ruling[Plain]:
    check = Defense(ar=piece.ar, defense=piece.defense, method=board.skies.method)
    sources = {"ar": (piece, "ar" if piece.ac is None else "ac"), "defense": (piece, "defense")}
    return DEFENSE(check, board.tables, alike=(piece.ar, piece.defense, check.method)).citing(sources)


def save_of(board: Board, piece: Craft, typed: str) -> Ruling[Plain]:
    """A creature's own save against a breath or a spell. Any other piece makes its defense check."""
    save, host = _tidy(typed), board.skies.host
    check_save(save, host, "save")
    if piece.saves is None:
        return defense_of(board, piece)
    throw = Throw(save=save, saves=piece.saves, host=host)
    return SAVE(throw, board.tables, alike=(save, host, *piece.saves.items())).citing(
        {"saves": (piece, "saves")}
    )


_tidy = lru_cache(256)(tidy_save)
