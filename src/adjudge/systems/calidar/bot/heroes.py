"""How the captain plays heroes: in their carrier's turn, and in a deck fight."""

from adjudge.kit import Order
from adjudge.systems.calidar.battle import gunnery
from adjudge.systems.calidar.battle.aboard import deck, deck_areas
from adjudge.systems.calidar.battle.aboard.heroes import free_stations
from adjudge.systems.calidar.battle.arms import arms_of
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.damage import life_of
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import END, Turn
from adjudge.systems.calidar.bot.creatures import best_attack, best_routine


def hero_order(turn: Turn) -> Order:
    """Once the carrier has fired, each hero attacks. One with no attack and no station takes a weapon."""
    board, state, carrier = turn.board, turn.state, turn.piece
    aboard = state.heroes(carrier)
    for hero in aboard:
        shots = _has_weapon_ready(hero) and gunnery.shots(
            board, state, hero, "even", arms_of(board, hero, True)
        )
        if shots and (shot := best_attack(turn.part_of(hero), shots)):
            return "attack", hero.id, *shot[1:]
        if not (hero.station or hero.made) and (key := _weapon_to_take(board, carrier, hero, aboard)):
            return "take", hero.id, key
    return END


def _has_weapon_ready(hero: Craft) -> bool:
    return not all(map(hero.reloading.get, hero.weapons))


def _weapon_to_take(board: Board, ship: Craft, hero: Craft, aboard: list[Craft]) -> str | None:
    """The heaviest that is free, of those that the hero would aim better than its crew does."""

    def is_better(key: str) -> bool:
        crew = gunnery.manned(gunnery.attacker_of(board, ship, ship.heel), ship.weapons[key])
        return (
            hero.attack_bonus > crew.attack_bonus
            if board.skies.host == "d20"
            else hero.thac0 < (crew.thac0 or 0)
        )

    free = [key for key in free_stations(ship, aboard) if key in ship.weapons and is_better(key)]
    return max(free, key=arms_of(board, ship).weights.__getitem__, default=None)


def deck_order(turn: Turn) -> Order:
    """Each hero uses their best routine on the foe who is nearest to falling."""
    board, state = turn.board, turn.state
    marine = deck.marine_of(board).hp

    def life(foe: Craft) -> int:
        return life_of(foe) if foe.aboard else marine

    def worth(hero: Craft, key: str) -> float:
        """Damage past what a foe has left is wasted."""
        foes = deck_areas.caught(board, state) if deck_areas.is_area(board, hero.weapons[key]) else [target]
        return sum(min(deck.blow_at(board, state, hero, key, foe).mean("damage"), life(foe)) for foe in foes)

    target = min(deck.foes(state, turn.piece), key=life)
    for hero in state.heroes(turn.piece):
        ready = [key for key in hero.weapons if not hero.reloading.get(key)]
        worths = {key: worth(hero, key) for key in ready}
        if key := best_routine(hero, worths):
            return "attack", hero.id, key, target.id
    return END


def party_strength(board: Board, state: Fight, ship: Craft) -> int:
    """What the heroes aboard a ship are worth in a deck fight, in marines."""
    return sum(life_of(hero) for hero in state.heroes(ship)) // deck.marine_of(board).hp
