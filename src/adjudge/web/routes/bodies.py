"""What the routes' requests and responses have in common."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Query, Response
from pydantic import BaseModel, ConfigDict, Field

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.words import id_of
from adjudge.web.storage.library import Library

Data = dict[str, Any]
Seed = Annotated[int, Field(ge=0, lt=2**63)]
Faces = Annotated[
    list[int], Field(max_length=10 * limits.DICE, description="The faces of real dice, in order")
]
Modifiers = Annotated[dict[str, int], Field(max_length=limits.LIST, description="Numbers by their labels")]
Pace = Annotated[float, Field(ge=0, le=10, description="The seconds before each bot's order")]
Since = Annotated[int, Query(ge=0, description="The first entry of the log that is wanted")]
SinceOrNew = Annotated[
    int | None, Query(ge=0, description="The first entry of the log that is wanted, if not the new one")
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def given(self) -> Data:
        return self.model_dump(exclude_none=True)


class ChosenScenario(Body):
    """A scenario by name or in full."""

    scenario: str | None = None
    data: Data | None = None
    text: Annotated[str | None, Field(description="Its file, so that a fault can name its line")] = None

    def document(self, library: Library) -> Document:
        one_of(scenario=self.scenario, data=self.data, text=self.text)
        if self.text is not None:
            return Document.parse(self.text, "the scenario")
        return Document.of(self.data) if self.scenario is None else library.scenario(self.scenario)


class ScenarioWithBots(ChosenScenario):
    """A scenario by name or in full, and the bots that play it."""

    bots: dict[str, str] = Field(default_factory=dict)
    seed: Seed | None = None


def one_of(**keys: object) -> None:
    if sum(value is not None for value in keys.values()) != 1:
        raise BadInput(f"give just one of {' and '.join(keys)}")


def as_file(text: str, title: str, suffix: str) -> Response:
    name = quote(f"{id_of(title) or 'battle'}.{suffix}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(text, headers=headers, media_type=f"application/{suffix}")
