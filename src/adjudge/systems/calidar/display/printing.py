"""What goes on paper: a piece's card, and the sheet of modifiers."""

from collections.abc import Iterator
from dataclasses import asdict

from adjudge.kit import Armament, Card, Track
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.routines import why_unready
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.display.figures import creature_lines, hero_lines, powers, reach, skill, title
from adjudge.systems.calidar.display.view import brief_look
from adjudge.systems.calidar.rules.sight import field_of_fire
from adjudge.systems.calidar.terms import ARC_CENTRES, Chapter
from adjudge.systems.calidar.weapons import Mount

_SHOOTING = ("range", "crew", "commander", "turning", "vessels", "monster_sizes", "visibility", "conditions")
_THE_REST = ("limits", "damage", "initiative", "classes", "moving", "wind_effect", "wind_shift", "checks")
_OF_CHAPTERS: dict[Chapter, tuple[str, ...]] = {
    "damage-location": ("locations", "aiming", "hurts"),
    "area-attacks": ("areas", "defense"),
    "fire": ("incendiaries", "firefighting"),
    "ramming-speed": ("maneuvers",),
    "emergency-maneuver": ("maneuvers",),
    "altitude": ("altitude",),
}
_METHODS = {
    1: "To hit: take the modifiers from the target's AR, turn that into an armor class, and roll a d20.",
    2: "To hit: turn the target's AR into an armor class and the modifiers into pips, and roll a d20.",
    3: "To hit: roll d100, and reach the base score + the target's AR − the modifiers.",
}


def tables(board: Board) -> list[str]:
    method = ("percentile",) if board.skies.method == 3 else ("d20", "hosts")
    optional = [name for chapter in board.skies.chapters for name in _OF_CHAPTERS.get(chapter, ())]
    has_creatures = any(each.entrant.hp for each in board.skies.listed())
    creatures = ("d20", "hosts", "creatures", "marines") if has_creatures else ()
    return [*method, *_SHOOTING, *_THE_REST, "fighting", *optional, *creatures]


def reminders(board: Board) -> dict[str, str]:
    monsters = {"A monster takes its undamaged SR off its hit score.": "reading"}
    return {
        _METHODS[board.skies.method]: "published",
        **(monsters if board.skies.method == 3 else {}),
        "Modifier for speed: on different bearings, less both MVs; on parallel ones, less the difference; "
        "head-on or in pursuit, none.": "published",
        "Past long range only a critical hits, unless the weapon has an aiming device.": "published",
    }


def card(board: Board, state: Fight, piece: Craft) -> Card:
    weapons = [_armament(board, piece, key, mount) for key, mount in piece.weapons.items()]
    tracks, notes = list(_tracks(board, piece)), list(_notes(board, piece))
    if piece.kind == "hero":
        armor = {"AR": piece.ar} if piece.ac is None else {"AC": piece.ac}
        _, *skills = hero_lines(board, state, piece)  # the card's head has the armor and the carrier
        return Card(armor, weapons, tracks, [*skills, *notes])
    return Card(dict(_figures(board, piece)), weapons, tracks, notes)


def _figures(board: Board, piece: Craft) -> Iterator[tuple[str, object]]:
    yield "Class", piece.class_
    yield ("AR", piece.ar) if piece.ac is None else ("AC", piece.ac)
    if piece.drive == "sails" and piece.sails:
        speeds = asdict(piece.sails)
        yield f"MV {'/'.join(speeds)}", "/".join(map(str, speeds.values()))
    else:
        yield f"MV ({piece.drive}{', doubled' * piece.doubled})", piece.mv
    yield "Level", piece.level
    if piece.kind == "skyship":
        yield "Length", f"{piece.length} ft"
        yield "Crew", piece.crew
        yield "Commander", piece.commander
        yield "Marines", piece.marines
        if piece.pilot:
            yield "Pilot", piece.pilot
    elif piece.drive == "wings":
        yield "Stamina", f"{board.numbers.flying.stamina if piece.stamina is None else piece.stamina}%"
    if piece.defense is not None:
        yield "Defense", f"{piece.defense}%"


def _armament(board: Board, piece: Craft, key: str, mount: Mount) -> Armament:
    figures: dict[str, object] = {
        "Ranges": reach(board, mount),
        "Damage": str(mount.damage),
    }
    if rolled := skill(board, piece, mount):
        figures[rolled[0]] = rolled[1]
    why = why_unready(piece, key)
    traits: dict[str, object] = {
        **dict.fromkeys(powers(piece, key), True),
        f"minimum {mount.minimum}": mount.minimum,
        "parabolic": mount.trajectory == "parabolic",
        "halved past short": mount.halved_at_range,
        "swivel": mount.swivel,
        "starfolk": mount.salvaged_starfolk,
        "aiming device": mount.aiming_device,
        f"{mount.crew} gunner": mount.crew,
        f"reload {mount.reload}": mount.reload,
        str(why): why,
    }
    if notes := ", ".join(trait for trait, holds in traits.items() if holds):
        figures["Notes"] = notes
    arc, half = field_of_fire(mount)
    all_round = half == 180 or piece.kind == "hero"
    return Armament(
        title(key, mount), figures, None if all_round else (ARC_CENTRES[arc] - half, ARC_CENTRES[arc] + half)
    )


def _tracks(board: Board, piece: Craft) -> Iterator[Track]:
    if piece.hp is not None:
        most = max(piece.hp, piece.full_hp or 0)
        yield Track("HP", most - piece.hp, most)
        return
    most = max(piece.sr, piece.full_sr)
    crippled_at = most - piece.full_sr - (-board.numbers.structure.crippled * piece.full_sr // 100)
    names = {crippled_at: "crippled"} if piece.kind == "skyship" and 0 < crippled_at <= most else {}
    yield Track("SR", most - piece.sr, most, names)
    for part, hits in asdict(piece.hits).items() if piece.hits else ():
        yield Track(part.capitalize(), hits, max(hits, board.numbers.hurts.most))


def _notes(board: Board, piece: Craft) -> Iterator[str]:
    yield from creature_lines(board, piece)
    states = brief_look(board, piece).badges[1:]  # the first is its level
    traits = [*["has a ram"] * piece.ram, *["starfolk-trained"] * piece.starfolk_trained, *states]
    if traits:
        yield ", ".join(traits).capitalize()
