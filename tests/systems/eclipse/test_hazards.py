"""What the game master's tools do in Eclipse."""

import pytest
from eclipse_battles import BOW, BUSH, HIDDEN, SNIPER, battle, duel, facts, offer, pieces, told, turn, values

import adjudge

BLAST = {"label": "Blast", "at": [150, 100], "radius": 10, "damage": "1"}


def news(fight, seat, since):
    return [line["text"] for line in fight.log(seat, since=since + 1)]


def crowd(archer=None):
    """An archer and a mark, each with a friend far off, so that the battle outlasts either."""
    red = {"Archer": {"at": [100, 100], **BOW, **(archer or {})}, "Ally": {"at": [0, 0]}}
    return battle(red, {"Mark": {"at": [150, 100], "toughness": 60}, "Mate": {"at": [900, 0]}})


def test_damage_is_wound_points_and_healing_takes_them_off():
    fight = duel()
    fight.damage("mark", 3)
    assert told(fight)[-1] == "Mark takes 3 wound points, and is 1 from falling."
    fight.damage("mark", 50)
    assert (values(fight, "mark")["wounds"], pieces(fight)["mark"]["out"]) == (4, "fallen")
    fight.heal("mark", 1)
    assert (values(fight, "mark")["wounds"], pieces(fight)["mark"]["out"], fight.outcome) == (3, None, None)


@pytest.mark.parametrize("victim", ["archer", "mark"])
def test_a_shot_is_called_off_when_either_figure_falls(victim):
    fight = crowd()
    fight.order("shoot mark")
    fight.damage(victim, 4)
    assert told(fight)[-1] == "The shot at Mark never comes."
    assert (values(fight, "mark")["reaction"], turn(fight)) == (
        None,
        "archer" if victim == "mark" else "ally",
    )


def test_a_hidden_figure_that_is_caught_is_shown_only_if_it_falls():
    fight = duel(mark=HIDDEN)
    before = fight.version
    fight.area(BLAST | {"damage": "3"})
    assert news(fight, "Red", before) == ["Blast strikes at [150, 100].", "Blast does 3 damage (3)."]
    fight.area(BLAST)
    assert "Mark falls." in told(fight, "Red")


@pytest.mark.parametrize(("mark", "saves"), [({"dodge": 4}, "1/2"), ({"dodge": 40, "alert": False}, "0")])
def test_a_figures_own_save_is_a_dodge_if_it_is_alert(mark, saves):
    fight = duel(HIDDEN, mark)
    assert [each["saves"] for each in fight.area_odds(BLAST | {"save": "own"})["caught"]] == [saves]


@pytest.mark.parametrize(("level", "caught"), [(None, 1), (0, 0), (19, 0), (20, 1), (40, 1), (41, 0)])
def test_an_area_reaches_as_far_up_and_down_as_its_radius(level, caught):
    fight = duel(mark={"perch": 20}, hills=[{"at": [150, 100], "radius": 5, "height": 10}])
    assert len(fight.area_odds(BLAST | {"level": level})["caught"]) == caught


def test_conditions_count_once_in_a_shot_and_in_its_answer():
    fight = duel()
    fight.condition("archer", {"label": "Blessed", "attacks": 3})
    fight.condition("mark", {"label": "Blurred", "attacked": -1})
    assert facts(fight, "shoot mark")["accuracy_bonus"] == 22
    fight.order("shoot mark")
    assert [facts(fight, answer)["accuracy_bonus"] for answer in ("dodge", "stand")] == [22, 22]


def test_a_condition_adds_to_the_speed_of_a_blow():
    fight = duel({"melee": {"speed": 2}}, {"at": [105, 100]})
    fight.condition("mark", {"label": "Prone", "attacked": 4})
    assert facts(fight, "strike mark")["speed_bonus"] == 6


