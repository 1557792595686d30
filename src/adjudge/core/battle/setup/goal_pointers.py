"""Goals that point at their pieces, as `/sides/1/pieces/0` does, in a scenario that is being edited.

A name may change with each key that is pressed, and a twin's number with each piece that is added. A
pointer does not, so an editor needs to know nothing of how pieces are named. The scenario must be tidy, but
need not be sound.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from adjudge.core import limits
from adjudge.core.battle.model.scenario import (
    Entrant,
    Listed,
    counted_in_turn,
    is_everyone,
    piece_called,
    plain_name,
)
from adjudge.core.errors import BadInput, Field
from adjudge.core.reading.paths import merged, texts_in
from adjudge.core.reading.words import name_key

_POINTER = "/sides/"
Data = Mapping[str, Any]
Renaming = Callable[[str, list[Listed[Entrant]], Field], str]
"""Takes what a goal calls a piece, the pieces that it may mean, and the goal's field."""


class Cast:
    """A scenario's pieces, each with its pointer for an id. A roster row may give a name, and passengers."""

    def __init__(self, scenario: Data, roster: Mapping[str, Any]) -> None:
        every = (
            (pointer, str(number), entrant)
            for number, side in _numbered(scenario.get("sides"))
            for pointer, entrant in _entrants(side.get("pieces"), f"{_POINTER}{number}/pieces", roster)
        )
        if len(found := list(islice(every, limits.PIECES + 1))) > limits.PIECES:
            raise BadInput(f"must hold at most {limits.PIECES} pieces in all", "sides")
        names = counted_in_turn(plain_name(entrant) for _, _, entrant in found)
        self._scenario = scenario
        self._pieces = [
            Listed(pointer, name, side, entrant)
            for (pointer, side, entrant), (_, name) in zip(found, names, strict=True)
        ]

    def names(self) -> dict[str, str]:
        """What each piece goes by. "Gull+" has no number beside "Gull-", since its spelling differs."""
        spellings = Counter(name_key(plain_name(each.entrant)) for each in self._pieces)
        numbered = {name_key(each.name) for each in self._pieces}
        return {
            each.id: plain
            if spellings[name_key(plain)] == 1 and name_key(plain) not in numbered
            else each.name
            for each in self._pieces
            for plain in [plain_name(each.entrant)]
        }

    def with_pointers(self) -> Data:
        """A name that means no piece stays, for the scenario's reader to refuse."""
        return self._with_goals(lambda name, pieces, _: piece_called(name, pieces) or name)

    def with_names(self) -> Data:
        names = self.names()

        def name_of(pointer: str, pieces: list[Listed[Entrant]], field: Field) -> str:
            if pointer not in names:
                return pointer
            if all(each.id != pointer for each in pieces):
                raise BadInput(f"{names[pointer]} is on the wrong side for this goal", *field)
            if is_everyone([names[pointer]]) or piece_called(names[pointer], pieces) != pointer:
                raise BadInput(f"{names[pointer]} could be taken for another piece: rename it", *field)
            return names[pointer]

        return self._with_goals(name_of)

    def _with_goals(self, renamed: Renaming) -> Data:
        def goal_of(side: int, at: int, goal: Data) -> Data:
            own, enemies = (
                [each for each in self._pieces if (each.side == str(side)) == is_own] for is_own in (1, 0)
            )
            goal, field = dict(goal), ("sides", side, "wins", at)
            if isinstance(goal.get("piece"), str):
                goal["piece"] = renamed(goal["piece"], own, (*field, "piece"))
            if isinstance(goal.get("defeat"), list):
                names = [str(name) for name in goal["defeat"]]
                goal["defeat"] = (
                    ["all"]
                    if is_everyone(names)
                    else [renamed(name, enemies, (*field, "defeat")) for name in names]
                )
            return goal

        sides = _copied(self._scenario.get("sides"))
        for number, side in _numbered(sides):
            if goals := list(_numbered(side.get("wins"))):
                sides[number] = {**side, "wins": (wins := _copied(side["wins"]))}
                for at, goal in goals:
                    wins[at] = goal_of(number, at, goal)
        return {**self._scenario, "sides": sides} if sides else self._scenario


def has_pointers(scenario: Data) -> bool:
    goals = [side.get("wins") for _, side in _numbered(scenario.get("sides"))]
    return any(text.startswith(_POINTER) for text in texts_in(goals))


def _entrants(
    listed: object, under: str, roster: Mapping[str, Any], depth: int = 0
) -> Iterator[tuple[str, Entrant]]:
    for at, typed in _numbered(listed):
        piece = merged(roster.get(str(typed.get("type")), {}), typed)
        row, name = (str(piece.get(key) or "").strip() or None for key in ("type", "name"))
        yield f"{under}/{at}", Entrant(type=row, name=name, at=(0, 0))
        if not depth:
            yield from _entrants(piece.get("aboard"), f"{under}/{at}/aboard", roster, depth + 1)


def _numbered(items: object) -> Iterator[tuple[int, Data]]:
    return ((at, item) for at, item in enumerate(_copied(items)[: limits.LIST]) if isinstance(item, Mapping))


def _copied(items: object) -> list[Any]:
    return list(items) if isinstance(items, list) else []
