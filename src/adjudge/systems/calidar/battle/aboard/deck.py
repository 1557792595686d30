"""A boarding where heroes are aboard either ship: a few Combat Actions in the host game's figures.

The two ships take turns at the head of the queue. In each turn her heroes attack, and then her marines.
"""

from functools import lru_cache

from adjudge.kit import Modifier, OpenResult, Play, Ruling
from adjudge.systems.calidar.battle import gunnery, routines
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.state import Craft, DeckFight, Fight
from adjudge.systems.calidar.numbers import Marine
from adjudge.systems.calidar.rules.attack import ATTACK, likeness
from adjudge.systems.calidar.rules.shot import Attacker, Shot, Target
from adjudge.systems.calidar.rules.strikes import AnyStrike
from adjudge.systems.calidar.terms import counted
from adjudge.systems.calidar.weapons import Weapon

_NEITHER = "neither"
_MOST_MARINES = 20  # find room to fight at once
_sword = lru_cache(64)(lambda damage: Weapon(damage=damage))


def is_needed(state: Fight, ship: Craft, prize: Craft) -> bool:
    return bool(state.heroes(ship) or state.heroes(prize))


def marine_of(board: Board) -> Marine:
    return board.numbers.marines[board.skies.host]


def begin(board: Board, state: Fight, ship: Craft, prize: Craft, play: Play) -> None:
    """Heroes strike first, so the fight always waits for a person, and the referee can take it over."""
    pair = [ship.id, prize.id] if state.heroes(ship) else [prize.id, ship.id]
    state.deck = DeckFight(boarder=ship.id, defender=prize.id, turns=pair * board.numbers.creatures.actions)
    play.tell("{} boards {}, and a fight breaks out on deck.", ship, prize)
    _give_turn(state, pair[0])


def _give_turn(state: Fight, ship: str) -> None:
    state.queue[0] = ship
    for hero in state.heroes(state.acting):
        routines.begin_round(hero)


def action_of(board: Board, deck: DeckFight) -> int:
    """The Combat Action that is being fought, from 1."""
    return board.numbers.creatures.actions - (len(deck.turns) - 1) // 2


def foes(state: Fight, ship: Craft) -> list[Craft]:
    """Whom a ship's party can attack: the other's heroes and, for her marines, the other ship herself."""
    assert state.deck
    other = state.pieces[state.deck.foe_of(ship.id)]
    return state.heroes(other) + [other] * bool(other.marines)


def run_on(board: Board, state: Fight, deck: DeckFight, play: Play) -> bool:
    """Take the fight one step on, unless it waits for heroes. Say whether it did."""
    ship, prize = state.pieces.get(deck.boarder), state.pieces.get(deck.defender)
    if not (ship and prize and _can_go_on(state, deck, ship, prize)):
        break_off(state, play)
    elif not foes(state, ship):
        settle(state, ship, play)
    elif not foes(state, prize):
        settle(state, prize, play)
    elif _have_struck(state.heroes(state.acting)):
        end_action(board, state, play)
    else:
        return False
    return True


def _have_struck(heroes: list[Craft]) -> bool:
    """A party with no weapons listed is waited for, since its fight is to be run in the host game."""
    is_spent = all(hero.reloading.get(key) for hero in heroes for key in hero.weapons)
    return not heroes or (is_spent and any(hero.made for hero in heroes))


def _can_go_on(state: Fight, deck: DeckFight, ship: Craft, prize: Craft) -> bool:
    """The referee may have changed anything."""
    is_apart = ship.out or prize.out or ship.hidden_from or prize.hidden_from or ship.side == prize.side
    return not is_apart and deck.turns[:1] == state.queue[:1] and {*deck.turns} <= {ship.id, prize.id}


def end_action(board: Board, state: Fight, play: Play) -> None:
    """The acting ship's marines strike, spread over all their foes, and the turn passes to the other ship."""
    ship, deck = state.acting, state.deck
    assert deck
    other, first = state.pieces[deck.foe_of(ship.id)], action_of(board, deck) * ship.marines
    for number in range(first, first + min(ship.marines, _MOST_MARINES)):
        if not (line := state.heroes(other) + [other] * min(other.marines, _MOST_MARINES)):
            break
        target = line[number % len(line)]
        play.between_steps(state)
        strike = play.roll(
            blow_at(board, state, ship, None, target),
            f"A marine of {{0}} attacks {named(target, 1)}",
            ship,
            target,
        )
        deal_damage(board, state, ship, "marines", target, strike.damage, play)
    if deck.turns[1:]:
        del deck.turns[0]
        _give_turn(state, deck.turns[0])
    elif foes(state, ship):
        play.tell("Neither deck is won in this round, and the boarders fall back.")
        _close(state)


