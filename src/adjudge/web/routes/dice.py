"""Any dice, with what was understood: their odds for a chart, and a roll. Open to anybody."""

from itertools import accumulate
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from adjudge.core import limits
from adjudge.core.dice.asking import TypedDice
from adjudge.core.dice.pool import mean
from adjudge.core.dice.sources import fresh_seed, read_faces
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import Body, Data, Faces, Seed
from adjudge.web.security.access import IN_TURN

router = APIRouter(prefix="/dice", tags=["dice"], dependencies=[IN_TURN])

Sample = Annotated[int, Field(ge=1, le=limits.SAMPLES, description="Estimate the odds from so many rolls")]


class DiceOdds(Body):
    expression: str
    sample: Sample | None = None
    seed: Seed | None = None


class DiceRoll(Body):
    expression: str
    dice: Faces | Annotated[str, Field(max_length=limits.TEXT)] | None = None
    seed: Seed | None = None


@router.post("/odds")
def chart_dice(body: DiceOdds) -> Json[answers.ChartedOdds]:
    """Each total with its chance of coming up `exactly`, `at_least` and `at_most`, as decimals."""
    asked = TypedDice(body.expression)
    totals, estimate = asked.odds(body.sample, body.seed)
    up_to = list(accumulate(ways for _, ways in totals))
    every = up_to[-1]
    rows = [
        {
            "total": total,
            "exactly": ways / every,
            "at_least": (every - most + ways) / every,
            "at_most": most / every,
        }
        for (total, ways), most in zip(totals, up_to, strict=True)
    ]
    odds = {"totals": rows, "mean": float(mean(totals)), "estimate": estimate and estimate.to_dict()}
    return Json(_understood(asked) | odds)


@router.post("/rolls")
def roll_dice(body: DiceRoll) -> Json[answers.RolledDice]:
    """Roll at random, from a seed, or with real dice: a list of their faces, or the faces as typed."""
    asked = TypedDice(body.expression)
    seed = fresh_seed() if body.dice is None and body.seed is None else body.seed
    total, faces = asked.roll(read_faces(body.dice) if isinstance(body.dice, str) else body.dice, seed)
    return Json(_understood(asked) | {"total": total, "dice": faces, "seed": seed})


def _understood(asked: TypedDice) -> Data:
    return {
        "expression": str(asked.pool),
        "words": asked.words,
        "hints": asked.hints,
        "question": asked.is_question,
    }
