import json
from pathlib import Path

import pytest
from snowball_fights import digest, scenario, start

from adjudge import BadInput, Battle, Refused
from adjudge.core import limits

FORMATS = Path(__file__).parents[1] / "formats"
PITCHER = {"type": "pitcher", "at": (1, 1)}


def ids(battle, seat="referee"):
    return [piece["id"] for piece in battle.view(seat)["pieces"]]


def turns(battle):
    """Who acts in the rest of this round."""
    first, acted = battle.view()["round"], []
    while battle.view()["round"] == first:
        acted.append(battle.view()["acting"]["piece"])
        battle.order("wait")
    return acted


@pytest.mark.parametrize("system", ["snowballs", "sleet"])
def test_a_newcomer_acts_from_the_next_round_and_the_record_keeps_it(system, tmp_path):
    battle = Battle(scenario(system=system), dice=[20, 10, 1], record=tmp_path / "a.jsonl")
    assert battle.add("red", PITCHER)[0]["text"] == "Pitcher joins the battle for Red, at [1, 1]."
    assert turns(battle) == ["odins-eye", "scamp", "scamp-2"]
    assert sorted(turns(Battle.open(tmp_path / "a.jsonl"))) == ["odins-eye", "pitcher", "scamp", "scamp-2"]


def test_removing_the_acting_piece_passes_the_turn_and_can_be_undone():
    battle = start()
    battle.add("Red", PITCHER)
    before = digest(battle)
    battle.remove("Odin's Eye")
    assert turns(battle.fork()) == ["scamp", "scamp-2"]
    battle.undo()
    assert digest(battle) == before


def test_a_newcomer_with_a_taken_name_is_numbered():
    battle = start()
    battle.add("Blue", {"type": "scamp", "at": [5, 1]})
    assert ids(battle)[-1] == "scamp-3"


def test_a_removed_quarry_is_defeated_and_all_means_newcomers_too():
    battle = start(wins=[{"defeat": "Scamp 2"}])
    battle.remove("scamp 2")
    assert battle.outcome.winner == "Red"
    battle = start(wins=[{"defeat": "all"}])
    battle.add("Blue", PITCHER)
    for name in ("scamp", "scamp-2"):
        battle.remove(name)
    assert battle.outcome is None


@pytest.mark.parametrize(
    ("side", "piece", "message"),
    [
        ("Green", PITCHER, "not a known side"),
        ("Red", {"type": "pitchr", "at": [1, 1]}, "^type: .*Did you mean 'pitcher'"),
        ("Red", {"type": "pitcher", "at": [99, 1]}, "^at: is off the map"),
        ("Red", {"type": "pitcher", "at": [3, 0]}, "^at: is taken"),
        ("Red", {"type": "pitcher"}, "^at: is needed"),
        ("Red", "pitcher", "must be keys and values"),
    ],
)
def test_a_newcomer_that_cannot_be_says_why_and_changes_nothing(side, piece, message):
    battle = start()
    with pytest.raises(BadInput, match=message):
        battle.add(side, piece)
    assert battle.view() == start().view()


def test_a_battle_holds_only_so_many_pieces(monkeypatch):
    battle = start()
    monkeypatch.setattr(limits, "PIECES", 3)
    with pytest.raises(BadInput, match="3 pieces"):
        battle.add("Red", PITCHER)


def test_the_ground_changes_by_an_entry_that_can_be_undone(tmp_path):
    def bonus(battle):
        return battle.view()["orders"][0]["ruling"]["facts"]["bonus"]

    battle = Battle(scenario(), dice=[20, 10, 1], record=tmp_path / "a.jsonl")
    in_the_open = bonus(battle)
    assert battle.overrule("ground.forts", [[3, 0]])[0]["text"] == "The referee adds to the forts at [3, 0]."
    assert (
        bonus(battle) == bonus(battle.fork()) == bonus(Battle.open(tmp_path / "a.jsonl")) == in_the_open - 3
    )
    with pytest.raises(BadInput, match="two numbers"):
        battle.overrule("ground.forts.0", "nowhere")
    battle.undo()
    assert bonus(battle) == in_the_open


