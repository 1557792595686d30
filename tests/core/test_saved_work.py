"""What a battle keeps in memory to save work must change nothing."""

from adjudge import Battle
from adjudge.core.battle.record.entries import read_lines
from adjudge.core.battle.record.patches import patched
from adjudge.core.rules.system import find_system

FIRE = {"label": "Fire", "at": [10, 10], "radius": 40, "damage": "2d6", "save": "d20 >= 11"}


def test_real_dice_write_the_same_record_if_it_is_opened_again_before_each_roll():
    def record(reopened):
        lines = []
        sides = Battle("calidar/dragon-hunt").sides
        battle = Battle("calidar/dragon-hunt", seed=1, real_dice=sides, record=lines.append)
        for is_area in (False, True):
            if is_area:
                battle.area(FIRE)
            while asked := battle.pending:
                if reopened:
                    battle = Battle.resume(read_lines(lines, ""), lines.append)
                battle.roll([1 + len(lines) * 7 % asked["sides"]] * asked["count"])
        return lines

    assert record(reopened=False) == record(reopened=True)
    assert sum("rolls against Fire" in line for line in record(reopened=False)) >= 4


def test_every_earlier_state_is_what_all_its_patches_make():
    battle = Battle("eclipse/powder-and-string", seed=2)
    while not battle.outcome and battle.version < 300:
        battle.bot("random")
    history = battle.recorded.history
    assert battle.version > 130
    for number in [*range(battle.version, 0, -7), *range(0, battle.version, 31)]:
        whole = patched(history.start, (entry.patch for entry in history.entries[: number + 1]))
        assert history.saved_after(number) == whole


def test_a_note_keeps_what_the_game_has_worked_out_about_its_map():
    battle = Battle("eclipse/powder-and-string", seed=1)
    board = battle.recorded.engine.game.board
    battle.overrule("ground.map_notes.new", {"at": [1, 1], "text": "Here"})
    assert battle.recorded.engine.game.board is board
    assert [note["text"] for note in battle.view()["map"]["notes"]] == ["Here"]
    battle.overrule("ground.walls", [])
    assert len(battle.recorded.engine.game.board.barriers) == 1
    assert len(battle.view()["map"]["notes"]) == 1
    battle.undo(2)
    assert battle.view()["map"]["notes"] == []


def test_a_house_that_is_laid_again_is_as_its_data_now_stands():
    shipped, changes = find_system("calidar").tables, {"weapons": {"ballista": {"long": 11}}}
    first = shipped.replacing(changes)
    assert shipped.replacing(changes) is first
    changes["weapons"]["ballista"]["long"] = 12
    assert shipped.replacing(changes).data["weapons"]["ballista"]["long"] == 12
    assert first.data["weapons"]["ballista"]["long"] == 11
    assert [first.mark(path) for path in ("weapons", "weapons.ballista.long", "weapons.ballista.short")] == [
        "yours",
        "yours",
        "house",
    ]