def test_answering_a_shot_is_not_the_targets_turn():
    fight = duel()
    fight.condition("mark", {"label": "Dazed", "until": "mark"})
    fight.order("shoot mark")
    fight.order("stand")
    assert pieces(fight)["mark"]["conditions"]
    fight.order("wait")
    assert not pieces(fight)["mark"]["conditions"]


@pytest.mark.parametrize("marked", ["one", "two"])
def test_the_captain_shoots_at_the_figure_that_a_condition_lays_open(marked):
    foes = {"One": {"at": [150, 90], "toughness": 20}, "Two": {"at": [150, 110], "toughness": 20}}
    fight = battle({"Archer": {"at": [100, 100], **BOW}}, foes)
    fight.condition(marked, {"label": "Lit", "attacked": 5})
    fight.bot()
    assert turn(fight) == marked


def test_what_a_side_is_sent_does_not_depend_on_a_concealed_enemys_figures():
    sent = []
    for figures in ({"armor": {"head": 0}}, {"armor": {"head": 70}, "endurance": 9, "dodge": 7, "spot": 5}):
        fight = duel(mark=figures)
        before = fight.version
        fight.overrule("mark.concealed", True)
        fight.damage("mark", 2)
        fight.heal("mark", 1)
        fight.order("spot mark archer", seat="referee")
        sent.append((fight.view("Red")["orders"], pieces(fight, "Red"), news(fight, "Red", before)))
    assert "Mark is wounded." in sent[0][2]
    assert sent[0] == sent[1]


def test_an_answer_to_a_concealed_shooter_shows_no_odds():
    fight = duel()
    fight.overrule("archer.concealed", True)
    fight.order("shoot mark")
    assert offer(fight, "dodge")["ruling"]["steps"]
    assert [each["ruling"]["odds"] for each in fight.view("Blue")["orders"]] == [{}, {}]


def test_nobody_goes_on_shooting_or_aiming_at_a_new_friend():
    fight = crowd(SNIPER)
    fight.overrule("archer.aiming_at", "mark")
    fight.order("shoot mark")
    fight.overrule("mark.side", "Red")
    assert (turn(fight), values(fight, "archer")["aiming_at"]) == ("archer", None)


def expecting(*red, round_):
    arrivals = [{"round": round_, "piece": {"name": "Late", "at": [900, 100]}}]
    sides = [{"name": "Red", "pieces": list(red)}, {"name": "Blue", "pieces": [], "arrivals": arrivals}]
    plan = {"system": "eclipse", "size": [2000, 400], "rounds": 3, "cover": BUSH, "sides": sides}
    return adjudge.Battle(plan, seed=1)


@pytest.mark.parametrize("round_", [1, 2])
def test_an_arrival_has_one_turn_in_its_round(round_):
    fight = expecting({"name": "Archer", "at": [100, 100]}, round_=round_)
    while not fight.outcome:
        fight.order("wait") if turn(fight) == "late" else fight.bot()
    assert [line["round"] for line in fight.log() if line["text"] == "Late waits."] == [*range(round_, 4)]


def test_a_figure_can_lie_in_wait_for_a_side_that_has_not_come():
    fight = expecting({"name": "Archer", "at": [100, 100], "hide": 40}, round_=2)
    fight.order("hide")
    assert list(pieces(fight, "Blue")) == ["late"]


def test_cover_counts_wherever_the_referee_puts_it():
    fight = duel()

    def covered():
        return [key for key, piece in pieces(fight).items() if "in cover" in piece["details"][0]]

    fight.overrule("ground.cover.new", {"at": [100, 100]})
    assert covered() == ["archer"]
    fight.overrule("ground.cover.0.at", [150, 100])
    assert covered() == ["mark"]
    fight.overrule("ground.cover.0", None)
    assert (covered(), told(fight)[-1]) == ([], "The referee clears the cover at [150, 100].")


def test_the_referee_is_told_of_a_figure_whose_perch_has_gone():
    log = adjudge.Battle("eclipse/ambush", seed=1).overrule("ground.perches", [])
    assert log[-1]["text"].startswith("Archer is still 60 ft up, with no perch there")
