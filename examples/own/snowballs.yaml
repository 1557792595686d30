# The game of examples/snowballs, with no Python. Its odds are the same.
system: own.snowballs
title: The back yard
about: Two forts, and no grown-ups.
define:
  grid: squares
  diagonals: 2
  initiative: d20
  stats: {warmth: 6, arm: 0}
  gauge: warmth
  terrain:
    fort: {shelter: 3}
  units:
    toddler: {arm: -1, warmth: 4}
    scamp: {}
    pitcher: {arm: 2, warmth: 5}
  actions:
    throw:
      target: enemy
      when: distance <= 8
      outcomes: {splat: d12 + me.arm - distance - target.terrain.shelter >= 3, miss: true}
      effects:
        splat: {target.warmth: target.warmth - d4}
    step: {move: 1}
size: [12, 8]
terrain: [{type: fort, at: [3, 3]}, {type: fort, at: [8, 4]}]
sides:
  - name: Mittens
    pieces:
      - {type: pitcher, at: [1, 2]}
      - {type: toddler, at: [1, 5]}
  - name: Scarves
    pieces:
      - {type: scamp, name: Big Scamp, at: [10, 2]}
      - {type: scamp, name: Little Scamp, at: [10, 5], warmth: 4}
