# Damage from a mine, a flare or anything else that the rules leave to the referee. A stand-in rule.
rule: intercept.hazard
modifier: 4  # added to the damage roll
# damage: {thrust: destroyed}  # a hit on a destroyed location goes to the Hull
