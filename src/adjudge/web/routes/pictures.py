"""Maps and tokens. The game master uploads them, and a seat is served those that its view names."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from adjudge.core.reading.pictures import format_of
from adjudge.web import answers, settings
from adjudge.web.answers.responses import Json
from adjudge.web.routes.uploads import RAW_BODY, chunks
from adjudge.web.security.access import BEARER, MASTER_ONLY, TheServices, TheVisit
from adjudge.web.storage.gallery import Use

router = APIRouter(tags=["pictures"])

_A_PICTURE: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"image/*": {}}}}}


@router.post("/pictures", dependencies=MASTER_ONLY, openapi_extra=RAW_BODY)
async def upload_picture(request: Request, services: TheServices, use: Use = "map") -> Json[answers.Uploaded]:
    """The body is a PNG, JPEG or WebP file. Gives its `name`, and its `width` and `height` as it is kept."""
    upload = b"".join([chunk async for chunk in chunks(request, settings.PICTURE_BYTES, "picture")])
    return Json(await run_in_threadpool(services.gallery.add, upload, use))


@router.get("/pictures/{name}", dependencies=MASTER_ONLY, **_A_PICTURE)
def show_picture(name: str, services: TheServices) -> Response:
    return _as_image(services.gallery.picture(name))


@router.get("/battles/{battle}/pictures/{name}", dependencies=[BEARER], **_A_PICTURE)
def show_battles_picture(
    name: str,
    visit: TheVisit,
    services: TheServices,
    version: Annotated[int | None, Query(description="Of the view that names it, if not the latest")] = None,
) -> Response:
    with visit.live.reading() as hosted:
        view = hosted.view_at(visit.visitor, version, lean=True)
    return _as_image(services.gallery.picture(name, view))


def _as_image(content: bytes) -> Response:
    return Response(content, media_type=f"image/{format_of(content)}")
