# The author's example: a small dragon with a moderate tailwind flies at MV 5.
rule: calidar.flight
flier: {mv: 3, facing: n}
wind: {strength: moderate, from: s}
