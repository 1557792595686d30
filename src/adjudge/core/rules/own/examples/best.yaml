# The best die decides, and two sixes are a critical. A pool is one throw, read as often as you like.
rule: own.best
define:
  about: The best die, with a critical on two sixes
  facts: {dice: 3}
  steps:
    roll: pool((dice)d6)
    best: highest(roll)
  outcomes:
    critical: highest(roll, 2) == 6
    success: best == 6
    partial: best >= 4
    failure: true
