"""Rules that must hold where two parts of Calidar meet."""

import pytest

from adjudge import Battle


def skies(red, blue, **more):
    sides = [{"name": "Red", "pieces": red}, {"name": "Blue", "pieces": blue}]
    return Battle({"system": "calidar", "size": [20, 20], "steady": True, "sides": sides, **more}, seed=2)


def play_to(battle, phase, piece, round_=1):
    for _ in range(60):
        view = battle.view()
        if (view["round"], view["phase"], view["acting"]["piece"]) == (round_, phase, piece):
            return
        orders = battle.legal_orders()
        battle.order("end" if "end" in orders else orders[0])
    pytest.fail(f"{piece} never had a turn in the {phase} phase of round {round_}")


def piece(battle, key):
    return next(each for each in battle.view()["pieces"] if each["id"] == key)


@pytest.mark.parametrize("phase", ["shooting", "boarding"])
def test_a_breath_does_the_same_harm_on_deck_as_between_ships(phase):
    breath = {"type": "fire-breath", "damage": "4", "save": "dex 30"}
    hal, vic = ({"name": name, "ac": 12, "hp": 200} for name in ("Hal", "Vic"))
    battle = skies(
        [{"type": "airship", "name": "Ark", "at": [5, 5], "aboard": [hal | {"weapons": [breath]}]}],
        [{"type": "airship", "name": "Foe", "at": [5, 4], "aboard": [vic | {"saves": {"dex": 0}}]}],
        chapters=["area-attacks", "fire"],
    )
    play_to(battle, phase, "ark")
    if phase == "boarding":
        battle.order("board foe")
    told = " ".join(line["text"] for line in battle.order("attack hal fire-breath vic"))
    assert "Vic takes 26 damage" in told
    assert "On fire" in str(piece(battle, "vic")["conditions"])


def test_a_crippled_ship_sinks_past_a_piece_below_her():
    wreck = {"type": "airship", "name": "Wreck", "at": [5, 5], "level": 5}
    battle = skies([wreck, wreck | {"name": "Below", "level": 4}], [wreck | {"name": "Foe", "at": [19, 19]}])
    battle.damage("wreck", piece(battle, "wreck")["gauges"][0]["most"] - 1)
    play_to(battle, "movement", "foe", 2)
    assert [piece(battle, key)["badges"][0] for key in ("wreck", "below")] == ["L3", "L4"]


def test_a_called_shot_does_not_hold_a_ship_level_in_the_next_round():
    ark = {"type": "galleon", "name": "Ark", "at": [5, 5], "level": 5}
    battle = skies([ark], [ark | {"name": "Foe", "at": [7, 5]}])
    play_to(battle, "movement", "ark")
    battle.order("call-shot ark starboard-scorpion foe", allow=True)
    assert battle.recorded.engine.state.pieces["ark"].heel == "even"
