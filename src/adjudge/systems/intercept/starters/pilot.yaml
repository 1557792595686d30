# The Pilot task. Its result gives steps of turn and initiative, and counts in landing and docking.
rule: intercept.pilot
size: 7                # the ship's Size, which the roll must reach
skill: 1               # the pilot's
damage: {crew: light}  # thrust, power, surface, hull, core or crew, each with its level
# docking: {both_drifted: true, vectors_match: true}
# modifiers: [{label: Exhausted, value: -1}]
