import json

import pytest
from rigged_fights import rig

from adjudge.bots.registry import styles_of
from adjudge.core.battle.model.roles.bots import Style
from adjudge.core.battle.setup.setup import Setup
from adjudge.lab.experiments import run_experiment
from adjudge.lab.simulation import simulate
from adjudge.lab.tactics import Tactics

YARD = "snowballs/yard"
STYLES = ["captain", "bold", "shy"]


def yard(*sides):
    listed = [{"name": name, "pieces": [{"at": [at, 0], "warmth": 2}]} for at, name in enumerate(sides)]
    listed[0]["wins"] = [{"survive": 4}] * (len(sides) == 1)
    return Setup.read({"system": "snowballs", "size": [4, 4], "rounds": 4, "sides": listed})


def tried(setup, battles, seed=1, admirals=0):
    tactics = Tactics(setup, battles, seed, admirals)
    run_experiment(tactics, 1, None)
    return tactics.to_dict()


@pytest.fixture
def rigged(monkeypatch):
    """The answer for Red against Blue, given each one's chances in rows by Red's style."""
    monkeypatch.setattr("adjudge.lab.tactics.styles_of", lambda _: dict.fromkeys(STYLES, Style("", None)))
    setup = yard("Red", "Blue")

    def answer(red, blue=None, battles=400, seed=1, admirals=0, skill=(0.5, 0.5)):
        def chances(_, bots):
            if bots == {"Red": "admiral", "Blue": "admiral"}:
                return dict(zip(bots, skill, strict=True))
            row, column = STYLES.index(bots["Red"]), STYLES.index(bots["Blue"])
            return {"Red": red[row][column], "Blue": blue[row][column] if blue else 1 - red[row][column]}

        rig(monkeypatch, chances)
        return tried(setup, battles, seed, admirals)

    return answer


def test_styles_that_beat_each_other_in_a_ring_are_mixed_evenly(rigged):
    found = rigged([[0.5, 0.1, 0.9], [0.9, 0.5, 0.1], [0.1, 0.9, 0.5]])
    for side in ("Red", "Blue"):
        assert found["mix"][side] == pytest.approx(dict.fromkeys(STYLES, 1 / 3), abs=0.05)
        assert found["value"][side] == pytest.approx(0.5, abs=0.02)
    assert found["dominant"] == {"Red": None, "Blue": None}
    assert found["verdict"]["heading"] == "Fair with simple tactics"
    assert found["admirals"]["battles"] == 0


@pytest.mark.parametrize(
    ("simple", "skill", "admirals", "heading"),
    [
        (0.5, (0.5, 0.5), 400, "A fair fight"),
        (0.5, (0.6, 0.4), 4000, "A fair fight"),
        (0.5, (0.5, 0.5), 3, "Fair with simple tactics"),
        (0.5, (0.05, 0.95), 30, "Fair with simple tactics, but skill favours Blue"),
        (0.5, (0, 0), 30, "Fair with simple tactics, but skilled players mostly draw"),
        (0.9, (0.95, 0.05), 30, "Red is the clear favourite"),
        (0.9, (0.5, 0.5), 400, "Red is the clear favourite with simple tactics"),
        (0.9, (0, 1), 30, "Red is the clear favourite with simple tactics, but skill favours Blue"),
    ],
)
def test_a_verdict_says_for_whom_it_holds(rigged, simple, skill, admirals, heading):
    found = rigged([[simple] * 3] * 3, admirals=admirals, skill=skill)
    assert found["verdict"]["heading"] == heading
    assert found["admirals"]["battles"] == admirals
    assert found["admirals"]["wins"]["Blue"] / admirals == pytest.approx(skill[1], abs=admirals**-0.5 * 1.5)


def test_a_quick_look_goes_on_while_it_is_too_close_to_call(rigged):
    chances = [[0.55, 0.6, 0.7], [0.4, 0.5, 0.6], [0.3, 0.4, 0.5]]
    answers = [rigged(chances, battles=30, seed=seed) for seed in range(20)]
    headings = [each["verdict"]["heading"] for each in answers]
    assert headings.count("Too early to call") <= 2
    assert not any("Blue" in each for each in headings)
    assert min(each["battles"] for each in answers) < max(each["battles"] for each in answers) <= 6 * 9 * 30


def test_a_style_that_dominates_is_the_whole_of_the_best_mix(rigged):
    chances = [[0.5, 0.9, 0.9], [0.52, 0.55, 0.55], [0.2, 0.2, 0.2]]
    answers = [rigged(chances, battles=40, seed=seed) for seed in range(20)]
    named = [each["mix"]["Red"][style] for each in answers if (style := each["dominant"]["Red"])]
    assert set(named) == {1}


def test_the_admirals_fight_what_simulate_gives():
    setup = yard("Red", "Blue")
    alone = simulate(setup, 3, 1, 1, {"Red": "admiral", "Blue": "admiral"}).to_dict()
    assert tried(setup, 1, admirals=3)["admirals"] == {
        key: alone[key] for key in ("asked", "battles", "wins", "draws", "intervals")
    }


