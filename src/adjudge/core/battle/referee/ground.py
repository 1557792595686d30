"""The referee changes the ground: a game's own, such as clouds, and the notes on any map."""

from collections.abc import Mapping
from typing import Any

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.record.recorded_play import RecordedPlay
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import adapter
from adjudge.core.reading.paths import replaced
from adjudge.core.reading.words import match_key, spoken

NOTES = "map_notes"


def ground_fields(game: AnyGame) -> list[str]:
    return [*game.ground_fields, NOTES]


def ground_of(game: AnyGame) -> dict[str, Any]:
    form = adapter(game.scenario_form)
    return dict(form.dump_python(game.scenario, mode="json", include=set(ground_fields(game))))


def set_ground(
    setup: Setup, engine: Engine, field: str, path: str, value: object, play: RecordedPlay
) -> None:
    """Change one of the ground's fields.

    `path` follows the field. With `new` the value is added to its list, and an item set to null goes.
    """
    state, before = engine.state, ground_of(engine.game)[field]
    given = value
    if match_key(path) == "new" and isinstance(before, list):
        given = [*before, value]
    elif path:
        given = replaced(before, path, value)
    if isinstance(given, list):
        given = [item for item in given if item is not None]
    state.changed_ground = state.changed_ground | {field: [] if given is None else given}
    try:
        engine.game = play.game = setup.game_for(state)
    except BadInput as error:
        raise BadInput.of(each._replace(field=("ground", *each.field)) for each in error.problems) from None
    state.changed_ground[field] = after = ground_of(engine.game)[field]
    _tell(engine.game.value_names.get(field) or spoken(field), before, after, play)
    engine.game.after_ground_change(state, play)


def _tell(name: str, before: Any, after: Any, play: RecordedPlay) -> None:
    if not isinstance(after, list):
        play.tell("The referee changes the {}.", name)
        return
    gone, new = [each for each in before if each not in after], [each for each in after if each not in before]
    secret = bool(gone or new) and all(
        isinstance(each, Mapping) and each.get("secret") for each in gone + new
    )
    match [_place(each) for each in gone], [_place(each) for each in new]:
        case [], [at]:
            play.tell("The referee adds to the {} at {}.", name, at, secret=secret)
        case [at], []:
            play.tell("The referee clears the {} at {}.", name, at, secret=secret)
        case [start], [end] if start != end:
            play.tell("The referee moves the {} at {} to {}.", name, start, end, secret=secret)
        case _:
            play.tell("The referee changes the {} on the map.", name, secret=secret)


def _place(item: Any) -> Any:
    return item.get("at", "some place") if isinstance(item, Mapping) else item
