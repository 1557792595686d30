"""A seat that has a hero gives that hero's orders in their carrier's turn, and rolls their dice."""

import pytest
from hero_fights import ARK, GRIFFON, RAIDER, TO_PORT, scenario
from web_client import reasons


def seated(master, party, foes):
    battle = master.begin(data=scenario(party, foes), seed=1)
    heroes = [hero["name"] for carrier in party for hero in carrier["aboard"]]
    return battle, *(battle.invite(name=name, pieces=[name], own_dice=True) for name in heroes)


def pass_until(battle, piece, phase="shooting"):
    while ((view := battle.now()["view"])["acting"]["piece"], view["phase"]) != (piece, phase):
        if view["pending"]:
            battle.ask("POST", "/roll", version=view["version"])
        else:
            battle.order("end").raise_for_status()


def commands(seat):
    return {each["command"] for each in seat.now()["view"]["orders"] if not each["refusals"]}


@pytest.fixture
def table(master):
    return seated(master, [ARK, GRIFFON], [TO_PORT])


def test_each_hero_has_their_own_orders_and_the_helm_has_the_weapons_that_nobody_works(table):
    battle, bran, mira, wren = table
    pass_until(battle, "ark")
    assert {"fire port-battery ember", "attack bran sword ember", "cross bran griffon"} <= commands(bran)
    assert commands(bran) & commands(mira) == {"end"}
    assert "fire port-scorpion ember" in commands(mira)
    assert reasons(mira.order("attack bran sword ember")) == ["station"]
    assert reasons(wren.order("end")) == ["turn"]
    pass_until(battle, "ark", "movement")
    assert [each.now()["you"]["may_act"] for each in (bran, mira, wren)] == [False, True, False]
    pass_until(battle, "griffon", "movement")
    assert [each.now()["you"]["may_act"] for each in (bran, mira, wren)] == [False, False, True]


def test_each_rolls_their_own_attack_and_their_own_save(table):
    battle, *seats = table

    def rollers():
        found = []
        while (now := battle.now())["view"]["pending"] and now["view"]["phase"] == "shooting":
            found += [seat.now()["you"]["name"] for seat in seats if seat.now()["you"]["to_roll"]]
            battle.ask("POST", "/roll", version=now["version"])
        return found

    pass_until(battle, "ark")
    seats[0].order("attack bran sword ember").raise_for_status()
    assert set(rollers()) == {"Bran"}
    area = {"label": "Fireball", "at": [10, 10], "radius": 1, "damage": 2, "save": "dex 15"}
    battle.ask("POST", "/area", version=battle.now()["version"], area=area)
    assert rollers() == ["Mira", "Bran", "Mira", "Wren", "Wren"]  # the ship's and the mount's too


def test_a_seat_follows_its_hero_to_another_station_and_waits_while_they_are_down(table):
    battle, bran, mira, _ = table
    battle.ask("POST", "/damage", version=battle.now()["version"], name="mira", amount=99)
    pass_until(battle, "ark")
    assert not mira.now()["you"]["may_act"]
    bran.order("take bran helm").raise_for_status()
    pass_until(battle, "ark", "movement")
    assert "ahead 1" in commands(bran)


def test_being_done_with_one_combat_action_is_not_being_done_with_the_next(master):
    battle, bran, _ = seated(master, [ARK | {"marines": 0}], [RAIDER | {"marines": 1}])
    pass_until(battle, "ark", "boarding")
    battle.order("board raider").raise_for_status()
    for action in (1, 2):
        assert f"Combat Action {action}" in bran.now()["view"]["prompt"]
        bran.order("end").raise_for_status()


def test_only_the_game_master_is_offered_the_result_and_not_a_concealed_enemys_figures(master):
    battle, bran, _ = seated(master, [ARK], [RAIDER | {"concealed": True}])
    pass_until(battle, "ark", "boarding")
    assert battle.now()["open_result"] is None
    battle.order("board raider").raise_for_status()
    paths = [each["path"] for each in battle.ask("GET", "?seat=Party")["open_result"]["values"]]
    assert paths == ["bran.hp", "mira.hp", "ark.marines"]
    assert (bran.now()["open_result"], list(bran.now()["you"]["stations"].values())) == (
        None,
        ["Port battery", "own attacks"],
    )
