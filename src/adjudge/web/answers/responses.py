"""A JSON response of a declared shape, and those shapes in the OpenAPI description."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from fastapi import Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic_core import to_json

from adjudge.web.answers.rulings import Failure

T = TypeVar("T")


class Json(Response, Generic[T]):
    """Plain data, sent without FastAPI's slow walk over every value. A route returns `Json[Shape]`."""

    media_type = "application/json"
    shape: Any

    def __init__(self, content: object) -> None:
        super().__init__(to_json(content))

    if not TYPE_CHECKING:

        def __class_getitem__(cls, shape):
            # FastAPI leaves a route's answer alone only if it is declared as a subclass of `Response`.
            return type("Json", (cls,), {"shape": shape})


def shape_of(route: APIRoute) -> Any:
    """What a route declares that it answers with, or None if that is not JSON."""
    return getattr(route.endpoint.__annotations__["return"], "shape", None)


def describe_answers(openapi: dict[str, Any], routes: Iterable[Any]) -> None:
    """Add the answers to a description. It is done on request, since their schemas are slow to make."""
    shapes = {route.name: shape for route in routes if (shape := shape_of(route))} | {"": Failure}
    found, named = TypeAdapter.json_schemas(
        [(name, "serialization", TypeAdapter(shape)) for name, shape in shapes.items()],
        ref_template="#/components/schemas/{model}",
    )
    schemas = openapi["components"]["schemas"]
    if clashes := schemas.keys() & named["$defs"].keys():
        raise TypeError(f"a request body and an answer have the same name: {clashes}")
    schemas |= named["$defs"]

    def response(name: str, description: str) -> dict[str, Any]:
        content = {"application/json": {"schema": found[name, "serialization"]}}
        return {"description": description, "content": content}

    for operation in (each for methods in openapi["paths"].values() for each in methods.values()):
        operation["responses"]["4XX"] = response("", "Nothing was done")
        if operation["operationId"] in shapes:
            operation["responses"]["200"] = response(operation["operationId"], "The answer")
