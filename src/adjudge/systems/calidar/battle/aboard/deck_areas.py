"""A breath or a spell in a deck fight. It catches the other ship's heroes and a few of her marines."""

from adjudge.kit import Plain, Play, Risk, Ruling
from adjudge.systems.calidar.battle import routines
from adjudge.systems.calidar.battle.aboard import deck
from adjudge.systems.calidar.battle.areas import spread_of
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import save_of
from adjudge.systems.calidar.battle.state import Craft, Fight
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


def let_loose(board: Board, state: Fight, play: Play, hero: Craft, key: str) -> None:
    """The damage is rolled once, and then each who is caught rolls a save."""
    mount = hero.weapons[key]
    name = routines.called(key, mount)
    damage = max(play.dice("{1} from {0}: damage", hero, name).total(mount.damage), 0)
    told = "{0} lets loose on the deck: {1} does {2} damage"
    play.tell(told + " ({3}).", hero, name, damage, mount.damage, veiled=told + ".")
    routines.use_weapon(state, hero, key)
    setter = [hero] if hero.id in state.concealed_pieces else []  # the number to reach is a figure of theirs
    for target in caught(board, state):
        play.between_steps(state)
        who = "{0}" if target.aboard else "A marine of {0}"
        save = play.roll(_save(board, mount, target), who + " rolls against {1}", target, name, *setter)
        taken = damage if save.outcome == "failed" else 0 if mount.saved == "none" else damage // 2
        deck.land(board, state, hero, name, target, taken, play)
