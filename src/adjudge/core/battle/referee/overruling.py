"""The referee changes a value of a piece, of the battle or of the ground, and the log says so in words."""

from collections.abc import Mapping
from typing import Any

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.typed_orders import complete_piece, find_piece
from adjudge.core.battle.model.concealing import concealed_from
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.record.patches import Saved, save
from adjudge.core.battle.record.recorded_play import RecordedPlay
from adjudge.core.battle.referee.ground import NOTES, ground_fields, ground_of, set_ground
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.forms import fill
from adjudge.core.reading.paths import own_key, replaced
from adjudge.core.reading.pictures import PictureName
from adjudge.core.reading.words import COMPASS, match, match_key, name_key, spoken, unknown
from adjudge.core.rules.citing import figure_key

_FIXED = ("id", "side", "phase", "queue", "pieces", "figures_from", "token_picture", "reaction")
_KEPT = ("changed_ground", "piece_conditions", "concealed_pieces", "arrivals_come")
_IN_SIGHT = ("name", "at", "out", "hidden_from")
_SHARED = ("at", "side", "hidden", "hidden_from")  # with a carrier
_NAMES = {"at": "place", "out": "fate"}


def free(saved: Mapping[str, Any]) -> dict[str, Any]:
    """The values of a saved piece or battle that may be overruled."""
    return {key: value for key, value in saved.items() if key not in (*_FIXED, *_KEPT)}


def value_name(game: AnyGame, key: str) -> str:
    return game.value_names.get(key) or _NAMES.get(key) or spoken(key.rstrip("_"))


def overrule(setup: Setup, engine: Engine, path: str, value: object, play: RecordedPlay) -> None:
    """Set a piece's value, as in `ark.at`, the battle's, as in `round`, or the ground's: `ground.clouds`."""
    saved = save(engine.game, engine.state)
    first, _, rest = path.partition(".")
    has_parts = isinstance(free(saved).get(own_key(saved, first)), dict | list)
    if match_key(first) == "ground" and (field := match(rest.partition(".")[0], ground_fields(engine.game))):
        set_ground(setup, engine, field, rest.partition(".")[2], value, play)
    elif rest and not has_parts and (key := complete_piece(first, engine.state.pieces)):
        _change_piece(setup, engine, saved, key, rest, value, play)
    else:
        key = _free_key(saved, path, [*saved["pieces"], *free(saved)])
        after = _take(engine, replaced(saved, path, value), value, play)
        name, now = _found(engine.game, after, path)
        text = "The referee clears the {}." if _is_empty(now) else "The referee sets the {} to {}."
        play.tell(text, name, value_in_words(now), secret=key == "secrets")


def _free_key(holder: Mapping[str, Any], path: str, choices: list[str]) -> str:
    word = path.partition(".")[0]
    if (key := own_key(holder, word)) not in free(holder):
        raise BadInput(unknown(word, choices, "value"))
    return str(key)


def _take(engine: Engine, saved: Saved, value: object, play: RecordedPlay) -> Saved:
    # A word may be a row's name, such as a new weapon's.
    rows = engine.game.tables.data if isinstance(value, str) else None
    try:
        engine.state = play.state = fill(engine.game.state_form, saved, rows)
    except BadInput as error:
        raise BadInput.of(_in_words(engine, each) for each in error.problems) from None
    return save(engine.game, engine.state)


def _in_words(engine: Engine, problem: Problem) -> Problem:
    """Name the value as the log would, since the referee has never seen the saved state."""
    path, whose = problem.field, ""
    if path[:1] == ("pieces",) and path[1:] and (piece := engine.state.pieces.get(str(path[1]))):
        path, whose = path[2:], f" of {piece.name}"
    names = [value_name(engine.game, word) for word in path if isinstance(word, str)]
    return Problem(f"the {' '.join(names[-2:]) or 'value'}{whose}: {problem.message}")


def _change_piece(
    setup: Setup, engine: Engine, saved: Saved, key: str, path: str, value: Any, play: RecordedPlay
) -> None:
    """`side`, `concealed` and `token_picture` are Adjudge's to change, beside the game's own values."""
    state, piece = engine.state, engine.state.pieces[key]
    if piece.aboard and match(path, _SHARED):
        carrier = state.pieces[piece.aboard].name
        raise BadInput(f"{piece.name} is aboard {carrier}: change that of {carrier}, or set {key}.aboard")
    if engine.game.carries and (field := match(path, ("aboard", "station"))):
        _move_aboard(engine, piece, field, value, play)
    elif match_key(path) == "side":
        before, piece.side = copied(piece), setup.side(str(value))
        enemies = [each for each in setup.sides if each != piece.side] if piece.hidden_from else []
        # The side that it leaves is told, and only then loses sight of it.
        piece.hidden_from = [each for each in enemies if each != before.side]
        play.tell("{} goes over to {}.", piece, piece.side)
        piece.hidden_from = enemies
        engine.game.after_overrule(state, piece, before, play)
    elif match_key(path) == match_key("token_picture"):
        piece.token_picture = None if value is None else fill(PictureName, value)
        play.tell("The referee gives {} {}.", piece, "a new token" if value else "its plain counter")
    elif match_key(path) == "concealed" and "concealed" not in saved["pieces"][key]:
        others, concealed = [each for each in state.concealed_pieces if each != key], fill(bool, value)
        state.concealed_pieces = [*others, key] if concealed else others
        play.tell("The referee {1} the figures of {0}.", piece, "conceals" if concealed else "reveals")
    else:
        _set_piece(engine, saved, key, path, value, play)


