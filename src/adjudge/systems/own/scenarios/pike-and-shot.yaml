# A whole game, and a battle for it. Change a number, and ask `adjudge simulate` what that did.
system: own.pike-and-shot
title: Pike and shot
about: Muskets are slow to load, pikes must get close, and either may lose its nerve.
define:
  grid: squares
  initiative: d6 + me.drill      # highest first, each round
  actions_per_turn: 2
  stats: {health: 3, move: 3, aim: 4, armor: 5, nerve: 7, drill: 0, loaded: true, shaken: false}
  gauge: health                  # at 0 a piece is out
  terrain:
    wood: {cost: 2, cover: 1}    # cover is our own word, which `fire` reads
    wall: {blocks: [move, sight]}
  units:
    musketeer: {armor: 6, symbol: archer}
    pikeman: {aim: 3, armor: 4, nerve: 8, symbol: soldier}
  actions:
    march: {move: me.move}
    fire:
      units: [musketeer]
      target: enemy
      when: distance <= 9 and me.loaded and not me.shaken
      steps:
        needs: me.aim + target.terrain.cover + (distance > 5)
        hits: 4d6 cs>= needs
        wounds: (hits)d6 cs< target.armor
      outcomes: {wound: wounds >= 1, miss: true}
      effects:
        me.loaded: false         # whatever the outcome
        wound: {target.health: target.health - wounds}
    reload:
      units: [musketeer]
      when: not me.loaded
      effects: {me.loaded: true}
    thrust:
      units: [pikeman]
      target: enemy
      when: distance <= 1 and not me.shaken
      steps:
        hits: 2d6 cs>= me.aim
        wounds: (hits)d6 cs< target.armor
      outcomes: {wound: wounds >= 1, miss: true}
      effects:
        wound: {target.health: target.health - wounds}
    rally:
      when: me.shaken
      outcomes: {steady: 2d6 <= me.nerve, shaken: true}
      effects: {steady: {me.shaken: false}}
  triggers:
    panic:
      after: friend-out
      when: distance <= 3 and not me.shaken
      outcomes: {holds: 2d6 <= me.nerve, breaks: true}
      effects: {breaks: {me.shaken: true}}
size: [18, 12]
rounds: 20
terrain:
  - {type: wood, at: [7, 2], radius: 1}
  - {type: wood, at: [10, 9], radius: 1}
  - {type: wall, at: [6, 7], to: [6, 9]}
  - {type: wall, at: [11, 2], to: [11, 4]}
sides:
  - name: Crown
    pieces:
      - {type: musketeer, at: [1, 4]}
      - {type: musketeer, at: [1, 7]}
      - {type: pikeman, at: [2, 5]}
      - {type: pikeman, at: [2, 6]}
  - name: Rebels
    pieces:
      - {type: musketeer, at: [16, 7]}
      - {type: musketeer, at: [16, 4]}
      - {type: pikeman, at: [15, 6]}
      - {type: pikeman, at: [15, 5]}
