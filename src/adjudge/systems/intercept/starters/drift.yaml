# Where a ship drifts to. Squares are [column, row], with north up and rows growing southward.
rule: intercept.drift
ship:
  at: [10, 7]          # where it ended its last turn: its Past
  velocity: [2, 0]     # its last move, in columns and rows
planets:
  - at: [10, 10]       # the centre
    size: large        # small (one square) or large (three by three)
