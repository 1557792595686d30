system: own.pike-and-shot
define:
  grid: squares                  # or hexes, or none for open ground
  initiative: d6 + me.drill      # highest first, each round; or turns: sides, or turns: alternate
  actions_per_turn: 2
  stats: {health: 2, move: 4, range: 1, aim: 4, armor: 5, nerve: 7, drill: 0, shaken: false}
  gauge: health                  # at 0 a piece is out; the referee's damage comes off it
  terrain:
    wood: {cost: 2, cover: 1}    # cover is the designer's own word
    wall: {blocks: [move, sight]}
  units:
    musketeer: {range: 8}
    pikeman: {aim: 3, armor: 4}
  actions:
    march: {move: me.move}
    attack:
      target: enemy              # or friend; it must be in sight
      when: distance <= me.range and not me.shaken
      steps:
        needs: me.aim + target.terrain.cover
        hits: 2d6 cs>= needs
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
      after: friend-out          # or wounded, turn-start, round-start, round-end
      when: distance <= 3
      outcomes: {holds: 2d6 <= me.nerve, breaks: true}
      effects: {breaks: {me.shaken: true}}
size: [16, 12]
terrain: [{type: wood, at: [8, 3], radius: 2}, {type: wall, at: [8, 8], to: [8, 11]}]
sides:
  - {name: Crown, pieces: [{type: musketeer, at: [1, 5]}, {type: pikeman, at: [2, 6], nerve: 9}]}
  - {name: Rebels, pieces: [{type: musketeer, at: [14, 5]}, {type: pikeman, at: [13, 6]}]}
