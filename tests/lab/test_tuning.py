import json
from functools import cache
from math import exp

import pytest
from rigged_fights import rig

import adjudge
from adjudge import BadInput, Battle
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.reading.documents import Document
from adjudge.lab.experiments import run_experiment
from adjudge.lab.sweeps.axes import read_axes
from adjudge.lab.sweeps.variants import Variants
from adjudge.lab.tunables import tunable_in_words, tunables
from adjudge.lab.tuning import Tuning

WARMTH, THEIR_WARMTH = "sides.red.pieces.tot.warmth", "sides.blue.pieces.ace.warmth"
DUEL = {
    "system": "snowballs",
    "size": [4, 3],
    "sides": [
        {"name": "Red", "pieces": [{"name": "Tot", "at": [1, 1], "arm": "feeble"}]},
        {"name": "Blue", "pieces": [{"name": "Ace", "at": [2, 1], "arm": "mighty", "warmth": 4}]},
    ],
}


@cache
def tot_wins(tot, ace):
    """On paper: the higher d20 throws first, Tot on a tie; they hit on 5 and 2 of a d12, for 1d4."""
    if min(tot, ace) <= 0:
        return float(tot > 0)
    tots = {0: 4 / 12} | dict.fromkeys(range(1, 5), 8 / 48)
    aces = {0: 1 / 12} | dict.fromkeys(range(1, 5), 11 / 48)
    total = sum(
        tots[dealt]
        * aces[taken]
        * (210 / 400 if dealt >= ace and taken >= tot else tot_wins(tot - taken, ace - dealt))
        for dealt in tots
        for taken in aces
        if dealt or taken
    )
    return total / (1 - tots[0] * aces[0])


def tuned(*vary, **options):
    tuning = Tuning(Document.of(DUEL), Setup.read(DUEL), vary, **{"seed": 1} | options)
    run_experiment(tuning, 1, None)
    return tuning.to_dict()


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.yaml").write_text(json.dumps(DUEL))
    return tmp_path / "duel.yaml"


def test_it_finds_the_value_that_the_exact_odds_give():
    best = min(range(1, 41), key=lambda warmth: abs(tot_wins(warmth, 4) - 0.5))
    found = tuned(f"{WARMTH}=1..40")
    assert (found["values"], found["reached"]) == ({WARMTH: best}, True)
    assert found["interval"][0] < tot_wins(best, 4) < found["interval"][1]
    spent = {each["values"][WARMTH]: each["battles"] for each in found["tried"]}
    assert len(spent) < 20
    assert (
        sum(battles for warmth, battles in spent.items() if abs(warmth - best) <= 2) > 0.8 * found["battles"]
    )
    fresh = found["confirmation"]["seed"]
    assert fresh != found["seed"]
    assert adjudge.simulate(found["scenario"], 400, seed=fresh)["wins"]["Red"] / 400 == found["share"]


def rigged(monkeypatch, chance):
    def chances(setup, _):
        red = chance(*(side.pieces[0].warmth for side in setup.game.scenario.sides))
        return {"Red": red, "Blue": 1 - red}

    rig(monkeypatch, chances)


@pytest.mark.parametrize(
    ("vary", "chance"),
    [
        ([f"{WARMTH}=1..30", f"{THEIR_WARMTH}=8..12"], tot_wins),
        ([f"{WARMTH}=1..40"], lambda warmth, _: 0.72 * exp(-(((warmth - 17) / 6) ** 2))),
        ([f"{WARMTH}=1..100"], lambda warmth, _: 1 - warmth / 100),
    ],
    ids=["two numbers", "a peak", "a slow fall"],
)
def test_it_reaches_another_sides_target_whatever_the_shape(monkeypatch, vary, chance):
    rigged(monkeypatch, chance)
    found = tuned(*vary, side="blue", target=0.3)
    values = [*found["values"].values(), 4][:2]
    assert (found["side"], found["reached"]) == ("Blue", True)
    assert 1 - chance(*values) == pytest.approx(0.3, abs=0.05)


@pytest.mark.parametrize(
    ("chance", "advice"),
    [
        (lambda warmth, _: warmth / 100, "Try a wider range"),
        (lambda warmth, _: 0.2 if warmth < 23 else 0.8, "with Tot's warmth at 22 to"),
        (lambda *_: 0, "make little difference"),
    ],
)
def test_it_says_when_no_value_gets_there(monkeypatch, chance, advice):
    rigged(monkeypatch, chance)
    found = tuned(f"{WARMTH}=1..30")
    assert not found["reached"]
    assert found["verdict"]["heading"] == "No value in the range gets to 50%"
    assert advice in found["verdict"]["reason"]


def variants(source, *vary):
    document, setup = find_scenario(source), Setup.read(source)
    return Variants(setup.system, document, read_axes(vary, 99), setup.game.tables)


