"""What outlasts a battle: the next battle, the roster's new pieces, and its story."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from adjudge.core import limits
from adjudge.core.battle.campaign.carry_over import CarryOver, uncarried
from adjudge.core.battle.campaign.listing import PIECE, EntryMaker
from adjudge.core.battle.campaign.report import as_markdown, summary
from adjudge.core.battle.campaign.roster import roster_row
from adjudge.core.battle.campaign.story import Data as Story
from adjudge.core.battle.campaign.story import story_of
from adjudge.core.battle.campaign.survivors import Survivor, check_lasts, ended
from adjudge.core.battle.engine.cast import Typed, set_up
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.typed_orders import find_piece
from adjudge.core.battle.guess import listed_as
from adjudge.core.battle.setup.identities import as_they_entered
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import fresh_seed
from adjudge.core.errors import Refused
from adjudge.core.reading.documents import Document
from adjudge.core.reading.forms import Name
from adjudge.core.reading.words import match
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.tidying import tidied
from adjudge.hosting.hosted import begin, with_exact_names
from adjudge.hosting.next_battle import SeatMover
from adjudge.hosting.rights import Rights
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.battles import Sides
from adjudge.web.routes.bodies import Body, ChosenScenario, Data, Pace, Seed, as_file, one_of
from adjudge.web.security.access import BEARER, MASTER_ONLY, TheServices, TheVisit, Visit
from adjudge.web.services import Services
from adjudge.web.storage.house_edits import value_at

router = APIRouter(tags=["campaign"])


class NextBattle(ChosenScenario):
    """With no scenario, it has this battle's set-up. Who plays is as it was."""

    seed: Seed | None = None
    repairs: dict[str, Data] = Field({}, max_length=limits.REMEMBERED, description="By the piece's name")
    seats: dict[str, str | None] = Field({}, description="By a seat's id, its whole side, or null to watch")
    bots: dict[str, str] | None = None
    pace: Pace | None = None
    plays: Sides | None = None
    own_dice: Sides | None = None


class KeptPiece(Body):
    """A piece of a `battle`, or of the scenario in `data`."""

    battle: str | None = None
    data: Data | None = None
    piece: Annotated[str | Data, Field(description="Its name, or a new one as a scenario would list it")]
    name: Annotated[Name | None, Field(description="For the roster, if not the piece's own")] = None
    replace: Annotated[bool, Field(description="Write over a row of the house's with that name")] = False


@router.post("/battles/{battle}/next", dependencies=MASTER_ONLY)
def begin_next_battle(
    battle: str,
    body: NextBattle,
    services: TheServices,
    trial: Annotated[bool, Query(description="Begin nothing, and say what would carry")] = False,
) -> Json[answers.ListedBattle | answers.NextBattleTrial]:
    """Pieces start as they stand in this battle, and its seats move on with their links."""
    live = services.battle(battle)
    given = _scenario(body, services) or uncarried(live.setup)
    with live.reading() as hosted:
        last, players = hosted.battle.fork(), hosted.players
    carried = CarryOver(given, last, body.repairs)
    move = SeatMover(last, carried)
    chosen = body.model_dump(include={"bots", "pace", "plays", "own_dice"}, exclude_none=True)
    controls, seats = (
        replace(move.controls(players.controls), **chosen),
        move.seats(players.seats, body.seats),
    )
    given_out = {seat.side for seat in seats if seat.id in body.seats}
    controls = replace(
        controls,
        bots={side: bot for side, bot in controls.bots.items() if not match(side, filter(None, given_out))},
    )
    if trial:
        played = [side for typed in controls.plays or () if (side := match(typed, given.sides))]
        preview = carried.preview(played, players.controls.plays or ())
        return Json(
            {
                **preview,
                "notes": [*_gone_on(battle, services), *preview["notes"]],
                "bots": controls.bots,
                "plays": controls.plays,
                "seats": [
                    {
                        "id": seat.id,
                        "name": seat.name,
                        "side": seat.side,
                        "pieces": move.piece_names(seat, played),
                    }
                    for seat in seats
                ],
            }
        )
    controls, lines = with_exact_names(carried.setup, controls), list[str]()
    begun = begin(
        carried.setup, fresh_seed() if body.seed is None else body.seed, controls, lines.append, seats
    )
    with live.changing() as hosted:
        if not last.engine.outcome:
            hosted.control(paused=True)  # or bots would take over the pieces that the players leave
        key = services.keep(begun, lines, controls, seats)
        hosted.reseat(services.database.seats(battle))
    return Json(services.opened(key))


