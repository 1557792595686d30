"""Areas: a burst, a cone or a line, the pieces that it catches, their saves, and what it does to each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from math import atan2, cos, dist, pi, sin, sqrt
from typing import Annotated, Any, Literal

from adjudge.core import limits
from adjudge.core.battle.engine import conditions
from adjudge.core.battle.engine.conditions import Condition
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.roles.refereeing import NO_QUESTION
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.dice.fields import Notation
from adjudge.core.dice.language.checking import names_in
from adjudge.core.dice.language.nodes import is_question
from adjudge.core.dice.language.written import ExpressionText, Written
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.forms import Form, Name, Number, Place, Whole, Word, about, between
from adjudge.core.reading.words import match_key
from adjudge.core.rules.own.finding import tables_of
from adjudge.core.rules.own.rule import OwnRule
from adjudge.core.rules.ruling import Ruling

_HALF_CONE = pi / 6
_EDGE = 1e-9  # an edge is inside, whatever the rounding
_OPEN_LINE = 2.5  # to each side of a line on open ground


@dataclass(slots=True, frozen=True, kw_only=True)
class Blast(Form):
    """Something that covers ground, such as a spell or a breath."""

    label: Name
    shape: Annotated[Word[Literal["burst", "cone", "line"]], about("A cone is 60° wide")] = "burst"
    at: Annotated[Place, about("The middle of a burst, or where a cone or a line starts")]
    toward: Annotated[Place | None, about("Where a cone or a line points")] = None
    radius: Annotated[Number, between(0, limits.MAP), about("How far it reaches, as the game counts")] = 0
    level: Annotated[Whole | None, about("Its height, in a game that has levels; else it fills all")] = None
    damage: Annotated[Notation | None, about("Rolled once, for all that it catches")] = None
    save: Annotated[ExpressionText | None, about("Such as d20 + 2 >= 15, dex 15, or `own`")] = None
    saved: Annotated[Word[Literal["half", "none", "full"]], about("The damage left after a save")] = "half"
    condition: Annotated[Condition | None, about("Laid on each that does not save")] = None
    by: Annotated[Name | None, about("The piece that casts it, and rolls its damage")] = None
    unit: Annotated[Name | None, about("What its damage is in, where a game has two measures")] = None

    @property
    def has_named_save(self) -> bool:
        return is_named(self.save)

    def share(self, damage: int, saved: bool) -> int:
        """Give the damage that a piece takes from it. A half is rounded down."""
        return {"half": damage // 2, "none": 0, "full": damage}[self.saved] if saved else damage

    def check(self) -> None:
        if self.save:
            check_save(self.save)
        if self.shape == "burst" and self.toward:
            raise BadInput("goes only with a cone or a line", "toward")
        if self.shape != "burst" and self.toward in (None, self.at):
            raise BadInput(f"is needed for a {self.shape}: another place, that it points at", "toward")


def covers(game: AnyGame, blast: Blast, at: tuple[int, int]) -> bool:
    """Say whether an area covers a place. A cone or a line spares the place that it starts from."""
    if game.distance(blast.at, at) > blast.radius + _EDGE or not game.area_reaches(blast.at, at):
        return False
    if blast.toward is None or at == blast.at:
        return blast.toward is None
    start, aim, end = (_on_paper(game, place) for place in (blast.at, blast.toward, at))
    off = atan2(end[1] - start[1], end[0] - start[0]) - atan2(aim[1] - start[1], aim[0] - start[0])
    if blast.shape == "cone":
        return cos(off) >= cos(_HALF_CONE) - _EDGE
    width = _OPEN_LINE if game.grid == "none" else 0.5
    return cos(off) > 0 and abs(sin(off)) * dist(start, end) <= width + _EDGE


def _on_paper(game: AnyGame, at: tuple[int, int]) -> tuple[float, float]:
    """Where a place's middle is, with neighbours 1 apart."""
    column, row = at
    return (column * sqrt(3) / 2, row + (column + 1) % 2 / 2) if game.grid == "hexes" else (column, row)


def caught_in(game: AnyGame, state: State[Any], blast: Blast) -> list[Any]:
    return [
        piece
        for piece in state.pieces.values()
        if not piece.out
        and covers(game, blast, piece.at)
        and game.is_within(piece, blast.level, blast.radius)
    ]


def save_of(game: AnyGame, state: State[Any], piece: Piece, blast: Blast) -> Ruling[Any] | None:
    return None if blast.save is None else save_ruling(game, state, piece, blast.save)


def strike_area(
    game: AnyGame, state: State[Any], blast: Blast, play: Play, only: Sequence[Piece] | None = None
) -> int:
    """Roll the damage, and then the save of each piece that is caught, or `only` of some. Return the damage.

    `by` and a condition's `until` are ids.
    The same dice are rolled in the open whether or not a hidden piece is caught.
    """
    caster, amount = state.pieces.get(blast.by or ""), 0
    play.could_find()
    if blast.damage:
        words = ("{1} from {0}: damage", caster, blast.label) if caster else ("{}: damage", blast.label)
        amount = max(play.dice(*words).total(blast.damage), 0)
        # The dice are among a concealed caster's figures.
        owner = [caster] if blast.by in state.concealed_pieces else []
        play.tell(
            "{} does {} damage ({}).", blast.label, amount, blast.damage, *owner, veiled="{} does {} damage."
        )
    # So is the number that a named save must reach. To name a hidden caster would hide the whole roll.
    is_veiled = blast.has_named_save and blast.by in state.concealed_pieces
    setter = [caster] if is_veiled and caster and not caster.hidden_from else []
    for piece in caught_in(game, state, blast) if only is None else only:
        play.between_steps(state)
        if ruling := save_of(game, state, piece, blast):
            saved = play.roll(ruling, "{} rolls against {}", piece, blast.label, *setter).outcome in SAVED
        else:
            saved = False
            play.tell("{} is caught in {}.", piece, blast.label)
        if own := blast.share(amount, saved):
            game.take_area_damage(state, piece, own, blast, play)
        if blast.condition and not (saved or piece.out):
            conditions.lay_condition(game, state, piece, blast.condition, play)
    return amount


OWN = "own"
SAVED = ("saved", "success")


_NAMED = re.compile(r"(dc *\d+ +)?[a-z]{3,}([ -][a-z]+)*( +\d+)?", re.IGNORECASE)


def is_named(save: str | None) -> bool:
    """Say whether a save is a name that the game is to look up, such as `dex 15` or `breath`."""
    return bool(save and match_key(save) != OWN and _NAMED.fullmatch(save.strip()))


def check_save(save: str) -> None:
    if not (match_key(save) == OWN or is_named(save) or is_question(Written.read(save, "save").node)):
        raise BadInput(NO_QUESTION, "save")


def save_ruling(game: AnyGame, state: State[Any], piece: Piece, save: str) -> Ruling[Any]:
    if match_key(save) == OWN:
        return game.own_save(state, piece)
    if is_named(save):
        return game.named_save(state, piece, save)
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
