"""Every limit on input. docs/limits.md states them for users."""

FILE_BYTES = 200_000
CARRIED_BYTES = 30_000_000  # of pictures, besides, in a scenario's or a battle's file
WORKBOOK_BYTES = 10_000_000  # unpacked
WORKBOOK_CELLS = 200_000  # in all its sheets, each as far as its last row and column that hold anything
IMPORT_BYTES = 3_000_000  # of stat blocks, in one file
IMPORTED = 500  # pieces at once
NESTING = 20
VALUES = 50_000  # in one file, with each YAML alias counted in full
NUMBER = 1_000_000
NAME = 80
TEXT = 2_000
LIST = 200

NOTATION = 200  # characters
EXPRESSION = 500  # characters in a rule of one's own or an amendment
DEEPEST = 40  # levels of brackets and operators
RESULT = 10**15  # which JSON readers still keep exact
DICE = 1_000
ROLLED = 100_000  # dice in one roll, with rerolls and explosions
SIDES = 1_000
EXPLOSIONS = 50
TOTALS = 10_000  # different totals whose odds are worked out
ODDS_BITS = 6_000  # in the denominator of those odds
ODDS_WORK = 5_000_000  # estimated steps, about a second
BRANCHES = 200_000
STEPS = 50  # in a rule of one's own; as many facts and outcomes, and as many amendments to one rule
REPEATS = 1_000  # rounds of a repeat, in one roll
CALLS = 10  # rules that call one another, one within the next
EXPRESSIONS = 500  # in a rule, with those of the rules that it calls
AMENDED_TOTALS = 100  # combinations of the totals that one rule's amendments can roll
STATES = 50_000  # combinations of its steps' values that later steps need
SAMPLES = 1_000_000
SAMPLED_WORK = 3_000_000  # dice and operations in all of a sample, a few seconds

MAP = 10_000  # hexes, squares or feet a side
GRID = 200  # hexes or squares a side
SIDES_IN_BATTLE = 8
PIECES = 200
REMEMBERED = 500  # pieces of earlier battles, in one record
ROUNDS = 10_000
PLAN = 200  # orders
RECORD_BYTES = 100_000_000
