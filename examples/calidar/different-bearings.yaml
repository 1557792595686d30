# The author's example: a skyship at MV 5 takes -8 against a dragon at MV 3. The weapon, range and AR are ours.
rule: calidar.attack
attacker: {mv: 5}
weapon: ballista
target: {kind: monster, class: C, ar: 15, mv: 3}
distance: 5
bearings: different
