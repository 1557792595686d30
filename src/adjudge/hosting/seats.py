"""Who is asking: a seat that the game master handed out, or the game master."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from secrets import token_hex, token_urlsafe
from typing import Any

from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.model.state import Piece


def fresh_token() -> str:
    return token_urlsafe(24)


def fresh_id() -> str:
    return token_hex(6)


@dataclass(frozen=True, kw_only=True)
class Seat:
    """A player's place at a battle, reached by a link.

    With no `side` it is a spectator's, and with no `pieces` it commands the whole side.

    `stations` are parts of its one piece. `player` is its name, if that is a person's. With `own_dice` the
    battle waits for its rolls.
    One that `picks` commands nothing until its player has picked a piece of the side.
    `earlier` holds its place in each battle that it has moved on from.
    """

    battle: str
    name: str
    player: str | None = None
    side: str | None = None
    pieces: list[str] = field(default_factory=list)
    stations: list[str] = field(default_factory=list)
    own_dice: bool = False
    picks: bool = False
    earlier: list[dict[str, Any]] = field(default_factory=list)
    id: str = field(default_factory=fresh_id)
    token: str = field(default_factory=fresh_token)

    @property
    def viewpoint(self) -> str:
        """Whose knowledge it shares, as `Battle.view` takes it."""
        return self.side or SPECTATOR

    @property
    def has_whole_side(self) -> bool:
        return not (self.pieces or self.picks)

    def commands(self, piece: str | None) -> bool:
        return self.has_whole_side or piece in self.pieces

    def following(self, cast: Mapping[str, Piece]) -> "Seat":
        """On the side that its pieces have gone over to, once none is left on its own."""
        sides = [cast[key].side for key in self.pieces if key in cast]
        return self if not sides or self.side in sides else replace(self, side=sides[0])

    def changed(self, name: str | None = None, own_dice: bool | None = None) -> "Seat":
        own = self.own_dice if own_dice is None else own_dice
        return replace(self, name=name or self.name, player=name or self.player, own_dice=own)


@dataclass(frozen=True)
class Master:
    """The game master, seeing as the referee, a side or a spectator; with no `viewpoint`, as their
    role has it.
    """

    viewpoint: str | None = REFEREE


Visitor = Seat | Master


class Forbidden(Exception):
    """This visitor may not ask that, whatever the state of the battle."""
