system: calidar
title: Duel of galleons
about: >-
  Two galleons, a beam wind and a low sun. Close head-on behind the bow catapult, or turn early
  and show a broadside? A ship that is still turning shoots badly.
size: [23, 18]
rounds: 60
wind: {strength: moderate, from: n}
sun: s
sides:
  - name: Crown
    pieces:
      - {type: galleon, name: Ark, at: [4, 5], facing: se, level: 8}
  - name: Corsairs
    pieces:
      - {type: galleon, name: Black Gull, at: [18, 5], facing: sw, level: 8}
