"""Firing a weapon, aiming it at a part, and tipping or rolling the ship so that more weapons bear."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from adjudge.kit import Modifier, Order, Piece, Plain, Play, Refusal, Ruling, Waivable
from adjudge.systems.calidar.battle import areas, gunnery, lookouts, routines
from adjudge.systems.calidar.battle.arms import arms_of
from adjudge.systems.calidar.battle.checks import helm_check
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.hits import follow_hit
from adjudge.systems.calidar.battle.state import Craft, Heel
from adjudge.systems.calidar.battle.turn import Action, ChapterAction, Turn
from adjudge.systems.calidar.rules.host import scale_of
from adjudge.systems.calidar.rules.strikes import HITS, AnyStrike, as_rolled
from adjudge.systems.calidar.terms import PARTS, Part, counted, hexes

_OWN = {"skyship": "her ", "monster": "its ", "hero": "their "}


def legal_shots(turn: Turn) -> list[Order]:
    if turn.shots is None:
        piece = turn.piece
        turn.shots = gunnery.shots(turn.board, turn.state, piece, piece.heel, arms_of(turn.board, piece))
    return turn.shots


def use_weapon(turn: Turn, key: str) -> None:
    routines.use_weapon(turn.state, turn.piece, key)
    if turn.piece.heel == "even" and turn.state.phase == "shooting":
        turn.piece.heel = "held"


class Fire(Action):
    """Fire one weapon at one target.

    It belongs to every phase, so that the referee can allow a shot out of its time.
    """

    name, label, parameters = "fire", "Attack {target} with {weapon}", {"weapon": str, "target": Piece}

    def orders(self, turn: Turn) -> Sequence[Order]:
        return legal_shots(turn) if turn.state.phase == "shooting" else ()

    def attempts(self, turn: Turn) -> Sequence[Order]:
        """A piece with no legal shot gets no turn to shoot, so the reasons are shown before it moves too."""
        piece, phase = turn.piece, turn.state.phase
        if phase == "shooting":
            keys = list(piece.weapons)
        elif phase == "movement" and not piece.move.spent:
            keys = [key for key in piece.weapons if not piece.reloading.get(key)]
        else:
            return ()
        return [("fire", key, target.id) for target in turn.state.enemies(piece) for key in keys]

    def refusals(self, turn: Turn, key: str, target: Craft) -> Iterator[Refusal]:
        piece, phase = turn.piece, turn.state.phase
        if key not in piece.weapons:
            yield Refusal("weapon", f"Its weapons are: {', '.join(piece.weapons) or 'none'}.")
        if target.out or target.side == piece.side:
            yield Refusal("target", "Choose an enemy that is still in the fight.")
        if gunnery.is_too_far_to_single_out(turn.board, turn.state, piece, target):
            within = hexes(turn.board.numbers.creatures.singled_out)
            yield Waivable("singled-out", f"One who is on a deck can be singled out only from {within}.")
        if why := routines.why_unready(piece, key):
            yield Waivable("reloading", f"That weapon is {why}.")
        if phase != "shooting":
            when = "has not begun" if phase == "sails" else "is over"
            yield Waivable("phase", f"Shooting {when} for this round.")
        if piece.weapons[key].needs_no_hit:
            for refusal in gunnery.shot_at(turn.board, turn.state, piece, key, target, piece.heel).refusals:
                yield Waivable(*refusal)

    def ruling(
        self, turn: Turn, modifiers: tuple[Modifier, ...], key: str, target: Craft, aim: Part | None = None
    ) -> Ruling[AnyStrike] | None:
        """A weapon with a save has no ruling of its own: each piece that it catches has one."""
        piece, mount = turn.piece, turn.piece.weapons[key]
        if mount.needs_no_hit:
            return None
        ruling = gunnery.shot_at(turn.board, turn.state, piece, key, target, piece.heel, modifiers, aim)
        sources: dict[str, Craft | tuple[Craft, str]] = {"attacker": piece, "target": target}
        sources["weapon"] = piece, f"weapons.{key}"
        if mount.attack_bonus is not None:
            sources["attacker.attack_bonus"] = piece, f"weapons.{key}.attack_bonus"
        if mount.thac0 is not None:
            sources["attacker.thac0"] = piece, f"weapons.{key}.thac0"
        if gunner := turn.state.hero_at(piece, key):
            sources |= {f"attacker.{figure}": (gunner, figure) for figure in ("attack_bonus", "thac0")}
        return ruling.citing(sources)

    def apply(self, turn: Turn, play: Play, key: str, target: Craft, aim: Part | None = None) -> None:
        board, piece, mount = turn.board, turn.piece, turn.piece.weapons[key]
        name = routines.called(key, mount)
        lookouts.give_away(board, turn.state, piece, play)
        if mount.needs_no_hit:
            use_weapon(turn, key)
            areas.let_loose(turn, play, key, target)
            return
        text = "{0} fires {3}{2} at {1}" if piece.kind == "skyship" else "{0} attacks {1} with {3}{2}"
        by, whose = piece, "" if mount.name else _OWN[piece.kind]
        if gunner := turn.state.hero_at(piece, key):
            by, whose = gunner, "" if mount.name else "the "
        if aim:
            text += f", aiming at the {aim}"
        # The ship is named too, since the ruling has her figures and she may be concealed.
        strike = play.roll(play.ruling, text, by, target, name, whose, piece)
        use_weapon(turn, key)
        if strike.outcome in HITS:
            harm(board, play, by, name, target, as_rolled(strike), scale_of(mount, piece.hp is not None))
            if board.chapters:
                follow_hit(turn, play, mount, target, aim)
        elif strike.outcome == "fumble" and (jam := board.numbers.fighting.jam):
            piece.reloading[key] = piece.reloading.get(key, 1) + jam
            play.tell("{} loses the use of that weapon for {} more.", piece, counted(jam, "round"))

    def station(self, turn: Turn, key: str, target: Craft) -> str | None:
        return key if turn.piece.kind == "skyship" else turn.helm()


class Heeling(Action):
    """A check that tips or rolls a ship before she fires."""

    phases = ("shooting",)
    heel: ClassVar[Heel]

    def orders(self, turn: Turn) -> Sequence[Order]:
        """It is offered only where it would add a shot."""
        ship = turn.piece
        if ship.kind != "skyship" or self.heel not in gunnery.heels(arms := arms_of(turn.board, ship), ship):
            return ()
        heeled = gunnery.shots(turn.board, turn.state, ship, self.heel, arms)
        return [(self.name,)] if len(heeled) > len(legal_shots(turn)) else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if turn.piece.kind != "skyship":
            yield Refusal(self.name, "Only a skyship can tip or roll.")
        if turn.piece.heel != "even":
            yield Waivable(self.name, "A skyship may try to tip or roll once in a round, before she fires.")

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...]) -> Ruling[Plain]:
        return helm_check(turn.board, turn.state, turn.piece, "piloting", modifiers)

    def apply(self, turn: Turn, play: Play) -> None:
        ship = turn.piece
        check = play.roll(play.ruling, "{} tries to {}, to bring her weapons to bear", ship, self.name)
        ship.heel, ship.swaying = self.heel if check.outcome == "success" else "held", True


class Tip(Heeling):
    name, label, heel = "tip", "Tip the ship, so that side swivels shoot across her", "tipped"


class Roll(Heeling):
    name, label, heel = "roll", "Roll the ship, to aim above or below", "rolled"

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if not turn.board.skies.vault:
            yield Refusal("roll", "A ship can roll only in the Great Vault.")
        yield from super().refusals(turn)


_FIRE = Fire()


class Aim(ChapterAction):
    name, label, chapter = "aim", "Aim {weapon} at the {part} of {target}", "damage-location"
    parameters: ClassVar = {"part": str, "weapon": str, "target": Piece}
    phases = ("shooting",)

    def choices(self, turn: Turn) -> list[Order]:
        shots, pieces = legal_shots(turn), turn.state.pieces
        shots = [shot for shot in shots if not turn.piece.weapons[shot[1]].needs_no_hit]
        return [
            ("aim", part, key, at) for _, key, at in shots if pieces[at].kind == "skyship" for part in PARTS
        ]

    def obstacles(self, turn: Turn, part: str, key: str, target: Craft) -> Iterator[Refusal]:
        if part not in PARTS:
            yield Refusal("part", f"Aim at one of: {', '.join(PARTS)}.")
        if target.kind != "skyship":
            yield Refusal("target", "Only a skyship has parts to aim at.")
        yield from _FIRE.refusals(turn, key, target)
        if turn.piece.weapons[key].needs_no_hit:
            yield Refusal("weapon", "A weapon with a save cannot be aimed at a part.")

    def ruling(
        self, turn: Turn, modifiers: tuple[Modifier, ...], part: Part, key: str, target: Craft
    ) -> Ruling[AnyStrike] | None:
        return _FIRE.ruling(turn, modifiers, key, target, part)

    def apply(self, turn: Turn, play: Play, part: Part, key: str, target: Craft) -> None:
        _FIRE.apply(turn, play, key, target, part)

    def station(self, turn: Turn, part: str, key: str, target: Craft) -> str | None:
        return _FIRE.station(turn, key, target)
