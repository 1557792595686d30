"""A piece's save against an area: an expression, which may use its figures by name, or the game's own."""

from dataclasses import fields
from functools import lru_cache
from typing import Any

from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.dice.language.checking import names_in
from adjudge.core.dice.language.nodes import is_question
from adjudge.core.dice.language.written import Written
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.words import match_key
from adjudge.core.rules.own.finding import tables_of
from adjudge.core.rules.own.rule import OwnRule
from adjudge.core.rules.ruling import Ruling

OWN = "own"
SAVED = ("saved", "success")


def check_save(save: str) -> None:
    if match_key(save) != OWN and not is_question(Written.read(save, "save").node):
        raise BadInput("must say what the roll has to reach, as in d20 + 2 >= 15", "save")


def save_ruling(game: AnyGame, state: State[Any], piece: Piece, save: str) -> Ruling[Any]:
    if match_key(save) == OWN:
        return game.own_save(state, piece)
    named = names_in(Written.read(save, "save").node)
    values = {each.name: getattr(piece, each.name) for each in fields(piece) if match_key(each.name) in named}
    # A figure that this piece lacks counts as 0.
    return _ruled(
        save, tuple((name, value or 0) for name, value in values.items() if isinstance(value or 0, int))
    )


@lru_cache(256)
def _ruled(save: str, figures: tuple[tuple[str, int], ...]) -> Ruling[Any]:
    define = {"facts": dict(figures), "outcomes": {"saved": save, "failed": True}}
    try:
        rule = OwnRule.of("own.save", define, Document({}))
        ruling = rule.answer({}, tables_of(rule, Document({}), ()))
        ruling.odds  # noqa: B018 - a save too large for exact odds fails here, before any die is rolled
    except BadInput as error:
        raise BadInput.of(each._replace(field=("save",)) for each in error.problems) from None
    return ruling
