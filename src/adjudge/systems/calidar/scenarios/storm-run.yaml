system: calidar
title: Running the storm
about: >-
  A lightly built clipper must bring her dispatches to the far harbor. The short way is through the
  storm cloud; the long ways are watched by a boarding party and by things with wings.
size: [28, 16]
rounds: 20
wind: {strength: moderate, from: s}
sun: w
clouds:
  - {kind: storm, at: [14, 8], radius: 3}
  - {kind: partial, at: [21, 2], radius: 1}
sides:
  - name: Couriers
    pieces:
      - {type: clipper, name: Swift, at: [1, 8], facing: ne, commander: good, sr: 38}
    wins:
      - {reach: [26, 8], within: 1}
  - name: Blockade
    pieces:
      - {type: longship, name: Sea Wolf, at: [22, 14], facing: nw}
      - {type: white-dragon, at: [20, 4], facing: sw, level: 7}
      - {type: djinni, at: [15, 13], facing: nw, level: 6, mv: 6}
    wins:
      - {survive: 20}