def test_a_count_puts_copies_on_free_places_nearby_and_takes_them_away_again():
    path = "sides.red.pieces.tot.count"
    five = variants(DUEL, f"{path}=5", f"{WARMTH}=9").scenario({path: 5, WARMTH: 9})
    pieces = [each.entrant for each in Setup.read(five).game.scenario.listed()]
    assert [(each.arm, each.warmth) for each in pieces] == [("feeble", 9)] * 5 + [("mighty", 4)]
    assert len({each.at for each in pieces}) == 6
    assert max(abs(each.at[0] - 1) + abs(each.at[1] - 1) for each in pieces) == 2
    two = variants(five, f"{path}=2").scenario({path: 2})
    assert two["sides"][0]["pieces"] == five["sides"][0]["pieces"][:2]


@pytest.mark.parametrize("name", ["calidar/duel", "eclipse/hill", "intercept/rendezvous"])
def test_every_number_that_is_offered_can_be_varied(name, monkeypatch):
    monkeypatch.setattr("adjudge.lab.probing._MOST_ORDERS", 0)
    setup = Setup.read(name)
    offered = list(tunables(setup))
    assert {tunable.side for tunable in offered if tunable.usual} == set(setup.sides)
    for tunable in offered:
        assert tunable.name in tunable_in_words(tunable.path, setup)
        assert tunable.path != "method"
        assert tunable.least <= tunable.value < tunable.most
    for tunable in [tunable for tunable in offered if tunable.usual][:1] + [
        tunable for tunable in offered if tunable.path == "rounds"
    ]:
        changed = variants(name, f"{tunable.path}={tunable.most}").scenario({tunable.path: tunable.most})
        assert {each.path: each.value for each in tunables(Setup.read(changed))}[tunable.path] == tunable.most
        assert Battle(changed, seed=1).legal_orders()


def test_no_number_is_offered_that_does_nothing():
    """A sailing ship has no MV, a THAC0 is for another method, and wings need an atmosphere."""
    offered = {tunable.name for tunable in tunables(Setup.read("calidar/duel"))}
    assert offered >= {"SR", "AR", "count", "rounds"}
    assert not offered & {"MV", "thac0", "attack bonus"}
    offered = {tunable.name for tunable in tunables(Setup.read("intercept/rendezvous"))}
    assert "pilot" in offered and "wing drag" not in offered


def test_the_saved_scenario_plays_as_it_was_confirmed(run, duel, tmp_path):
    (tmp_path / "house.yaml").write_text("throwing: {chill: 1d2}\narms: {feeble: -9}")
    (tmp_path / "arms.csv").write_text("arm,bonus\nfeeble,-1\nsteady,0\nmighty,0\n")
    duel.write_text(json.dumps(DUEL | {"house": {"arms": "arms.csv"}}))
    (tmp_path / "out").mkdir()
    saved, chart = tmp_path / "out" / "tuned.yaml", tmp_path / "tuned.svg"
    words = ["tune", duel, "--vary", "house.arms.feeble=-2..2", "--vary", "sides.red.pieces.tot.count=0..2"]
    words += ["--to", "60%", "-n", 20, "--seed", 3, "--house", tmp_path / "house.yaml"]
    found = json.loads(run(*words, "--jobs", 2, "--json", "--save", saved, "--chart", chart).out)
    again = adjudge.simulate(saved, 20, seed=found["confirmation"]["seed"])
    assert again["wins"] == found["confirmation"]["wins"]
    assert Setup.read(saved).game.tables.data["arms"]["feeble"] == found["values"]["house.arms.feeble"]
    assert found["left_out"]["points"] == 5
    assert "Red wins" in chart.read_text("utf-8")
    told = run(*words, "--jobs", 1).out
    assert found["verdict"]["reason"] in " ".join(told.split())
    assert max(map(len, told.splitlines())) <= 80


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--vary rounds=5..9 --to 101", "from 0 to 100"),
        ("--vary rounds=5..9 --to nan", "from 0 to 100"),
        ("--vary rounds=5..9 --to half", "invalid percentage"),
        ("--vary rounds=5..9 --side rde", "Red"),
        ("--vary rounds=5..9 -n 0", "battles: must be from 1"),
        ("--vary rounds=5..9 --save {duel}", "already exists"),
        ("--vary rounds=1..1001", "past the limit"),
        ("--vary rounds=9 --vary size.0=5 --vary size.1=5", "one or two"),
        ("--vary sides.red.pieces.tot.warmht=1..9", "Did you mean 'warmth'"),
        ("--vary sides.red.pieces.top.count=1..3", "whose items are: tot"),
        ("--vary sides.red.pieces.tot.count=1.5", "whole number"),
        ("--vary sides.red.pieces.tot.count=12", "no room"),
        ("--vary sides.red.name=A,B", "sides' names"),
    ],
)
def test_bad_input_is_refused_before_any_battle(run, duel, monkeypatch, flags, complaint):
    monkeypatch.setattr("adjudge.lab.workers.batches.Workers.run", lambda *_: pytest.fail("work began"))
    ran = run("tune", duel, *(word.format(duel=duel) for word in flags.split()))
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("tot.warmth=1..9", "sides.Red.pieces.tot.warmth"), (f"{WARMTH}=1-9", "A range is written 1..9")],
)
def test_a_path_or_a_range_as_people_first_type_it_is_put_right(typed, advice):
    document = Document.of(DUEL)
    with pytest.raises(BadInput, match=advice):
        Tuning(document, Setup.read(document), [typed])
