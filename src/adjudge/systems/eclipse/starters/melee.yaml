# One blow, hand to hand. The defense roll and the penalties are stand-in rules.
rule: eclipse.melee
attacker:
  speed: 7       # with the d20, decides whether the blow lands
  power: 12      # with the same d20, is set against Toughness
  wounds: 0      # wound points taken so far
defender:
  toughness: 16  # of the part struck, armor included
  defense: 5     # added to its own d20
  aware: true
  wounds: 0
  opponents: 1   # how many have attacked it this round, this one too
modifiers: []    # on speed, such as [{label: Mud, value: -2}]
