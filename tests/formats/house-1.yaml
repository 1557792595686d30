calidar:
  crew: {elite: 25}
  weapons:
    bombard: {short: 2, medium: 4, long: 6, damage: 5d6}
eclipse:
  target_numbers: target-numbers-1.csv
intercept:
  atmos_drag: {thin: 2, standard: 3, dense: 5}
