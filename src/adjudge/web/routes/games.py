"""The installed games, their rulings and the odds of dice: open to anybody."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel

from adjudge.bots.registry import bots_of
from adjudge.core.dice.notation import notation
from adjudge.core.dice.pool import chances, mean, weigh
from adjudge.core.dice.sources import fresh_seed
from adjudge.core.reading.documents import Document
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.situations import rule_on
from adjudge.core.rules.system import System, systems
from adjudge.web.errors import Missing
from adjudge.web.routes.bodies import Body, Data, Faces, Seed, as_json
from adjudge.web.routes.dice import Sample
from adjudge.web.security.access import IN_TURN, IsPublic, TheServices

router = APIRouter(tags=["games"])


def _game(game: str) -> System:
    for system in systems():
        if system.name == game:
            return system
    raise Missing("There is no such game.")


TheGame = Annotated[System, Depends(_game)]


class Question(Body):
    situation: Data
    dice: Faces | None = None
    seed: Seed | None = None
    roll: bool = False
    sample: Sample | None = None


class Answer(BaseModel):
    """A ruling. Chances are exact fractions such as "3/20". A refused one has no odds."""

    rule: str
    verdict: str
    refusals: list[dict[str, str]]
    facts: Data
    steps: list[Data]
    odds: dict[str, str]
    distributions: dict[str, dict[str, str]]
    result: Data | None
    seed: int | None
    estimate: Data | None = None
    too_large: bool = False


class Notation(Body):
    dice: str


@router.get("/systems")
def list_games() -> Response:
    return as_json([_outline(system) for system in systems()])


@router.get("/systems/{game}")
def describe_game(system: TheGame, services: TheServices, public: IsPublic) -> Response:
    """A game with its forms as JSON Schemas, its starters and its tables as in force."""
    outline = _outline(system)
    for rule, listed in zip(system.rules, outline["rules"], strict=True):
        listed |= {"schema": typed_schema(rule.form), "starter": Document.parse(system.starter(rule)).data}
    outline["scenario_schema"] = typed_schema(system.game_class.scenario_form)
    outline["tables_schema"] = typed_schema(system.table_form)
    return as_json(outline | {"tables": services.library.tables(system, public=public).to_dict()})


@router.post("/rulings", response_model=Answer, dependencies=[IN_TURN])
def give_ruling(body: Question, services: TheServices, public: IsPublic) -> Response:
    """The ruling on a situation, with its steps and exact odds, and a result if dice are given or rolled."""
    seed = fresh_seed() if body.roll and body.dice is None and body.seed is None else body.seed
    ruling = rule_on(
        services.housed(Document.of(body.situation), public=public), sample=body.sample, seed=seed
    )
    if seed is not None or body.dice is not None:
        ruling = ruling.roll(dice=body.dice, seed=seed)
    return as_json(ruling.to_dict() | {"seed": seed})


@router.post("/odds", dependencies=[IN_TURN])
def give_odds(body: Notation) -> Response:
    """The exact chance of each total of some dice."""
    totals = weigh(notation(body.dice), remember=False)
    distribution = {total: str(each) for total, each in chances(totals).items()}
    return as_json({"distribution": distribution, "mean": str(mean(totals))})


def _outline(system: System) -> Data:
    game = system.game_class
    return {
        "name": system.name,
        "title": system.title,
        "source": system.source,
        "grid": game.grid,
        "unit": game.unit,
        "feats": list(game.feats),
        "bots": list(bots_of(system)),
        "about_bots": bots_of(system),
        "rules": [
            {"name": each.name, "about": each.about, "outcomes": each.outcomes} for each in system.rules
        ],
    }