def _gone_on(battle: str, services: Services) -> list[str]:
    """A warning for each battle that this one's seats have moved to, since they would not move again."""
    database = services.database
    return [
        f"The players have already gone on to “{listed['title']}”, and will stay there. "
        "To have them here instead, first delete that battle."
        for listed in database.battles()
        if any(place["battle"] == battle for seat in database.seats(listed["id"]) for place in seat.earlier)
    ]


def _scenario(body: NextBattle, services: Services) -> Setup | None:
    is_given = any(each is not None for each in (body.scenario, body.data, body.text))
    return services.library.setup(body.document(services.library)) if is_given else None


@router.post("/roster", dependencies=MASTER_ONLY)
def keep_piece(body: KeptPiece, services: TheServices) -> Json[answers.RosterRow]:
    """Keep a piece in the house roster, with its figures as they stand and without its damage."""
    setup, piece, typed = _piece(body, services)
    table, name, row = roster_row(setup, piece, typed, body.name or piece.name)
    library, system = services.library, setup.system
    with library.writing:
        if value_at(library.house(system), [table, name]) is not None and not body.replace:
            raise Refused("taken", f"The roster already has '{name}'. Replace it, or choose another name.")
        # Such as a weapon that only its scenario had.
        missing = piece.rows_missing_from(library.tables(system))
        needed = [key for key in missing if key not in setup.game.roster_tables]
        edits = [([key, each], value) for key in needed for each, value in missing[key].items()]
        library.keep_rows(system, [*edits, ([table, name], row)])
    tidy = tidied(typed_schema(system.table_form), {table: {name: row}}, library.tables(system).data)
    return Json({"table": table, "name": name, "row": tidy[table][name]})


def _piece(body: KeptPiece, services: Services) -> tuple[Setup, Survivor, Typed]:
    """The piece as it stands, and as it was typed."""
    one_of(battle=body.battle, data=body.data)
    if body.battle is None:
        setup = services.library.setup(Document.of(body.data))
        engine, typed = Engine(setup.game, set_up(setup.game)), listed_as(setup)
    else:
        with services.battle(body.battle).reading() as hosted:
            setup, engine = hosted.battle.setup, hosted.battle.fork().engine
            typed = as_they_entered(setup, hosted.battle.history)
    check_lasts(setup)
    if isinstance(body.piece, str):
        key = find_piece(engine.state, body.piece).id
        return setup, ended(setup, engine, key), typed.get(key, {})
    return setup, ended(setup, EntryMaker(setup).alone({"at": [0, 0]} | body.piece), PIECE), body.piece


@router.get("/battles/{battle}/story", dependencies=[BEARER])
def tell_story(visit: TheVisit) -> Json[answers.Story]:
    """Who did what, the turning points, the losses and the last view, as far as the asker knows them."""
    story = _story(visit)
    return Json(story | {"summary": summary(story)})


@router.get("/battles/{battle}/report", dependencies=[BEARER], response_class=Response)
def download_report(visit: TheVisit) -> Response:
    """The story in Markdown."""
    story = _story(visit)
    file = as_file(as_markdown(story), story["title"], "md")
    file.headers["Content-Type"] = "text/markdown; charset=utf-8"
    return file


def _story(visit: Visit) -> Story:
    with visit.live.reading() as hosted:
        battle, viewpoint = (
            hosted.battle.fork(),
            Rights(hosted.battle, hosted.players, visit.visitor).viewpoint,
        )
    return story_of(battle, viewpoint)
