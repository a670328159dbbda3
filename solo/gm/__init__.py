"""The Game Moderator: the modes of play, the pool, the oracle, and what the party can perceive and do."""
