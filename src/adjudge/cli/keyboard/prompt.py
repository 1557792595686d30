"""Asking each person for their orders and rolls."""

from collections import Counter
from contextlib import suppress
from itertools import groupby
from typing import Any

from adjudge.battle import Battle
from adjudge.cli.drawing.board import show_map, show_pieces
from adjudge.cli.drawing.report import show_log
from adjudge.cli.drawing.rulings import show_ruling
from adjudge.cli.drawing.terminal import Part, say, show_table
from adjudge.cli.keyboard.refereeing import agrees, read_count, referee, referee_help
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.record.giving_orders import read_plan
from adjudge.core.battle.views import view
from adjudge.core.battle.views.sketch import arrow
from adjudge.core.dice.sources import read_faces
from adjudge.core.errors import BadInput, DiceNeeded, Refused, dice_in_words
from adjudge.core.reading.documents import Document

SHOWN = 12  # orders listed without being asked for
HELP = {
    "NUMBER": "Give that order from the list",
    "ORDER; ORDER": "Give several orders, all or none. Words may be cut short",
    "orders": "List every order, and why each refused one is",
    "to [COLUMN ROW]": "List the places within reach, or the whole moves that end at one",
    "why [NUMBER]": "Show the last ruling in full, or a listed order's",
    "map, pieces": "Show the map, or each piece in detail",
    "hint": "Ask what the admiral would do, and why",
    "auto": "Let the captain give the next order, or Adjudge roll",
    "undo [COUNT], redo": "Take back your own orders since the last roll; restore them",
    "free [secret] DICE": "Roll dice, or a situation's file, into the log",
    "say WORDS, point COLUMN ROW": "Put a line of talk or a place in the log",
    "dice": "Switch real dice on or off",
    "quit": "Stop. The record has every order so far",
}


