system: calidar
title: The fire drake
about: >-
  An old dragon falls on a patrol. Ships that keep together shoot together, and burn together;
  and hands that fight a fire are not at their weapons. This fight uses optional chapters.
size: [20, 16]
wind: {strength: moderate, from: w}
chapters: [area-attacks, fire, damage-location, speed-in-feet]
sides:
  - name: Patrol
    pieces:
      - {type: airship, name: Heron, at: [5, 7], facing: ne, sr: 40}
      - {type: airship, name: Egret, at: [5, 8], facing: se, sr: 40}
      - {type: airship, name: Ibis, at: [4, 6], facing: ne, sr: 40}
      - {type: airship, name: Stork, at: [4, 7], facing: ne, sr: 40}
      - {type: airship, name: Crane, at: [4, 8], facing: se, sr: 40}
  - name: Brood
    pieces:
      - {type: red-dragon, name: Old Cinder, at: [12, 7], facing: nw, feet: 150, sr: 105, ar: 50,
         weapons: [fire-breath]}
