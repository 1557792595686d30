# The author's example. With `--dice 11` it gives his accuracy of 53, and a fatal margin of 11.
rule: eclipse.shot
shooter: {accuracy: 26, abilities: [patient-sniper, point-blank-shot], aimed_rounds: 5}
weapon: {increment: 100}  # our figure: he says only that the shot is in the first increment
target: {toughness: 28, movement: walking-away}
distance: 0
height: 60
