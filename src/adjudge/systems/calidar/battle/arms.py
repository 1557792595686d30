"""Which of a piece's weapons reach a place, by the attack rule's own limits and with nothing in between."""

from functools import cached_property, lru_cache
from typing import Any

from adjudge.systems.calidar.battle.board import Board, ShotRules
from adjudge.systems.calidar.battle.state import Craft, Heel
from adjudge.systems.calidar.rules.attack import UNTRAINED, farthest, span_of
from adjudge.systems.calidar.rules.host import ranges_of
from adjudge.systems.calidar.rules.modifiers import crew_of
from adjudge.systems.calidar.rules.shot import Attacker
from adjudge.systems.calidar.rules.sight import bears, is_too_near, steepest, within_reach
from adjudge.systems.calidar.terms import Crew, Kind
from adjudge.systems.calidar.weapons import Mount


class Arms:
    """A piece's weapons and their crews. Pieces that are armed alike share one, so it is quick to hash."""

    def __init__(
        self,
        shot_rules: ShotRules,
        kind: Kind,
        crew: Crew,
        trained: bool,
        skip_critical_only: bool,
        *listed: Any,
    ) -> None:
        """`listed` is the weapons' keys, and then the weapons.

        `skip_critical_only` leaves out the shots that only a critical could hit.
        """
        half, numbers = len(listed) // 2, shot_rules.tables.values
        self.shot_rules, self.kind = shot_rules, kind
        self.mounts: dict[str, Mount] = dict(zip(listed[:half], listed[half:], strict=True))
        self.spans: dict[str, float] = {}
        for key, mount in self.mounts.items():
            hands = crew_of(Attacker(crew=mount.crew or crew, starfolk_trained=trained), mount)
            long_at_most = hands in UNTRAINED or (skip_critical_only and not mount.aiming_device)
            self.spans[key] = (
                ranges_of(mount, numbers).long
                if long_at_most
                else farthest(mount, kind, shot_rules.vault, numbers)
            )
        self.farthest = max([0, *self.spans.values()]) + shot_rules.altitude * numbers.altitude.most
        """In hexes, from any height."""
        self.heels: list[Heel] = []
        if kind == "skyship" and any(mount.swivel for mount in self.mounts.values()):
            self.heels.append("tipped")
        if kind == "skyship" and shot_rules.vault:
            self.heels.append("rolled")

    @cached_property
    def weights(self) -> dict[str, float]:
        """The mean damage of each weapon's hit."""
        return {key: float(mount.damage.mean()) for key, mount in self.mounts.items()}


_arms = lru_cache(1024)(Arms)


def arms_of(board: Board, piece: Craft, skip_critical_only: bool = False) -> Arms:
    weapons = piece.weapons
    return _arms(
        board.shot_rules,
        piece.kind,
        piece.crew,
        piece.starfolk_trained,
        skip_critical_only,
        *weapons,
        *weapons.values(),
    )


@lru_cache(32768)
def bearing_on(arms: Arms, heel: Heel, off_bow: int | None, distance: int, rise: int) -> list[str]:
    """The weapons with a shot so far and so steep, along a bearing that is counted from the bow."""
    in_arc = _in_arc(arms, heel == "tipped", off_bow)
    return [key for key in _carrying(arms, heel == "rolled", distance, rise) if key in in_arc]


@lru_cache(8192)
def _in_arc(arms: Arms, tipped: bool, off_bow: int | None) -> set[str]:
    return {
        key for key, mount in arms.mounts.items() if arms.kind == "hero" or bears(mount, "n", off_bow, tipped)
    }


@lru_cache(16384)
def _carrying(arms: Arms, rolled: bool, distance: int, rise: int) -> list[str]:
    vault, numbers = arms.shot_rules.vault, arms.shot_rules.tables.values
    span = span_of(distance, rise, vault, arms.shot_rules.altitude, numbers)
    aims_freely = arms.kind != "skyship" or (rolled and vault)
    return [
        key
        for key, mount in arms.mounts.items()
        if span <= arms.spans[key]
        and not is_too_near(mount, distance, vault)
        and within_reach(arms.kind, ranges_of(mount, numbers).long, rise)
        and (aims_freely or abs(rise) <= steepest(mount, distance, rise > 0, vault, numbers))
    ]
