system: intercept
title: Forced landing
about: >-
  A meteor has holed the shuttle's drive and torn a wing, and its air will last five turns. Put it down with no
  worse than light damage. The moon is near, but has no air to brake in. The planet has, if you can shed
  enough speed first, and roll upright before you get there.
size: [26, 16]
rounds: 5
planets:
  - {name: Verdance, at: [19, 9], size: large, atmosphere: standard}
  - {name: Cinder, at: [11, 3], size: small}
sides:
  - name: Crew
    pieces:
      - type: shuttle
        name: Kestrel
        at: [0, 6]
        velocity: [5, 0]
        facing: e
        rolled: true
        damage: {thrust: severe, surface: severe, crew: light}
    wins: [{feat: landed safely}]
