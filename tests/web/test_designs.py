"""Designing a game of one's own, and keeping it with the house tables."""

from base64 import b64encode
from fractions import Fraction

import pytest
from brawl import GAME
from web_client import fields

import adjudge
from adjudge.core.reading.documents import Document
from adjudge.core.reading.revising import revised

CALLING = GAME.replace(
    "outcomes: {hit: d6 >= me.skill", "steps: {try: own.swing()}\n      outcomes: {hit: try.n > 3"
)


def hits(master, text):
    (punch,) = master.ask("POST", "/designs/odds", text=text)
    return {(each["unit"], each["target"]): Fraction(each["odds"]["hit"]) for each in punch["cells"]}


def saved_scenario(master):
    data = master.ask("POST", "/designs/check", text=GAME)["data"] | {"title": "Rematch"}
    return "/scenarios/" + master.ask("POST", "/scenarios", data=data)["name"]


def test_each_example_is_sound_and_has_odds(master):
    examples = master.ask("GET", "/designs")["examples"]
    assert len(examples) >= 3
    for each in examples:
        assert master.ask("POST", "/designs/check", text=each["text"])["name"] == each["name"]
        assert master.ask("POST", "/designs/odds", text=each["text"], distance=3)


def test_the_odds_are_for_every_unit_against_every_other(master):
    wanted = {"brute": Fraction(4, 6), "runt": Fraction(3, 6)}
    assert hits(master, GAME) == {(unit, target): wanted[unit] for unit in wanted for target in wanted}


def test_a_mistake_has_its_line_and_column_and_a_game_must_be_whole(master):
    (problem,) = master.send_to("POST", "/designs/check", text=GAME.replace("me.skill", "me.skil")).json()[
        "problems"
    ]
    assert GAME.splitlines()[problem["line"] - 1][problem["column"] - 1 :].startswith("me.skil")
    master.ask("PUT", "/designs/own.brawl", text=GAME)
    assert fields(master.send_to("POST", "/designs/check", text=GAME.replace("gauge:", "#"))) == [
        ["define", "gauge"]
    ]
    assert fields(master.send_to("POST", "/designs/check", text=GAME.replace("own.brawl", "calidar"))) == [
        ["system"]
    ]


def test_the_editors_changes_go_into_the_text_and_its_comments_stay(master):
    data = master.ask("POST", "/tidied", data=Document.parse(GAME).data)["data"]
    data = master.ask("POST", "/previews/names", data=data)["data"]
    assert master.ask("POST", "/designs/text", text=GAME, data=data)["text"] == GAME
    data["sides"][1]["pieces"].append({"type": "brute", "at": [5, 3]})
    data["define"]["units"]["brute"]["skill"] = 2
    text = master.ask("POST", "/designs/text", text=GAME, data=data)["text"]
    assert text.startswith(GAME[: GAME.index("sides:\n")].replace("skill: 3", "skill: 2"))
    assert len(master.ask("POST", "/designs/check", text=text)["view"]["pieces"]) == 3


@pytest.mark.parametrize(
    "text", ["a: &x {n: 1}\nb: *x\n", '{"a": {"n": 1}, "b": {"n": 1}}', "a: {n: 1}\n---\n"]
)
def test_a_revised_text_holds_the_data_whatever_it_was_like(text):
    data = {"a": {"n": 2}, "b": {"n": 1}, "title": "007", "sides": [{"pieces": [{"at": [1, 2]}]}]}
    assert Document.parse(revised(text, data)).data == data


def test_a_kept_game_has_a_battle_and_a_stale_text_replaces_nothing(master):
    assert master.ask("PUT", "/designs/own.brawl", text=GAME)["house"] == [
        {"name": "own.brawl", "text": GAME}
    ]
    (card,) = [each for each in master.ask("GET", "/scenarios") if each["system"] == "own.brawl"]
    assert card["design"] == {"house": "own.brawl"} and "captain" in card["game"]["bots"]
    assert master.ask("POST", "/battles", scenario=card["name"])["system"] == "own.brawl"
    master.ask("PUT", "/designs/own.brawl", text=f"{GAME}rounds: 9\n", replaces=GAME)
    stale = master.send_to("PUT", "/designs/own.brawl", text=f"{GAME}rounds: 8\n", replaces=GAME)
    assert (stale.status_code, "since you opened it" in stale.text) == (409, True)
    assert master.send_to("PUT", "/designs/own.other", text=GAME).status_code == 422


