"""Forms: plain dataclasses that pydantic fills in at the edges.

A rule's facts are a `Form`. Read from a file, each field is checked; built in a battle, it costs no
more than any dataclass. The field types here take values as people type them.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, fields
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import (
    ConfigDict,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic import Field as PydanticField
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from adjudge.core import limits
from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.paths import merged
from adjudge.core.reading.words import match, plain_signs, quote, unknown

T = TypeVar("T")
_FORMS = 512  # that are kept ready. Each game of one's own brings a few more


class Form:
    """Base of a dataclass that is read from users' input. Keys are matched loosely; unknown ones fail."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]
    __pydantic_config__ = ConfigDict(extra="forbid", allow_inf_nan=False)

    def check(self) -> None:
        """Raise `BadInput` if the fields do not fit together. Called only on input."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: object) -> object:
        names = _typed_names(fields(cls))
        if not isinstance(given, Mapping):
            raise BadInput(f"needs keys and values ({', '.join(names)}), not {quote(given)}")
        tidied: dict[str, object] = {}
        for key, value in given.items():
            name = key if key in names else match(key, names)
            if name is None:
                raise BadInput(unknown(key, names, "key"), str(key))
            if names[name] in tidied:
                raise BadInput(f"'{name}' is given twice", str(key))
            tidied[names[name]] = value
        return {name: value for name, value in tidied.items() if value is not None}

    @model_validator(mode="after")
    def _checked(self) -> Self:
        self.check()
        return self


@lru_cache(_FORMS)
def _typed_names(declared: tuple[Field[Any], ...]) -> dict[str, str]:
    """A field called `class_` or `from_` is typed without its underscore."""
    return {field.name.rstrip("_"): field.name for field in declared}


def typed_as(tidy: Callable[[Any], object], *, also: type | None = None) -> GetPydanticSchema:
    """For `Annotated`: pass a typed value through `tidy` before it is checked.

    `also` is another type that `tidy` takes, for editors and forms to offer.
    """
    return GetPydanticSchema(
        lambda source, handler: core_schema.no_info_before_validator_function(tidy, handler(source)),
        None if also is None else lambda own, handler: {"anyOf": [adapter(also).json_schema(), handler(own)]},
    )


def about(description: str) -> Any:
    """For `Annotated`: the help that editors and the browser's forms show for a field."""
    return PydanticField(description=description)


def between(least: float, most: float) -> Any:
    """For `Annotated`: the bounds of a `Whole` or a `Number`."""

    def bounded(number: float) -> float:
        if not least <= number <= most:
            raise BadInput(f"must be from {least:,} to {most:,}, not {number:,}")
        return number

    return GetPydanticSchema(
        lambda source, handler: core_schema.no_info_after_validator_function(bounded, handler(source)),
        lambda schema, handler: {**handler(schema), "minimum": least, "maximum": most},
    )


def _number(given: object) -> object:
    if isinstance(given, str):
        text = re.sub(r"^([+-])\s+", r"\1", plain_signs(given).strip())
        if not re.fullmatch(r"[+-]?(\d{1,15}(\.\d*)?|\.\d+)", text):
            raise BadInput(f"must be a plain number such as 12 or -2, not {quote(given)}")
        given = float(text) if "." in text else int(text)
    if isinstance(given, bool) or not isinstance(given, int | float):
        raise BadInput(f"must be a number, not {quote(given)}")
    if not abs(given) <= limits.NUMBER:
        raise BadInput(f"must be no larger than {limits.NUMBER:,}")
    return given


