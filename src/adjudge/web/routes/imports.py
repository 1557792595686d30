"""Pieces from pasted stat blocks, or from a file of them."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from adjudge.core.rules.importing import Source, as_tables, import_pieces
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.tidying import tidied
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import Body, one_of
from adjudge.web.routes.games import TheGame
from adjudge.web.routes.uploads import File
from adjudge.web.security.access import MASTER_ONLY, TheServices
from adjudge.web.storage.house_edits import value_at

router = APIRouter(tags=["house tables"], dependencies=MASTER_ONLY)


class StatBlocks(Body):
    text: str | None = None
    file: File | None = None
    keep: Annotated[bool, Field(description="Put them in the house roster, in place of any namesakes")] = (
        False
    )


@router.post("/imports/{game}")
def import_stat_blocks(
    body: StatBlocks, system: TheGame, services: TheServices
) -> Json[list[answers.ImportedPiece]]:
    """What was understood of each piece, and what was left out. Nothing is kept unless you ask."""
    one_of(text=body.text, file=body.file)
    source = Source(body.file.name, body.file.content) if body.file else Source("", str(body.text).encode())
    pieces, library = import_pieces(system, [source]), services.library
    tables = as_tables(pieces)
    with library.writing:
        before = library.house(system)
        if body.keep:
            library.keep_rows(
                system, [([each.table, key], tables[each.table][key]) for key, each in pieces.items()]
            )
    tidy = tidied(typed_schema(system.table_form), tables, system.tables.data)
    return Json(
        [
            {
                "key": key,
                "name": piece.name,
                "table": piece.table,
                "row": tidy[piece.table][key],
                "goes_aboard": piece.goes_aboard,
                "setting": piece.setting,
                "understood": piece.understood,
                "assumed": piece.assumed,
                "left_out": piece.left_out,
                "replaces": value_at(before, [piece.table, key]) is not None,
            }
            for key, piece in pieces.items()
        ]
    )
