# A ship's save against a hazard: a Pilot task of fair or better. A stand-in rule.
rule: intercept.evade
size: 7                # the ship's Size, which the roll must reach
skill: 1               # the pilot's
damage: {crew: light}  # thrust, power, surface, hull, core or crew, each with its level
# under_way: false     # a station, a hulk or a ship on the ground always fails
# modifiers: [{label: Forewarned, value: 2}]
