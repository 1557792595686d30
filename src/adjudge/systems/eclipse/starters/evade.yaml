# A dodge against a blast, a trap or anything else that covers ground. A stand-in rule.
rule: eclipse.evade
dodge: 4       # added to the d20
wounds: 0      # wound points taken so far
aware: true    # one that is not cannot dodge
modifiers: []  # such as [{label: Forewarned, value: 2}]