def scouts(*hidden):
    woods = [{"type": "scout", "at": [40 + 20 * at, 40], "hidden": each} for at, each in enumerate(hidden)]
    road = {"name": "Road", "pieces": [{"type": "rider", "at": [900, 900]}]}
    return {"system": "eclipse", "size": [999, 999], "sides": [{"name": "Woods", "pieces": woods}, road]}


def test_a_name_does_not_count_hidden_twins():
    battle = Battle(scouts(True, True, False), seed=1)
    names = [piece["name"] for piece in battle.view()["pieces"]]
    assert names[2:] == ["Scout", "Rider"]
    assert len(set(names)) == 4
    assert not any(letter.isdigit() for letter in "".join(names))


def test_a_goal_counts_twins_in_the_order_of_the_file():
    data = scouts(True, True, False)
    data["sides"][1]["wins"] = [{"defeat": "Scout 3"}]
    battle = Battle(data, seed=1)
    battle.remove(ids(battle)[2])
    assert battle.outcome.winner == "Road"


def test_an_old_record_keeps_its_pieces_ids():
    battle = Battle.open(FORMATS / "twins-1.jsonl").fork()
    assert ids(battle) == ["scout", "scout-2", "scout-3", "rider"]
    battle.remove("scout-3")
    assert battle.outcome.winner == "Road"


def test_a_fork_plays_on_alike_and_leaves_the_battle_and_its_record_alone(tmp_path):
    battle = Battle("snowballs/yard", seed=2, record=(file := tmp_path / "a.jsonl"))
    battle.bot()
    before, fork = (battle.view(), battle.log(), file.read_bytes()), battle.fork()
    while not fork.outcome:
        fork.bot()
    assert (battle.view(), battle.log(), file.read_bytes()) == before
    while not battle.outcome:
        battle.bot()
    assert (battle.summary(), battle.log()) == (fork.summary(), fork.log())


def test_a_fork_with_a_seed_has_other_dice_to_come():
    forks = [start().fork(seed=seed) for seed in range(8)]
    assert len({str(fork.order("throw scamp")[0]["ruling"]["result"]) for fork in forks}) > 1


def hiding(at, warmth, system="snowballs"):
    battle = start(system=system)
    for path, value in {"hidden": True, "at": at, "warmth": warmth}.items():
        battle.overrule(f"scamp-2.{path}", value)
    return battle


@pytest.mark.parametrize("system", ["snowballs", "sleet"])
def test_a_guess_follows_from_what_the_seat_knows_and_from_its_seed_alone(system):
    one, other = hiding([9, 2], 77, system), hiding([5, 3], 88, system)
    assert one.fork("Red", seed=1).summary() == other.fork("Red", seed=1).summary()
    assert one.fork("Red", seed=1).view("Red") == one.view("Red")
    assert len({tuple(one.fork("Red", seed=seed).view()["pieces"][2]["at"]) for seed in range(9)}) > 4


def test_a_guess_holds_no_way_back_to_the_truth():
    guess = hiding([9, 2], 77).fork("Red", seed=1)
    assert "77" not in json.dumps([guess.log(), guess.view(), guess.view(version=guess.version)])
    assert guess.seed == 1
    with pytest.raises(BadInput, match="must be from 3 to 3"):
        guess.view(version=2)
    before = guess.summary()
    guess.order("wait")
    guess.undo()
    assert guess.summary() == before
    with pytest.raises(Refused, match="not that many"):
        guess.undo()


def expecting(system="snowballs", wins=(), **arrival):
    data = scenario(wins, system=system)
    data["sides"][1]["arrivals"] = [{"round": 3, "piece": {"type": "pitcher", "at": [3, 0]}} | arrival]
    return data


@pytest.mark.parametrize("system", ["snowballs", "sleet"])
def test_an_arrival_acts_once_in_its_round_and_may_come_hidden(system, tmp_path):
    battle = Battle(expecting(system, hidden=True), seed=1, record=tmp_path / "a")
    earlier = [*turns(battle), *turns(battle)]
    (pitcher,) = set(ids(battle)) - set(ids(battle, "Red"))
    assert pitcher.startswith("pitcher-") and pitcher not in earlier
    assert pitcher in ids(battle.fork("Red", seed=1))
    assert turns(Battle.open(tmp_path / "a")).count(pitcher) == 1


def test_an_arrival_whose_place_is_taken_stands_beside_it():
    battle = Battle(expecting(round=1), seed=1)
    assert battle.view()["pieces"][-1]["at"] in ([2, 0], [4, 0], [3, 1])


