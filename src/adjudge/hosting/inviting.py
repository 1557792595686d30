"""Making a seat from what the game master asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.words import match, unknown
from adjudge.hosting.seats import Seat


def new_seat(
    key: str,
    battle: RecordedBattle,
    *,
    name: str | None = None,
    side: str | None = None,
    pieces: Sequence[str] = (),
    stations: Sequence[str] = (),
    own_dice: bool = False,
    picks: bool = False,
) -> Seat:
    """For a side, for some of its pieces, for some stations of one piece, or else for a spectator."""
    side, cast = None if side is None else battle.setup.side(side), battle.engine.state.pieces
    chosen = [cast[each] for each in _found(pieces, cast, "piece")]
    for piece in chosen:
        side = side or piece.side
        if piece.side != side:
            raise BadInput(f"must all be on one side, and {piece.name} is not on {side}", "pieces")
    if picks and (chosen or not side):
        raise BadInput("goes with a side, and no pieces", "picks")
    if stations and len(chosen) != 1:
        raise BadInput("go with just one piece", "stations")
    posts = battle.engine.game.crew_stations(chosen[0]) if stations else {}
    command = f"One of {side}" if picks else ", ".join(piece.name for piece in chosen)
    return Seat(
        battle=key,
        name=name or command or side or "Spectator",
        player=name,
        side=side,
        pieces=[piece.id for piece in chosen],
        stations=_found(stations, posts, "station"),
        own_dice=own_dice,
        picks=picks,
    )


def with_pick(seat: Seat, battle: RecordedBattle, piece: str) -> Seat:
    """The player picks, so that a game master who plays against them need not see what there is."""
    if not seat.picks:
        raise Refused("picked", "This seat has no piece to pick. The game master can make another link.")
    own = {key: each for key, each in battle.engine.state.pieces.items() if each.side == seat.side}
    if (key := piece if piece in own else match(piece, own)) is None:
        raise BadInput(unknown(piece, own, "piece"), "piece")
    return replace(seat, pieces=[key], picks=False)


def _found(words: Sequence[str], known: Mapping[str, object], what: str) -> list[str]:
    keys = []
    for word in words:
        key = word if word in known else match(word, known)
        if key is None:
            raise BadInput(unknown(word, known, what), f"{what}s")
        keys.append(key)
    return list(dict.fromkeys(keys))
