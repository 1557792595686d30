"""Checks on what a game master improvises: conditions, areas, damage, and concealed figures."""

from typing import Any

from adjudge.battle import Battle
from adjudge.conformance.expecting import expect, some
from adjudge.conformance.forks import play_on
from adjudge.core.battle.model.game import Game
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import BadInput

_ORDERS = 30


def _standing(battle: Battle) -> list[dict[str, Any]]:
    return [piece for piece in battle.view()["pieces"] if not piece["out"]]


def check_effects(battle: Battle, picks: Dice) -> None:
    """Check conditions, damage and healing, as far as the game says that it takes them."""
    fork, game = battle.fork(), battle.recorded.setup.game
    if game.reads_conditions:
        _check_modifiers(battle.fork())
    if type(game).take_damage is Game.take_damage:
        return
    piece = some(_standing(fork), picks, 1)[0]
    fork.condition(piece["id"], {"label": "Burning", "each_round": "1d4", "rounds": 2})
    fork.area({"label": "A blast", "at": piece["at"], "radius": 2, "damage": "1d6", "save": "d20 >= 11"})
    play_on(fork)
    fork.damage(piece["id"], 10_000)
    expect(piece["id"] not in [each["id"] for each in _standing(fork)], "no damage puts a piece out")
    play_on(fork)
    if type(game).take_healing is not Game.take_healing:
        fork = battle.fork()
        fork.damage(piece["id"], 10_000)
        fork.heal(piece["id"], 10_000)
        healed = [each["health"] for each in _standing(fork) if each["id"] == piece["id"]]
        expect(healed == ["unhurt"], "no healing brings a piece back unhurt")
        play_on(fork)


def _check_modifiers(battle: Battle) -> None:
    """Some attack on offer shows the conditions of both its pieces, and no ruling counts one twice."""
    for piece in _standing(battle):
        battle.condition(piece["id"], {"label": "Charmed", "attacks": 1, "attacked": 2})
    enemies = {piece["id"] for piece in _standing(battle) if piece["side"] != battle.acting}
    counts = []
    for offer in battle.view()["orders"]:
        labels = [step["label"] for step in offer["ruling"]["steps"]] if offer["ruling"] else []
        count = labels.count("Charmed"), labels.count("Target: Charmed")
        expect(max(count) <= 1, f"{offer['command']} counts a condition twice")
        if labels and offer["target"] in enemies:
            counts.append(count)
    expect(not counts or (1, 1) in counts, "an attack leaves conditions out")


def check_concealing(battle: Battle, picks: Dice) -> None:
    """What a side is shown and told does not depend on a concealed enemy's figures."""
    seat, game = battle.acting or REFEREE, battle.recorded.setup.game
    enemies = [piece["id"] for piece in _standing(battle) if piece["side"] != seat]
    first = battle.fork()
    for key in enemies:
        first.overrule(f"{key}.concealed", True)
    second, saved = first.fork(), first.recorded.saved["pieces"]
    figures = {key for table in game.roster_tables for row in game.tables.data[table].values() for key in row}
    for key in enemies:
        for figure in some(
            [name for name, value in saved[key].items() if name in figures and type(value) is int], picks, 4
        ):
            try:
                second.overrule(f"{key}.{figure}", saved[key][figure] + 1)
            except BadInput:
                continue
    if first.view(seat)["acting"] == second.view(seat)["acting"]:
        one, other = (_shown(each, seat) for each in (first, second))
        for part in one:
            expect(one[part] == other[part], f"the {part} in the view of {seat} show concealed figures")
    told = [[line["text"] for line in each.log(seat, since=battle.version + 1)] for each in (first, second)]
    expect(told[0] == told[1], f"the log of {seat} shows concealed figures")
    since = first.version + 1
    for _ in range(_ORDERS):
        if not first.outcome:
            first.bot()
    for line in first.log(seat, since=since):
        if line["ruling"] and {line["piece"], line["target"]} & set(enemies):
            expect(not line["ruling"]["steps"], f"the log of {seat} has a ruling on concealed figures")


def _shown(battle: Battle, seat: str) -> dict[str, Any]:
    """Health and refusals are there to see."""
    view = battle.view(seat)
    return {
        "pieces": [piece | {"health": "", "details": piece["details"][1:]} for piece in view["pieces"]],
        "marks": view["map"],
        "words of the prompt": view["prompt"],
        "odds": {str(each["ruling"]["odds"]) for each in view["orders"] if each["ruling"]} - {"{}"},
    }
