import json

import pytest
from snowball_fights import digest, scenario, start

from adjudge import BadInput, Battle, DiceNeeded, Refused


def faces(log):
    return log[-1]["ruling"]["result"]["dice"]


@pytest.mark.parametrize("command", ["throw scamp", "T Scamp", "thr sc", "throw"])
def test_orders_may_be_cut_short(command):
    assert start().order(command)[0]["target"] == "scamp"


@pytest.mark.parametrize(
    ("command", "how", "reason"),
    [
        ("throw scamp-2", {}, "range"),
        ("throw ghost", {}, "piece"),
        ("step n", {}, "step"),
        ("step e; step e", {}, "turn"),
        ("wait", {"seat": "blue"}, "turn"),
        ("wait", {"seat": "spectator"}, "turn"),
        ("throw scamp 2", {"seat": "Red", "allow": True}, "referee"),
        ("wait", {"modifiers": {"Luck": 1}}, "modifier"),
    ],
)
def test_a_refused_order_says_why_and_changes_nothing(command, how, reason):
    battle = start()
    before = battle.summary(), battle.view()
    with pytest.raises(Refused) as refused:
        battle.order(command, **how)
    assert refused.value.refusals[0].reason == reason
    assert (battle.summary(), battle.view()) == before


def test_real_dice_are_asked_for_one_roll_at_a_time():
    battle = start()
    for given, sides in ([], 12), ([12], 4):
        with pytest.raises(DiceNeeded) as needed:
            battle.order("throw scamp", dice=given)
        assert (needed.value.sides, needed.value.purpose) == (sides, "Odin's Eye throws at Scamp")
    with pytest.raises(BadInput, match="too many"):
        battle.order("throw scamp", dice=[12, 4, 4])
    battle.order("throw scamp", dice=[12, 4])
    assert battle.view()["pieces"][1]["gauges"][0]["value"] == 95


def test_the_referee_overrules_and_the_log_shows_it():
    battle = start()
    log = battle.order("throw scamp 2", allow=True, modifiers={"A gust": 30}, dice=[1, 2])
    assert [event["text"] for event in log] == [
        "The referee allows Odin's Eye an order that the rules refuse (range).",
        "The referee gives Odin's Eye +30: A gust.",
        "Odin's Eye throws at Scamp 2: splat.",
    ]
    assert (
        battle.overrule("odin.at", [5, 2])[0]["text"] == "The referee sets the place of Odin's Eye to [5, 2]."
    )
    assert battle.view()["pieces"][0]["at"] == [5, 2]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("odin.at", [99, 0]),
        ("odin.side", "Green"),
        ("odin.arm", "odd"),
        ("queue", []),
        ("nobody.at", [1, 1]),
        ("odin.hidden_from", ["Red"]),
    ],
)
def test_an_impossible_change_is_refused(path, value):
    battle = start()
    with pytest.raises(BadInput):
        battle.overrule(path, value)
    assert battle.view() == start().view()


def test_undo_never_redraws_dice():
    battle = start()
    first, after = faces(battle.order("throw scamp")), digest(battle)
    for _ in range(9):
        battle.bot()
    battle.undo(10)
    assert digest(battle) == digest(start())
    assert faces(battle.order("throw scamp")) == first
    assert (digest(battle), battle.summary()["orders"], battle.version) == (after, 1, 12)
    assert [event["undone"] for event in battle.log()][-3:] == [True, False, False]


def test_only_the_referee_undoes_a_roll_or_anothers_order():
    battle = start()
    battle.order("step e")
    with pytest.raises(Refused, match="not yours"):
        battle.undo(seat="Blue")
    battle.undo(seat="Red")
    battle.order("throw scamp")
    with pytest.raises(Refused, match="past a roll"):
        battle.undo(seat="Red")
    with pytest.raises(Refused, match="not that many"):
        battle.undo(2)


def test_only_the_referee_undoes_a_discovery(monkeypatch):
    battle = start()
    battle.overrule("scamp.hidden_from", ["Red"])
    monkeypatch.setattr(
        "snowballs.actions.Wait.apply", lambda _, turn, play: turn.state.pieces["scamp"].hidden_from.clear()
    )
    battle.order("wait")
    with pytest.raises(Refused, match="discovery"):
        battle.undo(seat="Red")


def test_a_hidden_piece_is_as_if_it_never_was():
    battle = start()
    battle.overrule("scamp-2.at", [2, 2])
    battle.overrule("odin.hidden_from", ["Blue"])
    battle.order("throw scamp")
    for seat in ("Blue", "spectator"):
        assert "din" not in json.dumps([battle.view(seat), battle.log(seat, since=1)]).replace("ding", "")
    answers = []
    for name in ("odins-eye", "other-one"):
        with pytest.raises(Refused) as refused:
            battle.order(f"throw {name}")
        answers.append(str(refused.value).replace(name, ""))
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("goal", "rounds"), [({"reach": [2, 2], "within": 3}, 1), ({"survive": 2, "piece": "odins eye"}, 3)]
)
def test_a_goal_wins(goal, rounds):
    battle = start(wins=[goal])
    battle.order("step s")
    while not battle.outcome:
        battle.order("wait")
    assert (battle.outcome.winner, battle.summary()["rounds"]) == ("Red", rounds)


