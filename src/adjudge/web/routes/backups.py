"""The whole data folder as one download, and back."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from tempfile import TemporaryFile
from typing import IO, Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from adjudge.web import answers, settings
from adjudge.web.answers.responses import Json
from adjudge.web.routes.uploads import RAW_BODY, chunks
from adjudge.web.security.access import MASTER_ONLY, TheServices
from adjudge.web.services import Services
from adjudge.web.storage import backups

router = APIRouter(tags=["backups"], dependencies=MASTER_ONLY)

_ZIP = "application/zip"


@router.get("/backup", response_class=StreamingResponse, responses={200: {"content": {_ZIP: {}}}})
def download_backup(services: TheServices) -> Response:
    """It holds the seats' tokens and every secret of the battles, but not the game master's token."""
    with ExitStack() as failing:
        backup = failing.enter_context(TemporaryFile())
        backups.back_up(services.database, backup)
        failing.pop_all()
    headers = {
        "Content-Disposition": f"attachment; filename=adjudge-{date.today()}.zip",
        "Content-Length": str(backup.tell()),
    }
    return StreamingResponse(_read_and_closed(backup), headers=headers, media_type=_ZIP)


def _read_and_closed(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(2**20):
            yield chunk


@router.post("/restore", openapi_extra=RAW_BODY)
async def restore_backup(
    request: Request,
    services: TheServices,
    replace: Annotated[bool, Query(description="Needed unless the table is empty")] = False,
) -> Json[answers.Restored]:
    """The body is a backup. Gives what was `restored`, and where what it replaced is `kept`."""
    with TemporaryFile() as backup:
        async for chunk in chunks(request, settings.BACKUP_BYTES, "backup"):
            backup.write(chunk)
        return Json(await run_in_threadpool(_restore, services, backup, replace))


def _restore(services: Services, backup: IO[bytes], replace: bool) -> dict[str, Any]:
    with backups.opened(backup, "the backup", services.settings.folder) as unpacked, services.replacing():
        result = backups.restore(services.database, unpacked, replace=replace)
    return result | {"message": f"Restored {backups.in_words(result['restored'])}."}
