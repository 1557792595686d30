"""How the captain fights a creature: with the routine that does most, and a breath where it catches most."""

from adjudge.geometry.hexes import distance
from adjudge.kit import Order
from adjudge.systems.calidar.battle.areas import caught_by, spread_of
from adjudge.systems.calidar.battle.routines import open_routines
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.bot.threats import Profile, mean_damage, profile_of


def best_attack(turn: Turn, shots: list[Order]) -> Order | None:
    """Choose the next attack of the best routine.

    Worth is damage as a share of what each target has left, which masses attacks on the weak.
    """
    piece, pieces = turn.piece, turn.state.pieces
    own, profiles = profile_of(turn.board, turn.state, piece), dict[str, Profile]()

    def share(key: str, target: Craft, apart: int) -> float:
        if (enemy := profiles.get(target.id)) is None:
            enemy = profiles[target.id] = profile_of(turn.board, turn.state, target)
        worth = min(mean_damage(own, key, enemy, apart, 0, "none") / (target.sr or 1), 1)
        return -worth if target.side == piece.side else worth

    best: dict[str, tuple[float, Order]] = {}
    swept = set()
    for shot in shots:
        key, target = shot[1], pieces[shot[2]]
        apart, mount = distance(piece.at, target.at), piece.weapons[key]
        if not (mount.needs_no_hit and spread_of(turn.board, mount)):
            worth = share(key, target, apart)
        elif (key, target.at, target.level) in swept:
            continue
        else:
            swept.add((key, target.at, target.level))
            worth = sum([share(key, each, apart) for each in caught_by(turn, key, target)])
        if worth > (best[key][0] if key in best else 0):
            best[key] = worth, shot
    chosen = best_routine(piece, {key: worth for key, (worth, _) in best.items()})
    return best[chosen][1] if chosen else None


def best_routine(piece: Craft, worths: dict[str, float]) -> str | None:
    """Name the next weapon of the routine that has most left to give, by what one use of each is worth."""
    most, chosen = 0.0, None
    for routine in open_routines(piece) if worths else ():
        left = {key: times - piece.made.get(key, 0) for key, times in routine.items() if worths.get(key)}
        if (worth := sum([worths[key] * times for key, times in left.items()])) > most:
            most, chosen = worth, next(key for key in left if left[key])
    return chosen