def test_a_fight_that_captains_split_falls_to_a_dominant_tactic(rigged):
    found = rigged([[0.5, 0.6, 0.5], [0.9, 0.95, 0.9], [0.3, 0.4, 0.3]])
    assert found["dominant"]["Red"] == found["against_captain"]["Red"]["style"] == "bold"
    assert found["mix"]["Red"] == {"captain": 0, "bold": 1, "shy": 0}
    assert found["value"] == pytest.approx({"Red": 0.9, "Blue": 0.1}, abs=0.03)
    assert found["verdict"]["heading"] == "Red is the clear favourite with simple tactics"
    battles = found["tables"]["Red"]["battles"]
    assert battles[0] == battles[2] == [400] * 3
    assert sum(battles[1]) == 400 * (3 + 9)


def test_a_draw_is_a_win_for_nobody(rigged):
    """Whoever is shy cannot lose, and cannot win."""
    even = [[0.5, 0.5, 0], [0.5, 0.5, 0], [0, 0, 0]]
    found = rigged(even, even)
    assert found["value"] == {"Red": 0, "Blue": 0}
    assert found["tables"]["Red"]["draws"][0] == [0, 0, 1]
    assert found["verdict"]["heading"] == "It can be played to a draw with simple tactics"


@pytest.mark.parametrize(
    ("red", "value"),
    [([[0.5, 0.9, 0.9]] * 3, 0.5), ([[0.8, 0.2, 1], [0.4, 0.6, 1], [0, 0, 0]], 0.5)],
    ids=["the luckiest of equals", "a mix"],
)
def test_the_interval_holds_the_true_value(rigged, red, value):
    answers = [rigged(red, battles=20, seed=seed) for seed in range(30)]
    bounds = [each["intervals"]["Red"] for each in answers]
    assert sum(low <= value <= high for low, high in bounds) >= 27
    assert max(high - low for low, high in bounds) < 0.35
    assert sum("Red" in each["verdict"]["heading"] for each in answers) <= 3


def test_each_pairing_is_what_simulate_gives():
    setup = Setup.read(YARD)
    found = tried(setup, 3)
    styles, table = list(styles_of(setup.system)), found["tables"]["Scarves"]
    assert found["styles"] == {"Mittens": styles, "Scarves": styles}
    for row, ours in enumerate(styles):
        battles = table["battles"][0][row]
        alone = simulate(setup, battles, 1, 1, {"Mittens": ours}).to_dict()
        assert found["wins"][row][0] == alone["wins"]["Mittens"] / battles
        assert table["wins"][0][row] == alone["wins"]["Scarves"] / battles
    battles = table["battles"][0][0]
    assert found["rounds"]["captains"] == simulate(setup, battles, 1, 1).to_dict()["rounds"]["median"]


def test_one_side_gets_its_best_style():
    found = tried(yard("Alone"), 2)
    assert found["wins"] == [[1]] * len(found["about"])
    assert found["verdict"]["heading"] == "Alone can succeed 100% of the time"


def test_each_of_three_sides_meets_enemies_that_keep_one_style(rigged, monkeypatch):
    def chances(_, bots):
        strengths = {side: 4 if bot == "bold" else 1 for side, bot in bots.items()}
        return {side: strength / sum(strengths.values()) for side, strength in strengths.items()}

    rig(monkeypatch, chances)
    found = tried(yard("Red", "Blue", "Green"), 400)
    assert found["tables"]["Green"]["wins"][1] == pytest.approx([4 / 6, 1 / 3, 4 / 6], abs=0.07)
    assert found["value"] == pytest.approx(dict.fromkeys(["Red", "Blue", "Green"], 1 / 3), abs=0.03)
    assert set(found["dominant"].values()) == {"bold"}


def test_a_style_that_raises_is_reported_and_does_not_pass_for_unbeatable(run, monkeypatch):
    styles = styles_of(Setup.read(YARD).system)
    monkeypatch.setitem(styles, "broken", Style("Raises.", lambda *_: 1 / 0))
    ran = run("tactics", YARD, "-n", 1, "--admirals", 0, "--seed", 1, "--jobs", 1, "--json")
    assert json.loads(ran.out)["styles"]["Mittens"] == list(styles)[:-1]
    assert ran.status == 1
    assert "broken) raised ZeroDivisionError" in ran.err


def test_the_command_depends_on_the_seed_alone_and_fits_a_terminal(run, tmp_path):
    words = ("tactics", YARD, "--set", "rounds=2", "-n", 2, "--admirals", 1, "--seed", 7)
    ran = run(*words, "--jobs", 1, "--chart", tmp_path / "table.svg")
    assert ran == run(*words, "--jobs", 2)
    assert ran.status == 0
    assert max(map(len, ran.out.splitlines())) <= 80
    assert "How often Mittens wins" in (tmp_path / "table.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "flags", ["-n 0", "-n 9999999", "--admirals -1", "--jobs 0", "--chart table.gif", "--set rounds=0"]
)
def test_bad_input_is_refused_before_any_battle(run, monkeypatch, flags):
    monkeypatch.setattr("adjudge.lab.workers.batches.Workers.run", lambda *_: pytest.fail("work began"))
    assert run("tactics", YARD, *flags.split())[:2] == (2, "")
