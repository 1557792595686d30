rule: intercept.crash
ship:
  velocity: [0, -5]
  facing: n
  streamlining: streamlined
  wing_drag: 3
  brake: 3
  pilot: fair
  upside_down: false
  damage: {}
planet:
  size: large
  atmosphere: standard
