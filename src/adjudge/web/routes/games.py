"""The installed games, their rulings and the odds of dice: open to anybody."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import Field

from adjudge.bots.registry import bots_of
from adjudge.core.battle.setup.own_games import system_in
from adjudge.core.dice.notation import notation
from adjudge.core.dice.pool import chances, mean, totals_of
from adjudge.core.dice.sources import fresh_seed
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.rules.house import tables_for
from adjudge.core.rules.lines import in_figures
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.own.games import DEFINE, OwnSystem
from adjudge.core.rules.own.rule import OwnRule
from adjudge.core.rules.ruling import Rule
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.situations import rule_in_force, rule_on
from adjudge.core.rules.system import System, systems
from adjudge.core.rules.tables import Tables
from adjudge.core.rules.tidying import tables_for_forms, tidied
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.errors import Missing
from adjudge.web.routes.bodies import Body, Data, Faces, Seed
from adjudge.web.routes.dice import Sample
from adjudge.web.security.access import BEARER, IN_TURN, IsPublic, TheServices, TheVisit
from adjudge.web.services import Services

router = APIRouter(tags=["games"])


def _game(game: str, services: TheServices, public: IsPublic) -> System:
    if is_own(game) and not public:
        return services.library.own_game(game)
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


class TypedDocument(Body):
    data: Annotated[Data, Field(description="A situation or a scenario")]


class Notation(Body):
    dice: str


@router.get("/systems")
def list_games() -> Json[list[answers.GameOutline]]:
    return Json([outline_of(system) for system in systems()])


@router.get("/systems/{game}")
def describe_game(system: TheGame, services: TheServices, public: IsPublic) -> Json[answers.GameForms]:
    """A game with its forms as JSON Schemas, its starters and its tables as in force."""
    return Json(forms_of(system, services.library.tables(system, public=public)))


@router.get("/battles/{battle}/game", dependencies=[BEARER])
def describe_battles_game(
    visit: TheVisit, services: TheServices, public: IsPublic
) -> Json[answers.GameForms]:
    """The same for a battle's game. Only the game master is shown the units of a game of their own."""
    system = visit.live.setup.system
    forms = forms_of(system, services.library.tables(system, public=public))
    return Json(forms | {"tables": {}} if public and isinstance(system, OwnSystem) else forms)


def forms_of(system: System, tables: Tables[Any]) -> Data:
    outline = outline_of(system)
    for rule, listed in zip(system.rules, outline["rules"], strict=True):
        listed |= {
            "schema": typed_schema(rule.form),
            "starter": _tidy_situation(rule, Document.parse(system.starter(rule)), tables),
        }
    outline["scenario_schema"] = typed_schema(system.game_class.scenario_form)
    outline["tables_schema"] = typed_schema(system.table_form)
    return outline | {"tables": tables_for_forms(tables)}


@router.post("/rulings", dependencies=[IN_TURN])
def give_ruling(body: Question, services: TheServices, public: IsPublic) -> Json[answers.SeededRuling]:
    """The ruling on a situation, with its steps and exact odds, and a result if dice are given or rolled."""
    seed = fresh_seed() if body.roll and body.dice is None and body.seed is None else body.seed
    ruling = rule_on(
        services.housed(Document.of(body.situation), public=public), sample=body.sample, seed=seed
    )
    if seed is not None or body.dice is not None:
        ruling = ruling.roll(dice=body.dice, seed=seed)
    answer = ruling.to_dict()
    figures = {name: in_figures(spread) for name, spread in answer["distributions"].items()}
    return Json(answer | {"figures": figures, "seed": seed})


@router.post("/odds", dependencies=[IN_TURN])
def give_odds(body: Notation) -> Json[answers.ExactOdds]:
    """The exact chance of each total of some dice."""
    totals = totals_of(notation(body.dice), remember=False)
    distribution = {total: str(each) for total, each in chances(totals).items()}
    return Json({"distribution": distribution, "mean": str(mean(totals))})


@router.post("/tidied", dependencies=[IN_TURN])
def tidy_document(body: TypedDocument, services: TheServices, public: IsPublic) -> Json[answers.TidyDocument]:
    """A situation or a scenario in the spelling that its schema describes. It need not be sound."""
    document = Document.of(body.data)
    if document.get("rule") is not None:
        rule, tables = rule_in_force(services.housed(document, public=public))
        return Json({"data": _tidy_situation(rule, document, tables), "tables": {}})
    data, system, tables = tidy_scenario(services, document, public=public)
    own = {"game": forms_of(system, tables)} if isinstance(system, OwnSystem) else {}
    return Json({"data": data, "tables": tables_for_forms(tables), **own})


def tidy_scenario(
    services: Services, document: Document, *, public: bool = False
) -> tuple[Data, System, Tables[Any]]:
    system = system_in(housed := services.housed(document, public=public))[0]
    is_secret = public and isinstance(system, OwnSystem)
    tables = system.tables if is_secret else services.library.tables(system, public=public)
    with suppress(BadInput):  # its preview will say what is wrong with its own house values
        tables = tables_for(system, housed)
    as_given = {key: document.get(key) for key in ("house", DEFINE) if document.get(key) is not None}
    schema = typed_schema(system.game_class.scenario_form)
    tidy = tidied(schema, document.without("system", "house", DEFINE), tables.data)
    return {"system": system.name, **tidy, **as_given}, system, tables


def _tidy_situation(rule: Rule[Any, Any, Any], situation: Document, tables: Tables[Any]) -> Data:
    schema = rule.schema if isinstance(rule, OwnRule) else typed_schema(rule.form)
    return {"rule": rule.name, **tidied(schema, situation.without("rule", "define"), tables.data)}


def outline_of(system: System) -> Data:
    game = system.game_class
    return {
        "name": system.name,
        "title": system.title,
        "source": system.source,
        "grid": game.grid,
        "unit": game.unit,
        "feats": list(game.feats),
        "imports": system.importer is not None,
        "bots": list(bots_of(system)),
        "about_bots": bots_of(system),
        "rules": [
            {"name": each.name, "about": each.about, "outcomes": each.outcomes} for each in system.rules
        ],
    }
