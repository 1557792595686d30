"""What is wrong with a definition is said with its line, and as early as it can be known."""

import re
from pathlib import Path

import pytest
from own_games import HIT, game
from yaml_files import to_yaml

import adjudge
from adjudge import BadInput, Battle, Refused, simulate
from adjudge.cli.keyboard.prompt import HELP

TEXT = Path(__file__).with_name("first-sketch.yaml").read_text()
RALLY = "    rally:\n"
TRIGGERS = "  triggers:\n"
THORNS = (
    "    thorns: {after: wounded, effects: {me.health: me.health + 1, target.health: target.health - 1}}\n"
)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("me.aim +", "me.aym +", "'aym' is not a known stat. Did you mean 'aim'?"),
        ("terrain.cover", "terrain.covr", "Did you mean 'terrain.cover'?"),
        ("{range: 8}", "{rang: 8}", "'rang' is not a known stat"),
        ("nerve: 9", "nerv: 9", "Did you mean 'nerve'?"),
        ("gauge: health", "gauge: life", "'life' is not a known stat"),
        ("{target.health: target", "{target.helth: target", "'helth' is not a known stat"),
        ("wound: {target", "wuond: {target", "'wuond' is not a known outcome. Did you mean 'wound'?"),
        ("when: me.shaken", "when: target.shaken", "there is no target here"),
        ("when: me.shaken", "when: d6 > 3", "cannot roll dice"),
        ("target.health - wounds", "target.health - 2 / (2 - wounds)", "divide by zero"),
        ("needs: me.aim", "needs: 4 / (target.health - 1) + me.aim", "divide by zero"),
        ("d6 + me.drill", "d6 / me.drill", "divide by zero"),
        (RALLY, "    dither: {cost: 0}\n" + RALLY, "lets a turn go on for ever"),
        (RALLY, "    rush: {effects: {me.actions_left: 2}}\n" + RALLY, "gives back what it costs"),
        ("target.health - wounds", "-2", "write target.health - 2"),
        ("target.health - wounds", "-wounds", "write target.health - wounds"),
        ("target.health - wounds", "true", "is a number, and cannot be true"),
        ("{me.shaken: true}", "{me.shaken: 2}", "is true or false, and cannot be 2"),
        (TRIGGERS, TRIGGERS + THORNS, "triggers set each other off without end"),
        ("actions_per_turn: 2", "actions_per_turn: 21", "past the limit of 20"),
        ("move: me.move", "move: 31", "past the limit of 30"),
        ("hits: 2d6 cs>= needs", "hits: 1000d1000", "past the limit for exact odds"),
        ("needs: me.aim", "distance: 1\n        needs: me.aim", "has a meaning of its own"),
        ("drill: 0", "drill: 0, side: 1", "has a meaning of its own"),
        ("blocks: [move", "block: [move", "Did you mean 'blocks'?"),
        ("at: [1, 5]", "at: [8, 9]", "is in the wall"),
        ("at: [1, 5]", "at: [2, 6]", "is taken"),
        ("type: wood, at", "type: wod, at", "Did you mean 'wood'?"),
        ("after: friend-out", "after: friend-dies", "not a known choice"),
    ],
)
def test_a_mistake_is_found_when_the_file_is_read(old, new, cause, tmp_path):
    text = TEXT.replace(old, new, 1)
    changed = next(
        at
        for at, pair in enumerate(zip(TEXT.split("\n"), text.split("\n"), strict=False), 1)
        if len({*pair}) > 1
    )
    (file := tmp_path / "game.yaml").write_text(text)
    with pytest.raises(BadInput) as error:
        Battle(file)
    assert str(error.value).startswith(f"{file}, line {changed}: ")
    assert cause in str(error.value)


def test_no_action_is_named_as_a_command_of_the_terminal():
    for name in {word for usage in HELP for word in re.findall("(?:^|, )([a-z]+)", usage)}:
        with pytest.raises(BadInput, match="another order or command"):
            Battle(game(actions={name: HIT}))


