rule: intercept.drift
ship:
  at: [10, 7]
  velocity: [2, 0]
planets:
  - at: [10, 10]
    size: large
