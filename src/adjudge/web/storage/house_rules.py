"""The game master's own rules, which are kept with the house tables."""

from dataclasses import replace
from threading import Lock
from typing import Any

from adjudge.core import limits
from adjudge.core.battle.setup.bestiary import public_part
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.documents import Document, to_yaml
from adjudge.core.reading.paths import own_key
from adjudge.core.reading.words import match
from adjudge.core.rules.house import RULES, own_rules
from adjudge.core.rules.system import find_system, registered
from adjudge.web.errors import Missing
from adjudge.web.storage.database import Database

_OWN, _TEXTS = "own rules", "texts"


class HouseRules:
    """The game master's own rules.

    A house file that was uploaded for a game may have brought some too. Those saved here come last.
    """

    def __init__(self, database: Database) -> None:
        self._database, self._changing = database, Lock()

    def house(self, *, public: bool = False) -> dict[str, Any]:
        """All the house's values as one house file, since a rule of one's own may read any game's tables."""
        stored = self._database.documents("house")
        games = {game: stored[game] for game in registered() if stored.get(game)}
        if public:
            games = {game: public_part(find_system(game), changes) for game, changes in games.items()}
        return games | {key: each for key, each in stored.get(_OWN, {}).items() if key != _TEXTS}

    def housed(self, situation: Document, *, public: bool) -> Document:
        """A question for a rule of one's own, over the house's values."""
        own = situation.get("house") or []
        layers = [self.house(public=public), *(own if isinstance(own, list) else [own])]
        return replace(situation, data={**situation.without("house"), "house": layers})

    def definitions(self) -> dict[str, Any]:
        return {name: found.values for name, found in own_rules(None, [Document(self.house())]).items()}

    def texts(self) -> dict[str, str]:
        """Each rule as it was typed, with its comments and facts. One that came as data is written out."""
        typed = self._own().get(_TEXTS, {})
        return {
            name: typed.get(name) or to_yaml({"rule": name, "define": define}, compact=False)
            for name, define in self.definitions().items()
        }

    def save(self, name: str, define: Any, text: str | None, replaces: Any, *, anyway: bool = False) -> None:
        """Keep a rule. `replaces` is its definition or its text as last seen, or None for a new rule."""
        with self._changing:
            kept = self.definitions()
            if (old := match(name, kept)) and not anyway:
                now = [kept[old], self.texts()[old]]
                if replaces not in now and (text or define) not in now:
                    why = (
                        "has been changed since you opened it"
                        if replaces
                        else "is already a rule of this house"
                    )
                    raise Refused("taken", f"{old} {why}. Replace it, or save under another name.")
            if not old and len(kept) >= limits.LIST:
                raise BadInput(f"a house keeps at most {limits.LIST} rules of its own")
            own = self._own()
            rules = _without(own.get(RULES, {}), name) | {name: define}
            texts = _without(own.get(_TEXTS, {}), name) | ({name: text} if text else {})
            Document.of(self.house() | {RULES: rules}, "the house tables")  # or they could not be read again
            self._database.put_document("house", _OWN, own | {RULES: rules, _TEXTS: texts})

    def delete(self, name: str) -> None:
        with self._changing, self._database.atomic():
            if not match(name, self.definitions()):
                raise Missing("There is no such rule.")
            for shelf, changes in self._database.documents("house").items():
                rules = changes.get(own_key(changes, RULES))
                if isinstance(rules, dict) and (key := match(name, rules)):
                    del rules[key]
                    changes.get(_TEXTS, {}).pop(key, None)
                    self._database.put_document("house", shelf, changes)

    def _own(self) -> dict[str, Any]:
        return self._database.documents("house").get(_OWN, {})


def _without(named: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: each for key, each in named.items() if not match(key, [name])}
