"""Rules of one's own: the examples, a definition's form, and those that the house keeps."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, plain_data, to_yaml
from adjudge.core.reading.doubts import gathered_doubts
from adjudge.core.reading.paths import texts_in
from adjudge.core.reading.words import match, match_key, quote
from adjudge.core.rules.house import RULES
from adjudge.core.rules.own.definition import own_name
from adjudge.core.rules.own.facts import read_facts
from adjudge.core.rules.own.finding import examples, find_own
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import Body, Data, as_file, one_of
from adjudge.web.security.access import IN_TURN, MASTER_ONLY, TheServices

router = APIRouter(prefix="/own", tags=["rules of one's own"])


class OwnRuleDraft(Body):
    """A situation with its `define`, as data or as a file's text."""

    situation: Data | None = None
    text: str | None = None


class RuleToKeep(Body):
    """A definition, or the whole text of its file."""

    define: Data | None = None
    text: str | None = None
    replaces: Annotated[Data | str | None, Field(description="Either of those, as last seen")] = None
    anyway: Annotated[bool, Field(description="Replace whatever rule has the name")] = False


@router.get("", dependencies=[IN_TURN])
def list_own_rules(
    services: TheServices, lean: Annotated[bool, Query(description="Leave the examples out")] = False
) -> Json[answers.OwnRules]:
    """The shipped `examples`, and the rules that the `house` keeps, each as `/own/forms` gives it."""
    texts = [] if lean else [file.read_text("utf-8") for file in examples().values()]
    kept = services.rules.definitions()
    wordings = {name: "\n".join(map(match_key, texts_in(define))) for name, define in kept.items()}
    house = [
        _kept_outline(name, text, kept) | {"callers": _callers(name, wordings)}
        for name, text in services.rules.texts().items()
    ]
    return Json({"examples": [_outline(Document.parse(text), {}, text) for text in texts], "house": house})


@router.post("/forms", dependencies=[IN_TURN])
def read_own_rule(body: OwnRuleDraft, services: TheServices) -> Json[answers.OwnRuleForm]:
    """Check a definition, and give its facts as a JSON Schema, with a situation to start from."""
    one_of(situation=body.situation, text=body.text)
    with gathered_doubts() as remarks:
        draft = Document.of(body.situation) if body.text is None else _typed(body.text)
    return Json(_outline(draft, services.rules.definitions(), body.text, remarks))


@router.get("/yaml", dependencies=MASTER_ONLY)
def download_own_rules(services: TheServices) -> Response:
    return as_file(to_yaml({RULES: services.rules.definitions()}, compact=False), "own rules", "yaml")


@router.put("/{name}", dependencies=MASTER_ONLY)
def keep_own_rule(name: str, body: RuleToKeep, services: TheServices) -> Json[answers.OwnRuleForm]:
    """Keep a rule with the house tables. Only a rule that is still as `replaces` has it is replaced."""
    one_of(define=body.define, text=body.text)
    if body.text is None:
        draft = Document.of({"rule": name, "define": body.define})
    elif not match((draft := _typed(body.text)).get("rule"), [name]):
        raise BadInput(f"must be {quote(name)}, as in the address", "rule")
    outline = _outline(draft, services.rules.definitions(), body.text)
    services.rules.save(outline["name"], outline["define"], body.text, body.replaces, anyway=body.anyway)
    return Json(outline)


@router.delete("/{name}", dependencies=MASTER_ONLY)
def delete_own_rule(name: str, services: TheServices) -> Json[answers.OwnRules]:
    services.rules.delete(own_name(name))
    return list_own_rules(services)


def _typed(text: str) -> Document:
    return Document.parse(text, "the rule")


@lru_cache(limits.LIST)
def _kept_text(text: str) -> Document:
    """Parsing would be most of the wait for every list of rules."""
    return _typed(text)


def _kept_outline(name: str, text: str, kept: Data) -> Data:
    """A kept rule may call one that has since gone, or changed. It is listed still, so that it can
    be mended.
    """
    try:
        with gathered_doubts():  # they were told when it was typed
            return _outline(_kept_text(text), kept, text)
    except BadInput as error:
        blank = _outline(Document({"rule": name, "define": {"steps": {"unread": 0}}}), {})
        return blank | {"define": kept[name], "text": text, "remarks": [str(error)]}


def _callers(name: str, wordings: Mapping[str, str]) -> list[str]:
    call = f"{match_key(name)}("
    return [other for other, wording in wordings.items() if call in wording]


def _outline(draft: Document, kept: Data, text: str | None = None, remarks: Sequence[str] = ()) -> Data:
    for key in ("rule", "define"):
        if draft.get(key) is None:
            with draft.blamed(key):
                raise BadInput("is needed, and missing")
    rule = find_own(draft, kept=kept)
    with draft.blamed():
        facts = read_facts(rule.definition.facts, draft.without("rule", "house", "define"))
    define = plain_data(draft.get("define"))
    return {
        "name": rule.name,
        "about": rule.about,
        "outcomes": rule.outcomes,
        "schema": rule.schema,
        "starter": {"rule": rule.name, **facts},
        "define": define,
        "text": text or to_yaml({"rule": rule.name, "define": define}, compact=False),
        "remarks": remarks,
    }
