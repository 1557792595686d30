"""The captain: masses its fire on the weak, boards when the odds favor it, and reefs in a storm."""

from collections.abc import Sequence
from functools import partial

from adjudge.geometry.hexes import distance
from adjudge.kit import Order
from adjudge.systems.calidar.battle import gunnery, rounds
from adjudge.systems.calidar.battle.actions.closing import boarding_conditions, prizes
from adjudge.systems.calidar.battle.arms import Arms, arms_of
from adjudge.systems.calidar.battle.checks import helm_check
from adjudge.systems.calidar.battle.routines import routines_of
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import END, Turn
from adjudge.systems.calidar.bot import chapters, creatures, heroes, navigator
from adjudge.systems.calidar.bot.goals import CAPTAIN, Habits, as_creature, weakest_enemy
from adjudge.systems.calidar.bot.threats import mean_damage, profile_of

_SWAYING = 0.75  # of her hits are left to a ship that tips or rolls
_HEELING = {"tipped": ("tip",), "rolled": ("roll",)}


def captain(turn: Turn, habits: Habits = CAPTAIN) -> Sequence[Order]:
    piece, phase = turn.piece, turn.state.phase
    if phase == "movement" and routines_of(piece):
        habits = as_creature(habits)
    if turn.state.deck:
        return [heroes.deck_order(turn)]
    if phase == "shooting" and habits.keeps == "away" and piece.hidden_from:
        return [END]
    if (
        turn.board.chapters
        and phase in ("shooting", "movement")
        and (orders := _by_the_chapters(turn, habits))
    ):
        return orders
    if phase == "movement":
        return [navigator.recover(turn, habits)] if piece.winded else navigator.move(turn, habits)
    if phase == "shooting":
        return [_shoot(turn, habits)]
    return [_board(turn, habits) if phase == "boarding" else _trim(turn)]


def _by_the_chapters(turn: Turn, habits: Habits) -> Sequence[Order]:
    if turn.state.phase == "shooting":
        order = chapters.before_shooting(turn, habits) or _shoot(turn, habits)
        return [chapters.best_use(turn, order, habits) if order[0] == "fire" else order]
    if opening := chapters.before_moving(turn):
        return [opening]
    return () if turn.piece.winded else navigator.move(turn, habits, chapters.breath_room(turn, habits))


def _trim(turn: Turn) -> Order:
    """A furled ship sets sail, so that her move can decide afresh whether to lie still."""
    ship = turn.piece
    reef = ship.drive == "sails" and rounds.in_heavy_weather(turn.board, turn.state, ship)
    return END if reef == ship.reefed and not ship.furled else ("reef",) if reef else ("unreef",)


def _board(turn: Turn, habits: Habits) -> Order:
    numbers = turn.board.numbers

    def strength(ship: Craft) -> int:
        party = heroes.party_strength(turn.board, turn.state, ship)
        return ship.marines + party + numbers.commander[ship.command] // numbers.d20.points

    def defense(prize: Craft) -> int:
        return strength(prize) - sum(each.value for each in boarding_conditions(turn, prize))

    weakest = min(prizes(turn.state, turn.piece), key=defense, default=None)
    if weakest and habits.quarry == "prize":
        return "board", weakest.id
    # At even strength it is a gamble, worth taking only against the sounder ship.
    if weakest and (strength(turn.piece), weakest.sr) > (defense(weakest), turn.piece.sr):
        return "board", weakest.id
    return END


def _shoot(turn: Turn, habits: Habits) -> Order:
    """Choose a shot, or else what a hero does."""
    return _shot(turn, habits) or heroes.hero_order(turn)


def _shot(turn: Turn, habits: Habits) -> Order | None:
    """It never tries a shot that only a critical would hit, nor spends a siege weapon on one person."""
    board, state, piece = turn.board, turn.state, turn.piece
    arms = arms_of(board, piece, skip_critical_only=True)
    shots = gunnery.shots(board, state, piece, piece.heel, arms)
    for heel in gunnery.heels(arms, piece):
        heeled = gunnery.shots(board, state, piece, heel, arms)
        if len(heeled) > len(shots) and (not shots or _pays_to_heel(turn, arms, shots, heeled)):
            return _HEELING[heel]
    if habits.quarry == "weakest" and shots:
        weakest = weakest_enemy(state, piece).id
        shots = [shot for shot in shots if weakest in (shot[2], state.pieces[shot[2]].aboard)] or shots
    if not shots:
        return None
    if routines_of(piece):
        return creatures.best_attack(turn, shots)
    shots = [shot for shot in shots if not state.pieces[shot[2]].aboard] or shots
    if shots[0][2] == shots[-1][2]:  # they are listed by target
        return shots[0]
    return max([shot for shot in shots if shot[1] == shots[0][1]], key=partial(_share, turn))


def _pays_to_heel(turn: Turn, arms: Arms, shots: list[Order], heeled: list[Order]) -> bool:
    plain = _broadside(arms, shots)
    gain = _broadside(arms, heeled) * (_SWAYING if turn.piece.turning == "none" else 1)
    return gain > plain and gain * helm_check(turn.board, turn.state, turn.piece, "piloting").chance() > plain


def _broadside(arms: Arms, shots: list[Order]) -> float:
    """The damage, if each weapon with a shot were to hit."""
    keys = [shot[1] for shot in shots]
    return sum([weight for key, weight in arms.weights.items() if key in keys])


def _share(turn: Turn, shot: Order) -> float:
    """A shot's mean damage, as a share of what its target has left: that masses fire on the weak."""
    piece, target = turn.piece, turn.state.pieces[shot[2]]
    own, enemy = profile_of(turn.board, turn.state, piece), profile_of(turn.board, turn.state, target)
    apart, rise = distance(piece.at, target.at), target.level - piece.level
    return mean_damage(own, shot[1], enemy, apart, rise, piece.turning) / (target.sr or 1)