def _words(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    choices = {str(choice): choice for choice in get_args(source)}

    def choose(given: object) -> object:
        word = given if isinstance(given, str) and given in choices else match(given, choices)
        if word is None:
            raise BadInput(unknown(given, choices))
        return choices[word]

    return core_schema.no_info_before_validator_function(choose, handler(source))


_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def _text(most: int, allowed: str = "") -> Callable[[object], str]:
    def tidy(given: object) -> str:
        if isinstance(given, bool) or not isinstance(given, str | int | float):
            raise BadInput(f"must be text, not {quote(given)}")
        text = str(given).strip()
        if len(text) > most:
            raise BadInput(f"must be at most {most:,} characters")
        if not text and not allowed:
            raise BadInput("must not be empty")
        if set(_CONTROLS.findall(text)).difference(allowed):
            raise BadInput(f"must not hold control characters: {quote(text)}")
        return text

    return tidy


def _several(given: object) -> object:
    if isinstance(given, str):
        given = [part for part in given.split(",") if part.strip()]
    elif isinstance(given, Mapping):
        given = [given]
    if isinstance(given, list | tuple) and len(given) > limits.LIST:
        raise BadInput(f"must list at most {limits.LIST}")
    return given


def _pair(given: object) -> object:
    pair = re.split(r"\s*[,;]\s*|\s+", given.strip("()[] ")) if isinstance(given, str) else given
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise BadInput("must be two numbers, such as [3, 4]")
    return pair


Number = Annotated[float, typed_as(_number)]
Whole = Annotated[int, typed_as(_number)]
Count = Annotated[Whole, between(0, limits.NUMBER)]
Positive = Annotated[Whole, between(1, limits.NUMBER)]
Place = Annotated[tuple[Whole, Whole], typed_as(_pair)]
Name = Annotated[str, typed_as(_text(limits.NAME))]
Text = Annotated[str, typed_as(_text(limits.TEXT, allowed="\n\t"))]
Word = Annotated[T, GetPydanticSchema(_words)]
"""`Word[Literal["walking-away", ...]]` also takes `Walking Away`, and suggests the nearest word."""
Many = Annotated[tuple[T, ...], typed_as(_several)]
"""A list, which may be typed as one item or as words with commas between."""


def named(*tables: str) -> GetPydanticSchema:
    """For `Annotated`: a form given in full, as a row's name in `tables`, or as `type: name` with changes.

    The form needs a field `type`, which is left holding the row's name.
    """

    def expand(given: object, info: core_schema.ValidationInfo) -> object:
        if info.context is not None and type(given) in (int, float):
            raise BadInput(f"needs a name, not {quote(given)}: put one that looks like a number in quotes")
        if info.context is None or not isinstance(given, str | Mapping):
            return given
        entry = {"type": given} if isinstance(given, str) else given
        key = match("type", map(str, entry))
        if key is None or entry[key] is None:
            return entry
        rows = {name: row for table in tables for name, row in info.context[table].items()}
        name = match(entry[key], rows)
        if name is None:
            raise BadInput(unknown(entry[key], rows, "name"), *([] if isinstance(given, str) else [key]))
        return merged(rows[name], {**entry, key: name})

    def describe(schema: CoreSchema, handler: Any) -> dict[str, Any]:
        return {"anyOf": [handler(schema), {"type": "string"}], "x-tables": list(tables)}

    return GetPydanticSchema(
        lambda source, handler: core_schema.with_info_before_validator_function(expand, handler(source)),
        describe,
    )


@dataclass(slots=True, frozen=True)
class Modifier(Form):
    """A modifier of the referee's own."""

    label: Name
    value: Whole


adapter: Callable[[type], TypeAdapter[Any]] = lru_cache(_FORMS)(TypeAdapter)


def fill(form: type[T], given: object, tables: Mapping[str, Any] | None = None) -> T:
    """Check `given` against a form. `tables` holds the rows that `named` fields may use."""
    try:
        return adapter(form).validate_python(given, context=tables)  # type: ignore[no-any-return]
    except ValidationError as error:
        raise BadInput.of(problem for each in error.errors()[:10] for problem in _problems(each)) from None


_PLAIN = {
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "int_from_float": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "finite_number": "must be a number",
    "string_type": "must be text",
    "dataclass_type": "must be keys and values",
    "model_attributes_type": "must be keys and values",
    "missing": "is needed, and missing",
    "extra_forbidden": "is not a known key",
    "unexpected_keyword_argument": "is not a known key",
    "tuple_type": "must be a list",
    "list_type": "must be a list",
    "dict_type": "must be keys and values",
}


def plain_message(error: Mapping[str, Any]) -> str:
    """One of pydantic's messages, in words that follow the name of a field."""
    own = re.sub(r"^(Input|String|List|Tuple|Dictionary|Value) should", "must", error["msg"])
    return _PLAIN.get(error["type"], own.replace(" after validation", ""))


def _problems(error: ErrorDetails) -> list[Problem]:
    field = tuple(p.rstrip("_") if isinstance(p, str) else p for p in error["loc"] if p != "[key]")
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, BadInput):
        return [Problem(each.message, field + each.field) for each in cause.problems]
    is_whole = error["type"] in ("missing", "unexpected_keyword_argument", "too_long", "too_short")
    return [Problem(plain_message(error) + ("" if is_whole else f", not {quote(error['input'])}"), field)]
