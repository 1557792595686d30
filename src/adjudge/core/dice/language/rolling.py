"""The value of an expression, rolled from left to right through `Dice`."""

from collections.abc import Sequence
from functools import reduce

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import Mistake, borrowed
from adjudge.core.dice.language.nodes import DiceTerm, Group, Labelled, Name, Node, Number, Operation, Sum
from adjudge.core.dice.language.scope import ARITHMETIC, Scope, Value, bounded
from adjudge.core.dice.language.throws import Throw, choice_of, marks_of, throw_of
from adjudge.core.dice.sources import Dice


class Roller:
    """Rolls expressions. `work` counts the dice and the parts that it has been through, and has a limit."""

    def __init__(self, dice: Dice, scope: Scope) -> None:
        self.dice, self.scope, self.work = dice, scope, 0
        self._purpose = ""

    def labelled(self, node: Node, label: str) -> Value:
        """The value, with whoever rolls real dice told what they are for."""
        outer = self._purpose
        self._purpose = f"{outer}, {label}" if outer and label else outer or label
        self.dice.label(self._purpose)
        value = self.value(node)
        self._purpose = outer
        self.dice.label(outer)
        return value

    def value(self, node: Node) -> Value:
        self.work += 1
        try:
            match node:
                case Number():
                    return node.value
                case Name():
                    value = self.scope.value(node)
                    return borrowed(self.value, value) if isinstance(value, Node) else value
                case Sum():
                    return bounded(sum([sign * self.value(part) for sign, part in node.signed]))
                case Operation():
                    return self._operate(node)
                case DiceTerm():
                    numbers = [self.value(part) for part in node.parts]
                    return bounded(self._throw(throw_of(node, numbers, self.scope.depth)))
                case Group():
                    totals = [self.value(member) for member in node.members]
                    marks = marks_of(node.modifiers, map(self.value, node.parts[len(totals) :]))
                    return bounded(choice_of(marks, len(totals)).total(totals))
            assert isinstance(node, Labelled)
            return self.labelled(node.part, node.label)
        except Mistake as mistake:
            mistake.at = node.at if mistake.at is None else mistake.at
            raise

    def _operate(self, node: Operation) -> Value:
        first, *rest = node.operands
        match node.symbol:
            case "if":
                return self.value(rest[0] if self.value(first) else rest[1])
            case "and":
                return int(bool(self.value(first) and self.value(rest[0])))
            case "or":
                return int(bool(self.value(first) or self.value(rest[0])))
            case "not":
                return int(not self.value(first))
            case "abs":
                return abs(self.value(first))
            case "table":
                return borrowed(self.value, self.scope.cell(node, [self.value(key) for key in rest]))
        return int(reduce(ARITHMETIC[node.symbol], [self.value(each) for each in node.operands]))

    def _throw(self, throw: Throw) -> int:
        """All the dice first, then their rerolls, then each wave of explosions, a die at a time."""
        self.work += 8 + (len(throw.faces) // 10 if throw.rerolled or throw.explodes else 0)
        faces = self._settled(throw, throw.number)
        totals = [throw.worth(face) for face in faces]
        exploding = [at for at, face in enumerate(faces) if face in throw.explodes]
        for _ in range(throw.depth if exploding else 0):
            extras = [(at, self._settled(throw, 1)[0]) for at in exploding]
            for at, face in extras:
                totals[at] += throw.worth(face, extra=True)
            exploding = [at for at, face in extras if face in throw.explodes]
        return sum(totals) if throw.apart else throw.choice.total(totals)

    def _settled(self, throw: Throw, count: int) -> list[int]:
        faces = self._faces(throw.faces, count)
        again = [at for at, face in enumerate(faces) if face in throw.rerolled]
        while again:
            for at, face in zip(again, self._faces(throw.faces, len(again)), strict=True):
                faces[at] = face
            again = [at for at in again if throw.for_ever and faces[at] in throw.rerolled]
        return faces

    def _faces(self, faces: Sequence[int], count: int) -> list[int]:
        self.work += count + 2
        if self.work > limits.ROLLED:
            raise Mistake(f"one roll is limited to about {limits.ROLLED:,} dice, with rerolls and explosions")
        if not count:
            return []
        if isinstance(faces, range):
            return self.dice.faces(count, len(faces))
        return self.dice.marked_faces(count, faces)
