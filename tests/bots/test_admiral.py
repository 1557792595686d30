"""The bot that looks ahead, and its hints."""

from collections import Counter

import pytest
from command_line import scenario_names
from eclipse_battles import BOW, duel, offer
from snowball_fights import digest

from adjudge import Battle, Refused
from adjudge.bots.admiral import search
from adjudge.bots.admiral.luck import SharedLuck, TrialPlay
from adjudge.bots.admiral.options import Option
from adjudge.bots.admiral.reasons import reason_for
from adjudge.bots.playout import play_out
from adjudge.bots.registry import styles_of
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.record import patches
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import SeededDice


@pytest.fixture(autouse=True)
def modest(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 500)


def race(system="snowballs", **blue):
    """Red wins by two steps east, but the captain only ever throws, and Blue wins by lasting."""
    return {
        "system": system,
        "size": [14, 4],
        "sides": [
            {
                "name": "Red",
                "pieces": [{"name": "Ann", "at": [0, 0], "warmth": 99}],
                "wins": [{"reach": [2, 0]}],
            },
            {"name": "Blue", "pieces": [{"name": "Bo", "at": [0, 3], "warmth": 99}], "wins": [{"survive": 3}]}
            | blue,
        ],
    }


def at_reds_turn(scenario, seed=1):
    battle = Battle(scenario, seed=seed)
    while battle.acting != "Red":
        battle.order("wait")
    return battle


@pytest.mark.parametrize("system", ["snowballs", "sleet"])
def test_it_wins_a_plug_ins_race_that_the_captain_does_not_see(system):
    setup = Setup.read(race(system))
    for bot, winner in [("captain", "Blue"), ("admiral", "Red")]:
        assert {play_out(setup, seed, {"Red": bot}).outcome.winner for seed in range(3)} == {winner}


def test_a_seed_fixes_its_play_with_a_record_or_without():
    battle = Battle("snowballs/yard", seed=4, bots={"Mittens": "admiral"})
    while not battle.outcome:
        battle.bot()
    setup = Setup.read("snowballs/yard")
    bare = play_out(setup, 4, {"Mittens": "admiral"})
    assert patches.digest(patches.save(setup.game, bare.state)) == digest(battle)


@pytest.mark.parametrize("name", scenario_names())
def test_a_hint_changes_nothing_and_is_the_admirals_own_order(name):
    battle = Battle(name, seed=2)
    for _ in range(2):
        battle.bot()
        before, hint, twin = digest(battle), battle.hint(), battle.fork()
        assert digest(battle) == before
        assert hint["label"] and hint["reason"].endswith(".") and not hint["refusals"]
        sees_all = len(battle.view(battle.acting)["pieces"]) == len(battle.view()["pieces"])
        battle.order(hint["command"])
        twin.bot("admiral")
        assert digest(battle) == digest(twin) or not sees_all  # a hint must not reckon with what is hidden


def test_a_hint_says_why():
    battle = at_reds_turn(race())
    battle.order("step e")
    while battle.acting != "Red":
        battle.order("wait")
    hint = battle.hint()
    assert (hint["command"], hint["label"], hint["at"]) == ("step e", "Step e", [2, 0])
    assert hint["reason"] == "It reaches the goal."


def reason(battle, *orders):
    """What a hint would say for these orders."""
    chosen = search.Tried(Option(orders, "captain"))
    return reason_for(battle.recorded.engine, search.SearchResult(chosen, [chosen]))


def test_a_hint_names_the_wall_that_shelters_and_the_cover():
    ground = {
        "walls": [{"name": "Barn", "at": [110, 110], "to": [110, 150]}],
        "cover": [{"at": [100, 125], "radius": 9}],
    }
    said = reason(duel(mark=BOW, **ground), ("move", 100, 120))
    assert said == "It puts Barn in the way of Mark's shots, and gets into cover."


def test_a_hint_quotes_the_odds_that_the_order_is_offered_with():
    battle = duel({"agility": 5}, {"toughness": 10, "agility": -30})
    assert offer(battle, "shoot mark")["quote"]["percent"] in reason(battle, ("shoot", "mark"))


def test_its_play_does_not_depend_on_where_a_hidden_enemy_is():
    hints = []
    for place in ([20, 20], [300, 150]):
        battle = Battle("eclipse/ambush", seed=3)
        while battle.acting != "Escort":
            battle.bot()
        hidden = next(each for each in battle.recorded.engine.state.pieces.values() if each.hidden_from)
        battle.overrule(f"{hidden.id}.at", place)
        hints.append(battle.hint())
    assert hints[0] == hints[1]


def test_a_guess_keeps_a_sniper_as_well_hidden_as_she_is():
    """A guess that rolled her Hide check afresh had her found at once, so the admiral left her tree."""
    battle = Battle("eclipse/ambush", seed=3)
    guesses = [battle.fork("Ambush", seed=seed).recorded.engine.state for seed in range(10)]
    assert {each.secrets["archer"] for each in guesses} == {32}
    assert all(each.pieces["scout"].heading and 100 < each.pieces["scout"].at[1] < 380 for each in guesses)


