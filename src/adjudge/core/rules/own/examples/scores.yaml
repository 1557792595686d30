# Six separate rolls, each of the best three of four dice.
rule: own.scores
define:
  about: Six ability scores
  facts: {wanted: 15}
  steps:
    scores: times(6, 4d6kh3)
    best: highest(scores)
    second: highest(scores, 2)
  outcomes:
    two good scores: second >= wanted
    one: best >= wanted
    none: true
