# One ship docks with another, or rams it.
rule: intercept.contact
intent: ram            # ram or dock
ship:
  velocity: [3, 0]     # columns and rows a turn; rows grow southward
  facing: e            # n, ne, e, se, s, sw, w or nw
  pilot: good          # the Pilot task: very-good, good, fair, miss, bad or very-bad
  rolled: false        # to dock, both ships must face and be rolled the same way
  arm: 20              # one number, or all six locations as below
  dab: {hull: 6, crew: 3, core: 3, power: 3, surface: 1, thrust: 1}
  damage: {}           # what it already has, such as {thrust: destroyed}
other:
  velocity: [0, 0]
  facing: n
  arm: 18
  dab: 4
aim: {own: hull, other: thrust}  # a good pilot picks the first, and a very good one both
# modifiers: [{label: Fenders, value: -1}]
