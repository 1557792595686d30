system: intercept
title: The gravity well
about: >-
  Three corsairs close on a frigate and its escort, with a planet between them. Thrust makes you hard to hit and
  spoils your own aim, so every turn is a choice between the two. Mind the pull. The fleet is 32 turns away.
size: [28, 18]
rounds: 32
planets:
  - {name: Tempest, at: [14, 9], size: large, atmosphere: dense}
sides:
  - name: Navy
    pieces:
      - {type: frigate, name: Resolute, at: [2, 4], velocity: [1, 0], facing: e}
      - {type: cutter, name: Terrier, at: [2, 8], velocity: [1, 0], facing: e}
    wins: [{survive: 32}]
  - name: Syndicate
    pieces:
      - {type: corsair, name: Shrike, gunner: 1, at: [25, 14], velocity: [-1, 0], facing: w}
      - {type: corsair, name: Jackdaw, at: [25, 10], velocity: [-1, 0], facing: w}
      - {type: corsair, name: Rook, gunner: 1, at: [25, 6], velocity: [-1, 0], facing: w}
