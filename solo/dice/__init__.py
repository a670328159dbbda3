"""Random streams, dice expressions and exact odds."""
