# A hero's or a monster's own saving throw, on a d20.
rule: calidar.save
save: dex 17          # its name, and the number to reach
saves: {dex: 3}       # the creature's bonuses
host: d20             # in a thac0 game, give `save: breath` and `saves: {breath: 13}`
