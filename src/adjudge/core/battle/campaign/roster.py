"""A piece as a row of the house roster."""

from typing import Any

from adjudge.core.battle.campaign.listing import given
from adjudge.core.battle.campaign.survivors import Survivor
from adjudge.core.battle.engine.cast import Typed, without_hidden
from adjudge.core.battle.model.scenario import Entrant, plain_name
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import id_of, match


def roster_row(setup: Setup, piece: Survivor, typed: Typed, name: str) -> tuple[str, str, dict[str, Any]]:
    """The table, the row's name and its figures. The piece is kept whole: a scenario gives its damage.

    `typed` is the piece as it entered its battle.
    """
    game, row = setup.game, id_of(name)
    if not game.roster_tables:
        raise BadInput(f"{setup.system.title} has no roster to keep a piece in")
    if not row:
        raise BadInput("needs a letter or a digit", "name")
    if any(match(row, setup.system.tables.data[table]) for table in game.roster_tables):
        raise BadInput(f"'{name}' is in the game's own roster: give yours another name", "name")
    figures = {key: value for key, value in piece.figures.items() if key not in game.damage_fields}
    if game.fresh_fields:
        entrant = setup.lone_entrant(without_hidden(game, typed)[0])
        figures |= {key: getattr(entrant, key) for key in game.fresh_fields}
    # The row's key is fit for orders, and may have lost the name's capitals and signs.
    spelt = None if plain_name(Entrant(type=row, at=(0, 0))) == name else name
    extras = {"name": spelt, "token_picture": piece.token_picture}
    return game.roster_table_for(piece.figures), row, given(figures | extras)
