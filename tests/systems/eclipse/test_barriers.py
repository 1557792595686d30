"""Walls and woods: their geometry against brute force, and what they stop in a battle."""

import random
from itertools import pairwise, product
from math import dist, inf

import pytest
from eclipse_battles import BOW, HIDDEN, SNIPER, battle, duel, offer, orders, pieces, told

import adjudge
from adjudge.core.battle.setup.setup import Setup
from adjudge.geometry.barriers import Barrier, in_the_clear
from adjudge.systems.eclipse.bot.styles import STYLES

WALL = [{"at": [125, 50], "to": [125, 150]}]
CORNER = [{"at": [104, 104], "to": end, "thickness": 1} for end in ([80, 128], [128, 80])]


def field_of(size, **ground):
    sides = [{"name": "Red", "pieces": [{"at": [0, 0]}]}]
    return Setup.read({"system": "eclipse", "size": [size, size], "sides": sides, **ground}).game.board


def along(start, end, steps):
    return [
        [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)] for step in range(steps + 1)
    ]


def spot(luck, size):
    return luck.randrange(size), luck.randrange(size)


def test_a_line_meets_a_barrier_just_where_brute_force_says_and_alike_both_ways():
    luck, met = random.Random(1), 0
    for trial in range(400):
        at, to, start, end = (spot(luck, 14) for _ in range(4))
        barrier = Barrier("Wall", at, to if trial % 3 else at, luck.randint(1, 5))
        gap = min(dist(*pair) for pair in product(along(start, end, 50), along(at, barrier.to, 50)))
        met += barrier.meets(start, end)
        assert barrier.meets(start, end) == barrier.meets(end, start)
        assert in_the_clear([barrier], start, [end], dist(start, end)) == [end] * (
            not barrier.meets(start, end)
        )
        if not 0 <= gap - barrier.width / 2 < 0.3:  # the steps are too coarse to say
            assert barrier.meets(start, end) == (gap < barrier.width / 2)
    assert 100 < met < 300


@pytest.mark.parametrize("corners", [[(6, 1), (11, 6), (6, 11), (1, 6)], [(1, 2), (12, 5), (4, 11)]])
def test_no_line_at_all_gets_into_a_pen_of_the_thinnest_walls(corners):
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    board = field_of(13, walls=[{"at": at, "to": to, "thickness": 1} for at, to in edges])
    places = list(product(range(13), repeat=2))
    inside = {
        (x, y) for x, y in places if all((c - a) * (y - b) > (d - b) * (x - a) for (a, b), (c, d) in edges)
    }
    assert all(board.barrier(start, end) for start in inside for end in places if end not in inside)
    assert any(not board.barrier(start, end) for start in inside for end in inside - {start})


def flooded(board, start, size):
    """The places that single steps reach, keeping 3 ft clear of every barrier."""
    found, frontier = {start}, [start]
    while frontier:
        x, y = frontier.pop()
        for place in {(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)} - found:
            if board.scenario.holds(place) and not any(
                each.comes_within(3, place) for each in board.barriers
            ):
                found.add(place)
                frontier.append(place)
    return found


@pytest.mark.parametrize("seed", range(15))
def test_a_way_round_is_found_wherever_a_flood_gets_through(seed):
    luck = random.Random(seed)
    walls = [{"at": spot(luck, 100), "to": spot(luck, 100)} for _ in range(3)]
    board = field_of(100, walls=walls, woods=[{"at": spot(luck, 100), "radius": luck.randint(5, 20)}])
    start = board.routes.nearest_open(spot(luck, 100))
    for goal in luck.choices(sorted(flooded(board, start, 100)), k=10):
        at, feet = start, luck.choice([20, 70])
        for _ in range(25):
            at, before = board.round_to(at, goal, feet), at
            assert not board.barrier(before, at) and board.effort(before, at) <= feet
        assert at == goal


def test_the_way_round_a_wall_is_by_its_nearer_end_and_there_is_none_through_a_whole_one():
    board = field_of(200, walls=[{"at": [100, 20], "to": [100, 130]}])
    assert board.routes.length((60, 100), (140, 100)) == pytest.approx(2 * dist((60, 100), (96, 134)) + 8)
    assert (
        field_of(200, walls=[{"at": [100, 0], "to": [100, 199]}]).routes.length((60, 100), (140, 100)) == inf
    )


