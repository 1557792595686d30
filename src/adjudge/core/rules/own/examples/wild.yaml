# The trait die and a wild d6 both explode, and the better counts. Each 4 over the target is a raise.
rule: own.wild
define:
  about: A wild die with raises
  facts: {trait: 8, bonus: 0, target: 4}
  steps:
    roll: pool(d(trait)!, d6!)
    total: highest(roll) + bonus
    raises: max((total - target) / 4, 0)
  outcomes:
    fumble: highest(roll) == 1
    raise: raises >= 1
    success: total >= target
    failure: true
