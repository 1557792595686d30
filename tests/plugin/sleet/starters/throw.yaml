# One snowball.
rule: sleet.throw
distance: 4      # in squares
arm: mighty      # feeble, steady or mighty
fort: false      # whether the target is in a snow fort
