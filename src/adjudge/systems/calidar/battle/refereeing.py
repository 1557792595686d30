"""What follows when the referee changes a piece."""

from copy import copy

from adjudge.kit import BadInput, Play
from adjudge.systems.calidar.battle import lookouts
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.damage import fall_or_cripple, is_crippled, life_of, set_life
from adjudge.systems.calidar.battle.mustering import convert
from adjudge.systems.calidar.battle.scenario import Hits
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.rules.save import check_saves


def in_the_way(state: Fight, piece: Craft) -> Craft | None:
    """Find another piece in the same hex and level. A hidden one does not count, since a refusal would tell
    of it.
    """
    if piece.kind == "hero":
        return None
    others = (each for each in state.standing() if each.id != piece.id and not each.hidden_from)
    return next((each for each in others if (each.at, each.level) == (piece.at, piece.level)), None)


def check_free(other: Craft | None) -> None:
    if other:
        raise BadInput(f"{other.name} is there already. Choose another hex or level", "at")


def overrule(board: Board, state: Fight, piece: Craft, before: Craft, play: Play) -> None:
    """Check the referee's change to a piece, and let it take effect.

    A piece that is moved, or brought back, needs room as a new one does.
    """
    _check_it_counts(board, piece, before)
    convert(piece, board.skies.host, board.numbers)
    other = in_the_way(state, piece)  # before the lookouts find what is hidden there
    take_effect(board, state, piece, before, play)
    if not piece.out and (before.out or (piece.at, piece.level) != (before.at, before.level)):
        check_free(other)


def _check_it_counts(board: Board, piece: Craft, before: Craft) -> None:
    """Refuse a change that no rule would read, and say what would do."""
    is_ship, skies, rowers = piece.kind == "skyship", board.skies, board.numbers.moving.rowers
    skill = skies.skill_of(has_hp=piece.hp is not None)
    counts = skill if is_ship or skies.method != 3 else "undamaged SR, full_sr"
    by_the_skill = f"does not count in this battle: change its {counts}"
    idle = {
        "mv": (
            piece.drive == "sails" and "does not move a sailing ship: change her sails, such as sails.beam"
        )
        or (
            piece.drive == "oars"
            and piece.mv > rowers
            and f"is at most {rowers} for rowers: change her drive"
        ),
        "sr": piece.hp is not None and "follows from its hit points: change its hp",
        "full_sr": piece.hp is not None and "follows from its hit points: change its full_hp",
        "ar": piece.ac is not None and "follows from its armor class: change its ac",
        **dict.fromkeys(("level", "facing", "speed"), bool(piece.aboard) and "is its carrier's: change that"),
        "kind": "hero" in (piece.kind, before.kind) and "cannot change to or from hero",
        "doubled": is_ship and "is only for a monster: change her sails, or her MV",
        "stamina": piece.drive != "wings" and "counts only for a monster with wings",
        "crew": not is_ship and by_the_skill,
        "commander": not is_ship and "counts only for a ship",
        "length": not is_ship and "counts only for a ship: change its class",
        "attack_bonus": skill != "attack_bonus" and by_the_skill,
        "thac0": skill != "thac0" and by_the_skill,
    }
    for figure, why in idle.items():
        if why and getattr(piece, figure) != getattr(before, figure):
            raise BadInput(why, figure)
    for figure in ("hp", "full_hp"):
        if getattr(piece, figure) is None and before.hp is not None:
            raise BadInput("needs a number", figure)
    check_saves(piece.weapons.values(), skies.host)


def take_effect(board: Board, state: Fight, piece: Craft, before: Craft, play: Play) -> None:
    if before.out and not piece.out:
        _make_fit(board, piece, play)
    elif piece.out == before.out and _is_mended(board, piece, before):
        piece.out = None
        play.tell("{} is back in the fight.", piece)
    if not piece.out:
        fall_or_cripple(board, play, piece, is_crippled(before, board.numbers))
    if piece.furled and not before.furled:
        piece.reefed, piece.speed = False, 0
    _keep_marks(piece, before)
    if not piece.aboard:
        lookouts.follow_the_referee(board, piece, before)
    # Lookouts see where a move ends. To ask them at any change would let one in mid-move see more.
    if _as_seen(piece) != _as_seen(before):
        lookouts.reveal(board, state, play)


def _as_seen(piece: Craft) -> tuple[object, ...]:
    """All that bears on who sees a piece, and on whom it sees."""
    return piece.at, piece.side, piece.out, piece.hidden_from, piece.lying_low, piece.spotted_by


def heal(board: Board, state: Fight, piece: Craft, amount: int, play: Play) -> None:
    before = copy(piece)
    left = life_of(piece)
    set_life(board, piece, max(min(left + amount, piece.full_hp or piece.full_sr), left))
    play.tell("{} has {} {}.", piece, life_of(piece), piece.scale, veiled="")
    if piece.hits and piece.sr >= piece.full_sr:
        piece.hits = Hits()
    take_effect(board, state, piece, before, play)


def _is_mended(board: Board, piece: Craft, before: Craft) -> bool:
    """Whether the damage that took it out of the fight is made good."""
    if piece.out == "grounded":
        return is_crippled(before, board.numbers) and not is_crippled(piece, board.numbers)
    return piece.out in ("fallen", "down") and not before.sr and piece.sr > 0


def _make_fit(board: Board, piece: Craft, play: Play) -> None:
    """It gets the least SR at which it neither falls nor sinks."""
    most_lost = (board.numbers.structure.crippled * piece.full_sr - 1) // 100
    least = min(piece.full_sr - most_lost, piece.full_sr) if piece.kind == "skyship" else 1
    if piece.sr < least:
        set_life(board, piece, least)
        play.tell("{} is patched up to {} {}.", piece, least, piece.scale, veiled="{} is patched up.")


def _keep_marks(piece: Craft, before: Craft) -> None:
    """Rulings cite the undamaged SR, which a scenario calls `sr` and the referee `full_sr`."""
    if piece.full_sr != before.full_sr:
        piece.figures_from["sr"] = "yours"
    elif "sr" in before.figures_from:
        piece.figures_from["sr"] = before.figures_from["sr"]
    else:
        piece.figures_from.pop("sr", None)
