# The author's example of method 1: an elite crew's +20 takes a mighty dragon's AR from 65 to 45.
# The weapon, range and attack bonus are ours. At long range, the range and the dragon's size cancel out.
rule: calidar.attack
method: 1
attacker: {crew: elite, attack_bonus: 5}
weapon: ballista
target: {kind: monster, class: C, ar: 65}
distance: 8
