"""A breath or a spell in a deck fight. It catches the other ship's heroes and a few of her marines."""

from adjudge.kit import Plain, Play, Risk, Ruling, strike_area
from adjudge.systems.calidar.battle import routines
from adjudge.systems.calidar.battle.aboard import deck
from adjudge.systems.calidar.battle.areas import blast_of, scale_of_area, spread_of
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import save_of
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.rules.host import rate
from adjudge.systems.calidar.rules.save import SAVE, Throw
from adjudge.systems.calidar.terms import counted
from adjudge.systems.calidar.weapons import Mount


def is_area(board: Board, mount: Mount) -> bool:
    return mount.needs_no_hit and spread_of(board, mount) is not None


def caught(board: Board, state: Fight) -> list[Craft]:
    """Those whom the acting party's area would catch. A ship is listed once for each marine of hers."""
    assert state.deck
    other = state.pieces[state.deck.foe_of(state.acting.id)]
    return state.heroes(other) + [other] * min(other.marines, board.numbers.creatures.marines_caught)


def _save(board: Board, mount: Mount, target: Craft) -> Ruling[Plain]:
    assert mount.save
    if target.aboard:
        return save_of(board, target, mount.save)
    return SAVE(Throw(save=mount.save, host=board.skies.host), board.tables).citing({})


def risk_of(board: Board, state: Fight, hero: Craft, key: str, target: str) -> Risk | None:
    """The target's save, and who is caught. How many marines are left may be a concealed figure."""
    if not is_area(board, mount := hero.weapons[key]):
        return None
    foes, most = caught(board, state), counted(board.numbers.creatures.marines_caught, "marine")
    names = dict.fromkeys(each.name if each.aboard else f"up to {most}" for each in foes)
    return Risk(_save(board, mount, state.pieces[target]), f"It catches {', '.join(names)}.")


def let_loose(turn: Turn, play: Play, key: str, target: Craft) -> None:
    """The damage is rolled once, and then each who is caught rolls a save. It is the hero's part of
    the turn.
    """
    board, state, hero = turn.board, turn.state, turn.piece
    mount, blast, foes = hero.weapons[key], blast_of(turn, key, target), caught(board, state)
    play.tell("{0} lets loose on the deck: {1}.", hero, blast.label)
    routines.use_weapon(state, hero, key)
    rolled = strike_area(turn.game, state, blast, play, [each for each in foes if each.aboard])
    # Marines are no pieces, so their saves and wounds are kept here.
    times, per = rate(scale_of_area(state, blast) or "hp", "hp", board.skies.host, board.numbers)
    setter = [hero] if hero.id in state.concealed_pieces else []  # the number to reach is a figure of theirs
    for ship in (each for each in foes if not each.aboard):
        play.between_steps(state)
        text = "A marine of {0} rolls against {1}"
        is_saved = play.roll(_save(board, mount, ship), text, ship, blast.label, *setter).outcome != "failed"
        taken = blast.share(rolled, is_saved) * times // per
        deck.deal_damage(board, state, hero, blast.label, ship, taken, play)
