"""What the captain makes of the optional chapters."""

from copy import copy

from adjudge.geometry.hexes import distance
from adjudge.kit import Order, caught_in
from adjudge.systems.calidar.battle import gunnery
from adjudge.systems.calidar.battle.actions.dousing import free_hands
from adjudge.systems.calidar.battle.actions.maneuvers import Hasten, Jink, swerve
from adjudge.systems.calidar.battle.actions.shooting import legal_shots
from adjudge.systems.calidar.battle.actions.sweeping import Sweep
from adjudge.systems.calidar.battle.areas import blast_of, spread_of
from adjudge.systems.calidar.battle.arms import arms_of
from adjudge.systems.calidar.battle.checks import defense_of, helm_check
from adjudge.systems.calidar.battle.hits import fire_from, is_burning
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.bot.goals import Habits, place_to_reach
from adjudge.systems.calidar.rules.strikes import HITS

_TORN_RIGGING = 20.0  # in points of damage, on a ship that wins by getting away
_ROUNDS_ALIGHT = 1.5  # that a new fire is taken to burn
_HASTEN, _JINK, _SWEEP = Hasten(), Jink(), Sweep()


def before_shooting(turn: Turn, habits: Habits) -> Order | None:
    """Fight a fire with the hands that are least missed; or, with no shot, turn to get one."""
    piece = turn.piece
    if habits.fights_fires and (posts := free_hands(turn.board, turn.state)):
        best = _best_by_weapon(turn, turn.state, legal_shots(turn))
        return "douse", min(posts, key=lambda key: best.get(key, 0))
    jinks = _JINK.orders(turn)
    for order in jinks if jinks and not legal_shots(turn) else ():
        turned = copy(turn.state)
        turned.pieces = turned.pieces | {piece.id: copy(piece)}
        swerve(turned.acting, order[1])
        volley = _best_by_weapon(
            turn,
            turned,
            gunnery.shots(turn.board, turned, turned.acting, piece.heel, arms_of(turn.board, piece)),
        )
        gain = helm_check(turn.board, turn.state, piece, "emergency").chance() * sum(volley.values())
        if min(gain, piece.sr / 4) > turn.board.numbers.maneuvers.strain.mean():
            return order
    return None


def _best_by_weapon(turn: Turn, state: Fight, shots: list[Order]) -> dict[str, float]:
    best: dict[str, float] = {}
    for _, key, target in shots:
        ruling = gunnery.shot_at(turn.board, state, state.acting, key, state.pieces[target], turn.piece.heel)
        best[key] = max(best.get(key, 0), ruling.mean("damage"))
    return best


def best_use(turn: Turn, shot: Order, habits: Habits) -> Order:
    """A plain shot, or whatever does more with the same weapon: a sweep, or aiming at a runner's rigging."""
    board, state, (_, key, name) = turn.board, turn.state, shot
    target = state.pieces[name]
    if turn.piece.weapons[key].needs_no_hit or target.hp is not None:
        return shot
    plain = gunnery.shot_at(board, state, turn.piece, key, target, turn.piece.heel)
    catches = plain.chance(*HITS) * (1 - defense_of(board, target).chance("saved"))
    uses = [(plain.mean("damage") + catches * _burning(turn, key, target), shot)]
    uses += [(_swept(turn, *order[1:]), order) for order in _SWEEP.orders(turn) if order[1] == key]
    can_be_slowed = target.hits and target.hits.rigging < board.numbers.hurts.most
    if habits.aims and can_be_slowed and place_to_reach(board, target):
        aimed = gunnery.shot_at(board, state, turn.piece, key, target, turn.piece.heel, aim="rigging")
        uses.append(
            (aimed.mean("damage") + aimed.chance(*HITS) * _TORN_RIGGING, ("aim", "rigging", key, name))
        )
    return max(uses)[1]


def _burning(turn: Turn, key: str, target: Craft) -> float:
    """The damage to expect of a fire, if this weapon starts one."""
    fire = fire_from(turn.board, turn.piece.weapons[key])
    if not (fire and fire.each_round) or is_burning(turn.state, target):
        return 0
    return _ROUNDS_ALIGHT * float(fire.each_round.mean())


def _swept(turn: Turn, key: str, target: str) -> float:
    """The damage to expect among enemies, less that among friends."""
    total, full = 0.0, float(turn.piece.weapons[key].damage.mean())
    for each in caught_in(turn.game, turn.state, blast_of(turn, key, turn.state.pieces[target])):
        fails = 1 - defense_of(turn.board, each).chance("saved")
        damage = min(full * (1 + fails) / 2 + fails * _burning(turn, key, each), each.sr)
        total += -damage if each.side == turn.piece.side else damage
    return total


def before_moving(turn: Turn) -> Order | None:
    """Call for ramming speed when it could close the gap to an enemy."""
    ship, burst = turn.piece, turn.piece.mv + turn.board.numbers.maneuvers.racing
    for order in _HASTEN.orders(turn):
        nearest = min((distance(ship.at, enemy.at) for enemy in turn.state.enemies(ship)), default=0)
        if ship.mv < nearest <= burst + 1:
            return order
    return None


def breath_room(turn: Turn, habits: Habits) -> int:
    """The hexes to keep from each friend, which is the reach of the enemies' widest area."""
    if not habits.spreads_out or "area-attacks" not in turn.board.chapters:
        return 0
    mounts = [mount for enemy in turn.state.enemies(turn.piece) for mount in enemy.weapons.values()]
    return max((spread.radius for mount in mounts if (spread := spread_of(turn.board, mount))), default=0)
