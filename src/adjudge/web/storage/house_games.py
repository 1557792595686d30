"""The game master's own games. Each is kept as it was typed: one file, with its rules and a battle."""

from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import Any

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.doubts import gathered_doubts
from adjudge.core.reading.words import match
from adjudge.core.rules.house import own_games
from adjudge.core.rules.own.games import DEFINE, example_games
from adjudge.core.rules.system import registered
from adjudge.web.storage.database import Database

_SHELF = "own games"


class HouseGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def texts(self) -> dict[str, str]:
        return self._database.document("house", _SHELF)

    def definitions(self) -> dict[str, Any]:
        """A house file that was uploaded for another game may have brought some too."""
        uploaded = own_games(
            None, [Document(self._database.document("house", game)) for game in registered()]
        )
        typed = {name: _parsed(text).get(DEFINE) for name, text in self.texts().items()}
        return {name: each.values for name, each in uploaded.items()} | typed

    def put(self, name: str, text: str | None) -> None:
        """With no text, the game is taken out."""
        texts = {key: each for key, each in self.texts().items() if not match(key, [name])}
        if text and len(texts) >= limits.STEPS:
            raise BadInput(f"a house keeps at most {limits.STEPS} games of its own")
        self._database.put_document("house", _SHELF, texts | ({name: text} if text else {}))


def example_texts() -> dict[str, str]:
    """The shipped games, by their names."""
    texts = [file.read_text("utf-8") for file in example_games().values()]
    return {str(_parsed(text).get("system")): text for text in texts}


def parsed(text: str) -> Document:
    """A text that has been checked before, as a document that is the caller's to change."""
    return replace(_parsed(text), data=deepcopy(_parsed(text).data))


@lru_cache(limits.LIST)
def _parsed(text: str) -> Document:
    with gathered_doubts():  # they were told when it was typed
        return Document.parse(text, "the game")
