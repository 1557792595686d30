# The author's example: a small dragon that heads into a gale falls back 2 hexes.
rule: calidar.flight
flier: {mv: 3, facing: n}
wind: {strength: gale, from: n}
