"""While a scenario is edited, its goals point at their pieces, and the server names them."""

import random

from adjudge.core.battle.setup.setup import Setup
from adjudge.core.reading.documents import Document

NAMES = [
    None,
    "Scout",
    "scout",
    "Scout 2",
    "Scout!",
    "Gull",
    "Gull-",
    "Gull+",
    "Sea Wolf",
    "Seawolf",
    "?",
    "All",
]


def test_a_goal_means_the_piece_that_it_points_at_or_is_refused(master):
    dice, refused = random.Random(1), 0
    for _ in range(60):
        pieces = [
            {"type": "scout", "name": dice.choice(NAMES), "hidden": dice.random() < 0.4, "at": [9 * n, 9]}
            for n in range(5)
        ]
        at = dice.randrange(5)
        wins = [{"defeat": [f"/sides/1/pieces/{at}"]}]
        us = {"name": "Us", "pieces": [{"type": "noble", "at": [50, 50]}], "wins": wins}
        data = {"system": "eclipse", "size": [99, 99], "sides": [us, {"name": "Them", "pieces": pieces}]}
        answer = master.send_to("POST", "/previews", data=data)
        if answer.status_code == 422:
            assert "could be taken for another piece: rename it" in answer.text
            refused += 1
            continue
        named = answer.json()["data"]
        scenario = Setup.read(Document(named)).game.scenario
        assert scenario.sides[0].wins[0].defeat == (scenario.listed()[1 + at].id,)
        assert master.ask("POST", "/previews/names", data=named)["data"] == data
    assert 0 < refused < 15


def test_a_draft_with_faults_has_its_names_and_keeps_a_goal_that_means_nobody(master):
    sides = [
        {"pieces": [{"type": "no-such", "name": " "}, 7], "wins": [{"defeat": ["Ghost", "ark"]}, "oops"]},
        {"pieces": [{"name": "Ark", "aboard": [{"name": "Ark"}]}]},
    ]
    answer = master.ask("POST", "/previews/names", data={"system": "calidar", "sides": sides})
    assert list(answer["names"].values()) == ["No such", "Ark", "Ark 2"]
    assert answer["data"]["sides"][0]["wins"] == [{"defeat": ["Ghost", "/sides/1/pieces/0"]}, "oops"]
