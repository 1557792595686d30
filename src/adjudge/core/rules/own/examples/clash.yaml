# Best die meets best die, and second meets second. The defender wins ties.
rule: own.clash
define:
  about: Three dice against two
  facts: {fortified: false}  # adds 1 to the defender's best die
  steps:
    red: pool(3d6)
    blue: pool(2d6)
    won: (highest(red) > highest(blue) + fortified) + (highest(red, 2) > lowest(blue))
  outcomes:
    defender loses two: won == 2
    one each: won == 1
    attacker loses two: true
