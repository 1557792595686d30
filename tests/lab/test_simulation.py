import json
import os
import signal
import subprocess
import sys
from collections import Counter
from statistics import mean, median_low

import pytest
from snowballs.game import Snowballs

from adjudge import Battle
from adjudge.core.battle.setup.setup import Setup
from adjudge.lab.intervals import interval
from adjudge.lab.simulation import simulate
from adjudge.lab.tally import battle_seed
from adjudge.lab.verdicts import of_wins

YARD = "snowballs/yard"


def simulated(battles, **options):
    return simulate(Setup.read(YARD), battles, **{"seed": 7, "jobs": 1} | options).to_dict()


def played(number, bots=None):
    battle = Battle(YARD, seed=battle_seed(7, number), bots=bots)
    while not battle.outcome:
        battle.bot()
    return battle


def test_the_figures_are_those_of_the_same_battles_played_one_by_one():
    battles, result = [played(number) for number in range(1, 9)], simulated(8)
    summaries = [battle.summary() for battle in battles]
    rounds = [each["rounds"] for each in summaries]
    assert Counter(result["wins"]) == Counter(each["winner"] for each in summaries)
    assert result["orders"] == sum(each["orders"] for each in summaries)
    assert (result["rounds"]["mean"], result["rounds"]["median"]) == (mean(rounds), median_low(rounds))
    for piece, weapon in zip(result["pieces"], result["weapons"], strict=True):
        ends = [battle.recorded.engine.state.pieces[piece["id"]] for battle in battles]
        throws = [
            e["ruling"] for each in battles for e in each.log() if e["ruling"] and e["piece"] == piece["id"]
        ]
        chills = [throw["result"]["chill"] for throw in throws]
        assert piece["lost"] == sum(bool(each.out) for each in ends)
        assert piece["taken"] == mean(each.chill for each in ends)
        assert piece["dealt"] == weapon["damage"] == sum(chills) / 8
        assert weapon["hits"] == sum(map(bool, chills)) / 8
    for ending in result["endings"]:
        assert ending["first"] == [each["reason"] for each in summaries].index(ending["reason"]) + 1


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    assert json.dumps(simulated(90, jobs=2)) == json.dumps(simulated(90))
    assert simulated(20, seed=8)["orders"] != simulated(20)["orders"]


# From Newcombe, "Two-sided confidence intervals for the single proportion" (1998), the score method.
@pytest.mark.parametrize(
    ("count", "trials", "bounds"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (0, 0, (0, 1))],
)
def test_intervals_are_wilsons(count, trials, bounds):
    assert interval(count, trials) == pytest.approx(bounds, abs=5e-5)


def test_a_battle_that_raises_is_reported_with_its_seed_and_is_no_draw(run, monkeypatch):
    set_up, calls = Snowballs.set_up, iter(range(99))  # the first is for reading the scenario
    monkeypatch.setattr(Snowballs, "set_up", lambda game: 1 / 0 if next(calls) == 3 else set_up(game))
    ran = run("simulate", YARD, "-n", 5, "--seed", 7, "--jobs", 1, "--json")
    result = json.loads(ran.out)
    assert (ran.status, result["battles"], result["draws"], result["failed"]) == (1, 4, 0, 1)
    assert f"battle 3 (seed {battle_seed(7, 3)}) raised ZeroDivisionError" in ran.err


def test_an_interrupt_keeps_the_first_battles():
    def impatient(done, total):
        if done >= 10:
            raise KeyboardInterrupt

    result = simulated(100, progress=impatient)
    assert result == simulated(10) | {"asked": 100, "interrupted": True}


# The command, telling the test when its workers have got going.
ANNOUNCING = """
import contextlib, sys
from adjudge.cli import main
from adjudge.cli.commands import simulate
announce = lambda done, _: done == 500 and print("going", flush=True)
simulate.progress_bar = lambda: contextlib.nullcontext(announce)
sys.exit(main.main())
"""


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
def test_ctrl_c_prints_what_is_finished_and_no_traceback():
    words = [sys.executable, "-c", ANNOUNCING, "simulate", YARD, "-n", "50000", "--jobs", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, start_new_session=True, **pipes) as command:
        assert command.stdout.readline() == "going\n"
        os.killpg(command.pid, signal.SIGINT)
        out, err = command.communicate()
    battles = json.loads(out)["battles"]
    assert command.returncode == 130
    assert 500 <= battles < 50000
    assert err == f"warning: stopped after {battles:,} of 50,000 battles\n"


def test_any_battle_can_be_replayed_by_its_number(run, tmp_path):
    record, bots = tmp_path / "third.jsonl", ("--bot", "scarves=random")
    again = json.loads(
        run("simulate", YARD, "--seed", 7, "--replay", 3, *bots, "--json", "--record", record).out
    )
    third = [simulated(count, bots={"Scarves": "random"})["orders"] for count in (2, 3)]
    assert again["orders"] == third[1] - third[0]
    assert Battle.open(record).summary()["digest"] == again["digest"]
    assert (
        json.loads(run("play", YARD, "--bots", *bots, "--seed", again["seed"], "--json").out).items()
        <= again.items()
    )
    assert "Round 1" in run("simulate", YARD, "--seed", 7, "--replay", 3).out


def test_the_report_fits_a_terminal(run):
    ran = run("simulate", YARD, "-n", 20, "--seed", 7, "--jobs", 1)
    assert (ran.status, ran.err) == (0, "")
    assert max(map(len, ran.out.splitlines())) <= 80
    assert f"{simulated(20)['wins']['Mittens'] * 5}%" in ran.out.splitlines()[3]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("-n 0", "battles: must be from 1"),
        ("-n 99999999", "battles: must be from 1"),
        ("--jobs 0", "jobs: must be from 1"),
        ("--bot mitens=random", "Did you mean 'Mittens'"),
        ("--bot mittens=general", "not a known bot"),
        ("--chart wins.gif", ".png or .svg"),
        ("--chart no/such/wins.png", "folder does not exist"),
        ("--replay 3", "needs the --seed"),
        ("--replay 0 --seed 1", "replay: must be"),
        ("--record one.jsonl", "choose it with --replay"),
    ],
)
def test_bad_input_is_refused_before_any_battle(run, monkeypatch, flags, complaint):
    monkeypatch.setattr("adjudge.lab.workers.batches.Workers.run", lambda *_: pytest.fail("work began"))
    ran = run("simulate", YARD, *flags.split())
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


@pytest.mark.parametrize(
    ("battles", "wins", "heading"),
    [
        (50, {"Red": 20, "Blue": 30}, "Too early to call"),
        (5000, {"Red": 2500, "Blue": 2500}, "Fair between these bots"),
        (1000, {"Red": 345, "Blue": 655}, "Blue has the edge"),
        (200, {"Red": 160, "Blue": 40}, "Red is the clear favourite"),
        (200, {"Red": 100, "Blue": 100, "Green": 0}, "Green is at a disadvantage"),
        (200, {"Red": 50, "Blue": 10}, "Mostly draws"),
        (200, {"Red": 50}, "Red succeeds 25% of the time"),
    ],
)
def test_no_lead_is_claimed_that_the_intervals_do_not_show(battles, wins, heading):
    assert of_wins(wins, battles).heading == heading
