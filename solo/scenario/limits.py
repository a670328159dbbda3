"""How large a scenario can be. Each limit is far above real use, and is there to refuse a runaway file quickly."""

MOST_BYTES = 10_000_000  # in all of its files together
MOST_VALUES = 600_000  # likewise, counting each = , . and ] outside text; 10,000 generated rooms have 495,000
MOST_LINES = 600_000  # likewise; those rooms have 300,000
LARGE = 300_000  # bytes, past which a scenario is read for speed, and refused without hunting for lines
MOST_FILES = 100
DEEPEST_INCLUDE = 10
DEEPEST_NESTING = 30
MOST_ROOMS = 10_000
MOST_ENTRIES = 50_000  # in any other section, list or table
MOST_ERRORS = 5_000  # and then the reading stops
MOST_READ_TWICE = 20_000  # records, as in 3,000 generated rooms; past it, errors are not mended to check the design
MOST_EXITS = 2_000  # out of one room, or into it
MOST_CREATURES_HERE = 200  # in one place
MOST_THINGS_HERE = 1_000  # in one room or container, counting copies
MOST_WALKTHROUGH_LINES = 100_000
MOST_HEXES = 40_000
DEEPEST_CONTAINER = 30
MOST_ATTACKS = 20
LONGEST_NAME = 200
