"""A battle told as a report."""

from collections.abc import Iterable, Mapping
from typing import Any

from adjudge.battle import Battle
from adjudge.cli.drawing.board import show_pieces
from adjudge.cli.drawing.terminal import say, show_table
from adjudge.core.battle.campaign.carry_over import CarryOver
from adjudge.core.battle.model.scenario import REFEREE


def show_report(battle: Battle, seat: str = REFEREE) -> None:
    view = battle.view(seat, version=battle.version)
    # The seed gives away every die to come, and each that was rolled in secret.
    seed = f", seed {battle.seed}" * (view["seat"] == REFEREE)
    say((view["title"], "bold underline"), f" ({' against '.join(battle.sides)}{seed})")
    show_log(battle.log(seat))
    say()
    show_pieces(view)
    if battle.outcome is None:
        say()
        side = view["acting"]["side"]
        say((f"Unfinished: it is the turn of {side}." if side else "Unfinished.", "bold"))


def show_carried(carried: CarryOver) -> None:
    say(("From the last battle", "bold"))
    show_table([""] * 2, [[piece["name"], _carries(piece)] for piece in carried.pieces], 2)
    for note in carried.notes:
        say(note, indent=2)
    say()


def _carries(piece: Mapping[str, Any]) -> str:
    if piece["status"] != "carried":
        absent = {"fresh": "starts fresh", "resting": "is not in this scenario"}
        return absent.get(piece["status"], f"is absent: {piece['fate']}")
    figures = [f"{each['name']}: {each['ended']}" for each in piece["differences"]]
    return "; ".join([*(piece["damage"] or ["undamaged"]), *piece["conditions"], *figures])


def show_log(events: Iterable[Mapping[str, Any]], round: int = 0) -> int:
    """Tell events that follow on from `round`. Returns the round that they end in."""
    for event in events:
        if event["round"] != round:
            round = event["round"]
            say()
            say((f"Round {round}", "bold"))
        ruling, aside = event["ruling"] or {}, ""
        if dice := (ruling.get("result") or {}).get("dice"):
            real = " with real dice" * event["real_dice"]
            aside = f" ({ruling['verdict']}; rolled {', '.join(map(str, dice))}{real})"
        elif event["real_dice"] and event["kind"] != "roll":
            aside = " (real dice)"
        told = f"{event['player']}: {event['text']}" if event["player"] else event["text"]
        text = (f"[undone] {told}", "dim") if event["undone"] else told
        say(text, (aside, "dim"), indent=2, hang=2)
    return round
