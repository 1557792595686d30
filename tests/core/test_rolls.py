import json
import pickle

import pytest
from command_line import verified
from snowball_fights import scenario

from adjudge import BadInput, Battle, DiceNeeded, Refused


def start(real_dice=("Red", "Blue"), **more):
    """Red goes first, then the two scamps."""
    return Battle(scenario(), seed=3, dice=[20, 10, 1], real_dice=real_dice, **more)


def reason(ask):
    with pytest.raises(Refused) as refused:
        ask()
    return refused.value.refusals[0].reason


def test_the_opening_rolls_go_to_each_piece_in_turn():
    battle, asked = Battle(scenario(), real_dice=["red", "BLUE"]), []
    for face in (1, 20, 10):
        asked.append((battle.pending["side"], battle.pending["piece"], battle.acting))
        battle.roll([face])
    assert asked == [("Red", "odins-eye", "Red"), ("Blue", "scamp", "Blue"), ("Blue", "scamp-2", "Blue")]
    assert (battle.pending, battle.view()["acting"]["piece"]) == (None, "scamp")


def test_each_roll_says_what_it_is_for_and_its_faces_count():
    battle = start()
    battle.order("throw scamp")
    throw = {"side": "Red", "piece": "odins-eye", "count": 1}
    assert battle.pending == throw | {"purpose": "Odin's Eye throws at Scamp: to hit", "sides": 12}
    assert battle.roll([12], seat="Red") == []
    assert battle.pending == throw | {"purpose": "Odin's Eye throws at Scamp: chill", "sides": 4}
    assert battle.roll([3])[0]["ruling"]["result"]["dice"] == [12, 3]
    assert battle.view()["pieces"][1]["gauges"][0]["value"] == 96


def test_adjudge_rolls_for_a_side_without_real_dice():
    battle = start(["Blue"])
    assert battle.order("throw scamp")[0]["ruling"]["result"]["dice"]
    assert battle.pending is None


def test_an_order_stands_from_the_first_request():
    battle = start()
    battle.order("throw scamp")
    for ask in (lambda: battle.order("wait"), battle.bot, lambda: battle.overrule("scamp.warmth", 3)):
        assert reason(ask) == "roll"
    assert reason(lambda: battle.undo(seat="Red")) == "referee"
    assert (battle.legal_orders(), battle.view("Red")["orders"]) == ([], [])


def test_the_map_shows_a_move_while_the_next_round_is_rolled_for():
    battle = start()
    for command in ("wait", "wait", "step n"):
        battle.order(command)
    assert battle.pending["purpose"] == "Who goes first: Odin's Eye"
    assert battle.view("Red")["pieces"][2]["at"] == [13, 2]


@pytest.mark.parametrize("faces", [[], [13], [0], [3, 3], ["3"], [True]])
def test_faces_that_do_not_fit_change_nothing(faces):
    battle = start()
    battle.order("throw scamp")
    before = battle.view()
    with pytest.raises(BadInput, match="dice: "):
        battle.roll(faces)
    assert battle.view() == before


def test_only_the_owner_or_the_referee_gives_a_roll():
    battle = start()
    assert reason(battle.roll) == "roll"
    battle.order("throw scamp")
    assert (
        reason(lambda: battle.roll([1], seat="Blue"))
        == reason(lambda: battle.roll(seat="spectator"))
        == "turn"
    )
    assert battle.roll([1], seat="referee")[0]["text"] == "Odin's Eye throws at Scamp: miss."


def test_a_roll_for_a_hidden_piece_is_hidden_too():
    battle = start()
    battle.overrule("odin.hidden", True)
    battle.order("throw scamp")
    assert battle.view("Red")["pending"] == battle.view()["pending"] == battle.pending
    for seat in ("Blue", "spectator"):
        assert battle.view(seat)["pending"] is None
        assert "odin" not in json.dumps(battle.view(seat)).lower()


def test_a_battle_is_reopened_at_any_roll_and_verifies(tmp_path):
    file, plain = tmp_path / "a.jsonl", Battle("snowballs/yard", seed=5)
    Battle("snowballs/yard", seed=5, record=file, real_dice=["Mittens", "Scarves"])
    while (battle := Battle.open(file)).version < 40 or battle.pending:
        if battle.pending:
            battle.roll()
        else:
            battle.bot()
            plain.bot()
    assert battle.summary() == plain.summary()
    assert verified(file.read_text().splitlines()) == "sound"


def test_undo_takes_an_order_with_its_rolls_and_redo_restores_them():
    battle = start()
    before = battle.summary()
    battle.order("throw scamp")
    battle.roll([12])
    waiting = battle.pending
    battle.undo()
    assert (battle.summary(), battle.pending) == (before, None)
    battle.redo()
    assert battle.pending == waiting
    assert battle.roll([2])[0]["ruling"]["result"]["dice"] == [12, 2]


def test_a_slip_in_the_opening_rolls_can_be_undone():
    battle = Battle(scenario(), real_dice=["Red", "Blue"])
    first = battle.pending
    for face in (1, 20, 10):
        battle.roll([face])
    battle.undo()
    assert battle.pending == first


def test_an_order_that_brings_its_faces_waits_for_another_sides_own_dice():
    battle = start(["Red"])
    battle.order("wait")
    battle.order("wait")
    battle.order("wait", dice=[])
    assert battle.pending["piece"] == "odins-eye"


def test_an_order_that_brings_its_faces_is_not_asked_about_a_piece_that_it_would_reveal(monkeypatch):
    def wait_and_see(_, turn, play):
        turn.state.pieces["odins-eye"].hidden_from.clear()
        del turn.state.queue[0]

    battle, faces, asked = start([]), [], []
    battle.overrule("odin.hidden", True)
    battle.order("wait")
    battle.order("wait")
    monkeypatch.setattr("snowballs.actions.Wait.apply", wait_and_see)
    while battle.view()["round"] == 1:
        try:
            battle.order("wait", dice=faces)
        except DiceNeeded as need:
            asked.append(need.purpose)
            faces.append(5)
    assert asked == ["Who goes first: Scamp", "Who goes first: Scamp 2"]


def test_a_request_for_dice_crosses_to_another_process():
    with pytest.raises(DiceNeeded) as needed:
        start([]).order("throw scamp", dice=[12])
    copy = pickle.loads(pickle.dumps(needed.value))
    assert (str(copy), vars(copy)) == (str(needed.value), vars(needed.value))
    assert str(copy).endswith("roll 1d4 for: Odin's Eye throws at Scamp: chill")


def test_a_piece_that_gives_itself_away_is_on_the_map_while_its_roll_is_awaited(monkeypatch):
    def leap_out(_, turn, play):
        turn.piece.hidden_from.clear()
        play.dice("{} leaps out", turn.piece).die(6)

    battle = start()
    battle.overrule("odin.hidden", True)
    monkeypatch.setattr("snowballs.actions.Wait.apply", leap_out)
    battle.order("wait")
    view = battle.view("Blue")
    assert view["pending"]["piece"] == view["pieces"][0]["id"] == "odins-eye"
