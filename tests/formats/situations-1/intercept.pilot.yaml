rule: intercept.pilot
size: 7
skill: 1
damage: {crew: light}