def test_saved_scenarios_follow_the_houses_game_and_outlast_it(master):
    master.ask("PUT", "/designs/own.brawl", text=GAME)
    route = saved_scenario(master)
    master.ask(
        "PUT", "/designs/own.brawl", text=(tough := GAME.replace("health: 2", "health: 7")), replaces=GAME
    )
    assert master.ask("GET", route)["view"]["pieces"][0]["gauges"][0]["value"] == 7
    assert Document.parse(master.get(f"{route}/yaml").text).get("define") == Document.parse(tough).get(
        "define"
    )
    breaking = master.send_to("PUT", "/designs/own.brawl", text=tough.replace("runt", "imp"), replaces=tough)
    assert "Rematch could no longer be played" in breaking.text
    assert master.ask("DELETE", "/designs/own.brawl")["house"] == []
    assert master.ask("GET", route)["view"]["pieces"][0]["gauges"][0]["value"] == 7


def test_the_download_is_one_file_with_the_houses_rules_and_what_battles_kept(master, tmp_path):
    master.ask("PUT", "/own/own.swing", define={"steps": {"n": "d4"}})
    master.ask("PUT", "/designs/own.brawl", text=CALLING)
    assert master.send_to("POST", "/designs/yaml", text=GAME).text == GAME
    battle = master.ask("POST", "/battles", scenario="games/own.brawl")["id"]
    master.ask("POST", "/roster", battle=battle, piece="brute", name="Champion")
    master.ask("PATCH", "/house/own.brawl", edits=[{"path": ["effects", "Dazed"], "value": {}}])
    assert "Dazed" in master.ask("GET", f"/battles/{battle}/kit")["conditions"]
    text = CALLING.replace("type: brute", "type: Champion")
    assert master.ask("POST", "/designs/check", text=text)["kept"] == 2
    assert hits(master, text)["brute", "runt"] == Fraction(1, 4)
    (file := tmp_path / "brawl.yaml").write_text(master.send_to("POST", "/designs/yaml", text=text).text)
    assert "# hits more often" in file.read_text()
    assert adjudge.Battle(file).view()["pieces"][0]["name"] == "Champion"


def test_an_uploaded_file_comes_back_as_text_even_with_a_fault(master):
    def upload(content):
        return master.send_to(
            "POST", "/designs/upload", file={"name": "a.yaml", "base64": b64encode(content).decode()}
        )

    assert upload("\ufeffsystem: [\r\n# é\r\n".encode()).json() == {"text": "system: [\n# é\n"}
    assert "a.yaml: is not UTF-8" in upload("é".encode("cp1252")).text


def test_a_player_learns_nothing_of_the_houses_games(master, stranger):
    master.ask("PUT", "/designs/own.brawl", text=GAME)
    assert stranger.get("/designs").status_code == 401
    assert stranger.get("/systems/own.brawl").status_code == 404
    assert "brute" not in stranger.send_to("POST", "/tidied", data={"system": "own.brawl"}).text
    assert "brute" not in stranger.get("/own").text


def test_a_battle_begun_from_a_text_goes_on_to_a_next_one(master):
    battle = master.ask("POST", "/battles", text=GAME)["id"]
    master.ask("POST", f"/battles/{battle}/damage", version=0, name="runt", amount=2)
    assert (
        master.ask("POST", f"/battles/{battle}/next", repairs={"Runt": {"back": True}})["system"]
        == "own.brawl"
    )


def test_what_is_added_to_a_text_is_laid_out_as_people_type_it():
    data = {"size": [9, 9], "terrain": [{"type": "wood", "at": [1, 2]}]}
    assert (
        revised("size: [4, 4]  # small\n", data)
        == "size: [9, 9]  # small\nterrain:\n  - {type: wood, at: [1, 2]}\n"
    )


def test_of_many_games_a_lean_list_draws_each_only_when_it_is_asked_for(master):
    for number in range(13):
        master.ask("PUT", f"/designs/own.brawl{number}", text=GAME.replace("own.brawl", f"own.brawl{number}"))
    lean, whole = (master.ask("GET", f"/scenarios?lean={each}")[0] for each in ("true", "false"))
    assert (lean["brief"], lean["view"], lean["design"]) == (True, None, {"house": "own.brawl0"})
    assert master.ask("GET", f"/scenarios/{lean['name']}").items() >= whole.items()


def test_a_game_past_the_limit_is_refused_and_the_others_still_play(master):
    for number in range(50):
        master.ask("PUT", f"/designs/own.brawl{number}", text=GAME.replace("own.brawl", f"own.brawl{number}"))
    refusal = master.send_to("PUT", "/designs/own.brawl", text=GAME)
    assert "at most 50 games" in refusal.json()["message"]
    assert master.ask("GET", "/scenarios/games/own.brawl49")["view"]


def test_games_from_a_house_file_may_bring_the_house_past_what_one_file_lists(master):
    define = Document.parse(GAME).get("define")
    master.ask("PUT", "/designs/own.brawl", text=GAME)
    master.ask("PUT", "/house/calidar", changes={"games": {f"own.other{n}": define for n in range(50)}})
    assert master.ask("GET", "/scenarios/games/own.brawl")["view"]
