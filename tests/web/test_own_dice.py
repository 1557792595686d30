import json

import pytest
from web_client import YARD, Client, fields, reasons, serving


def roll(client, *faces):
    body = {"faces": list(faces)} if faces else {}
    return client.send_to("POST", "/roll", version=client.now()["version"], **body)


def throwing(battle, **seat):
    """A seat whose throw has been given."""
    battle.wait_for_turn_of("skiff")
    thrower = battle.invite(**{"pieces": ["skiff"], "own_dice": True} | seat)
    assert thrower.order("throw punt").status_code == 200
    return thrower


def test_the_opening_rolls_wait_for_seats_that_are_handed_out_later(master):
    battle = master.begin(data=YARD, own_dice=["red"], plays=["Blue"])
    assert battle.now()["view"]["pending"]["piece"] == "b-ark"
    assert not battle.ask("GET", "?role=true")["you"]["to_roll"]
    seat = battle.invite(side="Red", own_dice=True, name="Left phone")
    assert seat.now()["you"]["to_roll"]
    assert battle.invite().now()["awaited"] == ["Left phone"]
    roll(seat, 1)
    assert roll(seat, 20).json()["view"]["pending"] is None


def test_a_roll_waits_for_no_bot_and_no_seat_without_dice(master):
    battle = master.begin(data=YARD, own_dice=["Red", "Blue"])
    battle.invite(side="Red")
    assert battle.now()["view"]["pending"]["side"] == "Blue"
    assert battle.ask("PATCH", bots={"Blue": "captain"}, paused=True)["view"]["pending"] is None


def test_only_its_owner_or_the_game_master_answers_a_roll(battle):
    thrower = throwing(battle)
    for other in (battle.invite(side="Blue", own_dice=True), battle.invite(pieces=["b-ark"], own_dice=True)):
        assert other.now()["view"]["pending"]["piece"] == "skiff"
        assert not other.now()["you"]["may_roll"]
        assert reasons(roll(other, 1)) == ["roll"]
    assert fields(roll(thrower, 13)) == [["dice"]]
    assert roll(thrower, 12).status_code == 200
    assert roll(battle, 4).json()["log"][0]["ruling"]["result"]["dice"] == [12, 4]


def test_a_resent_roll_is_not_taken_for_the_next(battle):
    thrower = throwing(battle)
    version = thrower.now()["version"]
    thrower.ask("POST", "/roll", version=version, faces=[12])
    assert reasons(thrower.send_to("POST", "/roll", version=version, faces=[4])) == ["stale"]


def test_a_roll_outlasts_its_seat_and_the_server(tmp_path):
    with serving(tmp_path) as site:
        battle = Client(site.url, site.token).begin(data=YARD, seed=1)
        roll(throwing(battle), 12)
        awaited = battle.now()["view"]["pending"]
    with serving(tmp_path) as site:
        battle = Client(site.url, site.token, battle.battle)
        battle.ask("DELETE", f"/seats/{battle.ask('GET', '/seats')['seats'][0]['id']}")
        assert battle.now()["view"]["pending"] == awaited
        assert roll(battle).json()["log"][0]["ruling"]["result"]["dice"][0] == 12


def test_a_bots_order_waits_for_a_persons_roll(master):
    battle = master.begin(data=YARD, seed=1, bots={"Blue": "captain"})
    seat = battle.invite(side="Red", own_dice=True)
    while not (now := seat.until(lambda now: now["you"]["may_act"] or now["you"]["to_roll"]))["view"][
        "pending"
    ]:
        seat.order("wait")
    assert now["view"]["pending"]["purpose"] == "Who goes first: <b>Ark"


def test_a_hidden_pieces_roll_is_shown_to_nobody_else(battle):
    battle.overrule("skiff.hidden", True)
    throwing(battle, name="Lurker")
    battle.ask("PATCH", plays=["Blue"])
    seen = [
        battle.invite(side="Blue").now(),
        battle.ask("GET", "?role=true"),
        battle.ask("GET", "/values?role=true"),
    ]
    assert not any(word in json.dumps(seen).lower() for word in ("skiff", "lurker", "throw punt"))