@pytest.mark.parametrize("ground", [{"walls": WALL}, {"woods": [{"at": [125, 100], "radius": 10}]}])
def test_a_shot_through_a_barrier_is_refused_by_a_house_rule(ground):
    shot = offer(duel(**ground), "shoot mark")
    assert ([each["reason"] for each in shot["refusals"]], shot["allowable"]) == (["sight"], True)
    marks = {step["label"]: step["provenance"] for step in shot["ruling"]["steps"]}
    assert marks["Walls and woods block sight"] == "house"


@pytest.mark.parametrize("command", ["shoot mark", "strike mark", "aim mark", "move 110 110", "move 140 140"])
def test_nothing_passes_where_two_walls_meet(command):
    with pytest.raises(adjudge.Refused, match="in the way"):
        duel(SNIPER | {"at": [101, 101]}, {"at": [107, 107]}, walls=CORNER).order(command)


def test_an_enemy_behind_a_wall_is_not_in_reach():
    fight = duel({"at": [101, 101]}, {"at": [107, 107]}, walls=CORNER)
    assert fight.order("move 60 60")[0]["text"] == "Archer runs 58 ft northwest."


def test_an_area_stops_at_a_wall_unless_it_starts_in_it():
    fight = duel({"at": [101, 101]}, {"at": [107, 107]}, walls=CORNER)

    def caught(at):
        return [
            each["piece"] for each in fight.area_odds({"label": "Fire", "at": at, "radius": 30})["caught"]
        ]

    assert (caught([95, 95]), caught([104, 104])) == (["archer"], ["archer", "mark"])


def test_the_referee_may_send_a_figure_over_a_wall_but_not_into_it():
    fight = duel(walls=WALL)
    with pytest.raises(adjudge.Refused, match="inside Wall"):
        fight.order("move 125 100", seat="referee", allow=True)
    fight.order("move 135 100", seat="referee", allow=True)
    assert pieces(fight)["archer"]["at"] == [135, 100]


def test_nobody_is_spotted_through_a_wall_and_one_may_hide_behind_it():
    fight = duel(mark={"spot": 100}, walls=WALL)
    orders(fight, "hide", "search", "wait", "search")
    assert "archer" not in pieces(fight, "Blue")
    fight.overrule("ground.walls", [])
    orders(fight, "wait", "search")
    assert "archer" in pieces(fight, "Blue")


def test_a_footfall_is_heard_through_a_wall():
    fight = duel(HIDDEN, {"listen": 100}, walls=WALL)
    orders(fight, "move 100 115", "wait", "wait")
    assert "Mark hears someone sneaking about." in told(fight)


def test_the_unwary_raise_no_alarm_until_they_see_the_enemy():
    fight = duel(mark={"alert": False}, walls=WALL)
    orders(fight, "wait", "move 100 170")
    assert "Blue raises the alarm." not in told(fight)
    orders(fight, "move 150 170")
    assert "Blue raises the alarm." in told(fight)


def test_an_aim_ends_when_its_mark_gets_behind_a_wall():
    fight = orders(duel(SNIPER, walls=[{"at": [125, 110], "to": [125, 190]}]), "aim mark")
    assert pieces(fight)["archer"]["badges"] == ["aim 1"]
    assert pieces(orders(fight, "move 150 150"))["archer"]["badges"] == []


def test_a_figure_is_moved_clear_of_a_barrier_that_it_is_put_in_or_that_is_put_on_it():
    fight = duel({"at": [124, 100]}, walls=WALL)
    assert told(fight)[0] == "Archer is moved clear of Wall, to [122, 100]."
    fight.overrule("ground.woods.new", {"at": [160, 100], "radius": 15})
    fight.overrule("archer.at", [126, 60])
    fight.add("Red", {"name": "Late", "at": [125, 149]})
    assert [each["at"] for each in pieces(fight).values()] == [[128, 60], [145, 102], [127, 151]]