def test_defeating_the_quarry_wins_and_time_draws():
    battle = start(wins=[{"defeat": "Scamp 2"}])
    battle.overrule("scamp-2.out", "called home")
    assert battle.outcome.winner == "Red"
    battle = start(rounds=1)
    for _ in range(3):
        battle.order("wait")
    assert (battle.outcome.winner, battle.summary()["rounds"]) == (None, 1)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"wins": [{"defeat": "Scmp"}]}, "sides.0.wins.0.defeat: .*Did you mean 'Scamp'"),
        ({"wins": [{"feat": "flew"}]}, "not a known feat"),
        ({"wins": [{"survive": 1, "reach": [1, 1]}]}, "just one of"),
        ({"size": [5, 5]}, "sides.1.pieces.1.at: is off the map"),
        ({"size": [500, 5]}, "at most 200 squares"),
        ({"system": "snowbals"}, "Did you mean 'snowballs'"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(more, message):
    with pytest.raises(BadInput, match=message):
        start(**more)


def test_keys_are_matched_loosely_at_every_depth():
    loose = json.loads(json.dumps(scenario()).replace('"name"', '"Name"').replace('"pieces"', '"PIECES"'))
    assert Battle(loose, seed=3).view() == Battle(scenario(), seed=3).view()


def test_redo_restores_each_undo_in_turn_until_something_new_is_done():
    battle, digests = start(), []
    for _ in range(6):
        battle.bot()
        digests.append(digest(battle))
    whole = battle.fork()
    battle.undo(2)
    battle.undo(3)
    for expected in (digests[3], digests[5]):
        battle.redo()
        assert digest(battle) == expected
    assert not any(line["undone"] for line in battle.log())
    for each in (battle, whole):
        each.bot()
    assert battle.summary() == whole.summary()
    battle.undo()
    battle.order("wait")
    with pytest.raises(Refused, match="nothing of yours to redo"):
        battle.redo()


def test_a_side_redoes_only_its_own_undo():
    battle = start()
    battle.order("step e")
    battle.undo(seat="Red")
    with pytest.raises(Refused, match="nothing of yours"):
        battle.redo(seat="Blue")
    assert battle.redo(seat="Red")[0]["text"] == "Red restores what was taken back."


def test_an_order_that_could_have_found_something_stands_though_nothing_was_there(monkeypatch):
    monkeypatch.setattr("snowballs.actions.Wait.apply", lambda _, turn, play: play.could_find())
    battle = start()
    battle.order("wait")
    with pytest.raises(Refused, match="discovery"):
        battle.undo(seat="Red")


@pytest.mark.parametrize(
    ("changes", "sentences"),
    [
        ({"scamp.out": "called home"}, ["The referee takes Scamp out of the fight: called home."]),
        ({"scamp.out": "gone", "Scamp.Out": None}, ["The referee brings Scamp back into the fight."]),
        ({"scamp.hidden": True}, ["The referee hides Scamp from Red."]),
        ({"scamp.hidden_from": "red"}, ["The referee hides Scamp from Red."]),
        ({"scamp.hidden": "yes", "scamp.hidden_from": []}, ["The referee reveals Scamp."]),
        ({"scamp.arm": "Mighty"}, ["The referee sets the arm of Scamp to mighty."]),
        ({"scamp.feats": []}, ["The referee clears the feats of Scamp."]),
        ({"scamp.name": "Imp"}, ["The referee renames Scamp to Imp."]),
        ({"round": 4}, ["The referee sets the round to 4."]),
        ({"scamp.chill": 99}, ["The referee sets the chill of Scamp to 99.", "Scamp goes indoors."]),
        (
            {"scamp.chill": 99, "scamp.warmth": 100},
            ["The referee sets the warmth of Scamp to 100.", "Scamp is warm again, and comes back out."],
        ),
    ],
)
def test_overruling_reads_as_words_and_takes_effect_at_once(changes, sentences):
    battle = start()
    for path, value in changes.items():
        told = battle.overrule(path, value)
    assert [line["text"] for line in told] == sentences


def test_a_third_side_is_not_told_whom_a_piece_hides_from():
    data = scenario()
    data["sides"].append({"name": "Green", "pieces": [{"at": [7, 2]}]})
    battle = Battle(data)
    battle.overrule("scamp.hidden_from", ["Red"])
    flags = [battle.view(seat)["pieces"][1]["hidden"] for seat in ("Green", "Blue", "referee")]
    assert flags == [False, True, True]