def _move_aboard(engine: Engine, piece: Piece, field: str, value: Any, play: RecordedPlay) -> None:
    """Give a passenger another carrier or station. One who was lost with their carrier is saved by it."""
    game, state = engine.game, engine.state
    if not piece.aboard:
        raise BadInput(f"{piece.name} has a place of its own, and cannot go aboard another piece")
    if field == "aboard":
        carrier = find_piece(state, str(value))
        if carrier.out:
            raise BadInput(f"{carrier.name} is out of the fight")
        game.embark(state, piece, carrier, piece.station if carrier.id == piece.aboard else None)
        play.tell("The referee puts {} aboard {}.", piece, carrier)
    else:
        is_none = _is_empty(value) or match(value, ["none"])
        game.embark(state, piece, state.pieces[piece.aboard], None if is_none else str(value))
        play.tell("The referee gives {} the station: {}.", piece, spoken(piece.station or "none"))


def _set_piece(engine: Engine, saved: Saved, key: str, path: str, value: Any, play: RecordedPlay) -> None:
    game, before = engine.game, engine.state.pieces[key]
    enemies = [side.name for side in game.scenario.sides if side.name != before.side]
    if match_key(path) == "hidden" and "hidden" not in saved["pieces"][key]:
        path, value = "hidden_from", enemies if fill(bool, value) else []
    field = _free_key(saved["pieces"][key], path, list(free(saved["pieces"][key])))
    if field == "hidden_from" and "." not in path:
        value = _sides(value, enemies)
    after = _take(engine, replaced(saved, f"pieces.{key}.{path}", value), value, play)
    piece = engine.state.pieces[key]
    if field == "at" and not game.scenario.holds(piece.at):
        raise BadInput(f"{list(piece.at)} is off the map")
    others = (each.name for each in engine.state.pieces.values() if each is not piece)
    if field == "name" and name_key(piece.name) in map(name_key, others):
        raise BadInput(f"another piece is called {piece.name}: choose another name")
    piece.hidden_from = _sides(piece.hidden_from, enemies)
    if piece.figures_from and field not in ("at", "out", "hidden_from", "name"):
        piece.figures_from[figure_key(path)] = "yours"
    _tell(piece, before, field, *_found(game, after["pieces"][key], path), play)
    game.after_overrule(engine.state, piece, before, play)


def _sides(given: Any, enemies: list[str]) -> list[str]:
    names = given if isinstance(given, list) else [] if given is None else [given]
    for name in names:
        if match(name, enemies) is None:
            raise BadInput(unknown(name, enemies, "enemy side"), "hidden_from")
    return list(dict.fromkeys(match(name, enemies) or "" for name in names))


def _found(game: AnyGame, holder: Any, path: str) -> tuple[str, Any]:
    """A path in words, and the value that it now holds."""
    names = []
    for word in path.split("."):
        if isinstance(holder, Mapping):
            names.append(value_name(game, str(key := own_key(holder, word))))
            holder = holder.get(key)
        elif isinstance(holder, list):
            break
    # "Port ballista crew" needs no "weapons" before it.
    return " ".join(names[-2:]), holder


def _tell(piece: Piece, before: Piece, field: str, name: str, value: Any, play: RecordedPlay) -> None:
    if field == "out" and piece.out:
        play.tell("The referee takes {} out of the fight: {}.", piece, piece.out)
    elif field == "out":
        play.tell("The referee brings {} back into the fight.", piece)
    elif field == "hidden_from" and piece.hidden_from:
        play.tell("The referee hides {} from {}.", piece, " and ".join(piece.hidden_from))
    elif field == "hidden_from":
        play.tell("The referee reveals {}.", piece)
    elif field == "name":
        play.tell("The referee renames {1} to {0}.", piece, before.name)
    elif isinstance(value, bool):
        play.tell("The referee turns “{1}” {2} for {0}.", piece, name, "on" if value else "off", veiled="")
    elif _is_empty(value):
        play.tell("The referee clears the {1} of {0}.", piece, name, veiled="")
    else:
        play.tell(
            "The referee sets the {1} of {0} to {2}.",
            piece,
            name,
            value_in_words(value),
            veiled="" if field != "at" else None,
        )


def _is_empty(value: object) -> bool:
    return value in (None, "", [], {})


def value_in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        if value.get("type"):
            return spoken(value["type"])
        return ", ".join(
            f"{spoken(key)} {value_in_words(each)}" for key, each in value.items() if not _is_empty(each)
        )
    if isinstance(value, list):
        is_place = len(value) == 2 and all(isinstance(each, int) for each in value)
        return str(value) if is_place else ", ".join(map(value_in_words, value))
    if value in COMPASS:
        return str(value).upper()
    # Dice such as 2d6-1 keep their minus.
    return spoken(value) if str(value).replace("-", "").isalpha() else str(value)


def values_of(engine: Engine, known: State[Any], seat: str) -> dict[str, Any]:
    """What `overrule` can change, of all that a seat knows."""
    saved, veiled, ground = save(engine.game, known), concealed_from(known, seat), ground_of(engine.game)
    pieces = {
        key: {name: value for name, value in free(piece).items() if key not in veiled or name in _IN_SIGHT}
        for key, piece in saved["pieces"].items()
    }
    for key, piece in known.pieces.items():
        if piece.aboard:
            pieces[key] = {name: value for name, value in pieces[key].items() if name not in _SHARED}
            pieces[key] |= {"aboard": piece.aboard, "station": piece.station or ""}
    # The place of a secret note is kept, so that the others keep their numbers.
    ground[NOTES] = [None if each["secret"] and seat != REFEREE else each for each in ground[NOTES]]
    return {"pieces": pieces, "battle": free(saved), "ground": ground}
