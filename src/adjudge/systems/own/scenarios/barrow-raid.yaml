# Pools of ten-sided dice on open ground, with a healer and a burst.
system: own.barrow-raid
title: The barrow raid
about: Four raiders against the dead. Keep the healer safe, and mind where the fire falls.
define:
  grid: none
  measure: paces
  turns: alternate
  actions_per_turn: 2
  stats: {vigor: 5, speed: 10, might: 4, guard: 1, reach: 2, spells: 0}
  gauge: vigor
  terrain:
    stones: {blocks: [move, sight]}
    bog: {cost: 2, look: reeds, footing: -1}
  units:
    warrior: {vigor: 8, might: 6, symbol: soldier}
    archer: {might: 4, reach: 24, symbol: archer}
    healer: {might: 3, spells: 3, symbol: noble}
    witch: {vigor: 4, might: 2, spells: 2, symbol: spirit}
    ghoul: {vigor: 6, speed: 14, might: 5, guard: 0, symbol: beast}
    wight: {vigor: 11, speed: 12, might: 7, symbol: noble}
  actions:
    move: {move: me.speed, per_turn: 1}
    strike:
      target: enemy
      when: distance <= me.reach
      steps:
        roll: pool((me.might + me.terrain.footing)d10)
        successes: (roll cs>= 7) + (roll cs== 10)    # a ten counts twice
        harm: max(successes - target.guard, 0)
      outcomes: {hit: harm > 0, miss: true}
      effects:
        hit: {target.vigor: target.vigor - harm}
    heal:
      units: [healer]
      target: friend
      when: distance <= 10 and me.spells > 0 and target.vigor < target.full_vigor
      steps: {mended: 1 + (4d10 cs>= 6)}
      outcomes: {mends: true}
      effects: {me.spells: me.spells - 1, target.vigor: target.vigor + mended}
    fireball:
      units: [witch]
      cost: 2
      target: enemy
      burst: 4                   # rolled for everybody so near the target, friends too
      when: distance <= 20 and me.spells > 0
      steps: {harm: 5d10 cs>= 6}
      outcomes: {burns: harm > 0, fizzles: true}
      effects:
        me.spells: me.spells - 1
        burns: {target.vigor: target.vigor - harm}
size: [60, 40]
rounds: 20
terrain:
  - {type: stones, at: [30, 12], radius: 3}
  - {type: stones, at: [44, 26], to: [44, 33], radius: 1}
  - {type: bog, at: [27, 29], radius: 6}
sides:
  - name: Raiders
    pieces:
      - {type: warrior, at: [9, 20]}
      - {type: archer, at: [5, 15]}
      - {type: healer, at: [4, 21]}
      - {type: witch, at: [6, 25]}
  - name: Dead
    pieces:
      - {type: wight, at: [55, 20]}
      - {type: ghoul, at: [52, 13]}
      - {type: ghoul, at: [51, 17]}
      - {type: ghoul, at: [51, 22]}
      - {type: ghoul, at: [53, 26]}
