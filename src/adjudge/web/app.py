"""The routes and the page, put together."""

import asyncio
import mimetypes
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from adjudge.web import manual
from adjudge.web.answers.responses import describe_answers
from adjudge.web.errors import Missing, handle_errors
from adjudge.web.routes import (
    backups,
    battles,
    campaign,
    designs,
    dice,
    games,
    house,
    imports,
    improvising,
    lab,
    own,
    pictures,
    play,
    printing,
    scenarios,
    seats,
    server,
)
from adjudge.web.security.access import API
from adjudge.web.security.guard import Guard
from adjudge.web.security.public import PAGE
from adjudge.web.security.quotas import Quotas
from adjudge.web.services import Services

# Windows' registry may call any of these plain text, and then browsers refuse them.
PAGE_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


_WORKSHOP = (games, dice, own, house, imports, scenarios, designs)
_TABLE = (battles, play, improvising, seats, pictures)
ROUTERS = [each.router for each in (*_WORKSHOP, *_TABLE, campaign, server, backups, printing, lab)]


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            describe_answers(super().openapi(), [route for router in ROUTERS for route in router.routes])
        return super().openapi()


def create_api(public_url: str | None = None) -> FastAPI:
    """The routes alone, which is enough to describe them."""
    # FastAPI's own pages of docs load their scripts from the internet.
    app = _Api(
        title="Adjudge",
        summary="A referee for tabletop combat",
        version=version("adjudge"),
        openapi_url=f"{API}/openapi.json",
        servers=[{"url": public_url}] if public_url else None,
        responses={"4XX": {}},
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    for router in ROUTERS:
        app.include_router(router, prefix=API)
    return app


def create_app(services: Services) -> ASGIApp:
    app = create_api(public_url := services.settings.public_url)
    app.state.services, app.state.open_work = services, asyncio.Semaphore(2)
    handle_errors(app)
    for suffix, kind in PAGE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    # Mounted at /, the page would take every request that only its method keeps from a route.
    app.router.default = _Page(directory=PAGE, html=True)
    app.router.redirect_slashes = False
    return Guard(Quotas(app, services) if public_url else app, services)


class _Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["path"].startswith(f"{API}/"):
            raise Missing(f"There is no such route. {API}/openapi.json lists them.")
        if scope["method"] in ("GET", "HEAD") and path == manual.FILE:
            return Response(await run_in_threadpool(manual.as_json), media_type="application/json")
        if scope["method"] in ("GET", "HEAD"):
            return await super().get_response(path, scope)
        await super().get_response(path, {**scope, "method": "HEAD"})  # 404, if there is no such file
        raise HTTPException(405, headers={"Allow": "GET, HEAD"})
