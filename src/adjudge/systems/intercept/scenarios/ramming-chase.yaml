system: intercept
title: Ramming chase
about: >-
  A courier lifts off from a mining moon with the company's ledgers, and runs for the jump point. Two tugs have no
  guns, but their Hulls are thick. A tug can ram only when it moves after the courier; the courier can run
  straight, swing round the planet, or slow down and shoot.
size: [30, 18]
rounds: 16
planets:
  - {name: Slag, at: [2, 13], size: small}
  - {name: Ochre, at: [15, 8], size: large, atmosphere: thin}
sides:
  - name: Runner
    pieces:
      - {type: courier, name: Swift, at: [2, 13], facing: e, thrust: 1.5, gunner: -1}
    wins: [{reach: [27, 3], within: 1}]
  - name: Company
    pieces:
      - {type: tug, name: Anvil, at: [8, 2], facing: se, pilot: 3, thrust: 2.5}
      - {type: tug, name: Mallet, at: [26, 13], facing: nw, pilot: 3, thrust: 2.5}
    wins: [{survive: 16}]