def test_the_outline_of_a_move_holds_the_places_that_it_may_go_to():
    fight = duel(walls=WALL, woods=[{"at": [70, 130], "radius": 15}], mark={"at": [900, 100]})
    corners = fight.view()["region"]["outline"]
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    board = fight.recorded.engine.game.board

    def is_drawn(x, y):
        return (
            sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges) % 2
            == 1
        )

    places = list(product(range(21, 180, 4), repeat=2))
    legal = {each for each in places if dist(each, (100, 100)) < 70.5 and not board.barrier((100, 100), each)}
    assert sum(is_drawn(*each) != (each in legal) for each in places) < len(legal) / 40
    assert duel().view()["region"]["outline"] == []


@pytest.mark.parametrize("bot", ["captain", "rush", "focus"])
def test_a_bot_finds_its_way_out_of_a_yard_to_the_enemy(bot):
    yard = [[60, 60], [130, 60], [130, 140], [60, 140]]
    walls = [{"at": at, "to": to} for at, to in pairwise(yard)]
    fight = duel({"weapon": None, "melee": {"speed": 50, "power": 99}}, walls=walls, rounds=8)
    while not fight.outcome:
        fight.bot(bot) if fight.acting == "Red" else fight.order("wait")
    assert fight.summary()["winner"] == "Red"


@pytest.mark.parametrize("bot", ["captain", "random", *STYLES])
def test_no_bot_passes_through_a_barrier(bot):
    for seed in range(4):
        luck = random.Random(seed)
        kinds = [BOW, {}, SNIPER | {"hidden": True}, {"alert": False, "heading": spot(luck, 120)}]
        red, blue = (
            {f"{side}{n}": {"at": spot(luck, 120), **kind} for n, kind in enumerate(kinds)} for side in "rb"
        )
        walls = [{"at": spot(luck, 120), "to": spot(luck, 120)} for _ in range(3)]
        woods = [{"at": spot(luck, 120), "radius": 500 if seed == 3 else 20}]
        fight = battle(
            red, blue, seed, size=[120, 120], walls=walls, woods=woods, cover=[{"at": [60, 60]}], rounds=3
        )
        engine = fight.recorded.engine
        while not fight.outcome:
            fight.bot(bot)
            for each in fight.recorded.engine.state.pieces.values():
                assert not (each.came_from and engine.game.board.barrier(each.came_from, each.at))


@pytest.mark.parametrize(
    ("ground", "fault"),
    [
        ({"walls": [{"at": [0, 0], "to": [5000, 0]}]}, "off the map"),
        ({"walls": WALL * 101}, "at most 100"),
        ({"cover": [{"at": [0, 0], "kind": "bolder"}]}, "boulder"),
    ],
)
def test_bad_ground_is_refused(ground, fault):
    with pytest.raises(adjudge.BadInput, match=fault):
        duel(**ground)


def test_the_terminal_draws_each_kind_of_ground_in_its_own_letters(capsys):
    from adjudge.cli.drawing.board import show_map

    cover = [{"at": [20, 20]}, {"at": [60, 180], "kind": "Ditch"}]
    show_map(duel(size=[240, 200], walls=WALL, woods=[{"at": [200, 40]}], cover=cover).view())
    drawn = capsys.readouterr().out
    assert "## bush   ~~ ditch   ▓▓ wood   ██ wall" in drawn
    assert sum("██" in row for row in drawn.splitlines()) == 9


def test_a_musketeer_reloads_behind_a_wall_and_steps_out_to_shoot():
    marks = {f"Mark {n}": BOW | {"toughness": 10, "at": [200, 100 - 10 * n]} for n in range(3)}
    musketeer = {"Archer": {"at": [100, 100], "weapon": "musket"}}
    fight = battle(musketeer, marks, walls=[{"at": [105, 104], "to": [105, 140]}])
    board, seen = fight.recorded.engine.game.board, []
    while len(seen) < 14 and not fight.outcome:
        if fight.acting == "Red":
            archer, *foes = fight.recorded.engine.state.pieces.values()
            is_sheltered = all(board.barrier(archer.at, foe.at) for foe in foes)
            fight.bot()
            seen.append((fight.recorded.last.orders[0].split()[0], is_sheltered))
        else:
            fight.order(next(each for each in ("stand", "wait") if each in fight.legal_orders()))
    assert seen.count(("shoot", False)) >= 2
    assert ("nock", True) in seen and ("nock", False) not in seen
