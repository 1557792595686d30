"""Eclipse on one screen, for somebody who has never played it."""

from adjudge.systems.eclipse.battle.board import Board


def how_to_play(board: Board) -> dict[str, str]:
    turns, shooting = board.numbers.turns, board.numbers.shooting
    return {
        "A round": f"Figures act in order of initiative, and each has {turns.actions} actions. Walking, "
        "shooting, striking and nocking an arrow take one each. Running, aiming and hiding take the whole "
        "turn.",
        "Shooting": "A d20 plus your accuracy must beat a target number, which rises with the range and "
        "with the target's movement. The more you beat it by, the worse the wound, and armor takes from "
        "that. After a shot, nock or reload.",
        "Aiming": f"A Patient Sniper gains {shooting.patient_sniper} for each turn of aiming at one target, "
        f"for up to {turns.longest_aim} turns. A move, a dodge, a wound or an attack ends the aim.",
        "Being shot at": "If you see a shot coming, you may dodge it at no cost in actions. Wounds make "
        "every attack and defense harder, and a figure falls when they use up its endurance.",
        "Hiding": "A hidden figure is not on the enemy's map, and its shots cannot be dodged. Each shot "
        "shows roughly where it came from. To find the shooter, go there and search.",
    }
