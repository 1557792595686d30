# How an owner of the rulebook types its values over ours. The numbers below are made up: use the book's.
#
#   adjudge rule examples/intercept/crash.yaml --house examples/intercept/house.yaml
#   adjudge play intercept/forced-landing --house examples/intercept/house.yaml
#
# Give only what differs. `adjudge tables intercept` shows every table.
intercept:
  # Page 20: aerobraking
  atmos_drag: {thin: 1, standard: 3, dense: 5}
  streamlining: {airframe: -7, streamlined: -5, normal: -2, open-frame: 1}

  # Page 21: landing, docking and ramming.
  # A look-up by speed takes any rows. Past a row, each further square adds the step.
  impact: {0: -4, 1: 0, 2: 2, 3: 5, 4: 8, step: 4}
  # So does one by difference: here the other ship's ARM less one's own.
  relative_arm: {-2: -3, -1: -1, 0: 0, 1: 1, 2: 3, step: 0}
  pilot_modifier: {very-good: -3, good: -1}
  locations: {1: thrust, 2: power, 3: hull, 4: surface, 5: core, 6: crew}

  # Terms that we lack, each added to every roll of its kind: aerobrake, landing, dock, ram, pilot or beam.
  modifiers:
    landing: {Unprepared ground: 1}
