# A shot with no modifier at all: a basic crew, medium range, a small target, and nobody moving.
rule: calidar.attack
host: d20
attacker: {attack_bonus: 0}
weapon: {short: 3, medium: 6, long: 9, damage: 2d6}
target: {ar: 20, length: 30}
distance: 5
modifiers: [{label: Every modifier together, value: 0}]
