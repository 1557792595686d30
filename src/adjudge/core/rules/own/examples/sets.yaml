# What counts is how many dice match, or how many faces stand in a row.
rule: own.sets
define:
  about: Matching sets
  facts: {dice: 6, sides: 10}
  steps:
    roll: pool((dice)d(sides))
    width: largest_set(roll)  # longest_run(roll) gives the longest straight
  outcomes:
    three or more: width >= 3
    a pair: width == 2
    no match: true
