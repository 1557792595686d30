"""The parts of drawings, which have no role or name to be found by. No test spells a class but through these.

A screen reader is not shown what lies on the map: it has the list of forces and the orders instead.
"""

PIECE = ".piece"
ACTING_PIECE = ".is-acting"
TARGET = ".piece:has(.sights)"
TARGET_WITH_A_CHANCE = ".piece:has(.sights):has(.chance)"
PIECE_WITH_A_PICTURE = ".piece:has(.has-token)"

# Within a piece. The plate and the halo are centred on its place.
COUNTER = ".counter"
PLATE = ".plate"
HALO = ".halo"
NAME = ".name"
TOKEN_PICTURE = ".has-token"
CONDITION_TAG = ".condition"
CHANCE_TAG = ".chance"

# The ground.
MAP_RIM = ".rim"
MAP_PICTURE = ".map-picture"
LOADED_MAP_PICTURE = ".map-picture[href]"
MAP_NOTE = ".map-note"
WALL = ".wall.face"
WORDS_ON_THE_MAP = ".caption, .name, .map-note text"

# What is drawn while somebody chooses, and when something happens.
PLACE_IN_REACH = ".in-reach .end"
OPEN_GROUND_IN_REACH = ".in-reach circle.wash"
REACH_CUT_BY_A_WALL = "path.wash.edge"
PLANNED_COURSE = ".line.course"
KEYBOARD_CURSOR = ".cursor circle"
EDITING_RING = ".aiming .ring"
POINTER = ".pointed"
BLAST = ".blast"
OUTCOME_OF_A_SHOT = ".cry:not(.loss)"

# Charts and paper.
CHART_BAR = "g rect"
CROSSED_BOX = ".crossed"
SIDEWAYS_SHEET = ".sideways"
REFERENCE_BLOCK = ".reference section"
