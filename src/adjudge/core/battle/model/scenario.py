"""What every scenario has: a map, sides with their pieces, and ways to win."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Annotated, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import (
    Count,
    Form,
    Many,
    Name,
    Number,
    Place,
    Text,
    Whole,
    Word,
    about,
    between,
)
from adjudge.core.reading.pictures import PictureName
from adjudge.core.reading.words import id_of, match_key, name_key, unknown

REFEREE = "referee"
SPECTATOR = "spectator"


def is_open(sides: Container[str] | None, seat: str) -> bool:
    """Whether a seat may know of something that is for these sides alone, or with None for anybody."""
    return sides is None or seat == REFEREE or seat in sides


# Inside `Scenario`, from Python 3.14, its field `about` would hide the function.
_Size = Annotated[Place, about("The map's width and height")]
_Rounds = Annotated[Whole, between(1, limits.ROUNDS), about("The battle is a draw after this many")]


@dataclass(slots=True, kw_only=True)
class Entrant(Form):
    """A piece as a scenario lists it. A game's subclass adds its figures."""

    type: Annotated[Name | None, about("A name from the roster")] = None
    name: Name | None = None
    at: Place
    token_picture: Annotated[PictureName | None, about("An uploaded picture for its counter")] = None
    concealed: Annotated[bool, about("Enemies are not shown its figures")] = False

    def passengers(self) -> Sequence[Any]:
        """List each `Passenger` under its key `aboard`, in a game that has them."""
        return ()

    def party(self) -> list["Entrant"]:
        """Itself, and then those aboard it."""
        return [self, *self.passengers()]


@dataclass(slots=True, kw_only=True)
class Goal(Form):
    """One way to win. Give one of `defeat`, `reach`, `survive` and `feat`."""

    defeat: Annotated[Many[Name], about("Enemy pieces by name, or `all`")] = ()
    reach: Annotated[Place | None, about("A place to get to")] = None
    within: Annotated[Count, about("How near to `reach` is near enough")] = 0
    survive: Annotated[Count | None, about("A number of rounds to last")] = None
    feat: Annotated[Name | None, about("Something that the game counts, such as landing")] = None
    piece: Annotated[Name | None, about("Who must reach, survive or do it; else any piece of the side")] = (
        None
    )

    def check(self) -> None:
        if sum(goal is not None for goal in (self.defeat or None, self.reach, self.survive, self.feat)) != 1:
            raise BadInput("needs just one of defeat, reach, survive and feat")
        if self.defeat and self.piece:
            raise BadInput("does not go with defeat, which lists its own pieces", "piece")
        if self.within and self.reach is None:
            raise BadInput("goes only with reach", "within")


E = TypeVar("E", bound=Entrant)


class _WithFiguresFrom(Form):
    # Not a field, since nobody types it.
    __slots__ = ("figures_from",)
    figures_from: dict[str, str]


@dataclass(slots=True, kw_only=True)
class Arrival(_WithFiguresFrom, Generic[E]):
    """A piece that joins as a round begins, at its place or else as near as there is room."""

    round: Annotated[Whole, between(1, limits.ROUNDS)]
    hidden: Annotated[bool, about("It comes hidden from every enemy")] = False
    piece: E


@dataclass(slots=True, kw_only=True)
class Note(Form):
    at: Place
    text: Name
    secret: Annotated[bool, about("Only the referee sees it")] = False


_Notes = Annotated[Many[Note], about("Words written on the map")]
_Span = Annotated[Number, between(0.1, 10 * limits.MAP)]
_Shift = Annotated[Number, between(-10 * limits.MAP, 10 * limits.MAP)]


@dataclass(slots=True, kw_only=True)
class MapPicture(Form):
    """It is measured in the map's own hexes, squares or feet, so that no change to the map moves it."""

    name: PictureName
    across: Annotated[_Span, about("How many columns it has, or its width in feet")]
    down: Annotated[_Span, about("How many rows it has, or its height in feet")]
    left: Annotated[_Shift, about("How far its left edge is to the right of the map's")] = 0
    top: Annotated[_Shift, about("How far its top edge is below the map's")] = 0
    turned: Annotated[Word[Literal[0, 90, 180, 270]], about("Degrees clockwise, before it is measured")] = 0
    faded: Annotated[Whole, between(0, 90), about("In per cent, so that what is on it stands out")] = 30
    grid: Annotated[bool, about("The grid is drawn over it")] = True


