"""The orders of heroes, which they give in their carrier's turn."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from adjudge.kit import Modifier, Order, Piece, Play, Refusal, Ruling, Waivable, own_station, spoken
from adjudge.systems.calidar.battle import routines
from adjudge.systems.calidar.battle.aboard import deck, deck_areas, heroes
from adjudge.systems.calidar.battle.actions.shooting import Fire, legal_shots
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import Action, Turn
from adjudge.systems.calidar.rules.strikes import AnyStrike
from adjudge.systems.calidar.terms import HELM

_FIRE = Fire()


class HeroAction(Action):
    """An order whose first word is a hero aboard the acting piece."""

    phases: ClassVar[tuple[str, ...]] = ("shooting",)

    def orders(self, turn: Turn) -> Sequence[Order]:
        return self.choices(turn) if turn.heroes() else ()

    def choices(self, turn: Turn) -> list[Order]:
        raise NotImplementedError

    def station(self, turn: Turn, hero: Craft, *words: Any) -> str | None:
        return own_station(hero) if hero.aboard == turn.piece.id else None

    def target(self, order: Order) -> str | None:
        return order[-1] if self.piece_indexes[1:] else None

    def refusals(self, turn: Turn, hero: Craft, *words: Any) -> Iterator[Refusal]:
        if hero.aboard != turn.piece.id or hero.out:
            yield Refusal("hero", f"Choose one who is aboard {turn.piece.name}, and still in the fight.")
        yield from self.obstacles(turn, hero, *words)

    def obstacles(self, turn: Turn, hero: Craft, *words: Any, **_: Any) -> Iterator[Refusal]:
        if hero.made:
            yield Waivable("acted", f"{hero.name} has had their turn in this round.")


class Attack(HeroAction):
    """A hero attacks with a weapon of their own. In a deck fight, a ship stands for her marines."""

    name, label = "attack", "{hero} attacks {target} with {weapon}"
    parameters: ClassVar = {"hero": Piece, "weapon": str, "target": Piece}
    phases = ("shooting", "boarding")

    def choices(self, turn: Turn) -> list[Order]:
        state, found = turn.state, list[Order]()
        for hero in turn.heroes():
            if state.deck:
                ready = [key for key in hero.weapons if not hero.reloading.get(key)]
                tried = [(key, foe) for foe in deck.foes(state, turn.piece) for key in ready]
                allowed = [each for each in tried if not deck.blow_at(turn.board, state, hero, *each).refused]
                found += [(self.name, hero.id, key, foe.id) for key, foe in allowed]
            elif state.phase == "shooting":
                found += [(self.name, hero.id, *shot[1:]) for shot in legal_shots(turn.part_of(hero))]
        return found

    def attempts(self, turn: Turn) -> list[Order]:
        state = turn.state
        waiting = [hero for hero in turn.heroes() if not hero.made and state.phase == "shooting"]
        return [
            (self.name, hero.id, key, target.id)
            for hero in waiting
            for target in state.enemies(hero)
            for key in hero.weapons
        ]

    def obstacles(self, turn: Turn, hero: Craft, key: str, target: Craft) -> Iterator[Refusal]:
        if not turn.state.deck:
            yield from _FIRE.refusals(turn.part_of(hero), key, target)
            return
        if key not in hero.weapons:
            yield Refusal("weapon", f"Their weapons are: {', '.join(hero.weapons) or 'none'}.")
        if not any(target is each for each in deck.foes(turn.state, turn.piece)):
            yield Refusal("target", "Choose a hero of the other ship, or that ship for her marines.")
        if why := routines.why_unready(hero, key):
            yield Waivable("reloading", f"That weapon is {why}.")

    def ruling(
        self, turn: Turn, modifiers: tuple[Modifier, ...], hero: Craft, key: str, target: Craft
    ) -> Ruling[AnyStrike] | None:
        if not turn.state.deck:
            return _FIRE.ruling(turn.part_of(hero), modifiers, key, target)
        if deck_areas.is_area(turn.board, hero.weapons[key]):
            return None  # each who is caught has a ruling of their own
        return deck.blow_at(turn.board, turn.state, hero, key, target, modifiers)

    def apply(self, turn: Turn, play: Play, hero: Craft, key: str, target: Craft) -> None:
        if not turn.state.deck:
            _FIRE.apply(turn.part_of(hero), play, key, target)
            return
        if deck_areas.is_area(turn.board, hero.weapons[key]):
            deck_areas.let_loose(turn.part_of(hero), play, key, target)
            return
        name = routines.called(key, hero.weapons[key])
        strike = play.roll(
            play.ruling, f"{{0}} attacks {deck.named(target, 1)} with {{2}}", hero, target, name
        )
        routines.use_weapon(turn.state, hero, key)
        deck.deal_damage(turn.board, turn.state, hero, name, target, strike.damage, play)


class Take(HeroAction):
    name, label = "take", "{hero} takes the {station}"
    parameters: ClassVar = {"hero": Piece, "station": str}

    def choices(self, turn: Turn) -> list[Order]:
        aboard = turn.heroes()
        free = heroes.free_stations(turn.piece, aboard)
        return [(self.name, hero.id, key) for hero in aboard if not hero.made for key in free]

    def obstacles(self, turn: Turn, hero: Craft, key: str) -> Iterator[Refusal]:
        if other := turn.state.hero_at(turn.piece, key):
            yield Refusal("station", f"{other.name} works that station, and it takes one.")
        if key not in (free := heroes.free_stations(turn.piece, turn.heroes())):
            yield Refusal("station", f"The free stations are: {', '.join(free) or 'none'}.")
        yield from super().obstacles(turn, hero)

    def apply(self, turn: Turn, play: Play, hero: Craft, key: str) -> None:
        turn.game.embark(turn.state, hero, turn.piece, key)
        routines.occupy(turn.state, hero)
        play.tell("{} takes the {}.", hero, spoken(key))


class Cross(HeroAction):
    name, label = "cross", "{hero} crosses to {carrier}"
    parameters: ClassVar = {"hero": Piece, "carrier": Piece}

    def choices(self, turn: Turn) -> list[Order]:
        waiting = [hero for hero in turn.heroes() if not hero.made]
        near = heroes.crossings(turn.state, turn.piece) if waiting else ()
        return [(self.name, hero.id, each.id) for hero in waiting for each in near]

    def obstacles(self, turn: Turn, hero: Craft, carrier: Craft) -> Iterator[Refusal]:
        if carrier.aboard or carrier.out or carrier.side != hero.side or carrier is turn.piece:
            yield Refusal("carrier", "Choose another ship or mount of your side that is still in the fight.")
        if not heroes.is_alongside(turn.piece, carrier):
            yield Waivable("range", "It must be in the next hex, and within a level.")
        yield from super().obstacles(turn, hero)

    def apply(self, turn: Turn, play: Play, hero: Craft, carrier: Craft) -> None:
        """One who lands on a mount with no rider takes its reins."""
        reins = carrier.kind == "monster" and not turn.state.hero_at(carrier, HELM)
        play.tell("{} crosses to {}.", hero, carrier)
        turn.game.embark(turn.state, hero, carrier, HELM if reins else None)
        routines.occupy(turn.state, hero)
