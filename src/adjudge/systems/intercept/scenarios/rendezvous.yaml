system: intercept
title: Rendezvous
about: >-
  A liner drifts without power. The patrol wins by docking with it, and the raider by boarding it first.
  To dock, match its square, its vector and its facing. A ship that stops thrusting docks more surely and
  shoots better, but is easier to hit.
size: [28, 18]
rounds: 20
planets:
  - {name: Pallor, at: [13, 15], size: small}
sides:
  - name: Patrol
    pieces:
      - {type: cutter, name: Vigilant, at: [16, 1], velocity: [-1, 1], facing: sw}
      - {type: liner, name: Halcyon, at: [2, 8], velocity: [1, 0], facing: e, damage: {power: destroyed}}
    wins: [{feat: docked}, {defeat: all}]
  - name: Raider
    pieces:
      - {type: corsair, name: Magpie, at: [22, 15], velocity: [-1, -1], facing: nw}
    wins: [{feat: boarded an enemy}, {defeat: Vigilant}]
