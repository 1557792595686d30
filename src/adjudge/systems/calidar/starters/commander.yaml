# An unknown commander's skill. There is nothing to fill in: roll 2d10.
rule: calidar.commander