class Prompt:
    """A battle at the keyboard: it asks each person in turn, and lets the bots play between."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.people = people = [side for side in battle.sides if side not in battle.bots]
        self.seat = people[0] if people else SPECTATOR
        self.listed: list[dict[str, Any]] = []
        self._told: set[tuple[int, str]] = set()
        self._next_entry = dict.fromkeys([*people, SPECTATOR, REFEREE], 0)
        self._round = 0
        self._map_shown: object = None

    def run(self) -> None:
        with suppress(ImportError):
            import readline  # noqa: F401 - gives input() its history, where the platform has it
        view = self.battle.view(self.seat)
        say((view["title"], "bold underline"), "  Type help for the commands.")
        for side in view["sides"]:
            say(
                f"{side['name']}: {'; or '.join(side['goals']) or 'Be the last side in the fight'}.", indent=2
            )
        with suppress(EOFError):
            while self._next_turn():
                version = self.battle.version
                while self.battle.version == version:
                    try:
                        self._obey(input("faces> " if self.battle.pending else f"{self.seat}> ").strip())
                    except (BadInput, Refused) as error:
                        say((str(error), "red"))
                    except OSError as error:
                        say((f"The record could not be written, so the order does not count: {error}", "red"))

    def _next_turn(self) -> bool:
        """Let the bots play, and tell the next person what they may know."""
        battle = self.battle
        self._roll_for_others()
        while battle.acting in battle.bots:
            battle.bot()
            self._roll_for_others()
        self._catch_up()
        if battle.acting is None:
            say()
            show_pieces(battle.view(REFEREE))
            return False
        self.seat = battle.acting
        self._catch_up()
        if roll := battle.pending:
            dice = f"Roll {dice_in_words(roll['count'], roll['sides'], roll.get('shows', ()))}"
            say((f"{roll['purpose']} ({self.seat}). ", "bold"), f"{dice}, or type auto.")
            return True
        view = battle.view(self.seat)
        if self._map_shown != (
            turn := (self.seat, [(each["at"], each["facing"]) for each in view["pieces"]])
        ):
            self._map_shown = turn
            self._show_board(self.seat)
        name = next(piece["name"] for piece in view["pieces"] if piece["id"] == view["acting"]["piece"])
        say()
        say((f"{name} ({self.seat}), round {view['round']}, {view['phase']}. ", "bold"), view["prompt"])
        legal = [order for order in view["orders"] if not order["refusals"]]
        self._list(_sample(legal))
        hints = [f"{len(legal) - SHOWN} more: orders"] * (len(legal) > SHOWN)
        if hints := hints + ["whole moves: to"] * bool(view["plans"]):
            say(("; ".join(hints), "dim"), indent=2)
        return True

    def _catch_up(self) -> None:
        """People at one keyboard are not told the same thing twice."""
        history = self.battle.recorded.history
        # The record's numbers are the same for every seat, and none is shown.
        events = history.log(self.seat, self._next_entry[self.seat], history.timeline(REFEREE))
        self._next_entry[self.seat] = self.battle.version + 1
        self._round = show_log([e for e in events if (e["number"], e["text"]) not in self._told], self._round)
        self._told.update((event["number"], event["text"]) for event in events)

    def _show_board(self, seat: str) -> None:
        view = self.battle.view(seat)
        say()
        show_map(view)
        say()
        show_pieces(view)

    def _list(self, offers: list[dict[str, Any]]) -> None:
        self.listed = offers
        rows: list[list[Part]] = []
        for number, offer in enumerate(offers, 1):
            ruling = offer.get("ruling") or offer.get("risk")
            note: Part = ruling["verdict"] if ruling else ""
            if offer.get("warning"):
                note = (offer["warning"], "red")
            if offer.get("refusals"):
                note = (" ".join(each["message"] for each in offer["refusals"]), "red")
            if offer.get("at"):
                rows.append([str(number), f"{arrow(offer['facing'])} {offer['label']}", note])
            else:
                rows.append([str(number), (offer["command"], "bold"), note or (offer["label"], "dim")])
        show_table([""] * 3, rows, 2)

    def _obey(self, line: str) -> None:
        battle = self.battle
        match line.lower().replace(",", " ").split():
            case []:
                pass
            case ["quit" | "exit"]:
                raise EOFError
            case ["help" | "?"]:
                verbs, calls = battle.recorded.engine.game.verbs, battle.recorded.engine.referee_actions
                own = [[verb.usage(), verb.summary()] for name, verb in verbs.items() if name not in calls]
                show_table(["", ""], [*own, *map(list, (HELP | referee_help(battle)).items())], 2)
            case ["map"]:
                self._show_board(self.seat)
            case ["pieces"]:
                for piece in battle.view(self.seat)["pieces"]:
                    say((piece["name"], "bold"), f" ({piece['id']})")
                    say(
                        "\n".join([*piece["details"], *(each["text"] for each in piece["conditions"])]),
                        indent=2,
                    )
            case ["orders"]:
                self._list(battle.view(self.seat)["orders"])
            case ["to", *place]:
                self._show_moves(place)
            case ["why", *which]:
                self._explain(which)
            case ["hint"]:
                self._list([hint := battle.hint()])
                say((hint["reason"], "dim"), indent=2)
            case ["auto"]:
                battle.roll() if battle.pending else battle.bot("captain")
            case ["undo", *count]:
                battle.undo(read_count(count), seat=self.seat)
            case ["say", _, *_]:
                battle.say(line[3:], seat=self.seat)
            case ["point", _, *_]:
                battle.point(line[5:].replace(",", " ").strip(" []").split(), seat=self.seat)
            case ["free", first, *_]:
                self._roll_freely(line.split(maxsplit=2 if first == "secret" else 1)[-1], first == "secret")
            case ["redo"]:
                battle.redo(seat=self.seat)
            case ["dice"]:
                self._switch_dice(self.people, "You roll")
            case ["ref", "dice"]:
                self._switch_dice([REFEREE], "The referee rolls")
            case ["ref", "map"]:
                self._show_board(REFEREE)
            case ["ref", "log"]:
                show_log(line for line in battle.log() if (line["number"], line["text"]) not in self._told)
            case ["ref", *_]:
                referee(battle, line[3:].strip())
            case _ if roll := battle.pending:
                self._give_faces(line, roll["count"], roll["sides"], "shows" in roll)
            case [number] if number.isdecimal():
                self._order(self._chosen(number)["command"])
            case _:
                self._order(line)

    def _switch_dice(self, rollers: list[str], who: str) -> None:
        others = [each for each in self.battle.real_dice if each not in rollers]
        switched_on = others == self.battle.real_dice
        self.battle.real_dice = others + rollers if switched_on else others
        say(f"{who} real dice." if switched_on else "Adjudge rolls those dice.")
        self._roll_for_others()

    def _roll_for_others(self) -> None:
        battle = self.battle
        while battle.pending and (battle.acting in battle.bots or battle.acting not in battle.real_dice):
            battle.roll()

    def _roll_freely(self, what: str, secret: bool) -> None:
        roll = Document.read(what).data if what.lower().endswith((".yaml", ".yml", ".json")) else what
        faces: list[int] | None = [] if self.seat in self.battle.real_dice else None
        while True:
            try:
                self.battle.free_roll(roll, seat=self.seat, secret=secret, dice=faces)
            except DiceNeeded as need:
                faces = [
                    *(faces or ()),
                    *read_faces(input(f"Roll {dice_in_words(need.count, need.sides, need.shows)}: ")),
                ]
            else:
                return

    def _order(self, command: str) -> None:
        """An order that runs a risk shows it first, however it was typed or chosen."""
        self.battle.recorded.awaiting_orders()
        engine = self.battle.recorded.engine
        first, *then = read_plan(engine, command, self.seat)
        offered = view.offer(engine, first, then=then, seat=self.seat)
        if offered["risk"]:
            show_ruling(offered["risk"])
        if offered["warning"]:
            say((offered["warning"], "bold red"))
        if not (offered["risk"] or offered["warning"]) or agrees("Go on?"):
            self.battle.order(command)

    def _give_faces(self, line: str, count: int, sides: int, is_marked: bool) -> None:
        faces = read_faces(line)
        if not is_marked and (len(faces) != count or not all(0 <= face <= sides for face in faces)):
            each = f"Type each of the {count} faces, and not their total." if count > 1 else "Type its face."
            raise BadInput(f"A d{sides} shows 1 to {sides}. {each}")
        self.battle.roll(faces)

    def _chosen(self, number: str) -> dict[str, Any]:
        if not 1 <= read_count([number]) <= len(self.listed):
            raise BadInput(f"The list runs from 1 to {len(self.listed)}.")
        return self.listed[int(number) - 1]

    def _show_moves(self, place: list[str]) -> None:
        plans = self.battle.view(self.seat)["plans"]
        if there := [plan for plan in plans if list(map(str, plan["at"])) == place]:
            self._list(there)
            return
        if place or not plans:
            say(("No whole move ends there." if plans else "There is no whole move to make now.", "red"))
        for column, places in groupby(sorted({tuple(plan["at"]) for plan in plans}), lambda at: at[0]):
            say(f"column {column}: rows {', '.join(str(row) for _, row in places)}", indent=2)

    def _explain(self, which: list[str]) -> None:
        if which:
            offer = self._chosen(which[0])
            ruling = offer.get("ruling") or offer.get("risk")
        else:
            ruling = next(
                (each["ruling"] for each in reversed(self.battle.log(self.seat)) if each["ruling"]), None
            )
        if ruling is None:
            raise BadInput("There is no ruling to show.")
        show_ruling(ruling)


def _sample(orders: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The orders to list unasked: one of each verb, then those with odds, then a few more of each verb."""
    seen: Counter[str] = Counter()
    ranks = []
    for order in orders:
        verb = order["command"].split()[0]
        ranks.append((seen[verb] > 0, order["ruling"] is None, seen[verb]))
        seen[verb] += 1
    return [orders[at] for at in sorted(sorted(range(len(orders)), key=ranks.__getitem__)[:SHOWN])]
