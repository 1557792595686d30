"""The value of an expression, rolled from left to right through `Dice`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from adjudge.core import limits
from adjudge.core.dice.language.arithmetic import Compiled, compiled, is_arithmetic
from adjudge.core.dice.language.mistakes import Mistake, borrowed
from adjudge.core.dice.language.nodes import POOLS, DiceTerm, Group, Labelled, Name, Node, Operation
from adjudge.core.dice.language.scope import Scope, Value, bounded
from adjudge.core.dice.language.throws import (
    Throw,
    choice_of,
    counted,
    is_handful,
    keeps_first,
    marks_of,
    not_a_pool,
    throw_of,
)
from adjudge.core.dice.readers import PairsWon, reader_of, sided
from adjudge.core.dice.sources import Dice

T = TypeVar("T")


class Roller:
    """Rolls expressions. `work` counts the dice and the parts that it has been through, and has a limit."""

    def __init__(self, dice: Dice, scope: Scope) -> None:
        self.dice, self.scope, self.work = dice, scope, 0
        self._purpose = ""
        self._compiled: dict[int, tuple[Node, Compiled, int]] = {}

    def afresh(self, dice: Dice) -> "Roller":
        """Start another roll of the same expressions."""
        self.dice, self.work, self._purpose = dice, 0, ""
        return self

    def labelled(self, roll: Callable[[Node], T], node: Node, label: str) -> T:
        """Roll something, with whoever rolls real dice told what they are for."""
        outer = self._purpose
        self._purpose = f"{outer}, {label}" if outer and label else outer or label
        self.dice.label(self._purpose)
        value = roll(node)
        self._purpose = outer
        self.dice.label(outer)
        return value

    def value(self, node: Node) -> Value:
        if (known := self._compiled.get(id(node))) is None:
            # The node is kept, so that no other can come to have its id.
            known = self._compiled[id(node)] = node, self._compile(node), sum(1 for _ in node.walk())
        self.spend(known[2])
        return known[1]()

    def pool(self, node: Node) -> tuple[int, ...]:
        """The faces of a pool, in the order in which they were thrown."""
        match node:
            case Labelled():
                return self.labelled(self.pool, node.part, node.label)
            case Name() if isinstance(value := self.scope.value(node), tuple | Node):
                faces = value if isinstance(value, tuple) else borrowed(self.pool, value)
                self.spend(len(faces))
                return faces
            case DiceTerm() if is_handful(node):
                return tuple(self._each(throw := self._throw_of(node), self._settled(throw, throw.number)))
            case Operation(symbol="times", operands=(count, roll)):
                return tuple([self.value(roll) for _ in range(counted(self.value(count), node.at))])
            case Operation(symbol="pool"):
                faces = tuple([face for each in node.operands for face in self.pool(each)])
                counted(len(faces), node.at)
                return faces
        raise not_a_pool(node)

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > limits.ROLLED:
            raise Mistake(f"one roll is limited to about {limits.ROLLED:,} dice, with rerolls and explosions")

    def _compile(self, node: Node) -> Compiled:
        if is_arithmetic(node, self.scope):
            return compiled(node, self.scope, list(map(self._compile, node.parts)))
        return partial(self._placed, node)

    def _placed(self, node: Node) -> Value:
        try:
            value = self._rolled(node)
            return value if isinstance(value, str) else bounded(value)
        except Mistake as mistake:
            mistake.at = node.at if mistake.at is None else mistake.at
            raise

    def _rolled(self, node: Node) -> Value:
        match node:
            case DiceTerm():
                return self._total(node)
            case Name():
                value = self.scope.value(node)
                return borrowed(self.value, value) if isinstance(value, Node) else sum(self.pool(node))
            case Labelled():
                return self.labelled(self.value, node.part, node.label)
            case Group():
                totals = [self.value(member) for member in node.members]
                marks = marks_of(node.modifiers, map(self.value, node.parts[len(totals) :]))
                return choice_of(marks, len(totals)).total(totals)
            case Operation(symbol="table"):
                return borrowed(self.value, self.scope.cell(node, list(map(self.value, node.operands[1:]))))
            case Operation() if node.symbol in POOLS:
                return sum(self.pool(node))
            case Operation(symbol="pairs_won"):
                first, second = map(self.pool, node.operands)
                both = [sided(face, side) for side, faces in enumerate((first, second)) for face in faces]
                return PairsWon(len(second)).read(both)
        faces = self.pool(node.parts[0])
        return reader_of(node, map(self.value, node.parts[1:]), len(faces)).read(faces)

    def _throw_of(self, node: DiceTerm) -> Throw:
        throw = throw_of(node, [self.value(part) for part in node.parts], self.scope.depth)
        self.work += 8 + (len(throw.faces) // 10 if throw.rerolled or throw.explodes else 0)
        return throw

    def _total(self, node: DiceTerm) -> int:
        """All the dice first, then their rerolls, then their explosions."""
        throw = self._throw_of(node)
        faces, choice = self._settled(throw, throw.number), throw.choice
        if keeps_first(node):
            return sum(self._each(throw, sorted(faces, reverse=choice.highest)[: choice.keep]))
        totals = self._each(throw, faces)
        return sum(totals) if throw.apart else choice.total(totals)

    def _each(self, throw: Throw, faces: list[int]) -> list[int]:
        """What each die comes to. Each wave of explosions is rolled a die at a time."""
        totals = [throw.worth(face) for face in faces]
        exploding = [at for at, face in enumerate(faces) if face in throw.explodes]
        for _ in range(throw.depth if exploding else 0):
            extras = [(at, self._settled(throw, 1)[0]) for at in exploding]
            for at, face in extras:
                totals[at] += throw.worth(face, extra=True)
            exploding = [at for at, face in extras if face in throw.explodes]
        return totals

    def _settled(self, throw: Throw, count: int) -> list[int]:
        faces = self._faces(throw.faces, count)
        again = [at for at, face in enumerate(faces) if face in throw.rerolled]
        while again:
            for at, face in zip(again, self._faces(throw.faces, len(again)), strict=True):
                faces[at] = face
            again = [at for at in again if throw.for_ever and faces[at] in throw.rerolled]
        return faces

    def _faces(self, faces: Sequence[int], count: int) -> list[int]:
        self.spend(count + 2)
        if not count:
            return []
        if isinstance(faces, range):
            return self.dice.faces(count, len(faces))
        return self.dice.marked_faces(count, faces)
