"""The routes for any dice, and for rules of one's own."""

import json

import pytest

MOVE = {"facts": {"stat": 0}, "steps": {"total": "2d6+stat"}, "outcomes": {"hit": "total>=7", "miss": True}}


def test_dice_come_with_their_words_hints_and_chances(stranger):
    answer = stranger.ask("POST", "/dice/odds", expression="2d4>3")
    assert answer["question"] and "total" in answer["words"] and "2d4cs>=3" in answer["hints"][0]
    assert answer["totals"] == [
        {"total": 0, "exactly": 3 / 16, "at_least": 1, "at_most": 3 / 16},
        {"total": 1, "exactly": 13 / 16, "at_least": 13 / 16, "at_most": 1},
    ]
    assert stranger.ask("POST", "/odds", dice="d2ro1") == {
        "distribution": {"1": "1/4", "2": "3/4"},
        "mean": "7/4",
    }


def test_dice_are_rolled_from_a_seed_or_from_faces_as_typed(stranger):
    rolled = stranger.ask("POST", "/dice/rolls", expression="4dF+d10")
    assert stranger.ask("POST", "/dice/rolls", expression="4dF+d10", seed=rolled["seed"]) == rolled
    assert stranger.ask("POST", "/dice/rolls", expression="4dF+d10", dice="+ + 0 - 0")["total"] == 11
    assert stranger.send_to("POST", "/dice/rolls", expression="2d6", dice=[1]).json()["dice"]["count"] == 1


def test_what_is_too_large_says_so_and_can_be_sampled(stranger):
    (problem,) = stranger.send_to("POST", "/dice/odds", expression="d1000*d1000").json()["problems"]
    assert "ask for a sample" in problem["message"]
    assert (
        stranger.ask("POST", "/dice/odds", expression="d1000*d1000", sample=100)["estimate"]["rolls"] == 100
    )


def test_a_mistake_has_its_step_line_and_offset(stranger):
    text = "rule: own.x\ndefine:\n  steps:\n    a: d6 + oops\n"
    (problem,) = stranger.send_to("POST", "/own/forms", text=text).json()["problems"]
    assert (problem["field"], problem["line"], problem["offset"]) == (["define", "steps", "a"], 4, 5)


def test_each_example_gives_a_form_a_ruling_and_a_sweep(stranger):
    listed = stranger.ask("GET", "/own")["examples"]
    assert len(listed) == 11
    for each in listed:
        assert stranger.ask("POST", "/own/forms", text=each["text"]) == each
        assert set(each["schema"]["properties"]) == set(each["starter"]) - {"rule"}
        ruling = stranger.ask(
            "POST", "/rulings", situation=each["starter"] | {"define": each["define"]}, roll=True
        )
        assert ruling["result"]["outcome"] in each["outcomes"]
    swept = stranger.ask("POST", "/sweeps", situation={"rule": "own.x", "define": MOVE}, vary=["stat=0..1"])
    assert [row["odds"]["hit"] for row in swept["rows"]] == ["7/12", "13/18"]


def test_a_rule_calls_one_that_the_house_keeps_and_is_still_listed_once_that_has_gone(master):
    caller = {"steps": {"try": "own.move(stat = 1)"}, "outcomes": {"made": "try.outcome == hit"}}
    assert master.send_to("PUT", "/own/own.caller", define=caller).status_code == 422
    master.ask("PUT", "/own/own.move", define=MOVE)
    master.ask("PUT", "/own/own.caller", define=caller)
    assert master.ask("POST", "/rulings", situation={"rule": "own.caller"})["odds"]["made"] == "13/18"
    (left,) = master.ask("DELETE", "/own/own.move")["house"]
    assert left["define"] == caller and "own.move" in left["remarks"][0]


@pytest.mark.parametrize("method", ["PUT", "DELETE"])
def test_only_the_game_master_changes_the_houses_rules(method, stranger):
    assert stranger.send_to(method, "/own/own.move", define=MOVE).status_code == 401


def test_the_house_keeps_a_rule_and_no_stale_page_replaces_it(master, stranger):
    master.ask("PUT", "/own/own.move", define=MOVE)
    assert (
        stranger.ask("POST", "/rulings", situation={"rule": "own.move", "stat": 1})["odds"]["hit"] == "13/18"
    )
    harder, easier = ({**MOVE, "facts": {"stat": stat}} for stat in (-1, 1))
    master.ask("PUT", "/own/own.move", define=harder, replaces=MOVE)
    for stale in ({"replaces": MOVE}, {}):
        assert master.send_to("PUT", "/own/own.Move", define=easier, **stale).status_code == 409
    assert [each["define"] for each in stranger.ask("GET", "/own")["house"]] == [harder]
    assert "own.move" in master.get("/own/yaml").text
    assert master.ask("DELETE", "/own/own.move")["house"] == []


def test_a_house_file_brings_its_rules_and_its_tables_to_them(master):
    define = {"steps": {"n": "table(eclipse.target_numbers, 1, still)"}}
    changes = {"target_numbers": {"1": {"still": 77}}, "rules": {"own.read": define}}
    master.ask("PUT", "/house/eclipse", changes=changes)
    assert master.ask("POST", "/rulings", situation={"rule": "own.read"})["facts"]["n"] == 77
    assert master.ask("DELETE", "/own/own.read")["house"] == []


def test_the_houses_amendments_reach_rulings_and_battles(master):
    amend = {"eclipse.shot": [{"label": "Keen eyes", "total": "accuracy_bonus", "add": 3}]}
    master.ask("PUT", "/house/eclipse", text=json.dumps({"eclipse": {"amend": amend}}))
    shot = master.ask("GET", "/systems/eclipse")["rules"][0]["starter"]
    assert master.ask("POST", "/rulings", situation=shot)["steps"][-1]["label"] == "Keen eyes"
    assert "Keen eyes" in master.begin(scenario="eclipse/ambush").send_to("GET", "/record").text


def test_a_rule_is_kept_as_typed_and_a_stale_text_replaces_nothing(master):
    text = (
        "# Mine\nrule: own.luck\ndefine:\n  facts: {luck: 50}\n  steps:\n    throw: d100  # open\nluck: 30\n"
    )
    master.ask("PUT", "/own/own.luck", text=text)
    master.ask("PUT", "/own/own.twice", define={"steps": {"a": "own.luck()", "b": "a.throw"}})
    luck, twice = master.ask("GET", "/own")["house"]
    assert (luck["text"], luck["starter"]["luck"], luck["callers"]) == (text, 30, ["own.twice"])
    assert "    a: own.luck()\n    b: a.throw\n" in twice["text"]
    master.ask("PUT", "/own/own.luck", text=text.replace("30", "40"), replaces=text)
    assert (
        master.send_to("PUT", "/own/own.luck", text=text.replace("30", "60"), replaces=text).status_code
        == 409
    )
    assert master.send_to("PUT", "/own/own.other", text=text).status_code == 422
    assert master.ask("PUT", "/own/own.luck", text=text, anyway=True)["text"] == text
