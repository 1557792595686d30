"""Every limit on input. docs/limits.md states them for users."""

FILE_BYTES = 200_000
NESTING = 20
VALUES = 50_000  # in one file, with each YAML alias counted in full
NUMBER = 1_000_000
NAME = 80
TEXT = 2_000
LIST = 200

NOTATION = 200  # characters
DICE = 1_000
SIDES = 1_000
EXPLOSIONS = 50
TOTALS = 10_000  # different totals whose odds are worked out
ODDS_BITS = 6_000  # in the denominator of those odds
ODDS_WORK = 5_000_000  # estimated steps, about a second
BRANCHES = 200_000

MAP = 10_000  # hexes, squares or feet a side
GRID = 200  # hexes or squares a side
SIDES_IN_BATTLE = 8
PIECES = 200
ROUNDS = 10_000
PLAN = 200  # orders
RECORD_BYTES = 100_000_000
