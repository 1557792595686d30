"""Bringing the rows of an older database to today's form. Its records are migrated as they are read."""

import json
import sqlite3

from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.dice.respelling import respelt


def migrate(sql: sqlite3.Connection) -> None:
    """Bring a database of version 1 or 2 to today's."""
    _roll_own_dice(sql)
    for shelf, name, text in sql.execute("SELECT * FROM documents WHERE shelf != 'server'").fetchall():
        row = [json.dumps(respelt(json.loads(text))), shelf, name]
        sql.execute("UPDATE documents SET data = ? WHERE shelf = ? AND name = ?", row)


def _roll_own_dice(sql: sqlite3.Connection) -> None:
    """Orders could bring their faces with them. Those who did now roll their own dice."""
    for token, text in sql.execute("SELECT token, seat FROM seats").fetchall():
        seat = json.loads(text)
        seat["own_dice"] = bool(seat.pop("real_dice", False) or seat.get("own_dice"))
        sql.execute("UPDATE seats SET seat = ? WHERE token = ?", [json.dumps(seat), token])
    for key, brief, text in sql.execute("SELECT id, brief, controls FROM battles").fetchall():
        controls = json.loads(text)
        if controls.pop("real_dice", False):
            people = [side for side in json.loads(brief)["sides"] if side not in controls["bots"]]
            rollers = [*controls.get("own_dice", ()), *(controls.get("plays") or people), REFEREE]
            controls["own_dice"] = list(dict.fromkeys(rollers))
        sql.execute("UPDATE battles SET controls = ? WHERE id = ?", [json.dumps(controls), key])
