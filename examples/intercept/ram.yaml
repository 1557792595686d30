# The author's advice for ramming a larger ship: put your Hull against its Thrust.
rule: intercept.contact
intent: ram
ship: {velocity: [2, 0], facing: e, pilot: very-good, arm: 20, dab: 6}
other:
  velocity: [0, 0]
  facing: e
  arm: 18
  dab: {hull: 9, crew: 5, core: 5, power: 5, surface: 1, thrust: 1}
aim: {own: hull, other: thrust}
