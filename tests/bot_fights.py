"""Battles that bots fight to the end."""

import adjudge


def fought(scenario, seed=1):
    battle = adjudge.Battle(scenario, seed=seed)
    while not battle.outcome:
        battle.bot()
    return battle


def wins(scenario, battles, bots=None):
    """How many of them each side wins."""
    result = adjudge.simulate(scenario, battles, seed=1, bots=bots)
    assert not result["failed"]
    return result["wins"]
