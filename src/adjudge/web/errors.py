"""Each way in which a request fails, as a status and a JSON body."""

import logging
from typing import Any, ClassVar

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.routing import Match

from adjudge.core.errors import BadInput, DiceNeeded, Problem, Refused
from adjudge.core.reading.forms import plain_message
from adjudge.hosting.seats import Forbidden


class Denied(Exception):
    status: ClassVar[int]

    def body(self) -> dict[str, Any]:
        return {"message": str(self)}


class Unknown(Denied):
    status = 401


class Elsewhere(Denied):
    """The seat belongs to another battle, which its page then goes to."""

    status = 403

    def __init__(self, battle: str) -> None:
        super().__init__("This link is for another battle.")
        self.battle = battle

    def body(self) -> dict[str, Any]:
        return super().body() | {"battle": self.battle}


class Missing(Denied):
    status = 404


class BodyTooLarge(Denied):
    status = 413


class TooMany(Denied):
    status = 429


def answer(error: Exception) -> JSONResponse:
    status, body = _explain(error)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
    # YAML can spell half of a surrogate pair, which a message may then quote.
    body["message"] = _sendable(body["message"])
    return JSONResponse(body, status, getattr(error, "headers", headers))


def handle_errors(app: FastAPI) -> None:
    async def handler(request: Request, error: Exception) -> JSONResponse:
        if isinstance(error, HTTPException) and error.status_code == 405 and (taken := _methods(request)):
            error.headers = {"Allow": taken}  # the router names only those of the first route that fits
            error.detail = f"This route takes {taken}, not {request.method}"
        return answer(error)

    for kind in (
        Denied,
        Forbidden,
        BadInput,
        Refused,
        OSError,
        RequestValidationError,
        HTTPException,
        Exception,
    ):
        app.add_exception_handler(kind, handler)


def _methods(request: Request) -> str:
    def is_taken(method: str) -> bool:
        scope = {**request.scope, "method": method}
        return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)

    return ", ".join(filter(is_taken, ("GET", "POST", "PUT", "PATCH", "DELETE")))


def _explain(error: Exception) -> tuple[int, dict[str, Any]]:
    match error:
        case Denied():
            return error.status, error.body()
        case Forbidden():
            return 403, {"message": str(error)}
        case DiceNeeded():
            dice = {key: getattr(error, key) for key in ("count", "sides", "given", "purpose", "part")}
            return 422, {
                "message": str(error),
                "dice": dice | ({"shows": error.shows} if error.shows else {}),
            }
        case BadInput():
            return 422, {"message": str(error), "problems": [_problem(each) for each in error.problems]}
        case RequestValidationError():
            return _explain(BadInput.of(_misfit(each) for each in error.errors()[:10]))
        case Refused():
            return 409, {"message": str(error), "refusals": [each._asdict() for each in error.refusals]}
        case HTTPException():
            return error.status_code, {"message": f"{error.detail}."}
        case OSError():
            logging.getLogger(__name__).error("%s", error)
            return 503, {"message": "The server could not use its data folder, so nothing was done."}
    return 500, {"message": "Something went wrong in the server. Its terminal says what."}


def _misfit(error: dict[str, Any]) -> Problem:
    message = str(error.get("ctx", {}).get("error") or plain_message(error))
    return Problem(message, tuple(error["loc"][1:] or error["loc"]))


def _problem(problem: Problem) -> dict[str, Any]:
    field = [_sendable(part) if isinstance(part, str) else part for part in problem.field]
    offset = {} if problem.offset is None else {"offset": problem.offset}
    offset |= {} if problem.column is None else {"column": problem.column}
    large = {"too_large": True} if problem.too_large else {}
    return {"field": field, "message": _sendable(problem.message), "line": problem.line, **offset, **large}


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()
