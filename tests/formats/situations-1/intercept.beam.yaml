rule: intercept.beam
beam: pulse-laser
distance: 4
astern: false
attacker:
  skill: 1
  drifting: true
  damage: {}
target:
  size: 7
  drifting: false
  arm: 18
  dab: {hull: 5, crew: 3, core: 3, power: 3, surface: 2, thrust: 2}
