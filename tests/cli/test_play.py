import json
from types import SimpleNamespace

import pytest
from command_line import scenario_names

from adjudge import Battle, kit


def test_bots_play_a_battle_that_replays(run, tmp_path):
    played = run("play", "snowballs/yard", "--bots", "--seed", 2, "--record", tmp_path / "a", "--json")
    assert json.loads(played.out)["finished"]
    assert run("replay", tmp_path / "a", "--json").out == played.out
    assert run("replay", tmp_path / "a").out == run("play", "snowballs/yard", "--bots", "--seed", 2).out


def test_a_person_plays_stops_and_resumes(run, tmp_path):
    record = tmp_path / "a.jsonl"
    typed = "help\nfly\nstep up\nto\nto 2 2\nundo\ndice\nthrow big\n99\n12\n4\nwhy\nquit\n"
    out = run(
        "play", "snowballs/yard", "--bot", "scarves=captain", "--seed", 1, "--record", record, typed=typed
    ).out
    for expected in (
        "'fly' is not a known order",
        "Step n, e, s or w",
        "Roll 1d12",
        "A d12 shows 1 to 12",
        "rolled 12, 4",
    ):
        assert expected in " ".join(out.split())
    assert "Victory for" in run("play", record, typed="auto\n" * 300).out
    assert run("replay", record, "--verify").status == 0


def test_the_referee_overrules_at_the_keyboard(run, tmp_path):
    typed = "ref set toddler.at [0, 7]\nref +20 A dare: allow throw toddler\nref map\nref undo\n"
    run("play", "snowballs/yard", "--seed", 1, "--record", tmp_path / "a", typed=typed)
    told = " ".join(event["text"] for event in Battle.open(tmp_path / "a").log())
    for expected in ("sets the place of Toddler to [0, 7]", "allows", "+20: A dare", "takes back an order"):
        assert expected in told


@pytest.mark.parametrize("name", scenario_names())
def test_each_scenario_is_drawn_within_eighty_columns(name, run):
    ran = run("play", name, "--seed", 1, typed="orders\npieces\nto\nhelp\n1\nauto\nauto\n")
    *shown, saved = ran.out.replace("> ", ">\n").splitlines()
    assert ran.status == 0
    assert max(map(len, shown)) <= 80
    assert Battle.open(saved.removeprefix("The battle is saved in ")).version >= 1


def test_each_person_is_asked_for_their_own_rolls_even_after_a_stop(run, tmp_path):
    play = ["play", "snowballs/yard", "--bot", "scarves=captain", "--seed", 1, "--real-dice", "--record"]
    first = run(*play, tmp_path / "a", typed="wait\n21\n20\nquit\n").out
    assert "Who goes first: Pitcher (Mittens). Roll 1d20" in first
    assert "Scamp (" not in first
    assert Battle.open(tmp_path / "a").pending["piece"] == "toddler"
    assert "Pitcher (Mittens), round 1" in run("play", tmp_path / "a", typed="auto\n").out


def test_the_referee_adds_removes_and_restores_at_the_keyboard(run, tmp_path):
    typed = (
        "ref add scarves: type: toddler, name: Late, at: [6, 6]\nref remove pitcher\nref undo 2\nref redo\n"
    )
    run("play", "snowballs/yard", "--seed", 1, "--record", tmp_path / "a", typed=typed)
    names = [piece["name"] for piece in Battle.open(tmp_path / "a").view()["pieces"]]
    assert names == ["Toddler", "Big Scamp", "Little Scamp", "Late"]


def test_a_hand_over_is_logged_and_kept(run, tmp_path):
    Battle("snowballs/yard", seed=1, record=tmp_path / "a")
    assert "The random bot takes over Scarves." in run("play", tmp_path / "a", "--bot", "scarves=random").out
    assert Battle.open(tmp_path / "a").bots == {"Scarves": "random"}


def test_the_referee_improvises_at_the_keyboard(run, tmp_path):
    typed = (
        "ref condition pitcher: Blessed, rounds: 3, attacks: 1\nref damage big scamp: 2\nref heal big: 1\n"
        "ref area Hail, at: [1, 4], radius: 1, damage: 1, save: d6 >= 7\nref lift pitcher: blessed\n"
        "say Brr, cold\npoint 2, 3\nfree 3d1+1\nref retract\n"
    )
    out = " ".join(
        run("play", "snowballs/yard", "--seed", 1, "--record", tmp_path / "a", typed=typed).out.split()
    )
    for expected in (
        "Pitcher: Blessed (+1 to its attacks), for 3 rounds.",
        "The referee heals Big Scamp by 1.",
        "Toddler is caught, 0% to save, 1.0 damage on average.",
        "Blessed ends for Pitcher.",
        "says: “Brr, cold”",
        "points at [2, 3].",
        "rolls 3d1+1: 4 (1, 1, 1).",
    ):
        assert expected in out
    assert Battle.open(tmp_path / "a").log()[-1]["undone"]


def test_a_risk_is_shown_and_asked_about_before_a_typed_order_counts(run, tmp_path, monkeypatch):
    monkeypatch.setattr("snowballs.game.Snowballs.risk", lambda *_: kit.Risk(warning="Thin ice."))
    monkeypatch.setattr(
        "adjudge.cli.keyboard.refereeing.sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    )
    out = run("play", "snowballs/yard", "--record", tmp_path / "a", typed="wait\nn\nwait\ny\n").out
    assert out.count("Thin ice.\nGo on?") == 2
    assert Battle.open(tmp_path / "a").version == 1
