# The author's example: a large red dragon of SR 40 hits on 10, before the target's AR. The rest is ours.
rule: calidar.attack
attacker: {kind: monster, sr: 40, at: [5, 8], facing: n, mv: 4, level: 3}
weapon: fire-breath
target: {ar: 20, length: 120, at: [6, 5], facing: se, mv: 4, level: 2}
