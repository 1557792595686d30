# Sixes succeed. With too few, the roll may be pushed: all but the sixes and ones are rolled again,
# and then each one does harm.
rule: own.push
define:
  about: A pool that may be pushed
  facts: {dice: 6, needed: 1, push: true}
  steps:
    first: pool((dice)d6)
    pushed: push and (first cs== 6) < needed
    second: pool((if(pushed, dice - (first cs== 6) - (first cs== 1), 0))d6)
    sixes: (first cs== 6) + (second cs== 6)
    harm: if(pushed, (first cs== 1) + (second cs== 1), 0)
  outcomes: {success: sixes >= needed, failure: true}