def test_a_dodged_shot_asks_each_player_for_their_own_die_and_bears_the_shooters_name(master):
    sides = [
        {"name": name, "pieces": [{"type": "rider", "name": name, "at": [at, 10], "agility": agility}]}
        for name, at, agility in (("Near", 10, 99), ("Far", 90, 0))
    ]
    battle = master.begin(data={"system": "eclipse", "size": [100, 100], "sides": sides}, seed=1)
    near, far = (battle.invite(side=side, name=f"{side} phone", own_dice=True) for side in ("Near", "Far"))
    near.order("shoot far")
    far.order("dodge")
    for seat, face in (near, 1), (far, 20):
        assert seat.now()["you"]["to_roll"]
        log = roll(seat, face).json()["log"]
    assert (log[0]["text"], log[0]["player"]) == (
        "Near shoots at Far, who tries to dodge: fatal.",
        "Near phone",
    )


def test_whoever_fires_a_spare_gun_rolls_for_it(master):
    sides = [
        {
            "name": "Crown",
            "pieces": [{"type": "galleon", "name": "Ark", "at": [5, 5], "commander": "excellent"}],
        },
        {"name": "Corsairs", "pieces": [{"type": "galleon", "at": [9, 5], "weapons": []}]},
    ]
    battle = master.begin(data={"system": "calidar", "size": [20, 20], "sides": sides}, seed=1)
    shot = next(each for each in battle.now()["view"]["orders"] if each["target"] and not each["refusals"])
    helm, one, other = [
        key for key in battle.ask("GET", "/values")["stations"]["ark"] if key != shot["station"]
    ][:3]
    crew = {
        name: battle.invite(name=name, pieces=["ark"], stations=[station], own_dice=True)
        for name, station in (("Hal", helm), ("Ida", one), ("Jo", other))
    }
    version = crew["Ida"].order(shot["command"]).json()["version"]
    assert [name for name, seat in crew.items() if seat.now()["you"]["to_roll"]] == ["Ida"]
    assert battle.now()["awaited"] == ["Ida"]
    assert crew["Jo"].send_to("POST", "/roll", version=version, faces=[9]).status_code == 409
    (line,) = crew["Ida"].ask("POST", "/roll", version=version, faces=[9])["log"][:1]
    assert (line["player"], line["real_dice"], line["ruling"]["result"]["dice"]) == ("Ida", True, [9])


def test_a_free_roll_and_a_battle_both_take_what_the_dice_show(battle):
    seat = battle.invite(side="Red", own_dice=True)
    asked = seat.send_to("POST", "/free-roll", roll="4dF", dice=[]).json()["dice"]
    assert (asked["count"], asked["shows"]) == (4, [-1, 0, 1])
    assert ": -1 (" in seat.ask("POST", "/free-roll", roll="4dF", dice=[-1, -1, 0, 1])["log"][-1]["text"]
    averaging = "2d{2,3,3,4,4,5}"
    assert ": 10 (" in seat.ask("POST", "/free-roll", roll=averaging, dice=[5, 5])["log"][-1]["text"]
    battle.ask("PATCH", own_dice=["referee"])
    now = battle.ask("POST", "/damage", version=battle.now()["version"], name="punt", amount=averaging)
    assert now["view"]["pending"]["shows"] == [2, 3, 3, 4, 4, 5]
    told = battle.ask("POST", "/roll", version=now["version"], faces=[5, 5])["log"]
    assert told[1]["text"].startswith("The referee deals 10 ")


@pytest.mark.parametrize("seed", range(4))
def test_the_player_at_a_gun_rolls_a_shot_that_the_referee_calls(master, seed):
    battle = master.begin(scenario="calidar/duel", seed=seed)
    for station in ("helm", "starboard-battery"):
        battle.invite(pieces=["ark"], stations=[station], own_dice=True, name=station)
    enemy = battle.now()["view"]["pieces"][1]["id"]
    called = f"call-shot ark starboard-battery {enemy}"
    assert battle.ask("POST", "/orders", version=0, command=called, allow=True)["awaited"] == [
        "starboard-battery"
    ]


def test_the_list_of_battles_does_not_say_that_a_hidden_piece_acts(master, battle):
    battle.overrule(f"{battle.now()['view']['acting']['piece']}.hidden", True)
    assert master.ask("GET", "/battles")[0]["acting"] is None