_Picture = Annotated[MapPicture | None, about("An uploaded picture that lies under the grid")]


@dataclass(slots=True, kw_only=True)
class Side(Form, Generic[E]):
    name: Name
    pieces: Many[E]
    wins: Annotated[Many[Goal], about("Any one of these wins, as does being the last side standing")] = ()
    arrivals: Annotated[Many[Arrival[E]], about("Pieces that come later. Until then it has not lost")] = ()
    concealed: Annotated[bool, about("Enemies are not shown its pieces' figures")] = False


class Listed(NamedTuple, Generic[E]):
    """An entrant with the id that orders call it by, its name and its side."""

    id: str
    name: str
    side: str
    entrant: E


class Everyone(tuple[str, ...]):
    """What `defeat: all` becomes: the enemies that the scenario lists, and any that come later."""

    __slots__ = ()


def plain_name(entrant: Entrant) -> str:
    """Give an entrant's own name, or else its roster row's. A row that was written with capitals
    keeps them.
    """
    row = entrant.type or "piece"
    return entrant.name or (row.replace("-", " ").capitalize() if row.islower() else row)


def is_everyone(names: Sequence[str]) -> bool:
    return [match_key(name) for name in names] == ["all"]


def piece_called(name: str, pieces: Sequence[Listed[E]]) -> str | None:
    """The id of the piece that a goal means: the only one so spelt, or else the twin of that number."""
    spelt = [each.id for each in pieces if name_key(plain_name(each.entrant)) == name_key(name)]
    alike = [each.id for each in pieces if match_key(each.name) == match_key(name)]
    return next(iter(spelt if len(spelt) == 1 else alike or spelt), None)


@dataclass(slots=True, frozen=True, kw_only=True)
class Identity(Form):
    """Who a piece is, from battle to battle: what its scenario called it, and on which side.

    One with no `own_name` goes by its roster row, and is counted among its side's: "Raider 2".
    """

    side: Name
    listed_as: Name
    own_name: bool


class Named(Protocol):
    @property
    def name(self) -> str: ...


def numbered(name: str, others: Mapping[str, Named]) -> tuple[str, str]:
    """Give a new piece an id and a name. Only a twin's name is numbered: "Gull+" after "Gull-" is just
    `gull-2`.
    """
    key, with_number = counted(name, others)
    is_twin = with_number != name and any(name_key(each.name) == name_key(name) for each in others.values())
    return key, with_number if is_twin else name


def counted(name: str, taken: Container[str]) -> tuple[str, str]:
    """Find an id that is not taken, and the name that goes with it: "Scout", then "Scout 2"."""
    return next(each for each in _with_numbers(name) if each[0] not in taken)


