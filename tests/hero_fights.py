"""A party, a ship and some monsters, for the tests of heroes."""

from calidar_fights import rolled

from adjudge import Battle

BITE = {"name": "Bite", "attack_bonus": 10, "damage": "2d10+6"}
CLAW = {"name": "Claw", "attack_bonus": 10, "damage": "2d6+6"}
BREATH = {"name": "Fire breath", "damage": "4d6", "cone": 30, "save": "dex 17", "recharge": 5}
EMBER = {
    "name": "Ember", "kind": "monster", "size": "large", "feet": 80, "ac": 18, "hp": 178,
    "weapons": [BITE, CLAW, BREATH], "routines": [{"bite": 1, "claw": 2}, {"Fire Breath": 1}],
}  # fmt: skip
SWORD, BOW = {"name": "Sword", "damage": "1d8+4"}, {"name": "Bow", "damage": "1d8+3", "range": 600}
BRAN = {"name": "Bran", "ac": 18, "hp": 44, "attack_bonus": 7, "saves": {"dex": 1}, "weapons": [SWORD]}
MIRA = {"name": "Mira", "ac": 15, "hp": 30, "attack_bonus": 5, "saves": {"dex": 6}, "pilot": "elite"}
WREN = {"name": "Wren", "ac": 16, "hp": 28, "attack_bonus": 8, "weapons": [BOW]}
ARK = {
    "type": "galleon", "name": "Ark", "at": [10, 10], "drive": "magic", "mv": 3, "commander": "excellent",
    "aboard": [BRAN | {"station": "Port battery"}, MIRA | {"station": "helm"}],
}  # fmt: skip
GRIFFON = {
    "name": "Griffon", "kind": "monster", "size": "large", "hover": True, "feet": 80, "ac": 12, "hp": 59,
    "at": [10, 11], "weapons": [{"name": "Beak", "damage": "1d8+4"}], "aboard": [WREN],
}  # fmt: skip
TO_PORT = EMBER | {"at": [9, 10], "facing": "se", "hover": True}
RAIDER = {"type": "longship", "name": "Raider", "at": [11, 10], "marines": 2, "weapons": []}


def scenario(party=(ARK,), foes=(TO_PORT,), **more):
    sides = [{"name": "Party", "pieces": list(party)}, {"name": "Foes", "pieces": list(foes)}]
    return {"system": "calidar", "method": 2, "size": [24, 24], "steady": True, "sides": sides} | more


def begin(*sides, **more):
    """Every initiative is 1, so Ark acts first."""
    return rolled(lambda faces: Battle(scenario(*sides, **more), seed=1, dice=faces))


def shown(battle, seat="referee"):
    return {piece["id"]: piece for piece in battle.view(seat)["pieces"]}


def life(battle, key):
    return shown(battle)[key]["gauges"][0]["value"]
