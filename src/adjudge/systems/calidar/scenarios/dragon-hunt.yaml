system: calidar
title: Dragon hunt
about: >-
  Something large lairs in the cloud bank, and it is not alone. The hunters can wait outside with their
  broadsides ready, or go in and flush it out at the range that it likes best.
size: [24, 18]
wind: {strength: moderate, from: w}
sun: e
clouds:
  - {kind: dense, at: [17, 6], radius: 3}
  - {kind: partial, at: [9, 3], radius: 1}
  - {kind: partial, at: [15, 14], radius: 2}
sides:
  - name: Hunters
    pieces:
      - {type: galleon, name: Ark, at: [4, 11], facing: ne}
      - {type: cutter, name: Petrel, at: [3, 14], facing: ne, commander: good}
  - name: Brood
    pieces:
      - {type: red-dragon, name: Red dragon, at: [18, 5], facing: sw, level: 9, mv: 5, sr: 44}
      - {type: manticore, at: [20, 12], facing: nw, level: 6, mv: 4}