def counted_in_turn(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Give each name what `counted` would, were the ids before it taken."""
    taken: set[str] = set()
    untried: dict[str, Iterator[tuple[str, str]]] = {}
    for name in names:
        found = next(each for each in untried.setdefault(name, _with_numbers(name)) if each[0] not in taken)
        taken.add(found[0])
        yield found


def _with_numbers(name: str) -> Iterator[tuple[str, str]]:
    for number in count(1):
        full = f"{name[: limits.NAME - 4]} {number}" if number > 1 else name
        yield id_of(full) or f"piece-{number}", full


class Member(NamedTuple):
    """What a battle calls one of its scenario's pieces, and where that piece's figures came from."""

    id: str
    name: str
    figures_from: dict[str, str]


class _WithMembers(Form):
    # Not a field, since nobody types it.
    __slots__ = ("members",)
    members: Sequence[Member]


@dataclass(slots=True, kw_only=True)
class Scenario(_WithMembers, Generic[E]):
    """A battle as it is written down before it begins.

    A game's subclass adds its setting, such as wind, and declares `sides` with its own entrant.
    """

    title: Name = "Untitled battle"
    size: _Size
    rounds: _Rounds = 40
    about: Text = ""
    sides: Many[Side[E]]
    map_notes: _Notes = ()
    map_picture: _Picture = None

    def listed(self) -> list[Listed[E]]:
        """List the pieces that begin the battle. Those who are aboard one come straight after it."""
        entrants: list[tuple[str, Any]] = [
            (side.name, each) for side in self.sides for entrant in side.pieces for each in entrant.party()
        ]
        cast = getattr(self, "members", ())
        if len(cast) != len(entrants):
            cast = list(self._counted())
        return [Listed(member.id, member.name, *each) for member, each in zip(cast, entrants, strict=True)]

    def carriers(self) -> dict[str, str]:
        """For each listed piece that is aboard another, by id: the id of that other."""
        found, ids = dict[str, str](), (each.id for each in self.listed())
        for entrant in (entrant for side in self.sides for entrant in side.pieces):
            carrier = next(ids)
            found |= {next(ids): carrier for _ in entrant.passengers()}
        return found

    def _counted(self) -> Iterator[Member]:
        """Twins numbered in the order of the file, as its goals name them."""
        entrants = (each for side in self.sides for piece in side.pieces for each in piece.party())
        return (Member(key, name, {}) for key, name in counted_in_turn(map(plain_name, entrants)))

    def arrivals_in_order(self) -> list[tuple[str, Arrival[E]]]:
        """Each with its side, in the order in which they come."""
        coming = [(side.name, arrival) for side in self.sides for arrival in side.arrivals]
        return sorted(coming, key=lambda each: each[1].round)

    def holds(self, at: tuple[int, int]) -> bool:
        """Whether a place is on the map."""
        return 0 <= at[0] < self.size[0] and 0 <= at[1] < self.size[1]

    def check(self) -> None:
        if not all(1 <= length <= limits.MAP for length in self.size):
            raise BadInput(f"must be from 1 to {limits.MAP:,} each way", "size")
        if not 1 <= len(self.sides) <= limits.SIDES_IN_BATTLE:
            raise BadInput(f"must list from 1 to {limits.SIDES_IN_BATTLE} sides", "sides")
        placed = [
            each for side in self.sides for each in (*side.pieces, *(one.piece for one in side.arrivals))
        ]
        if sum(len(entrant.party()) for entrant in placed) > limits.PIECES:
            raise BadInput(f"must hold at most {limits.PIECES} pieces in all", "sides")
        for entrant in placed:
            for passenger in entrant.passengers():
                passenger.at = entrant.at
        taken: set[str] = set()
        for index, side in enumerate(self.sides):
            if match_key(side.name) in (REFEREE, SPECTATOR) or side.name.casefold() in taken:
                raise BadInput(f"'{side.name}' is taken: choose another name", "sides", index, "name")
            taken.add(side.name.casefold())
            if not (side.pieces or (side.arrivals and any(each.pieces for each in self.sides))):
                raise BadInput("needs at least one piece", "sides", index, "pieces")
            for number, entrant in enumerate(side.pieces):
                self._check_place(entrant.at, "sides", index, "pieces", number, "at")
            for number, arrival in enumerate(side.arrivals):
                if arrival.round > self.rounds:
                    late = f"is after the battle's {self.rounds} rounds"
                    raise BadInput(late, "sides", index, "arrivals", number, "round")
        for index, note in enumerate(self.map_notes):
            self._check_place(note.at, "map_notes", index, "at")
        for index, side in enumerate(self.sides):
            for number, goal in enumerate(side.wins):
                self._settle(goal, side, "sides", index, "wins", number)

    def _check_place(self, at: tuple[int, int], *field: str | int) -> None:
        if not self.holds(at):
            corner = f"[{self.size[0] - 1}, {self.size[1] - 1}]"
            raise BadInput(f"is off the map, which runs from [0, 0] to {corner}", *field)

    def _settle(self, goal: Goal, side: Side[E], *field: str | int) -> None:
        """Check a goal, and turn the names in it into ids."""

        def find(name: str, own: bool, key: str) -> str:
            pieces = [each for each in self.listed() if (each.side == side.name) == own]
            if (found := piece_called(name, pieces)) is None:
                names = [each.name for each in pieces]
                raise BadInput(unknown(name, names, "piece of this side" if own else "enemy"), *field, key)
            return found

        if goal.reach is not None:
            self._check_place(goal.reach, *field, "reach")
        if goal.survive is not None and goal.survive > self.rounds:
            raise BadInput(f"is more than the battle's {self.rounds} rounds", *field, "survive")
        if goal.piece:
            goal.piece = find(goal.piece, True, "piece")
        if is_everyone(goal.defeat):
            goal.defeat = Everyone(each.id for each in self.listed() if each.side != side.name)
            if len(self.sides) == 1:
                raise BadInput("needs an enemy side", *field, "defeat")
        else:
            goal.defeat = tuple(find(name, False, "defeat") for name in goal.defeat)
