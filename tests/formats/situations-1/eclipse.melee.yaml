rule: eclipse.melee
attacker:
  speed: 7
  power: 12
  wounds: 0
defender:
  toughness: 16
  defense: 5
  aware: true
  wounds: 0
  opponents: 1
modifiers: []