@pytest.mark.parametrize(
    "surge",
    [
        {"per_turn": 1, "effects": {"me.actions_left": 2}},
        {"when": "me.fuel > 0", "effects": {"me.actions_left": 2, "me.fuel": "me.fuel - 1"}},
        {"effects": {"me.actions_left": "me.fuel + 1", "me.fuel": 0}},
        {"effects": {"me.actions_left": "me.actions_left + (d6 == 6)"}},
        {"effects": {"me.actions_left": 2, "me.hp": "me.hp - 1"}},
    ],
)
def test_an_action_may_give_actions_if_that_comes_to_an_end(surge):
    assert "surge" in Battle(game(stats={"hp": 3, "fuel": 3}, actions={"surge": surge})).legal_orders()


@pytest.mark.parametrize("bot", ["captain", "random"])
@pytest.mark.parametrize(
    "action",
    [
        HIT | {"steps": {"x": "d6 / (2 - round)"}},
        HIT | {"when": "1 / (2 - round) < 9"},
        {"move": "2 + 0 / (2 - round)"},
    ],
)
def test_a_simulation_names_a_fault_that_bots_passed_over(action, bot):
    data = game(actions={"odd": action}, scenario={"rounds": 3})
    first, *_ = simulate(data, 2, seed=1, jobs=1, bots={"Red": bot, "Blue": bot})["findings"]
    assert (first["kind"], first["subject"], "divide by zero" in first["text"]) == ("fault", "odd", True)


def test_a_definition_reads_no_other_games_tables():
    with pytest.raises(BadInput, match="only those under its own"):
        Battle(game(actions={"hit": HIT | {"steps": {"x": "table(eclipse.target_numbers, 1, still)"}}}))


def test_a_mistake_in_a_houses_game_names_the_house(tmp_path):
    scenario = game(actions={"hit": HIT | {"steps": {"x": "6 / (d2 - 1)"}}})
    house = tmp_path / "house.yaml"
    house.write_text(text := to_yaml({"games": {"own.test": scenario.pop("define")}}))
    with pytest.raises(BadInput) as error:
        Battle(scenario, house=[house])
    [problem] = error.value.problems
    assert (problem.file, "6 / (d2 - 1)" in text.split("\n")[problem.line - 1]) == (str(house), True)


@pytest.mark.parametrize(
    ("define", "command"),
    [
        ({"actions": {"hit": HIT | {"steps": {"x": "d6 / (2 - round)"}}}}, "hit b1"),
        ({"triggers": {"odd": {"after": "turn-end", "effects": {"me.hp": "3 + 0 / (2 - round)"}}}}, "end"),
    ],
)
def test_a_fault_in_mid_battle_refuses_the_order_names_its_line_and_loses_nothing(tmp_path, define, command):
    text, record = to_yaml(game(**define)), tmp_path / "a.jsonl"
    (file := tmp_path / "game.yaml").write_text(text)
    first = Battle(file, seed=1, record=record)
    first.order("end")
    first.order("end")
    battle, kept = Battle.open(record), record.read_bytes()
    line = next(at for at, each in enumerate(text.split("\n"), 1) if "(2 - round)" in each)
    with pytest.raises(Refused, match=f"line {line}: .*divide by zero"):
        battle.order(command)
    assert (battle.summary(), record.read_bytes()) == (first.summary(), kept)
    battle.overrule("round", 3)
    battle.order(command)


def test_a_turn_that_could_end_and_does_not_is_stopped():
    step = {"cost": 0, "when": "me.tally >= 0", "effects": {"me.tally": "me.tally + 1"}}
    battle = Battle(game(stats={"hp": 1, "tally": 0}, actions={"count": step}), seed=1)
    battle.order(";".join(["count"] * 20))
    assert battle.legal_orders() == ["end"]
    with pytest.raises(Refused, match="lets a turn go on past the limit of 20"):
        battle.order("count")


def test_a_plus_sign_in_an_effect_is_not_taken_for_a_new_value(run, tmp_path):
    text = run("new", "own/pike-and-shot").out.replace("{me.loaded: true}", "{me.aim: +2}")
    (file := tmp_path / "game.yaml").write_text(text)
    with pytest.raises(adjudge.BadInput, match=r"Write me.aim \+ 2 to add, or 2 alone to set it"):
        adjudge.Battle(file)
