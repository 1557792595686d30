# Tanks on hexes, which score points for the ground that they hold.
system: own.crossroads
title: The crossroads
about: Each tank that ends a round on a crossroads scores. The first side to 12 points wins.
define:
  grid: hexes
  initiative: d10 + me.speed
  actions_per_turn: 2
  stats: {hull: 6, speed: 3, range: 4, armor: 2, gun: 1d4+2, dug_in: false}
  gauge: hull
  terrain:
    forest: {cost: 2, blocks: [sight], cover: 1, look: wood}
    houses: {blocks: [move, sight]}
    crossroads: {scores: true, look: goal}
  units:
    scout: {hull: 5, speed: 4, range: 3, armor: 1, symbol: tank}
    tank: {gun: 1d4+3, symbol: tank}
    heavy: {hull: 8, speed: 2, range: 5, armor: 3, gun: 1d4+4, symbol: tank}
  tables:
    to_hit: {0: 4, 2: 5, 4: 6, 5: 7}    # by distance, on 2d6
  actions:
    drive:
      move: me.speed
      effects: {me.dug_in: false}
    fire:
      target: enemy
      per_turn: 1
      when: distance <= me.range
      steps:
        needs: table(to_hit, distance) + target.terrain.cover + 2 * target.dug_in + (me.moved > 0)
        roll: 2d6
        damage: if(roll >= needs, max(me.gun - target.armor, 0), 0)
      outcomes: {pierces: damage > 0, bounces: roll >= needs, misses: true}
      effects:
        pierces: {target.hull: target.hull - damage}
    dig in:
      when: not me.dug_in and me.moved == 0
      effects: {me.dug_in: true}
  triggers:
    holding:
      after: round-end
      when: me.terrain.scores
      effects: {points: points + 1}
  victory: {points: 12}
size: [19, 13]
rounds: 15
terrain:
  - {type: crossroads, at: [9, 2], to: [9, 3]}
  - {type: crossroads, at: [9, 9], to: [9, 10]}
  - {type: houses, at: [9, 5], to: [9, 7]}
  - {type: forest, at: [5, 3], radius: 1}
  - {type: forest, at: [13, 3], radius: 1}
sides:
  - name: West
    pieces:
      - {type: scout, at: [1, 2]}
      - {type: tank, at: [1, 6]}
      - {type: heavy, at: [1, 9]}
  - name: East
    pieces:
      - {type: scout, at: [17, 2]}
      - {type: tank, at: [17, 6]}
      - {type: heavy, at: [17, 9]}
