# One shot at a soldier who walks toward the shooter.
rule: eclipse.shot
shooter: {agility: 0, power: 0}
weapon: longbow
target: {toughness: 14, movement: walking-toward}
distance: 30