def named(target: Craft, index: int) -> str:
    """A template for a target, which is the word of that index."""
    return f"{{{index}}}" if target.aboard else f"a marine of {{{index}}}"


def blow_at(
    board: Board,
    state: Fight,
    piece: Craft,
    key: str | None,
    target: Craft,
    modifiers: tuple[Modifier, ...] = (),
) -> Ruling[AnyStrike]:
    """Rule on a hero's weapon or, with no `key`, on the blow of one of a ship's marines."""
    marine, host = marine_of(board), board.skies.host
    ours = board.tables.mark(f"marines.{host}")
    skills = (piece.attack_bonus, piece.thac0) if key else (marine.attack, marine.attack)
    ac, hp, saves = (
        (target.ac, target.full_hp, target.saves) if target.aboard else (marine.ac, marine.hp, None)
    )
    shot = Shot(
        attacker=Attacker(
            kind="hero", hp=piece.full_hp or marine.hp, attack_bonus=skills[0], thac0=skills[1]
        ),
        weapon=piece.weapons[key] if key else _sword(marine.damage),
        target=Target(kind="hero", class_="A", ar=target.ar, ac=ac, hp=hp, saves=saves),
        distance=1,
        method=2,
        host=host,
        modifiers=modifiers,
    )
    if state.piece_conditions:
        gunnery.add_conditions(state, shot, target, piece)
    return ATTACK(shot, board.tables, alike=likeness(shot, board.numbers)).citing(
        {
            "attacker": piece if key else ours,
            "weapon": (piece, f"weapons.{key}") if key else ours,
            "target": target if target.aboard else ours,
        }
    )


def deal_damage(
    board: Board, state: Fight, by: Craft, weapon: str, target: Craft, damage: int, play: Play
) -> None:
    """Deal hit points to a hero, or to a ship's foremost marine. One blow fells one marine at most."""
    assert state.deck
    if damage and target.aboard:
        harm(board, play, by, weapon, target, damage)
    elif damage:
        play.blow(by, weapon, target, damage, "hp")
        wounds = state.deck.wounds.pop(target.id, 0) + damage
        if wounds < marine_of(board).hp:
            state.deck.wounds[target.id] = wounds
            play.tell("A marine of {} takes {} damage.", target, damage)
        else:
            target.marines -= 1
            left = counted(target.marines, "marine")
            play.tell("A marine of {} falls, which leaves {}.", target, left, veiled="A marine of {} falls.")


def open_result(state: Fight, deck: DeckFight) -> OpenResult:
    ship, prize = state.pieces[deck.boarder], state.pieces[deck.defender]
    choices = {
        ship.id: f"{ship.name} takes {prize.name}",
        prize.id: f"{prize.name} beats the boarders off",
        _NEITHER: "Neither deck is won",
    }
    values: dict[str, str] = {}
    for each in (ship, prize):
        values |= {f"{hero.id}.hp": f"Hit points of {hero.name}" for hero in state.passengers(each)}
        values[f"{each.id}.marines"] = f"Marines of {each.name}"
    return OpenResult("the deck fight", choices, values)


def enter_result(state: Fight, choice: str, play: Play) -> None:
    play.tell("The referee enters the result of the deck fight.")
    if choice in state.pieces:
        settle(state, state.pieces[choice], play)
    else:
        break_off(state, play)


def settle(state: Fight, winner: Craft, play: Play) -> None:
    """End the fight: a defender that loses is taken, and a boarder that loses is beaten off."""
    assert state.deck
    loser = state.pieces[state.deck.foe_of(winner.id)]
    if loser.id == state.deck.defender:
        capture(loser, play)
    else:
        play.tell("{} is beaten off.", loser)
    _close(state)


def capture(ship: Craft, play: Play) -> None:
    ship.out = "captured"
    play.tell("{} strikes her colors.", ship)


def break_off(state: Fight, play: Play) -> None:
    play.tell("The fight on deck breaks off.")
    _close(state)


def _close(state: Fight) -> None:
    if state.deck and state.queue[:1] == state.deck.turns[:1]:
        del state.queue[:1]
    state.deck = None