def test_a_guess_puts_a_sniper_up_the_tree_that_her_clue_marks():
    battle = Battle("eclipse/ambush", seed=3)
    while not battle.recorded.engine.state.clues.get("Ambush"):
        battle.bot()
    assert battle.recorded.engine.state.pieces["archer"].hidden_from
    guesses = [battle.fork("Escort", seed=seed).recorded.engine.state.pieces["archer"] for seed in range(10)]
    assert sum((each.at, each.perch) == ((720, 240), 60) for each in guesses) >= 7


@pytest.mark.parametrize(("name", "presses_on"), [("calidar/duel", True), ("calidar/storm-run", False)])
def test_it_presses_on_as_the_captain_does_only_where_time_would_bring_a_draw(name, presses_on):
    engine = Battle(name, seed=1).recorded.engine
    rounds, needed = engine.game.scenario.rounds, []
    for engine.state.round in (1, rounds // 2, rounds * 3 // 4, rounds):
        needed.append(search._lead_needed(engine))
    assert needed[:2] == [0, 0]
    assert 0 < needed[2] < needed[3] if presses_on else needed[2:] == [0, 0]


def test_it_does_not_weigh_the_order_in_which_a_broadside_is_fired():
    battle = Battle("calidar/duel", seed=1)
    while len(shots := [each for each in battle.legal_orders() if each.startswith("fire port")]) < 2:
        battle.bot()
    setup = battle.recorded.setup
    found = search.look_ahead(setup, battle.recorded.engine, styles_of(setup.system), SeededDice(1))
    played = [" ".join(map(str, each.option.orders[0])) for each in found.tried if each.trials]
    assert len(set(played) & set(shots)) == 1 < len(played)


def test_it_knows_nothing_of_pieces_that_come_unseen_or_are_still_to_come():
    giant = {"name": "Giant", "at": [1, 0], "warmth": 99}
    plain, ambushed = at_reds_turn(race()), at_reds_turn(race())
    ambushed.add("Blue", giant | {"at": [5, 1], "hidden": True})
    expecting = at_reds_turn(race(arrivals=[{"round": 2, "piece": giant}]))

    def verdict(battle):
        setup, engine = battle.recorded.setup, battle.recorded.engine

        found = search.look_ahead(setup, engine, styles_of(setup.system), SeededDice(1))
        return [(each.option, each.trials) for each in found.tried]

    assert verdict(plain) == verdict(ambushed) == verdict(expecting)


def test_there_is_no_hint_against_concealed_figures():
    with pytest.raises(Refused, match="concealed"):
        at_reds_turn(race(concealed=True)).hint()


def test_hints_come_back_once_the_concealed_figures_are_out():
    battle = at_reds_turn(race(concealed=True))
    battle.add("Blue", {"name": "Cy", "at": [9, 3]})
    battle.overrule("cy.concealed", False)
    battle.overrule("bo.out", "indoors")
    assert battle.hint()["at"][0] > 0


def test_a_hint_that_could_not_look_ahead_says_so():
    battle = duel()
    battle.overrule("mark.hidden", True)
    assert battle.hint()["reason"] == "It is the captain's move: too much is hidden to look ahead."


def test_each_die_of_a_batch_falls_evenly_and_alike_for_every_option():
    batch, ann = SharedLuck(6, seed=1), Piece(id="ann", name="Ann", side="Red", at=(0, 0))

    def faces(trial, rolls_first):
        play = TrialPlay(batch, trial, State(pieces={"ann": ann}))
        for _ in range(rolls_first):
            play.dice("Something else").die(20)
        return play.dice("{} shoots", ann).faces(2, 6)

    rolled = [faces(trial, 0) for trial in range(6)]
    assert rolled == [faces(trial, 3) for trial in range(6)]
    for die in zip(*rolled, strict=True):
        assert Counter(die) == Counter(range(1, 7))
    assert any(first != second for first, second in rolled)


def test_the_terminal_gives_a_hint_that_can_be_taken_by_its_number(run, tmp_path):
    record = tmp_path / "a.jsonl"
    expected = Battle("snowballs/yard", seed=1)
    hint = expected.hint()
    expected.order(hint["command"])
    out = run("play", "snowballs/yard", "--seed", 1, "--record", record, typed="hint\n1\nquit\n").out
    assert hint["reason"] in " ".join(out.split())
    assert digest(Battle.open(record)) == digest(expected)


def test_a_hint_names_the_weapons_that_a_move_brings_to_bear():
    battle = Battle("calidar/duel", seed=3)
    named = 0
    while not battle.outcome:
        state, twin = battle.recorded.engine.state, battle.fork()
        ship, is_last = state.acting, state.phase == "movement" and len(state.queue) == 1
        twin.bot()
        orders = tuple(battle.recorded.engine.game.captain(state, SeededDice(0)))
        if is_last and (said := reason(battle, *orders)) and "brings the" in said:
            while twin.recorded.engine.state.acting.id != ship.id:
                twin.order("end")
            for weapon in said.split("brings the ")[1].split(" to bear")[0].split(" and "):
                assert any(weapon.replace(" ", "-") in order for order in twin.legal_orders())
                named += 1
        battle.bot()
    assert named >= 3