@pytest.mark.parametrize("wins", [[], [{"defeat": "all"}]])
def test_a_side_that_expects_an_arrival_has_not_lost(wins):
    battle = Battle(expecting(wins=wins), seed=1)
    for name in ("scamp", "scamp-2"):
        battle.remove(name)
    while "pitcher" not in ids(battle):
        battle.order("wait")
    battle.remove("pitcher")
    assert (battle.outcome.winner, battle.summary()["rounds"]) == ("Red", 3)


@pytest.mark.parametrize(
    ("arrival", "message"),
    [
        ({"round": 99}, r"sides\.1\.arrivals\.0\.round: is after"),
        ({"piece": {"type": "pitcher", "at": [99, 0]}}, r"sides\.1\.arrivals\.0\.piece\.at: is off the map"),
        ({"piece": {"type": "pitchr", "at": [1, 0]}}, "Did you mean 'pitcher'"),
    ],
)
def test_a_mistake_in_an_arrival_is_named_at_the_start(arrival, message):
    with pytest.raises(BadInput, match=message):
        Battle(expecting(**arrival))


def test_a_piece_may_be_added_hidden_in_any_game():
    battle = start(system="sleet")
    battle.add("Blue", PITCHER | {"Hidden": True, "name": "Pitcher"})
    assert ("pitcher" in ids(battle.fork("Red")), "pitcher" in ids(battle, "Red")) == (True, False)
    assert battle.log("Red", since=1) == []


def test_a_piece_that_changes_sides_keeps_its_turn_and_counts_as_defeated():
    battle = start()
    assert battle.overrule("scamp.side", "red")[0]["text"] == "Scamp goes over to Red."
    battle.order("wait")
    assert battle.view()["acting"] == {"side": "Red", "piece": "scamp"}
    battle = start(wins=[{"defeat": "Scamp"}])
    battle.overrule("scamp.side", "Red")
    assert battle.outcome.winner == "Red"


def test_a_newcomers_name_does_not_count_hidden_twins():
    data, imp = scenario(), {"name": "Imp", "at": [8, 1]}
    data["sides"][1]["arrivals"] = [
        {"round": 1, "hidden": each, "piece": imp} for each in (True, True, False)
    ]
    assert Battle(data).view("Red")["pieces"][-1]["name"] == "Imp"
    battle = start()
    battle.add("Blue", imp | {"hidden": True})
    with pytest.raises(BadInput, match="A hidden piece is called Imp"):
        battle.add("Blue", imp | {"at": [8, 2]})


def test_a_nameless_newcomer_is_called_the_same_whatever_twins_are_hidden():
    called = set()
    for twins in range(4):
        battle = start()
        for at in range(twins):
            battle.add("Blue", PITCHER | {"at": [9, at], "hidden": True})
        battle.add("Blue", PITCHER | {"at": [7, 0]})
        battle.add("Blue", PITCHER | {"at": [7, 2], "hidden": True})
        called.add(tuple((each["id"], each["name"]) for each in battle.view()["pieces"][-2:]))
    ((in_sight, hidden),) = called
    assert in_sight == ("pitcher", "Pitcher")
    assert hidden[1].removeprefix("Pitcher ").isalpha()


def test_the_side_that_a_hidden_piece_leaves_is_told_so():
    battle = start()
    battle.overrule("scamp.hidden", True)
    battle.overrule("scamp.side", "Red")
    assert battle.log("Blue")[-1]["text"] == battle.log("Red")[-1]["text"] == "Scamp goes over to Red."
    assert "scamp" not in ids(battle, "Blue")


@pytest.mark.parametrize("name", ["Round", "Queue", "Pieces", "Ground"])
def test_a_piece_named_like_a_value_can_be_overruled(name):
    battle = start()
    battle.add("Red", PITCHER | {"name": name})
    battle.overrule(f"{name}.at", [2, 2])
    assert battle.view()["pieces"][-1]["at"] == [2, 2]


def test_a_guess_has_no_secret_note():
    battle = Battle(scenario(map_notes=[{"at": [1, 1], "text": "A pit", "secret": True}]))
    assert battle.fork("Red").view()["map"]["notes"] == [] != battle.fork().view()["map"]["notes"]
