"""What later steps read from a pool, so that exact odds carry those few numbers and not its faces."""

from collections.abc import Collection, Iterable

from adjudge.core.dice.language.nodes import (
    READERS,
    Chosen,
    Name,
    Node,
    Number,
    Operation,
    Sum,
    pools_in,
    replaced,
    unlabelled,
)
from adjudge.core.dice.language.written import Written


class Readings:
    """The readings of the pool named `key`. `unsettled` has the names whose values are not known when it is
    thrown.

    `found` gives each reading the key that it is carried under. It is None if the faces themselves are
    needed, as when the pool is part of another, or is counted against a later roll.
    """

    def __init__(self, key: str, later: Iterable[Written], unsettled: Collection[str]) -> None:
        self._key, self._unsettled = key, unsettled
        self._keys: dict[Node, str] = {}
        self._rewritten: dict[int, Written] = {}
        self._needs_faces = False
        for written in later:
            self._needs_faces |= self._is_pool(written.node)  # it may be the pool under another name
            self._rewritten[id(written)] = written._replace(node=replaced(written.node, self._named))
        self.found = None if self._needs_faces else self._keys

    def rewrite(self, written: Written) -> Written:
        """One of the later expressions, with a name in place of each reading."""
        return self._rewritten[id(written)]

    def _named(self, node: Node) -> Node | None:
        if isinstance(node, Number) or (isinstance(node, Name) and node.key != self._key):
            return node
        if not isinstance(node, Name):
            if not any(map(self._is_pool, pools_in(node))):
                return None
            is_reader = isinstance(node, Chosen) or (isinstance(node, Operation) and node.symbol in READERS)
            if not (is_reader and len(pools_in(node)) == 1 and all(map(self._is_settled, node.parts[1:]))):
                self._needs_faces = True
                return None
        key = self._keys.setdefault(node, f"{self._key} {len(self._keys)}")
        return Name(key, key, at=node.at)

    def _is_pool(self, node: Node) -> bool:
        return isinstance(node := unlabelled(node), Name) and node.key == self._key

    def _is_settled(self, node: Node) -> bool:
        """Whether it can be worked out early, with no dice and no chance of a mistake."""
        return all(
            each.key not in self._unsettled if isinstance(each, Name) else isinstance(each, Number | Sum)
            for each in node.walk()
        )
