"""The Game Moderator: the modes of play, the pool, the oracle, and what the party can perceive and do."""

# The verbs register themselves as they are imported. The GM's modules also refer to one another, and
# starting from here gives them one order of import whichever is asked for first.
from solo.gm import verbs as verbs
