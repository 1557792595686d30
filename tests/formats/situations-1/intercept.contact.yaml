rule: intercept.contact
intent: ram
ship:
  velocity: [3, 0]
  facing: e
  pilot: good
  rolled: false
  arm: 20
  dab: {hull: 6, crew: 3, core: 3, power: 3, surface: 1, thrust: 1}
  damage: {}
other:
  velocity: [0, 0]
  facing: n
  arm: 18
  dab: 4
aim: {own: hull, other: thrust}
