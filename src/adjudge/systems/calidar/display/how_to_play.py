"""Calidar on one screen, for somebody who has never played it."""

from adjudge.systems.calidar.battle.board import Board


def how_to_play(board: Board) -> dict[str, str]:
    skies = board.skies
    die = "A d100 plus your modifiers must reach 50 plus the target's armor rating (AR)."
    if skies.method != 3:
        die = "You roll your own game's d20 against the target's armor class."
    sections = {
        "A round": "Everybody shoots, ships that lie alongside may board, and then everybody moves. So you "
        "shoot from where your last move left you: move to where the enemy will be under your guns.",
        "Moving": "MV is how many hexes a piece can go. It must fly straight for a while before it turns. "
        "Sails and wings cannot hover, and their MV depends on the wind: a ship that faces it is stuck "
        "until she swings round. The tag “L5” means level 5.",
        "Shooting": f"Each weapon covers an arc, which is shaded on the map. {die} Range, speed, cloud and "
        "sun make it harder, and so does ending your move on a turn. Damage comes off structure (SR).",
    }
    if any(getattr(entrant, "aboard", None) for _, _, _, entrant in skies.listed()):
        sections["Heroes"] = (
            "A hero rides on a ship or a mount, and acts in its turn: with their own weapons, or at one of "
            "its stations. When a ship is boarded, those on deck fight it out hand to hand."
        )
    return sections
