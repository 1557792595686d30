rule: eclipse.shot
shooter:
  agility: 4
  power: 3
  sniper: 6
  abilities: [marksman]
  aimed_rounds: 0
  size: medium
  cover: false
weapon: longbow
target:
  toughness: 14
  movement: walking-toward
  size: medium
  cover: false

  aware: true
  sees_shooter: true
distance: 150
height: 0
variant: single
modifiers: []
